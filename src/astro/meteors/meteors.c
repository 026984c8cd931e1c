#include "astro/meteors/meteors.h"

#include "base/random.h"

static const double SLOT_S = 10, LONGEST_S = 8, MOST_VISITED = 1e5;
static const double EARTH_RADIUS_M = 6.371e6, EARTH_TURN_RAD_S = 7.292115e-5, ESCAPE_M_S = 11.1e3;
static const double OBLIQUITY = 23.4393 * ES_DEGREE;

/* Meteors are made out to this distance along the ground, where they stand 2 degrees high. */
static const double REACH_M = 900e3;
/* Brighter ones are too rare for a power law, and would light the ground. */
static const double BRIGHTEST_VMAG = -9;

/* A shower, or one of the broad sources of sporadic meteors. */
typedef struct source {
    const es_shower *shower;
    uint64_t key;
    es_vec3 radiant;
    double scatter; /* of single meteors' radiants, in each axis */
    double zhr, population, speed_m_s, speed_spread;
} source;

/* Where the sporadic sources lie from the Sun in ecliptic longitude and latitude (Jones and Brown 1993), with
 * rates that give a watcher at middle latitudes about 4 an hour at dusk and 12 before dawn. */
static const struct {
    double longitude_deg, latitude_deg, scatter_deg, zhr, speed_km_s;
} sporadic_sources[] = {{195, 0, 15, 3.5, 30},                           /* antihelion */
                        {345, 0, 15, 3.5, 30},                           /* helion */
                        {270, 18, 20, 4.5, 60},                          /* north and south apex */
                        {270, -18, 20, 4.5, 60}, {270, 58, 18, 2.5, 38}, /* north and south toroidal */
                        {270, -58, 18, 2.5, 38}, {90, 0, 60, 3, 20}}; /* slow ones that overtake the Earth */
static const double SPORADIC_POPULATION = 3, SPORADIC_SPEED_SPREAD = 0.2, SHOWER_SCATTER = 0.8 * ES_DEGREE;

/* Meteors of absolute magnitude 6.5 or brighter, per m2 across their path and per second (Koschack and
 * Rendtel 1990). */
static double flux_of(const source *from) {
    const double r = from->population;
    return from->zhr * (13.1 * r - 16.45) * pow(r - 1.3, 0.748) / 37200e6 / 3600;
}

static es_vec3 scattered(es_vec3 axis, double sigma, es_random *random) {
    const double angle = sigma * sqrt(-2 * log(1 - es_random_between(random, 0, 1)));
    return es_turn(axis, es_turn(es_perpendicular(axis), axis, es_random_between(random, 0, ES_TAU)), angle);
}

/* The Earth's pull lifts a slow meteor's radiant toward the zenith (Schiaparelli's formula). */
static es_vec3 attracted(es_vec3 radiant, es_vec3 up, double speed_m_s) {
    const double far_m_s = sqrt(es_square(speed_m_s) - es_square(ESCAPE_M_S));
    const double lift =
        2 * atan((speed_m_s - far_m_s) / (speed_m_s + far_m_s) * tan(es_angle(radiant, up) / 2));
    return es_turn(radiant, es_unit(es_cross(radiant, up)), lift);
}

/* One slot of time over the observer. */
typedef struct slot {
    const es_meteor_query *query;
    uint64_t seed;
    double begins_s, faintest_vmag;
    es_vec3 pole;
} slot;

/* Heights and lengths are a fit by eye to photographic meteors (Jacchia, Verniani and Briggs 1967): fast ones
 * burn higher, and bright ones go deeper. False for one that does not fall on this part of the air. */
static bool place(const slot *now, const source *from, es_random *random, es_meteor *meteor) {
    const es_mat3 horizon = now->query->observer->icrf_to_horizon;
    const double turned = EARTH_TURN_RAD_S * meteor->begins_s, azimuth = es_random_between(random, 0, ES_TAU);
    const double arc = REACH_M / EARTH_RADIUS_M * sqrt(es_random_between(random, 0, 1));
    const es_vec3 zenith = es_turn(horizon.row[2], now->pole, turned);
    const es_vec3 away = es_add_scaled(es_scale(horizon.row[0], sin(azimuth)), horizon.row[1], cos(azimuth));
    const es_vec3 up = es_add_scaled(es_scale(zenith, cos(arc)), es_turn(away, now->pole, turned), sin(arc));

    meteor->speed_m_s =
        fmin(from->speed_m_s * (1 + from->speed_spread * es_random_between(random, -1, 1)), 72e3);
    const es_vec3 radiant = attracted(scattered(from->radiant, from->scatter, random), up, meteor->speed_m_s);
    const double steepness = es_dot(radiant, up);
    if (es_random_between(random, 0, 1) > steepness) return false;

    const double vmag = meteor->absolute_vmag;
    const double height_m =
        77e3 + 0.33 * meteor->speed_m_s + 1.2e3 * fmin(vmag, 4) + es_random_between(random, -4e3, 4e3);
    const double drop_m =
        fmax(15e3 + 0.1 * meteor->speed_m_s - 2.6e3 * vmag, 6e3) * es_random_between(random, 0.65, 1.35);
    const double length_m = fmin(drop_m / fmax(steepness, 0.15), LONGEST_S * meteor->speed_m_s);
    meteor->peak = es_random_between(random, 0.55, 0.8);
    meteor->flare = fmax(es_random_between(random, -1, 1) - 0.25 * vmag - 0.4, 0);
    meteor->duration_s = length_m / meteor->speed_m_s;
    meteor->run_m = es_scale(radiant, -length_m);
    const es_vec3 peak_m = es_add_scaled(es_scale(up, EARTH_RADIUS_M + height_m), zenith,
                                         -EARTH_RADIUS_M - now->query->height_m);
    meteor->start_m = es_add_scaled(peak_m, meteor->run_m, -meteor->peak);
    return true;
}

/* They are made brightest first, so that where the list is cut changes none that is kept. */
static void visit_source(const slot *now, const source *from) {
    const es_meteor_query *query = now->query;
    const double expected = flux_of(from) * ES_PI * es_square(REACH_M) * SLOT_S;
    const double slots = (query->to_s - query->from_s + LONGEST_S) / SLOT_S + 1;
    const double most =
        fmin(expected * pow(from->population, now->faintest_vmag - 6.5), MOST_VISITED / slots);
    es_random gaps = {.seed = es_hash(now->seed, from->key)};
    for (double brighter = 0; (brighter -= log(1 - es_random_between(&gaps, 0, 1))) < most;) {
        es_random random = {.seed = es_hash(~gaps.seed, gaps.drawn)};
        es_meteor meteor = {.shower = from->shower,
                            .begins_s = now->begins_s + es_random_between(&random, 0, SLOT_S)};
        if (meteor.begins_s > query->to_s || meteor.begins_s + LONGEST_S < query->from_s) continue;
        meteor.absolute_vmag = 6.5 + log(brighter / expected) / log(from->population);
        if (meteor.absolute_vmag > BRIGHTEST_VMAG && place(now, from, &random, &meteor) &&
            meteor.begins_s + meteor.duration_s > query->from_s)
            query->visit(query->user, &meteor);
    }
}

static void visit_slot(const es_showers *showers, const slot *now, es_shower_date date) {
    for (const es_shower *shower = showers->each; shower < showers->each + showers->count; shower++) {
        const double zhr = es_shower_zhr(showers, shower, date);
        if (zhr > 0)
            visit_source(now, &(source){shower, shower->id, es_shower_radiant(shower, date), SHOWER_SCATTER,
                                        zhr, shower->population, shower->speed_m_s, 0});
    }
    for (int i = 0; i < ES_COUNT(sporadic_sources); i++) {
        const es_vec3 ecliptic =
            es_direction((date.longitude_deg + sporadic_sources[i].longitude_deg) * ES_DEGREE,
                         sporadic_sources[i].latitude_deg * ES_DEGREE);
        visit_source(now, &(source){NULL, (uint64_t)i, es_turn(ecliptic, (es_vec3){1, 0, 0}, OBLIQUITY),
                                    sporadic_sources[i].scatter_deg * ES_DEGREE, sporadic_sources[i].zhr,
                                    SPORADIC_POPULATION, 1e3 * sporadic_sources[i].speed_km_s,
                                    SPORADIC_SPEED_SPREAD});
    }
}

void es_meteors_visit(const es_showers *showers, const es_meteor_query *query) {
    const es_observer *eye = query->observer;
    const double today_s = eye->at.fraction * ES_DAY_S;
    slot now = {.query = query,
                .faintest_vmag = query->faintest_vmag,
                .pole = es_body_orientation(eye->system, eye->anchor, eye->at).row[2]};
    const int64_t first = (int64_t)floor((today_s + query->from_s - LONGEST_S) / SLOT_S);
    for (int64_t index = first; (double)index * SLOT_S - today_s <= query->to_s; index++) {
        now.seed =
            es_hash(eye->system->seed.number, (uint64_t)((int64_t)(eye->at.day * ES_DAY_S / SLOT_S) + index));
        now.begins_s = (double)index * SLOT_S - today_s;
        visit_slot(showers, &now,
                   es_shower_date_at(es_instant_of_jd(eye->at.day, (double)index * SLOT_S / ES_DAY_S)));
    }
}

/* A fast meteor begins in oxygen's green line, burns white in its metals, and ends in the red of heated air.
 * A slow one has sodium's orange. The colours were chosen by eye, against photographs of Perseids and
 * Taurids. */
static es_rgb colour_of(const es_meteor *meteor, double along) {
    const double fast = es_smoothstep(25e3, 58e3, meteor->speed_m_s), way = along / meteor->peak;
    const es_rgb first = es_rgb_mix((es_rgb){0.8, 1, 0.8}, (es_rgb){0.3, 1.25, 0.5}, fast);
    const es_rgb last = es_rgb_mix((es_rgb){1.45, 0.9, 0.5}, (es_rgb){1.5, 0.82, 1.1}, fast);
    return es_rgb_mix(first, last, es_smoothstep(0.4, 1.05, way));
}

/* It brightens as the air thickens, and fades quickly as its mass runs out. */
es_rgb es_meteor_lux(const es_meteor *meteor, double along) {
    const double peak = meteor->peak, rise = peak / (1 - peak);
    const double curve = pow(fmax(along, 0) / peak, rise) * fmax(1 - along, 0) / (1 - peak);
    const double burst = meteor->flare * exp(-es_square((along - es_mix(peak, 1, 0.35)) / 0.045));
    return es_rgb_with_luminance(colour_of(meteor, along), es_lux_of_vmag(meteor->absolute_vmag) *
                                                               (curve + 2 * burst) / (1 + meteor->flare));
}
