#include "scene/meteor_trails.h"

#include "astro/meteors/meteors.h"
#include "astro/world.h"

static const double GLANCE_S = 0.1; /* an eye, and a shorter shutter, see this much of a trail at once */
static const double USUAL_DURATION_S = 0.5, FAINTEST_VMAG = 5.5, STANDARD_RANGE_M = 100e3;

typedef struct tracing {
    const es_trail_query *query;
    double from_s, to_s; /* after the scene's instant */
    double exposed_s;    /* what their light is the mean of */
} tracing;

static es_vec3 place_along(const es_meteor *meteor, double along) {
    return es_add_scaled(meteor->start_m, meteor->run_m, along);
}

/* A piece is no longer than a pixel, so that it may be drawn as a point. */
static void trace(void *user, const es_meteor *meteor) {
    const double most_pieces = 4000;
    const tracing *t = user;
    const es_trail_query *query = t->query;
    const double first = fmax((t->from_s - meteor->begins_s) / meteor->duration_s, 0),
                 last = fmin((t->to_s - meteor->begins_s) / meteor->duration_s, 1);
    const double length = es_angle(place_along(meteor, first), place_along(meteor, last));
    if (!(last > first) ||
        es_angle(place_along(meteor, first), query->sky.axis) > query->sky.half_angle + length)
        return;
    const int pieces =
        (int)es_clamp(ceil(2 * length * query->scene->projection.y_per_radian), 1, most_pieces);
    const double step = (last - first) / pieces;
    for (int piece = 0; piece < pieces; piece++) {
        const double along = first + piece * step;
        const es_vec3 from_m = place_along(meteor, along);
        const es_rgb lux = es_rgb_scale(es_meteor_lux(meteor, along + step / 2),
                                        es_square(STANDARD_RANGE_M) / es_dot(from_m, from_m));
        query->visit(query->user,
                     &(es_trail_piece){es_unit(from_m), es_unit(place_along(meteor, along + step)), lux,
                                       step * meteor->duration_s / t->exposed_s});
    }
}

es_status es_meteor_trails_visit(const es_trail_query *query, es_error *error) {
    const es_scene *scene = query->scene;
    const es_observer *eye = &scene->pose.observer;
    const double gathered_s = scene->environment->meteors_s;
    if (isnan(gathered_s) || !scene->in_air || !es_is_earth(es_system_object(eye->system, eye->anchor)) ||
        scene->eye.height_m > ES_UNDER_METEORS_M)
        return ES_OK;
    tracing t = {query, fmin(query->sample_s - GLANCE_S, 0), query->sample_s,
                 fmax(query->sample_s, GLANCE_S)};
    /* Every sample has all that were gathered, each as bright as its own frame would have had it. */
    if (gathered_s > query->shutter_s)
        t = (tracing){query, -scene->open_s, gathered_s - scene->open_s,
                      fmax(query->shutter_s, USUAL_DURATION_S)};
    es_showers showers;
    ES_TRY(es_showers_open(es_world_pack(eye->system->world), &showers, error));
    const double dimming = 2.5 * log10(fmax(query->shutter_s / USUAL_DURATION_S, 1));
    es_meteors_visit(&showers,
                     &(es_meteor_query){eye, scene->eye.height_m, t.from_s, t.to_s,
                                        fmin(query->faintest_vmag - dimming, FAINTEST_VMAG), trace, &t});
    return ES_OK;
}
