/* Whether a body's place at a time can be trusted. */
#include "astro/motion/moons.h"
#include "astro/satellites/flight.h"
#include "astro/solar/minor_motion.h"
#include "astro/solar/solar.h"
#include "astro/world.h"
#include "time/text.h"

/* A moon that is placed by a series outside the years that it was fitted to. */
static void warn_of_series(const es_system *system, const es_body *moon, es_instant at) {
    const unsigned planet = 1U << moon->parent;
    es_state state;
    if (es_moon_fit_covers(moon->naif_id, at) || system->ephemeris->warned_of_moons & planet ||
        es_ephemeris_state(system->ephemeris, moon->motion.naif_id, at, &state))
        return;
    system->ephemeris->warned_of_moons |= planet;
    char text[ES_TIME_TEXT];
    es_world_warn(
        system->world,
        "%s is outside the ephemeris of %s (%d to %d): positions are extrapolated by a fitted series",
        es_time_rounded(at, text), moon->name, ES_MOON_FIT_FIRST_YEAR, es_moon_fit_last_year(moon->naif_id));
}

static bool was_doubted(const es_solar *solar, int body) {
    for (int i = 0; i < ES_COUNT(solar->doubted); i++)
        if (solar->doubted[i] == body) return true;
    return false;
}

static void warn_of_age(const es_system *system, int body, es_instant at) {
    es_solar *solar = es_world_solar(system->world);
    const es_elements_age age = was_doubted(solar, body) ? (es_elements_age){0} : es_age_of(system, body, at);
    if (!age.doubt) return;
    solar->doubted[solar->doubt_count++ % ES_COUNT(solar->doubted)] = body;
    const bool in_years = fabs(age.days) > 365.25;
    char text[ES_TIME_TEXT];
    es_world_warn(system->world, "%s is %.0f %s %s the epoch of the elements of %s: %s",
                  es_time_rounded(at, text), fabs(age.days) / (in_years ? 365.25 : 1),
                  in_years ? "years" : "days", age.days < 0 ? "before" : "after",
                  es_system_body(system, body)->name, age.doubt);
}

es_elements_age es_age_of(const es_system *system, int body, es_instant at) {
    if (es_system_body(system, body)->motion.kind == ES_MOTION_MINOR) return es_minor_age(system, body, at);
    return es_is_satellite(body) ? es_satellite_age(system, body, at) : (es_elements_age){NAN, NULL};
}

es_status es_body_check_date(const es_system *system, int body, es_instant at, es_error *error) {
    const es_body *record = es_system_body(system, body);
    es_state state;
    if (record->kind == ES_MOON && record->motion.kind == ES_MOTION_SERIES)
        warn_of_series(system, record, at);
    if (record->motion.kind != ES_MOTION_MINOR && !es_is_satellite(body)) return ES_OK;
    ES_TRY(es_is_satellite(body) ? es_satellite_check(system, body, at, error)
                                 : es_minor_state(system, body, at, &state, error));
    warn_of_age(system, body, at);
    return ES_OK;
}
