#include "render/passes/globe/cover.h"

#include "scene/scene_air.h"

enum { LEAST_SIDE_PX = 128, LEAST_BAND_PX = 16, CELL_PX = 4, RIM_POINTS = 96, SPARE_PX = 2 };

static es_pixel_box band_between(es_pixel_box band, double left, double right) {
    const double low = fmax(floor(left), band.x), high = fmin(ceil(right), band.x + band.width);
    return high > low ? (es_pixel_box){(int)low, band.y, (int)(high - low), band.height} : (es_pixel_box){0};
}

/* How near the ray through a pixel position comes to the centre, in radii. */
static double passing(const es_projection *frame, const es_globe_view *view, double x, double y) {
    const es_vec3 ray = es_unit(es_apply(view->camera_to_view, es_unproject(frame, x, y)));
    return view->distance * (ray.z > 0 ? sqrt(ray.x * ray.x + ray.y * ray.y) : 1);
}

/* A globe's image is convex. So a cell is within it if its corners are, and it bulges past the corners of a
 * cell by no more than `bulge`. */
static void cover_globe(es_cover *cover, int index, es_pixel_box band, const es_scene *scene,
                        const es_body_plan *plan, double inner, double outer) {
    const es_projection *frame = &scene->projection;
    double ends[2][2] = {{INFINITY, -INFINITY}, {INFINITY, -INFINITY}};
    const double radius_px = frame->y_per_radian / plan->view.distance;
    const double bulge = (es_square(band.height + CELL_PX) / (8 * radius_px) + SPARE_PX) / radius_px;
    for (int x = band.x; x < band.x + band.width + CELL_PX; x += CELL_PX) {
        const double under = passing(frame, &plan->view, x, band.y),
                     over = passing(frame, &plan->view, x, band.y + band.height);
        const bool holds[] = {fmin(under, over) < outer + bulge,
                              fmax(under, over) < inner - SPARE_PX / radius_px};
        for (int kind = 0; kind < 2; kind++)
            if (holds[kind]) ends[kind][0] = fmin(ends[kind][0], x), ends[kind][1] = x;
    }
    cover->touched[index] = cover->globe[index] =
        band_between(band, ends[0][0] - CELL_PX, ends[0][1] + CELL_PX);
    cover->within[index] = band_between(band, ends[1][0], ends[1][1]);
}

/* A polygon round the rings' outer edge. False where some of it has no image. */
static bool outline_rings(const es_scene *scene, const es_body_plan *plan, es_image_point rim[RIM_POINTS]) {
    const es_globe_view *view = &plan->view;
    const es_mat3 to_camera = es_inverse(view->camera_to_view);
    const double radius = sin(plan->seen->angular_radius) * view->distance * 1.01;
    for (int index = 0; index < RIM_POINTS; index++) {
        const es_vec3 point =
            es_apply(view->globe_to_view, es_scale(es_direction(ES_TAU * index / RIM_POINTS, 0), radius));
        const es_vec3 ray = es_unit(es_apply(to_camera, es_add(point, (es_vec3){0, 0, view->distance})));
        if (ray.z > -0.05 || !es_project(&scene->projection, ray, &rim[index])) return false;
    }
    return true;
}

static es_pixel_box rings_in(es_pixel_box band, const es_image_point rim[RIM_POINTS]) {
    const double low = band.y - SPARE_PX, high = band.y + band.height + SPARE_PX;
    double left = INFINITY, right = -INFINITY;
    for (int index = 0; index < RIM_POINTS; index++) {
        const es_image_point *from = &rim[index], *to = &rim[(index + 1) % RIM_POINTS];
        if (fmax(from->y, to->y) < low || fmin(from->y, to->y) > high) continue;
        left = fmin(left, fmin(from->x, to->x)), right = fmax(right, fmax(from->x, to->x));
    }
    return band_between(band, left - SPARE_PX, right + SPARE_PX);
}

es_cover es_cover_of(const es_scene *scene, const es_body_plan *plan) {
    const es_pixel_box box = plan->to_light;
    const es_body *body = plan->seen->body;
    const es_vec3 radii_m = plan->view.radii_m;
    es_cover cover = {1, {box}, {box}, {{0}}};
    es_image_point rim[RIM_POINTS];
    es_air air;
    const double least_m = fmin(radii_m.x, fmin(radii_m.y, radii_m.z));
    const double relief = plan->terrain ? es_terrain_relief_m(body, &scene->pose.terrain) / least_m : 0;
    const double outer = 1 + relief + (es_scene_air(scene, body, &air) ? air.top_m / least_m : 0);
    if (fmin(box.width, box.height) < LEAST_SIDE_PX || scene->projection.kind != ES_RECTILINEAR ||
        scene->projection.distortion.held > 0 || plan->view.distance < 1 + 3 * fmax(relief, 0.005) ||
        2 * scene->projection.y_per_radian < LEAST_SIDE_PX * plan->view.distance ||
        (body->rings && !outline_rings(scene, plan, rim)))
        return cover;
    const int tall = LEAST_BAND_PX * (1 + (box.height - 1) / (LEAST_BAND_PX * ES_MOST_BANDS));
    cover.count = (box.height + tall - 1) / tall;
    for (int index = 0; index < cover.count; index++) {
        const es_pixel_box band =
            es_box_overlap((es_pixel_box){box.x, box.y + index * tall, box.width, tall}, box);
        cover_globe(&cover, index, band, scene, plan, 1 - relief, outer);
        const es_pixel_box rings = body->rings ? rings_in(band, rim) : (es_pixel_box){0};
        cover.touched[index] = es_box_union(cover.touched[index], rings);
        if (rings.width) cover.within[index] = (es_pixel_box){0};
    }
    return cover;
}
