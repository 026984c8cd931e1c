#include "astro/catalogue/deep_sky_light.h"

#include <stdio.h>

enum {
    MOST_OBJECTS =
        ES_DEEP_SKY_ATLAS_WIDTH * ES_DEEP_SKY_ATLAS_HEIGHT / ES_DEEP_SKY_THUMBNAIL / ES_DEEP_SKY_THUMBNAIL
};

es_status es_deep_sky_open(const es_pack *pack, es_deep_sky *sky, es_error *error) {
    *sky = (es_deep_sky){0};
    es_bytes index;
    ES_TRY(es_pack_read(pack, ES_DEEP_SKY_INDEX, &index, error));
    const es_deep_sky_object *objects = (const es_deep_sky_object *)index.data;
    const size_t count = index.size / sizeof *objects;
    if (index.size % sizeof *objects || count > MOST_OBJECTS)
        return es_pack_damaged(error, ES_DEEP_SKY_INDEX);
    for (const es_deep_sky_object *object = objects; object < objects + count; object++)
        if (object->size < 128 || object->size > 1024 || object->designation[sizeof object->designation - 1])
            return es_pack_damaged(error, ES_DEEP_SKY_INDEX);
    *sky = (es_deep_sky){(int)count, objects};
    return ES_OK;
}

es_status es_deep_sky_picture(const es_pack *pack, const es_deep_sky *sky, int index, uint8_t *pixels,
                              es_error *error) {
    char name[ES_PACK_NAME_TEXT];
    snprintf(name, sizeof name, ES_DEEP_SKY_NAME, index);
    const int size = (int)sky->objects[index].size;
    return es_pack_decode(pack, name, size, size, 4, pixels, error);
}

es_status es_deep_sky_atlas(const es_pack *pack, uint8_t *pixels, es_error *error) {
    return es_pack_decode(pack, ES_DEEP_SKY_ATLAS, ES_DEEP_SKY_ATLAS_WIDTH, ES_DEEP_SKY_ATLAS_HEIGHT, 4,
                          pixels, error);
}
