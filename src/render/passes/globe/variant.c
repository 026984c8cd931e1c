#include "render/passes/globe/variant.h"

#include <stdio.h>

#include "scene/reflectance.h"
#include "scene/season.h"

enum { EUROPA_NAIF = 502 };

/* Whether the star is well up, or far down, for all the ground in view. */
static double star_altitude_margin(const es_body_plan *plan) {
    if (!plan->home) return 0;
    const double altitude = ES_PI / 2 - es_angle(plan->seen->star.direction, plan->seen->eye_m);
    return copysign(fmax(0, fabs(altitude) - es_body_plan_dip(plan) - 4 * ES_DEGREE), altitude);
}

static bool shows_slopes(const es_body_plan *plan, const es_scene *scene) {
    const double finest_texel = ES_TAU / 4096;
    if (!plan->terrain)
        return !plan->seen->body->air || (scene->quality == ES_QUALITY_HIGH && plan->cloud_share > 0);
    /* Terrain takes over where its cells are under a third of a texel. */
    return !plan->home || (2 * es_body_plan_dip(plan) + 0.1) / plan->cells_away > 0.45 * finest_texel;
}

unsigned es_globe_layers(const es_body_plan *plan, const es_scene *scene) {
    const bool aloft = plan->cloud_share + plan->aloft > 0;
    return (!es_has_deck(plan->seen->body) || plan->deck_share > 0) << ES_MAP_COLOUR |
           aloft << ES_MAP_CLOUDS | (aloft && star_altitude_margin(plan) <= 0) << ES_MAP_LIGHTS |
           (plan->terrain || es_body_plan_sea(plan)) << ES_MAP_SEA |
           shows_slopes(plan, scene) << ES_MAP_NORMALS;
}

void es_globe_defines(const es_body_plan *plan, const es_appearance *appearance, const es_scene *scene,
                      char defines[ES_GLOBE_DEFINES_TEXT]) {
    const es_map_window *const *shown = appearance->shown;
    const es_scene_body *seen = plan->seen;
    const double star_margin = star_altitude_margin(plan);
    const es_season season = es_season_of(scene, seen->body);
    const bool from_low = plan->height_m < ES_CLOUD_SHELL_M && scene->quality != ES_QUALITY_HIGH;
    const struct {
        bool on;
        const char *name;
    } options[] = {
        {!plan->home, "FROM_AFAR"},
        {plan->samples > 1, "MANY_SAMPLES"},
        {seen->body->surface == ES_SURFACE_TEMPERATE, "MATTE"},
        {plan->deck_share > 0, "DECK"},
        {seen->body->surface == ES_SURFACE_ICE, seen->body->naif_id == EUROPA_NAIF ? "ICY=1.0" : "ICY=0.15"},
        {season.cos != 0 || season.sin != 0, "SEASONS"},
        {plan->terrain, "TERRAIN"},
        {star_margin < -20 * ES_DEGREE && seen->body->air == ES_AIR_EARTH, "NO_STAR"},
        {es_luminance(seen->neighbour.lux) == 0 ||
             (star_margin > 0 && !seen->occluder_count && seen->body->air && !seen->two_suns),
         "NO_NEIGHBOUR"},
        {shown[ES_MAP_COLOUR], "COLOUR_MAP"},
        {shown[ES_MAP_CLOUDS], "CLOUD_MAP"},
        {shown[ES_MAP_LIGHTS], "LIGHT_MAP"},
        {plan->terrain && seen->body->sea_share > 0, "COASTS"},
        {es_body_plan_sea(plan), "SEA"},
        {shown[ES_MAP_SEA], "SEA_MAP"},
        {es_body_plan_waves(plan), "WAVES"},
        {shown[ES_MAP_NORMALS], "SLOPE_MAP"},
        {appearance->rings.id, "RINGS"},
        {!from_low && appearance->magnified, "MAGNIFIED"},
    };
    defines[0] = '\0';
    for (int index = 0, length = 0; index < ES_COUNT(options); index++)
        if (options[index].on)
            length += snprintf(defines + length, ES_GLOBE_DEFINES_TEXT - length, "%s ", options[index].name);
}
