/* When in a night something is best seen. The weights are a matter of taste, and were chosen against the
 * order of magazines' monthly guides. */
#include "query/planning/site_report.h"
#include "query/planning/tonight/sources.h"

static const double LEAST_ALTITUDE_DEG = 4, LEAST_CLEARANCE_DEG = 1;
/* Magnitudes over the threshold at which a thing is worth looking for, and at which it is plain. */
static const double WORTH_MARGIN = 1, PLAIN_MARGIN = 3.5;

/* Low things are blurred and dimmed, and fewer people are out in the small hours. */
static double circumstances(const es_glance *glance) {
    const double small_hours = es_smoothstep(10 * 3600, 15 * 3600, glance->step->seconds);
    return (0.55 + 0.45 * sqrt(glance->toward.z)) * (1 - 0.2 * small_hours);
}

static bool glance_at(const es_sky_target *target, es_glance *glance) {
    const es_observer *eye = &glance->step->observer;
    glance->sight = es_see_target(eye, target);
    glance->toward = es_apply(eye->icrf_to_horizon, glance->sight.apparent);
    if (glance->toward.z < sin(LEAST_ALTITUDE_DEG * ES_DEGREE)) return false;
    const es_horizontal toward = es_horizontal_of(eye, glance->sight.apparent);
    return toward.altitude > es_horizon_altitude(&glance->sky->question->horizon, toward.azimuth) +
                                 LEAST_CLEARANCE_DEG * ES_DEGREE;
}

es_showpiece es_showpiece_at_best(const es_night_sky *sky, const es_sky_target *target, es_rating *rating,
                                  const void *subject, es_glance *best) {
    es_showpiece piece = {
        .plan = {
            .object = target->object, .other = target->object, .follows = true, .mode = ES_MODE_ENHANCED}};
    const es_sky_step *first = NULL; /* of the steps that it has been seen in without a break */
    bool holds_best = false;
    for (const es_sky_step *step = sky->steps; step < sky->steps + sky->count; step++) {
        es_glance glance = {.sky = sky, .step = step};
        es_aid aid = ES_AID_EYE;
        const double worth =
            glance_at(target, &glance) ? rating(&glance, subject, &aid) * circumstances(&glance) : 0;
        if (!(worth > 0)) {
            first = NULL, holds_best = false;
            continue;
        }
        if (!first) first = step;
        if (worth > piece.worth) {
            *best = glance;
            piece.worth = worth, piece.aid = aid, piece.from = first->observer.at;
            holds_best = true;
        }
        if (holds_best) piece.until = step->observer.at;
    }
    if (piece.worth == 0) return piece;
    piece.plan.at = best->step->observer.at;
    piece.toward = es_horizontal_of(&best->step->observer, best->sight.apparent);
    piece.vmag = best->sight.vmag;
    return piece;
}

double es_ease_of_seeing(const es_glance *glance, const es_glow *glows, int count, es_aid *aid) {
    const double sky = es_sky_brightness(glance->sky, glance->step, glance->toward);
    const double dimming = es_sky_dimming(glance->sky, glance->toward);
    double widest = -INFINITY;
    for (int each = ES_AIDS - 1; each >= 0; each--)
        for (int i = 0; i < count; i++) {
            const double margin = es_glow_margin(glows[i], sky, each) - dimming;
            if (margin >= WORTH_MARGIN) *aid = each;
            widest = fmax(widest, margin);
        }
    if (widest < WORTH_MARGIN) return 0;
    /* However easy it is, a darker sky shows it better. */
    const double darkness = es_limiting_vmag(sky) / es_limiting_vmag(ES_NATURAL_MAG_ARCSEC2);
    return (0.6 + 0.4 * es_smoothstep(WORTH_MARGIN, PLAIN_MARGIN, widest)) *
           (0.6 + 0.4 * es_clamp(darkness, 0, 1));
}
