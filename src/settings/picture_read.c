#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "settings/link.h"
#include "settings/picture.h"

static const char byte_order_mark[] = "\xef\xbb\xbf";

/* The one that counts: the last, under any of the field's names. */
static es_pair *pair_of(const es_pairs *picture, es_field_id key) {
    for (int i = picture->count - 1; i >= 0; i--)
        if (es_field_named(picture->items[i].name) == &es_fields[key]) return &picture->items[i];
    return NULL;
}

static bool says(const es_pair *pair, const char *word) {
    return pair && es_is_word(pair->value, word);
}

/* Composite was Enhanced with the natural curve and metered with the others; direct was Manual. */
static void translate_processing(es_pairs *picture) {
    es_pair *mode = pair_of(picture, ES_KEY_MODE), *curve = pair_of(picture, ES_KEY_CURVE);
    if (says(curve, "natural")) curve->value = "auto";
    if (says(mode, "composite")) mode->value = !curve || says(curve, "auto") ? "enhanced" : "automatic";
    if (says(mode, "direct")) mode->value = "manual";
}

static bool is_version(const char *name) {
    return es_is_word(name, "shot") || es_is_word(name, "version");
}

/* What a page or a site that carried the link has added to it, and a library's own name for the picture. */
static bool is_foreign(const char *name) {
    static const char others[] =
        "save id igshid igsh si ref ref_src msclkid mibextid mc_cid mc_eid mkt_tok _ga _gl _hsenc _hsmi";
    const size_t length = strlen(name), ending = strlen("clid");
    return strncmp(name, "utm_", 4) == 0 || (length > ending && es_is_word(name + length - ending, "clid")) ||
           es_has_word(others, name);
}

static void keep_only_fields(es_pairs *picture) {
    int kept = 0;
    for (int i = 0; i < picture->count; i++) {
        const es_pair pair = picture->items[i];
        if (is_version(pair.name) || is_foreign(pair.name))
            free(pair.name);
        else
            picture->items[kept++] = pair;
    }
    picture->count = kept;
}

static es_status read_version(const es_pairs *picture, int *version, es_error *error) {
    for (int i = 0; i < picture->count; i++) {
        const es_pair *pair = &picture->items[i];
        if (!is_version(pair->name)) continue;
        *version = says(pair, "1") ? 1 : says(pair, "2") ? 2 : 0;
        if (!*version)
            return es_fail(error, ES_BAD_INPUT,
                           "%s: \"%.40s\" is not accepted; this Earthshine reads pictures of version 1 and 2",
                           pair->name, pair->value);
    }
    return ES_OK;
}

static bool gives_processing(const es_request *request) {
    for (es_field_id key = 0; key < ES_KEY_COUNT; key++)
        if (es_request_order(request, key) && ES_FIELD_WITHIN(&es_fields[key], processing)) return true;
    return false;
}

/* A request begins from the defaults of a new picture, so a stored one is given those that it was made under.
 */
static es_status add_stored_defaults(es_pairs *picture, es_error *error) {
    for (es_field_id key = 0; key < ES_KEY_COUNT; key++)
        if (es_fields[key].stored && !pair_of(picture, key))
            ES_TRY(es_pairs_add(picture, es_fields[key].key, es_fields[key].stored, error));
    return ES_OK;
}

/* A name that has come to mean something else keeps its first meaning in a stored picture. */
static void keep_subjects(es_pairs *picture) {
    static const es_field_id keys[] = {ES_KEY_AT, ES_KEY_TARGET, ES_KEY_AIM};
    static const char *const renamed[][2] = {{"Hydra", "s:SOL/b:9.3"},
                                             {"Atlas", "s:SOL/b:C2019Y4"},
                                             {"Hercules Cluster", "d:ACO2151"},
                                             {"Butterfly Nebula", "d:NGC2346"},
                                             {"Dolphin Nebula", "d:SH2188"},
                                             {"Keyhole Nebula", "d:NGC3324"},
                                             {"Kite Cluster", "d:NGC6866"},
                                             {"Snowball Nebula", "d:NGC6781"},
                                             {"Southern Ring Nebula", "d:NGC6563"}};
    for (int key = 0; key < ES_COUNT(keys); key++) {
        es_pair *pair = pair_of(picture, keys[key]);
        for (int i = 0; i < ES_COUNT(renamed); i++)
            if (says(pair, renamed[i][0])) pair->value = renamed[i][1];
    }
}

es_status es_picture_check(es_pairs *picture, int version, es_error *error) {
    ES_TRY(read_version(picture, &version, error));
    keep_only_fields(picture);
    translate_processing(picture);
    if (version != ES_NEW_PICTURE) keep_subjects(picture);
    es_request *trial = malloc(sizeof *trial);
    if (!trial) return es_out_of_memory(error);
    es_request_begin_picture(trial, NULL);
    es_status status = es_pairs_apply(picture, trial, error);
    if (status == ES_OK && version == 1 && gives_processing(trial))
        status = es_fail(error, ES_BAD_INPUT,
                         "processing: a picture of version 1 has none; remove it, or make the version 2");
    free(trial);
    return status == ES_OK && version != ES_NEW_PICTURE ? add_stored_defaults(picture, error) : status;
}

/* In a link that names a preset, the other keys change it. */
static es_status add_link_pairs(const es_pairs *link, es_pictures *pictures, es_error *error) {
    int preset = 0;
    while (preset < link->count && strcasecmp(link->items[preset].name, "preset") != 0) preset++;
    const char *json = NULL;
    if (preset < link->count) ES_TRY(es_preset_text(link->items[preset].value, &json, error));
    if (json)
        ES_TRY(es_pictures_add_json(pictures, json, error));
    else
        pictures->items[pictures->count++] = (es_pairs){0};
    for (int i = 0; i < link->count; i++)
        if (i != preset)
            ES_TRY(es_pairs_add(pictures->items, link->items[i].name, link->items[i].value, error));
    return es_picture_check(pictures->items, ES_NEW_PICTURE, error);
}

static es_status add_link(const char *text, es_pictures *pictures, es_error *error) {
    es_pairs link = {0};
    es_status status = es_link_read(text, &link, error);
    if (status == ES_OK) status = add_link_pairs(&link, pictures, error);
    es_pairs_release(&link);
    return status;
}

/* JSON may follow a title, a comment or a Markdown fence. NULL if no line begins it. */
static const char *start_of_json(const char *text) {
    for (const char *line = text; *line; line += strcspn(line, "\r\n")) {
        line += strspn(line, " \t\r\n");
        if (*line == '{' || *line == '[') return line;
    }
    return NULL;
}

/* What stands round the JSON becomes spaces, so that a fault's line and column are still the file's. */
static es_status add_framed_json(const char *text, const char *start, es_pictures *pictures,
                                 es_error *error) {
    char *bare = strdup(text);
    if (!bare) return es_out_of_memory(error);
    for (char *at = bare; at < bare + (start - text); at++) *at = *at == '\n' ? '\n' : ' ';
    char *fence = strstr(bare, "\n```");
    if (fence) *fence = '\0';
    const es_status status = es_pictures_add_json(pictures, bare, error);
    free(bare);
    return status;
}

es_status es_pictures_read(const char *text, es_pictures *pictures, es_error *error) {
    pictures->count = 0;
    if (strnlen(text, ES_MOST_PICTURE_BYTES + 1) > ES_MOST_PICTURE_BYTES)
        return es_fail(error, ES_BAD_INPUT, "a file of pictures may hold 2 MB, and this is larger");
    if (strncmp(text, byte_order_mark, strlen(byte_order_mark)) == 0) text += strlen(byte_order_mark);
    const char *json = start_of_json(text);
    if (es_is_word(text, ""))
        return es_fail(error, ES_BAD_INPUT, "this is empty; give a link or a picture's JSON");
    if (!json && (strchr(text, '{') || (!strpbrk(text, "?=") && !strstr(text, "://"))))
        return es_fail(error, ES_BAD_INPUT,
                       "this is no picture; give a link, or JSON that begins a line with {");
    const es_status status =
        json ? add_framed_json(text, json, pictures, error) : add_link(text, pictures, error);
    if (status != ES_OK) es_pictures_release(pictures);
    return status;
}

void es_pictures_release(es_pictures *pictures) {
    while (pictures->count > 0) es_pairs_release(&pictures->items[--pictures->count]);
}

es_status es_picture_open(const char *text, es_request *request, es_error *error) {
    es_pictures pictures;
    ES_TRY(es_pictures_read(text, &pictures, error));
    const es_status status =
        pictures.count == 1
            ? es_pairs_apply(pictures.items, request, error)
            : es_fail(error, ES_BAD_INPUT, "this holds %d pictures; give one", pictures.count);
    es_pictures_release(&pictures);
    return status;
}
