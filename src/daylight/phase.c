#include "daylight/phase.h"

es_sun_course es_sun_course_of(const es_observer *observer) {
    const es_vec3 sun = es_see_star(observer).apparent, up = observer->icrf_to_horizon.row[2];
    const es_mat3 to_body = es_body_orientation(observer->system, observer->anchor, observer->at);
    const double east_of_sun = es_longitude(es_apply(to_body, up)) - es_longitude(es_apply(to_body, sun));
    const bool backward = es_system_body(observer->system, observer->anchor)->spin.rate_rad_s < 0;
    return (es_sun_course){ES_PI / 2 - es_angle(sun, up),
                           remainder(backward ? -east_of_sun : east_of_sun, ES_TAU)};
}

es_day_phase es_day_phase_of(es_sun_course sun) {
    const double degrees = sun.altitude / ES_DEGREE, hours = sun.hour_angle * 12 / ES_PI;
    if (degrees < -12) return ES_DAY_NIGHT;
    if (degrees > 0 && fabs(hours) < 1.5) return ES_DAY_MIDDAY;
    if (hours < 0) return degrees < 3 ? ES_DAY_DAWN : ES_DAY_MORNING;
    if (degrees < -2) return ES_DAY_DUSK;
    return degrees < 6 ? ES_DAY_SUNSET : ES_DAY_AFTERNOON;
}

const char *es_day_phase_name(es_day_phase phase) {
    static const char *const names[] = {"Night", "Dawn", "Morning", "Midday", "Afternoon", "Sunset", "Dusk"};
    return (unsigned)phase <= ES_DAY_DUSK ? names[phase] : "";
}

void es_day_factors(es_sun_course sun, es_daylight *daylight) {
    const double degrees = sun.altitude / ES_DEGREE;
    const double climbing = es_smoothstep(0, 0.3, -sin(sun.hour_angle));
    daylight->phase = es_day_phase_of(sun);
    daylight->daylight = es_smoothstep(-6, 10, degrees);
    daylight->night = es_smoothstep(2, -6, degrees);
    daylight->deep_night = es_smoothstep(-10, -18, degrees);
    daylight->horizon = es_smoothstep(12, 0, fabs(degrees));
    daylight->morning = climbing * es_smoothstep(-8, 0, degrees) * es_smoothstep(30, 8, degrees);
}
