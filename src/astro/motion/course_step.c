#include "astro/motion/course_step.h"

#include "astro/motion/orbit.h"
#include "astro/pack.h"

enum { NODES = ES_COURSE_NODES, EARTH_AND_MOON = 3, MOST_PASSES = 12, PASSES_OF_THE_SUN_ALONE = 3 };

static const double AU3_DAY2_PER_KM3_S2 = 1e9 * ES_DAY_S * ES_DAY_S / (ES_AU_M * ES_AU_M * ES_AU_M);
static const double LIGHT_AU_DAY = ES_LIGHT_M_S * ES_DAY_S / ES_AU_M;

/* JPL's DE440, with each planet's moons. The last two share out the third when a body is near them. */
static const struct mass {
    int naif_id;
    double gm_km3_s2, radius_km;
} masses[] = {{ES_NAIF_SUN, ES_SUN_GM_M3_S2 / 1e9, 0},
              {1, 22031.87, 2440},
              {2, 324858.59, 6052},
              {3, 403503.236, 6378},
              {4, 42828.376, 3396},
              {5, 126712764.1, 71492},
              {6, 37940584.8, 60268},
              {7, 5794556.4, 25559},
              {8, 6836527.1, 24764},
              {ES_NAIF_EARTH, 398600.436, 6378},
              {ES_NAIF_MOON, 4902.8, 1737}};
enum { MASSES = ES_COUNT(masses), EARTH = MASSES - 2, MOON = MASSES - 1 };

/* From further off, the Earth and the Moon pull as one mass to eight parts in a million. */
static const double NEAR_EARTH_AU = 0.1;
/* A step's share of the time in which the body could reach the Sun, or a planet. Halving both moves Apophis
 * by under a kilometre at its pass of 2029. */
static const double SUN_SHARE = 0.35, PLANET_SHARE = 0.6;
static const double LONGEST_DAYS = 512, LONGEST_NEAR_EARTH_DAYS = 4, SHORTEST_DAYS = 1e-4;

/* Legendre's polynomials of degree 0 to `count` - 1. */
static void legendre_at(double x, int count, double *p) {
    p[0] = 1, p[1] = x;
    for (int k = 1; k + 1 < count; k++) p[k + 1] = ((2 * k + 1) * x * p[k] - k * p[k - 1]) / (k + 1);
}

/* The integral of P(k) is (P(k + 1) - P(k - 1)) / (2 k + 1), over x, which runs twice as fast as the share.
 */
static void integrate(const double *series, int count, double *integral) {
    integral[0] = (series[1] + series[0]) / 2;
    for (int k = 1; k < count; k++) integral[k] = (series[k + 1] - series[k - 1]) / (4 * k + 2);
}

static es_node_weights weights_at(const es_collocation *rule, double share) {
    double p[NODES + 2], once[NODES + 1], twice[NODES];
    legendre_at(2 * share - 1, NODES + 2, p);
    integrate(p, NODES + 1, once);
    integrate(once, NODES, twice);
    es_node_weights weights = {0};
    for (int k = 0; k < NODES; k++)
        for (int node = 0; node < NODES; node++) {
            weights.velocity[node] += rule->legendre[k][node] * once[k];
            weights.position[node] += rule->legendre[k][node] * twice[k];
        }
    return weights;
}

void es_collocation_prepare(es_collocation *rule) {
    for (int node = 0; node < NODES; node++) {
        double x = -cos(ES_PI * (node + 0.75) / (NODES + 0.5)), p[NODES + 1], slope = 1;
        for (int pass = 0; pass < 6; pass++) { /* Newton's method, for a root of P(NODES) */
            legendre_at(x, NODES + 1, p);
            slope = NODES * (x * p[NODES] - p[NODES - 1]) / (x * x - 1);
            x -= p[NODES] / slope;
        }
        rule->shares[node] = (x + 1) / 2;
        for (int k = 0; k < NODES; k++)
            rule->legendre[k][node] = (2 * k + 1) * p[k] / ((1 - x * x) * slope * slope);
    }
    for (int node = 0; node < NODES; node++) rule->at_nodes[node] = weights_at(rule, rule->shares[node]);
}

static es_course_point weighted(const es_course_step *step, const es_node_weights *weights, double share) {
    es_vec3 once = {0}, twice = {0};
    for (int node = 0; node < NODES; node++) {
        once = es_add_scaled(once, step->accelerations[node], weights->velocity[node]);
        twice = es_add_scaled(twice, step->accelerations[node], weights->position[node]);
    }
    const es_vec3 moved = es_add_scaled(es_scale(step->start.velocity, share), twice, step->days);
    return (es_course_point){step->start.day + share * step->days,
                             es_add_scaled(step->start.position, moved, step->days),
                             es_add_scaled(step->start.velocity, once, step->days)};
}

es_course_point es_course_step_at(const es_collocation *rule, const es_course_step *step, double share) {
    const es_node_weights weights = weights_at(rule, share);
    return weighted(step, &weights, share);
}

/* The one file of the pack that a step lies in. TT stands for TDB, which moves a planet by under 100 m. */
typedef struct source {
    const es_spk *spk;
    const es_spk_segment *segments[MASSES];
    double days_left;
} source;

static es_status open_source(es_ephemeris *ephemeris, double day, double way, source *from, es_error *error) {
    const double first_day = ES_EPHEMERIS_FIRST_JD - ES_J2000_JD;
    const double file = floor((day + way * SHORTEST_DAYS / 2 - first_day) / ES_EPHEMERIS_FILE_DAYS);
    char name[ES_EPHEMERIS_NAME_TEXT];
    ES_TRY(es_ephemeris_pack_file(ephemeris, (int)file, &from->spk, error));
    from->days_left = way * (first_day + (file + (way > 0)) * ES_EPHEMERIS_FILE_DAYS - day);
    const es_instant middle = es_instant_of_jd(ES_EPHEMERIS_FIRST_JD, (file + 0.5) * ES_EPHEMERIS_FILE_DAYS);
    for (int mass = 0; mass < MASSES; mass++) {
        from->segments[mass] = es_spk_find(from->spk, masses[mass].naif_id, middle);
        if (!from->segments[mass]) return es_pack_damaged(error, es_ephemeris_file_name((int)file, name));
    }
    return ES_OK;
}

/* From the centre that the file gives it. */
static es_course_point mass_at(const source *from, int mass, double day) {
    es_state state = {0};
    es_spk_state(from->spk, from->segments[mass], es_instant_of_jd(ES_J2000_JD, day), &state);
    return (es_course_point){day, es_scale(state.position_m, 1 / ES_AU_M),
                             es_scale(state.velocity_m_s, ES_DAY_S / ES_AU_M)};
}

static es_course_point carried_by(es_course_point centre, es_course_point from_centre) {
    return (es_course_point){centre.day, es_add(centre.position, from_centre.position),
                             es_add(centre.velocity, from_centre.velocity)};
}

es_status es_course_start(es_ephemeris *ephemeris, const es_elements *elements, double way,
                          es_course_point *start, es_error *error) {
    const double day = elements->epoch_jd - ES_J2000_JD;
    source from;
    ES_TRY(open_source(ephemeris, day, way, &from, error));
    const es_orbit orbit = es_orbit_of_elements(elements);
    const es_state state = es_orbit_state(&orbit, es_instant_of_jd(elements->epoch_jd, 0));
    *start = carried_by(mass_at(&from, 0, day),
                        (es_course_point){day, es_scale(state.position_m, 1 / ES_AU_M),
                                          es_scale(state.velocity_m_s, ES_DAY_S / ES_AU_M)});
    return ES_OK;
}

/* How soon the body could reach a mass, by flying straight at it or by falling. A planet's path bends, so a
 * quarter of its own speed is added; but a body that is well outside that path has first to come to it. */
static double days_to_reach(const es_course_point *body, const es_course_point *other, int mass) {
    const double apart =
        fmax(es_length(es_sub(body->position, other->position)), masses[mass].radius_km * 1e3 / ES_AU_M);
    const double speed = es_length(es_sub(body->velocity, other->velocity)) + es_length(other->velocity) / 4;
    const double outside = es_length(body->position) - 1.5 * es_length(other->position);
    const double falling = apart * sqrt(apart / (masses[mass].gm_km3_s2 * AU3_DAY2_PER_KM3_S2));
    return fmin(fmax(apart / speed, mass ? outside / es_length(body->velocity) : 0), falling);
}

static double step_days(const source *from, const es_course_point *start, bool *near_earth) {
    double days = LONGEST_DAYS;
    es_course_point each[MASSES];
    for (int mass = 0; mass < EARTH; mass++) {
        each[mass] = mass_at(from, mass, start->day);
        days = fmin(days, (mass ? PLANET_SHARE : SUN_SHARE) * days_to_reach(start, &each[mass], mass));
    }
    *near_earth = es_length(es_sub(start->position, each[EARTH_AND_MOON].position)) < NEAR_EARTH_AU;
    for (int mass = EARTH; mass < MASSES && *near_earth; mass++) {
        each[mass] =
            carried_by(each[mass == EARTH ? EARTH_AND_MOON : EARTH], mass_at(from, mass, start->day));
        days =
            fmin(days, fmin(LONGEST_NEAR_EARTH_DAYS, PLANET_SHARE * days_to_reach(start, &each[mass], mass)));
    }
    return fmin(fmax(days, SHORTEST_DAYS), from->days_left);
}

/* The masses that act during a step, the Sun first. */
typedef struct field {
    int count;
    double gm[MASSES], core_squared[MASSES];
    es_vec3 places[MASSES][NODES];
} field;

static void fill_field(const source *from, const double days[NODES], bool near_earth, field *pull) {
    pull->count = near_earth ? MASSES : EARTH;
    for (int mass = 0; mass < pull->count; mass++) {
        es_vec3 *places = pull->places[mass];
        const es_vec3 *centres = mass < EARTH ? NULL : pull->places[mass == EARTH ? EARTH_AND_MOON : EARTH];
        for (int node = 0; node < NODES; node++) {
            const es_vec3 place_m = es_spk_position(from->spk, from->segments[mass], days[node] * ES_DAY_S);
            places[node] = es_add_scaled(centres ? centres[node] : (es_vec3){0}, place_m, 1 / ES_AU_M);
        }
        pull->gm[mass] = masses[mass].gm_km3_s2 * AU3_DAY2_PER_KM3_S2;
        pull->core_squared[mass] = es_square(masses[mass].radius_km * 1e3 / ES_AU_M);
    }
    if (near_earth) pull->gm[EARTH_AND_MOON] = 0;
}

/* The Sun's pull has Schwarzschild's term. A planet is a uniform ball, so a body that hits one goes on. */
static es_vec3 acceleration(const field *pull, int masses_used, int node, const es_course_point *body) {
    const es_vec3 r = es_sub(body->position, pull->places[0][node]), v = body->velocity;
    const double distance = es_length(r), newton = pull->gm[0] / (distance * distance * distance);
    const double relativity = newton / es_square(LIGHT_AU_DAY);
    es_vec3 sum =
        es_add_scaled(es_scale(r, relativity * (4 * pull->gm[0] / distance - es_dot(v, v)) - newton), v,
                      4 * relativity * es_dot(r, v));
    for (int mass = 1; mass < masses_used; mass++) {
        const es_vec3 toward = es_sub(pull->places[mass][node], body->position);
        const double outside = es_dot(toward, toward);
        const double squared = outside > pull->core_squared[mass] ? outside : pull->core_squared[mass];
        sum = es_add_scaled(sum, toward, pull->gm[mass] / (squared * sqrt(squared)));
    }
    return sum;
}

es_status es_course_take_step(es_ephemeris *ephemeris, const es_collocation *rule,
                              const es_course_point *start, double way, es_course_step *step,
                              es_error *error) {
    source from;
    field pull;
    bool near_earth;
    double days[NODES];
    ES_TRY(open_source(ephemeris, start->day, way, &from, error));
    const double end_day = start->day + way * step_days(&from, start, &near_earth);
    *step = (es_course_step){.start = *start, .days = end_day - start->day};
    for (int node = 0; node < NODES; node++) days[node] = start->day + rule->shares[node] * step->days;
    fill_field(&from, days, near_earth, &pull);

    /* Each pass gains two or three digits, so one that changes the ninth has left the eleventh right. */
    const double settled = 1e-9;
    for (int pass = 0; pass < MOST_PASSES; pass++) {
        const int masses_used = pass < PASSES_OF_THE_SUN_ALONE ? 1 : pull.count;
        double change = 0, size = 0;
        for (int node = 0; node < NODES; node++) {
            const es_course_point body = weighted(step, &rule->at_nodes[node], rule->shares[node]);
            const es_vec3 better = acceleration(&pull, masses_used, node, &body);
            const es_vec3 gained = es_sub(better, step->accelerations[node]);
            change += es_dot(gained, gained), size += es_dot(better, better);
            step->accelerations[node] = better;
        }
        if (masses_used > 1 && change < settled * settled * size) break;
    }
    return ES_OK;
}
