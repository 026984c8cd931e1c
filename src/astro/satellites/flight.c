#include "astro/satellites/flight.h"

#include <erfa.h>

#include "astro/motion/orbit.h"
#include "astro/motion/rotation.h"
#include "astro/motion/spk.h"
#include "astro/satellites/names.h"
#include "time/scales.h"
#include "time/text.h"

/* A low orbit's error grows by a few km a day (Vallado and others 2006), and faster once drag changes or it
 * manoeuvres: after two weeks a pass can be minutes late. A high one has no drag. The spans are our choice.
 */
static const struct { double trusted_days, lasts_days; } SPANS[] = {[false] = {4, 14}, [true] = {14, 60}};

/* Nothing completes an orbit with its perigee under this. */
static const double REENTRY_M = 80e3;

es_mat3 es_teme_axes(es_fleet *fleet, es_instant at) {
    const double steps_a_day = 144;
    const es_instant held = {at.day, (floor(at.fraction * steps_a_day) + 0.5) / steps_a_day};
    if (es_seconds_between(held, fleet->axes_at) == 0) return fleet->axes;
    const es_mat3 earth = es_rotation(&(es_body){.naif_id = ES_NAIF_EARTH}, held);
    const double sidereal = eraGmst82(held.day, held.fraction - es_delta_t(held) / ES_DAY_S);
    fleet->axes_at = held;
    return fleet->axes = es_orbit_plane(earth, -sidereal, 0, 0);
}

double es_set_lasts_days(const es_satellite_set *set) {
    return SPANS[set->model.is_deep].lasts_days;
}

bool es_set_state(es_satellite_set *set, es_instant at, es_state *state) {
    es_sgp4_result result;
    if (!es_sgp4_at(&set->model, es_set_minutes(set, at), &result) || result.perigee_m < REENTRY_M)
        return false;
    *state = result.state;
    return true;
}

static es_state on_icrf_axes(es_fleet *fleet, es_state teme, es_instant at) {
    const es_mat3 axes = es_teme_axes(fleet, at);
    return (es_state){es_unapply(axes, teme.position_m), es_unapply(axes, teme.velocity_m_s)};
}

es_orbit es_satellite_conic(es_fleet *fleet, es_satellite_set *set, es_instant at) {
    es_state state;
    if (es_set_serves(set, at) && es_set_state(set, at, &state))
        return es_orbit_of_state(on_icrf_axes(fleet, state, at), ES_SGP4_GM_M3_S2, at);
    const es_mean_orbit *mean = &set->model.epoch;
    return (es_orbit){
        set->model.axis * (1 - mean->eccentricity) * ES_SGP4_RADIUS_M, mean->eccentricity, ES_SGP4_GM_M3_S2,
        es_instant_after(set->epoch, -60 * mean->anomaly / mean->motion),
        es_orbit_plane(es_teme_axes(fleet, set->epoch), mean->node, mean->inclination, mean->perigee)};
}

es_state es_satellite_state(const es_system *sol, int body, es_instant at) {
    const double margin_days = 1; /* for light time, and for searches that look a little past their ends */
    es_fleet *fleet = es_world_fleet(sol->world);
    es_satellite_set *set = es_satellite_set_at(fleet, body, at);
    es_state state;
    if (fabs(es_seconds_between(set->epoch, at)) < (es_set_lasts_days(set) + margin_days) * ES_DAY_S &&
        es_set_state(set, at, &state))
        return on_icrf_axes(fleet, state, at);
    return es_orbit_state(&es_system_body(sol, body)->orbit, at);
}

es_status es_satellite_check(const es_system *sol, int body, es_instant at, es_error *error) {
    const es_fleet *fleet = es_world_fleet(sol->world);
    es_satellite_set *set = es_satellite_set_at(fleet, body, at);
    const char *name = es_satellite_of(fleet, body)->name;
    const double days = es_seconds_between(set->epoch, at) / ES_DAY_S;
    char asked[ES_TIME_TEXT], epoch[ES_TIME_TEXT];
    es_state state;
    if (!es_set_serves(set, at))
        return es_fail(
            error, ES_BAD_INPUT,
            "the elements of %s are too %s: %s is %.1f days %s their epoch, %s, and they serve for %g; %s",
            name, days > 0 ? "old" : "new", es_time_rounded(at, asked), fabs(days),
            days > 0 ? "after" : "before", es_time_rounded(set->epoch, epoch), es_set_lasts_days(set),
            days > 0 ? "for newer ones " ES_SATELLITES_ADVICE : "give a file from nearer that time");
    if (es_set_state(set, at, &state)) return ES_OK;
    return es_fail(error, ES_BAD_INPUT, "%s %s %s, by its elements of %s", name,
                   days >= 0 ? "has decayed by" : "cannot be traced back to", es_time_rounded(at, asked),
                   es_time_rounded(set->epoch, epoch));
}

es_elements_age es_satellite_age(const es_system *sol, int body, es_instant at) {
    const es_satellite_set *set = es_satellite_set_at(es_world_fleet(sol->world), body, at);
    const double days = es_seconds_between(set->epoch, at) / ES_DAY_S;
    const char *doubt = set->model.is_deep ? "a manoeuvre may have moved it by a degree or more"
                                           : "drag or a manoeuvre may have made it a minute early or late";
    return (es_elements_age){days, fabs(days) > SPANS[set->model.is_deep].trusted_days ? doubt : NULL};
}

es_rgb es_satellite_sunlight(const es_system *sol, int body, es_instant at) {
    const es_vec3 to_sun = es_unit(es_scale(es_body_state_from_parent(sol, ES_EARTH, at).position_m, -1));
    return es_sunlight_past_earth(es_satellite_state(sol, body, at).position_m, to_sun,
                                  es_teme_axes(es_world_fleet(sol->world), at).row[2]);
}

/* Air that thins by e every 7.5 km. A ray that grazes the sea is bent by twice the 35 arcminutes of a sunset,
 * and crosses 75 times the air overhead, whose optical depths are those of a clear day. */
static const double SCALE_HEIGHT_M = 7.5e3, GRAZING_BEND = 70 * ES_DEGREE / 60;
static const es_rgb GRAZING_DEPTH = {75 * 0.09, 75 * 0.14, 75 * 0.25};

/* Of a ray whose straight line would clear the sea by `clear_m`, from `behind_m` past the limb. */
static es_rgb share_of_ray(double clear_m, double behind_m) {
    const double most_drop = behind_m * GRAZING_BEND / SCALE_HEIGHT_M, clear = clear_m / SCALE_HEIGHT_M;
    if (clear <= -most_drop) return es_grey(0);
    double height = fmax(clear, 0); /* in scale heights, at which it really passes: Newton's method */
    for (int pass = 0; pass < 8; pass++) {
        const double drop = most_drop * exp(-height);
        height -= (height - drop - clear) / (1 + drop);
    }
    const double density = exp(-height), spreading = 1 + most_drop * density;
    return es_rgb_scale((es_rgb){exp(-GRAZING_DEPTH.r * density), exp(-GRAZING_DEPTH.g * density),
                                 exp(-GRAZING_DEPTH.b * density)},
                        1 / spreading);
}

es_rgb es_sunlight_past_earth(es_vec3 place_m, es_vec3 to_sun, es_vec3 pole) {
    enum { STRIPS = 7 };
    const double flattening = 1 / 298.26, sun_radius = 0.00465, top_of_air_m = 100e3;
    const double behind_m = -es_dot(place_m, to_sun);
    if (behind_m <= 0) return es_grey(1);
    const es_vec3 aside_m = es_add_scaled(place_m, to_sun, behind_m);
    const double clear_m =
        es_length(aside_m) - ES_SGP4_RADIUS_M * (1 - flattening * es_square(es_dot(es_unit(aside_m), pole)));
    if (clear_m > top_of_air_m + behind_m * sun_radius) return es_grey(1);
    es_rgb sum = es_grey(0);
    double area = 0;
    for (int strip = 0; strip < STRIPS; strip++) { /* of the Sun's disc, along the limb */
        const double up = (2 * strip + 1.0) / STRIPS - 1, width = sqrt(1 - up * up);
        sum = es_rgb_add(sum,
                         es_rgb_scale(share_of_ray(clear_m + up * behind_m * sun_radius, behind_m), width));
        area += width;
    }
    return es_rgb_scale(sum, 1 / area);
}
