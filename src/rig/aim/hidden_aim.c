#include "rig/aim/hidden_aim.h"

#include "astro/body_class.h"
#include "astro/world.h"
#include "atmosphere/air.h"
#include "base/number.h"
#include "terrain/foreground/horizon.h"

static const double STEEPEST_SKYLINE = 45 * ES_DEGREE, TURNING_RAD_S = ES_TAU / ES_DAY_S;

typedef struct outlook {
    const es_observatory *observatory;
    es_object object;
    es_place eye;
    es_terrain earth;
    bool has_air;
    es_air air;
    double crest_arc; /* how far away the last skyline was; 0 for none */
} outlook;

/* How far at least the middle of it is under the skyline, and under the level. NAN where it cannot be placed.
 */
static double depth_at(outlook *o, es_instant at, double *under_level) {
    const es_pose pose = es_observatory_pose(o->observatory, at);
    es_sight sight;
    if (es_see_object(&pose.observer, o->object, &sight, NULL) != ES_OK) return NAN;
    const es_horizontal toward = es_horizontal_of(&pose.observer, sight.apparent);
    const double seen =
        toward.altitude + (o->has_air ? es_air_lift(&o->air, o->eye.height_m, toward.altitude) : 0);
    const double dip = sqrt(2 * fmax(o->eye.height_m, 0) / ES_EARTH_RADIUS_M);
    *under_level = -dip - seen;
    if (*under_level > 0 || seen > STEEPEST_SKYLINE) return *under_level;
    /* The same ridge most likely hides it still, and is hundreds of times quicker to look at. */
    double ground =
        o->crest_arc ? es_terrain_altitude(&o->earth, o->eye, toward.azimuth, o->crest_arc) : -ES_PI / 2;
    if (ground <= seen) ground = es_terrain_skyline(&o->earth, o->eye, toward.azimuth, &o->crest_arc);
    return fmax(ground, pose.horizon ? es_own_horizon_altitude(pose.horizon, toward.azimuth) : -ES_PI / 2) -
           seen;
}

/* Nothing in the sky climbs faster than the Earth turns, so no step passes over the moment by much. */
static bool find_clearing(outlook *o, double depth, es_instant *at) {
    const double least_step_s = 30, longest_step_s = 1800;
    for (double passed_s = 0, under_level = 0; depth > 0 && passed_s < ES_DAY_S;) {
        passed_s += es_clamp(depth / TURNING_RAD_S, least_step_s, longest_step_s);
        *at = es_instant_after(o->observatory->settings.time, passed_s);
        depth = depth_at(o, *at, &under_level);
    }
    return depth <= 0;
}

void es_note_hidden_aim(es_request *request, const es_observatory *solved, es_object object) {
    const es_settings *settings = &solved->settings;
    const char *name = request->asked.aim;
    if (!es_is_earth(es_observatory_object(solved))) {
        if (settings->framing.ground.pitch < -1 && settings->framing.ground.height_m < 1000)
            es_append(request->notes, sizeof request->notes, "", "%s is below the horizon at that time\n",
                      name);
        return;
    }
    es_pose pose = es_observatory_pose(solved, settings->time);
    outlook o = {solved, object, .eye = pose.ground};
    o.eye.height_m += settings->framing.ground.height_m;
    o.has_air = es_air_around(es_observatory_subject(solved), &settings->environment, o.eye.height_m,
                              pose.ground.height_m, &o.air);
    if (pose.terrain.kind == ES_TERRAIN_DETAILED) pose.terrain.kind = ES_TERRAIN_MEASURED;
    es_terrain_open(&o.earth, &solved->system, solved->subject, &pose.terrain, NULL);
    double under_level = 0;
    const double depth = depth_at(&o, settings->time, &under_level);
    if (!(depth > 0)) return;
    es_append(request->notes, sizeof request->notes, "", "%s is %s at that time", name,
              under_level > 0 ? "below the horizon" : "behind the ground");
    es_instant at = settings->time;
    char text[ES_TIME_TEXT];
    if (!es_is_satellite(object.body) && find_clearing(&o, depth, &at)) {
        if (!settings->zone[0] ||
            es_time_local(es_world_host(solved->system.world), settings->zone, at, text, NULL) != ES_OK)
            es_time_rounded(at, text);
        es_append(request->notes, sizeof request->notes, "", "; it clears the skyline at %s", text);
    }
    es_append(request->notes, sizeof request->notes, "", "\n");
}
