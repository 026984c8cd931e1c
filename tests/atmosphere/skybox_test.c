/* Skyboxes: their layouts, their files, and what the fields do to them. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/colour.h"
#include "image/skybox_file.h"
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

static es_status read_file(const char *path, size_t cut, es_skybox_image *image, es_error *error) {
    size_t size = 0;
    char *bytes = file_contents(path, &size);
    const es_status status = skybox_file_read(image, (es_bytes){(uint8_t *)bytes, size - cut}, error);
    free(bytes);
    return status;
}

static double green_at(const es_skybox_image *image, double across, double down) {
    const uint32_t texel =
        image->texels[(int)(down * image->height) * image->width + (int)(across * image->width)];
    return ldexp(texel >> 9 & 511, (int)(texel >> 27) - 24) * image->scale;
}

/* The sky is brighter toward the Sun in the east, so a mirrored or turned picture would show. */
static void our_own_spheres_and_cubes_come_back(void **state) {
    (void)state;
    test_picture sky = take_picture(NOON "--projection equirect --heading 0 --size 64x32 --sun.disc off");
    static const char *const WRITTEN[][2] = {
        {"a.exr", "--size 64x32"}, {"a.hdr", "--size 64x32"}, {"cube.exr", "--cube 16"}};
    for (int index = 0; index < ES_COUNT(WRITTEN); index++) {
        const char *path = scratch_path(WRITTEN[index][0]);
        assert_int_equal(
            run_program("hdri " NOON "--heading 0 --sun off %s -o %s", WRITTEN[index][1], path).exit_code, 0);
        es_skybox_image image = {0};
        expect_ok(read_file(path, 0, &image, &error));
        for (int x = 8; x < WIDTH; x += 16)
            expect_close(green_at(&image, (x + 0.5) / WIDTH, 11.5 / HEIGHT), picture_pixel(&sky, x, 11).g,
                         0.12);
        es_error error;
        assert_int_equal(read_file(path, 9, &image, &error), ES_BAD_INPUT);
        assert_non_null(image.texels);
        es_skybox_image_clear(&image);
    }
    release_picture(&sky);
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
                                       cmocka_unit_test(the_command_line_takes_files)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
