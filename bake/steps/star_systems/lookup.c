/* Finds stars in the catalogue that an earlier step baked. */
#include <stdlib.h>
#include <string.h>

#include "astro/catalogue/names.h"
#include "astro/faint_stars/faint_stars.h"
#include "astro/faint_stars/tycho.h"
#include "astro/world.h"
#include "base/text/fold.h"
#include "star_systems.h"

star_catalogue open_star_catalogue(void) {
    star_catalogue stars;
    BAKE_TRY(es_world_open(bake_host(), &stars.world, &error));
    stars.pack = es_world_pack(stars.world);
    for (int tier = 0; tier < ES_STAR_TIERS; tier++)
        BAKE_TRY(es_tier_read(stars.pack, tier, &stars.tiers[tier], &error));
    BAKE_TRY(es_names_read(stars.pack, ES_STAR_NAMES, &stars.names, &error));
    return stars;
}

/* Of several that share the name, the best known. ES_SOL for none. */
static es_system_id id_listed_as(const es_table *names, const char *key) {
    const uint32_t word_set = es_word_set_hash(key);
    const es_name_row *rows = names->rows, *best = NULL;
    for (const es_name_row *row = rows; row < rows + names->row_count; row++)
        if (row->word_set == word_set && !strcmp(es_table_text(names, row->key), key) &&
            (!best || row->rank < best->rank))
            best = row;
    return best ? best->id : ES_SOL;
}

bool star_named(const star_catalogue *stars, const char *name, es_star *star) {
    const es_key key = es_fold(name);
    char *end = NULL;
    const uint32_t number = (uint32_t)strtoul(es_next_word(key.text), &end, 10);
    es_system_id id = ES_SOL;
    if (!strncmp(key.text, "hip ", 4) && !*end)
        id = es_id_of(ES_ID_HIPPARCOS, number);
    else if ((!strncmp(key.text, "hd ", 3) || !strncmp(key.text, "hr ", 3)) && !*end)
        BAKE_TRY(es_star_numbered(stars->pack, key.text[1] == 'd' ? "hd" : "hr", number, &id, &error));
    else
        id = id_listed_as(&stars->names, key.text);
    return id != ES_SOL && es_measured_star(stars->pack, id, star, NULL) == ES_OK;
}

/* Under 2 for a star that fits. */
static double misfit(const es_star *star, star_wanted wanted) {
    const double speed = es_length(star->state.velocity_m_s) * ES_YEAR_S / es_length(star->state.position_m);
    const double apart =
        es_angle(star->state.position_m, wanted.direction) / (wanted.within + wanted.years * speed);
    const double unlike = fabs(apparent_vmag(star) - wanted.vmag) / wanted.vmag_within;
    return apart < 1 && unlike < 1 && star->id != wanted.other_than ? apart + unlike : 2;
}

bool star_near(const star_catalogue *stars, star_wanted wanted, es_star *star) {
    double least = 2;
    for (const es_table *tier = stars->tiers; tier < stars->tiers + ES_STAR_TIERS; tier++) {
        const es_star_cell *cells = tier->groups;
        const es_star_row *rows = tier->rows;
        for (const es_star_cell *cell = cells; cell < cells + tier->group_count; cell++) {
            const double reach = wanted.within + 2 * wanted.years * cell->most_motion;
            const es_vec3 away = es_sub(wanted.direction, es_vec3_of_floats(cell->axis));
            if (es_dot(away, away) > es_square(cell->chord + reach)) continue;
            for (const es_star_row *row = rows + cell->first; row < rows + cell->first + cell->count; row++) {
                if (es_length(es_sub(wanted.direction, es_vec3_of_floats(row->direction))) > reach) continue;
                const es_star candidate = es_star_of_row(cell, row);
                const double cost = misfit(&candidate, wanted);
                if (cost < least) least = cost, *star = candidate;
            }
        }
    }
    if (least < 2) BAKE_TRY(es_measured_star(stars->pack, star->id, star, &error));
    return least < 2;
}

typedef struct tycho_search {
    const es_pack *pack;
    star_wanted wanted;
    double least;
    es_star *best;
} tycho_search;

static void try_tycho_stars(void *user, const es_seen_star *seen, int count) {
    tycho_search *search = user;
    for (int i = 0; i < count; i++) {
        es_star star;
        BAKE_TRY(es_tycho_star(search->pack, seen[i].id, &star, &error));
        const double cost = misfit(&star, search->wanted);
        if (cost < search->least) search->least = cost, *search->best = star;
    }
}

bool tycho_star_near(const star_catalogue *stars, star_wanted wanted, es_star *star) {
    static es_system sol;
    BAKE_TRY(es_system_open(stars->world, ES_SOL, &sol, &error));
    tycho_search search = {stars->pack, wanted, 2, star};
    const es_star_query query = {.eye = {.system = &sol, .at = {ES_J2000_JD, 0}},
                                 .axis = wanted.direction,
                                 .half_angle = 2 * wanted.within,
                                 .faintest_vmag = ES_TYCHO_VMAG,
                                 .visit = try_tycho_stars,
                                 .user = &search};
    BAKE_TRY(es_faint_stars_visit(&query, NULL, &error));
    return search.least < 2;
}
