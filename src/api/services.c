/* What a view has had from the services, and what it could have. */
#include "earthshine/services.h"

#include <string.h>

#include "api/view.h"
#include "astro/solar/activity.h"
#include "astro/world.h"
#include "base/number.h"
#include "scene/globe_view.h"

enum { EARTH_NAIF = 399 };
static const double FILLS_PX = 200;       /* a smaller disc is drawn from the pack alone */
static const double NEAR_GROUND_M = 20e3; /* from higher up, the pack's own heights are most of what shows */

static bool shows(const es_view *view, int naif_id) {
    if (!naif_id || es_observatory_subject(&view->picture)->naif_id == naif_id) return true;
    const es_scene *scene = view->graphics.renderer ? es_renderer_scene(view->graphics.renderer) : NULL;
    for (int index = 0; scene && index < scene->body_count; index++)
        if (scene->bodies[index].body->naif_id == naif_id && scene->bodies[index].diameter_px > FILLS_PX)
            return true;
    return false;
}

const char *es_view_credit(const es_view *view, char credit[ES_CREDIT_TEXT]) {
    const es_service *service = NULL;
    credit[0] = '\0';
    for (int index = 0; (service = es_service_at(index)); index++)
        if (es_pack_owes_credit(es_world_pack(view->world), service) && shows(view, service->naif_id) &&
            !strstr(credit, service->credit))
            es_append(credit, ES_CREDIT_TEXT, "; ", "%s", service->credit);
    return credit;
}

bool es_view_invents_spots(const es_view *view) {
    if (!view->graphics.renderer) return false;
    const es_scene *scene = es_renderer_scene(view->graphics.renderer);
    return scene->star && es_star_shows_spots(scene->star->body, scene->star->diameter_px) &&
           scene->star_seen > 0 && es_body_bounds(scene, scene->star).width > 0;
}

bool es_view_invents_ground(const es_view *view) {
    const es_settings *settings = &view->picture.settings;
    const es_ground_arm *arm = &settings->framing.ground;
    if (settings->framing.arm != ES_ARM_SURFACE || settings->terrain.kind != ES_TERRAIN_DETAILED ||
        es_observatory_subject(&view->picture)->naif_id != EARTH_NAIF || arm->height_m > NEAR_GROUND_M ||
        es_skybox_is_shown(&settings->environment.skybox) || !view->graphics.renderer)
        return false;
    const es_scene *scene = es_renderer_scene(view->graphics.renderer);
    return scene->home && es_level_ground_bounds(scene).width > 0 &&
           !es_dem_covers(&view->heights, arm->latitude * ES_DEGREE, arm->longitude * ES_DEGREE);
}
