/* Skyboxes: their layouts, their files, and what the fields do to them. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/colour.h"
#include "base/units.h"
#include "earthshine/image.h"
#include "earthshine/native.h"
#include "support/data.h"
#include "support/expect.h"
#include "support/picture.h"
#include "support/program.h"

#define NOON "--site 45,10,0 --terrain off --time 2025-06-21T09:00Z --quality medium "
#define CORPUS TEST_SOURCE "/tests/fuzz/corpus/skybox/"

enum { WIDTH = 64, HEIGHT = 32 };
static float given[HEIGHT][WIDTH][3], taken[HEIGHT][WIDTH][4];

static void paint(es_rgb colour) {
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            memcpy(given[y][x], (float[]){(float)colour.r, (float)colour.g, (float)colour.b},
                   sizeof given[y][x]);
}

static es_view *sphere_view(void) {
    use_graphics();
    return open_view(NOON "--projection equirect --heading 0 --air off");
}

static const float *pixel_of(es_view *view, int x, int y) {
    expect_ok(es_view_photograph_floats(view, WIDTH, HEIGHT, taken[0][0], &error));
    return taken[y][x];
}

static void tint_exposure_blend_and_heading(void **state) {
    (void)state;
    es_view *view = sphere_view();
    paint((es_rgb){100, 200, 300});
    given[8][40][1] = 1.6e9F;
    expect_ok(es_view_set_skybox(view, 0, WIDTH, HEIGHT, given[0][0], &error));
    expect_close(pixel_of(view, 40, 8)[1], 1.6e9, 0.02);
    expect_close(taken[28][3][2], 300, 0.005);
    paint(es_grey(1000));
    expect_ok(es_view_set_skybox(view, 1, WIDTH, HEIGHT, given[0][0], &error));
    expect_ok(es_view_set_json(
        view, "{\"skybox\": {\"blend\": 0.25, \"exposure\": 1, \"tint\": \"0.5,1,1\", \"heading\": 90}}",
        &error));
    expect_close(pixel_of(view, 3, 28)[0], 0.5 * 2 * (0.75 * 100 + 0.25 * 1000), 0.005);
    expect_close(taken[8][40 + WIDTH / 4][1], 2 * 0.75 * 1.6e9, 0.02);
    es_view_close(view);
}

static void switching_and_bad_input_lose_nothing(void **state) {
    (void)state;
    es_view *view = sphere_view();
    const float ground = pixel_of(view, 5, 28)[1];
    paint(es_grey(7));
    expect_ok(es_view_set_skybox(view, 0, WIDTH, HEIGHT, given[0][0], &error));
    expect_ok(es_view_set_json(view, "{\"skybox.exposure\": 1, \"source\": \"atmosphere\"}", &error));
    expect_close(pixel_of(view, 5, 28)[1], ground, 0);
    expect_ok(es_view_set(view, "source", "skybox", &error));

    es_error error;
    given[3][9][2] = NAN;
    assert_int_equal(es_view_set_skybox(view, 0, WIDTH, HEIGHT, given[0][0], &error), ES_BAD_INPUT);
    expect_contains(error.message, "column 9, row 3");
    assert_int_equal(es_view_set_skybox(view, 0, 30, 20, given[0][0], &error), ES_BAD_INPUT);
    assert_int_equal(es_view_set_skybox(view, 0, 32768, 16384, given[0][0], &error), ES_BAD_INPUT);
    assert_int_equal(es_view_set_skybox(view, 2, WIDTH, HEIGHT, given[0][0], &error), ES_BAD_INPUT);
    assert_int_equal(es_view_read_skybox(view, 0, (es_bytes){(const uint8_t *)"text", 4}, &error),
                     ES_BAD_INPUT);
    expect_close(pixel_of(view, 5, 28)[1], 14, 0.005);

    assert_int_equal(es_view_set_skybox(view, 0, 0, 0, NULL, &error), ES_OK);
    expect_close(pixel_of(view, 5, 28)[1], ground, 0);
    es_view_close(view);
}

/* Each face has its own number: the middle row of a cross goes left, ahead, right and behind. */
static void a_cross_is_folded_as_it_looks(void **state) {
    (void)state;
    enum { SIDE = 8 };
    float cross[3 * SIDE][4 * SIDE][3];
    for (int y = 0; y < 3 * SIDE; y++)
        for (int x = 0; x < 4 * SIDE * 3; x++) {
            const int face = 10 * (y / SIDE) + x / 3 / SIDE;
            cross[y][x / 3][x % 3] = (float)face;
        }
    es_view *view = sphere_view();
    expect_ok(es_view_set_skybox(view, 0, 4 * SIDE, 3 * SIDE, cross[0][0], &error));
    expect_near(pixel_of(view, 20, 1)[0], 1, 0.1);
    expect_near(taken[30][20][0], 21, 0.1);
    for (int face = 0; face < 4; face++) expect_near(taken[16][(16 + 16 * face) % WIDTH][0], 10 + face, 0.1);
    es_view_close(view);
}

static es_status load(es_view *view, const char *path, es_error *error) {
    return es_view_load_file(view, (es_host *)test_host(), ES_FILE_SKYBOX, path, error);
}

/* The sky is brighter toward the Sun in the east, so a mirrored or turned picture would show. */
static void our_own_spheres_and_cubes_come_back(void **state) {
    (void)state;
    test_picture sky = take_picture(NOON "--projection equirect --heading 0 --size 64x32 --sun.disc off");
    static const char *const WRITTEN[][2] = {
        {"a.exr", "--size 64x32"}, {"a.hdr", "--size 64x32"}, {"cube.exr", "--cube 16"}};
    es_view *view = sphere_view();
    for (int index = 0; index < ES_COUNT(WRITTEN); index++) {
        const char *path = scratch_path(WRITTEN[index][0]);
        assert_int_equal(
            run_program("hdri " NOON "--heading 0 --sun off %s -o %s", WRITTEN[index][1], path).exit_code, 0);
        expect_ok(load(view, path, &error));
        assert_int_equal(run_shell("truncate -s -9 '%s'", path).exit_code, 0);
        assert_int_equal(load(view, path, NULL), ES_BAD_INPUT);
        for (int x = 8; x < WIDTH; x += 16)
            expect_close(pixel_of(view, x, 11)[1], picture_pixel(&sky, x, 11).g, 0.12);
    }
    es_view_close(view);
    release_picture(&sky);
}

/* Each channel is 2 and one component of the direction, so any face that is turned or mirrored shows. */
static es_rgb compass_at(int x, int y) {
    const double azimuth = ES_TAU * (x + 0.5) / WIDTH, altitude = ES_PI * (0.5 - (y + 0.5) / HEIGHT);
    return (es_rgb){2 + cos(altitude) * cos(azimuth), 2 + cos(altitude) * sin(azimuth), 2 + sin(altitude)};
}

/* Writes the compass, or one colour, to a.exr, and loads the b.exr that a command of OpenEXR's own makes from
 * it. */
static void load_converted(es_view *view, const es_rgb *flat, const char *command) {
    for (int at = 0; at < WIDTH * HEIGHT; at++) {
        const es_rgb colour = flat ? *flat : compass_at(at % WIDTH, at / WIDTH);
        memcpy(taken[at / WIDTH][at % WIDTH], (float[]){(float)colour.r, (float)colour.g, (float)colour.b, 1},
               sizeof taken[0][0]);
    }
    es_image *image = NULL;
    const es_image_info info = {sizeof info, WIDTH, HEIGHT, ES_SAMPLES_FLOAT, .whole_sphere = true};
    expect_ok(es_image_open(scratch_path("a.exr"), &image, &error));
    expect_ok(es_image_begin(image, &info, &error));
    expect_ok(es_image_close(image, es_image_write(image, taken, HEIGHT, &error), &error));
    assert_int_equal(run_shell("cd '%s' && %s a.exr b.exr", scratch_path(""), command).exit_code, 0);
    expect_ok(load(view, scratch_path("b.exr"), &error));
    pixel_of(view, 0, 0);
}

static void expect_colour(const float *pixel, es_rgb wanted, double tolerance) {
    expect_near(pixel[0], wanted.r, tolerance);
    expect_near(pixel[1], wanted.g, tolerance);
    expect_near(pixel[2], wanted.b, tolerance);
}

static void openexr_cubes_and_every_compression_are_read(void **state) {
    (void)state;
    static const char *const COMMANDS[] = {"exrenvmap -c -w 32",         "exrenvmap -c -m -w 32 -z dwaa",
                                           "exrenvmap -l -w 128 -z b44", "exrenvmap -l -w 128 -z b44a",
                                           "exrmaketiled -z none",       "exrmaketiled -z rle",
                                           "exrmaketiled -z zip",        "exrmaketiled -t 24 7 -z piz",
                                           "exrmaketiled -z pxr24",      "exrmaketiled -z dwab"};
    es_view *view = sphere_view();
    for (int index = 0; index < ES_COUNT(COMMANDS); index++) {
        load_converted(view, NULL, COMMANDS[index]);
        for (int at = 0; at < WIDTH * HEIGHT; at++)
            expect_colour(taken[at / WIDTH][at % WIDTH], compass_at(at % WIDTH, at / WIDTH), 0.12);
    }
    es_view_close(view);
}

/* ffmpeg writes grey as a lone Y channel, and exrmultiview puts a second picture in a layer of its own. */
static void grey_and_layered_files_are_read(void **state) {
    (void)state;
    es_view *view = sphere_view();
    load_converted(view, &(es_rgb){1, 2, 3}, "f() { exrmultiview left $1 right " CORPUS "half.exr $2; }; f");
    expect_colour(taken[20][40], (es_rgb){1, 2, 3}, 0.01);
    load_converted(view, NULL,
                   "f() { printf '\\0\\0\\0\\100%.0s' 1 2 | ffmpeg -v error -y -f rawvideo -pix_fmt "
                   "grayf32le -s 2x1 -i - $2; }; f");
    expect_colour(taken[9][9], es_grey(2), 0.01);
    es_view_close(view);
}

#define REC_2020 "0.708 0.292 0.17 0.797 0.131 0.046 0.3127 0.329"

/* Rec. 709's red is the first column of ITU-R BT.2087's matrix in Rec. 2020, and IEC 61966-2-1's in XYZ. */
static void other_primaries_and_units_are_converted(void **state) {
    (void)state;
    es_view *view = sphere_view();
    load_converted(view, &(es_rgb){0.6274, 0.0691, 0.0164},
                   "exrstdattr -whiteLuminance 100 -chromaticities " REC_2020);
    expect_colour(taken[9][9], (es_rgb){100, 0, 0}, 0.3);
    load_converted(view, &(es_rgb){0.4124, 0.2126, 0.0193},
                   "exrstdattr -chromaticities 1 0 0 1 0 0 0.33333 0.33333");
    expect_colour(taken[9][9], (es_rgb){1, 0, 0}, 0.003);
    load_converted(view, &(es_rgb){3, 3, 3},
                   "exrstdattr -chromaticities 0.7347 0.2653 0 1 0.0001 -0.077 0.32168 0.33767");
    expect_colour(taken[9][9], es_grey(3), 0.01); /* ACES's white */
    es_view_close(view);
}

/* Two pixels of (160, 18, 4), which is nearly Rec. 709's red in Rec. 2020. */
static const float *radiance_pixel(es_view *view, const char *lines) {
    char file[256];
    const int size = snprintf(file, sizeof file, "#?RADIANCE\n%sFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\n%s",
                              lines, "\xa0\x12\x04\x88\xa0\x12\x04\x88");
    expect_ok(es_view_read_skybox(view, 0, (es_bytes){(uint8_t *)file, size}, &error));
    return pixel_of(view, 9, 9);
}

static void a_radiance_header_gives_the_unit_and_the_primaries(void **state) {
    (void)state;
    static const char *const PLAIN[] = {"", "EXPOSURE=179\n", "EXPOSURE=          1.0000000000000\n",
                                        "PRIMARIES=0 0 0 0 0 0 0 0\n", "# EXPOSURE=3\n"};
    es_view *view = sphere_view();
    for (int index = 0; index < ES_COUNT(PLAIN); index++)
        expect_colour(radiance_pixel(view, PLAIN[index]), (es_rgb){160, 18, 4}, 0.5);
    expect_close(radiance_pixel(view, "EXPOSURE=5e-1\nEXPOSURE= 4\n")[0], 160 * 179 / 2.0, 0.005);
    expect_colour(radiance_pixel(view, "PRIMARIES= " REC_2020 "\n"), (es_rgb){160 / 0.6274, 0, 0}, 1);
    es_view_close(view);
}

static void the_command_line_takes_files(void **state) {
    (void)state;
    const char *out = scratch_path("out.exr");
    assert_int_equal(run_program("render " NOON "--size 8x4 --skybox " CORPUS
                                 "half.exr --skybox.secondary " CORPUS "runs.hdr --skybox.blend 0.5 -o %s",
                                 out)
                         .exit_code,
                     0);
    expect_refused("cannot read", "render --skybox %s -o %s", scratch_path("none.hdr"), out);
    expect_refused("neither", "render --skybox %s -o %s", scratch_file("text.exr", "no picture"), out);
    expect_refused("needs a file", "render --source skybox -o %s", out);
    expect_refused("only the host", "render --picture ?shot=2&skybox.primary=a.hdr -o %s", out);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(tint_exposure_blend_and_heading),
                                       cmocka_unit_test(switching_and_bad_input_lose_nothing),
                                       cmocka_unit_test(a_cross_is_folded_as_it_looks),
                                       cmocka_unit_test(our_own_spheres_and_cubes_come_back),
                                       cmocka_unit_test(openexr_cubes_and_every_compression_are_read),
                                       cmocka_unit_test(grey_and_layered_files_are_read),
                                       cmocka_unit_test(other_primaries_and_units_are_converted),
                                       cmocka_unit_test(a_radiance_header_gives_the_unit_and_the_primaries),
                                       cmocka_unit_test(the_command_line_takes_files)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
