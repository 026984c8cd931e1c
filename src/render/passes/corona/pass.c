#include "render/passes/corona/pass.h"

#include "astro/motion/orbit.h"
#include "astro/solar/activity.h"
#include "base/random.h"
#include "render/passes/corona/limb.h"

enum { STREAMERS = 7, PROMINENCES = 5 };

static const double S10_CD_M2 = ES_V0_LUX * 1e-4 / (ES_DEGREE * ES_DEGREE); /* one V = 10 a square degree */
static const double CORONA_RADII = 12;

typedef struct corona_memory {
    es_texture limb;
    bool profiled;
} corona_memory;

static es_vec3 star_in_camera(const es_scene *scene) {
    return es_apply(scene->pose.icrf_to_camera, es_scene_bend(scene, scene->star->sight.apparent));
}

/* Helios found the light to fall as distance to the -2.3, and Pioneer 10 lost it in the asteroid belt. */
static double zodiacal_cd_m2(const es_scene *scene) {
    const double au = fmax(scene->star->sight.distance_m / ES_AU_M, 0.02);
    if (!es_is_sun(es_system_object(scene->pose.observer.system, scene->star->index))) return 0;
    return S10_CD_M2 * pow(au, -2.3) * es_smoothstep(3.5, 2, au) * scene->environment->zodiacal;
}

/* The haze of the dust is drawn by the backdrop up to this chord from the star, and inside it here. */
static double inner_chord(const es_scene *scene) {
    return fmax(fmin(CORONA_RADII * scene->star->angular_radius, 1.5), 1 / scene->projection.y_per_radian);
}

bool es_zodiacal_shows(const es_drawing *drawing) {
    const es_scene *scene = drawing->scene;
    const es_cone frame = es_projection_cone(&scene->projection, 0);
    const double nearest =
        fmax(es_angle(frame.axis, star_in_camera(scene)) - frame.half_angle, inner_chord(scene));
    const double brightest = zodiacal_cd_m2(scene) * (200 + 335 * pow(nearest, -2.5));
    return brightest > 0 &&
           (drawing->exposure->faintest_cd_m2 == 0 || brightest * drawing->exposure->scale > 2e-4);
}

void es_zodiacal_bind(es_drawing *drawing) {
    const es_scene *scene = drawing->scene;
    const es_vec3 star = star_in_camera(scene);
    const es_rgb reddened = es_rgb_mul(scene->star->body->tint, (es_rgb){1.05, 1, 0.92});
    es_set_vec4(drawing->gpu, "zodiacal_star", star.x, star.y, star.z, inner_chord(scene));
    es_set_vec3(drawing->gpu, "zodiacal_pole",
                es_apply(scene->pose.icrf_to_camera, es_icrf_to_ecliptic().row[2]));
    es_set_rgb(drawing->gpu, "zodiacal_unit", es_rgb_with_luminance(reddened, zodiacal_cd_m2(scene)));
}

/* Rows: along the star's equator and its pole as seen on the sky, and toward it. For airless directions. */
static es_mat3 icrf_to_disc(const es_scene *scene) {
    const es_scene_body *star = scene->star;
    const es_vec3 toward = star->sight.apparent, across = es_cross(star->body->spin.pole, toward);
    const es_vec3 side = es_length(across) > 1e-6 ? es_unit(across) : es_perpendicular(toward);
    return (es_mat3){{side, es_cross(toward, side), toward}};
}

/* Baily's beads need a lens that resolves a mountain, and a disc that is nearly covered. */
bool es_eclipser_prepare(es_drawing *drawing, const es_scene_body *star) {
    corona_memory *pass = drawing->memory[ES_PASS_corona];
    const es_scene *scene = drawing->scene;
    pass->profiled = false;
    if (star != scene->star || !scene->eclipser || star->diameter_px < 100) return false;
    float rises[ES_LIMB_SAMPLES], texels[ES_LIMB_SAMPLES][4] = {{0}};
    es_error error;
    const es_status status =
        es_limb_profile(drawing->pack, scene->eclipser, icrf_to_disc(scene), rises, &pass->profiled, &error);
    if (!es_drawing_accept(drawing, status, &error) || !pass->profiled) return false;
    for (int index = 0; index < ES_LIMB_SAMPLES; index++) texels[index][0] = rises[index];
    es_texture_of_floats(drawing->gpu, &pass->limb, ES_LIMB_SAMPLES, 1, texels[0]);
    return true;
}

void es_eclipser_bind(const es_drawing *drawing, const es_scene_body *star) {
    const corona_memory *pass = drawing->memory[ES_PASS_corona];
    const es_scene *scene = drawing->scene;
    es_gpu *gpu = drawing->gpu;
    if (pass->profiled) es_set_texture(gpu, "limb_profile", &pass->limb);
    const es_scene_body *front = star == scene->star ? scene->eclipser : NULL;
    const double radius = tan(fmin(star->angular_radius, 1.5));
    const es_mat3 unbend = es_scene_unbending(scene, star->sight.apparent, star->angular_radius);
    es_mat3 to_disc =
        es_compose(es_compose(icrf_to_disc(scene), es_transpose(scene->pose.icrf_to_camera)), unbend);
    to_disc.row[2] = es_scale(to_disc.row[2], radius);
    es_set_mat3(gpu, "camera_to_disc", to_disc);
    const es_vec3 centre = front ? es_apply(icrf_to_disc(scene), front->sight.apparent) : (es_vec3){0, 0, 1};
    es_set_vec4(gpu, "eclipser", centre.x / centre.z / radius, centre.y / centre.z / radius,
                front ? tan(front->angular_radius) / radius : -1e6,
                1 / (radius * scene->projection.y_per_radian));
}

/* Nobody has the corona's shape for a given day, so its features are seeded. Each waxes and wanes in a
 * month, and streamers keep to the equator while the star is quiet. */
static void bind_features(es_gpu *gpu, const es_scene *scene) {
    const double months = es_days_since_j2000(scene->pose.observer.at) / 27.3;
    const double active =
        fmin(es_star_cycle_at(scene->star->body, scene->pose.observer.at).sunspots / 130, 1);
    float features[STREAMERS + PROMINENCES][4];
    for (int index = 0; index < STREAMERS + PROMINENCES; index++) {
        const double age = months + 0.618 * index, life = sin(ES_PI * (age - floor(age)));
        es_random random = {es_hash(es_hash(scene->star->body->seed, index), (int64_t)floor(age)), 0};
        const double round = ES_TAU * (index + es_random_between(&random, -0.25, 1.25)) /
                             (index < STREAMERS ? STREAMERS : PROMINENCES);
        const double angle = atan2(sin(round) * es_mix(0.25, 1, active), cos(round));
        features[index][0] = (float)cos(angle);
        features[index][1] = (float)sin(angle);
        features[index][2] = (float)es_random_between(&random, 0.55, 1.5);
        features[index][3] = (float)(sqrt(life) * es_random_between(&random, 0.3, 1.5));
    }
    es_set_vec4s(gpu, "streamers", features[0], STREAMERS);
    es_set_vec4s(gpu, "prominences", features[STREAMERS], PROMINENCES);
    es_set_float(gpu, "activity", active);
}

/* A daylit sky is ten times as bright as the inner corona, so the pass is spared there. */
static double share_worth_drawing(const es_scene *scene) {
    if (!scene->in_air) return 1;
    const es_medium *medium = &scene->air.medium;
    const double overhead = exp(-scene->eye.height_m / medium->scale_m[ES_GAS]);
    return es_smoothstep(0.3, 0.1, overhead * scene->star_seen);
}

static void draw(void *memory, es_drawing *drawing) {
    (void)memory;
    const es_scene *scene = drawing->scene;
    const es_scene_body *star = scene->star;
    /* Stars hotter than the middle of class F have no convection to heat one. */
    if (star->diameter_px < ES_POINT_DIAMETER_PX || star->body->temperature_k > 7000) return;
    const double share = share_worth_drawing(scene);
    if (share == 0) return;
    const double radius = fmin(star->angular_radius, 1.5);
    const double limb_cd_m2 =
        1.25e-6 * es_luminance(es_star_lux(scene, star->sight.distance_m)) / (ES_PI * es_square(sin(radius)));
    if (drawing->exposure->faintest_cd_m2 > 0 && limb_cd_m2 * drawing->exposure->scale < 2e-4) return;
    const double reach = fmin(inner_chord(scene) + 2 / scene->projection.y_per_radian, 1.5);
    const es_pixel_box box = es_cone_bounds(&scene->projection, (es_cone){star_in_camera(scene), reach});
    if (!box.width ||
        asin(es_dot(star->sight.apparent, es_scene_up(scene))) + 0.02 + reach < es_scene_lowest_sky(scene))
        return;
    es_drawing_use(drawing, NULL, es_eclipser_prepare(drawing, star) ? "LIMB_PROFILE" : "");
    es_zodiacal_bind(drawing);
    es_eclipser_bind(drawing, star);
    bind_features(drawing->gpu, scene);
    es_set_rgb(drawing->gpu, "corona_unit", es_rgb_with_luminance(star->body->tint, limb_cd_m2));
    es_set_float(drawing->gpu, "corona_radii", fmin(CORONA_RADII, tan(reach) / tan(radius)));
    es_set_int(drawing->gpu, "samples",
               (int)es_clamp(ceil(48 / star->diameter_px), 1, scene->eclipser ? 6 : 1));
    es_set_float(drawing->gpu, "corona_share", share);
    es_drawing_fill(drawing, box);
}

const es_pass es_corona_pass = {.name = "corona",
                                .fragment = "corona.frag.glsl",
                                .inputs = ES_INPUTS_OF_SKY,
                                .light = ES_LIGHT_SURFACE | ES_LIGHT_EMISSIVE,
                                .blend = ES_OVER,
                                .memory_size = sizeof(corona_memory),
                                .draw_sky = draw};
