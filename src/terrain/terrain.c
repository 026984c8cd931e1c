#include "terrain/terrain.h"

#include "astro/body_class.h"
#include "astro/world.h"
#include "terrain/detail.h"
#include "terrain/earth/pin.h"
#include "terrain/landforms/carve.h"
#include "terrain/served/served_heights.h"

enum { EARTH_NAIF = 399, DEEPEST_LEVEL = 24 };
static const double FINEST_SPACING_M = 0.006;

/* The first level that is at least as fine. */
static int level_for(double spacing) {
    return (int)es_clamp(ceil(log2(es_grid_spacing(0) / spacing)), 0, DEEPEST_LEVEL);
}

double es_terrain_relief_m(const es_body *body, const es_terrain_settings *settings) {
    if (!es_is_landable(body) || settings->kind == ES_TERRAIN_OFF) return 0;
    const double natural_m = fmin(fmax(6 * es_geology_of(body, 0).broad_m, es_landforms_relief_m(body)),
                                  0.6 * fmin(body->radii_m.y, body->radii_m.z));
    return settings->pinned ? fmax(natural_m, fabs(settings->pin_height_m)) : natural_m;
}

/* A site below the datum keeps the sea under it. */
double es_terrain_sea_level_m(const es_body *body, const es_terrain_settings *settings) {
    if (body->sea_share <= 0) return -INFINITY;
    return fmin(settings->floor_m,
                settings->pinned && settings->pin_height_m < 0 ? settings->pin_height_m - 1 : 0);
}

static es_vec3 place_at(const es_terrain *terrain, double latitude, double longitude) {
    return es_place_of_level(&terrain->body, es_direction(longitude, latitude));
}

/* The hill is wide enough to be gentle, and a hollow so wide that its rim hides under a degree of sky. */
static void ease_to_pin(es_terrain *terrain) {
    const es_terrain_settings *settings = &terrain->settings;
    terrain->pin = place_at(terrain, settings->pin_latitude, settings->pin_longitude);
    const double bare_m = es_terrain_spot_at(terrain, terrain->pin, terrain->finest_level).height_m;
    if (settings->pin_height_m == terrain->sea_level_m && bare_m <= terrain->sea_level_m) return;
    terrain->pin_lift_m = settings->pin_height_m - bare_m;
    const bool hollow = terrain->pin_lift_m < 0;
    terrain->pin_reach =
        fmin(0.5, (200 + (hollow ? 150 : 14) * fabs(terrain->pin_lift_m)) / terrain->radius_m);
}

static es_status open_shores(es_terrain *earth, const es_pack *pack, es_error *error) {
    ES_TRY(es_shores_visit(pack, ES_SHORES_WORLD, (es_shore_box){0}, NULL, NULL, error));
    es_terrain shored = *earth;
    shored.shores = pack;
    shored.smooth = false;
    shored.sea_level_m = -INFINITY;
    ES_TRY(es_site_settle(&shored, error));
    *earth = shored;
    return ES_OK;
}

es_status es_terrain_await(const es_terrain *terrain, double latitude, double longitude, es_error *error) {
    return terrain->shores ? es_waters_await(terrain, latitude, longitude, error) : ES_OK;
}

static es_status open_measured(es_terrain *terrain, const es_pack *pack, es_error *error) {
    ES_TRY(es_served_heights_open(pack, terrain->body.naif_id, &terrain->measured, error));
    return es_landforms_open(pack, terrain->body.naif_id, &terrain->landforms, error);
}

es_status es_terrain_move(es_terrain *terrain, const es_pack *pack, es_dem *dem, es_error *error) {
    if (terrain->settings.dem) terrain->settings.dem = dem;
    if (terrain->shores) terrain->shores = pack;
    return terrain->body.naif_id ? open_measured(terrain, pack, error) : ES_OK;
}

es_status es_terrain_open(es_terrain *terrain, const es_system *system, int body,
                          const es_terrain_settings *settings, es_error *error) {
    *terrain = (es_terrain){.body = *es_system_body(system, body),
                            .settings = *settings,
                            .smooth = true,
                            .measured_level = -1,
                            .dem_level = -1};
    const es_body *own = &terrain->body;
    terrain->radius_m = es_mean_radius(own);
    terrain->sea_level_m = es_terrain_sea_level_m(own, settings);
    if (!es_is_landable(own) || settings->kind == ES_TERRAIN_OFF) return ES_OK;

    es_map colour = {0};
    if (own->naif_id) {
        ES_TRY(open_measured(terrain, es_world_pack(system->world), error));
        ES_TRY(es_map_find(es_world_pack(system->world), own->naif_id, ES_MAP_COLOUR, &colour, error));
    }
    terrain->mapped = colour.levels > 0 && own->surface != ES_SURFACE_VEILED;
    terrain->geology = es_geology_of(own, terrain->mapped ? es_map_width(colour.levels - 1) : 0);
    es_landforms_limit_craters(terrain);
    terrain->finest_level = level_for(FINEST_SPACING_M / terrain->radius_m);
    if (terrain->measured.width) terrain->measured_level = level_for(0.6 * ES_TAU / terrain->measured.width);
    if (own->naif_id == EARTH_NAIF && es_dem_any(settings->dem))
        terrain->dem_level = level_for(0.6 * es_dem_spacing(settings->dem));
    if (own->naif_id == EARTH_NAIF) return open_shores(terrain, es_world_pack(system->world), error);
    terrain->smooth = settings->kind == ES_TERRAIN_MEASURED && !terrain->measured.width && !settings->pinned;
    if (settings->pinned) ease_to_pin(terrain);
    return ES_OK;
}

double es_terrain_height_over(const es_terrain *terrain, double latitude, double longitude,
                              double footprint_m) {
    if (terrain->smooth) return terrain->settings.pinned ? terrain->settings.pin_height_m : 0;
    const es_vec3 place = place_at(terrain, latitude, longitude);
    const int level = level_for(fmax(footprint_m, FINEST_SPACING_M) / terrain->radius_m);
    const es_terrain_spot spot = es_terrain_spot_at(terrain, place, level);
    return es_surface_height(terrain, spot.height_m, spot.wet, place);
}

double es_terrain_height(const es_terrain *terrain, double latitude, double longitude) {
    return es_terrain_height_over(terrain, latitude, longitude, 0);
}

static const double SKYLINE_STEP = 0.02; /* of the distance */

double es_terrain_altitude(const es_terrain *terrain, es_place eye, double azimuth, double arc) {
    const es_vec3 up = es_direction(eye.longitude, eye.latitude),
                  east = es_direction(eye.longitude + ES_PI / 2, 0);
    const es_vec3 toward = es_add_scaled(es_scale(es_cross(up, east), cos(azimuth)), east, sin(azimuth));
    const es_vec3 there = es_add_scaled(es_scale(up, cos(arc)), toward, sin(arc));
    const double radius_m = terrain->radius_m;
    const double there_m = radius_m + es_terrain_height_over(terrain, es_latitude(there), es_longitude(there),
                                                             0.25 * SKYLINE_STEP * arc * radius_m);
    return atan2(there_m * cos(arc) - (radius_m + eye.height_m), there_m * sin(arc));
}

double es_terrain_skyline(const es_terrain *terrain, es_place eye, double azimuth, double *crest_arc) {
    const double radius_m = terrain->radius_m, eye_m = radius_m + eye.height_m;
    const double ground_m = terrain->smooth ? es_terrain_height(terrain, eye.latitude, eye.longitude)
                                            : es_terrain_sea_level_m(&terrain->body, &terrain->settings);
    double highest = isfinite(ground_m) ? -acos(fmin(1, (radius_m + ground_m) / eye_m)) : -ES_PI / 2;
    if (terrain->smooth) return highest;
    const double top_m = radius_m + es_terrain_relief_m(&terrain->body, &terrain->settings);
    for (int count = 0;; count++) {
        const double arc = 2 * pow(1 + SKYLINE_STEP, count) / radius_m;
        const bool past_the_horizon = top_m * cos(arc) < eye_m && (eye_m < top_m || eye_m * cos(arc) < top_m);
        const bool cannot_show = atan2(top_m * cos(arc) - eye_m, top_m * sin(arc)) < highest;
        if (arc > ES_PI / 2 || (past_the_horizon && cannot_show)) return highest;
        if (cannot_show) continue;
        const double altitude = es_terrain_altitude(terrain, eye, azimuth, arc);
        if (altitude > highest && crest_arc) *crest_arc = arc;
        highest = fmax(highest, altitude);
    }
}
