/* The parts of the step that bakes the towns. Their texts last until the program ends. */
#ifndef BAKE_STEPS_CITIES_H
#define BAKE_STEPS_CITIES_H

#include "base/text/fold.h"
#include "base/vector.h"
#include "places/format.h"
#include "table_writer.h"

typedef struct town {
    const char *name, *plain_name; /* the second is in ASCII, or empty */
    const char *other_names;       /* between commas */
    const char *code;              /* its country's, from ISO 3166 */
    const char *region, *region_words, *country, *country_words, *zone;
    double latitude_deg, longitude_deg;
    es_vec3 at;
    uint32_t population;
    int elevation_m;
    int order;
    bool is_district;  /* a part of another town */
    struct town *twin; /* the same town in the other source, or NULL */
    uint32_t id;       /* as es_city_row.city has it */
} town;

/* GeoNames lists a town of unknown size only if it is a seat of government. This is a guess. */
enum { UNKNOWN_POPULATION = 500 };

typedef struct towns {
    town *each;
    int count;
} towns;

/* The largest first. */
towns read_principal_cities(void);
/* From south to north. */
towns read_geonames(void);

/* The first of those, at or north of a latitude. */
town *first_town_from(towns all, double latitude_deg);

/* More words for a country, or an empty text. */
const char *other_country_words(const char *code);

/* The caller does not free it. */
const char *text_of(const char *format, ...) __attribute__((format(printf, 1, 2)));

enum { MOST_SPELLINGS = 256, SPELLING_TEXT = 128 };

/* Each folds to a different key. Start it with a count of 0. */
typedef struct spellings {
    int count;
    char text[MOST_SPELLINGS][SPELLING_TEXT], key[MOST_SPELLINGS][ES_KEY_TEXT];
} spellings;

/* Its name, as people type it. */
void add_own_spellings(spellings *list, const town *of);
/* Its names in other languages, and short for a long name. */
void add_other_spellings(spellings *list, const town *of);

/* Writes the lists of names, and sets each town's `id`. */
void write_names(towns principal, towns all);
void write_lights(towns all);

#endif
