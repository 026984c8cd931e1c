/* A program written for the headers of release 0.1.0, which calls each of their functions as its manual said.
 * It links the shared library. Do not edit it to suit a change: users' programs would have to change too. */
#include "support/expect.h"

#include <stdlib.h>
#include <string.h>

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLES3/gl3.h>

#include <earthshine/almanac.h>
#include <earthshine/atlas.h>
#include <earthshine/earthshine.h>
#include <earthshine/lighting.h>
#include <earthshine/native.h>
#include <earthshine/sky.h>

/* A binary built then holds these numbers, on a 64-bit machine. */
_Static_assert(ES_PENDING == 6 && ES_DAY_DUSK == 6 && ES_TO_MIDNIGHT == 3, "enumerations grow at their end");
_Static_assert(sizeof(void *) != 8 ||
                   (sizeof(es_error) == 1024 && sizeof(es_sky_light) == 96 && offsetof(es_host, warn) == 48 &&
                    offsetof(es_position, elongation_deg) == 88 && offsetof(es_minor_body, albedo) == 96 &&
                    offsetof(es_sky_clock, north_deg) == 56 && offsetof(es_daylight, morning) == 288 &&
                    offsetof(es_lighting, rebuilt) == 24 && offsetof(es_transport_state, phase) == 32),
               "structs grow at their end");

/* What sizeof gave then, however the struct has grown. */
#define SIZE_UP_TO(type, last) ((offsetof(type, last) + sizeof((type){0}.last) + 7) / 8 * 8)

static const double SOLSTICE_NOON_2025 = 1750507200;

static es_host *native;
static es_world *world;
static es_view *view;

static double stopped_clock(void *user) {
    return SOLSTICE_NOON_2025;
}

static int open_all(void **state) {
    expect_ok(es_native_host_open(NULL, &native, &error));
    const es_host own = {SIZE_UP_TO(es_host, warn), native->user,  native->read, native->decode,
                         native->zone_offset,       stopped_clock, NULL};
    expect_ok(es_world_open(&own, &world, &error));
    const es_minor_body comet = {.size = SIZE_UP_TO(es_minor_body, albedo),
                                 .name = "C/2031 K9 (Example)",
                                 .is_comet = true,
                                 .perihelion_jd = 2460848,
                                 .perihelion_au = 0.8,
                                 .eccentricity = 1,
                                 .magnitude = NAN,
                                 .slope = NAN};
    expect_ok(es_world_add_minor_body(world, &comet, &error));
    expect_ok(es_view_open(world, &view, &error));
    return 0;
}

static int close_all(void **state) {
    es_view_close(view);
    es_world_close(world);
    es_native_host_close(native);
    return 0;
}

static void fields_and_pictures(void **state) {
    const uint64_t hash = es_world_hash(world);
    es_error refusal;
    expect_ok(es_view_set_json(view, "{\"at\": \"Saturn\", \"phase\": 60, \"focal\": 85}", &error));
    expect_ok(es_view_set(view, "lens.focal", "50", &error));
    assert_int_equal(es_view_set(view, "iso", "-1", &refusal), ES_BAD_INPUT);
    expect_contains(refusal.message, "iso");
    assert_true(es_view_undo(view));
    assert_string_equal(es_view_get(view, "focal"), "85");
    assert_true(es_view_redo(view));
    expect_contains(es_view_link(view), "lens.focal=50");
    expect_contains(es_view_json(view), "\"focal\"");
    expect_contains(es_view_values(view), "\"lens.focal\"");
    expect_contains(es_view_fields(view), "\"lens.focal\"");
    expect_contains(es_view_status(view), "Saturn");
    expect_contains(es_view_presets(view), "blue-marble");
    const char *pictures = NULL;
    expect_ok(es_view_read_library(view, "[{\"label\": \"Mine\", \"at\": \"Io\"}]", &pictures, &error));
    expect_contains(pictures, "Mine");
    assert_true(es_world_hash(world) == hash);
}

static void positions_and_questions(void **state) {
    const es_location greenwich = {51.48, 0, 45};
    es_position sun = {.size = SIZE_UP_TO(es_position, elongation_deg)};
    expect_ok(es_where(world, "Sun", greenwich, SOLSTICE_NOON_2025, &sun, &error));
    expect_near(sun.alt_deg, 90 - 51.48 + 23.44, 0.05);
    expect_ok(es_where(world, "C/2031 K9", greenwich, SOLSTICE_NOON_2025, &sun, &error));

    static const struct {
        es_status (*ask)(const es_world *, const char *, char **, es_error *);
        const char *question, *part;
    } questions[] = {
        {es_ask_where, "{\"object\": \"Mars\", \"site\": \"Graz\"}", "\"alt_deg\""},
        {es_ask_almanac, "{\"site\": \"Graz\", \"date\": \"2026-06-14\"}", "2026-06-14T"},
        {es_ask_events, "{\"site\": \"Luxor\", \"from\": \"2027-08-01\", \"to\": \"2027-08-03\"}", "total"},
    };
    for (int i = 0; i < 3; i++) {
        char *answer = NULL;
        expect_ok(questions[i].ask(world, questions[i].question, &answer, &error));
        expect_contains(answer, questions[i].part);
        es_answer_free(answer);
    }
}

static void search_records_and_verbs(void **state) {
    const char *text = NULL;
    expect_ok(es_view_find(view, "proxmia", 5, &text, &error));
    expect_contains(text, "HIP70890");
    expect_ok(es_view_record(view, "Jupiter", &text, &error));
    expect_contains(text, "mean_radius");
    expect_contains(es_view_verbs(view), "inputSchema");
    expect_ok(es_view_call(view, "find", "{\"text\": \"Titan\"}", &text, &error));
    expect_contains(text, "b:6.6");

    es_survey *survey = NULL;
    expect_ok(es_survey_open(world, "{\"radius\": 5, \"sea\": true}", &survey, &error));
    while (es_survey_step(survey, 5000)) continue;
    expect_contains(es_survey_report(survey, 0), "Titan");
    es_survey_close(survey);
}

static void the_camera_and_the_clock(void **state) {
    expect_ok(es_view_open_picture(view, "?at=Earth&time=2025-06-21T12:00Z&terrain=off", &error));
    expect_ok(es_view_set(view, "size", "64x36", &error));
    es_view_drag(view, 3, 1);
    es_view_look(view, 1, 1);
    es_view_dolly(view, 2);
    expect_ok(es_view_fly_to(view, "Mars", 0, &error));
    expect_ok(es_view_frame(view, 0, &error));
    expect_contains(es_view_pick(view, 32, 18, 2), "Mars");
    expect_contains(es_view_aim_drop(view, 32, 18), "latitude_deg");
    es_view_cancel_drop(view);
    expect_ok(es_view_travel(view, "{\"phase\": \"crescent\"}", 1, &error));
    es_view_stop(view);
    expect_ok(es_view_drop(view, "10,20", 0, &error));
    es_view_walk(view, 1, 0, 0, false);
    es_view_set_clock_rate(view, 600);
    es_view_advance(view, 0.1);
    es_view_walk(view, 0, 0, 0, false);
    assert_string_equal(es_view_get(view, "time"), "2025-06-21T12:01:00Z");
    expect_ok(es_transport_scrub(es_view_transport(view), 18, &error));
    assert_true(es_transport_release(es_view_transport(view)));
    es_view_reset_clock(view);
}

static void a_sky_and_its_transport(void **state) {
    es_sky *sky = NULL;
    expect_ok(es_sky_open(&sky, &error));
    es_sky_clock clock = {.size = SIZE_UP_TO(es_sky_clock, north_deg)};
    es_sky_get_clock(sky, &clock);
    clock.latitude_deg = 60;
    expect_ok(es_sky_set_clock(sky, &clock, &error));
    expect_ok(es_sky_set_hour(sky, 12, &error));
    expect_ok(es_sky_set(sky, "air.aerosol", "0.2", &error));
    assert_string_equal(es_sky_get(sky, "air.aerosol"), "0.2");
    es_daylight now = {.size = SIZE_UP_TO(es_daylight, morning)};
    expect_ok(es_sky_daylight(sky, &now, &error));
    expect_near(now.sun.altitude_deg, 90 - 60 + 23.44, 0.1);
    assert_string_equal(es_day_phase_name(now.phase), "Midday");
    es_rgb share, zenith;
    expect_ok(es_sky_transmittance(sky, now.sun.direction, &share, &error));
    expect_ok(es_sky_radiance(sky, (es_vec3){0, 1, 0}, &zenith, &error));
    assert_true(share.r > share.b && zenith.b > zenith.r);

    es_transport *transport = es_sky_transport(sky);
    expect_ok(es_transport_jump(transport, ES_TO_SUNSET, &error));
    expect_ok(es_transport_set_loop(transport, true, &error));
    expect_ok(es_transport_set_speed(transport, 2, &error));
    expect_ok(es_transport_restart(transport, &error));
    es_transport_advance(transport, 0.1);
    expect_ok(es_transport_play(transport, false, &error));
    es_transport_state preview = {.size = SIZE_UP_TO(es_transport_state, phase)};
    es_transport_read(transport, &preview);
    expect_near(preview.hour, 0.2, 1e-6);
    es_sky_close(sky);
}

static void make_a_context_current(void) {
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL);
    assert_true(eglInitialize(display, NULL, NULL));
    const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version);
    assert_true(eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context));
}

static GLuint new_framebuffer(int side) {
    GLuint framebuffer = 0, colour = 0;
    glGenRenderbuffers(1, &colour);
    glBindRenderbuffer(GL_RENDERBUFFER, colour);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, side, side);
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, colour);
    return framebuffer;
}

static void drawing_in_the_hosts_own_context(void **state) {
    enum { SIDE = 16, MIDDLE = 4 * (SIDE * SIDE / 2 + SIDE / 2), MOST_FRAMES = 1000 };
    uint8_t rgba[4 * SIDE * SIDE];
    make_a_context_current();
    es_view_forget_graphics(view);
    const GLuint framebuffer = new_framebuffer(SIDE);
    expect_ok(es_view_open_picture(view, "?at=Moon&time=2025-06-21T12:00Z&phase=full&fill=0.8", &error));
    expect_ok(es_view_set_json(view, "{\"size\": \"16x16\", \"labels\": 8}", &error));
    for (int frames = 0; es_view_wants_frame(view); frames++) {
        assert_true(frames < MOST_FRAMES);
        es_view_advance(view, 0.1);
        expect_ok(es_view_draw(view, framebuffer, &error));
    }
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glReadPixels(0, 0, SIDE, SIDE, GL_RGBA, GL_UNSIGNED_BYTE, rgba);
    assert_true(rgba[MIDDLE] > 50);
    assert_int_equal(es_view_labels(view)[0], '[');

    expect_ok(es_view_set(view, "labels", "off", &error));
    es_view_stage(view, 30, false, false);
    expect_ok(es_view_photograph(view, SIDE, SIDE, rgba, &error));
    assert_true(rgba[MIDDLE] < 5);
    es_view_release_stage(view);
}

static void a_skybox_as_floats_and_as_lighting(void **state) {
    float sky[8 * 4 * 3], pixel[4];
    for (size_t i = 0; i < sizeof sky / sizeof *sky; i++) sky[i] = 100;
    expect_ok(es_view_open_picture(view, "?site=Paris&time=2025-06-21T12:00Z", &error));
    expect_ok(es_view_set_skybox(view, 0, 8, 4, sky, &error));
    expect_ok(es_view_photograph_floats(view, 1, 1, pixel, &error));
    expect_close(pixel[1], 100, 0.01);
    es_lighting lighting = {.size = SIZE_UP_TO(es_lighting, rebuilt)};
    es_daylight daylight = {.size = SIZE_UP_TO(es_daylight, morning)};
    expect_ok(es_view_lighting(view, 16, 0, &lighting, &daylight, &error));
    assert_true(lighting.rebuilt && glIsTexture(lighting.cube));
}

static void users_files_as_bytes(void **state) {
    static const char table[] = "LUT_1D_SIZE 2\n0 0 0\n1 1 1\n";
    const es_bytes text = {(const uint8_t *)table, strlen(table)};
    expect_ok(es_view_read_cube(view, "plain.cube", text, &error));
    assert_int_equal(es_view_read_skybox(view, 0, text, NULL), ES_BAD_INPUT);
    assert_int_equal(es_view_add_heights(view, "N47E015.hgt", text, NULL), ES_BAD_INPUT);
    assert_int_equal(es_world_use_ephemeris(world, text, NULL), ES_BAD_INPUT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fields_and_pictures),
        cmocka_unit_test(positions_and_questions),
        cmocka_unit_test(search_records_and_verbs),
        cmocka_unit_test(the_camera_and_the_clock),
        cmocka_unit_test(a_sky_and_its_transport),
        cmocka_unit_test(drawing_in_the_hosts_own_context),
        cmocka_unit_test(a_skybox_as_floats_and_as_lighting),
        cmocka_unit_test(users_files_as_bytes),
    };
    return cmocka_run_group_tests(tests, open_all, close_all);
}
