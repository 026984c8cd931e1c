/* Following a course costs microseconds for each year of it, so a body is first placed on its conic, and is
 * followed only if the planets could have pulled it from there into view. */
#include "astro/solar/swarm_sight.h"

#include <stdlib.h>

#include "astro/brightness.h"
#include "astro/motion/orbit.h"
#include "astro/solar/minor_motion.h"
#include "astro/solar/solar.h"

/* Where a conic has a body at the noon of one day, from the Sun. Lengths are in au and times in days. */
typedef struct es_member_bound {
    float position[3], day; /* since J2000 */
    float speed;            /* 0 for a body that has never been placed */
    float light;            /* over that of magnitude 0, with the Sun and the eye both at 1 au */
    float diameter;
} bound;

static const double LIGHT_AU_DAY = ES_LIGHT_M_S * ES_DAY_S / ES_AU_M;
static const double ROUNDING = 1e-6;    /* covers a float's, and the Sun's own motion while light travels */
static const double SPEED_MARGIN = 1.5; /* for its gain of speed, and the planets' pull in half a day */
static const double NEARER_SUN = 0.85;  /* the least share of its perihelion distance that a body keeps */

/* Far from their epochs only the bright are followed, or an asteroid in a narrow frame, so that a picture of
 * another century takes no longer than one of this. Listed comets are not drawn at all past the last span. */
static const double ASTEROID_YEARS = 25, COMET_YEARS = 10, LISTED_COMET_YEARS = 40, FAR_VMAG = 8.5;
static const double NARROW = 3 * ES_DEGREE;
/* Past this span even a narrow frame could hold any of a thousand, so only the brighter are looked for. */
static const double SOUGHT_YEARS = 40, SOUGHT_VMAG = 12;

typedef struct sweep {
    const es_swarm_query *query;
    es_state sun;
    es_vec3 eye; /* from the Sun */
    double jd, noon, chord, eye_from_sun, least_light, far_light;
    bool seeks; /* among all, and is not asking after one */
} sweep;

static double light_of_vmag(double vmag) {
    return exp(-0.4 * M_LN10 * vmag);
}

static sweep sweep_of(const es_swarm_query *query) {
    const es_observer *eye = query->eye;
    const es_state sun = es_body_state(eye->system, ES_SUN, eye->at);
    const es_vec3 from_sun = es_scale(es_sub(eye->state.position_m, sun.position_m), 1 / ES_AU_M);
    return (sweep){.query = query,
                   .sun = sun,
                   .eye = from_sun,
                   .jd = eye->at.day + eye->at.fraction,
                   .noon = round(es_days_since_j2000(eye->at)),
                   .chord = query->half_angle < ES_PI ? 2 * sin(query->half_angle / 2) : 3,
                   .eye_from_sun = es_length(from_sun),
                   .least_light = light_of_vmag(query->faintest_vmag),
                   .far_light = light_of_vmag(fmin(query->faintest_vmag, FAR_VMAG))};
}

static void size_up(const es_member *member, bound *kept) {
    const double radius_m = es_member_radius_m(member);
    const bool is_sized = member->is_comet || (member->diameter_km > 0 && isnan(member->magnitude));
    const double vmag = is_sized ? es_absolute_vmag_of_size(radius_m, 1) : es_member_magnitude(member);
    *kept = (bound){.day = NAN,
                    .light = (float)((1 + ROUNDING) * light_of_vmag(vmag)),
                    .diameter = (float)(2 * radius_m / ES_AU_M)};
}

static void place(const sweep *s, const es_elements *elements, bound *kept) {
    const es_orbit orbit = es_orbit_of_elements(elements);
    const es_state state = es_orbit_state(&orbit, es_instant_of_jd(ES_J2000_JD, s->noon));
    kept->position[0] = (float)(state.position_m.x / ES_AU_M);
    kept->position[1] = (float)(state.position_m.y / ES_AU_M);
    kept->position[2] = (float)(state.position_m.z / ES_AU_M);
    kept->day = (float)s->noon;
    kept->speed = (float)(SPEED_MARGIN * es_length(state.velocity_m_s) * ES_DAY_S / ES_AU_M);
}

/* Whether a body that is no nearer than this to the eye and to the Sun can pass one of the query's tests. */
static bool may_stand_out(const sweep *s, const es_member *member, const bound *kept, double nearest,
                          double nearest_sun) {
    const es_swarm_query *query = s->query;
    const bool is_far =
        fabs(s->jd - member->elements.epoch_jd) > 365.25 * (member->is_comet ? COMET_YEARS : ASTEROID_YEARS);
    const bool only_bright = is_far && (member->is_comet || query->half_angle > NARROW);
    if (only_bright && member->is_comet) nearest = fmax(nearest, 0.5); /* nearer passes are rare */
    if (nearest * ES_AU_M <= query->within_m) return true;
    const double light = kept->light / es_square(nearest * nearest_sun);
    if (s->seeks && !member->is_comet && fabs(s->jd - member->elements.epoch_jd) > 365.25 * SOUGHT_YEARS &&
        light < light_of_vmag(SOUGHT_VMAG))
        return false;
    if (kept->diameter >= nearest * query->least_diameter) return true;
    if (!member->is_comet) return light >= (only_bright ? s->far_light : s->least_light);
    const double coma_vmag =
        es_coma_vmag(es_member_magnitude(member), es_member_slope(member), nearest_sun, nearest);
    return light + light_of_vmag(coma_vmag) >=
           light_of_vmag(fmin(query->faintest_comet_vmag, only_bright ? FAR_VMAG : INFINITY));
}

/* The answer depends on the query alone: `kept` only saves solving the conic again on the same day. */
static bool may_pass(const sweep *s, const es_member *member, bound *kept) {
    const es_elements *elements = &member->elements;
    const double least_sun = NEARER_SUN * elements->perihelion_au;
    if (kept->light == 0) size_up(member, kept);
    if (kept->day != (float)s->noon) {
        if (!member->is_comet && least_sun > s->eye_from_sun &&
            !may_stand_out(s, member, kept, least_sun - s->eye_from_sun, least_sun))
            return false;
        place(s, elements, kept);
    }
    const es_vec3 from_sun = {kept->position[0], kept->position[1], kept->position[2]};
    const es_vec3 apart = es_sub(from_sun, s->eye);
    const double distance = es_length(apart), sun_distance = es_length(from_sun);
    const double drift_days = es_conic_drift_days(elements, member->is_comet, s->jd);
    double reach = kept->speed * (0.5 + drift_days);
    reach += (distance + reach) * 2 * kept->speed / LIGHT_AU_DAY + ROUNDING * (distance + sun_distance);
    const es_vec3 off_axis = es_add_scaled(apart, s->query->axis, -distance);
    if (es_dot(off_axis, off_axis) > es_square(distance * s->chord + 2 * reach)) return false;
    const double nearest_sun = fmax(sun_distance - reach, least_sun);
    return may_stand_out(s, member, kept, fmax(distance - reach, nearest_sun - s->eye_from_sun), nearest_sun);
}

/* With light time, and no deflection. `state` is the body's at the eye's own instant. */
static es_sight sight_of(const es_observer *eye, es_vec3 sun_m, const es_body *body, es_state state) {
    const double light_s = es_light_time(es_sub(state.position_m, eye->state.position_m), state.velocity_m_s);
    state.position_m = es_add_scaled(state.position_m, state.velocity_m_s, -light_s);
    const es_vec3 apart_m = es_sub(state.position_m, eye->state.position_m), to_eye_m = es_scale(apart_m, -1);
    const es_vec3 to_sun_m = es_sub(sun_m, state.position_m);
    const es_brightness brightness = es_body_brightness(body, eye->at, to_sun_m, to_eye_m);
    return (es_sight){.emitted = es_instant_after(eye->at, -light_s),
                      .state = state,
                      .astrometric = es_unit(apart_m),
                      .distance_m = es_length(apart_m),
                      .star = ES_SUN,
                      .to_star_m = to_sun_m,
                      .vmag = brightness.vmag,
                      .globe_vmag = brightness.globe_vmag};
}

/* A body whose course is waiting for data is left out, and `*waiting` is set. */
static es_status offer(const sweep *s, int index, const es_member *member, bool *waiting, es_error *error) {
    const es_swarm_query *query = s->query;
    const es_observer *eye = query->eye;
    es_state state;
    const es_status placed = es_minor_state(eye->system, index, eye->at, &state, error);
    *waiting |= placed == ES_PENDING;
    if (placed != ES_OK) return placed == ES_PENDING ? ES_OK : placed;
    const double light_time_margin = 2e-3;
    const es_vec3 now = es_unit(es_sub(state.position_m, eye->state.position_m));
    if (es_length(es_sub(now, query->axis)) > s->chord + light_time_margin) return ES_OK;

    const es_body body = es_member_point(member);
    const es_sight sight = sight_of(eye, s->sun.position_m, &body, state);
    const bool passes =
        sight.vmag <= (member->is_comet ? query->faintest_comet_vmag : query->faintest_vmag) ||
        sight.distance_m <= query->within_m || 2 * body.radii_m.x >= sight.distance_m * query->least_diameter;
    if (!passes || es_length(es_sub(sight.astrometric, query->axis)) > s->chord) return ES_OK;
    const es_rgb colour = es_rgb_mul(es_system_body(eye->system, ES_SUN)->tint, body.tint);
    const es_vec3 velocity_m_s = es_sub(state.velocity_m_s, eye->state.velocity_m_s);
    const es_seen_member seen = {.body = index,
                                 .direction = sight.astrometric,
                                 .drift = es_scale(velocity_m_s, 1 / sight.distance_m),
                                 .distance_m = sight.distance_m,
                                 .diameter = 2 * body.radii_m.x / sight.distance_m,
                                 .lux = es_rgb_with_luminance(colour, es_lux_of_vmag(sight.vmag))};
    return query->visit(query->user, &seen, error);
}

static es_status visit_members(const sweep *s, bool *waiting, es_error *error) {
    const es_system *system = s->query->eye->system;
    es_swarm *swarm = system->swarm;
    const int first = system->body_count - swarm->first_body;
    if (first == swarm->count) return ES_OK;
    if (!swarm->bounds) swarm->bounds = calloc((size_t)swarm->count, sizeof *swarm->bounds);
    if (!swarm->bounds) return es_out_of_memory(error);
    for (int i = first; i < swarm->count; i++)
        if (may_pass(s, &swarm->members[i], &swarm->bounds[i]))
            ES_TRY(offer(s, swarm->first_body + i, &swarm->members[i], waiting, error));
    return ES_OK;
}

static es_status visit_list(const sweep *s, int which, bool *waiting, es_error *error) {
    const es_system *system = s->query->eye->system;
    es_listed *listed = &es_world_solar(system->world)->listed;
    es_list *list = &listed->lists[which];
    const es_status read = es_listed_read(listed, which, error);
    *waiting |= read == ES_PENDING;
    if (read != ES_OK) return read == ES_PENDING ? ES_OK : read;
    if (!list->bounds) list->bounds = calloc(list->table.row_count, sizeof *list->bounds);
    if (!list->bounds) return es_out_of_memory(error);
    const es_listed_row *rows = list->table.rows;
    for (int row = 0; row < (int)list->table.row_count; row++) {
        const int body = es_listed_body(which, row);
        const es_member member = es_listed_member(listed, body, ES_J2000_JD + s->noon);
        if (rows[row].is_always_there ||
            (member.is_comet && fabs(s->jd - member.elements.epoch_jd) > 365.25 * LISTED_COMET_YEARS))
            continue;
        if (may_pass(s, &member, &list->bounds[row]) && !es_listed_is_replaced(listed, body))
            ES_TRY(offer(s, body, &member, waiting, error));
    }
    return ES_OK;
}

/* From among the asteroids, or in a deep picture. */
static bool needs_faint_list(const sweep *s) {
    const double past_the_belt_au = 4.5;
    return !s->query->bright_list_only &&
           (s->query->faintest_vmag > ES_BRIGHT_LIST_VMAG ||
            (s->eye_from_sun > ES_BRIGHT_LIST_AU && s->eye_from_sun < past_the_belt_au));
}

es_status es_swarm_visit(const es_swarm_query *query, es_error *error) {
    if (!query->eye->system->swarm) return ES_OK;
    sweep s = sweep_of(query);
    s.seeks = true;
    bool waiting = false;
    ES_TRY(visit_members(&s, &waiting, error));
    if (es_ephemeris_covers(query->eye->at)) {
        ES_TRY(visit_list(&s, ES_BRIGHT_LIST, &waiting, error));
        if (needs_faint_list(&s)) ES_TRY(visit_list(&s, ES_FAINT_LIST, &waiting, error));
    }
    return waiting ? es_fail(error, ES_PENDING, "the orbits of minor bodies are on their way") : ES_OK;
}

es_status es_minor_sight(const es_swarm_query *query, int index, es_sight *sight, bool *is_rough,
                         es_error *error) {
    const es_observer *eye = query->eye;
    const es_body *body = es_system_body(eye->system, index);
    const sweep s = sweep_of(query);
    es_element_set set;
    es_status status = es_minor_set(eye->system, index, eye->at, &set, error);
    const es_member member = {.elements = set.elements,
                              .magnitude =
                                  (float)(body->coma_slope > 0 ? body->coma_vmag : body->absolute_vmag),
                              .slope = (float)body->coma_slope,
                              .diameter_km = (float)(es_largest_radius(body) / 500),
                              .is_comet = body->kind == ES_COMET};
    /* A pass of the Earth, such as Apophis's in 2029, can leave the conic far behind. */
    const bool may_be_flung = !member.is_comet && set.elements.perihelion_au < ES_BRIGHT_LIST_AU &&
                              query->half_angle < 5 * NARROW &&
                              fabs(s.jd - set.elements.epoch_jd) < 365.25 * ASTEROID_YEARS;
    es_swarm_query anywhere = *query; /* for a comet's tail */
    anywhere.half_angle = ES_PI, anywhere.faintest_comet_vmag = ES_TAILED_COMET_VMAG;
    sweep all_round = s;
    all_round.query = &anywhere, all_round.chord = 3;
    bound kept = {0};
    *is_rough = !(may_be_flung || may_pass(&s, &member, &kept) ||
                  (member.is_comet && may_pass(&all_round, &member, &kept)));
    es_state state;
    if (!*is_rough)
        return status == ES_OK ? es_minor_state(eye->system, index, eye->at, &state, error) : status;
    const es_orbit orbit = es_orbit_of_elements(&set.elements);
    *sight = sight_of(eye, s.sun.position_m, body, es_state_add(s.sun, es_orbit_state(&orbit, eye->at)));
    sight->apparent = es_aberrate(eye, sight->astrometric);
    sight->phase_angle = ES_PI - es_angle(sight->to_star_m, sight->astrometric);
    return status;
}
