#include "render/body_plan.h"

#include <stdio.h>

#include "astro/body_class.h"
#include "render/waves.h"
#include "scene/reflectance.h"

es_body_plan es_body_plan_of(const es_scene *scene, const es_scene_body *seen) {
    es_body_plan plan = {.seen = seen, .view = es_globe_view_of(scene, seen), .home = seen == scene->home};
    plan.height_m = plan.home ? scene->eye.height_m : INFINITY;
    plan.cloud_share =
        es_smoothstep(ES_CLOUD_SHELL_M, 1.25 * ES_CLOUD_SHELL_M,
                      plan.height_m - (plan.home && scene->pose.on_ground
                                           ? fmax(scene->pose.ground.height_m - 0.75 * ES_CLOUD_SHELL_M, 0)
                                           : 0));
    /* A small disc gets enough samples a pixel to hold its light wherever it falls. */
    plan.samples = (int)es_clamp(ceil(64 / seen->diameter_px), 1, 24);
    const double top_m = plan.home && scene->in_air ? scene->air.top_m : 0;
    if (es_has_deck(seen->body))
        plan.deck_share = top_m > 0 ? es_smoothstep(0.5 * top_m, top_m, plan.height_m)
                                    : !plan.home || !es_is_landable(seen->body);
    return plan;
}

static bool has_sea(const es_body_plan *plan) {
    if (plan->terrain) return plan->sea_in_view;
    return plan->seen->body->sea_share > 0 && !plan->seen->body->projected && plan->deck_share == 0 &&
           plan->view.lift_m < 50; /* raised ground is dry */
}

bool es_body_plan_waves(const es_body_plan *plan) {
    return has_sea(plan) && plan->height_m < ES_WAVES_SEEN_M;
}

static double dip_of(const es_body_plan *plan) {
    const double radius_m = plan->seen->body->radii_m.x;
    return acos(radius_m / (radius_m + fmax(plan->height_m - plan->view.lift_m, 0)));
}

int es_body_plan_step(const es_body_plan *plan, const es_scene *scene) {
    const es_projection *projection = &scene->projection;
    const bool applies =
        plan->home && scene->quality != ES_QUALITY_HIGH && plan->cloud_share == 0 && !plan->seen->body->rings;
    if (!applies || projection->kind != ES_RECTILINEAR || projection->y_per_radian < 200) return 1;
    const es_vec3 up = es_apply(scene->pose.icrf_to_camera, es_scene_up(scene));
    const double tilt = fabs(up.x) / fmax(fabs(up.y), 0.5) + dip_of(plan);
    const int most = plan->terrain || es_body_plan_waves(plan) ? 3 + (scene->quality == ES_QUALITY_LOW)
                     : scene->cloud_field                      ? 4
                                                               : 8;
    return (int)es_clamp(0.6 / fmax(tilt, 1e-3), 1, most);
}

/* Whether the star is well up, or far down, for all the ground in view. */
static double star_altitude_margin(const es_body_plan *plan) {
    if (!plan->home) return 0;
    const double altitude = ES_PI / 2 - es_angle(plan->seen->star.direction, plan->seen->eye_m);
    return copysign(fmax(0, fabs(altitude) - dip_of(plan) - 4 * ES_DEGREE), altitude);
}

static bool shows_slopes(const es_body_plan *plan, const es_scene *scene) {
    const double finest_texel = ES_TAU / 4096;
    if (!plan->terrain)
        return !plan->seen->body->air || (scene->quality == ES_QUALITY_HIGH && plan->cloud_share > 0);
    /* Terrain takes over where its cells are under a third of a texel. */
    return !plan->home || (2 * dip_of(plan) + 0.1) / plan->cells_away > 0.45 * finest_texel;
}

unsigned es_body_plan_layers(const es_body_plan *plan, const es_scene *scene) {
    const bool aloft = plan->cloud_share > 0;
    return (!es_has_deck(plan->seen->body) || plan->deck_share > 0) << ES_MAP_COLOUR |
           aloft << ES_MAP_CLOUDS | (aloft && star_altitude_margin(plan) <= 0) << ES_MAP_LIGHTS |
           (plan->terrain || has_sea(plan)) << ES_MAP_SEA | shows_slopes(plan, scene) << ES_MAP_NORMALS;
}

void es_body_plan_defines(const es_body_plan *plan, const es_scene *scene,
                          char defines[ES_BODY_DEFINES_TEXT]) {
    const es_map_window *const *shown = plan->look->shown;
    const es_scene_body *seen = plan->seen;
    const double star_margin = star_altitude_margin(plan);
    const bool from_low = plan->cloud_share == 0 && scene->quality != ES_QUALITY_HIGH;
    const struct {
        bool on;
        const char *name;
    } options[] = {
        {!plan->home, "FROM_AFAR"},
        {plan->samples > 1, "MANY_SAMPLES"},
        {seen->body->surface == ES_SURFACE_TEMPERATE, "MATTE"},
        {plan->deck_share > 0, "DECK"},
        {plan->terrain, "TERRAIN"},
        {star_margin < -20 * ES_DEGREE && seen->body->air == ES_AIR_EARTH, "NO_STAR"},
        {es_luminance(seen->shine.lux) == 0 || (star_margin > 0 && !seen->occluder_count && seen->body->air),
         "NO_SHINE"},
        {shown[ES_MAP_COLOUR], "COLOUR_MAP"},
        {shown[ES_MAP_CLOUDS], "CLOUD_MAP"},
        {shown[ES_MAP_LIGHTS], "LIGHT_MAP"},
        {plan->terrain && seen->body->sea_share > 0, "COASTS"},
        {has_sea(plan), "SEA"},
        {shown[ES_MAP_SEA], "SEA_MAP"},
        {es_body_plan_waves(plan), "WAVES"},
        {shown[ES_MAP_NORMALS], "SLOPE_MAP"},
        {plan->look->rings.id, "RINGS"},
        {!from_low && es_appearance_magnified(plan->look, plan->region), "MAGNIFIED"},
    };
    defines[0] = '\0';
    for (int index = 0, length = 0; index < ES_COUNT(options); index++)
        if (options[index].on)
            length += snprintf(defines + length, ES_BODY_DEFINES_TEXT - length, "%s ", options[index].name);
}
