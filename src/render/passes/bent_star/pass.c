/* The red ring round a planet with air that hides the star: the light that makes its eclipsed moon copper. */
#include "render/passes/body_plan.h"
#include "render/passes/drawing.h"
#include "scene/lighting.h"

/* The umbra's rings hold for small angles. */
static const double WIDEST = 0.2;

static void bind_rings(es_gpu *gpu, const es_umbra *umbra, es_rgb radiance, double radius_m) {
    float light[ES_UMBRA_RINGS][4], heights[ES_UMBRA_RINGS];
    for (int ring = 0; ring < ES_UMBRA_RINGS; ring++) {
        const double round_m = ES_TAU * (radius_m + umbra->height_m[ring]);
        const es_rgb line =
            es_rgb_scale(es_rgb_mul(radiance, umbra->area_m2[ring]), 1 / (round_m * radius_m));
        light[ring][0] = (float)line.r, light[ring][1] = (float)line.g, light[ring][2] = (float)line.b;
        light[ring][3] = (float)(umbra->lands_m[ring] / radius_m);
        heights[ring] = (float)(umbra->height_m[ring] / radius_m);
    }
    es_set_vec4s(gpu, "ring_light", light[0], ES_UMBRA_RINGS);
    es_set_vec4s(gpu, "ring_heights", heights, ES_UMBRA_RINGS / 4);
}

static void draw(void *memory, es_drawing *drawing, es_body_plan *plan) {
    (void)memory;
    const es_scene_body *body = plan->seen;
    const es_scene *scene = drawing->scene;
    const es_scene_body *star = scene->star;
    const es_vec3 toward = body->sight.apparent, side = es_perpendicular(toward);
    const double radius_m = body->body->radii_m.x, distance_m = body->sight.distance_m,
                 size = radius_m / distance_m;
    if (!body->body->air || !scene->environment->air.enabled || !scene->environment->sun.disc ||
        size > WIDEST || distance_m > star->sight.distance_m ||
        es_angle(toward, star->sight.apparent) > 1.1 * size + star->angular_radius)
        return;
    const es_occluder planet = {(int)(body - scene->bodies), es_scale(toward, distance_m), radius_m};
    const es_umbra umbra =
        es_scene_umbra(scene, &planet, &(es_light){toward, star->angular_radius, star->lux});
    const double radius = tan(asin(size));
    const es_mat3 to_plane = {{side, es_cross(toward, side), es_scale(toward, radius)}};
    const es_vec3 place = es_apply(to_plane, star->sight.apparent),
                  pole = es_apply(to_plane, body->body->spin.pole);

    es_gpu *gpu = drawing->gpu;
    es_drawing_use(drawing, NULL, "");
    es_set_mat3(gpu, "camera_to_plane", es_compose(to_plane, es_transpose(scene->pose.icrf_to_camera)));
    es_set_vec4(gpu, "bent_star", place.x / place.z, place.y / place.z, star->angular_radius / radius,
                1 / (radius * scene->projection.y_per_radian));
    es_set_vec4(gpu, "outline", pole.x, pole.y, body->body->radii_m.z / radius_m,
                umbra.radius_m / radius_m - 1);
    bind_rings(gpu, &umbra, es_rgb_scale(star->lux, 1 / (ES_PI * es_square(star->angular_radius))), radius_m);
    es_drawing_fill(drawing, plan->bounds);
}

const es_pass es_bent_star_pass = {.name = "bodies",
                                   .fragment = "bent_star.frag.glsl",
                                   .inputs = ES_INPUTS_OF_SKY,
                                   .light = ES_LIGHT_SURFACE,
                                   .blend = ES_OVER,
                                   .draw_body = draw};
