/* OpenNGC, as KStars ships it: the places, sizes and broad types of the NGC and IC objects. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <sqlite3.h>

#include "deep_sky.h"

/* KStars's types. The last is for a number that repeats another, or where nothing was found. */
enum {
    STAR = 0,
    OPEN = 3,
    GLOBULAR = 4,
    GAS = 5,
    PLANETARY = 6,
    REMNANT = 7,
    GALAXY = 8,
    ASTERISM = 13,
    GROUP = 14,
    MULTIPLE = 17,
    UNKNOWN = 255
};
enum { TYPE, RA, DEC, MAGNITUDE, NAME, OTHER_NAMES, IDENTIFIER, MAJOR, MINOR, ANGLE };

#define SAME_PLACE (20 * ES_ARCSEC)

static es_deep_sky_kind kind_of(int type) {
    switch (type) {
    case STAR: return ES_CHARTED_STAR;
    case MULTIPLE: return ES_CHARTED_DOUBLE;
    case OPEN: return ES_OPEN_CLUSTER;
    case GLOBULAR: return ES_GLOBULAR_CLUSTER;
    case GAS: return ES_NEBULA;
    case PLANETARY: return ES_PLANETARY_NEBULA;
    case REMNANT: return ES_SUPERNOVA_REMNANT;
    case GALAXY: return ES_GALAXY;
    case ASTERISM: return ES_STAR_GROUP;
    case GROUP: return ES_GALAXY_GROUP;
    default: return ES_UNCONFIRMED;
    }
}

static double number_in(sqlite3_stmt *row, int column) {
    return sqlite3_column_type(row, column) == SQLITE_NULL ? NAN : sqlite3_column_double(row, column);
}

static const char *text_in(sqlite3_stmt *row, int column) {
    const char *text = (const char *)sqlite3_column_text(row, column);
    return text ? text : "";
}

/* "NGC0224", "IC 4715", "PGC 2557" or "M 31". */
static void add_designation(sky_object *object, const char *text) {
    static const struct {
        const char *prefix;
        series in;
    } prefixes[] = {{"M ", MESSIER}, {"NGC", NGC}, {"IC", IC}, {"PGC", PGC}, {"UGC", UGC}};
    for (int i = 0; i < ES_COUNT(prefixes); i++) {
        if (strncmp(text, prefixes[i].prefix, strlen(prefixes[i].prefix)) != 0) continue;
        const char *number = text + strlen(prefixes[i].prefix);
        number += strspn(number, " 0");
        if (!strchr(number, ' ')) designate(object, prefixes[i].in, number);
    }
}

static sky_object *object_at(const catalogue *all, es_vec3 direction) {
    for (sky_object *object = all->objects; object < all->objects + all->count; object++)
        if (fabs(object->row.direction[2] - direction.z) < SAME_PLACE &&
            es_angle(object_direction(object), direction) < SAME_PLACE)
            return object;
    return NULL;
}

static void add_row(catalogue *all, sqlite3_stmt *row) {
    const int type = sqlite3_column_int(row, TYPE);
    const es_vec3 direction = es_direction(number_in(row, RA) * ES_DEGREE, number_in(row, DEC) * ES_DEGREE);
    sky_object *object = type == UNKNOWN ? object_at(all, direction) : NULL;
    if (!object) {
        object = add_object(all, kind_of(type), direction);
        object->bmag = number_in(row, MAGNITUDE);
        object->row.size = (float)(number_in(row, MAJOR) * ES_ARCMIN);
        object->row.minor = (float)(number_in(row, MINOR) * ES_ARCMIN);
        object->row.position_angle = (float)(number_in(row, ANGLE) * ES_DEGREE);
    }
    add_designation(object, text_in(row, NAME));
    add_designation(object, text_in(row, IDENTIFIER));
    char others[LIST_TEXT], *cursor = others;
    snprintf(others, sizeof others, "%s", text_in(row, OTHER_NAMES));
    for (const char *other; (other = strsep(&cursor, ","));)
        add_designation(object, other + strspn(other, " "));
}

/* NGC 317 is listed only as NGC 317A and NGC 317B. */
static void number_pairs(series in, const char *prefix, int count) {
    for (int number = 1; number <= count; number++) {
        char designation[ES_NAME_TEXT];
        snprintf(designation, sizeof designation, "%s %dA", prefix, number);
        if (designated(designation)) designate_number(designated(designation), in, number);
    }
}

void read_open_ngc(catalogue *all) {
    /* NED's numbers are for the parts of an entry. Repeated numbers come last, to find what they repeat. */
    static const char query[] =
        "select type, ra, dec, magnitude, name, long_name, catalog_identifier, major_axis, "
        "minor_axis, position_angle from cat where name not like '%NED%' "
        "order by type = 255, catalog_identifier";
    char path[PATH_MAX];
    bake_source_path("kstars-data/OpenNGC.kscat", path);
    sqlite3 *database;
    sqlite3_stmt *row;
    if (sqlite3_open_v2(path, &database, SQLITE_OPEN_READONLY, NULL) != SQLITE_OK ||
        sqlite3_prepare_v2(database, query, -1, &row, NULL) != SQLITE_OK)
        bake_fail("%s: %s", path, sqlite3_errmsg(database));
    int status;
    while ((status = sqlite3_step(row)) == SQLITE_ROW) add_row(all, row);
    if (status != SQLITE_DONE) bake_fail("%s: %s", path, sqlite3_errmsg(database));
    sqlite3_finalize(row);
    sqlite3_close(database);
    number_pairs(NGC, "NGC", 7840);
    number_pairs(IC, "IC", 5386);
}
