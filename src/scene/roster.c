#include "scene/roster.h"

#include <stdlib.h>

#include "astro/satellites/sightings.h"
#include "base/grow.h"

/* In a frame that holds the whole sky. */
static const double BRIGHT_VMAG = 10;
/* In a wider frame the faint list's asteroids are only points, and so a wide view need not fetch them. */
static const double TELEPHOTO = 6 * ES_DEGREE;
/* Within four times the Moon's distance a member can pass in front of it, or into the Earth's shadow. */
static const double NEAR_M = 0.01 * ES_AU_M;
/* The known asteroids grow by about 10^0.42 a magnitude, so a narrow frame holds as many at this much
 * fainter. */
static const double DECADES_PER_VMAG = 0.42;

typedef struct candidates {
    struct candidate {
        int body;
        int need; /* 2 if it is named, 1 if it is near or large, else 0 */
        double lux;
    } * items;
    int count, capacity;
    double least_diameter;
} candidates;

static es_status add(candidates *found, struct candidate one, es_error *error) {
    struct candidate *items = es_grow(found->items, &found->capacity, found->count + 1, sizeof one);
    if (!items) return es_out_of_memory(error);
    found->items = items;
    items[found->count++] = one;
    return ES_OK;
}

static es_status add_seen(void *user, const es_seen_member *member, es_error *error) {
    candidates *found = user;
    const bool is_near = member->distance_m <= NEAR_M || member->diameter >= found->least_diameter;
    return add(found, (struct candidate){member->body, is_near, es_luminance(member->lux)}, error);
}

static es_swarm_query query_of(const es_pose *pose, const es_projection *projection, double least_px) {
    const double most_refraction = 0.012, most_aberration = 3e-4;
    const es_cone frame = es_projection_cone(projection, 0);
    const double half_angle =
        fmin(ES_PI, frame.half_angle + most_aberration + (pose->on_ground ? most_refraction : 0));
    const double faintest_vmag = BRIGHT_VMAG - 2 * log10(sin(half_angle / 2)) / DECADES_PER_VMAG;
    return (es_swarm_query){.eye = &pose->observer,
                            .axis = es_unapply(pose->icrf_to_camera, frame.axis),
                            .half_angle = half_angle,
                            .faintest_vmag = faintest_vmag,
                            .faintest_comet_vmag = faintest_vmag,
                            .within_m = NEAR_M,
                            .least_diameter = least_px / projection->y_per_radian,
                            .visit = add_seen,
                            .bright_list_only = half_angle > TELEPHOTO};
}

static es_status despite_waiting(es_roster *roster, es_status status) {
    roster->pending |= status == ES_PENDING;
    return status == ES_PENDING ? ES_OK : status;
}

enum { DETAILED_SATELLITES = 12 };

/* The brightest in the frame, for their labels. They come brightest first. */
typedef struct satellites {
    struct candidate items[DETAILED_SATELLITES + 1];
    int count;
} satellites;

static void add_sighting(void *user, const es_sighting *sighting) {
    satellites *found = user;
    const struct candidate one = {sighting->body, 0, es_luminance(sighting->lux)};
    int place = found->count;
    for (; place > 0 && found->items[place - 1].lux < one.lux; place--)
        found->items[place] = found->items[place - 1];
    found->items[place] = one;
    found->count += found->count < DETAILED_SATELLITES;
}

/* In a long lens the nearer ones have a size, and show against the Sun however dark they are. */
static es_status gather_satellites(candidates *found, const es_swarm_query *frame, es_error *error) {
    const double labelled_vmag = 6;
    satellites brightest = {0};
    es_sightings_visit(&(es_sighting_query){frame->eye, frame->eye, 1, frame->axis, frame->half_angle,
                                            frame->half_angle > TELEPHOTO ? labelled_vmag : INFINITY,
                                            add_sighting, &brightest});
    for (int i = 0; i < brightest.count; i++) ES_TRY(add(found, brightest.items[i], error));
    return ES_OK;
}

static es_status gather(candidates *found, const es_pose *pose, es_roster *roster, es_error *error) {
    const es_observer *eye = &pose->observer;
    const int named[] = {eye->anchor, pose->target};
    for (int i = 0; i < ES_COUNT(named); i++) {
        if (named[i] < 0) continue;
        ES_TRY(despite_waiting(roster, es_body_check_date(eye->system, named[i], eye->at, error)));
        if (named[i] >= eye->system->body_count)
            ES_TRY(add(found, (struct candidate){named[i], 2, 0}, error));
    }
    const es_swarm_query anywhere = {eye,    {0, 0, 1}, ES_PI,    -INFINITY, ES_TAILED_COMET_VMAG,
                                     NEAR_M, INFINITY,  add_seen, found,     true};
    ES_TRY(despite_waiting(roster, es_swarm_visit(&anywhere, error)));
    ES_TRY(gather_satellites(found, &roster->frame, error));
    es_swarm_query frame = roster->frame;
    frame.user = found;
    return despite_waiting(roster, es_swarm_visit(&frame, error));
}

static int by_need(const void *first, const void *second) {
    const struct candidate *a = first, *b = second;
    if (a->need != b->need) return b->need - a->need;
    return a->lux != b->lux ? (a->lux < b->lux ? 1 : -1) : a->body - b->body;
}

static void enrol(es_roster *roster, int body) {
    int place = 0;
    while (place < roster->count && roster->bodies[place] < body) place++;
    if (place < roster->count && roster->bodies[place] == body) return;
    for (int later = roster->count++; later > place; later--)
        roster->bodies[later] = roster->bodies[later - 1];
    roster->bodies[place] = body;
}

es_status es_roster_of(const es_pose *pose, const es_projection *projection, double least_px,
                       es_roster *roster, es_error *error) {
    const es_system *system = pose->observer.system;
    roster->count = 0;
    roster->pending = false;
    if (!system->swarm) return ES_OK;
    roster->frame = query_of(pose, projection, least_px);
    candidates found = {.least_diameter = roster->frame.least_diameter};
    es_status status = gather(&found, pose, roster, error);
    if (found.count) qsort(found.items, (size_t)found.count, sizeof *found.items, by_need);
    for (int i = 0; i < found.count && roster->count < ES_DETAILED_MEMBERS && status == ES_OK; i++) {
        status = es_system_promote(system, found.items[i].body, error);
        enrol(roster, found.items[i].body);
    }
    free(found.items);
    return status;
}

es_status es_roster_rough_sight(es_roster *roster, const es_pose *pose, int body, es_sight *sight,
                                bool *is_rough, es_error *error) {
    const es_observer *eye = &pose->observer;
    if (es_system_body(eye->system, body)->motion.kind != ES_MOTION_MINOR || body == eye->anchor ||
        body == pose->target)
        return ES_OK;
    es_swarm_query any_light = roster->frame; /* it may have a label, however faint it is */
    any_light.faintest_vmag = any_light.faintest_comet_vmag = INFINITY;
    return despite_waiting(roster, es_minor_sight(&any_light, body, sight, is_rough, error));
}
