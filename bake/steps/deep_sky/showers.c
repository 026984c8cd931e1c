/* The meteor showers of the IMO's working list, as Stellarium's plug-in has them. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "astro/meteors/showers.h"
#include "deep_sky.h"
#include "plugin_catalogues.h"

/* The rates of a usual year where the plug-in has a range or an old figure, after the IMO's calendars as
 * commonly quoted; and the names in common use. */
static const struct {
    const char *code;
    float zhr;
    const char *name;
} usual[] = {{"ACE", 6, NULL},
             {"AMO", 3, NULL},
             {"DRA", 5, NULL},
             {"ETA", 50, "Eta Aquariids"},
             {"CAP", 5, "Alpha Capricornids"},
             {"GEM", 150, NULL},
             {"JBO", 1, NULL},
             {"LEO", 15, NULL},
             {"LYR", 18, "Lyrids"},
             {"NIA", 2, NULL},
             {"PHO", 1, NULL},
             {"PPU", 1, NULL},
             {"QUA", 110, NULL},
             {"STA", 5, NULL},
             {"TAH", 1, NULL},
             {"URS", 10, NULL},
             {"SDA", 25, "Delta Aquariids"}};

/* For one that is listed without a width: an hour and a half. */
#define USUAL_OUTBURST_DEG 0.06

static float number_of(const cJSON *object, const char *key, double otherwise) {
    const cJSON *member = cJSON_GetObjectItem(object, key);
    return (float)(cJSON_IsNumber(member) ? member->valuedouble : otherwise);
}

/* Where the plug-in has no slope, the rate falls to a fifth on the way to that end. */
static float slope_of(const cJSON *activity, const char *key, double peak_deg, double end_deg) {
    return number_of(activity, key, log10(5) / fabs(remainder(end_deg - peak_deg, 360)));
}

static void correct(es_shower *shower, const char *code) {
    /* The Southern Taurids' radiant is listed for 5 November, and their peak for 10 October. */
    if (!strcmp(code, "STA")) shower->peak_deg = 223;
    if (!strcmp(code, "DRA")) shower->rise = shower->fall = 1.5F;
    if (!strcmp(code, "DLM")) shower->dec_drift = -fabsf(shower->dec_drift);
    if (!strcmp(code, "ORI")) snprintf(shower->parent, sizeof shower->parent, "Comet 1P/Halley");
    for (int i = 0; i < ES_COUNT(usual); i++) {
        if (strcmp(usual[i].code, code) != 0) continue;
        shower->zhr = usual[i].zhr;
        if (usual[i].name) snprintf(shower->name, sizeof shower->name, "%s", usual[i].name);
    }
}

static es_shower read_shower(const cJSON *entry) {
    const cJSON *activity = cJSON_GetArrayItem(cJSON_GetObjectItem(entry, "activity"), 0);
    es_shower shower = {.start_deg = number_of(activity, "start", NAN),
                        .peak_deg = number_of(activity, "peak", NAN),
                        .end_deg = number_of(activity, "finish", NAN),
                        .zhr = number_of(activity, "zhr", NAN),
                        .population = number_of(entry, "pidx", NAN),
                        .speed_m_s = 1e3F * number_of(entry, "speed", 31), /* the Northern Iota Aquariids' */
                        .ra_deg = number_of(entry, "radiantAlpha", NAN),
                        .dec_deg = number_of(entry, "radiantDelta", NAN),
                        .ra_drift = number_of(entry, "driftAlpha", 0),
                        .dec_drift = number_of(entry, "driftDelta", 0)};
    snprintf(shower.name, sizeof shower.name, "%s", json_member_text(entry, "designation"));
    snprintf(shower.parent, sizeof shower.parent, "%s", json_member_text(entry, "parentObj"));
    shower.rise = slope_of(activity, "b1", shower.peak_deg, shower.start_deg);
    shower.fall = slope_of(activity, "b2", shower.peak_deg, shower.end_deg);
    correct(&shower, entry->string);
    if (!(shower.zhr > 0)) bake_fail("the %s have no rate", shower.name);
    return shower;
}

static void add_outbursts(table_writer *table, const cJSON *entry, const es_shower *shower) {
    const cJSON *activity;
    cJSON_ArrayForEach(activity, cJSON_GetObjectItem(entry, "activity")) {
        const es_outburst burst = {.shower = (int32_t)(table->groups.size / sizeof *shower),
                                   .year = (int32_t)strtol(json_member_text(activity, "year"), NULL, 10),
                                   .peak_deg = number_of(activity, "peak", NAN),
                                   .width_deg = number_of(activity, "b1", USUAL_OUTBURST_DEG),
                                   .zhr = number_of(activity, "zhr", 0)};
        if (burst.year && burst.zhr > 2 * shower->zhr && !isnan(burst.peak_deg))
            *(es_outburst *)growing_add(&table->rows, sizeof burst) = burst;
    }
}

/* "Perseids", "Perseid", "Perseid meteor shower" and the name in the list. */
static void name_shower(sky_object *radiant, const es_shower *shower, const char *listed) {
    char names[LIST_TEXT];
    const int singular = (int)strlen(shower->name) - 1;
    snprintf(names, sizeof names, "%s|%s|%.*s meteor shower|%s meteor shower|%.*s radiant", shower->name,
             listed, singular, shower->name, shower->name, singular, shower->name);
    name_object(radiant, names);
    if (!strcmp(listed, "Southern Taurids")) name_object(radiant, "Taurids");
    if (!strcmp(listed, "η-Aquariids")) name_object(radiant, "Eta Aquarids");
    if (!strcmp(listed, "Southern δ-Aquariids")) name_object(radiant, "Delta Aquarids");
    radiant->famous = shower->zhr >= 10;
}

void add_meteor_showers(catalogue *all) {
    char *text = bake_read_plugin_catalogue(PLUGIN_METEOR_SHOWERS);
    cJSON *list = cJSON_Parse(text);
    if (!list) bake_fail("the meteor showers are not JSON");
    table_writer table = {.group_size = sizeof(es_shower), .row_size = sizeof(es_outburst)};
    const cJSON *entry;
    cJSON_ArrayForEach(entry, cJSON_GetObjectItem(list, "showers")) {
        if (!strcmp(entry->string, "ANT")) continue; /* the antihelion source is among the sporadic meteors */
        es_shower shower = read_shower(entry);
        char code[ES_DESIGNATION_TEXT];
        snprintf(code, sizeof code, "MET-%s", entry->string);
        shower.id = es_id_of_deep_sky(code);
        add_outbursts(&table, entry, &shower);
        *(es_shower *)growing_add(&table.groups, sizeof shower) = shower;
        sky_object *radiant =
            add_object(all, ES_RADIANT, es_direction(shower.ra_deg * ES_DEGREE, shower.dec_deg * ES_DEGREE));
        designate(radiant, OWN, code);
        name_shower(radiant, &shower, json_member_text(entry, "designation"));
    }
    table_write(&table, ES_SHOWERS_FILE, BAKE_CORE);
    cJSON_Delete(list);
    free(text);
}
