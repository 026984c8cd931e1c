/* Each step's length follows from the state at its start, so the steps from an epoch are always the same
 * ones, whatever times were asked for before. A time is answered from the polynomial of the step that holds
 * it. */
#include "astro/motion/course.h"

#include "astro/motion/course_step.h"
#include "astro/motion/orbit.h"
#include "astro/solar/hash_index.h"
#include "base/grow.h"
#include "base/random.h"

/* A body that goes round faster than this, or needs more steps, would take seconds to follow. */
static const double SHORTEST_PERIOD_S = 60 * ES_DAY_S;
enum { MOST_STEPS = 100000 };

typedef struct course {
    es_elements elements;
    struct leg { /* from the epoch, forward and then backward */
        es_course_point *points;
        int count, capacity;
    } legs[2];
    es_course_step last; /* the one that answered last; its length is 0 at first */
} course;

struct es_courses {
    es_collocation rule;
    course *each;
    int count, capacity;
    es_hash_index index;
};

void es_courses_close(es_courses *courses) {
    if (!courses) return;
    for (course *one = courses->each; one < courses->each + courses->count; one++)
        free(one->legs[0].points), free(one->legs[1].points);
    free(courses->each);
    es_hash_index_release(&courses->index);
    free(courses);
}

static bool same_elements(const es_elements *a, const es_elements *b) {
    return a->perihelion_jd == b->perihelion_jd && a->perihelion_au == b->perihelion_au &&
           a->eccentricity == b->eccentricity && a->inclination == b->inclination && a->node == b->node &&
           a->perihelion_argument == b->perihelion_argument && a->epoch_jd == b->epoch_jd;
}

/* NULL when out of memory. */
static course *course_of(es_ephemeris *ephemeris, const es_elements *elements) {
    if (!ephemeris->courses) {
        ephemeris->courses = calloc(1, sizeof *ephemeris->courses);
        if (!ephemeris->courses) return NULL;
        es_collocation_prepare(&ephemeris->courses->rule);
    }
    es_courses *courses = ephemeris->courses;
    const uint32_t hash = (uint32_t)es_hash_bytes(0, elements, sizeof *elements);
    for (int cursor = 0, known; es_hash_index_next(&courses->index, hash, &cursor, &known);)
        if (same_elements(&courses->each[known].elements, elements)) return &courses->each[known];
    course *each = es_grow(courses->each, &courses->capacity, courses->count + 1, sizeof *each);
    if (each) courses->each = each;
    if (!each || !es_hash_index_reserve(&courses->index, 1)) return NULL;
    es_hash_index_add(&courses->index, hash, courses->count);
    each[courses->count] = (course){.elements = *elements};
    return &each[courses->count++];
}

static es_status append(struct leg *leg, es_course_point point, es_error *error) {
    if (leg->count == leg->capacity) { /* most legs are a few steps long, and there may be 100,000 of them */
        const int roomy = 2 * leg->capacity + 2;
        es_course_point *points = realloc(leg->points, (size_t)roomy * sizeof *points);
        if (!points) return es_out_of_memory(error);
        leg->points = points, leg->capacity = roomy;
    }
    leg->points[leg->count++] = point;
    return ES_OK;
}

/* The last point that the leg reaches no later than `day`, going its own way. */
static int point_before(const struct leg *leg, double way, double day) {
    int low = 0, high = leg->count;
    while (high - low > 1) {
        const int middle = (low + high) / 2;
        *(way * leg->points[middle].day <= way * day ? &low : &high) = middle;
    }
    return low;
}

static bool holds(const es_course_step *step, double way, double day) {
    return way * step->days > 0 && way * day >= way * step->start.day &&
           way * day < way * (step->start.day + step->days);
}

/* Makes `one->last` the step that holds `day`, unless that is more than MOST_STEPS away. */
static es_status reach(es_ephemeris *ephemeris, course *one, double way, double day, es_error *error) {
    const es_collocation *rule = &ephemeris->courses->rule;
    struct leg *leg = &one->legs[way < 0];
    if (!leg->count) {
        es_course_point start;
        ES_TRY(es_course_start(ephemeris, &one->elements, way, &start, error));
        ES_TRY(append(leg, start, error));
    }
    for (int from = point_before(leg, way, day); from < MOST_STEPS; from++) {
        ES_TRY(es_course_take_step(ephemeris, rule, &leg->points[from], way, &one->last, error));
        if (from + 1 == leg->count) ES_TRY(append(leg, es_course_step_at(rule, &one->last, 1), error));
        if (holds(&one->last, way, day)) break;
    }
    return ES_OK;
}

static bool is_inside_pack(double day) {
    const double since = day + ES_J2000_JD - ES_EPHEMERIS_FIRST_JD;
    return since > 1 && since < ES_EPHEMERIS_FILES * ES_EPHEMERIS_FILE_DAYS - 1;
}

static bool is_too_tight(const es_elements *elements) {
    const double axis_au = elements->perihelion_au / (1 - elements->eccentricity);
    return elements->eccentricity < 1 && ES_YEAR_S * axis_au * sqrt(axis_au) < SHORTEST_PERIOD_S;
}

es_status es_course_state(es_ephemeris *ephemeris, const es_elements *elements, es_instant at,
                          es_state *state, bool *found, es_error *error) {
    const double day = es_days_since_j2000(at), epoch_day = elements->epoch_jd - ES_J2000_JD;
    const double way = day < epoch_day ? -1 : 1;
    *found = false;
    if (!is_inside_pack(day) || !is_inside_pack(epoch_day) || is_too_tight(elements)) return ES_OK;
    course *one = course_of(ephemeris, elements);
    if (!one) return es_out_of_memory(error);
    if (!holds(&one->last, way, day)) ES_TRY(reach(ephemeris, one, way, day, error));
    if (!holds(&one->last, way, day)) return ES_OK;
    /* Whole days come off first, so that the fraction of the day keeps its precision. */
    const double share = ((at.day - ES_J2000_JD - one->last.start.day) + at.fraction) / one->last.days;
    const es_course_point point = es_course_step_at(&ephemeris->courses->rule, &one->last, share);
    *state = (es_state){es_scale(point.position, ES_AU_M), es_scale(point.velocity, ES_AU_M / ES_DAY_S)};
    *found = isfinite(es_dot(point.position, point.velocity));
    return ES_OK;
}
