#include "places/lamps.h"

#include "astro/body_class.h"
#include "base/grow.h"
#include "base/number.h"
#include "base/random.h"

enum { STREET_LAMPS = 6 };

#define LAMP_LUMENS 1300.0 /* upward, with what the ground reflects */
#define LAMP_SPACING_M 40.0
#define BUILT_SHARE 0.6   /* of a town's radius of light, which counts its outskirts too */
#define DISTRICT_M 1500.0 /* within which streets run square to each other */

typedef struct gathering {
    es_lamps *lamps;
    double above_m;
    double every_street_m; /* nearer than this none is left out */
    bool from_orbit;       /* a street is then one point, and every town has one */
    bool out_of_memory;
} gathering;

/* A town's own axes, and its streets. */
typedef struct layout {
    es_vec3 up, east, north;
    uint64_t seed;
    double radius_m, streets;
} layout;

double es_lamp_unscreened(const es_lamp *lamp, double altitude_sine) {
    const double in_the_open = 0.04;
    return es_smoothstep(0, 0.02, in_the_open + 5 * altitude_sine - lamp->cover);
}

static void add_street(gathering *g, const layout *town, es_random *random, es_vec3 middle_m, double length_m,
                       double lumens, double altitude_sine) {
    es_lamps *lamps = g->lamps;
    es_lamp *items = es_grow(lamps->items, &lamps->capacity, lamps->count + STREET_LAMPS, sizeof *items);
    g->out_of_memory |= !items;
    if (!items) return;
    lamps->items = items;
    es_random district = {es_hash(es_hash(town->seed, (uint64_t)lround(middle_m.x / DISTRICT_M)),
                                  (uint64_t)lround(middle_m.y / DISTRICT_M)),
                          0};
    const double heading =
        es_random_between(&district, 0, ES_PI) + ES_PI / 2 * floor(es_random_between(random, 0, 2));
    if (g->from_orbit) {
        /* A town buys its lamps in bulk. */
        const double own = es_random_between(&(es_random){town->seed, 7}, 0, 1);
        const es_vec3 aside_m = es_add_scaled(es_scale(town->east, middle_m.x), town->north, middle_m.y);
        items[lamps->count++] =
            (es_lamp){es_unit(es_add_scaled(town->up, aside_m, 1 / ES_EARTH_RADIUS_M)), (float)lumens,
                      (float)es_smoothstep(0.3, 0.9, es_mix(own, es_random_between(random, 0, 1), 0.3)), 0};
        return;
    }
    const float whiteness = (float)es_smoothstep(0.4, 1, es_random_between(random, 0, 1));
    for (int index = 0; index < STREET_LAMPS; index++) {
        const double along_m =
            ((index + es_random_between(random, 0.3, 0.7)) / STREET_LAMPS - 0.5) * length_m;
        const double power = 4 * pow(es_random_between(random, 0, 1), 3); /* 1 on average */
        const es_vec3 aside_m = es_add_scaled(es_scale(town->east, middle_m.x + along_m * sin(heading)),
                                              town->north, middle_m.y + along_m * cos(heading));
        const es_lamp lamp = {es_unit(es_add_scaled(town->up, aside_m, 1 / ES_EARTH_RADIUS_M)),
                              (float)(lumens * power / STREET_LAMPS), whiteness,
                              (float)es_random_between(random, 0, 1)};
        if (es_lamp_unscreened(&lamp, altitude_sine) > 0) items[lamps->count++] = lamp;
    }
}

/* A city reaches out along its roads, so many of its points lie in strings. */
static void add_town_from_orbit(gathering *g, const layout *town, double lumens, double wanted) {
    enum { ROADS = 7 };
    const double points = es_clamp(wanted, 1, 3000), within = 0.95;
    for (int rank = 0; rank < points; rank++) {
        es_random random = {es_hash(town->seed, (uint64_t)rank), 0};
        const double inside = rank ? es_random_between(&random, 0, within) : 0,
                     radii = sqrt(inside / (1 - inside));
        double turn = es_random_between(&random, 0, ES_TAU);
        es_random road = {es_hash(town->seed + 1, (uint64_t)(turn / ES_TAU * ROADS)), 0};
        if (radii > es_random_between(&random, 0.6, 2))
            turn = es_random_between(&road, 0, ES_TAU) + es_random_between(&road, -0.1, 0.1) * radii;
        add_street(g, town, &random, es_scale((es_vec3){sin(turn), cos(turn), 0}, town->radius_m * radii), 0,
                   lumens / points * fmin(points - rank, 1), 1);
    }
}

/* Streets are ranked. Farther off only the first are kept, and they take the light of the rest. */
static void add_town(void *context, const es_lit_town *lit) {
    gathering *g = context;
    const double within = 0.9, edge_radii = 3; /* the share of Plummer's profile inside that edge */
    layout town = {.up = es_direction(lit->longitude, lit->latitude),
                   .east = es_direction(lit->longitude + ES_PI / 2, 0),
                   .seed =
                       es_hash((uint64_t)lround(lit->latitude * 1e5), (uint64_t)lround(lit->longitude * 1e5)),
                   .radius_m = BUILT_SHARE * lit->radius_m,
                   .streets = lit->lumens / (LAMP_LUMENS * STREET_LAMPS)};
    town.north = es_cross(town.up, town.east);
    const double nearest_m = fmax(hypot(lit->east_m, lit->north_m) - edge_radii * town.radius_m, 0);
    const double most = town.streets * fmin(1, es_square(g->every_street_m / hypot(nearest_m, g->above_m)));
    if (g->from_orbit) {
        add_town_from_orbit(g, &town, lit->lumens, most);
        return;
    }
    for (int rank = 0; rank < most; rank++) {
        es_random random = {es_hash(town.seed, (uint64_t)rank), 0};
        const double inside = es_random_between(&random, 0, within),
                     turn = es_random_between(&random, 0, ES_TAU);
        const es_vec3 middle_m =
            es_scale((es_vec3){sin(turn), cos(turn), 0}, town.radius_m * sqrt(inside / (1 - inside)));
        const double range_m =
            es_length((es_vec3){lit->east_m + middle_m.x, lit->north_m + middle_m.y, g->above_m});
        const double kept = town.streets * fmin(1, es_square(g->every_street_m / range_m));
        if (rank >= kept) continue;
        const double length_m = STREET_LAMPS * LAMP_SPACING_M * fmin(pow(town.streets / (rank + 1), 0.2), 4);
        const double slack = 0.02; /* for the ground's own slope, and an eye that has since risen */
        add_street(g, &town, &random, middle_m, length_m, lit->lumens / kept * fmin(kept - rank, 1),
                   1.2 * g->above_m / range_m + slack);
    }
}

es_status es_lamps_gather(es_lamps *lamps, const es_pack *pack, double latitude, double longitude,
                          double above_m, es_error *error) {
    const double aloft = es_smoothstep(20e3, 60e3, above_m);
    gathering g = {lamps, above_m, fmin(1500 + 0.25 * above_m, 6000 + 0.04 * above_m), aloft > 0, false};
    const double reach_m = fmin(50e3 + sqrt(2 * ES_EARTH_RADIUS_M * above_m), 200e3 + 5 * aloft * above_m);
    lamps->count = 0;
    const es_status status = es_lit_towns_visit(pack, latitude, longitude, reach_m, add_town, &g, error);
    return g.out_of_memory ? es_out_of_memory(error) : status;
}
