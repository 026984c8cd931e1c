#include "query/atlas/navigator.h"

#include <stdlib.h>
#include <string.h>

#include "astro/address.h"
#include "astro/catalogue/names.h"
#include "astro/stars/starlight.h"
#include "astro/world.h"
#include "base/json.h"
#include "base/number.h"
#include "query/atlas/neighbourhood.h"
#include "query/atlas/traits.h"

enum { RAIL_NEAREST = 8, RAIL_BRIGHTEST = 24 };

typedef struct placed {
    int body;
    double orbit_m;
} placed;

static bool shows(const es_navigator *navigator, es_body_kind kind) {
    return !navigator->kinds || (navigator->kinds >> kind & 1);
}

static cJSON *star_entry(const es_neighbourhood *near, int index, const es_star *star) {
    char name[ES_NAME_TEXT] = "", address[ES_ADDRESS_TEXT], colour[8];
    es_catalogue_name(es_world_pack(near->world), star->id, name, NULL);
    cJSON *entry = es_entry(name, es_system_address(star->id, address), "star", star->projected);
    const es_rgb light = es_star_rgb(star->b_v);
    const double most = fmax(light.r, fmax(light.g, light.b));
    es_format(colour, sizeof colour, "#%02lx%02lx%02lx", lround(255 * es_srgb_encode(light.r / most)),
              lround(255 * es_srgb_encode(light.g / most)), lround(255 * es_srgb_encode(light.b / most)));
    es_add_rounded(entry, "distance_ly", near->neighbours[index].distance_ly, 4);
    cJSON_AddStringToObject(entry, "colour", colour);
    return entry;
}

static void add_row(cJSON *rows, cJSON *row, int depth, bool expandable, bool expanded) {
    es_json_add_number(row, "depth", depth);
    cJSON_AddBoolToObject(row, "expandable", expandable);
    cJSON_AddBoolToObject(row, "expanded", expanded);
    cJSON_AddItemToArray(rows, row);
}

static int compare_placed(const void *first, const void *second) {
    const placed *a = first, *b = second;
    return a->orbit_m != b->orbit_m ? (a->orbit_m < b->orbit_m ? -1 : 1) : a->body - b->body;
}

static void add_children(const es_navigator *navigator, const es_system *system, int parent, int depth,
                         cJSON *rows) {
    placed children[ES_MOST_BODIES];
    int count = 0;
    for (int index = parent + 1; index < system->body_count; index++) {
        const es_body *body = es_system_body(system, index);
        if (body->parent == parent)
            children[count++] =
                (placed){index, body->orbit.eccentricity < 1 ? es_semi_major_axis(body) : INFINITY};
    }
    qsort(children, (size_t)count, sizeof *children, compare_placed);
    for (const placed *child = children; child < children + count; child++) {
        const bool shown = shows(navigator, es_system_body(system, child->body)->kind);
        if (shown) add_row(rows, es_body_entry(system, child->body), depth, false, false);
        add_children(navigator, system, child->body, depth + shown, rows);
    }
}

static bool is_unfolded(const es_navigator *navigator, es_system_id id) {
    char address[ES_ADDRESS_TEXT];
    bool unfolded = id == navigator->here->id;
    const cJSON *toggled;
    cJSON_ArrayForEach(toggled, navigator->toggled) {
        if (cJSON_IsString(toggled) && !strcmp(toggled->valuestring, es_system_address(id, address)))
            return !unfolded;
    }
    return unfolded;
}

static void add_system(const es_navigator *navigator, const es_neighbourhood *near, int index, cJSON *rows) {
    const es_star star = es_neighbour_star(near, index);
    const bool unfolded = is_unfolded(navigator, star.id);
    bool holds_any = shows(navigator, ES_PLANET); /* every star has a planet */
    es_system system;
    if (unfolded || !holds_any) es_neighbour_system(near, &star, unfolded, &system);
    for (int body = 1; !holds_any && body < system.body_count; body++)
        holds_any = shows(navigator, es_system_body(&system, body)->kind);
    if (!holds_any && !shows(navigator, ES_STAR)) return;
    add_row(rows, star_entry(near, index, &star), 0, holds_any, holds_any && unfolded);
    if (unfolded) add_children(navigator, &system, 0, 1, rows);
}

static es_status open_near(const es_navigator *navigator, es_neighbourhood *near, es_error *error) {
    const es_system *here = navigator->here;
    return es_neighbourhood_open(near, here->world, here->seed, here->id, navigator->radius_ly, error);
}

es_status es_navigator_rows(const es_navigator *navigator, cJSON **rows, es_error *error) {
    es_neighbourhood near;
    ES_TRY(open_near(navigator, &near, error));
    *rows = cJSON_CreateArray();
    for (int index = 0; *rows && index < near.count; index++) add_system(navigator, &near, index, *rows);
    es_neighbourhood_close(&near);
    return *rows ? ES_OK : es_out_of_memory(error);
}

/* From the centre; infinite for a star that is not real. */
static double rail_vmag(const es_neighbourhood *near, int index) {
    const es_neighbour *neighbour = &near->neighbours[index];
    if (neighbour->measured < 0) return INFINITY;
    return near->measured[neighbour->measured].absolute_vmag +
           es_distance_modulus(neighbour->distance_ly * ES_LIGHT_YEAR_M);
}

static double faintest_on_rail(const es_neighbourhood *near) {
    double brightest[RAIL_BRIGHTEST];
    for (int i = 0; i < RAIL_BRIGHTEST; i++) brightest[i] = INFINITY;
    for (int index = 0; index < near->count; index++) {
        double vmag = rail_vmag(near, index);
        for (int i = 0; i < RAIL_BRIGHTEST; i++) {
            const double fainter = fmax(vmag, brightest[i]);
            brightest[i] = fmin(vmag, brightest[i]);
            vmag = fainter;
        }
    }
    return brightest[RAIL_BRIGHTEST - 1];
}

es_status es_navigator_rail(const es_navigator *navigator, cJSON **stars, es_error *error) {
    es_neighbourhood near;
    ES_TRY(open_near(navigator, &near, error));
    const double faintest = faintest_on_rail(&near);
    *stars = cJSON_CreateArray();
    for (int index = 0, real = 0; *stars && index < near.count; index++) {
        if (near.neighbours[index].measured < 0 ||
            (real++ > RAIL_NEAREST && rail_vmag(&near, index) > faintest))
            continue;
        const es_star star = es_neighbour_star(&near, index);
        cJSON *entry = star_entry(&near, index, &star);
        es_add_rounded(entry, "position", sqrt(near.neighbours[index].distance_ly / navigator->radius_ly), 4);
        cJSON_AddItemToArray(*stars, entry);
    }
    es_neighbourhood_close(&near);
    return *stars ? ES_OK : es_out_of_memory(error);
}
