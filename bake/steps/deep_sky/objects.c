/* The list of objects, and their designations. */
#include <ctype.h>
#include <search.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "deep_sky.h"

static const struct {
    const char *prefix; /* in an address */
    const char *shown;  /* NULL if it is not shown */
    bool observed;      /* all of it is worth having */
} series_table[] = {
    [MESSIER] = {"M", "M ", true},
    [NGC] = {"NGC", "NGC ", true},
    [IC] = {"IC", "IC ", true},
    [CALDWELL] = {"C", "Caldwell ", true},
    [BARNARD] = {"B", "Barnard ", true},
    [SHARPLESS] = {"SH2", "Sh2-", true},
    [VDB] = {"VDB", "vdB ", true},
    [RCW] = {"RCW", "RCW ", true},
    [LDN] = {"LDN", "LDN ", true},
    [LBN] = {"LBN", "LBN ", true},
    [COLLINDER] = {"CR", "Collinder ", true},
    [MELOTTE] = {"MEL", "Melotte ", true},
    [PGC] = {"PGC", "PGC ", false},
    [UGC] = {"UGC", "UGC ", false},
    [CEDERBLAD] = {"CED", "Ced ", true},
    [ARP] = {"ARP", "Arp ", true},
    [VV] = {"VV", "VV ", false},
    [PK] = {"PK", "PK ", true},
    [ABELL_CLUSTER] = {"ACO", "Abell ", true},
    [ESO] = {"ESO", "ESO ", false},
    [VDBH] = {"VDBH", "vdBH ", true},
    [TRUMPLER] = {"TR", "Trumpler ", true},
    [STOCK] = {"ST", "Stock ", true},
    [RUPRECHT] = {"RU", "Ruprecht ", true},
    [HICKSON] = {"HCG", "HCG ", true},
    [ABELL_NEBULA] = {"ABELL", "Abell ", true},
    [SNR] = {"SNRG", NULL, false},
    [PNG] = {"PNG", NULL, false},
    [DWB] = {"DWB", NULL, false},
    [OWN] = {"", NULL, true},
    [UNNUMBERED] = {"DSO", NULL, false},
};

catalogue catalogue_new(void) {
    if (!hcreate((size_t)MOST_OBJECTS * 4)) bake_fail("out of memory");
    return (catalogue){.objects = bake_allocate(MOST_OBJECTS, sizeof(sky_object))};
}

sky_object *add_object(catalogue *all, es_deep_sky_kind kind, es_vec3 direction) {
    if (all->count == MOST_OBJECTS) bake_fail("there are too many deep-sky objects");
    sky_object *object = &all->objects[all->count++];
    *object = (sky_object){.row = {.direction = {(float)direction.x, (float)direction.y, (float)direction.z},
                                   .vmag = NAN,
                                   .size = NAN,
                                   .minor = NAN,
                                   .position_angle = NAN,
                                   .distance_ly = NAN,
                                   .kind = kind},
                           .bmag = NAN,
                           .code_rank = INT_MAX};
    return object;
}

static char *plain_key(const char *prefix, const char *number, char key[ES_NAME_TEXT]) {
    int length = snprintf(key, ES_NAME_TEXT, "%s", prefix);
    for (; *number && length < ES_NAME_TEXT - 1; number++)
        if (*number != ' ') key[length++] = (char)toupper(*number);
    key[length] = '\0';
    return key;
}

sky_object *designated(const char *designation) {
    char key[ES_NAME_TEXT];
    const ENTRY *entry = hsearch((ENTRY){.key = plain_key("", designation, key)}, FIND);
    return entry ? entry->data : NULL;
}

sky_object *designated_number(series in, int number) {
    char designation[ES_NAME_TEXT];
    snprintf(designation, sizeof designation, "%s%d", series_table[in].prefix, number);
    return designated(designation);
}

sky_object *known(const char *designation) {
    sky_object *object = designated(designation);
    if (!object) bake_fail("there is no %s", designation);
    return object;
}

static void add_to_list(char **list, const char *prefix, const char *text, bool first) {
    char *longer;
    const char *rest = *list ? *list : "";
    if ((first ? asprintf(&longer, "%s%s|%s", prefix, text, rest)
               : asprintf(&longer, "%s%s%s|", rest, prefix, text)) < 0)
        bake_fail("out of memory");
    free(*list);
    *list = longer;
}

void designate(sky_object *object, series in, const char *number) {
    char key[ES_NAME_TEXT];
    if (!*number || designated(plain_key(series_table[in].prefix, number, key))) return;
    if (!hsearch((ENTRY){strdup(key), object}, ENTER)) bake_fail("there are too many designations");
    const bool gives_code = (int)in < object->code_rank && es_id_of_deep_sky(key);
    if (gives_code) snprintf(object->code, sizeof object->code, "%.10s", key), object->code_rank = (int)in;
    if (series_table[in].shown)
        add_to_list(&object->designations, series_table[in].shown, number, gives_code);
    object->wanted |= series_table[in].observed;
}

void designate_number(sky_object *object, series in, int number) {
    char text[16];
    snprintf(text, sizeof text, "%d", number);
    if (number > 0) designate(object, in, text);
}

void name_object(sky_object *object, const char *names) {
    add_to_list(&object->names, "", names, false);
    object->wanted = true;
}
