#include "rig/solve_marker.h"

#include <stdlib.h>
#include <string.h>

#include "astro/features/feature_names.h"
#include "base/number.h"
#include "places/site.h"

static es_status read_place(const es_world *world, const char *text, es_marker *marker, es_error *error) {
    es_object object;
    es_feature feature;
    es_site site;
    *marker = (es_marker){NAN, NAN, NAN, 0, NAN, ""};
    if (es_is_word(text, "none") || es_is_word(text, "")) return ES_OK;
    ES_TRY(es_site_parse(world, text, &site, error));
    marker->latitude_deg = site.latitude_deg, marker->longitude_deg = site.longitude_deg;
    if (site.has_elevation) marker->elevation_m = site.place.height_m;
    if (!site.name[0]) return ES_OK;
    es_format(marker->name, sizeof marker->name, "%.*s", (int)strcspn(site.name, ","), site.name);
    ES_TRY(es_feature_named(world, text, ES_EARTH, &object, error));
    if (!object.feature) return ES_OK;
    ES_TRY(es_feature_get(world, object, &feature, error));
    if (feature.latitude_deg == site.latitude_deg) marker->height_m = feature.tall_m;
    return ES_OK;
}

/* The landmark's other fields win, in whatever order they came. */
static es_status read_landmark(const es_request *request, es_observatory *solved, es_error *error) {
    es_marker *marker = &solved->settings.environment.marker;
    const es_marker given = *marker;
    ES_TRY(es_blame("landmark", read_place(solved->system.world, request->asked.landmark, marker, error),
                    error));
    if (ES_LATEST(request, ES_KEY_LANDMARK_ELEVATION) && !isnan(given.elevation_m))
        marker->elevation_m = given.elevation_m;
    if (ES_LATEST(request, ES_KEY_LANDMARK_HEIGHT)) marker->height_m = given.height_m;
    if (ES_LATEST(request, ES_KEY_LANDMARK_WIDTH)) marker->width_m = given.width_m;
    if (ES_LATEST(request, ES_KEY_LANDMARK_NAME)) memcpy(marker->name, given.name, sizeof given.name);
    return ES_OK;
}

static es_status find_foot(es_observatory *solved, es_error *error) {
    es_marker *marker = &solved->settings.environment.marker;
    const es_terrain_settings measured = {.kind = ES_TERRAIN_MEASURED, .dem = solved->settings.terrain.dem};
    es_system *sol = malloc(sizeof *sol);
    es_terrain earth;
    es_status status =
        sol ? es_system_open(solved->system.world, ES_SOL, sol, error) : es_out_of_memory(error);
    if (status == ES_OK) status = es_terrain_open(&earth, sol, ES_EARTH, &measured, error);
    free(sol);
    ES_TRY(status);
    const es_place top = es_marker_top(marker);
    const unsigned waits = es_dem_waits(measured.dem);
    marker->elevation_m = round(10 * es_terrain_height(&earth, top.latitude, top.longitude)) / 10;
    if (es_dem_waits(measured.dem) == waits) return ES_OK;
    return es_fail(error, ES_PENDING, "the ground's heights are on their way");
}

static void face_marker(const es_request *request, es_observatory *solved) {
    es_ground_arm *arm = &solved->settings.framing.ground;
    const es_place eye = {arm->latitude * ES_DEGREE, arm->longitude * ES_DEGREE,
                          solved->ground_m + arm->height_m};
    const es_bearing top =
        es_marker_bearing(&solved->settings.environment.marker, es_observatory_subject(solved), eye, true);
    if (!ES_LATEST(request, ES_KEY_HEADING)) arm->heading = top.azimuth / ES_DEGREE;
    if (!ES_LATEST(request, ES_KEY_PITCH)) arm->pitch = top.altitude / ES_DEGREE;
}

es_status es_solve_marker(const es_request *request, es_observatory *solved, es_error *error) {
    const es_marker *marker = &solved->settings.environment.marker;
    const bool is_new = ES_LATEST(request, ES_KEY_LANDMARK);
    if (is_new) ES_TRY(read_landmark(request, solved, error));
    if (isnan(marker->latitude_deg + marker->longitude_deg)) return ES_OK;
    if (isnan(marker->elevation_m)) ES_TRY(find_foot(solved, error));
    if (is_new && request->fresh && solved->settings.framing.arm == ES_ARM_SURFACE &&
        es_is_earth(es_observatory_object(solved)))
        face_marker(request, solved);
    return ES_OK;
}
