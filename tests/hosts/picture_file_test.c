/* Each format is read back by a library that did not write it, where there is one. */
#include "support/expect.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <fitsio.h>
#include <openexr.h>
#include <png.h>
#include <stb_image.h>

#include "base/colour.h"
#include "image/picture_file.h"
#include "support/program.h"

enum { WIDTH = 40, HEIGHT = 24, STRIP = 10 };
static const char *const NAMES[] = {"a.png", "a.JPG", "a.exr", "a.hdr", "a.fits"};
static const char LINK[] =
    "?shot=2&label=It's%20a%20long%20one&address=g:milky-way/s:SOL/b:3.1&time=2025-06-21T12:00:00Z"
    "&lens.focal=18.836226925409882&processing.mode=manual&";

/* Different along every axis, and from 0 to 1. */
static double pattern(int x, int y, int channel) {
    return channel == 3 ? 1 : (x + 2.0 * y + 30 * channel + 1) / 150;
}

static es_status write_pattern(const char *path, picture_header header, int rows, es_error *error) {
    header.width = WIDTH;
    header.height = HEIGHT;
    header.link = LINK;
    ES_TRY(picture_format_of(path, &header.format, error));
    static float pixels[HEIGHT * WIDTH * 4];
    const es_sample_kind samples = picture_samples(&header);
    for (int at = 0; at < ES_COUNT(pixels); at++) {
        const double value = pattern(at / 4 % WIDTH, at / 4 / WIDTH, at % 4);
        const uint16_t word = (uint16_t)lround(value * 65535);
        if (samples == ES_SAMPLES_8) ((uint8_t *)pixels)[at] = (uint8_t)lround(value * 255);
        if (samples == ES_SAMPLES_16) memcpy((char *)pixels + 2 * at, &word, sizeof word);
        if (samples == ES_SAMPLES_FLOAT) pixels[at] = (float)(value * 1e9);
    }
    picture_file *file = NULL;
    es_status status = picture_file_begin(path, &header, &file, error);
    for (int row = 0; status == ES_OK && row < rows; row += STRIP)
        status = picture_file_write(file, (char *)pixels + row * WIDTH * es_pixel_bytes(samples),
                                    rows - row < STRIP ? rows - row : STRIP, error);
    return picture_file_finish(file, status, error);
}

static const char *written(const char *name, picture_header header) {
    const char *path = scratch_path(name);
    expect_ok(write_pattern(path, header, HEIGHT, &error));
    return path;
}

static void expect_codes(const char *path, double tolerance) {
    int width = 0, height = 0, channels = 0;
    uint16_t *codes = stbi_load_16(path, &width, &height, &channels, 3);
    assert_true(codes && width == WIDTH && height == HEIGHT && channels == 3);
    for (int at = 0; at < WIDTH * HEIGHT * 3; at++)
        expect_near(codes[at] / 65535.0, pattern(at / 3 % WIDTH, at / 3 / WIDTH, at % 3), tolerance);
    stbi_image_free(codes);
}

static void png_and_jpeg_hold_their_codes(void **state) {
    expect_codes(written("a.png", (picture_header){0}), 0.51 / 255);
    expect_codes(written("a.png", (picture_header){.sixteen_bits = true}), 0.51 / 65535);
    expect_codes(written("a.jpeg", (picture_header){0}), 4.0 / 255);
}

static bool holds(const char *path, const char *text) {
    size_t size = 0;
    char *bytes = file_contents(path, &size);
    const bool found = memmem(bytes, size, text, strlen(text)) != NULL;
    free(bytes);
    return found;
}

static void the_gamut_is_tagged(void **state) {
    assert_true(holds(written("a.png", (picture_header){0}), "sRGB"));
    assert_true(holds(written("a.jpg", (picture_header){.gamut = ES_GAMUT_P3}), "ICC_PROFILE"));
    FILE *stream = fopen(written("a.png", (picture_header){.gamut = ES_GAMUT_P3}), "rb");
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, stream);
    png_read_info(png, info); /* which drops a profile that it finds malformed */
    char *name = NULL;
    png_bytep profile = NULL;
    png_uint_32 size = 0;
    assert_true(png_get_iCCP(png, info, &name, NULL, &profile, &size));
    assert_string_equal(name, "Display P3");
    png_destroy_read_struct(&png, &info, NULL);
    fclose(stream);
}

static void hdr_holds_light(void **state) {
    int width = 0, height = 0;
    float *light = stbi_loadf(written("a.hdr", (picture_header){0}), &width, &height, NULL, 3);
    assert_true(light && width == WIDTH && height == HEIGHT);
    for (int at = 0; at < WIDTH * HEIGHT * 3; at++)
        expect_near(light[at] / 1e9, pattern(at / 3 % WIDTH, at / 3 / WIDTH, at % 3), 0.01);
    stbi_image_free(light);
}

static void exr_holds_light(void **state) {
    exr_context_t exr = NULL;
    exr_chunk_info_t chunk;
    exr_decode_pipeline_t decoder = EXR_DECODE_PIPELINE_INITIALIZER;
    assert_int_equal(exr_start_read(&exr, written("a.exr", (picture_header){0}), NULL), 0);
    assert_int_equal(exr_read_scanline_chunk_info(exr, 0, 17, &chunk), 0);
    assert_int_equal(exr_decoding_initialize(exr, 0, &chunk, &decoder), 0);
    float planes[3][WIDTH] = {0};
    for (int index = 0; index < 3; index++) {
        exr_coding_channel_info_t *channel = &decoder.channels[index];
        channel->decode_to_ptr = (uint8_t *)planes[strcspn("RGB", channel->channel_name)];
        channel->user_pixel_stride = sizeof(float);
        channel->user_line_stride = sizeof planes[0];
    }
    assert_int_equal(exr_decoding_choose_default_routines(exr, 0, &decoder), 0);
    assert_int_equal(exr_decoding_run(exr, 0, &decoder), 0);
    for (int at = 0; at < 3 * WIDTH; at++)
        expect_close(planes[at % 3][at / 3] / 1e9, pattern(at / 3, 17, at % 3), 1e-6);
    exr_decoding_destroy(exr, &decoder);
    exr_finish(&exr);
}

static void fits_holds_luminance_from_the_bottom(void **state) {
    fitsfile *fits = NULL;
    int status = 0;
    char unit[FLEN_VALUE], date[FLEN_VALUE];
    float plane[HEIGHT][WIDTH];
    fits_open_diskfile(&fits,
                       written("a.fits", (picture_header){.unit = "cd/m2", .utc = "2025-06-21T12:00:00Z"}),
                       READONLY, &status);
    fits_read_key_str(fits, "BUNIT", unit, NULL, &status);
    fits_read_key_str(fits, "DATE-OBS", date, NULL, &status);
    fits_read_img(fits, TFLOAT, 1, WIDTH * HEIGHT, NULL, plane, NULL, &status);
    fits_close_file(fits, &status);
    assert_int_equal(status, 0);
    assert_string_equal(unit, "cd/m2");
    assert_string_equal(date, "2025-06-21T12:00:00");
    for (int y = 0; y < HEIGHT; y++)
        expect_close(plane[HEIGHT - 1 - y][7] / 1e9,
                     es_luminance((es_rgb){pattern(7, y, 0), pattern(7, y, 1), pattern(7, y, 2)}), 1e-6);
}

static void every_format_gives_its_link_back_and_a_damaged_one_says_so(void **state) {
    for (int index = 0; index < ES_COUNT(NAMES); index++) {
        const char *path = written(NAMES[index], (picture_header){0});
        char *link = NULL;
        expect_ok(picture_file_link(path, &link, &error));
        assert_string_equal(link, LINK);
        free(link);
        es_error error;
        assert_int_equal(truncate(path, 90), 0);
        assert_int_equal(picture_file_link(path, &link, &error), ES_BAD_INPUT);
        expect_contains(error.message, "holds no Earthshine link");
    }
}

static void a_failure_leaves_nothing_and_names_its_cause(void **state) {
    es_error error;
    assert_int_equal(write_pattern(scratch_path("a.tiff"), (picture_header){0}, HEIGHT, &error),
                     ES_BAD_INPUT);
    expect_contains(error.message, ".png, .jpg, .exr, .hdr or .fits");
    for (int index = 0; index < ES_COUNT(NAMES); index++) {
        const char *path = scratch_path(NAMES[index]);
        unlink(path);
        assert_int_equal(write_pattern(path, (picture_header){0}, HEIGHT / 2, &error), ES_IO);
        assert_int_not_equal(access(path, F_OK), 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(png_and_jpeg_hold_their_codes),
        cmocka_unit_test(the_gamut_is_tagged),
        cmocka_unit_test(hdr_holds_light),
        cmocka_unit_test(exr_holds_light),
        cmocka_unit_test(fits_holds_luminance_from_the_bottom),
        cmocka_unit_test(every_format_gives_its_link_back_and_a_damaged_one_says_so),
        cmocka_unit_test(a_failure_leaves_nothing_and_names_its_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
