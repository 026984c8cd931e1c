/* Stellarium's deep-sky catalogue: the other catalogues' objects, and V magnitudes, morphologies and
 * distances. It gives some NGC and IC numbers to the wrong object, so OpenNGC decides what those are. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <zlib.h>

#include "deep_sky.h"

enum { NUMBER_TEXT = 32, UNKNOWN_VMAG = 90 };

/* Any other galaxy is left out unless it has a name or an observer's number. */
#define FAINTEST_UNLISTED_BMAG 14.0

typedef struct listing {
    int number, type, position_angle_deg;
    es_vec3 direction;
    double bmag, vmag, major_deg, minor_deg, distance_kpc;
    char morphology[NUMBER_TEXT];
    char numbers[UNNUMBERED][NUMBER_TEXT];
} listing;

/* The file is a gzipped QDataStream: big-endian, with texts as a length and UTF-16. */
static uint64_t read_bytes(gzFile file, int count) {
    uint64_t value = 0;
    while (count--) value = value << 8 | (uint8_t)gzgetc(file);
    return value;
}

static int read_integer(gzFile file) {
    return (int32_t)read_bytes(file, 4);
}

static double read_real(gzFile file) {
    const uint64_t bits = read_bytes(file, 8);
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static void read_text(gzFile file, char text[NUMBER_TEXT]) {
    int length = 0;
    for (int left = read_integer(file); left > 0; left -= 2) {
        const uint64_t code = read_bytes(file, 2);
        if (code < 0x80 && length < NUMBER_TEXT - 1) text[length++] = (char)code;
    }
    text[length] = '\0';
}

static double read_magnitude(gzFile file) {
    const double magnitude = read_real(file);
    return magnitude < UNKNOWN_VMAG ? magnitude : NAN;
}

static void read_numbers(gzFile file, listing *entry) {
    static const struct {
        series in; /* OWN for one that is not kept */
        bool is_text;
    } columns[] = {{NGC, 0}, {IC, 0},       {MESSIER, 0},       {CALDWELL, 0}, {BARNARD, 0},   {SHARPLESS, 0},
                   {VDB, 0}, {RCW, 0},      {LDN, 0},           {LBN, 0},      {COLLINDER, 0}, {MELOTTE, 0},
                   {PGC, 0}, {UGC, 0},      {CEDERBLAD, 1},     {ARP, 0},      {VV, 0},        {PK, 1},
                   {PNG, 1}, {SNR, 1},      {ABELL_CLUSTER, 1}, {HICKSON, 1},  {ESO, 1},       {VDBH, 1},
                   {DWB, 0}, {TRUMPLER, 0}, {STOCK, 0},         {RUPRECHT, 0}, {OWN, 0}};
    for (int i = 0; i < ES_COUNT(columns); i++) {
        char *text = entry->numbers[columns[i].in];
        if (columns[i].is_text) read_text(file, text);
        const int number = columns[i].is_text ? 0 : read_integer(file);
        if (number && columns[i].in != OWN) snprintf(text, NUMBER_TEXT, "%d", number);
    }
}

static bool read_listing(gzFile file, listing *entry) {
    *entry = (listing){.number = read_integer(file)};
    const double right_ascension = read_real(file);
    entry->direction = es_direction(right_ascension, read_real(file));
    entry->bmag = read_magnitude(file);
    entry->vmag = read_magnitude(file);
    entry->type = read_integer(file);
    read_text(file, entry->morphology);
    entry->major_deg = read_real(file);
    entry->minor_deg = read_real(file);
    entry->position_angle_deg = read_integer(file);
    for (int skipped = 0; skipped < 4; skipped++) read_real(file); /* redshift and parallax */
    entry->distance_kpc = read_real(file);
    read_real(file);
    read_numbers(file, entry);
    return !gzeof(file);
}

static es_deep_sky_kind kind_of(const listing *entry) {
    switch (entry->type) {
    case 0:
    case 1:
    case 2:
    case 3:
    case 4:
    case 21:
    case 22:
    case 25: return ES_GALAXY;
    case 5:
    case 6: return ES_OPEN_CLUSTER;
    case 7: return ES_GLOBULAR_CLUSTER;
    case 8:
    case 9: return ES_STAR_GROUP;
    case 11:
    case 26:
    case 27: return ES_PLANETARY_NEBULA;
    case 12:
    case 24: return ES_DARK_NEBULA;
    case 13: return ES_REFLECTION_NEBULA;
    case 15:
    case 16:
    case 17:
    case 20: return ES_EMISSION_NEBULA;
    case 18:
    case 31:
    case 32: return ES_SUPERNOVA_REMNANT;
    case 28:
    case 29:
    case 30: return ES_CHARTED_STAR;
    case 33: return ES_GALAXY_CLUSTER;
    case 35: return ES_SKY_REGION;
    case 36: return ES_UNCONFIRMED;
    default: return ES_NEBULA;
    }
}

/* OpenNGC's object that this is, if any. Both lists' places are rough for a large nebula. */
static sky_object *counterpart(const listing *entry) {
    static const series by[] = {PGC, MESSIER, NGC, IC};
    for (int i = 0; i < ES_COUNT(by); i++) {
        sky_object *object = designated_number(by[i], (int)strtol(entry->numbers[by[i]], NULL, 10));
        if (!object || object->code_rank > IC) continue;
        const bool galaxy = es_is_galaxy(object->row.kind);
        const double reach =
            fmax((galaxy ? 2 : 8) * ES_ARCMIN, 0.6 * fmax(object->row.size, entry->major_deg * ES_DEGREE));
        const bool is_caldwell = *entry->numbers[CALDWELL]; /* which is defined by that number */
        if ((is_caldwell || es_angle(object_direction(object), entry->direction) < reach) &&
            !(galaxy && object->listed))
            return object;
    }
    return NULL;
}

static bool is_cloud(es_deep_sky_kind kind) {
    return kind == ES_EMISSION_NEBULA || kind == ES_REFLECTION_NEBULA || kind == ES_SUPERNOVA_REMNANT;
}

/* Sharpless's "form, structure, brightness", the last from 1 to 3; van den Bergh's from VF to VBR. */
static int brightness_grade(const char *morphology) {
    const char *last = strrchr(morphology, ',');
    if (last && last != strchr(morphology, ',') && strlen(last) > 2 && strchr("123", last[2]))
        return last[2] - '0';
    return strstr(morphology, "BR") ? 3 : strstr(morphology, ", M") ? 2 : strchr(morphology, 'F') ? 1 : 0;
}

static void take_measures(sky_object *object, const listing *entry) {
    es_deep_sky_row *row = &object->row;
    const es_deep_sky_kind kind = kind_of(entry);
    if (row->kind == ES_UNCONFIRMED || (row->kind == ES_NEBULA && is_cloud(kind))) row->kind = kind;
    if (es_is_galaxy(row->kind) != es_is_galaxy(kind) && row->kind != ES_GALAXY_GROUP) return;
    object->listed = true;
    snprintf(object->morphology, sizeof object->morphology, "%s", entry->morphology);
    if (row->kind == ES_DARK_NEBULA) /* its "magnitude" is Barnard's or Lynds's opacity */
        row->grade = entry->vmag <= 6 ? (uint8_t)entry->vmag : 0;
    else if (row->kind != ES_GALAXY_CLUSTER) /* whose magnitude is a member's */
        row->vmag = (float)entry->vmag, object->bmag = fmin(object->bmag, entry->bmag);
    if (is_cloud(row->kind) || row->kind == ES_NEBULA) row->grade = brightness_grade(entry->morphology);
    if (entry->distance_kpc > 0)
        row->distance_ly = (float)(1e3 * entry->distance_kpc * ES_PARSEC_M / ES_LIGHT_YEAR_M);
    /* OpenNGC has only the infrared core of some bright galaxies. */
    const double major = entry->major_deg * ES_DEGREE;
    if (major > 0 &&
        (isnan(row->size) || (es_is_galaxy(kind) && entry->vmag < 11.5 && major > 1.6 * row->size))) {
        row->size = (float)fmax(major, entry->minor_deg * ES_DEGREE);
        row->minor = entry->minor_deg > 0 ? (float)fmin(major, entry->minor_deg * ES_DEGREE) : NAN;
    }
    if (isnan(row->position_angle) && entry->position_angle_deg && es_is_galaxy(kind))
        row->position_angle = (float)(entry->position_angle_deg * ES_DEGREE);
}

static void add_listing(catalogue *all, const listing *entry, sky_object *object) {
    const bool own = !object;
    if (own) object = add_object(all, kind_of(entry), entry->direction);
    if (!object->listed) take_measures(object, entry);
    for (series in = MESSIER; in < OWN; in++) {
        const bool open_ngcs = in == NGC || in == IC,
                   double_cluster = in == CALDWELL && !strcmp(entry->numbers[in], "14");
        const bool stray =
            (in == VV && object->designations) ||
            (in == PGC && !es_is_galaxy(object->row.kind) && (object->designations || *entry->numbers[PK]));
        if (!open_ngcs && !double_cluster && !stray) designate(object, in, entry->numbers[in]);
    }
    designate_number(object, UNNUMBERED, entry->number);
    object->wanted |=
        own && es_is_galaxy(object->row.kind) && entry->bmag < FAINTEST_UNLISTED_BMAG && entry->major_deg > 0;
    /* Of two numbers for one object, this is the one in use: NGC 2244, not NGC 2239. */
    const int ngc = (int)strtol(entry->numbers[NGC], NULL, 10);
    if (object->code_rank == NGC && designated_number(NGC, ngc) == object)
        snprintf(object->code, sizeof object->code, "NGC%d", ngc);
}

/* The rows whose PGC number OpenNGC knows go first, since those matches are sure. */
static bool is_sure(const listing *entry) {
    const sky_object *object = designated_number(PGC, (int)strtol(entry->numbers[PGC], NULL, 10));
    return object && object == counterpart(entry);
}

void read_stellarium_objects(catalogue *all) {
    char path[PATH_MAX], header[NUMBER_TEXT];
    bake_source_path("stellarium-data/nebulae/default/catalog.dat", path);
    gzFile file = gzopen(path, "rb");
    if (!file) bake_fail("cannot open %s", path);
    read_text(file, header), read_text(file, header); /* the version and the edition */
    growing later = {0};
    for (listing entry; read_listing(file, &entry);)
        if (is_sure(&entry))
            add_listing(all, &entry, counterpart(&entry));
        else
            *(listing *)growing_add(&later, sizeof entry) = entry;
    gzclose(file);
    const listing *entries = (const listing *)later.bytes;
    for (size_t i = 0; i < later.size / sizeof *entries; i++)
        add_listing(all, &entries[i], counterpart(&entries[i]));
    free(later.bytes);
}
