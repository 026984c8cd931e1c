#include "astro/catalogue/deep_sky_light.h"

#include "base/number.h"

void es_light_coding_table(es_light_coding coding, float shares[256]) {
    for (int code = 0; code < 256; code++)
        shares[code] = (float)((exp2(coding.stops * code / 255.0) - 1) / (exp2((double)coding.stops) - 1));
}

es_status es_deep_sky_open(const es_pack *pack, es_deep_sky *sky, es_error *error) {
    *sky = (es_deep_sky){0};
    es_bytes index;
    ES_TRY(es_pack_read(pack, ES_DEEP_SKY_INDEX, &index, error));
    const es_deep_sky_object *objects = (const es_deep_sky_object *)index.data;
    const size_t count = index.size / sizeof *objects;
    if (index.size % sizeof *objects || count > (size_t)ES_DEEP_SKY_ATLASES * ES_ATLAS_OBJECTS)
        return es_pack_damaged(error, ES_DEEP_SKY_INDEX);
    for (const es_deep_sky_object *object = objects; object < objects + count; object++)
        if (object->size < 2 * ES_DEEP_SKY_THUMBNAIL || object->size > ES_DEEP_SKY_WIDEST)
            return es_pack_damaged(error, ES_DEEP_SKY_INDEX);
    *sky = (es_deep_sky){(int)count, objects};
    return ES_OK;
}

es_status es_deep_sky_picture(const es_pack *pack, int index, int side, uint8_t *pixels, es_error *error) {
    char name[ES_PACK_NAME_TEXT];
    es_format(name, sizeof name, ES_DEEP_SKY_NAME, index, side);
    return es_pack_decode(pack, name, side, side, 4, pixels, error);
}

es_status es_deep_sky_atlas(const es_pack *pack, int atlas, uint8_t *pixels, es_error *error) {
    char name[ES_PACK_NAME_TEXT];
    es_format(name, sizeof name, ES_DEEP_SKY_ATLAS, atlas);
    return es_pack_decode(pack, name, ES_DEEP_SKY_ATLAS_SIDE, ES_DEEP_SKY_ATLAS_SIDE, 4, pixels, error);
}

es_status es_deep_sky_unpictured(const es_pack *pack, const es_deep_sky_row **rows, int *count,
                                 es_error *error) {
    es_bytes file;
    *count = 0;
    ES_TRY(es_pack_read(pack, ES_DEEP_SKY_UNPICTURED, &file, error));
    if (file.size % sizeof **rows) return es_pack_damaged(error, ES_DEEP_SKY_UNPICTURED);
    *rows = (const es_deep_sky_row *)file.data;
    *count = (int)(file.size / sizeof **rows);
    return ES_OK;
}
