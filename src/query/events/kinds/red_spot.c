/* The Great Red Spot crosses the middle of Jupiter's whole disc, as the Earth's centre sees it. */
#include "astro/red_spot.h"
#include "astro/world.h"
#include "base/number.h"
#include "query/events/kinds.h"

static const double turning_rad_s = 870.27 * ES_DEGREE / ES_DAY_S;

/* How far Jupiter has yet to turn, up to half a turn either way. */
static double turn_left(const es_event_search *search, es_instant at) {
    const es_observer centre = es_geocentre(search->sol, at);
    const es_sight jupiter = es_see(&centre, ES_JUPITER);
    const es_mat3 axes = es_body_orientation(search->sol, ES_JUPITER, jupiter.emitted);
    const double facing = es_longitude(es_apply(axes, es_scale(jupiter.astrometric, -1)));
    return remainder(facing - es_red_spot_longitude(jupiter.emitted, search->red_spot_deg), ES_TAU);
}

static es_status find(const es_event_search *search, es_events *events, es_error *error) {
    const es_sky_target jupiter = es_target_of_body(ES_JUPITER);
    const bool is_given = !isnan(search->red_spot_deg);
    if (!es_search_takes(search, jupiter.object, jupiter.object)) return ES_OK;
    for (es_instant at = search->from;; at = es_instant_after(at, ES_TAU / turning_rad_s)) {
        ES_TRY(es_world_prepare(search->sol->world, at, error));
        for (int pass = 0; pass < 3; pass++) at = es_instant_after(at, turn_left(search, at) / turning_rad_s);
        if (es_seconds_between(at, search->to) <= 0) return ES_OK;
        es_event event = es_event_at(search, ES_RED_SPOT, &jupiter, at);
        event.type = is_given ? "given" : es_red_spot_is_known(at) ? "measured" : "projected";
        es_event_add_figure(&event, "system_ii_deg",
                            is_given ? search->red_spot_deg : es_red_spot_system_ii_deg(at), 1);
        ES_TRY(es_events_keep(search, events, &event, error));
    }
}

static void describe(const es_event *event, es_event_words *words) {
    es_format(words->title, sizeof words->title, "the Red Spot faces the Earth");
    es_event_say(words, "at %s longitude %.0f\u00b0", event->type, event->figures[0].value);
    words->fov_deg = 0.02;
}

const es_event_rules es_red_spot_rules = {find, describe, .needs_no_site = true, .most_years = 10};
