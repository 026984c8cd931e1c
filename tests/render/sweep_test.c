/* Random valid pictures hold no NaN or infinity, and end with no GL error or hang. With no arguments this
 * takes a quick share; `sweep_test 2000` takes them all, and `sweep_test 1 371` takes number 371 alone. */
#include "support/expect.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <unistd.h>

#include "astro/address.h"
#include "astro/body_class.h"
#include "base/number.h"
#include "base/random.h"
#include "settings/fields.h"
#include "support/picture.h"
#include "support/screen.h"

enum { QUICK_SHARE = 4, WIDTH = 48, HEIGHT = 32, HANG_S = 300 };

typedef struct draft {
    es_random random;
    char json[3072];
    bool wild; /* its fields may not go together */
} draft;

static draft current;
static long refusals, first_number, picture_count = QUICK_SHARE;

static double between(double low, double high) {
    return es_random_between(&current.random, low, high);
}

static bool chance(double share) {
    return between(0, 1) < share;
}

/* Even in the logarithm, with the ends themselves now and then. */
static double spread(double low, double high) {
    return es_clamp(low * pow(high / low, between(-0.03, 1.03)), low, high);
}

static void add_text(const char *key, const char *text) {
    const size_t length = strlen(current.json);
    es_format(current.json + length, sizeof current.json - length, "%s\"%s\":\"%s\"", length > 1 ? "," : "",
              key, text);
}

static void add_number(const char *key, double value) {
    char text[ES_NUMBER_TEXT];
    es_format(text, sizeof text, "%.10g", value);
    add_text(key, text);
}

/* One of the words, which are split by bars. */
static void add_choice(const char *key, const char *words) {
    int count = 1;
    for (const char *at = words; *at; at++) count += *at == '|';
    for (int skip = (int)between(0, count); skip > 0; skip--) words = strchr(words, '|') + 1;
    char text[ES_NAME_TEXT];
    es_format(text, sizeof text, "%.*s", (int)strcspn(words, "|"), words);
    add_text(key, text);
}

static const es_body *add_body(void) {
    static const char *const STARS[] = {"Sirius", "Proxima Centauri", "Betelgeuse", "Vega",    "Tau Ceti",
                                        "Rigel",  "Epsilon Eridani",  "Sirius B",   "Arcturus"};
    static const char *const FAMILIAR[] = {"Earth",  "Earth", "Earth", "Moon", "Mars",
                                           "Saturn", "Titan", "Venus", "Sun",  "Io"};
    static es_system system;
    const bool familiar = chance(0.45);
    const char *name = familiar       ? FAMILIAR[(int)between(0, ES_COUNT(FAMILIAR))]
                       : chance(0.55) ? "Sun"
                                      : STARS[(int)between(0, ES_COUNT(STARS))];
    es_object object;
    expect_ok(es_resolve(shared_world(), name, &object, &error));
    expect_ok(es_system_open(shared_world(), object.system, &system, &error));
    const int body = familiar ? object.body : (int)between(0, system.body_count);
    char address[ES_ADDRESS_TEXT];
    add_text("address", es_address_format(&system, body, address));
    return es_system_body(&system, body);
}

static void add_pose(const es_body *body) {
    char text[64];
    if (es_is_landable(body) && chance(0.55)) {
        es_format(text, sizeof text, "%.5f,%.5f", es_clamp(between(-95, 95), -90, 90), between(-180, 180));
        add_text("site", text);
        add_number("height", chance(0.4) ? 2 : spread(0.01, 2 * body->radii_m.x));
        add_number("heading", between(0, 360));
        add_number("pitch", es_clamp(chance(0.5) ? between(-10, 20) : between(-95, 95), -90, 90));
        add_number("roll", chance(0.7) ? 0 : between(-180, 180));
        return;
    }
    add_number("azimuth", between(0, 360));
    add_number("elevation", es_clamp(between(-95, 95), -90, 90));
    add_number("distance",
               fmin(es_largest_radius(body) * (1.5 + spread(0.01, chance(0.8) ? 30 : 1e6)), 1e15));
    add_number("framing.look.yaw", chance(0.7) ? 0 : between(-180, 180));
}

static void add_camera(void) {
    add_choice("projection",
               "rectilinear|rectilinear|rectilinear|rectilinear|rectilinear|fisheye|equirect|stereographic");
    add_number("focal", chance(0.7) ? spread(6, 200) : spread(0.1, 1e7));
    add_number("fstop", spread(0.5, 256));
    add_number("shutter", chance(0.9) ? spread(1e-6, 1) : spread(1, 86400));
    add_number("iso", spread(1, 1e6));
    if (chance(0.2)) add_number("focus", spread(0.05, 1000));
    if (chance(0.3)) add_number("glare", between(-0.3, 1) < 0 ? 0 : spread(1e-3, 1));
    add_choice("track", "off|off|on");
    add_choice("mode", "enhanced|enhanced|automatic|manual");
    add_choice("curve", "auto|auto|auto|auto|crisp|aces|hable|camera");
    /* The tone curve would hide a NaN, so most are taken before it. */
    add_choice("view", "optics|optics|optics|radiance|final");
}

static void add_equipment(void) {
    const double kind = between(0, 1);
    if (kind < 0.12) add_choice("camera", "Canon R6|ASI174MM|Nikon D90|Olympus E-M1");
    if (kind > 0.08 && kind < 0.2) add_choice("telescope", "50,200|200,2000|5000,80000");
    if (chance(0.1)) add_choice("portrait", "on|off");
    if (chance(0.15)) add_number("distortion", chance(0.7) ? between(-0.3, 0.3) : between(-10, 10));
    if (chance(0.05)) add_number("optics.distortion.k3", between(-2, 2));
    if (chance(0.1)) add_number("vignetting", between(-3, 1));
    if (chance(0.1)) add_number("optics.fringe.blue", between(-0.02, 0.02));
    if (chance(0.1)) add_number("seeing", spread(0.1, 60));
    if (chance(0.1)) add_number("obstruction", between(0, 0.9));
    if (chance(0.1)) add_number("spider", floor(between(0, 9)));
    if (chance(0.1)) add_choice("filter", "solar|ND64|light-pollution");
    if (chance(0.1)) add_number("stack", floor(spread(1, 1e5)));
    if (chance(0.1)) add_text("stretch", "on");
    if (chance(0.05)) add_number("slew", spread(1e-3, 90));
    if (chance(0.05)) add_text("view", "raw");
    if (chance(0.03)) add_text("exposures", "3"), add_number("every", spread(1, 1e7));
}

static void add_weather(void) {
    if (chance(0.1)) add_choice("weather", "fair|broken|showers|overcast|storm|cirrus|mackerel|fog");
    if (chance(0.1)) add_number("clouds.coverage", between(0, 1));
    if (chance(0.1)) add_number("air.aerosol", spread(1e-3, 10));
    if (chance(0.05)) add_text("air", "off");
    if (chance(0.1)) add_number("aurora", between(0, 9));
    if (chance(0.1)) add_choice("skyglow", "none|17|21");
    if (chance(0.1)) add_text("seasons", "off");
    if (chance(0.1)) add_text("white-balance", "auto");
}

static void add_overlays(void) {
    if (chance(0.05)) add_choice("grid", "horizon,meridian|equatorial,bounds|ecliptic,galactic,axis");
    if (chance(0.05)) add_choice("trail", "Sun|Moon|Mars|Vega|Ceres");
    if (chance(0.05)) add_choice("follow", "Sun|Moon|Jupiter|M31");
}

/* Any field of the table that takes a number or a word, anywhere in its range. */
static void add_any_field(void) {
    const es_field *field = &es_fields[(int)between(0, es_field_count)];
    char quoted[ES_NAME_TEXT];
    es_format(quoted, sizeof quoted, "\"%s\"", field->alias ? field->alias : field->key);
    const es_field_id id = es_field_id_of(field);
    if (strstr(current.json, quoted) || field->scope == ES_SCOPE_HOST || id == ES_KEY_EXPOSURES) return;
    const double low = fmax(field->low, -1e9), high = fmin(field->high, 1e9);
    if (field->type == ES_FIELD_SWITCH) add_choice(field->key, "on|off");
    if (field->type == ES_FIELD_CHOICE) add_choice(field->key, field->choices);
    if (field->type == ES_FIELD_INTEGER) add_number(field->key, round(between(low, high)));
    if (field->type == ES_FIELD_NUMBER || field->type == ES_FIELD_COLOUR)
        add_number(field->key, low > 0 ? spread(low, high)
                                       : es_clamp(es_mix(low, high, between(-0.05, 1.05)), low, high));
    current.wild = true;
}

static void draft_picture(long number) {
    current = (draft){.random = {.seed = es_hash(9, number)}, .json = "{"};
    char text[64];
    const es_body *body = add_body();
    es_format(text, sizeof text, "JD %.5f TT",
              2451545 + 365.25 * (chance(0.85) ? between(-200, 400) : between(-6000, 9000)));
    add_text("time", text);
    add_pose(body);
    add_camera();
    add_choice("quality", "low|low|medium|medium|high");
    add_choice("terrain", "off|off|measured|detailed");
    add_choice("half-float",
               number / 50 % 4 == 3 ? "on" : "off"); /* in runs, since a change rebuilds every shader */
    add_weather();
    add_equipment();
    add_overlays();
    for (int count = number % 4 ? 6 : 0; count > 0; count--) add_any_field();
    es_format(text, sizeof text, "%dx%d", WIDTH, HEIGHT);
    add_text("size", text);
    es_format(current.json + strlen(current.json), 2, "}");
}

static void report_and_exit(int signal_number) {
    (void)signal_number;
    _exit(write(STDERR_FILENO, current.json, strlen(current.json)) < 0 ? 2 : 1);
}

static void allow_processor_s(int seconds) {
    setitimer(ITIMER_PROF, &(struct itimerval){.it_value.tv_sec = seconds}, NULL);
}

/* NULL if all is well. */
static const char *fault_of(es_view *view, es_error *error) {
    static float rgba[WIDTH * HEIGHT * 4];
    es_status status = es_view_open_picture(view, "?time=2000-01-01T12:00Z", error);
    if (status == ES_OK) status = es_view_set_json(view, current.json, error);
    if (status == ES_OK) status = es_view_photograph_floats(view, WIDTH, HEIGHT, rgba, error);
    const bool refused = status == ES_BAD_INPUT && current.wild;
    refusals += refused;
    if (status != ES_OK) return refused ? NULL : error->message;
    for (int at = 0; at < ES_COUNT(rgba); at++) {
        if (rgba[at] >= 0 && isfinite(rgba[at])) continue;
        es_describe(error, ES_GRAPHICS, "pixel %d,%d holds %g", at / 4 % WIDTH, at / 4 / WIDTH, rgba[at]);
        return error->message;
    }
    return NULL;
}

static void random_pictures_are_finite(void **state) {
    use_graphics();
    es_view *view = open_view("--time 2000-01-01T12:00Z");
    int faults = 0;
    signal(SIGPROF, report_and_exit);
    signal(SIGSEGV, report_and_exit);
    for (long number = first_number; number < first_number + picture_count; number++) {
        es_error error;
        draft_picture(number);
        allow_processor_s(HANG_S);
        const char *fault = fault_of(view, &error);
        if (fault || picture_count == 1)
            print_message("%ld: %s: %s\n", number, fault ? fault : "finite", current.json);
        faults += fault != NULL;
        if (number % 50 == 49) print_message("up to %ld: %d faults, %ld refused\n", number, faults, refusals);
    }
    allow_processor_s(0);
    es_view_close(view);
    assert_int_equal(faults, 0);
    assert_true(refusals <= picture_count / 3);
}

/* A view that never does would keep a laptop's fan running, and never sharpen. */
static void random_live_views_come_to_rest(void **state) {
    enum { ONE_IN = 10, MOST_FRAMES = 1500 };
    use_graphics();
    test_screen screen = screen_open(WIDTH, HEIGHT);
    es_view *view = open_view("--time 2000-01-01T12:00Z");
    int restless = 0;
    for (long number = first_number; number < first_number + picture_count; number += ONE_IN) {
        es_error error;
        draft_picture(number + number / ONE_IN % 4);
        expect_ok(es_view_open_picture(view, "?time=2000-01-01T12:00Z", &error));
        if (es_view_set_json(view, current.json, &error) != ES_OK) continue;
        int frames = 0;
        for (; es_view_wants_frame(view) && frames < MOST_FRAMES; frames++) {
            es_view_advance(view, 0.03);
            if (es_view_draw(view, screen.framebuffer, &error) != ES_OK) break;
        }
        if (frames == MOST_FRAMES) print_message("%ld never rests: %s\n", number, current.json);
        restless += frames == MOST_FRAMES;
    }
    es_view_close(view);
    screen_close(&screen);
    assert_int_equal(restless, 0);
}

/* Light on a cloud of Titan's is outside the gamut, and a nucleus's samples can cover a pixel just over once.
 */
static void the_likeliest_are_not_negative(void **state) {
    static const long NUMBERS[] = {71, 208};
    use_graphics();
    es_view *view = open_view("--time 2000-01-01T12:00Z");
    es_error error;
    const char *fault = NULL;
    for (int i = 0; i < ES_COUNT(NUMBERS) && !fault; i++) {
        draft_picture(NUMBERS[i]);
        fault = fault_of(view, &error);
    }
    es_view_close(view);
    if (fault) fail_msg("%s", fault);
}

int main(int argc, char **argv) {
    if (argc > 1) picture_count = strtol(argv[1], NULL, 10);
    if (argc > 2) first_number = strtol(argv[2], NULL, 10);
    const struct CMUnitTest tests[] = {cmocka_unit_test(random_pictures_are_finite),
                                       cmocka_unit_test(random_live_views_come_to_rest),
                                       cmocka_unit_test(the_likeliest_are_not_negative)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
