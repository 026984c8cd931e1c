#include "render/shadow.h"

const char *es_shadow_defines(const es_scene_body *body) {
    return body->occluder_count ? "ECLIPSE" : "";
}

void es_shadow_bind(es_gpu *gpu, const es_scene *scene, const es_scene_body *body) {
    (void)scene;
    const double per_metre = 1 / body->body->radii_m.x;
    es_set_vec3(gpu, "globe_shape", es_scale(body->body->radii_m, per_metre));
    es_set_vec3(gpu, "star_direction", body->star.direction);
    es_set_float(gpu, "star_radius", body->star.angular_radius);

    float across[ES_MOST_OCCLUDERS * 4], along[ES_MOST_OCCLUDERS] = {0};
    for (int index = 0; index < body->occluder_count; index++) {
        const es_vec3 centre = es_scale(body->occluders[index].centre_m, per_metre);
        const double distance = es_dot(centre, body->star.direction);
        const es_vec3 side = es_add_scaled(centre, body->star.direction, -distance);
        along[index] = (float)distance;
        across[4 * index] = (float)side.x;
        across[4 * index + 1] = (float)side.y;
        across[4 * index + 2] = (float)side.z;
        across[4 * index + 3] = (float)(body->occluders[index].radius_m * per_metre);
    }
    es_set_vec4s(gpu, "occluder_across", across, body->occluder_count);
    es_set_vec4s(gpu, "occluder_along", along, 1);
    es_set_int(gpu, "occluder_count", body->occluder_count);
}
