#include "site_light.h"

#include "rig/observatory.h"

es_status invocation_open_site(invocation *call, es_observatory *site, es_error *error) {
    const es_observatory *solved = NULL;
    ES_TRY(invocation_observatory(call, &solved, error));
    *site = *solved;
    if (site->settings.framing.arm != ES_ARM_SURFACE || invocation_text(call, "terrain") ||
        invocation_text(call, "picture") || invocation_text(call, "preset"))
        return ES_OK;
    site->settings.terrain.kind = ES_TERRAIN_OFF;
    site->settings.framing.ground.elevation_m = site->ground_m;
    return ES_OK;
}
