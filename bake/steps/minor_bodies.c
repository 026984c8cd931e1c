/* The listed comets and asteroids of astro/solar/listed.h, from JPL's and the Minor Planet Center's lists. */
#include <stdlib.h>
#include <string.h>

#include "astro/motion/course.h"
#include "astro/solar/minor_bodies.h"
#include "astro/solar/solar.h"
#include "astro/world.h"
#include "base/text/match.h"
#include "minor_bodies/gathered.h"

/* 2026 January 3: inside the file of the ephemeris that a browser starts with. */
static const double CARRIED_TO_JD = 2461043.5;

/* Adds the latest set again as it has become by CARRIED_TO_JD. A faint asteroid keeps no other, since its
 * course runs back the way that it came. */
static void carry_forward(const es_world *world, gathered_body *body) {
    const es_element_set *latest = &body->sets[0];
    for (int i = 1; i < body->set_count; i++)
        if (fabs(body->sets[i].published_jd - CARRIED_TO_JD) < fabs(latest->published_jd - CARRIED_TO_JD))
            latest = &body->sets[i];
    if (latest->published_jd > CARRIED_TO_JD - 365) return;
    es_ephemeris *ephemeris = &es_world_solar(world)->ephemeris;
    const es_instant at = es_instant_of_jd(CARRIED_TO_JD, 0);
    es_state state, sun;
    bool found;
    BAKE_TRY(es_course_state(ephemeris, &latest->elements, at, &state, &found, &error));
    if (!found || !es_ephemeris_state(ephemeris, ES_NAIF_SUN, at, &sun))
        bake_fail("%s cannot be followed from its epoch", body->name);
    body->sets[body->set_count] =
        (es_element_set){es_elements_of_state(es_state_sub(state, sun), at), latest->published_jd};
    body->set_count++;
}

static bool is_bright(const gathered_body *body) {
    const double from_sun = body->sets[0].elements.perihelion_au;
    return body->row.is_comet || body->row.is_always_there || from_sun < 1.3 ||
           body->row.magnitude + 5 * log10(from_sun * (from_sun - ES_BRIGHT_LIST_AU)) < ES_BRIGHT_LIST_VMAG;
}

static void add_row(table_writer *table, const gathered_body *body) {
    es_listed_row row = body->row;
    char path[ES_NAME_TEXT], designation[ES_NAME_TEXT];
    es_body_names names;
    es_minor_path(row.number, body->name, path);
    es_minor_designation(row.number, body->name, designation);
    es_names_of(body->name, body->other_name, &names);
    for (int i = 0; i < ES_LISTED_KEYS; i++)
        row.name_keys[i] = es_word_set_hash(es_fold(names.text[i < names.count ? i : 0]).text);
    es_names_of(body->name, *designation ? designation : body->other_name, &names);
    for (int i = 0; i < names.count; i++) row.letters |= es_letters_of(es_fold(names.text[i]).text);
    row.path_key = es_path_hash(path);
    row.name = table_add_text(table, body->name);
    row.other_name = table_add_text(table, body->other_name);
    const char *fullest = *designation ? designation : *body->other_name ? body->other_name : body->name;
    row.words = table_add_text(table, es_fold(fullest).text);
    row.first_set = (uint32_t)(table->groups.size / sizeof(es_element_set));
    row.set_count = (uint16_t)body->set_count;
    const size_t size = sizeof(es_element_set) * row.set_count;
    memcpy(growing_add(&table->groups, size), body->sets, size);
    memcpy(growing_add(&table->rows, sizeof row), &row, sizeof row);
}

static int by_key(const void *first, const void *second) {
    const uint64_t a = ((const gathered_body *)first)->row.key, b = ((const gathered_body *)second)->row.key;
    return (a > b) - (a < b);
}

void bake_step(void) {
    es_world *world;
    BAKE_TRY(es_world_open(bake_host(), &world, &error));
    gathered all = {0};
    gather_bodies(&all, es_world_solar(world));
    qsort(all.bodies, (size_t)all.count, sizeof *all.bodies, by_key);
    table_writer tables[ES_LISTS];
    for (int list = 0; list < ES_LISTS; list++)
        tables[list] =
            (table_writer){.group_size = sizeof(es_element_set), .row_size = sizeof(es_listed_row)};
    for (gathered_body *body = all.bodies; body < all.bodies + all.count; body++) {
        if (!body->set_count) bake_fail("%s has no elements with an epoch", body->name);
        carry_forward(world, body);
        if (!is_bright(body)) body->sets[0] = body->sets[body->set_count - 1], body->set_count = 1;
        add_row(&tables[is_bright(body) ? ES_BRIGHT_LIST : ES_FAINT_LIST], body);
    }
    for (int list = 0; list < ES_LISTS; list++) table_write(&tables[list], es_list_file(list), BAKE_LATER);
    free(all.bodies);
    es_world_close(world);
}
