#include "render/passes/air/shadow.h"

#include "scene/lighting.h"

enum { UMBRA_STEPS = 48 };

/* Only a moon's own planet is near enough for its air to matter. -1 for none. */
static int occluder_with_air(const es_scene *scene, const es_scene_body *body) {
    for (int index = 0; index < body->occluder_count && scene->environment->air.enabled; index++) {
        const int other = body->occluders[index].body;
        if (other == body->body->parent && scene->bodies[other].body->air) return index;
    }
    return -1;
}

const char *es_shadow_defines(const es_scene *scene, const es_scene_body *body) {
    return occluder_with_air(scene, body) >= 0 ? "ECLIPSE UMBRA" : body->occluder_count ? "ECLIPSE" : "";
}

/* The logarithm of the light, at steps that are closest on the umbra's edge: x / (|x| + knee) is even. */
static void bind_umbra(es_gpu *gpu, const es_scene *scene, const es_scene_body *body, int index) {
    const es_occluder *planet = &body->occluders[index];
    const es_umbra umbra = es_scene_umbra(scene, planet, &body->star);
    const double edge_m = fmax(planet->radius_m - umbra.star_size_m, 0), knee_m = 0.5 * umbra.star_size_m;
    const double outer_m = 1.02 * (umbra.radius_m + umbra.star_size_m) - edge_m;
    const double first = -edge_m / (edge_m + knee_m),
                 step = (outer_m / (outer_m + knee_m) - first) / (UMBRA_STEPS - 1);
    float logarithms[UMBRA_STEPS / 4][3][4];
    for (int row = 0; row < UMBRA_STEPS; row++) {
        const double place = first + row * step;
        const es_rgb share = es_umbra_share(&umbra, fmax(0, edge_m + knee_m * place / (1 - fabs(place))));
        const double least = fmax(0.02 * es_luminance(share), 1e-14); /* deep red lies outside the gamut */
        logarithms[row / 4][0][row % 4] = (float)log(share.r + least) - (float)log1p(0.02);
        logarithms[row / 4][1][row % 4] = (float)log(share.g + least) - (float)log1p(0.02);
        logarithms[row / 4][2][row % 4] = (float)log(share.b + least) - (float)log1p(0.02);
    }
    const double per_metre = 1 / body->body->radii_m.x;
    es_set_vec4s(gpu, "umbra_light", logarithms[0][0], 3 * UMBRA_STEPS / 4);
    es_set_vec4(gpu, "umbra_scale", edge_m * per_metre, knee_m * per_metre, first, 1 / step);
    es_set_int(gpu, "umbra_occluder", index);
}

void es_shadow_bind(es_gpu *gpu, const es_scene *scene, const es_scene_body *body) {
    const int with_air = occluder_with_air(scene, body);
    if (with_air >= 0) bind_umbra(gpu, scene, body, with_air);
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
