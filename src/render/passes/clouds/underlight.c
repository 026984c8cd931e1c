#include "render/passes/clouds/underlight.h"

#include <stdlib.h>

#include "atmosphere/radiance.h"
#include "scene/scene_air.h"

static void make_map(es_underlight *light, es_drawing *drawing) {
    es_town_rings rings;
    es_error error;
    const double base_m = light->place.height_m - light->place.ground_m;
    /* Much of a town's light leaves at a slant, so it spreads wider than the clouds are high. */
    const double blur_m = 2 * base_m;
    light->complete = es_drawing_accept(drawing,
                                        es_town_rings_gather(&rings, drawing->pack, light->place.latitude,
                                                             light->place.longitude, blur_m, &error),
                                        &error);
    float(*roots)[ES_TOWN_SECTORS][4] = es_drawing_allocate(drawing, ES_TOWN_RINGS * sizeof *roots);
    if (!roots) return;
    for (int ring = 0; ring < ES_TOWN_RINGS; ring++)
        for (int sector = 0; sector < ES_TOWN_SECTORS; sector++) {
            const double lux = rings.lumens[ring][sector] / es_ring_cell_m2(ring);
            for (int c = 0; c < 4; c++) roots[ring][sector][c] = (float)sqrt(sqrt(lux));
        }
    light->overhead_lux = rings.lumens[1][0] / es_ring_cell_m2(1);
    es_texture_ensure(drawing->gpu, &light->map,
                      (es_texture){.width = ES_TOWN_SECTORS,
                                   .height = ES_TOWN_RINGS,
                                   .format = drawing->gpu->light_format,
                                   .repeats = ES_REPEAT_X});
    es_texture_write(&light->map, 0, roots);
    free(roots);
}

void es_underlight_prepare(es_underlight *light, es_drawing *drawing, double over_eye_m) {
    const es_scene *scene = drawing->scene;
    es_town_eye place;
    light->share = es_scene_towns(scene, &place);
    if (light->share == 0) return;
    place.height_m = fmax(place.height_m + over_eye_m, place.ground_m + 100);
    place = es_town_eye_rounded(place);
    if (light->complete && es_town_eye_is_near(place, light->place, !scene->still)) return;
    light->place = place;
    make_map(light, drawing);
}

void es_underlight_bind(const es_underlight *light, es_gpu *gpu, const es_scene *scene) {
    es_set_texture(gpu, "town_map", &light->map);
    es_set_mat3(gpu, "camera_to_horizon",
                es_compose(scene->pose.observer.icrf_to_horizon, es_transpose(scene->pose.icrf_to_camera)));
    es_set_vec4(gpu, "town_map_size", ES_TOWN_SECTORS, ES_TOWN_RINGS, ES_FIRST_RING_M, log(ES_RING_RATIO));
    es_set_rgb(gpu, "town_colour", es_rgb_scale(es_spectrum_rgb(es_lamp_spectrum()), light->share));
}
