/* Variable stars at their faintest, as the Earth sees them: any that is named, or else the bright eclipsing
 * ones. */
#include "astro/stars/variables.h"
#include "astro/world.h"
#include "base/number.h"
#include "query/events/kinds.h"

/* An eclipse that the unaided eye notices. */
static const double NOTICED_DEPTH = 0.4;
/* Periods drift. Elements this old had left Algol four hours out. */
static const double STALE_YEARS = 30;
enum { FAINTEST, USUAL, AGE }; /* the figures */

static bool is_asked_for(const es_event_search *search, const es_variable *variable) {
    if (search->has_object) return es_same_object(search->object, es_object_of(variable->id, ES_PRIMARY));
    return es_is_eclipsing(variable) && variable->bright <= search->faintest_vmag &&
           variable->faint - variable->bright >= NOTICED_DEPTH;
}

/* The Earth has the light up to 8.3 minutes before or after the Sun. */
static es_status seen_from_earth(const es_system *sol, const es_variable *variable, double cycle,
                                 es_instant *at, es_error *error) {
    const es_vec3 star =
        es_unit((es_vec3){variable->position_pc[0], variable->position_pc[1], variable->position_pc[2]});
    *at = es_variable_time(variable, cycle);
    ES_TRY(es_world_prepare(sol->world, *at, error));
    *at = es_instant_after(*at, -es_dot(es_body_state(sol, ES_EARTH, *at).position_m, star) / ES_LIGHT_M_S);
    return ES_OK;
}

static es_status add_minimum(const es_event_search *search, const es_variable *variable, double cycle,
                             es_events *events, es_error *error) {
    es_instant peak;
    es_sky_target target;
    ES_TRY(seen_from_earth(search->sol, variable, cycle, &peak, error));
    ES_TRY(es_target_of(search->sol, es_object_of(variable->id, ES_PRIMARY), peak, &target, error));
    es_event event = es_event_at(search, ES_MINIMUM, &target, peak);
    event.type = es_is_eclipsing(variable) ? "eclipse" : "pulsation";
    const double half_s = variable->share * variable->period_d * ES_DAY_S / 2;
    if (variable->kind == ES_ALGOL) {
        es_event_add_contact(search, &event, &target, "start", es_instant_after(peak, -half_s));
        es_event_add_contact(search, &event, &target, "end", es_instant_after(peak, half_s));
    }
    es_event_add_figure(&event, "vmag", variable->faint, 2);
    es_event_add_figure(&event, "brightest_vmag", variable->bright, 2);
    /* Elements that follow a changing period do not go stale in the same way. */
    if (variable->slowing_d == 0)
        es_event_add_figure(&event, "elements_age_years", fabs(peak.day - variable->epoch_jd) / 365.25, 1);
    return es_events_keep(search, events, &event, error);
}

static es_status find(const es_event_search *search, es_events *events, es_error *error) {
    const double light_s = 600;
    es_table table;
    ES_TRY(es_variables_read(es_world_pack(search->sol->world), &table, error));
    const es_variable *variables = table.rows;
    bool any = false;
    for (const es_variable *variable = variables; variable < variables + table.row_count; variable++) {
        if (!is_asked_for(search, variable)) continue;
        any = true;
        const double phase = es_variable_faintest_phase(variable);
        const long first =
            lround(ceil(es_variable_cycle(variable, es_instant_after(search->from, -light_s)) - phase));
        const long last =
            lround(floor(es_variable_cycle(variable, es_instant_after(search->to, light_s)) - phase));
        for (long cycle = first; cycle <= last; cycle++)
            ES_TRY(add_minimum(search, variable, (double)cycle + phase, events, error));
    }
    if (!any && search->has_object && search->kinds == 1U << ES_MINIMUM)
        return es_fail(error, ES_BAD_INPUT,
                       "object: a minimum is of a star that is known to vary with a steady period, such as "
                       "Algol or Mira");
    return ES_OK;
}

static void describe(const es_event *event, es_event_words *words) {
    es_format(words->title, sizeof words->title, "minimum of %s", words->object);
    es_event_say(words, "magnitude %.1f", event->figures[FAINTEST].value);
    es_event_say(words, "down from %.1f", event->figures[USUAL].value);
    if (event->figure_count > AGE && event->figures[AGE].value > STALE_YEARS)
        es_event_say(words, "the time is doubtful: its elements are %.0f years away",
                     event->figures[AGE].value);
    words->fov_deg = 20;
    words->among_stars = true;
}

const es_event_rules es_minimum_rules = {find, describe, .needs_no_site = true, .most_years = 20};
