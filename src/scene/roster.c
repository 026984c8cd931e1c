#include "scene/roster.h"

#include "astro/solar/swarm.h"
#include "astro/solar/swarm_sight.h"
#include "base/grow.h"

/* Anywhere in the sky: a comet's tail may reach the frame from outside it. */
static const double BRIGHT_VMAG = 10, BRIGHT_COMET_VMAG = 18;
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

static es_status gather(candidates *found, const es_pose *pose, const es_projection *projection,
                        es_error *error) {
    const es_observer *eye = &pose->observer;
    const int named[] = {eye->anchor, pose->target};
    for (int i = 0; i < ES_COUNT(named); i++)
        if (named[i] >= eye->system->body_count)
            ES_TRY(add(found, (struct candidate){named[i], 2, 0}, error));
    es_swarm_query query = {eye,    {0, 0, 1}, ES_PI,    BRIGHT_VMAG, BRIGHT_COMET_VMAG,
                            NEAR_M, INFINITY,  add_seen, found};
    ES_TRY(es_swarm_visit(&query, error));

    const double most_refraction = 0.012, most_aberration = 3e-4;
    const es_cone frame = es_projection_cone(projection, 0);
    query.axis = es_unapply(pose->icrf_to_camera, frame.axis);
    query.half_angle =
        fmin(ES_PI, frame.half_angle + most_aberration + (pose->on_ground ? most_refraction : 0));
    query.faintest_vmag = BRIGHT_VMAG - 2 * log10(sin(query.half_angle / 2)) / DECADES_PER_VMAG;
    query.faintest_comet_vmag = query.faintest_vmag;
    query.least_diameter = found->least_diameter;
    return es_swarm_visit(&query, error);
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
    if (!es_has_bulk(system)) return ES_OK;
    candidates found = {.least_diameter = least_px / projection->y_per_radian};
    es_status status = gather(&found, pose, projection, error);
    if (found.count) qsort(found.items, (size_t)found.count, sizeof *found.items, by_need);
    for (int i = 0; i < found.count && roster->count < ES_DETAILED_MEMBERS && status == ES_OK; i++) {
        status = es_swarm_promote(system->swarm, found.items[i].body, error);
        enrol(roster, found.items[i].body);
    }
    free(found.items);
    return status;
}
