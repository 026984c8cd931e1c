#include "query/almanac/prospect.h"

#include "astro/world.h"
#include "query/almanac/passage.h"
#include "rig/acts.h"

static const double SEARCHED_S = 1.1 * ES_DAY_S; /* each way; a little over the Moon's day */
/* The fastest that a passage's even steps can follow: nearer things, such as satellites, have passes instead.
 */
static const double NEAREST_TIMED_M = 1e8;

static es_span present_or_next(const es_pose *pose, const es_sky_target *target, double height_m) {
    const es_place eye = {pose->ground.latitude, pose->ground.longitude, pose->ground.height_m + height_m};
    const es_watch watch =
        es_watch_from(pose->observer.system, eye, es_instant_after(pose->observer.at, -SEARCHED_S));
    const es_horizon horizon = es_level_horizon(height_m - fmin(height_m, ES_STANDING_HEIGHT_M));
    es_passage passage;
    es_passage_follow(&passage, &watch, target, 2.5 * SEARCHED_S);
    const es_spans up = es_passage_up(&passage, &horizon);
    for (const es_span *span = up.each; span < up.each + up.count; span++)
        if (span->to_s > SEARCHED_S) return (es_span){span->from_s - SEARCHED_S, span->to_s - SEARCHED_S};
    return (es_span){NAN, NAN};
}

es_status es_prospect_of(const es_observatory *observatory, es_object object, es_prospect *prospect,
                         es_error *error) {
    const es_pose pose = es_observatory_pose(observatory, observatory->settings.time);
    const double height_m = observatory->settings.framing.ground.height_m;
    *prospect = (es_prospect){.toward = {NAN, NAN}, .up = {NAN, NAN}};
    ES_TRY(es_see_object(&pose.observer, object, &prospect->sight, error));
    ES_TRY(es_constellation_at(es_world_pack(observatory->system.world), prospect->sight.astrometric,
                               &prospect->constellation, error));
    const bool underfoot = object.system == observatory->system.id && object.body == observatory->subject;
    if (!pose.on_ground || underfoot) return ES_OK;
    prospect->toward = es_horizontal_of(&pose.observer, prospect->sight.apparent);
    prospect->under_horizon = prospect->toward.altitude < es_level_horizon(height_m).level;
    prospect->timed =
        es_is_earth(es_observatory_object(observatory)) && !(prospect->sight.distance_m < NEAREST_TIMED_M);
    if (!prospect->timed) return ES_OK;
    es_sky_target target;
    ES_TRY(es_target_of(&observatory->system, object, pose.observer.at, &target, error));
    prospect->up = present_or_next(&pose, &target, height_m);
    prospect->under_horizon = !(prospect->up.from_s <= 0);
    return ES_OK;
}

es_status es_first_sight(const es_observatory *observatory, const char **name, es_horizontal *toward,
                         es_error *error) {
    /* The best first, each with the Sun's greatest altitude in degrees at which it is easily seen. */
    static const struct {
        const char *name;
        double sun_deg;
    } SIGHTS[] = {{"Moon", 90},    {"Venus", -1}, {"Jupiter", -4},  {"Saturn", -7},   {"Mars", -7},
                  {"Sirius", -5},  {"Vega", -6},  {"Arcturus", -6}, {"Canopus", -6},  {"Capella", -6},
                  {"Antares", -7}, {"Rigel", -6}, {"Acrux", -7},    {"Achernar", -7}, {"Altair", -7}};
    /* Clear of trees, and low enough to share the frame with the horizon. */
    static const double LOWEST = 8 * ES_DEGREE, HIGHEST = 68 * ES_DEGREE, NEAREST_SUN = 15 * ES_DEGREE;
    const es_observer eye = es_observatory_pose(observatory, observatory->settings.time).observer;
    const es_vec3 sun = es_see_star(&eye).apparent;
    *name = "Sun";
    *toward = es_horizontal_of(&eye, sun);
    for (int rank = 0; rank < ES_COUNT(SIGHTS); rank++) {
        es_object object;
        es_sight sight;
        if (toward->altitude > SIGHTS[rank].sun_deg * ES_DEGREE) continue;
        ES_TRY(es_observatory_resolve(observatory, SIGHTS[rank].name, &object, error));
        ES_TRY(es_see_object(&eye, object, &sight, error));
        const es_horizontal place = es_horizontal_of(&eye, sight.apparent);
        if (place.altitude < LOWEST || place.altitude > HIGHEST ||
            es_angle(sight.apparent, sun) < NEAREST_SUN)
            continue;
        *name = SIGHTS[rank].name;
        *toward = place;
        break;
    }
    return ES_OK;
}
