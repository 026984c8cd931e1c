#include "rig/sites.h"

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

es_status es_derived_site_find(es_observatory *observatory, es_site_kind kind, es_error *error) {
    const es_body *body = es_observatory_subject(observatory);
    if (body->surface == ES_SURFACE_GAS && kind < ES_SITE_CUBE_CORNER)
        return es_fail(error, ES_BAD_INPUT,
                       "site: %s has no solid ground, and so no %s; give LAT,LON, corner or pole", body->name,
                       names[kind]);
    es_terrain_settings settings = observatory->settings.terrain;
    if (settings.kind == ES_TERRAIN_OFF) settings.kind = ES_TERRAIN_DETAILED;
    es_terrain terrain;
    ES_TRY(es_terrain_open(&terrain, &observatory->system, observatory->subject, &settings, error));
    double latitude = 0, longitude = 0;
    es_terrain_site(&terrain, kind, &latitude, &longitude);
    observatory->settings.framing.ground.latitude = latitude / ES_DEGREE;
    observatory->settings.framing.ground.longitude = longitude / ES_DEGREE;
    return ES_OK;
}
