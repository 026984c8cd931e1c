#include <string.h>

#include "base/embedded.h"
#include "base/number.h"
#include "settings/picture.h"

static const char folder[] = "presets/";

static const es_embedded_file *preset_at(int index) {
    for (const es_embedded_file *file = es_embedded_files; file->path; file++)
        if (strncmp(file->path, folder, strlen(folder)) == 0 && index-- == 0) return file;
    return NULL;
}

const char *es_preset_id(int index, char id[ES_PRESET_ID_TEXT]) {
    const es_embedded_file *file = preset_at(index);
    if (!file) return NULL;
    const char *name = file->path + strlen(folder);
    es_format(id, ES_PRESET_ID_TEXT, "%.*s", (int)strcspn(name, "."), name);
    return id;
}

es_status es_preset_text(const char *id, const char **text, es_error *error) {
    char known[ES_PRESET_ID_TEXT], all[ES_FIELD_TEXT] = "";
    for (int i = 0; es_preset_id(i, known); i++) {
        if (es_is_word(id, known)) {
            *text = preset_at(i)->text;
            return ES_OK;
        }
        es_append(all, sizeof all, ", ", "%s", known);
    }
    return es_fail(error, ES_BAD_INPUT, "preset: \"%.80s\" is not accepted; give %s", id, all);
}
