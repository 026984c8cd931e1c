/* Equinoxes and solstices: the Sun's apparent longitude, on the ecliptic and from the true equinox of date,
 * reaches a multiple of 90 degrees. */
#include <erfa.h>
#include <string.h>

#include "astro/world.h"
#include "base/number.h"
#include "query/events/kinds.h"

static const char *const types[] = {"march_equinox", "june_solstice", "september_equinox",
                                    "december_solstice"};

/* The long-term precession of Vondrak, Capitaine and Wallace 2011, and the IAU 2000B nutation. */
static double suns_longitude(const es_system *sol, es_instant at) {
    const es_observer centre = es_geocentre(sol, at);
    const es_vec3 sun = es_see(&centre, ES_SUN).apparent;
    double longitude = 0, latitude = 0, nutation = 0, in_obliquity = 0;
    eraLteqec(eraEpj(at.day, at.fraction), es_longitude(sun), es_latitude(sun), &longitude, &latitude);
    eraNut00b(at.day, at.fraction, &nutation, &in_obliquity);
    return fmod(longitude + nutation + ES_TAU, ES_TAU);
}

/* Newton's method with the Sun's mean motion, which is within 3.5% of the true one. */
static es_status settle(const es_system *sol, int quarter, es_instant *at, es_error *error) {
    for (int pass = 0; pass < 8; pass++) {
        ES_TRY(es_world_prepare(sol->world, *at, error));
        const double left = remainder(quarter * ES_PI / 2 - suns_longitude(sol, *at), ES_TAU);
        *at = es_instant_after(*at, left / ES_TAU * ES_YEAR_S);
    }
    return ES_OK;
}

static es_status find(const es_event_search *search, es_events *events, es_error *error) {
    const es_object sun = es_solar_object(ES_SUN);
    if (!es_search_takes(search, sun, sun)) return ES_OK;
    es_instant at = search->from;
    ES_TRY(es_world_prepare(search->sol->world, at, error));
    const double passed = suns_longitude(search->sol, at) / (ES_PI / 2), slack_s = 5 * ES_DAY_S;
    at = es_instant_after(at, (floor(passed) + 1 - passed) * ES_YEAR_S / 4);
    for (int quarter = (int)passed + 1; es_seconds_between(search->to, at) < slack_s; quarter++) {
        ES_TRY(settle(search->sol, quarter % 4, &at, error));
        es_event event = es_event_of_day(search, ES_SEASON, at);
        event.type = types[quarter % 4];
        ES_TRY(es_events_keep(search, events, &event, error));
        at = es_instant_after(at, ES_YEAR_S / 4);
    }
    return ES_OK;
}

static void describe(const es_event *event, es_event_words *words) {
    es_format(words->title, sizeof words->title, "%s", event->type);
    *strchr(words->title, '_') = ' ';
    words->fov_deg = 27;
}

const es_event_rules es_season_rules = {find, describe, .needs_no_site = true, .is_date = true};
