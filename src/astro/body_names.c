#include "astro/body_names.h"
#include "base/text/fold.h"
#include "base/typed.h"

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

void es_names_of(const char *name, const char *designation, es_body_names *names) {
    names->count = 0;
    add_whole(names, name);
    add_whole(names, designation);
    add_parts(names, name);
    add_parts(names, designation);
    add(names, designation, strspn(designation, "0123456789"));
}

void es_names_of_body(const es_system *system, int body, es_body_names *names) {
    const es_body *record = es_system_body(system, body);
    es_names_of(record->name, record->designation, names);
}

static const char *next_ordered_word(const char *word) {
    while (*word && !es_is_digit(*word) && es_word_length(word) > 1) word = es_next_word(word);
    return word;
}

bool es_name_fits(const char *name, const char *typed) {
    if (!es_same_words(name, typed)) return false;
    for (;; name = es_next_word(name), typed = es_next_word(typed)) {
        name = next_ordered_word(name), typed = next_ordered_word(typed);
        const int length = es_word_length(name);
        if (length != es_word_length(typed) || strncmp(name, typed, (size_t)length) != 0) return false;
        if (!length) return true;
    }
}

bool es_same_path(const char *path, const char *other) {
    for (;; path++, other++) {
        path += strspn(path, " -"), other += strspn(other, " -");
        if (!*path || !*other) return *path == *other;
        if (*path != *other && !(es_is_letter(*path) && (*path ^ *other) == 'a' - 'A')) return false;
    }
}

const char *es_body_kind_name(es_body_kind kind) {
    static const char *const names[] = {"star", "planet", "moon", "dwarf", "asteroid", "comet", "satellite"};
    return names[kind];
}
