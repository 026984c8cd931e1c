#include "query/atlas/navigator.h"

#include <stdlib.h>
#include <string.h>

#include "astro/address.h"
#include "astro/stars/starlight.h"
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

static es_navigator_row star_row(const es_neighbourhood *near, int index, const es_star *star) {
    es_navigator_row row = {.distance_ly = near->neighbours[index].distance_ly};
    es_entry_of_far(near->world, star->id, &row.entry, NULL); /* the neighbourhood has read the names */
    const es_rgb light = es_star_rgb(star->b_v);
    const double most = fmax(light.r, fmax(light.g, light.b));
    es_format(row.colour, sizeof row.colour, "#%02lx%02lx%02lx", lround(255 * es_srgb_encode(light.r / most)),
              lround(255 * es_srgb_encode(light.g / most)), lround(255 * es_srgb_encode(light.b / most)));
    return row;
}

static bool is_before(placed a, placed b) {
    return a.orbit_m != b.orbit_m ? a.orbit_m < b.orbit_m : a.body < b.body;
}

/* The next outward of a parent's children; its `body` is -1 after the last. */
static placed next_child(const es_system *system, int parent, placed last) {
    placed next = {-1, INFINITY};
    for (int index = parent + 1; index < system->body_count; index++) {
        const es_body *body = es_system_body(system, index);
        if (body->parent != parent) continue;
        const placed child = {index, body->orbit.eccentricity < 1 ? es_semi_major_axis(body) : INFINITY};
        if (is_before(last, child) && (next.body < 0 || is_before(child, next))) next = child;
    }
    return next;
}

static void add_children(const es_navigator *navigator, const es_system *system, int parent, int depth,
                         es_navigator_visitor *visit, void *user) {
    for (placed child = next_child(system, parent, (placed){0}); child.body >= 0;
         child = next_child(system, parent, child)) {
        const es_body_kind kind = es_system_body(system, child.body)->kind;
        /* Generator 1 lists each star of a pair as a system. */
        const bool shown = shows(navigator, kind) && (kind != ES_STAR || es_uses_discoveries(system->seed));
        if (shown)
            visit(user, &(es_navigator_row){.entry = es_entry_of_body(system, child.body),
                                            .distance_ly = NAN,
                                            .depth = depth});
        add_children(navigator, system, child.body, depth + shown, visit, user);
    }
}

static bool is_unfolded(const es_navigator *navigator, es_system_id id) {
    char address[ES_ADDRESS_TEXT];
    bool unfolded = id == navigator->here->id;
    es_system_address(id, address);
    for (int i = 0; i < navigator->toggled_count; i++)
        if (strcmp(navigator->toggled[i], address) == 0) return !unfolded;
    return unfolded;
}

static void add_system(const es_navigator *navigator, const es_neighbourhood *near, int index,
                       es_navigator_visitor *visit, void *user) {
    const es_star star = es_neighbour_star(near, index);
    const bool unfolded = is_unfolded(navigator, star.id);
    bool holds_any = shows(navigator, ES_PLANET) && !star.pair; /* only a pair may have no planet */
    es_system system;
    if (unfolded || !holds_any) es_neighbour_system(near, &star, unfolded, &system);
    for (int body = ES_PRIMARY + 1; !holds_any && body < system.body_count; body++)
        holds_any = shows(navigator, es_system_body(&system, body)->kind);
    if (!holds_any && !shows(navigator, ES_STAR)) return;
    es_navigator_row row = star_row(near, index, &star);
    row.expandable = holds_any, row.expanded = holds_any && unfolded;
    visit(user, &row);
    if (unfolded) add_children(navigator, &system, ES_PRIMARY, 1, visit, user);
}

static es_status open_near(const es_navigator *navigator, es_neighbourhood *near, es_error *error) {
    const es_system *here = navigator->here;
    return es_neighbourhood_open(near, here->world, here->seed, here->id, navigator->radius_ly, error);
}

es_status es_navigator_rows(const es_navigator *navigator, es_navigator_visitor *visit, void *user,
                            es_error *error) {
    es_neighbourhood near;
    ES_TRY(open_near(navigator, &near, error));
    for (int index = 0; index < near.count; index++) add_system(navigator, &near, index, visit, user);
    es_neighbourhood_close(&near);
    return ES_OK;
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

es_status es_navigator_rail(const es_navigator *navigator, es_navigator_visitor *visit, void *user,
                            es_error *error) {
    es_neighbourhood near;
    ES_TRY(open_near(navigator, &near, error));
    const double faintest = faintest_on_rail(&near);
    for (int index = 0, real = 0; index < near.count; index++) {
        if (near.neighbours[index].measured < 0 ||
            (real++ > RAIL_NEAREST && rail_vmag(&near, index) > faintest))
            continue;
        const es_star star = es_neighbour_star(&near, index);
        es_navigator_row row = star_row(&near, index, &star);
        row.position = sqrt(row.distance_ly / navigator->radius_ly);
        visit(user, &row);
    }
    es_neighbourhood_close(&near);
    return ES_OK;
}
