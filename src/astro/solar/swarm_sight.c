#include "astro/solar/swarm_sight.h"

#include <stdlib.h>

#include "astro/brightness.h"
#include "astro/solar/solar.h"

/* Where a member was when it was last placed, from the Sun. It has since stayed in a sphere round that, which
 * rules most members out without solving their orbits. Lengths are in au and times in days. */
typedef struct es_member_bound {
    float position[3], day; /* since J2000 */
    float speed;            /* at perihelion; 0 for a member that has never been placed */
    float light; /* over that of magnitude 0, with the Sun and the eye both at 1 au; negated for a comet */
    float diameter;
} bound;

static const double LIGHT_AU_DAY = ES_LIGHT_M_S * ES_DAY_S / ES_AU_M;
static const double ROUNDING = 1e-6;    /* covers a float's, and the Sun's own motion while light travels */
static const double SPEED_MARGIN = 1.5; /* a member that follows an ephemeris leaves its conic */

typedef struct sweep {
    const es_swarm_query *query;
    es_state sun;
    es_vec3 eye; /* from the Sun */
    double day, chord, least_light, least_comet_light, within;
} sweep;

static double light_of_vmag(double vmag) {
    return pow(10, -0.4 * vmag);
}

static bool may_pass(const sweep *s, const bound *was, const es_member *member) {
    if (was->speed == 0) return true;
    const es_vec3 place = {was->position[0], was->position[1], was->position[2]},
                  apart = es_sub(place, s->eye);
    const double distance = es_length(apart), from_sun = es_length(place);
    double reach = was->speed * (fabs(s->day - was->day) + ROUNDING * fabs(s->day));
    reach += (distance + reach) * 2 * was->speed / LIGHT_AU_DAY + ROUNDING * (distance + from_sun);
    const es_vec3 off_axis = es_add_scaled(apart, s->query->axis, -distance);
    if (es_dot(off_axis, off_axis) > es_square(distance * s->chord + 4 * reach)) return false;

    const double nearest = distance - reach, nearest_sun = from_sun - reach;
    if (nearest <= s->within || nearest_sun <= 0 || was->diameter >= nearest * s->query->least_diameter)
        return true;
    const double light = fabsf(was->light) / es_square(nearest * nearest_sun);
    if (was->light > 0) return light >= s->least_light;
    const double coma_vmag =
        es_coma_vmag(es_member_magnitude(member), es_member_slope(member), nearest_sun, nearest);
    return light + light_of_vmag(coma_vmag) >= s->least_comet_light;
}

static bound bound_of(const sweep *s, const es_body *body, es_vec3 from_sun_m) {
    const es_vec3 place = es_scale(from_sun_m, 1 / ES_AU_M);
    const es_orbit *orbit = &body->orbit;
    const double speed_m_s = sqrt(orbit->gm_m3_s2 * (1 + orbit->eccentricity) / orbit->periapsis_m);
    const double light = (1 + ROUNDING) * light_of_vmag(body->absolute_vmag);
    return (bound){{(float)place.x, (float)place.y, (float)place.z},
                   (float)s->day,
                   (float)(SPEED_MARGIN * speed_m_s * ES_DAY_S / ES_AU_M),
                   (float)(body->kind == ES_COMET ? -light : light),
                   (float)(2 * body->radii_m.x / ES_AU_M)};
}

static es_status offer(const sweep *s, int index, bound *kept, es_error *error) {
    const es_swarm_query *query = s->query;
    const es_observer *eye = query->eye;
    const es_body body = es_member_body(es_swarm_member(eye->system->swarm, index));
    es_state state;
    if (!es_ephemeris_state(eye->system->ephemeris, body.motion.naif_id, eye->at, &state))
        state = es_state_add(s->sun, es_motion_state(&body.motion, &body.orbit, NULL, eye->at));
    *kept = bound_of(s, &body, es_sub(state.position_m, s->sun.position_m));

    const double light_s = es_light_time(es_sub(state.position_m, eye->state.position_m), state.velocity_m_s);
    const es_vec3 place_m = es_add_scaled(state.position_m, state.velocity_m_s, -light_s);
    const es_vec3 apart_m = es_sub(place_m, eye->state.position_m), direction = es_unit(apart_m);
    if (es_length(es_sub(direction, query->axis)) > s->chord) return ES_OK;
    const double distance_m = es_length(apart_m);
    const double vmag =
        es_body_brightness(&body, eye->at, es_sub(s->sun.position_m, place_m), es_scale(apart_m, -1)).vmag;
    const bool passes = vmag <= (body.kind == ES_COMET ? query->faintest_comet_vmag : query->faintest_vmag) ||
                        distance_m <= query->within_m ||
                        2 * body.radii_m.x >= distance_m * query->least_diameter;
    if (!passes) return ES_OK;
    const es_rgb colour = es_rgb_mul(es_system_body(eye->system, body.parent)->tint, body.tint);
    const es_vec3 velocity_m_s = es_sub(state.velocity_m_s, eye->state.velocity_m_s);
    const es_seen_member seen = {.body = index,
                                 .direction = direction,
                                 .drift = es_scale(velocity_m_s, 1 / distance_m),
                                 .distance_m = distance_m,
                                 .diameter = 2 * body.radii_m.x / distance_m,
                                 .lux = es_rgb_with_luminance(colour, es_lux_of_vmag(vmag))};
    return query->visit(query->user, &seen, error);
}

bool es_has_bulk(const es_system *system) {
    const es_swarm *swarm = system->swarm;
    return swarm && swarm->count && system->body_count < swarm->first_body + swarm->count;
}

es_status es_swarm_visit(const es_swarm_query *query, es_error *error) {
    const es_system *system = query->eye->system;
    es_swarm *swarm = system->swarm;
    if (!es_has_bulk(system)) return ES_OK;
    if (!swarm->bounds) swarm->bounds = calloc((size_t)swarm->count, sizeof *swarm->bounds);
    if (!swarm->bounds) return es_out_of_memory(error);

    const es_state sun = es_body_state(system, ES_SUN, query->eye->at);
    const sweep s = {.query = query,
                     .sun = sun,
                     .eye = es_scale(es_sub(query->eye->state.position_m, sun.position_m), 1 / ES_AU_M),
                     .day = es_days_since_j2000(query->eye->at),
                     .chord = query->half_angle < ES_PI ? 2 * sin(query->half_angle / 2) : 3,
                     .least_light = light_of_vmag(query->faintest_vmag),
                     .least_comet_light = light_of_vmag(query->faintest_comet_vmag),
                     .within = query->within_m / ES_AU_M};
    const int first = system->body_count > swarm->first_body ? system->body_count - swarm->first_body : 0;
    for (int i = first; i < swarm->count; i++)
        if (may_pass(&s, &swarm->bounds[i], &swarm->members[i]))
            ES_TRY(offer(&s, swarm->first_body + i, &swarm->bounds[i], error));
    return ES_OK;
}
