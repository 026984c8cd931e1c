#include "rig/sites.h"

#include "astro/body_class.h"
#include "base/typed.h"

static const char *const names[ES_SITE_KINDS] = {[ES_SITE_SUMMIT] = "summit",
                                                 [ES_SITE_BASIN] = "basin",
                                                 [ES_SITE_SHORE] = "shore",
                                                 [ES_SITE_STEEPEST] = "steepest",
                                                 [ES_SITE_CUBE_CORNER] =
                                                     "corner|cube corner|cube-corner|cube_corner",
                                                 [ES_SITE_POLE] = "pole"};

bool es_derived_site_parse(const char *text, es_site_kind *kind) {
    char plain[ES_NAME_TEXT];
    if (!es_typed_plain(text, plain, sizeof plain)) return false;
    for (*kind = 0; *kind < ES_SITE_KINDS; ++*kind) {
        const char *cursor = plain;
        if (es_typed_word(&cursor, names[*kind]) && !*cursor) return true;
    }
    return false;
}

es_status es_depth_check(const es_body *body, double height_m, es_error *error) {
    const double centre_m = -fmin(body->radii_m.x, fmin(body->radii_m.y, body->radii_m.z));
    if (!(height_m <= centre_m)) return ES_OK;
    return es_fail(error, ES_BAD_INPUT, "%g m is as deep as the centre of %s; give over %.0f m", height_m,
                   body->name, centre_m);
}

es_status es_ground_elevation_check(const es_body *body, double elevation_m, es_error *error) {
    const double highest_m = (ES_ORBIT_FLOOR_RADII - 1) * es_largest_radius(body);
    if (!(elevation_m >= highest_m)) return es_depth_check(body, elevation_m, error);
    return es_fail(error, ES_BAD_INPUT,
                   "%g m is too high for ground on %s; give under %.0f m, and a height above the ground",
                   elevation_m, body->name, highest_m);
}

es_status es_derived_site_find(es_observatory *observatory, es_site_kind kind, es_error *error) {
    const es_body *body = es_observatory_subject(observatory);
    if (body->surface == ES_SURFACE_GAS && kind < ES_SITE_CUBE_CORNER)
        return es_fail(error, ES_BAD_INPUT,
                       "site: %s has no solid ground, and so no %s; give LAT,LON, corner or pole", body->name,
                       names[kind]);
    es_terrain_settings settings = observatory->settings.terrain;
    if (settings.kind == ES_TERRAIN_OFF) settings.kind = ES_TERRAIN_DETAILED;
    if (es_is_earth(es_observatory_object(observatory))) settings.kind = ES_TERRAIN_MEASURED;
    es_terrain terrain;
    ES_TRY(es_terrain_open(&terrain, &observatory->system, observatory->subject, &settings, error));
    es_place site;
    ES_TRY(es_terrain_site(&terrain, kind, &site, error));
    es_ground_arm *arm = &observatory->settings.framing.ground;
    arm->latitude = site.latitude / ES_DEGREE;
    arm->longitude = site.longitude / ES_DEGREE;
    if (isnan(arm->elevation_m)) arm->elevation_m = site.height_m;
    return ES_OK;
}
