#include "render/passes/air/pass.h"

#include <stdio.h>
#include <stdlib.h>

#include "atmosphere/eclipse.h"
#include "atmosphere/radiance.h"
#include "render/passes/air/shadow.h"
#include "render/passes/air/towns.h"
#include "render/passes/air/view.h"
#include "scene/gain.h"
#include "scene/scene_air.h"

enum { SLOTS = 4 };

typedef struct table {
    es_target all_round, glow;
} table;

typedef struct slot {
    es_gpu_air held;
    table sky, haze;
    es_air_view drawn, now;
    uint64_t used;
} slot;

typedef struct air_memory {
    slot slots[SLOTS];
    es_gpu_towns towns; /* round the home */
    uint64_t uses;
    char defines[128];
} air_memory;

/* NULL for no body, no air, or one that was not prepared. */
static slot *slot_of(air_memory *pass, const es_scene *scene, const es_scene_body *body) {
    es_air air;
    if (!body || !es_scene_air(scene, body->body, &air)) return NULL;
    for (slot *s = pass->slots; s < pass->slots + SLOTS; s++)
        if (s->held.tables && es_medium_same(&s->held.tables->air.medium, &air.medium)) return s;
    return NULL;
}

static slot *stalest_slot(air_memory *pass, const es_scene *scene) {
    const slot *home = slot_of(pass, scene, scene->home);
    slot *stalest = pass->slots + (home == pass->slots);
    for (slot *s = pass->slots; s < pass->slots + SLOTS; s++)
        if (s != home && s->used < stalest->used) stalest = s;
    return stalest;
}

static void bind_leak(es_gpu *gpu, const es_medium *medium, const es_scene_body *body) {
    const double distance_m = body->occluder_count ? es_length(body->occluders[0].centre_m) : INFINITY;
    es_set_float(gpu, "air_leak", es_shadow_leak(medium, distance_m, body->star.angular_radius));
}

static void bind_lights(es_gpu *gpu, const es_light *lights, int count, int star) {
    float directions[8] = {0}, lux[8] = {0};
    for (int index = 0; index < count; index++) {
        const es_light *light = &lights[index];
        const double toward[4] = {light->direction.x, light->direction.y, light->direction.z,
                                  light->angular_radius};
        const double colour[4] = {light->lux.r, light->lux.g, light->lux.b, index == star};
        for (int i = 0; i < 4; i++) {
            directions[4 * index + i] = (float)toward[i];
            lux[4 * index + i] = (float)colour[i];
        }
    }
    es_set_vec4s(gpu, "light_directions", directions, 2);
    es_set_vec4s(gpu, "light_lux", lux, 2);
}

static void draw_table(es_gpu *gpu, const slot *s, table *into, es_table_shape shape) {
    const es_air_view *view = &s->now;
    const int rows = (shape.below + shape.above) * shape.slices;
    es_target_ensure(gpu, &into->all_round, 2, rows, gpu->light_format);
    es_target_ensure(gpu, &into->glow, shape.columns, rows, gpu->light_format);
    es_set_vec4(gpu, "table_rows", shape.below, shape.above, shape.slices, 0);
    es_set_int(gpu, "air_steps", shape.steps);

    es_set_vec2(gpu, "table_columns", 0, 0);
    es_set_int(gpu, "light_count", 0);
    bind_lights(gpu, &(es_light){.angular_radius = -1, .lux = es_grey(1)}, 1, -1);
    es_set_texture(gpu, "all_round", &s->held.level); /* unread, but it may not be the target */
    es_gpu_fill(gpu, (es_draw){.target = &into->all_round});

    es_set_vec2(gpu, "table_columns", view->mirrored ? 0 : -1,
                (view->mirrored ? 1.0 : 2.0) / (shape.columns - 1));
    es_set_int(gpu, "light_count", view->light_count);
    bind_lights(gpu, view->lights, view->light_count, view->star);
    es_set_texture(gpu, "all_round", &into->all_round.colour);
    es_gpu_fill(gpu, (es_draw){.target = &into->glow});
}

static void draw_tables(es_gpu *gpu, slot *s, const es_gpu_towns *towns, const es_scene *scene,
                        const es_scene_body *body) {
    const es_air *air = &s->held.tables->air;
    const es_air_view *view = &s->now;
    const es_air_horizon horizon = es_air_horizon_of(&air->medium, view->height_m);
    const es_spectrum airglow = es_spectrum_scale(es_airglow_spectrum(), air->airglow_cd_m2);
    char defines[128];
    snprintf(defines, sizeof defines, "%s%s", view->occluder_count ? es_shadow_defines(scene, body) : "",
             view->towns.share > 0 ? " TOWNS" : "");
    es_gpu_use(gpu, NULL, "air_table.frag.glsl", defines);
    if (view->towns.share > 0) es_gpu_towns_bind(towns, gpu, view);
    es_gpu_air_bind(&s->held, gpu);
    es_gpu_air_bind_march(&s->held, gpu);
    es_shadow_bind(gpu, scene, body);
    bind_leak(gpu, &air->medium, body);
    es_set_mat3(gpu, "view_to_globe", es_transpose(view->globe_to_view));
    es_set_vec4(gpu, "view_eye", view->height_m, air->medium.radius_m + view->height_m,
                view->vantage == ES_AIR_AFAR, 0);
    es_set_vec4(gpu, "view_horizon", horizon.cos, horizon.sin, horizon.above, horizon.below);
    es_set_vec4(gpu, "airglow", air->airglow_m, ES_AIRGLOW_STEP, ES_AIRGLOW_SHELLS, 0);
    es_set_spectra(gpu, "airglow_spectrum", &airglow, 1);
    draw_table(gpu, s, &s->sky, view->sky);
    draw_table(gpu, s, &s->haze, view->haze);
    s->drawn = gpu->error.status == ES_OK ? *view : (es_air_view){0};
    es_gpu_pass_done(gpu, "air tables");
}

void es_air_prepare(es_drawing *drawing, const es_scene_body *body) {
    air_memory *pass = drawing->memory[ES_PASS_air];
    es_gpu *gpu = drawing->gpu;
    const es_scene *scene = drawing->scene;
    es_air air;
    if (!body || !es_scene_air(scene, body->body, &air)) return;
    slot *s = slot_of(pass, scene, body);
    if (!s) s = stalest_slot(pass, scene);
    const bool same_air = s->held.tables && es_air_same(&s->held.tables->air, &air);
    if (!es_gpu_air_hold(&s->held, gpu, &air)) {
        es_gpu_out_of_memory(gpu);
        return;
    }
    s->used = ++pass->uses;
    s->now = es_air_view_of(s->held.tables, scene, body);
    if (s->now.towns.share > 0) s->now.towns.version = es_gpu_towns_hold(&pass->towns, drawing);
    if (!same_air || !es_air_view_serves(&s->drawn, &s->now, !scene->still))
        draw_tables(gpu, s, &pass->towns, scene, body);
}

static bool is_low(const slot *s) {
    const es_medium *medium = &s->held.tables->air.medium;
    return s->now.vantage == ES_AIR_WITHIN && s->now.height_m < 0.8 * medium->scale_m[ES_GAS] &&
           medium->fog_depth == 0 && medium->scale_m[ES_AEROSOL] > 0.2 * medium->scale_m[ES_GAS];
}

static const char *shortcuts(const slot *s, const es_scene *scene, const es_scene_body *subject) {
    if (!s || scene->quality == ES_QUALITY_HIGH || subject->two_suns) return "";
    return is_low(s) ? " AIR_QUICK AIR_LOW" : " AIR_QUICK";
}

const char *es_air_defines(const es_drawing *drawing, const es_scene_body *subject) {
    air_memory *pass = drawing->memory[ES_PASS_air];
    const es_scene *scene = drawing->scene;
    static const char *const vantages[] = {[ES_AIR_WITHIN] = " SUBJECT_AIR AIR_WITHIN",
                                           [ES_AIR_BELOW] = " SUBJECT_AIR AIR_BELOW",
                                           [ES_AIR_AFAR] = " SUBJECT_AIR AIR_AFAR"};
    const slot *own = slot_of(pass, scene, subject);
    snprintf(pass->defines, sizeof pass->defines, "%s%s%s %s",
             slot_of(pass, scene, scene->home) ? "HOME_AIR" : "", own ? vantages[own->now.vantage] : "",
             shortcuts(own, scene, subject), subject ? es_shadow_defines(scene, subject) : "");
    return pass->defines;
}

static void bind_columns(es_gpu *gpu, const char *name, const slot *s, es_table_shape shape) {
    const double span = (shape.columns - 1.0) / shape.columns;
    es_set_vec3(gpu, name,
                s->now.mirrored ? (es_vec3){span, 0.5 / shape.columns, 1} : (es_vec3){span / 2, 0.5, -1});
}

static void bind_rows(es_gpu *gpu, const char *name, es_table_shape shape) {
    es_set_vec2(gpu, name, (shape.above - 1.0) / shape.above, 0.5 / shape.above);
}

static void bind_camera(es_gpu *gpu, const slot *s, const es_scene_body *home, es_mat3 camera_to_body) {
    const es_vec3 radii_m = home->body->radii_m;
    const es_mat3 body_to_globe = {{{1, 0, 0}, {0, radii_m.x / radii_m.y, 0}, {0, 0, radii_m.x / radii_m.z}}};
    es_set_mat3(gpu, "camera_to_home",
                es_compose(s->now.globe_to_view, es_compose(body_to_globe, camera_to_body)));
}

void es_air_turn_camera(const es_drawing *drawing, es_mat3 turn) {
    const es_scene_body *home = drawing->scene->home;
    const slot *s = slot_of(drawing->memory[ES_PASS_air], drawing->scene, home);
    if (s) bind_camera(drawing->gpu, s, home, es_compose(home->camera_to_body, es_transpose(turn)));
}

static void bind_home(es_gpu *gpu, const slot *s, const es_scene_body *home) {
    const es_air_horizon horizon = es_air_horizon_of(&s->held.tables->air.medium, s->now.height_m);
    bind_camera(gpu, s, home, home->camera_to_body);
    es_set_vec4(gpu, "home_horizon", horizon.cos, horizon.sin, 1 / horizon.above, 1 / horizon.below);
    bind_columns(gpu, "home_columns", s, s->now.sky);
    bind_rows(gpu, "home_rows", s->now.sky);
    es_set_texture(gpu, "home_glow", &s->sky.glow.colour);
    es_set_texture(gpu, "home_all_round", &s->sky.all_round.colour);
}

/* A low eye gives its own light to all the ground. From higher up the moon stands at a mean altitude. */
static void bind_shortcuts(es_gpu *gpu, const slot *s, const es_scene_body *subject, double ground_m) {
    const es_air_tables *tables = s->held.tables;
    const es_medium *medium = &tables->air.medium;
    const es_vec3 up = s->now.globe_to_view.row[2];
    const double star_cos = es_dot(up, es_globe_direction(subject->body, subject->star.direction));
    const double neighbour_cos =
        is_low(s) ? es_dot(up, es_globe_direction(subject->body, subject->neighbour.direction)) : 0.6;
    const double risen = es_risen_share(medium, ground_m, neighbour_cos, subject->neighbour.angular_radius);
    const double brightness = tables->air.brightness;
    es_set_rgb(gpu, "quick_neighbour",
               es_rgb_scale(es_spectrum_rgb(es_tabled_beam(tables, ground_m, neighbour_cos)), risen));
    es_set_rgb(
        gpu, "quick_neighbour_level",
        es_rgb_scale(es_tabled_level(tables, ground_m, es_sun_column(tables, neighbour_cos)), brightness));
    es_set_rgb(gpu, "quick_star_level",
               es_rgb_scale(es_tabled_level(tables, ground_m, es_sun_column(tables, star_cos)), brightness));

    const es_constituent kinds[] = {ES_GAS, ES_AEROSOL, ES_LAYER};
    es_mat3 extinction;
    for (int row = 0; row < 3; row++) {
        const double density =
            es_density(medium, kinds[row] == ES_LAYER ? s->now.height_m : 0).of[kinds[row]];
        const es_rgb per_metre = es_rgb_scale(es_spectrum_rgb(medium->extinction[kinds[row]]), density);
        extinction.row[row] = (es_vec3){per_metre.r, per_metre.g, per_metre.b};
    }
    es_set_mat3(gpu, "quick_extinction", es_transpose(extinction));
}

static es_rgb night_lux(const slot *s, const es_gpu_towns *towns, const es_scene *scene, double ground_m) {
    es_aurora aurora;
    const bool under_aurora = s->now.height_m < ES_AURORA_FOOT_M && es_scene_aurora(scene, &aurora);
    return es_rgb_add(es_rgb_add(es_tabled_level(s->held.tables, ground_m, ES_NIGHT_COLUMN),
                                 under_aurora ? es_aurora_lux(&aurora) : es_grey(0)),
                      es_rgb_scale(towns->glow.dome.level_lux, s->now.towns.share));
}

static void bind_subject(es_gpu *gpu, const slot *s, const es_gpu_towns *towns, const es_scene *scene,
                         const es_scene_body *subject) {
    const es_air_tables *tables = s->held.tables;
    const es_table_shape haze = s->now.haze;
    const double ground_m = subject == scene->home && scene->pose.on_ground ? scene->pose.ground.height_m : 0;
    es_gpu_air_bind(&s->held, gpu);
    bind_leak(gpu, &tables->air.medium, subject);
    bind_shortcuts(gpu, s, subject, ground_m);
    es_set_vec3(gpu, "star_in_globe", es_globe_direction(subject->body, subject->star.direction));
    es_set_vec3(gpu, "neighbour_in_globe", es_globe_direction(subject->body, subject->neighbour.direction));
    es_set_float(gpu, "neighbour_radius", subject->neighbour.angular_radius);
    es_set_rgb(gpu, "night_lux", night_lux(s, towns, scene, ground_m));
    es_set_mat3(gpu, "globe_to_view", s->now.globe_to_view);
    es_set_float(gpu, "air_eye_height", s->now.height_m);
    es_set_float(
        gpu, "air_sky_shared",
        1 - es_smoothstep(0.05, 0.6, (s->now.height_m - ground_m) / tables->air.medium.scale_m[ES_GAS]));
    bind_columns(gpu, "haze_columns", s, haze);
    es_set_vec4(gpu, "haze_rows", haze.below, haze.above, haze.slices, 1.0 / s->haze.glow.colour.height);
    es_set_float(gpu, "air_perspective", tables->air.perspective);
    es_set_texture(gpu, "air_beam", &s->held.beam);
    es_set_texture(gpu, "air_level", &s->held.level);
    es_set_texture(gpu, "haze_glow", &s->haze.glow.colour);
    bind_columns(gpu, "limb_columns", s, s->now.sky);
    bind_rows(gpu, "limb_rows", s->now.sky);
    es_set_texture(gpu, "limb_glow", &s->sky.glow.colour);
    es_set_texture(gpu, "limb_all_round", &s->sky.all_round.colour);
}

void es_air_bind(const es_drawing *drawing, const es_scene_body *subject) {
    air_memory *pass = drawing->memory[ES_PASS_air];
    es_gpu *gpu = drawing->gpu;
    const es_scene *scene = drawing->scene;
    const slot *home = slot_of(pass, scene, scene->home), *own = slot_of(pass, scene, subject);
    if (home) bind_home(gpu, home, scene->home);
    if (!subject) return;
    es_shadow_bind(gpu, scene, subject);
    es_set_rgb(gpu, "star_lux", subject->star.lux);
    es_set_rgb(gpu, "neighbour_lux",
               es_rgb_scale(subject->neighbour.lux, es_neighbour_gain(scene, subject, drawing->exposure)));
    es_set_vec3(gpu, "neighbour_direction", subject->neighbour.direction);
    if (own) bind_subject(gpu, own, &pass->towns, scene, subject);
}

es_rgb es_air_level_lux(void *const *memory, const es_scene *scene) {
    air_memory *pass = memory[ES_PASS_air];
    const slot *s = slot_of(pass, scene, scene->home);
    if (!s) return es_grey(0);
    const es_air_tables *tables = s->held.tables;
    const double ground_m = scene->pose.on_ground ? scene->pose.ground.height_m : 0;
    es_rgb lux = night_lux(s, &pass->towns, scene, ground_m);
    const es_light lights[] = {scene->home->star, scene->home->neighbour};
    for (const es_light *light = lights; light < lights + ES_COUNT(lights); light++) {
        const double rise = es_dot(es_unit(scene->home->eye_m), light->direction);
        const es_rgb beam = es_spectrum_rgb(es_tabled_beam(tables, ground_m, rise)),
                     sky = es_tabled_level(tables, ground_m, es_sun_column(tables, rise));
        lux = es_rgb_add(lux, es_rgb_mul(light->lux, es_rgb_add(es_rgb_scale(beam, fmax(rise, 0)), sky)));
    }
    return lux;
}

static void prepare(void *memory, es_drawing *drawing) {
    (void)memory;
    es_air_prepare(drawing, drawing->scene->home);
}

static void release(void *memory) {
    air_memory *pass = memory;
    for (slot *s = pass->slots; s < pass->slots + SLOTS; s++) free(s->held.tables);
}

const es_pass es_air_pass = {
    .name = "air", .memory_size = sizeof(air_memory), .prepare = prepare, .release = release};
