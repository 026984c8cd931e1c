/* Real cameras and lenses, by name. */
#ifndef ES_CAMERA_EQUIPMENT_EQUIPMENT_H
#define ES_CAMERA_EQUIPMENT_EQUIPMENT_H

#include "astro/catalogue/table.h"
#include "camera/equipment/format.h"
#include "camera/lens.h"

typedef enum es_equipment_kind { ES_CAMERAS, ES_LENSES } es_equipment_kind;

typedef struct es_equipment {
    es_equipment_kind kind;
    es_table table;
} es_equipment;

/* May be ES_PENDING. */
es_status es_equipment_open(const es_pack *pack, es_equipment_kind kind, es_equipment *equipment,
                            es_error *error);

static inline const es_camera_row *es_camera_at(const es_equipment *cameras, int index) {
    return (const es_camera_row *)cameras->table.rows + index;
}
static inline const es_lens_row *es_lens_at(const es_equipment *lenses, int index) {
    return (const es_lens_row *)lenses->table.groups + index;
}
int es_equipment_count(const es_equipment *equipment);
const char *es_equipment_name(const es_equipment *equipment, int index);

typedef struct es_equipment_match {
    int index;
    int cost;  /* 0 for the very name, however it is spaced */
    bool fits; /* it has every word that was typed */
} es_equipment_match;

enum {
    ES_MOST_EQUIPMENT_MATCHES = 12,
    ES_TWO_WORDS_SHORT = 6 /* the cost of a name that lacks just those */
};

/* The nearest names, best first. Returns how many. */
int es_equipment_search(const es_equipment *equipment, const char *text,
                        es_equipment_match matches[ES_MOST_EQUIPMENT_MATCHES]);

/* The one that is meant. ES_BAD_INPUT lists the nearest where none is, or several are. */
es_status es_equipment_find(const es_equipment *equipment, const char *text, es_equipment_match *match,
                            es_error *error);

/* Gives `lens` the distortion, vignetting and fringing of a real one at its focal length and f-number, on a
 * sensor of this half diagonal. False if that is larger than any on which it was measured. */
bool es_lens_take_flaws(es_lens *lens, const es_equipment *lenses, int index, double corner_mm);

#endif
