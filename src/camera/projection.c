#include "camera/projection.h"

#include "base/units.h"

double es_projection_reach(es_projection_kind kind, double angle) {
    return kind == ES_RECTILINEAR ? tan(angle) : kind == ES_STEREOGRAPHIC ? 2 * tan(angle / 2) : angle;
}

double es_projection_angle(es_projection_kind kind, double reach) {
    return kind == ES_RECTILINEAR     ? atan(reach)
           : kind == ES_STEREOGRAPHIC ? 2 * atan(reach / 2)
                                      : fmin(reach, ES_PI);
}

es_projection es_projection_of(es_projection_kind kind, int width, int height, double pixels_per_radian) {
    const bool sphere = kind == ES_EQUIRECT;
    return (es_projection){.kind = kind,
                           .width = width,
                           .height = height,
                           .whole_width = width,
                           .whole_height = height,
                           .axis_x = width / 2.0,
                           .axis_y = height / 2.0,
                           .x_per_radian = sphere ? width / ES_TAU : pixels_per_radian,
                           .y_per_radian = sphere ? height / ES_PI : pixels_per_radian};
}

es_projection es_projection_tile(es_projection whole, int x, int y, int width, int height) {
    whole.axis_x -= x;
    whole.axis_y -= y;
    whole.width = width;
    whole.height = height;
    return whole;
}

es_projection es_projection_whole(es_projection tile) {
    tile.width = tile.whole_width;
    tile.height = tile.whole_height;
    tile.axis_x = tile.width / 2.0;
    tile.axis_y = tile.height / 2.0;
    return tile;
}

bool es_project(const es_projection *projection, es_vec3 direction, es_image_point *point) {
    const double forward = -direction.z;
    double u = 0, v = 0,
           shrink = 1; /* the place in radians at the axis's scale, and the pixel's relative size */
    if (projection->kind == ES_RECTILINEAR) {
        if (forward < 1e-6) return false;
        u = direction.x / forward;
        v = direction.y / forward;
        shrink = forward * forward * forward;
    } else if (projection->kind == ES_STEREOGRAPHIC) {
        const double nearness = (1 + forward) / 2;
        if (nearness < 1e-6) return false;
        u = direction.x / nearness;
        v = direction.y / nearness;
        shrink = nearness * nearness;
    } else if (projection->kind == ES_FISHEYE) {
        const double sine = hypot(direction.x, direction.y), angle = atan2(sine, forward);
        shrink = angle > 0 ? sine / angle : 1;
        if (shrink < 1e-6) return false;
        u = direction.x / shrink;
        v = direction.y / shrink;
    } else {
        const double level = hypot(direction.x, forward);
        u = atan2(direction.x, forward);
        v = atan2(direction.y, level);
        shrink = fmax(level, 0.5 / projection->y_per_radian); /* the row at the pole has an area too */
    }
    if (projection->distortion.held > 0) {
        const double r_squared = u * u + v * v,
                     factor = es_distortion_factor(&projection->distortion, r_squared);
        u *= factor, v *= factor;
        shrink /= factor * es_distortion_slope(&projection->distortion, r_squared);
    }
    *point = (es_image_point){projection->axis_x + u * projection->x_per_radian,
                              projection->axis_y + v * projection->y_per_radian,
                              shrink / (projection->x_per_radian * projection->y_per_radian)};
    return true;
}

es_vec3 es_unproject(const es_projection *projection, double x, double y) {
    double u = (x - projection->axis_x) / projection->x_per_radian;
    double v = (y - projection->axis_y) / projection->y_per_radian;
    if (projection->distortion.held > 0) {
        const double undoing = es_distortion_undoing(&projection->distortion, hypot(u, v));
        u *= undoing, v *= undoing;
    }
    if (projection->kind == ES_RECTILINEAR) return es_unit((es_vec3){u, v, -1});
    if (projection->kind == ES_STEREOGRAPHIC) return es_unit((es_vec3){u, v, (u * u + v * v) / 4 - 1});
    if (projection->kind == ES_EQUIRECT) return (es_vec3){cos(v) * sin(u), sin(v), -cos(v) * cos(u)};
    const double angle = hypot(u, v), shrink = angle > 0 ? sin(angle) / angle : 1;
    return (es_vec3){u * shrink, v * shrink, -cos(angle)};
}

es_cone es_projection_cone(const es_projection *projection, double margin_px) {
    const double half_x = projection->width / 2.0, half_y = projection->height / 2.0;
    /* No projection has pixels wider than those on its axis, but for its distortion. */
    const double reach =
        (1 + projection->distortion.swell) * hypot((half_x + margin_px) / projection->x_per_radian,
                                                   (half_y + margin_px) / projection->y_per_radian);
    es_cone cone = {es_unproject(projection, half_x, half_y), fmin(reach, ES_PI)};
    if (projection->kind == ES_STEREOGRAPHIC && projection->axis_x == half_x && projection->axis_y == half_y)
        cone.half_angle = es_projection_angle(projection->kind, reach);
    if (projection->kind != ES_RECTILINEAR) return cone;
    cone.half_angle = 0;
    for (int corner = 0; corner < 4; corner++) {
        const double x = corner & 1 ? projection->width + margin_px : -margin_px;
        const double y = corner & 2 ? projection->height + margin_px : -margin_px;
        cone.half_angle = fmax(cone.half_angle, es_angle(cone.axis, es_unproject(projection, x, y)));
    }
    return cone;
}

es_projection es_projection_shrunk(es_projection projection, int factor) {
    projection.width = (projection.width + factor - 1) / factor;
    projection.height = (projection.height + factor - 1) / factor;
    projection.whole_height = (projection.whole_height + factor - 1) / factor;
    projection.whole_width = (projection.whole_width + factor - 1) / factor;
    projection.axis_x /= factor;
    projection.axis_y /= factor;
    projection.x_per_radian /= factor;
    projection.y_per_radian /= factor;
    return projection;
}
