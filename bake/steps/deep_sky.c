/* Deep-sky objects as named directions: the Messier, NGC and IC objects, and any other that has a name. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "deep_sky/deep_sky.h"

#define ARCMIN (60 * ES_ARCSEC)
#define NO_MAGNITUDE_RANK 10

typedef struct writer {
    table_writer objects, *names;
    const cJSON *common_names;
    cJSON *messier; /* those not yet written */
} writer;

static const char *kind_of(const char *type) {
    static const char *const kinds[][2] = {{"s", "spiral galaxy"},
                                           {"s0", "lenticular galaxy"},
                                           {"e", "elliptical galaxy"},
                                           {"i", "irregular galaxy"},
                                           {"g", "galaxy"},
                                           {"sd", "dwarf galaxy"},
                                           {"gg", "group of galaxies"},
                                           {"oc", "open cluster"},
                                           {"gc", "globular cluster"},
                                           {"pn", "planetary nebula"},
                                           {"snr", "supernova remnant"},
                                           {"dn", "dark nebula"},
                                           {"rn", "reflection nebula"},
                                           {"en", "emission nebula"},
                                           {"sfr", "emission nebula"},
                                           {"bn", "nebula"}};
    for (int i = 0; i < ES_COUNT(kinds); i++)
        if (!strcmp(kinds[i][0], type)) return kinds[i][1];
    return "group of stars";
}

/* From a Hubble type such as "SB(rs)bc", "(R)SA0" or "E3", or the code of a nebula; NULL where it leaves the
 * kind open. The package's own types are often wrong for these: it takes "LINER" and "HII" for irregular. */
static const char *type_of_morphology(const char *type, const char *morphology) {
    if (!strcmp(type, "bn"))
        return !strncmp(morphology, "EN", 2) ? "en" : !strncmp(morphology, "RN", 2) ? "rn" : NULL;
    if (strcmp(type, "s0") != 0 && (strlen(type) != 1 || !strchr("seig", *type))) return NULL;
    if (*morphology == '(' || *morphology == 'R') morphology += strcspn(morphology, "SEI");
    if (*morphology == 'E' || !strncmp(morphology, "cD", 2)) return *type == 's' ? NULL : "e";
    if (*morphology != 'S' || !strncmp(morphology, "Sy", 2)) return NULL;
    const char *stage = morphology + 1 + strspn(morphology + 1, "AB");
    if (*stage == '(') stage += strcspn(stage, ")") + (strchr(stage, ')') != NULL);
    return *stage == '0' ? "s0" : *stage == 'm' ? NULL : "s";
}

/* Well-known objects whose type the package has wrong, as commonly published. */
static const char *corrected_type(const char *designation) {
    static const char *const types[][2] = {{"NGC 1432", "rn"}, {"NGC 1977", "rn"},  {"NGC 2080", "en"},
                                           {"NGC 2409", "oc"}, {"NGC 2736", "snr"}, {"NGC 3293", "oc"},
                                           {"NGC 5866", "s0"}, {"NGC 6281", "oc"},  {"NGC 6334", "en"},
                                           {"NGC 7023", "rn"}, {"NGC 7129", "rn"},  {"IC 348", "oc"},
                                           {"Cr 399", "pos"},  {"M 8", "en"},       {"PK 315+09.1", "pn"}};
    for (int i = 0; i < ES_COUNT(types); i++)
        if (!strcmp(types[i][0], designation)) return types[i][1];
    return NULL;
}

/* The package's list of Messier objects is typed more carefully than its list of all. */
static const char *best_type(const char *designation, const cJSON *properties, const cJSON *messier) {
    const char *listed = json_member_text(properties, "type"), *type = corrected_type(designation);
    if (!type && messier) type = json_member_text(cJSON_GetObjectItem(messier, "properties"), "type");
    if (!type) type = type_of_morphology(listed, json_member_text(properties, "morph"));
    return type ? type : listed;
}

/* Names in wide use that the package lacks. */
static const char *other_names(const char *designation) {
    static const char *const names[][2] = {{"NGC 5139", "Omega Centauri|ω Cen"},
                                           {"NGC 104", "47 Tucanae"},
                                           {"NGC 869", "Double Cluster"},
                                           {"NGC 3372", "Carina Nebula"},
                                           {"NGC 2632", "Beehive Cluster"},
                                           {"M 45", "Seven Sisters"},
                                           {"NGC 224", "Andromeda"},
                                           {"C 99", "Coalsack"}};
    for (int i = 0; i < ES_COUNT(names); i++)
        if (!strcmp(names[i][0], designation)) return names[i][1];
    return "";
}

/* The leading number of a member that may be a number or text; NAN unless it is between 0 and `limit`. */
static double measure(const cJSON *properties, const char *key, double limit) {
    const cJSON *member = cJSON_GetObjectItem(properties, key);
    const double value =
        cJSON_IsNumber(member) ? member->valuedouble : strtod(json_member_text(properties, key), NULL);
    return value > 0 && value < limit ? value : NAN;
}

/* Takes the Messier entry that is `designation` out of those that are left. */
static cJSON *take_messier(const writer *out, const char *designation, const char *other) {
    cJSON *entry;
    cJSON_ArrayForEach(entry, out->messier) {
        const char *same = json_member_text(cJSON_GetObjectItem(entry, "properties"), "desig");
        const size_t length = strcspn(same, "/");
        if (es_id_of_deep_sky(json_member_text(entry, "id")) == es_id_of_deep_sky(other) ||
            (length == strlen(designation) && !strncmp(same, designation, length)))
            return cJSON_DetachItemViaPointer(out->messier, entry);
    }
    return NULL;
}

void add_direction(table_writer *objects, es_system_id id, es_vec3 at, double vmag, double size,
                   const char *kind) {
    const uint32_t text = table_add_text(objects, kind);
    *(es_deep_sky_row *)growing_add(&objects->rows, sizeof(es_deep_sky_row)) =
        (es_deep_sky_row){id, {(float)at.x, (float)at.y, (float)at.z}, (float)vmag, (float)size, text};
}

static void add_object(writer *out, const cJSON *feature, const char *designation) {
    const cJSON *properties = cJSON_GetObjectItem(feature, "properties");

    const char *name =
        json_member_text(cJSON_GetObjectItemCaseSensitive(out->common_names, designation), "name");
    const char *other = json_member_text(properties, "desig"), *type = json_member_text(properties, "type");
    if (!es_id_of_deep_sky(designation) || (!*name && strncmp(designation, "NGC", 3) != 0 &&
                                            strncmp(designation, "IC", 2) != 0 && designation[0] != 'M'))
        return;
    cJSON *messier = take_messier(out, designation, other);
    const es_system_id id = es_id_of_deep_sky(messier ? json_member_text(messier, "id") : designation);
    const es_vec3 at = feature_direction(feature);
    const double vmag =
        strcmp(type, "dn") ? measure(properties, "mag", 30) : NAN; /* a dark one's is its opacity */
    add_direction(&out->objects, id, at, vmag, measure(properties, "dim", 1e4) * ARCMIN,
                  kind_of(best_type(designation, properties, messier)));

    const double rank = (isnan(vmag) ? NO_MAGNITUDE_RANK : vmag) - (messier ? 2 : 0);
    add_name(out->names, id, name, rank);
    if (messier) {
        char number[ES_NAME_TEXT];
        snprintf(number, sizeof number, "M %s", json_member_text(messier, "id") + 1);
        add_name(out->names, id, number, rank);
    }
    add_names(out->names, id, other_names(designation), rank);
    add_name(out->names, id, other, rank);
    add_name(out->names, id, designation, rank);
    cJSON_Delete(messier);
}

/* Sagittarius A*, after Reid and Brunthaler (2004), as commonly published. */
static void add_galactic_centre(writer *out) {
    const es_vec3 at = es_direction(266.41684 * ES_DEGREE, -29.00781 * ES_DEGREE);
    const es_system_id id = es_id_of_deep_sky("GC");
    add_direction(&out->objects, id, at, NAN, NAN, "centre of the Milky Way");
    add_names(out->names, id,
              "Galactic centre|Galactic center|Galactic core|Milky Way core|Sagittarius A*|Sgr A*", -2);
}

static int compare_ids(const void *first, const void *second) {
    const es_deep_sky_row *a = first, *b = second;
    return a->id != b->id ? (a->id < b->id ? -1 : 1) : (a->kind > b->kind) - (a->kind < b->kind);
}

void bake_step(void) {
    table_writer *names = &(table_writer){.row_size = sizeof(es_name_row)};
    cJSON *all = bake_read_json(CELESTIAL "dsos.20.json"),
          *common = bake_read_json(CELESTIAL "dsonames.json");
    cJSON *messier = bake_read_json(CELESTIAL "messier.json");
    writer out = {
        {.row_size = sizeof(es_deep_sky_row)}, names, common, cJSON_GetObjectItem(messier, "features")};
    const cJSON *features = cJSON_GetObjectItem(all, "features"), *feature;
    cJSON_ArrayForEach(feature, features) add_object(&out, feature, json_member_text(feature, "id"));
    for (cJSON *left; (left = cJSON_DetachItemFromArray(out.messier, 0)); cJSON_Delete(left)) {
        char designation[ES_NAME_TEXT];
        snprintf(designation, sizeof designation, "M %s", json_member_text(left, "id") + 1);
        add_object(&out, left, designation);
    }
    add_galactic_centre(&out);
    add_star_patterns(&out.objects, names);
    qsort(out.objects.rows.bytes, out.objects.rows.size / sizeof(es_deep_sky_row), sizeof(es_deep_sky_row),
          compare_ids);
    table_write(&out.objects, ES_DEEP_SKY_FILE, BAKE_LATER);
    write_names(names, ES_DEEP_SKY_NAMES_FILE);
    cJSON_Delete(messier);
    cJSON_Delete(common);
    cJSON_Delete(all);
}
