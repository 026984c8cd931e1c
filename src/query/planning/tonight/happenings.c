/* What happens in the night: eclipses, occultations, conjunctions and meteor showers. */
#include <stdlib.h>

#include "astro/meteors/showers.h"
#include "astro/world.h"
#include "query/planning/event_report.h"
#include "query/planning/tonight/sources.h"

static const double WIDEST_CONJUNCTION_DEG = 3, FAINTEST_OCCULTED_VMAG = 3;
static const double LEAST_METEORS_AN_HOUR = 2;
/* The IMO's zenithal rates are for stars of this magnitude. */
static const double ZHR_VMAG = 6.5;

static double worth_of(const es_event *event) {
    if (event->kind == ES_LUNAR_ECLIPSE)
        return event->best_obscuration > 0 ? 85 + 15 * event->best_obscuration : 35;
    if (event->kind == ES_OCCULTATION) return es_is_solar(event->object) ? 88 : 60;
    return 84 - 10 * event->separation / ES_DEGREE;
}

static es_status add_event(const es_night_sky *sky, const es_event *event, es_tonight *tonight,
                           es_error *error) {
    const es_question *question = sky->question;
    const es_observer eye = es_observer_on(&question->here.system, ES_EARTH, question->eye, event->best);
    es_event_report report;
    es_sight sight;
    ES_TRY(es_event_describe(question, event, &report, error));
    ES_TRY(es_see_object(&eye, event->object, &sight, error));
    es_showpiece piece = {.kind = es_event_kind_name(event->kind),
                          .aid = event->kind == ES_OCCULTATION ? ES_AID_BINOCULARS : ES_AID_EYE,
                          .from = event->contact_count ? event->contacts[0].at : event->best,
                          .until = event->contact_count ? event->contacts[event->contact_count - 1].at
                                                        : event->best,
                          .toward = es_horizontal_of(&eye, sight.apparent),
                          .vmag = event->kind == ES_LUNAR_ECLIPSE ? NAN : sight.vmag,
                          .worth = worth_of(event),
                          .plan = report.plan};
    piece.plan.label = NULL;
    es_format(piece.name, sizeof piece.name, "%s", report.words.title);
    es_format(piece.summary, sizeof piece.summary, "%s", report.words.summary);
    return es_tonight_add(sky, tonight, &piece, error);
}

/* A conjunction is best seen up to half a day from its peak. */
es_status es_tonight_events(const es_night_sky *sky, es_tonight *tonight, es_error *error) {
    const es_question *question = sky->question;
    const es_instant first = sky->steps[0].observer.at, last = sky->steps[sky->count - 1].observer.at;
    const es_event_search search = {.sol = &question->here.system,
                                    .place = question->eye,
                                    .horizon = question->horizon,
                                    .from = es_instant_after(first, -ES_DAY_S / 2),
                                    .to = es_instant_after(last, ES_DAY_S / 2),
                                    .kinds =
                                        1U << ES_LUNAR_ECLIPSE | 1U << ES_OCCULTATION | 1U << ES_CONJUNCTION,
                                    .conjunction_within = WIDEST_CONJUNCTION_DEG * ES_DEGREE,
                                    .faintest_vmag = FAINTEST_OCCULTED_VMAG};
    es_events events;
    es_status status = es_events_find(&search, &events, error);
    for (const es_event *event = events.each; event < events.each + events.count && status == ES_OK;
         event++) {
        const es_instant end =
            event->contact_count ? event->contacts[event->contact_count - 1].at : event->best;
        if (es_seconds_between(first, end) >= 0 && es_seconds_between(event->best, last) > -ES_SKY_STEP_S)
            status = add_event(sky, event, tonight, error);
    }
    free(events.each);
    return status;
}

typedef struct shower_subject {
    const es_showers *showers;
    const es_shower *shower;
} shower_subject;

/* What one watcher counts, looking overhead. */
static double meteors_an_hour(const es_glance *glance, const shower_subject *of) {
    const double limit = es_limiting_vmag(es_sky_brightness(glance->sky, glance->step, (es_vec3){0, 0, 1}));
    return es_shower_zhr(of->showers, of->shower, es_shower_date_at(glance->step->observer.at)) *
           glance->toward.z * pow(of->shower->population, limit - ZHR_VMAG);
}

static double rate_shower(const es_glance *glance, const void *subject, es_aid *aid) {
    const double rate = meteors_an_hour(glance, subject);
    *aid = ES_AID_EYE;
    return rate < LEAST_METEORS_AN_HOUR ? 0 : 15 + 50 * log10(rate);
}

es_status es_tonight_showers(const es_night_sky *sky, es_tonight *tonight, es_error *error) {
    const es_system *sol = &sky->question->here.system;
    const es_instant midnight = es_instant_after(sky->noon, ES_DAY_S / 2);
    es_showers showers;
    ES_TRY(es_showers_open(es_world_pack(sol->world), &showers, error));
    for (const es_shower *shower = showers.each; shower < showers.each + showers.count; shower++) {
        if (es_shower_zhr(&showers, shower, es_shower_date_at(midnight)) == 0) continue;
        const shower_subject subject = {&showers, shower};
        es_sky_target radiant;
        es_glance best;
        ES_TRY(es_target_of(sol, es_object_of(shower->id, ES_PRIMARY), midnight, &radiant, error));
        es_showpiece piece = es_showpiece_at_best(sky, &radiant, rate_shower, &subject, &best);
        if (piece.worth == 0) continue;
        piece.kind = es_event_kind_name(ES_METEOR_SHOWER);
        piece.vmag = NAN;
        piece.plan.fov_deg = 80;
        piece.plan.follows = false;
        es_showpiece_say(&piece, "about %.0f meteors an hour under this sky",
                         meteors_an_hour(&best, &subject));
        ES_TRY(es_tonight_add(sky, tonight, &piece, error));
    }
    return ES_OK;
}
