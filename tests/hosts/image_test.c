/* Each format is read back by an implementation that did not write it: stb_image for PNG and JPEG, ffmpeg for
 * EXR, pfstools for Radiance, and for FITS both CFITSIO, which makes only our header's cards, and ffmpeg. */
#include "support/expect.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <fitsio.h>
#include <stb_image.h>

#include "base/colour.h"
#include "base/random.h"
#include "earthshine/image.h"
#include "earthshine/native.h"
#include "support/picture.h"
#include "support/program.h"

enum { WIDEST = 131, TALLEST = 37, STRIP = 10 };
static const char *const NAMES[] = {"a.png", "a.JPG", "a.exr", "a.hdr", "a.fits"};
static const char LINK[] =
    "?shot=2&label=It's%20a%20long%20one&address=g:milky-way/s:SOL/b:3.1&time=2025-06-21T12:00:00Z"
    "&lens.focal=18.836226925409882&processing.mode=manual&";
static const double BRIGHTEST = 1.6e9; /* the Sun, in cd/m2 */

typedef struct card {
    int width, height;
    bool noisy;
} card;

/* Radiance packs rows of 8 pixels and more, and noise makes rows of EXR that do not compress. */
static const card CARDS[] = {
    {1, 1, true}, {7, 11, true}, {7, 11, false}, {WIDEST, TALLEST, true}, {WIDEST, TALLEST, false}};
static const card *const LARGE = &CARDS[3];

/* From 0 to 1. `at` counts pixels from the top left. */
static double value_of(const card *picture, int at, int channel) {
    if (channel == 3) return 1;
    return picture->noisy ? es_random_between(&(es_random){at, channel}, 0, 1) : 0.2 + 0.3 * channel;
}

static es_rgb light_of(const card *picture, int at) {
    const es_rgb colour = {value_of(picture, at, 0), value_of(picture, at, 1), value_of(picture, at, 2)};
    return es_rgb_scale(colour, BRIGHTEST * pow(value_of(picture, at, 0), picture->noisy ? 4 : 0));
}

static void paint(const card *picture, es_sample_kind samples, void *pixels) {
    for (int at = 0; at < 4 * picture->width * picture->height; at++) {
        const double value = value_of(picture, at / 4, at % 4);
        const es_rgb light = light_of(picture, at / 4);
        if (samples == ES_SAMPLES_8) ((uint8_t *)pixels)[at] = (uint8_t)lround(value * 255);
        if (samples == ES_SAMPLES_16) ((uint16_t *)pixels)[at] = (uint16_t)lround(value * 65535);
        if (samples == ES_SAMPLES_FLOAT)
            ((float *)pixels)[at] = (float)(double[]){light.r, light.g, light.b, 1}[at % 4];
    }
}

static es_status write_card(const char *path, const card *picture, es_image_info info, int rows,
                            es_error *error) {
    es_image_format format;
    ES_TRY(es_image_format_of(path, &format, error));
    if (format >= ES_IMAGE_EXR) info.samples = ES_SAMPLES_FLOAT;
    info.size = sizeof info;
    info.width = picture->width;
    info.height = picture->height;
    if (!info.link) info.link = LINK;
    char *pixels = calloc((size_t)info.width * info.height, ES_PIXEL_BYTES(info.samples));
    paint(picture, info.samples, pixels);
    es_image *image = NULL;
    es_status status = es_image_open(path, &image, error);
    if (status == ES_OK) status = es_image_begin(image, &info, error);
    for (int row = 0; status == ES_OK && row < rows; row += STRIP)
        status = es_image_write(image, pixels + row * info.width * ES_PIXEL_BYTES(info.samples),
                                rows - row < STRIP ? rows - row : STRIP, error);
    free(pixels);
    return es_image_close(image, status, error);
}

static const char *written(const char *name, const card *picture, es_image_info info) {
    const char *path = scratch_path(name);
    expect_ok(write_card(path, picture, info, picture->height, &error));
    return path;
}

static void expect_codes(const char *name, const card *picture, es_sample_kind samples, double tolerance) {
    int width = 0, height = 0, channels = 0;
    uint16_t *codes = stbi_load_16(written(name, picture, (es_image_info){.samples = samples}), &width,
                                   &height, &channels, 3);
    assert_true(codes && width == picture->width && height == picture->height && channels == 3);
    for (int at = 0; at < width * height * 3; at++)
        expect_near(codes[at] / 65535.0, value_of(picture, at / 3, at % 3), tolerance);
    stbi_image_free(codes);
}

static void png_and_jpeg_hold_their_codes(void **state) {
    for (const card *picture = CARDS; picture < CARDS + ES_COUNT(CARDS); picture++) {
        expect_codes("a.png", picture, ES_SAMPLES_8, 0.51 / 255);
        expect_codes("a.png", picture, ES_SAMPLES_16, 0.51 / 65535);
        expect_codes("a.jpeg", picture, ES_SAMPLES_8, (picture->noisy ? 32.0 : 2.0) / 255);
    }
}

/* The end of what a shell command prints, for the caller to free. */
static void *end_of_output(const char *command, const char *path, size_t wanted) {
    char line[512];
    snprintf(line, sizeof line, "f='%s'; %s >\"$f.raw\"", path, command);
    assert_int_equal(run_shell("%s", line).exit_code, 0);
    snprintf(line, sizeof line, "%s.raw", path);
    size_t size = 0;
    char *bytes = file_contents(line, &size);
    assert_true(size >= wanted);
    return memmove(bytes, bytes + size - wanted, wanted);
}

static float *floats_from(const char *command, const char *path, int count) {
    return end_of_output(command, path, count * sizeof(float));
}

#define FFMPEG_PLANES "ffmpeg -v error -i \"$f\" -f rawvideo -pix_fmt gbrpf32le -"

static void expect_exr(const card *picture, const char *link) {
    const int count = picture->width * picture->height;
    float *planes =
        floats_from(FFMPEG_PLANES, written("a.exr", picture, (es_image_info){.link = link}), 3 * count);
    for (int at = 0; at < count; at++) {
        const es_rgb light = light_of(picture, at);
        expect_near(planes[at], (float)light.g, 0);
        expect_near(planes[count + at], (float)light.b, 0);
        expect_near(planes[2 * count + at], (float)light.r, 0);
    }
    free(planes);
}

static void exr_holds_light_exactly(void **state) {
    for (const card *picture = CARDS; picture < CARDS + ES_COUNT(CARDS); picture++) expect_exr(picture, LINK);
}

/* With --radiance, pfstools follows the format's rule: 179 lumens a watt, over EXPOSURE. It prints planes of
 * XYZ. */
static void expect_hdr(const card *picture, const char *link) {
    const int count = picture->width * picture->height;
    float *xyz = floats_from("pfsinrgbe --quiet --radiance \"$f\"",
                             written("a.hdr", picture, (es_image_info){.link = link}), 3 * count);
    for (int at = 0; at < count; at++) {
        const es_rgb wanted = light_of(picture, at),
                     read = es_rgb_of_xyz(xyz[at], xyz[count + at], xyz[2 * count + at]);
        const double step =
            fmax(fmax(wanted.r, wanted.g), wanted.b) / 120; /* of 8 bits under a shared exponent */
        expect_near(read.r, wanted.r, step);
        expect_near(read.g, wanted.g, step);
        expect_near(read.b, wanted.b, step);
    }
    free(xyz);
}

static void hdr_holds_candelas_by_the_formats_rule(void **state) {
    for (const card *picture = CARDS; picture < CARDS + ES_COUNT(CARDS); picture++) expect_hdr(picture, LINK);
}

static char *link_in(const char *path) {
    char *link = NULL;
    expect_ok(es_picture_load(path, &link, &error));
    return link;
}

/* Held whole, a link of over 255 bytes made ffmpeg 5.1 read rows of zeros, up to all of them. */
static void a_link_of_any_length_leaves_the_pixels_readable(void **state) {
    static const int LENGTHS[] = {100, 244, 256, 472, 516, 1301};
    for (int index = 0; index < ES_COUNT(LENGTHS); index++) {
        char link[1400] = "";
        for (int at = 0; at < LENGTHS[index]; at++) link[at] = (char)('a' + at % 23);
        expect_exr(&CARDS[1], link);
        expect_hdr(&CARDS[1], link);
        for (int format = 0; format < ES_COUNT(NAMES); format++) {
            char *read = link_in(written(NAMES[format], CARDS, (es_image_info){.link = link}));
            assert_string_equal(read, link);
            free(read);
        }
    }
}

static void fits_holds_luminance_from_the_bottom(void **state) {
    for (const card *picture = CARDS; picture < CARDS + ES_COUNT(CARDS); picture++) {
        const int width = picture->width, height = picture->height;
        const char *path =
            written("a.fits", picture, (es_image_info){.cd_m2 = true, .utc = "2025-06-21T12:00:00Z"});
        fitsfile *fits = NULL;
        int status = 0;
        char unit[FLEN_VALUE], date[FLEN_VALUE];
        float plane[TALLEST * WIDEST];
        fits_open_diskfile(&fits, path, READONLY, &status);
        fits_read_key_str(fits, "BUNIT", unit, NULL, &status);
        fits_read_key_str(fits, "DATE-OBS", date, NULL, &status);
        fits_read_img(fits, TFLOAT, 1, width * height, NULL, plane, NULL, &status);
        fits_close_file(fits, &status);
        assert_int_equal(status, 0);
        assert_string_equal(unit, "cd/m2");
        assert_string_equal(date, "2025-06-21T12:00:00");
        for (int at = 0; at < width * height; at++)
            expect_close(plane[(height - 1 - at / width) * width + at % width],
                         es_luminance(light_of(picture, at)), 1e-6);
    }
}

/* It stretches the values from the least to the greatest over 16 bits. */
static void ffmpeg_reads_fits_too(void **state) {
    enum { COUNT = WIDEST * TALLEST };
    uint16_t *read = end_of_output("ffmpeg -v error -i \"$f\" -f rawvideo -pix_fmt gray16 -",
                                   written("a.fits", LARGE, (es_image_info){0}), COUNT * sizeof *read);
    double greatest = 0;
    for (int at = 0; at < COUNT; at++) greatest = fmax(greatest, es_luminance(light_of(LARGE, at)));
    for (int at = 0; at < COUNT; at++)
        expect_near(read[at] / 65535.0, es_luminance(light_of(LARGE, at)) / greatest, 1e-4);
    free(read);
}

static bool holds(const char *path, const char *text) {
    size_t size = 0;
    char *bytes = file_contents(path, &size);
    const bool found = memmem(bytes, size, text, strlen(text)) != NULL;
    free(bytes);
    return found;
}

static int32_t big_endian(const uint8_t *at) {
    return (int32_t)((uint32_t)at[0] << 24 | at[1] << 16 | at[2] << 8 | at[3]);
}

/* The X of the red primary under D50, from the profile in a JPEG (ICC.1:2010, sections 7.3 and 10.31). */
static double red_x(const char *path) {
    size_t size = 0;
    char *bytes = file_contents(path, &size);
    const uint8_t *profile = (const uint8_t *)memmem(bytes, size, "acsp", 4) - 36,
                  *tag = memmem(bytes, size, "rXYZ", 4);
    const double x = big_endian(profile + big_endian(tag + 4) + 8) / 65536.0;
    assert_int_equal(big_endian(profile + 24) >> 16, 2025); /* not today, so that files repeat */
    free(bytes);
    return x;
}

/* The figures are those of the ICC's registry of colour encodings. */
static void the_gamut_is_tagged(void **state) {
    expect_near(red_x(written("a.jpg", CARDS, (es_image_info){0})), 0.4361, 2e-4);
    expect_near(red_x(written("a.jpg", CARDS, (es_image_info){.display_p3 = true})), 0.5151, 2e-4);
    assert_true(holds(written("a.png", CARDS, (es_image_info){0}), "sRGB"));
    const char *wide = written("a.png", CARDS, (es_image_info){.display_p3 = true});
    assert_true(holds(wide, "iCCPDisplay P3"));
    expect_contains(run_shell("ffprobe -v error -show_frames '%s'", wide).out, "ICC profile");
}

#define NOISY "--preset blue-marble --quality low --size 191x107 "
#define LISBON "--site 38.7227,-9.1449 --time 2027-06-21T17:30Z --quality low "

static void a_noisy_render_is_the_same_in_exr_as_in_memory(void **state) {
    test_picture taken = take_picture(NOISY);
    const int count = taken.width * taken.height;
    const char *path = scratch_path("render.exr");
    assert_int_equal(run_program("render " NOISY "-o %s", path).exit_code, 0);
    float *planes = floats_from(FFMPEG_PLANES, path, 3 * count);
    for (int at = 0; at < count; at++) expect_close(planes[at], taken.rgba[4 * at + 1], 1e-5);
    free(planes);
    release_picture(&taken);
}

static void an_hdri_is_an_environment_map_that_others_read(void **state) {
    enum { COUNT = 66 * 33 };
    const char *exr = scratch_path("sky.exr"), *hdr = scratch_path("sky.hdr");
    assert_int_equal(run_program("hdri " LISBON "--size 66x33 -o %s", exr).exit_code, 0);
    assert_int_equal(run_program("hdri " LISBON "--size 66x33 -o %s", hdr).exit_code, 0);
    expect_contains(run_shell("exrheader '%s'", exr).out, "envmap (type envmap): latitude-longitude map");
    float *gbr = floats_from(FFMPEG_PLANES, exr, 3 * COUNT);
    float *xyz = floats_from("pfsinrgbe --quiet --radiance \"$f\"", hdr, 3 * COUNT);
    for (int at = 0; at < COUNT; at++) {
        expect_between(xyz[COUNT + at], 100, BRIGHTEST);
        expect_close(es_luminance((es_rgb){gbr[2 * COUNT + at], gbr[at], gbr[COUNT + at]}), xyz[COUNT + at],
                     0.03);
    }
    free(gbr);
    free(xyz);
}

/* x264 encodes it, and ffmpeg's own decoder reads it. Colour is kept for each four pixels, so the means are
 * compared. */
static void a_video_holds_its_frames_in_order_and_in_colour(void **state) {
    enum { VALUES = 3 * 50 * 30, FRAMES = 2 };
    static const char JOB[] =
        "timelapse " LISBON "--terrain off --size 50x30 --frames 2 --to 2027-06-21T20:20Z --iso 1600 --fstop "
        "16 --shutter 1/500 --mode manual";
    assert_int_equal(run_program("%s -o %s", JOB, scratch_path("frame%d.png")).exit_code, 0);
    assert_int_equal(run_program("%s -o %s", JOB, scratch_path("a.mp4")).exit_code, 0);
    uint8_t *video = end_of_output("ffmpeg -v error -i \"$f\" -f rawvideo -pix_fmt rgb24 -",
                                   scratch_path("a.mp4"), FRAMES * VALUES);
    for (int frame = 0; frame < FRAMES; frame++) {
        int width = 0, height = 0;
        uint8_t *still =
            stbi_load(scratch_path(frame ? "frame2.png" : "frame1.png"), &width, &height, NULL, 3);
        assert_true(still && 3 * width * height == VALUES);
        double bias[3] = {0}, spread = 0;
        for (int at = 0; at < VALUES; at++) {
            const double difference = video[frame * VALUES + at] - still[at];
            bias[at % 3] += 3 * difference / VALUES;
            spread += fabs(difference) / VALUES;
        }
        for (int channel = 0; channel < 3; channel++) expect_near(bias[channel], 0, 2.5);
        expect_between(spread, 0, 4);
        stbi_image_free(still);
    }
    free(video);
}

static void expect_anonymous(const char *path) {
    static const char *const TELLING[] = {"shot=", "38.72", "9.144", "2027-", "CRVAL"};
    for (int index = 0; index < ES_COUNT(TELLING); index++)
        if (holds(path, TELLING[index])) fail_msg("%s holds %s", path, TELLING[index]);
}

static void metadata_off_leaves_no_link_place_or_time(void **state) {
    use_graphics();
    es_view *view = open_view(LISBON "--terrain off --size 16x8");
    for (int format = 0; format < ES_COUNT(NAMES); format++) {
        const char *path = scratch_path(NAMES[format]);
        expect_ok(es_view_set(view, "metadata", "on", &error));
        expect_ok(es_view_write_image(view, path, NULL, &error));
        char *link = link_in(path);
        assert_string_equal(link, es_view_link(view));
        free(link);
        expect_ok(es_view_set(view, "metadata", "off", &error));
        expect_ok(es_view_write_image(view, path, NULL, &error));
        expect_anonymous(path);
    }
    es_view_close(view);
    static const char *const JOBS[][3] = {
        {"render --size 16x8", "b.png", "b.png"},
        {"hdri --size 16x8", "b.exr", "b.json"},
        {"hdri --cube 16", "c.hdr", "c.1.hdr"},
        {"timelapse --size 16x8 --frames 2 --to 2027-06-21T18:00Z", "b.mp4", "b.mp4"}};
    for (int job = 0; job < ES_COUNT(JOBS); job++) {
        const char *path = scratch_path(JOBS[job][1]);
        assert_int_equal(
            run_program("%s " LISBON "--terrain off --metadata off -o %s", JOBS[job][0], path).exit_code, 0);
        expect_anonymous(path);
        expect_anonymous(scratch_path(JOBS[job][2]));
    }
    expect_refused("metadata off", "link --picture %s", scratch_path("b.png"));
}

static void an_image_in_memory_is_the_same_as_its_file(void **state) {
    use_graphics();
    es_view *view = open_view(LISBON "--terrain off");
    const es_photograph_options options = {sizeof options, 17, 9, .mark = "mine"};
    for (int format = 0; format < ES_COUNT(NAMES); format++) {
        es_bytes encoded = {0}, filed = {0};
        const char *path = scratch_path(NAMES[format]);
        expect_ok(es_view_encode_image(view, format, &options, &encoded, &error));
        expect_ok(es_view_write_image(view, path, &options, &error));
        expect_ok(es_file_read(path, &filed, &error));
        assert_int_equal(encoded.size, filed.size);
        assert_memory_equal(encoded.data, filed.data, filed.size);
        assert_true(holds(path, "mine"));
        es_file_release(encoded);
        es_file_release(filed);
    }
    es_view_close(view);
}

static void a_damaged_file_says_that_it_has_no_link(void **state) {
    for (int index = 0; index < ES_COUNT(NAMES); index++) {
        const char *path = written(NAMES[index], LARGE, (es_image_info){0});
        char *link = NULL;
        es_error error;
        assert_int_equal(truncate(path, 90), 0);
        assert_int_equal(es_picture_load(path, &link, &error), ES_BAD_INPUT);
        expect_contains(error.message, "holds no Earthshine link");
    }
}

static void a_failure_leaves_nothing_and_names_its_cause(void **state) {
    es_error error;
    assert_int_equal(write_card(scratch_path("a.tiff"), LARGE, (es_image_info){0}, TALLEST, &error),
                     ES_BAD_INPUT);
    expect_contains(error.message, ".png, .jpg, .exr, .hdr, .fits or .dng");
    for (int index = 0; index < ES_COUNT(NAMES); index++) {
        const char *path = scratch_path(NAMES[index]);
        unlink(path);
        assert_int_equal(write_card(path, LARGE, (es_image_info){0}, TALLEST / 2, &error), ES_BAD_INPUT);
        assert_int_equal(write_card(path, LARGE, (es_image_info){.mark = "two\nlines"}, TALLEST, &error),
                         ES_BAD_INPUT);
        assert_int_not_equal(access(path, F_OK), 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(png_and_jpeg_hold_their_codes),
        cmocka_unit_test(exr_holds_light_exactly),
        cmocka_unit_test(hdr_holds_candelas_by_the_formats_rule),
        cmocka_unit_test(a_link_of_any_length_leaves_the_pixels_readable),
        cmocka_unit_test(fits_holds_luminance_from_the_bottom),
        cmocka_unit_test(ffmpeg_reads_fits_too),
        cmocka_unit_test(the_gamut_is_tagged),
        cmocka_unit_test(a_noisy_render_is_the_same_in_exr_as_in_memory),
        cmocka_unit_test(an_hdri_is_an_environment_map_that_others_read),
        cmocka_unit_test(a_video_holds_its_frames_in_order_and_in_colour),
        cmocka_unit_test(metadata_off_leaves_no_link_place_or_time),
        cmocka_unit_test(an_image_in_memory_is_the_same_as_its_file),
        cmocka_unit_test(a_damaged_file_says_that_it_has_no_link),
        cmocka_unit_test(a_failure_leaves_nothing_and_names_its_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
