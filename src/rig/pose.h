/* Where the camera is and how it is turned: what either arm resolves to. */
#ifndef ES_RIG_POSE_H
#define ES_RIG_POSE_H

#include "astro/sight.h"
#include "terrain/foreground/horizon.h"
#include "terrain/terrain.h"

typedef struct es_pose {
    es_observer observer;
    int target;                    /* the body that is kept composed with the anchor, or -1 */
    es_mat3 icrf_to_camera;        /* rows: right, up and backward, as apparent directions with refraction */
    bool on_ground;                /* the ground arm holds it */
    es_place ground;               /* the drawn ground under the eye, when it does */
    es_terrain_settings terrain;   /* what that ground is; its pin is on the anchor */
    const es_own_horizon *horizon; /* the user's, round an eye on the Earth; or NULL */
} es_pose;

/* The camera that sees, upside down, what level water would show this one. */
static inline es_mat3 es_mirrored_camera(const es_pose *pose) {
    const es_vec3 up = pose->observer.icrf_to_horizon.row[2];
    es_mat3 camera = pose->icrf_to_camera;
    for (int row = 0; row < 3; row++)
        camera.row[row] =
            es_scale(es_add_scaled(camera.row[row], up, -2 * es_dot(camera.row[row], up)), row == 1 ? -1 : 1);
    return camera;
}

#endif
