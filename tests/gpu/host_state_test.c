/* A host shares its context with us, and may leave it in any state. */
#include <stdlib.h>
#include <string.h>

#include <GLES3/gl3.h>

#include "earthshine/lighting.h"
#include "support/expect.h"
#include "support/picture.h"
#include "support/screen.h"

enum { WIDTH = 96, HEIGHT = 54, BYTES = 4 * WIDTH * HEIGHT, UNITS = 32 };

/* Between them: maps, relief, clouds, stars, labels, the meter and every kind of upload. */
static const char *const SHOTS[] = {"--preset moon-base --labels 18", "--preset cumulus --mode automatic"};

static GLuint sampler, buffer;

static void disturb(void) {
    static const GLenum CAPABILITIES[] = {GL_BLEND,
                                          GL_CULL_FACE,
                                          GL_DEPTH_TEST,
                                          GL_SCISSOR_TEST,
                                          GL_DITHER,
                                          GL_STENCIL_TEST,
                                          GL_POLYGON_OFFSET_FILL,
                                          GL_RASTERIZER_DISCARD,
                                          GL_SAMPLE_COVERAGE,
                                          GL_SAMPLE_ALPHA_TO_COVERAGE,
                                          GL_PRIMITIVE_RESTART_FIXED_INDEX};
    static const GLenum LAYOUTS[] = {GL_UNPACK_ROW_LENGTH,  GL_UNPACK_IMAGE_HEIGHT, GL_UNPACK_SKIP_ROWS,
                                     GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SKIP_IMAGES,  GL_UNPACK_ALIGNMENT,
                                     GL_PACK_ROW_LENGTH,    GL_PACK_SKIP_ROWS,      GL_PACK_SKIP_PIXELS,
                                     GL_PACK_ALIGNMENT};
    for (int index = 0; index < ES_COUNT(CAPABILITIES); index++) glEnable(CAPABILITIES[index]);
    for (int index = 0; index < ES_COUNT(LAYOUTS); index++) glPixelStorei(LAYOUTS[index], 8);
    for (int unit = 0; unit < UNITS; unit++) glBindSampler(unit, sampler);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, buffer);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, buffer);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glActiveTexture(GL_TEXTURE5);
    glViewport(3, 3, 5, 5);
    glScissor(0, 0, 1, 1);
    glFrontFace(GL_CW);
    glCullFace(GL_FRONT_AND_BACK);
    glDepthFunc(GL_GREATER);
    glDepthMask(GL_FALSE);
    glDepthRangef(1, 0);
    glPolygonOffset(100, 100);
    glColorMask(GL_FALSE, GL_TRUE, GL_FALSE, GL_FALSE);
    glBlendEquation(GL_FUNC_REVERSE_SUBTRACT);
    glBlendFunc(GL_DST_COLOR, GL_SRC_COLOR);
    glEnable(0); /* leaves an error pending */
}

static void leave_alone(void) {}

/* A moving frame, a settled one and a photograph, each after `before`. */
static void draw_all(const char *shot, void (*before)(void), uint8_t pictures[3][BYTES]) {
    test_screen screen = screen_open(WIDTH, HEIGHT);
    es_view *view = open_view("%s --size %dx%d --quality medium", shot, WIDTH, HEIGHT);
    for (int frame = 0; es_view_wants_frame(view); frame++) {
        assert_in_range(frame, 0, 500);
        es_view_advance(view, 0.05);
        before();
        expect_ok(es_view_draw(view, screen.framebuffer, &error));
        memcpy(pictures[frame > 0], screen_read(&screen), BYTES);
    }
    before();
    expect_ok(es_view_photograph(view, WIDTH, HEIGHT, pictures[2], &error));
    before();
    es_lighting lighting = {.size = sizeof lighting};
    es_daylight daylight = {.size = sizeof daylight};
    expect_ok(es_view_lighting(view, 16, 0, &lighting, &daylight, &error));
    es_view_close(view);
    screen_close(&screen);
}

static void the_host_s_state_changes_no_pixel(void **state) {
    static uint8_t plain[3][BYTES], disturbed[3][BYTES];
    use_graphics();
    glGenSamplers(1, &sampler);
    glSamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glGenBuffers(1, &buffer);
    for (int shot = 0; shot < ES_COUNT(SHOTS); shot++) {
        draw_all(SHOTS[shot], leave_alone, plain);
        draw_all(SHOTS[shot], disturb, disturbed);
        for (int kind = 0; kind < 3; kind++) assert_in_range(plain[kind][BYTES - 4 * WIDTH / 2 + 1], 5, 250);
        assert_memory_equal(plain, disturbed, sizeof plain);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_host_s_state_changes_no_pixel)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
