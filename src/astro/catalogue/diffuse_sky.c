#include "astro/catalogue/diffuse_sky.h"

#include <stdio.h>

#include "base/colour.h"

es_status es_milky_way_open(const es_pack *pack, int level, es_milky_way *map, es_error *error) {
    char name[ES_PACK_NAME_TEXT];
    snprintf(name, sizeof name, ES_MILKY_WAY_NAME, level);
    es_bytes codes;
    ES_TRY(es_pack_read(pack, name, &codes, error));
    *map = (es_milky_way){512 << level, 256 << level, codes.data};
    return codes.size == (size_t)map->width * map->height * 3 / 2 ? ES_OK : es_pack_damaged(error, name);
}

void es_milky_way_rows(const es_milky_way *map, int first, int count, float scale, float *rgba) {
    float luminances[256];
    for (int code = 0; code < 256; code++)
        luminances[code] = scale * ES_MILKY_WAY_DIMMEST_CD_M2 * exp2(code / ES_MILKY_WAY_CODES_PER_STOP);
    const float per_code = 1 / ES_MILKY_WAY_CODES_PER_TINT;
    const float red_share = es_luminance((es_rgb){1, 0, 0}), blue_share = es_luminance((es_rgb){0, 0, 1});
    const float per_green_share = 1 / (1 - red_share - blue_share);
    for (int y = first; y < first + count; y++) {
        const uint8_t *codes = map->codes + (size_t)y * map->width;
        const uint8_t *tints = map->codes + (size_t)(map->height + y / 2) * map->width;
        for (int x = 0; x < map->width; x++, rgba += 4) {
            const float luminance = luminances[codes[x]];
            const float red = tints[x & ~1] * per_code, blue = tints[x | 1] * per_code;
            rgba[0] = luminance * red;
            rgba[1] = luminance * (1 - red_share * red - blue_share * blue) * per_green_share;
            rgba[2] = luminance * blue;
            rgba[3] = 1;
        }
    }
}

es_status es_milky_way_detail(const es_pack *pack, uint8_t *codes, es_error *error) {
    return es_pack_decode(pack, ES_MILKY_WAY_DETAIL_NAME, ES_MILKY_WAY_DETAIL_WIDTH,
                          ES_MILKY_WAY_DETAIL_WIDTH / 2, 1, codes, error);
}

es_status es_star_glow_open(const es_pack *pack, const es_star_glow **glow, es_error *error) {
    es_bytes bytes;
    ES_TRY(es_pack_read(pack, ES_STAR_GLOW_NAME, &bytes, error));
    *glow = (const es_star_glow *)bytes.data;
    return bytes.size == sizeof **glow ? ES_OK : es_pack_damaged(error, ES_STAR_GLOW_NAME);
}
