#include "rig/solve_zone.h"

#include "astro/address.h"
#include "astro/world.h"
#include "base/number.h"
#include "places/zones.h"
#include "rig/solve_arm.h"
#include "time/zone.h"

/* A host that does not know the zone shows UTC, unless typed times were to be read in it. */
static es_status follow_place(es_settings *settings, const es_world *world, bool on_earth, es_error *error) {
    const es_ground_arm *arm = &settings->framing.ground;
    settings->zone[0] = '\0';
    if (!on_earth || isnan(arm->latitude) || isnan(arm->longitude)) return ES_OK;
    ES_TRY(es_zone_at(es_world_pack(world), arm->latitude, arm->longitude, settings->zone, error));
    if (settings->zone_source == ES_ZONE_SHOWN &&
        es_zone_offset(es_world_host(world), settings->zone, es_world_time(world), &(int){0}, NULL) != ES_OK)
        settings->zone[0] = '\0';
    return ES_OK;
}

static es_zone_source source_of(const es_request *request, const es_site *site) {
    const es_settings *settings = &request->settings;
    if (ES_LATEST(request, ES_KEY_ZONE))
        return es_is_word(settings->zone, "auto") ? ES_ZONE_AUTO
               : settings->zone[0]                ? ES_ZONE_CHOSEN
                                                  : ES_ZONE_SHOWN;
    if (!site || settings->zone_source == ES_ZONE_AUTO) return settings->zone_source;
    return site->name[0] ? ES_ZONE_OF_NAME : ES_ZONE_SHOWN;
}

es_status es_request_solve_zone(es_request *request, const es_world *world, const es_site *site,
                                es_error *error) {
    es_settings *settings = &request->settings;
    settings->zone_source = source_of(request, site);
    if (settings->zone_source == ES_ZONE_CHOSEN || !ES_LATEST(request, ES_GROUND_PLACE_KEYS, ES_KEY_ZONE))
        return ES_OK;
    es_format(settings->zone, sizeof settings->zone, "%s", site ? site->zone : "");
    if (settings->zone[0] || settings->zone_source == ES_ZONE_SHOWN) return ES_OK;
    es_object subject;
    const bool stands = ES_LATEST(request, ES_GROUND_PLACE_KEYS) || settings->framing.arm == ES_ARM_SURFACE;
    ES_TRY(es_blame("address (at)",
                    es_resolve_seeded(world, es_settings_seed(settings), settings->address, &subject, error),
                    error));
    return follow_place(settings, world, stands && es_is_earth(subject), error);
}

es_status es_solve_zone(const es_request *request, es_observatory *solved, bool stood, es_error *error) {
    es_settings *settings = &solved->settings;
    const bool moved = !stood || ES_LATEST(request, ES_GROUND_PLACE_KEYS, ES_KEY_ZONE);
    const bool named =
        settings->zone[0] && ES_LATEST(request, ES_KEY_SITE) && settings->zone_source == ES_ZONE_OF_NAME;
    if (settings->zone_source == ES_ZONE_CHOSEN || !moved || named) return ES_OK;
    return follow_place(settings, solved->system.world, es_is_earth(es_observatory_object(solved)), error);
}
