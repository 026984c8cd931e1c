#include "render/passes/corona/limb.h"

static double height_toward(const es_heights *map, es_vec3 up) {
    const int x = (int)((es_longitude(up) / ES_TAU + 1.5) * map->width) % map->width,
              y = (int)fmin((0.5 - es_latitude(up) / ES_PI) * map->height, map->height - 1);
    return map->metres[y * map->width + x];
}

es_status es_limb_profile(const es_pack *pack, const es_scene_body *seen, es_mat3 icrf_to_disc,
                          float rises[ES_LIMB_SAMPLES], bool *known, es_error *error) {
    enum { DEPTHS = 16, NEIGHBOURS = 24 };
    es_heights map = {0};
    *known = false;
    if (seen->body->naif_id) ES_TRY(es_heights_open(pack, seen->body->naif_id, &map, error));
    if (!map.width) return ES_OK;
    const es_mat3 disc_to_body = es_compose(seen->icrf_to_body, es_transpose(icrf_to_disc));
    const double radius_m = seen->body->radii_m.x;
    double skyline_m[ES_LIMB_SAMPLES];
    for (int index = 0; index < ES_LIMB_SAMPLES; index++) {
        const double angle = ES_TAU * ((index + 0.5) / ES_LIMB_SAMPLES - 0.5);
        skyline_m[index] = -INFINITY;
        for (int depth = -DEPTHS; depth <= DEPTHS; depth++) {
            const double behind = depth * ES_TAU / map.width;
            const double height_m = height_toward(&map, es_apply(disc_to_body, es_direction(angle, behind)));
            skyline_m[index] = fmax(skyline_m[index], (radius_m + height_m) * cos(behind) - radius_m);
        }
    }
    for (int index = 0; index < ES_LIMB_SAMPLES; index++) {
        double valley_m = INFINITY;
        for (int other = index - NEIGHBOURS; other <= index + NEIGHBOURS; other++)
            valley_m = fmin(valley_m, skyline_m[(other + ES_LIMB_SAMPLES) % ES_LIMB_SAMPLES]);
        rises[index] = (float)((skyline_m[index] - valley_m) / radius_m);
    }
    *known = true;
    return ES_OK;
}
