#include "render/passes/air/view.h"

#include "base/units.h"
#include "scene/scene_air.h"

es_air_horizon es_air_horizon_of(const es_medium *medium, double height_m) {
    const double altitude = asin(es_horizon_cos(medium, height_m));
    const double top_share = (medium->radius_m + medium->top_m) / (medium->radius_m + height_m);
    const double last = top_share < 1 ? -acos(top_share) : ES_PI / 2;
    return (es_air_horizon){cos(altitude), sin(altitude), tan((last - altitude) / 2),
                            tan((ES_PI / 2 + altitude) / 2)};
}

/* Skylight on the floor, with the light `turn` higher than it stands under the eye. */
static double skylight(const es_air_tables *tables, const es_light *light, es_vec3 up, double turn) {
    const double zenith_angle = es_clamp(es_angle(up, light->direction) - turn, 0, ES_PI);
    const es_rgb level =
        es_tabled_level(tables, tables->air.medium.floor_m, es_sun_column(tables, cos(zenith_angle)));
    return es_luminance(level) * es_luminance(light->lux);
}

/* A light is left out if, where it is brightest, it adds little to where the others are dimmest. */
static void choose_lights(es_air_view *view, const es_air_tables *tables, const es_scene_body *body,
                          es_vec3 up) {
    es_light star = body->star, neighbour = body->neighbour;
    star.direction = es_globe_direction(body->body, star.direction);
    neighbour.direction = es_globe_direction(body->body, neighbour.direction);
    const double reach = 0.03 - asin(es_horizon_cos(&tables->air.medium, view->height_m));
    const double night = es_luminance(es_tabled_level(tables, tables->air.medium.floor_m, ES_NIGHT_COLUMN));
    const bool mostly_lit = view->vantage == ES_AIR_AFAR && es_dot(up, star.direction) > 0 && !body->two_suns;
    const bool has_neighbour = !mostly_lit && skylight(tables, &neighbour, up, reach) >
                                                  1e-3 * (skylight(tables, &star, up, -reach) + night);
    const bool has_star = !has_neighbour || skylight(tables, &star, up, reach + 0.1) > 1e-3 * night;
    const bool neighbour_leads = has_neighbour && (!has_star || skylight(tables, &neighbour, up, reach) >
                                                                    skylight(tables, &star, up, reach));
    view->light_count = has_neighbour + has_star;
    view->lights[0] = neighbour_leads ? neighbour : star;
    view->lights[1] = neighbour_leads ? star : neighbour;
    view->star = has_star ? neighbour_leads : -1;
}

static void choose_shapes(es_air_view *view, const es_medium *medium, const es_scene *scene,
                          const es_scene_body *body) {
    static const int fineness_of[] = {[ES_QUALITY_LOW] = 3, [ES_QUALITY_MEDIUM] = 4, [ES_QUALITY_HIGH] = 7};
    int fineness = fineness_of[scene->quality];
    const int halves = view->mirrored ? 1 : 2, steps = scene->quality == ES_QUALITY_HIGH ? 40 : 28;
    if (view->vantage == ES_AIR_WITHIN) {
        view->sky = (es_table_shape){14 * fineness * halves + 1, 0, 20 * fineness, 1, steps};
        view->haze = (es_table_shape){4 * fineness * halves + 1, 4 * fineness, 4 * fineness, 8, steps / 2};
        return;
    }
    const double radius_px = body->angular_radius * scene->projection.y_per_radian;
    if (radius_px < 100) fineness = radius_px < 30 ? 1 : 3;
    /* A distant limb is a few pixels deep, and needs few rows and few steps. */
    const double limb_px = radius_px * medium->top_m / medium->radius_m;
    const bool thin = view->vantage == ES_AIR_AFAR && limb_px < 12 && scene->quality != ES_QUALITY_HIGH;
    const int columns = (thin ? 20 : 28) * fineness * halves + 1;
    view->sky = (es_table_shape){columns, 0, thin ? 20 : 12 * fineness, 1, thin ? 18 : steps};
    view->haze = (es_table_shape){columns, (thin ? 13 : 20) * fineness, 0, 1, thin ? 10 : steps / 2};
}

es_air_view es_air_view_of(const es_air_tables *tables, const es_scene *scene, const es_scene_body *body) {
    const es_medium *medium = &tables->air.medium;
    const es_vec3 eye = es_div(body->eye_m, body->body->radii_m);
    const es_vec3 up = es_length(eye) > 0 ? es_unit(eye) : (es_vec3){0, 0, 1};
    es_air_view view = {.height_m = fmax((es_length(eye) - 1) * medium->radius_m, medium->floor_m + 0.01)};
    view.vantage = body != scene->home             ? ES_AIR_AFAR
                   : view.height_m < medium->top_m ? ES_AIR_WITHIN
                                                   : ES_AIR_BELOW;
    view.radius_px = scene->projection.y_per_radian / es_length(eye);
    choose_lights(&view, tables, body, up);
    view.occluder_count = view.star < 0 ? 0 : body->occluder_count;
    for (int index = 0; index < view.occluder_count; index++) view.occluders[index] = body->occluders[index];
    view.towns.share = body == scene->home ? es_scene_towns(scene, &(es_town_eye){0}) : 0;
    view.mirrored = view.light_count == 1 && !view.occluder_count && view.towns.share == 0;

    const es_vec3 across = es_cross(up, view.lights[0].direction);
    const es_vec3 side = es_length(across) > 1e-9 ? es_unit(across) : es_perpendicular(up);
    view.globe_to_view = (es_mat3){{es_cross(side, up), side, up}};
    if (view.towns.share > 0) {
        const es_vec3 north = es_apply(body->icrf_to_body, scene->pose.observer.icrf_to_horizon.row[1]);
        view.towns.north = es_apply(view.globe_to_view, north);
    }
    choose_shapes(&view, medium, scene, body);
    return view;
}

static bool within(es_vec3 a, es_vec3 b, double reach) {
    return es_length(es_sub(a, b)) <= reach;
}

/* From afar the haze may lag the terminator by this much, and is far softer. */
static const double AFAR_LAG_PX = 4;

/* Twilight fades by a factor of e for each degree, and daylight far more slowly. */
static bool light_serves(const es_air_view *drawn, const es_air_view *wanted, int index, double slack) {
    const es_light *was = &drawn->lights[index], *is = &wanted->lights[index];
    const es_vec3 direction = es_apply(wanted->globe_to_view, is->direction);
    const double reach = wanted->vantage == ES_AIR_AFAR
                             ? fmax(3e-3, fmin(AFAR_LAG_PX / wanted->radius_px, 0.02))
                             : 1.2e-4 + 4e-3 * fmax(0, direction.z);
    return within(es_apply(drawn->globe_to_view, was->direction), direction, slack * reach) &&
           fabs(es_luminance(was->lux) - es_luminance(is->lux)) <= slack * 3e-3 * es_luminance(is->lux);
}

static bool shadows_serve(const es_air_view *drawn, const es_air_view *wanted, double slack) {
    bool serves = drawn->occluder_count == wanted->occluder_count;
    for (int index = 0; serves && index < wanted->occluder_count; index++) {
        const es_vec3 was = es_apply(drawn->globe_to_view, drawn->occluders[index].centre_m);
        const es_vec3 is = es_apply(wanted->globe_to_view, wanted->occluders[index].centre_m);
        serves = within(was, is, slack * 1e-4 * wanted->occluders[index].radius_m);
    }
    return serves;
}

static bool towns_serve(const es_air_view *drawn, const es_air_view *wanted, double slack) {
    return drawn->towns.version == wanted->towns.version &&
           fabs(drawn->towns.share - wanted->towns.share) <= slack * 0.01 * wanted->towns.share &&
           within(drawn->towns.north, wanted->towns.north, slack * 3e-3);
}

bool es_air_view_serves(const es_air_view *drawn, const es_air_view *wanted, double slack) {
    const double climb_m = fabs(drawn->height_m - wanted->height_m);
    bool serves = drawn->vantage == wanted->vantage && drawn->light_count == wanted->light_count &&
                  drawn->star == wanted->star && drawn->sky.columns == wanted->sky.columns &&
                  drawn->sky.steps == wanted->sky.steps && shadows_serve(drawn, wanted, slack) &&
                  towns_serve(drawn, wanted, slack) &&
                  climb_m <= slack * (1 + 0.004 * fabs(wanted->height_m));
    for (int index = 0; serves && index < wanted->light_count; index++)
        serves = light_serves(drawn, wanted, index, slack);
    return serves;
}
