#include "astro/body_names.h"

#include <string.h>

static void add(es_body_names *names, const char *text, size_t length) {
    if (!length || length >= ES_NAME_TEXT || names->count == ES_MOST_BODY_NAMES) return;
    memcpy(names->text[names->count], text, length);
    names->text[names->count++][length] = '\0';
}

static void add_whole(es_body_names *names, const char *text) {
    add(names, text, strlen(text));
}

static void add_parts(es_body_names *names, const char *name) {
    const char *bracket = strchr(name, '('), *slash = strchr(name, '/');
    if (bracket) {
        add(names, name, (size_t)(bracket - name));
        add(names, bracket + 1, strcspn(bracket + 1, ")"));
    } else if (slash && name[0] >= '1' && name[0] <= '9') {
        add(names, name, (size_t)(slash - name));
        add_whole(names, slash + 1);
    }
}

void es_names_of_body(const es_system *system, int body, es_body_names *names) {
    const es_body *record = es_system_body(system, body);
    names->count = 0;
    add_whole(names, record->name);
    add_whole(names, record->designation);
    add_parts(names, record->name);
    add_parts(names, record->designation);
    if (record->projected) return;
    add(names, record->designation, strspn(record->designation, "0123456789")); /* an asteroid's number */
}

const char *es_body_kind_name(es_body_kind kind) {
    static const char *const names[] = {"star", "planet", "moon", "dwarf", "asteroid", "comet"};
    return names[kind];
}
