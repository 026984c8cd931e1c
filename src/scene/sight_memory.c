#include "scene/sight_memory.h"

#include "astro/world.h"
#include "base/random.h"

/* Short enough that a path is straight and an eclipse no deeper. */
static const double LONGEST_S = 1;
/* A body that spans more than this may soon be a disc, with a phase and shadows. */
static const double POINT_PX = 0.1;
static const double UNNOTICED_PX = 0.01;

void es_sight_memory_turn_to(es_sight_memory *memory, const es_system *system) {
    const uint64_t key =
        es_hash(es_hash(es_hash(system->seed.number, (uint64_t)system->seed.generator), system->id),
                es_world_revision(system->world));
    if (key == memory->key) return;
    memory->key = key;
    for (int i = 0; i < ES_REMEMBERED_SIGHTS; i++) memory->bodies[i].body = 0;
}

static bool holds(const struct es_remembered_sight *was, const es_observer *observer, const es_body *body,
                  double px_per_radian) {
    const double passed_s = fabs(es_seconds_between(was->at, observer->at));
    if (passed_s > LONGEST_S) return false;
    const double px_per_m = px_per_radian / was->sight.distance_m;
    if (2 * es_largest_radius(body) * px_per_m > POINT_PX) return false;
    const es_state moved = es_state_sub(observer->state, was->eye);
    const double shift_m = es_length(moved.position_m) + es_length(was->sight.state.velocity_m_s) * passed_s;
    const double aberration = es_length(moved.velocity_m_s) / ES_LIGHT_M_S;
    return shift_m * px_per_m + aberration * px_per_radian < UNNOTICED_PX;
}

es_sight es_sight_recall(es_sight_memory *memory, const es_observer *observer, int body,
                         double px_per_radian) {
    struct es_remembered_sight *was = &memory->bodies[body % ES_REMEMBERED_SIGHTS];
    const es_body *record = es_system_body(observer->system, body);
    /* Stars and the anchor light and carry the scene, so they are always exact. */
    if (record->kind == ES_STAR || body == observer->anchor) return es_see(observer, body);
    if (was->body != body || !holds(was, observer, record, px_per_radian))
        *was = (struct es_remembered_sight){body, observer->at, observer->state, es_see(observer, body)};
    return was->sight;
}
