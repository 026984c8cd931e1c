#include "rig/attitude.h"

#include <stdbool.h>

#include "base/units.h"
#include "earthshine/status.h"

es_mat3 es_attitude_axes(es_mat3 frame, es_attitude attitude) {
    const double heading = attitude.heading * ES_DEGREE, roll = attitude.roll * ES_DEGREE;
    const es_vec3 forward = es_direction(ES_PI / 2 - heading, attitude.pitch * ES_DEGREE);
    const es_vec3 right = es_turn((es_vec3){cos(heading), -sin(heading), 0}, forward, roll);
    return es_compose((es_mat3){{right, es_cross(right, forward), es_scale(forward, -1)}}, frame);
}

es_attitude es_attitude_of(es_mat3 frame, es_mat3 camera) {
    const es_vec3 right = es_apply(frame, camera.row[0]);
    const es_vec3 forward = es_scale(es_apply(frame, camera.row[2]), -1);
    const bool upright = hypot(forward.x, forward.y) < 1e-9;
    const double heading = upright ? atan2(-right.y, right.x) : atan2(forward.x, forward.y);
    const es_vec3 level = {cos(heading), -sin(heading), 0};
    const double roll = atan2(es_dot(es_cross(level, right), forward), es_dot(level, right));
    return (es_attitude){heading / ES_DEGREE, es_latitude(forward) / ES_DEGREE, roll / ES_DEGREE};
}

es_mat3 es_axes_toward(es_vec3 forward, es_vec3 up) {
    const es_vec3 across = es_cross(forward, up);
    const es_vec3 right = es_length(across) > 1e-9 ? es_unit(across) : es_perpendicular(forward);
    return (es_mat3){{right, es_cross(right, forward), es_scale(forward, -1)}};
}

es_mat3 es_axes_between(es_mat3 from, es_mat3 to, double share) {
    /* The axis is at right angles to how every row moves. That holds at a half turn too, where the sine
     * fails. */
    es_vec3 axis = {0, 0, 0}, twice_sine = {0, 0, 0};
    double trace = 0;
    for (int i = 0; i < 3; i++) {
        const int next = (i + 1) % 3;
        const es_vec3 normal = es_cross(es_sub(to.row[i], from.row[i]), es_sub(to.row[next], from.row[next]));
        if (es_length(normal) > es_length(axis)) axis = normal;
        twice_sine = es_add(twice_sine, es_cross(from.row[i], to.row[i]));
        trace += es_dot(from.row[i], to.row[i]);
    }
    axis = es_unit(axis);
    const double angle = share * atan2(es_dot(twice_sine, axis), trace - 1);
    for (int i = 0; i < 3; i++) from.row[i] = es_turn(from.row[i], axis, angle);
    return from;
}

es_vec3 es_direction_between(es_vec3 from, es_vec3 to, double share) {
    const es_vec3 normal = es_cross(from, to);
    const es_vec3 axis = es_length(normal) > 1e-14 ? es_unit(normal) : es_perpendicular(from);
    return es_turn(from, axis, share * es_angle(from, to));
}

double es_wrap_degrees(double angle) {
    const double wrapped = angle - 360 * floor(angle / 360);
    return wrapped < 360 ? wrapped : 0;
}

es_mat3 es_axes_of_device(double alpha, double beta, double gamma, double screen) {
    const double turns[] = {alpha, beta, gamma, -screen};
    const int about[] = {2, 0, 1, 2};
    es_mat3 axes = es_identity();
    for (int turn = 0; turn < ES_COUNT(turns); turn++) {
        const es_vec3 axis = axes.row[about[turn]];
        for (int row = 0; row < 3; row++)
            axes.row[row] = es_turn(axes.row[row], axis, turns[turn] * ES_DEGREE);
    }
    return axes;
}
