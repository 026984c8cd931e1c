/* Large files of orbits: every body answers, and is seen, without most becoming bodies. */
#include "support/expect.h"
#include "support/orbits.h"
#include "support/program.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "astro/address.h"
#include "astro/solar/swarm.h"
#include "astro/solar/swarm_sight.h"
#include "astro/world.h"
#include "base/random.h"
#include "overlay/overlay.h"
#include "rig/solve.h"
#include "scene/points.h"

enum { ROCKS = 3000, FIRST_NUMBER = 700000 };

/* Asteroids and comets on all kinds of orbits, then Beacon at about V 7, Ember at 13, a comet, and two names
 * that others have. The caller frees it. */
static char *many_orbits(void) {
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    es_random random = {0};
    fputs("full_name,e,q,i,om,w,tp,H\n", out);
    for (int i = 0; i < ROCKS; i++) {
        fprintf(out, i % 10 ? "%d Rock" : "%dP/Snow", FIRST_NUMBER + i);
        static const double ranges[][2] = {{0, 1.05}, {0.2, 3},           {0, 60}, {0, 360},
                                           {0, 360},  {2459000, 2462000}, {16, 22}};
        for (int j = 0; j < ES_COUNT(ranges); j++)
            fprintf(out, ",%.5f", es_random_between(&random, ranges[j][0], ranges[j][1]));
        fputc('\n', out);
    }
    fputs("800001 Beacon,0,2.5,20,10,90,2460676,4\n800002 Ember,0,2.5,20,10,120,2460676,10\n"
          "3633 Mira,0.1,2,3,4,5,2460000,14\n2688 Halley,0.1,3,3,4,5,2460000,12\n",
          out);
    fclose(out);
    return text;
}

static const char *many_orbits_file(void) {
    char *text = many_orbits();
    const char *path = scratch_file("many.csv", text);
    free(text);
    return path;
}

static es_world *world_of_many(void) {
    char *text = many_orbits();
    es_world *world = world_with_orbits(text);
    free(text);
    return world;
}

static void every_member_answers_by_name_and_by_an_address_of_its_own(void **state) {
    es_world *world = world_of_many();
    for (int i = ROCKS - 1; i >= 0; i -= 7) {
        char name[ES_NAME_TEXT], address[ES_ADDRESS_TEXT], wanted[ES_ADDRESS_TEXT];
        es_object object, again;
        snprintf(name, sizeof name, i % 10 ? "%d" : "%dP", FIRST_NUMBER + i);
        snprintf(wanted, sizeof wanted, "g:milky-way/s:SOL/b:%s%s", i % 10 ? "MP" : "", name);
        expect_ok(es_resolve(world, name, &object, &error));
        expect_ok(es_object_identify(world, es_world_seed(world), object, NULL, address, &error));
        assert_string_equal(address, wanted);
        expect_ok(es_resolve(world, address, &again, &error));
        assert_true(es_same_object(object, again));
    }
    es_world_close(world);
}

static void a_large_file_does_not_take_the_names_of_stars_or_comets(void **state) {
    const char *path = many_orbits_file();
    assert_string_equal(json_text(ask_program("where Mira --orbits-file %s", path), "address"),
                        "g:milky-way/s:HIP10826");
    expect_contains(run_program("where Mira --orbits-file %s", path).err, "also the name of 3633 Mira");
    expect_contains(json_text(ask_program("where '3633 Mira' --orbits-file %s", path), "address"),
                    "b:MP3633");
    expect_contains(json_text(ask_program("where Halley --orbits-file %s", path), "address"), "b:1P");
}

static void every_command_knows_the_members(void **state) {
    const char *path = many_orbits_file();
    const program_run batch = run_program("where --batch %s --orbits-file %s",
                                          scratch_file("rows.csv", "body\n701501\nEmber\n702990P\n"), path);
    assert_int_equal(batch.exit_code, 0);
    expect_contains(batch.out, "702990P/Snow");
    assert_string_equal(
        json_text(cJSON_GetArrayItem(ask_program("find embe --orbits-file %s", path), 0), "name"), "Ember");
    expect_contains(json_text(ask_program("info Ember --orbits-file %s", path), "summary"), "asteroid");
    expect_contains(run_program("link --at 701501 --target 702502 --orbits-file %s", path).out, "b:MP702502");
    expect_refused("did you mean Beacon", "where Beacn --orbits-file %s", path);
}

static char *picture_of(const char *orbits, const char *flags, const char *name, size_t *size) {
    const char *path = scratch_path(name);
    assert_int_equal(
        run_program("render --time 2025-01-01 --size 64x36 --metadata off %s --orbits-file %s -o %s", flags,
                    orbits, path)
            .exit_code,
        0);
    return file_contents(path, size);
}

/* In a file of its own, Ember is a full body from the start. */
static void a_member_can_be_stood_beside(void **state) {
    const char *alone =
        scratch_file("one.csv", "full_name,e,q,i,om,w,tp,H\n800002 Ember,0,2.5,20,10,120,2460676,10\n");
    size_t size, wanted_size;
    char *got = picture_of(many_orbits_file(), "--at Ember --labels --orbits contextual", "many.png", &size);
    char *wanted = picture_of(alone, "--at Ember --labels --orbits contextual", "one.png", &wanted_size);
    assert_int_equal(size, wanted_size);
    assert_memory_equal(got, wanted, size);
    free(got), free(wanted);
}

/* The light of the points that fall on a body's place, in lux; and whether it is a landmark there. */
static double lux_at(const es_world *world, const char *name, double focal_mm, bool *is_landmark,
                     double *vmag) {
    static es_request request;
    static es_observatory observatory;
    static es_canvas canvas;
    static es_landmarks landmarks;
    es_request_begin(&request, NULL, ES_SCOPE_VIEWER);
    const char *const fields[][2] = {{"time", "2025-01-01"},
                                     {"distance", "1e7km"},
                                     {"aim", name},
                                     {"size", "640x360"},
                                     {"minor-bodies", "on"}};
    for (int i = 0; i < ES_COUNT(fields); i++)
        expect_ok(es_request_set(&request, fields[i][0], fields[i][1], &error));
    expect_ok(es_request_give_number(&request, ES_KEY_FOCAL, focal_mm, &error));
    expect_ok(es_request_solve(&request, world, &observatory, &error));
    const es_pose pose = es_observatory_pose(&observatory, observatory.settings.time);
    const es_projection projection = es_settings_projection(&observatory.settings);
    es_object object;
    es_scene scene = {0};
    es_points points = {0};
    expect_ok(es_resolve(world, name, &object, &error));
    expect_ok(es_scene_build(&scene, &pose, &projection, &observatory.settings.environment, ES_QUALITY_HIGH,
                             &error));
    expect_ok(es_points_gather(&points, &scene, NULL, &(es_exposure){.scale = 1}, &error));
    es_overlay_canvas(&canvas, &observatory, &scene);
    expect_ok(es_landmarks_gather(&landmarks, &canvas, 10, &error));
    const es_landmark *picked = es_landmark_at(&landmarks, &canvas, 320, 180, 1);
    *is_landmark = picked && es_same_object(picked->object, object);
    *vmag = es_see(&pose.observer, object.body).vmag;
    double light = 0;
    for (const es_point *point = points.items; point < points.items + points.count; point++)
        if (hypot(point->x - 320.0, point->y - 180.0) < 0.01) light += es_point_luminance(point);
    es_points_release(&points);
    es_scene_release(&scene);
    return light / (projection.x_per_radian * projection.y_per_radian);
}

static void a_member_is_drawn_once_and_labelled_where_it_stands_out(void **state) {
    static const struct {
        const char *name;
        double focal_mm;
        bool is_landmark;
    } cases[] = {{"Beacon", 14, true}, {"Ember", 14, false}, {"Ember", 400, true}, {"701501", 50, false}};
    es_world *world = world_of_many();
    for (int i = 0; i < ES_COUNT(cases); i++) {
        bool is_landmark;
        double vmag;
        const double lux = lux_at(world, cases[i].name, cases[i].focal_mm, &is_landmark, &vmag);
        expect_near(es_vmag_of_lux(lux), vmag, 0.01);
        assert_int_equal(is_landmark, cases[i].is_landmark);
    }
    es_world_close(world);
}

typedef struct sightings {
    bool found[ROCKS + 4];
    es_seen_member each[ROCKS + 4];
    int first_body;
} sightings;

static es_status keep(void *user, const es_seen_member *member, es_error *error) {
    (void)error;
    sightings *seen = user;
    if (es_is_listed(member->body)) return ES_OK;
    seen->found[member->body - seen->first_body] = true;
    seen->each[member->body - seen->first_body] = *member;
    return ES_OK;
}

/* es_see, which takes each as a full body, is the judge. Earlier queries leave their bounds behind. */
static void points_are_where_the_bodies_are_whatever_was_asked_before(void **state) {
    es_world *world = world_of_many();
    es_system sol;
    expect_ok(es_system_open(world, ES_SOL, &sol, &error));
    es_random random = {.seed = 1};
    static sightings seen;
    int count = 0;
    for (int round = 0; round < 8; round++) {
        const es_instant at = {2460676 + (round % 4 == 3 ? 40 * round : 0.3 * round), 0};
        const es_observer eye = es_observer_near(&sol, round == 5 ? ES_MARS : ES_EARTH, (es_vec3){0}, at);
        const es_vec3 axis = es_direction(es_random_between(&random, 0, ES_TAU), 0);
        const es_swarm_query query = {&eye, axis, 0.8, 22, 17, 0.3 * ES_AU_M, 5e-9, keep, &seen, true};
        seen = (sightings){.first_body = sol.body_count};
        expect_ok(es_swarm_visit(&query, &error));
        for (int i = 0; i < ES_COUNT(seen.found); i++) {
            expect_ok(es_system_promote(&sol, sol.body_count + i, &error));
            const es_body *body = es_system_body(&sol, sol.body_count + i);
            const es_sight sight = es_see(&eye, sol.body_count + i);
            const bool passes = sight.vmag < (body->kind == ES_COMET ? 17 : 22) ||
                                sight.distance_m < query.within_m ||
                                2 * body->radii_m.x > query.least_diameter * sight.distance_m;
            assert_int_equal(seen.found[i], passes && es_angle(sight.astrometric, axis) < query.half_angle);
            if (!seen.found[i]) continue;
            expect_between(es_angle(seen.each[i].direction, sight.astrometric) / ES_ARCSEC, 0, 0.1);
            expect_near(es_vmag_of_lux(es_luminance(seen.each[i].lux)), sight.vmag, 1e-3);
            count++;
        }
    }
    assert_in_range(count, 500, 8 * ROCKS / 4);
    es_world_close(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_member_answers_by_name_and_by_an_address_of_its_own),
        cmocka_unit_test(a_large_file_does_not_take_the_names_of_stars_or_comets),
        cmocka_unit_test(every_command_knows_the_members),
        cmocka_unit_test(a_member_can_be_stood_beside),
        cmocka_unit_test(a_member_is_drawn_once_and_labelled_where_it_stands_out),
        cmocka_unit_test(points_are_where_the_bodies_are_whatever_was_asked_before),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
