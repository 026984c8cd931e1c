#include <string.h>

#include "settings/link.h"
#include "settings/picture.h"

/* These are written even at their defaults, so that a link can be read and edited by hand. */
static bool is_always_written(const es_field *field) {
    static const es_field_id keys[] = {ES_KEY_SEED,
                                       ES_KEY_GENERATOR,
                                       ES_KEY_AT,
                                       ES_KEY_TIME,
                                       ES_KEY_AZIMUTH,
                                       ES_KEY_ELEVATION,
                                       ES_KEY_DISTANCE,
                                       ES_KEY_FRAMING_SURFACE_LATITUDE,
                                       ES_KEY_FRAMING_SURFACE_LONGITUDE,
                                       ES_KEY_HEIGHT,
                                       ES_KEY_HEADING,
                                       ES_KEY_PITCH,
                                       ES_KEY_MODE};
    for (int i = 0; i < ES_COUNT(keys); i++)
        if (es_field_id_of(field) == keys[i]) return true;
    return ES_FIELD_WITHIN(field, lens) && !ES_FIELD_WITHIN(field, lens.optics);
}

/* Whether a stored picture means this value by leaving the key out. */
static bool is_implied(const es_field *field, const char *text) {
    const char *implied = field->stored ? field->stored : field->initial;
    if (strcmp(implied, text) == 0) return true;
    /* The default may be spelt another way, as 1/60 is. Read it into a struct of this one member. */
    es_field alone = *field;
    alone.offset = 0;
    union {
        es_rgb aligned;
        char bytes[ES_FIELD_TEXT];
    } initial;
    char printed[ES_FIELD_TEXT];
    return es_field_parse(&alone, implied, &initial, NULL) == ES_OK &&
           strcmp(es_field_print(&alone, &initial, printed), text) == 0;
}

bool es_picture_holds(const es_settings *settings, const es_field *field) {
    char text[ES_FIELD_TEXT];
    if (field->scope != ES_SCOPE_PICTURE || !es_field_applies(settings, field)) return false;
    return is_always_written(field) || !is_implied(field, es_settings_print(settings, field, text));
}

char *es_picture_link(const es_settings *settings) {
    char text[ES_FIELD_TEXT];
    es_pairs pairs = {0};
    es_status status = es_pairs_add(&pairs, "shot", es_number_text(ES_PICTURE_VERSION, text), NULL);
    for (const es_field *field = es_fields; status == ES_OK && field < es_fields + es_field_count; field++)
        if (es_picture_holds(settings, field))
            status = es_pairs_add(&pairs, field->key, es_settings_print(settings, field, text), NULL);
    char *link = status == ES_OK ? es_link_write(&pairs) : NULL;
    es_pairs_release(&pairs);
    return link;
}
