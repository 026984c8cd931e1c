#include "astro/sight.h"

#include <erfa.h>

#include "astro/brightness.h"
#include "astro/features/features.h"
#include "astro/motion/orbit.h"
#include "astro/satellites/flight.h"
#include "astro/stars/stars.h"
#include "astro/stars/variables.h"

static es_vec3 aberrated(es_vec3 direction, es_vec3 velocity_m_s) {
    const es_vec3 beta = es_scale(velocity_m_s, 1 / ES_LIGHT_M_S);
    double seen[3];
    /* With the star far off, its potential drops out (0.4 microarcseconds) and this inverts exactly. */
    eraAb((double[3]){direction.x, direction.y, direction.z}, (double[3]){beta.x, beta.y, beta.z}, 1e30,
          sqrt(1 - es_dot(beta, beta)), seen);
    return (es_vec3){seen[0], seen[1], seen[2]};
}

es_vec3 es_aberrate(const es_observer *observer, es_vec3 astrometric) {
    return aberrated(astrometric, observer->state.velocity_m_s);
}

es_vec3 es_unaberrate(const es_observer *observer, es_vec3 apparent) {
    return aberrated(apparent, es_scale(observer->state.velocity_m_s, -1));
}

/* Light bent by a star of the eye's system. `source` is the unit vector from that star to the source. */
static es_vec3 deflected(const es_observer *observer, int light, es_vec3 star_m, es_vec3 direction,
                         es_vec3 source) {
    const es_body *star = es_system_body(observer->system, light);
    const es_vec3 from_star = es_sub(observer->state.position_m, star_m), eye = es_unit(from_star);
    const double distance_m = fmax(es_length(from_star), star->radii_m.x);
    const double within_disc = es_square(star->radii_m.x / distance_m) / 2;
    double bent[3];
    eraLd(star->gm_m3_s2 / ES_SUN_GM_M3_S2, (double[3]){direction.x, direction.y, direction.z},
          (double[3]){source.x, source.y, source.z}, (double[3]){eye.x, eye.y, eye.z}, distance_m / ES_AU_M,
          fmax(within_disc, 1e-9), bent);
    return es_unit((es_vec3){bent[0], bent[1], bent[2]});
}

double es_light_time(es_vec3 apart_m, es_vec3 velocity_m_s) {
    const double closing = es_dot(apart_m, velocity_m_s), square = es_dot(apart_m, apart_m);
    const double room = ES_LIGHT_M_S * ES_LIGHT_M_S - es_dot(velocity_m_s, velocity_m_s);
    return (sqrt(closing * closing + room * square) - closing) / room;
}

/* Each pass takes the body's path as straight, which leaves an error of half its acceleration times the
 * square of the correction: under a centimetre at the end, and under a microarcsecond from afar. */
static void find_emission(const es_observer *observer, int body, es_sight *sight) {
    double light_s = 0, correction_s = 0;
    for (int pass = 0; pass < 6; pass++) {
        const es_state state =
            es_body_state(observer->system, body, es_instant_after(observer->at, -light_s));
        const es_vec3 apart_m = es_sub(state.position_m, observer->state.position_m);
        correction_s =
            es_light_time(es_add_scaled(apart_m, state.velocity_m_s, light_s), state.velocity_m_s) - light_s;
        light_s += correction_s;
        sight->state = (es_state){es_add_scaled(state.position_m, state.velocity_m_s, -correction_s),
                                  state.velocity_m_s};
        if (correction_s * correction_s < 1e-2 + 1e-3 * light_s) break;
    }
    sight->emitted = es_instant_after(observer->at, -light_s);
    const es_vec3 apart_m = es_sub(sight->state.position_m, observer->state.position_m);
    sight->astrometric = es_unit(apart_m);
    sight->distance_m = es_length(apart_m);
}

/* Magnitudes by which a body is fainter under that star, at that time, than under its own at its usual
 * brightness. */
static double dimming_under(const es_system *system, int body, int star, es_instant at) {
    const es_body *light = es_system_body(system, star);
    if (system->light_count == 1 && !light->variable) return 0;
    return es_absolute_vmag_at(light, at) -
           es_system_body(system, es_star_of_body(system, body))->absolute_vmag;
}

static void light_by(const es_system *system, int body, int star, es_sight *sight) {
    const es_vec3 to_eye_m = es_scale(sight->astrometric, -sight->distance_m);
    sight->star = star;
    if (body != sight->star) {
        sight->to_star_m =
            es_sub(es_body_state(system, sight->star, sight->emitted).position_m, sight->state.position_m);
        sight->phase_angle = es_angle(sight->to_star_m, to_eye_m);
    }
    const es_brightness brightness =
        es_body_brightness(es_system_body(system, body), sight->emitted, sight->to_star_m, to_eye_m);
    const double dimming = dimming_under(system, body, star, sight->emitted);
    sight->vmag = brightness.vmag + dimming;
    sight->globe_vmag = brightness.globe_vmag + dimming;
}

static void find_brightness(const es_system *system, int body, es_sight *sight) {
    light_by(system, body, es_light_of(system, body, sight->emitted), sight);
}

es_sight es_sight_lit_by(const es_system *system, int body, es_sight sight, int star) {
    light_by(system, body, star, &sight);
    return sight;
}

/* The anchor is where the observer says, with none of the rounding of barycentric places. */
static es_sight see_anchor(const es_observer *observer) {
    es_sight sight = {.distance_m = es_length(observer->offset_m)};
    sight.apparent = sight.distance_m > 0 ? es_unit(es_scale(observer->offset_m, -1)) : (es_vec3){0, 0, -1};
    sight.astrometric = es_unaberrate(observer, sight.apparent);
    sight.emitted = es_instant_after(observer->at, -sight.distance_m / ES_LIGHT_M_S);
    sight.state = es_body_state(observer->system, observer->anchor, sight.emitted);
    find_brightness(observer->system, observer->anchor, &sight);
    return sight;
}

es_sight es_see(const es_observer *observer, int body) {
    if (body == observer->anchor) return see_anchor(observer);
    es_sight sight = {0};
    find_emission(observer, body, &sight);
    find_brightness(observer->system, body, &sight);
    es_vec3 direction = sight.astrometric;
    if (body != sight.star)
        direction = deflected(observer, sight.star, es_add(sight.state.position_m, sight.to_star_m),
                              direction, es_unit(es_scale(sight.to_star_m, -1)));
    sight.apparent = es_aberrate(observer, direction);
    return sight;
}

es_sight es_see_star(const es_observer *observer) {
    return es_see(observer, es_light_of(observer->system, observer->anchor, observer->at));
}

static es_vec3 apparent_of_far(const es_observer *observer, es_vec3 astrometric) {
    const int star = es_light_of(observer->system, observer->anchor, observer->at);
    const es_vec3 star_m = es_body_state(observer->system, star, observer->at).position_m;
    return es_aberrate(observer, deflected(observer, star, star_m, astrometric, astrometric));
}

/* A body of any system. Between systems there is no light time, as in the star catalogue. */
static es_sight see_in(const es_observer *observer, const es_system *system, int body) {
    if (system->id == observer->system->id) return es_see(observer, body);
    const es_state between = es_state_sub(system->barycentre, observer->system->barycentre);
    const es_vec3 barycentre_m =
        es_add_scaled(between.position_m, between.velocity_m_s, es_days_since_j2000(observer->at) * ES_DAY_S);
    es_sight sight = {.emitted = observer->at, .state = es_body_state(system, body, observer->at)};
    const es_vec3 apart_m = es_add(barycentre_m, es_sub(sight.state.position_m, observer->state.position_m));
    sight.astrometric = es_unit(apart_m);
    sight.distance_m = es_length(apart_m);
    sight.apparent = apparent_of_far(observer, sight.astrometric);
    find_brightness(system, body, &sight);
    return sight;
}

static es_status see_far(const es_observer *observer, es_system_id id, es_sight *sight, es_error *error) {
    const es_star_eye eye = {observer->system, observer->state.position_m, observer->at};
    es_far_sight far;
    ES_TRY(es_see_far(&eye, id, &far, error));
    *sight = (es_sight){
        .emitted = observer->at,
        .astrometric = far.astrometric,
        .apparent = apparent_of_far(observer, far.astrometric),
        .distance_m = far.distance_m,
        .vmag = far.vmag,
        .globe_vmag = far.vmag,
    };
    return ES_OK;
}

static es_status see_feature(const es_observer *observer, es_object object, es_sight *sight,
                             es_error *error) {
    es_system sol;
    es_feature feature;
    ES_TRY(es_system_open(observer->system->world, ES_SOL, &sol, error));
    ES_TRY(es_feature_get(sol.world, object, &feature, error));
    *sight = es_feature_sight(observer, &sol, &feature, see_in(observer, &sol, object.body));
    return ES_OK;
}

es_status es_see_object(const es_observer *observer, es_object object, es_sight *sight, es_error *error) {
    if (object.feature) return see_feature(observer, object, sight, error);
    if (object.system == observer->system->id) {
        if (es_is_satellite(object.body))
            ES_TRY(es_satellite_check(observer->system, object.body, observer->at, error));
        *sight = es_see(observer, object.body);
        return ES_OK;
    }
    if (es_is_catalogued(object)) return see_far(observer, object.system, sight, error);
    es_system system;
    ES_TRY(es_system_open_seeded(observer->system->world, observer->system->seed, object.system, &system,
                                 error));
    *sight = see_in(observer, &system, object.body);
    return ES_OK;
}
