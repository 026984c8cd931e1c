/* What users stored with release 0.1.0 opens whole. README.md describes the files. */
#include "support/expect.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "earthshine/atlas.h"
#include "support/data.h"
#include "support/picture.h"
#include "support/program.h"

#define RELEASED TEST_SOURCE "/tests/released/0.1.0/"

enum { PICTURES = 12 };

typedef struct lines {
    char *text, *line[PICTURES];
    int count;
} lines;

static lines read_lines(const char *path) {
    lines file = {.text = file_contents(path, NULL)};
    for (char *rest = NULL, *line = strtok_r(file.text, "\n", &rest); line && file.count < PICTURES;
         line = strtok_r(NULL, "\n", &rest))
        file.line[file.count++] = line;
    assert_true(file.count > 0);
    return file;
}

static cJSON *read_json(const char *path) {
    char *text = file_contents(path, NULL);
    cJSON *json = cJSON_Parse(text);
    free(text);
    assert_true(cJSON_GetArraySize(json) > 0);
    return json;
}

typedef struct link_pair {
    char key[64], value[256];
} link_pair;

/* Reads the pair after the ? or & at `*at`, and moves past it. */
static bool next_pair(const char **at, link_pair *pair) {
    if (**at != '?' && **at != '&') return false;
    const char *text = *at + 1;
    const int key_length = (int)strcspn(text, "=");
    *pair = (link_pair){0};
    snprintf(pair->key, sizeof pair->key, "%.*s", key_length, text);
    text += key_length + 1;
    for (size_t length = 0; *text && !strchr("&\n", *text) && length + 1 < sizeof pair->value; text++) {
        char byte = *text;
        if (byte == '%') {
            byte = (char)strtol((char[]){text[1], text[2], 0}, NULL, 16);
            text += 2;
        }
        pair->value[length++] = byte;
    }
    *at = text;
    return true;
}

static bool find_pair(const char *link, const char *key, link_pair *pair) {
    while (next_pair(&link, pair))
        if (!strcmp(pair->key, key)) return true;
    return false;
}

static void expect_same(const link_pair *stored, const char *now) {
    if (!now || strcmp(now, stored->value) != 0)
        fail_msg("%s was '%s', and is '%s'", stored->key, stored->value, now ? now : "gone");
}

/* A link that is written today may have more keys. */
static void expect_link_holds(const char *link, const char *stored) {
    for (link_pair old, now; next_pair(&stored, &old);)
        expect_same(&old, find_pair(link, old.key, &now) ? now.value : NULL);
}

/* The view has the link's values, and the release's default for each key that the link leaves out. */
static void expect_view_holds(es_view *view, const char *stored) {
    expect_link_holds(es_view_link(view), stored);
    char *defaults = file_contents(RELEASED "defaults.txt", NULL);
    const char *at = defaults;
    for (link_pair usual, given; next_pair(&at, &usual);)
        if (!find_pair(stored, usual.key, &given)) expect_same(&usual, es_view_get(view, usual.key));
    free(defaults);
}

static int open_shared_view(void **state) {
    es_view *view = NULL;
    expect_ok(es_view_open(test_world(), &view, &error));
    *state = view;
    return 0;
}

static int close_shared_view(void **state) {
    es_view_close(*state);
    return 0;
}

static void links_keep_every_value_and_every_default(void **state) {
    const lines links = read_lines(RELEASED "links.txt");
    assert_int_equal(links.count, PICTURES);
    for (int i = 0; i < links.count; i++) {
        expect_ok(es_view_open_picture(*state, links.line[i], &error));
        expect_view_holds(*state, links.line[i]);
    }
    free(links.text);
}

static void a_library_holds_the_same_pictures(void **state) {
    const lines links = read_lines(RELEASED "links.txt");
    char *library = file_contents(RELEASED "library.json", NULL);
    const char *listed = NULL;
    expect_ok(es_view_read_library(*state, library, &listed, &error));
    cJSON *pictures = cJSON_Parse(listed);
    assert_int_equal(cJSON_GetArraySize(pictures), links.count);
    for (int i = 0; i < links.count; i++) {
        expect_ok(es_view_open_picture(*state, json_text(cJSON_GetArrayItem(pictures, i), "link"), &error));
        expect_view_holds(*state, links.line[i]);
    }
    expect_link_holds(run_program("link --picture '%s'", RELEASED "picture.json").out, links.line[2]);
    cJSON_Delete(pictures);
    free(library);
    free(links.text);
}

/* The tolerances leave room for better heights and orbits, and in antiquity for a better Delta-T. */
static void expect_pose(es_view *view, const cJSON *pose, bool is_ancient) {
    cJSON *status = cJSON_Parse(es_view_status(view));
    assert_string_equal(json_text(status, "arm"), json_text(pose, "arm"));
    expect_near(json_number(status, "latitude_deg"), json_number(pose, "latitude_deg"), 0.1);
    expect_near(json_number(status, "longitude_deg"), json_number(pose, "longitude_deg"),
                is_ancient ? 0.5 : 0.1);
    expect_close(json_number(status, "range_m"), json_number(pose, "range_m"), 1e-3);
    if (cJSON_IsNumber(cJSON_GetObjectItem(pose, "phase_deg")))
        expect_near(json_number(status, "phase_deg"), json_number(pose, "phase_deg"), 0.1);
    cJSON_Delete(status);

    const double reach_px = 2;
    const cJSON *object = NULL;
    cJSON_ArrayForEach(object, cJSON_GetObjectItem(pose, "in_frame")) {
        const double x = cJSON_GetArrayItem(object, 0)->valuedouble;
        const double y = cJSON_GetArrayItem(object, 1)->valuedouble;
        expect_contains(es_view_pick(view, x, y, reach_px), object->string);
    }
}

static void pictures_keep_their_poses(void **state) {
    const lines links = read_lines(RELEASED "links.txt");
    cJSON *poses = read_json(RELEASED "poses.json");
    expect_ok(es_view_set(*state, "size", "1600x900", &error));
    for (int i = 0; i < links.count; i++) {
        expect_ok(es_view_open_picture(*state, links.line[i], &error));
        expect_pose(*state, cJSON_GetArrayItem(poses, i), strstr(links.line[i], "time=-"));
    }
    cJSON_Delete(poses);
    free(links.text);
}

static void images_of_every_format_give_their_link(void **state) {
    static const char *const images[] = {"image.png", "image-16.png", "image.jpg",
                                         "image.exr", "image.hdr",    "image.fits"};
    char *link = file_contents(RELEASED "image-link.txt", NULL);
    for (size_t i = 0; i < sizeof images / sizeof *images; i++)
        expect_link_holds(run_program("link --picture '%s%s'", RELEASED, images[i]).out, link);
    free(link);
}

/* The release wrote cd/m2 with no EXPOSURE line. */
static void an_hdr_sky_is_as_bright_as_it_was(void **state) {
    size_t size = 0;
    char *file = file_contents(RELEASED "sky.hdr", &size);
    use_graphics();
    es_view *view = NULL;
    expect_ok(es_view_open(test_world(), &view, &error));
    expect_ok(es_view_read_skybox(view, 0, (es_bytes){(const uint8_t *)file, size}, &error));
    expect_ok(es_view_set_json(view, "{\"site\": \"0,0\", \"pitch\": 90, \"fov\": 1}", &error));
    /* Round the zenith, since the map's top row varies with the azimuth and the zenith itself has none. */
    float pixels[16][4];
    expect_ok(es_view_photograph_floats(view, 4, 4, pixels[0], &error));
    double green = 0;
    for (int pixel = 0; pixel < 16; pixel++) green += pixels[pixel][1] / 16;
    expect_close(green, 1409, 0.05); /* the mean green of the file's top row, by stb_image */
    es_view_close(view);
    free(file);
}

static void links_to_a_users_own_bodies_open_with_their_file(void **state) {
    static const char *const names[] = {"Example", "2032 AB12", "C/2031 K9"};
    const lines links = read_lines(RELEASED "orbit-links.txt");
    assert_int_equal(links.count, 3);
    for (int i = 0; i < 3; i++) {
        const char *flags = "--orbits-file '" RELEASED "orbits.csv'";
        expect_link_holds(run_program("link %s --picture '%s'", flags, links.line[i]).out, links.line[i]);
        link_pair address;
        assert_true(find_pair(links.line[i], "address", &address));
        expect_contains(json_text(ask_program("info %s %s", address.value, flags), "name"), names[i]);
    }
    free(links.text);
}

static const cJSON *row_value(const cJSON *record, const char *key) {
    const cJSON *group = NULL, *row = NULL;
    cJSON_ArrayForEach(group, cJSON_GetObjectItem(record, "groups")) {
        cJSON_ArrayForEach(row, cJSON_GetObjectItem(group, "rows")) {
            if (!strcmp(json_text(row, "key"), key)) return cJSON_GetObjectItem(row, "value");
        }
    }
    return NULL;
}

static void expect_body(es_view *view, const cJSON *body) {
    const char *text = NULL;
    expect_ok(es_view_record(view, json_text(body, "address"), &text, &error));
    cJSON *record = cJSON_Parse(text);
    const cJSON *row = NULL;
    cJSON_ArrayForEach(row, cJSON_GetObjectItem(body, "rows")) {
        if (!cJSON_Compare(row_value(record, row->string), row, true))
            fail_msg("%s has another %s", json_text(body, "address"), row->string);
    }
    cJSON_Delete(record);
}

static void projected_systems_keep_their_bodies(void **state) {
    cJSON *systems = read_json(RELEASED "systems.json");
    const cJSON *system = NULL, *body = NULL;
    cJSON_ArrayForEach(system, systems) {
        expect_ok(es_view_open_picture(*state, json_text(system, "link"), &error));
        cJSON_ArrayForEach(body, cJSON_GetObjectItem(system, "bodies")) expect_body(*state, body);
    }
    cJSON_Delete(systems);
}

static bool is_land(es_view *view, double latitude_deg, double longitude_deg) {
    char site[64];
    snprintf(site, sizeof site, "%.1f,%.1f", latitude_deg, longitude_deg);
    expect_ok(es_view_set(view, "site", site, &error));
    cJSON *status = cJSON_Parse(es_view_status(view));
    const bool land = json_number(status, "ground_m") > 0;
    cJSON_Delete(status);
    return land;
}

static void projected_worlds_keep_their_coastlines(void **state) {
    enum { ROWS = 18, COLUMNS = 72 };
    cJSON *worlds = read_json(RELEASED "coasts.json");
    const cJSON *world = NULL;
    cJSON_ArrayForEach(world, worlds) {
        expect_ok(es_view_open_picture(*state, json_text(world, "link"), &error));
        for (int y = 0; y < ROWS; y++) {
            char row[COLUMNS + 1] = "";
            for (int x = 0; x < COLUMNS; x++)
                row[x] = is_land(*state, 85 - 10 * y, -177.5 + 5 * x) ? '#' : '.';
            assert_string_equal(row, cJSON_GetArrayItem(cJSON_GetObjectItem(world, "map"), y)->valuestring);
        }
    }
    cJSON_Delete(worlds);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(links_keep_every_value_and_every_default),
        cmocka_unit_test(a_library_holds_the_same_pictures),
        cmocka_unit_test(pictures_keep_their_poses),
        cmocka_unit_test(images_of_every_format_give_their_link),
        cmocka_unit_test(an_hdr_sky_is_as_bright_as_it_was),
        cmocka_unit_test(links_to_a_users_own_bodies_open_with_their_file),
        cmocka_unit_test(projected_systems_keep_their_bodies),
        cmocka_unit_test(projected_worlds_keep_their_coastlines),
    };
    return cmocka_run_group_tests(tests, open_shared_view, close_shared_view);
}
