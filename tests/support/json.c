#include "support/json.h"

#include <stdlib.h>
#include <string.h>

#include "base/number.h"
#include "support/expect.h"
#include "support/program.h"

const cJSON *parsed(const char *text) {
    static cJSON *last;
    cJSON_Delete(last);
    last = cJSON_ParseWithOpts(text, NULL, true);
    assert_non_null(last);
    return last;
}

const cJSON *json_at(const cJSON *json, const char *path) {
    char step[64];
    for (; json && *path; path += strspn(path, "/")) {
        path += es_format(step, sizeof step, "%.*s", (int)strcspn(path, "/"), path);
        json = cJSON_IsArray(json) ? cJSON_GetArrayItem(json, (int)strtol(step, NULL, 10))
                                   : cJSON_GetObjectItem(json, step);
    }
    return json;
}

const char *quoted(const char *text) {
    static char json[1024];
    es_format(json, sizeof json, "%s", text);
    for (char *mark = json; (mark = strchr(mark, '\''));) *mark = '"';
    return json;
}

const cJSON *listed(const cJSON *list, const char *key, const char *text) {
    const cJSON *item = NULL;
    cJSON_ArrayForEach(item, list) if (strcmp(json_text(item, key), text) == 0) return item;
    return NULL;
}
