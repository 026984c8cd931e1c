#include "scene/globe_view.h"

es_globe_view es_globe_view_of(const es_scene *scene, const es_scene_body *body) {
    const bool home = body == scene->home;
    es_globe_view view = {.lift_m = home ? es_scene_ground_height_m(scene) : 0};
    view.radii_m = es_add(body->body->radii_m, (es_vec3){view.lift_m, view.lift_m, view.lift_m});
    const es_vec3 eye = es_div(body->eye_m, view.radii_m);
    const es_vec3 forward = es_scale(es_unit(eye), -1), side = es_perpendicular(forward);
    view.globe_to_view = (es_mat3){{side, es_cross(forward, side), forward}};
    view.distance = es_length(eye);
    view.tangent_squared = (view.distance - 1) * (view.distance + 1);
    /* A raised ellipsoid is centimetres off one of the same height everywhere, which matters underfoot. */
    const double above = home ? (scene->eye.height_m - view.lift_m) / view.radii_m.x : INFINITY;
    if (above < 1e-5) view.tangent_squared = 2 * above;
    view.tangent_squared = fmax(view.tangent_squared, 1e-10);

    const double size = view.radii_m.x;
    const es_mat3 squash = es_scaling(es_div((es_vec3){size, size, size}, view.radii_m));
    const es_mat3 unbend =
        home ? es_identity() : es_scene_unbending(scene, body->sight.apparent, body->angular_radius);
    view.camera_to_view =
        es_compose(es_compose(view.globe_to_view, squash), es_compose(body->camera_to_body, unbend));
    return view;
}

es_pixel_box es_level_ground_bounds(const es_scene *scene) {
    const es_scene_body *home = scene->home;
    const bool low = scene->eye.height_m < 0.01 * home->body->radii_m.x;
    const es_vec3 axis = low ? es_scale(es_scene_up(scene), -1) : home->sight.apparent;
    return es_cone_bounds(&scene->projection, (es_cone){es_apply(scene->pose.icrf_to_camera, axis),
                                                        low ? ES_PI / 2 + es_scene_highest_level_ground(scene)
                                                            : home->angular_radius});
}

es_pixel_box es_body_bounds(const es_scene *scene, const es_scene_body *body) {
    const es_mat3 camera = scene->pose.icrf_to_camera;
    const double relief_m = es_terrain_relief_m(body->body, &scene->pose.terrain);
    const double outer_m = es_largest_radius(body->body) + relief_m;
    const double reach =
        fmax(body->angular_radius,
             outer_m < body->sight.distance_m ? asin(outer_m / body->sight.distance_m) : ES_PI);
    if (body != scene->home || body->body->rings) {
        const es_vec3 seen =
            body == scene->home ? body->sight.apparent : es_scene_bend(scene, body->sight.apparent);
        if (ES_PI / 2 - es_angle(seen, es_scene_up(scene)) + reach < es_scene_lowest_sky(scene))
            return (es_pixel_box){0};
        return es_cone_bounds(&scene->projection, (es_cone){es_apply(camera, seen), reach});
    }
    /* The home's air is drawn with the sky, so only its ground is left. */
    if (relief_m == 0) return es_level_ground_bounds(scene);
    return es_cone_bounds(&scene->projection, (es_cone){es_apply(camera, body->sight.apparent), reach});
}

/* The point of the unit sphere that a pixel shows or, past the limb, the nearest to its ray. */
static es_vec3 point_seen(const es_scene *scene, const es_globe_view *view, double x, double y,
                          double *range) {
    const es_vec3 ray = es_unit(es_apply(view->camera_to_view, es_unproject(&scene->projection, x, y)));
    const double along = view->distance * ray.z, out = view->distance * hypot(ray.x, ray.y);
    const double half_chord = ray.z > 0 && out < 1 ? sqrt(1 - out * out) : 0;
    const double across =
        half_chord > 0 ? 0 : sqrt(view->tangent_squared) / view->distance / fmax(hypot(ray.x, ray.y), 1e-300);
    *range = half_chord > 0 ? view->tangent_squared / (along + half_chord) : sqrt(view->tangent_squared);
    const es_vec3 limb = {ray.x * across, ray.y * across, -1 / view->distance};
    const es_vec3 hit = {ray.x * *range, ray.y * *range, -out * out / view->distance - half_chord * ray.z};
    const es_vec3 point = es_unapply(view->globe_to_view, half_chord > 0 ? hit : limb);
    return es_unit(es_div(point, view->radii_m));
}

es_map_region es_visible_region(const es_scene *scene, const es_globe_view *view, es_pixel_box box) {
    enum { STEPS = 16 };
    double range = 0;
    const double middle =
        es_longitude(point_seen(scene, view, box.x + box.width / 2.0, box.y + box.height / 2.0, &range));
    double west = 0, east = 0, south = ES_PI, north = -ES_PI, nearest = INFINITY;
    for (int row = 0; row <= STEPS; row++)
        for (int column = 0; column <= STEPS; column++) {
            const es_vec3 normal = point_seen(scene, view, box.x + (double)box.width * column / STEPS,
                                              box.y + (double)box.height * row / STEPS, &range);
            const double longitude = remainder(es_longitude(normal) - middle, ES_TAU);
            west = fmin(west, longitude);
            east = fmax(east, longitude);
            south = fmin(south, es_latitude(normal));
            north = fmax(north, es_latitude(normal));
            nearest = fmin(nearest, range);
        }
    /* For what lies between the samples, for clouds and hills past the horizon, and for filtering. */
    const double margin = 0.04 * (north - south) + 0.03;
    const bool round_pole = east - west > ES_PI || fmax(north, -south) + margin > 0.47 * ES_PI;
    if (round_pole && east - west > ES_PI) {
        if (north > -south)
            north = ES_PI / 2;
        else
            south = -ES_PI / 2;
    }
    const double sideways = round_pole ? ES_PI : margin / cos(fmax(north, -south));
    return (es_map_region){.left = 0.5 + (middle + west - sideways) / ES_TAU,
                           .right = 0.5 + (middle + east + sideways) / ES_TAU,
                           .top = fmax(0, 0.5 - (north + margin) / ES_PI),
                           .bottom = fmin(1, 0.5 - (south - margin) / ES_PI),
                           .finest = nearest / scene->projection.y_per_radian};
}
