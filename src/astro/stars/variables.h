/* Stars whose light keeps time: eclipsing binaries, Cepheids, RR Lyrae stars and Miras. Each follows the
 * usual curve of its kind between its measured extremes. */
#ifndef ES_ASTRO_STARS_VARIABLES_H
#define ES_ASTRO_STARS_VARIABLES_H

#include "astro/catalogue/table.h"
#include "astro/stars/star.h"

#define ES_VARIABLES_FILE "stars/variables.bin"

typedef enum es_variable_kind {
    ES_ALGOL,   /* steady between eclipses */
    ES_CONTACT, /* drawn out by tides, and never steady: the types of Beta Lyrae and W Ursae Majoris */
    ES_CEPHEID,
    ES_RR_LYRAE,
    ES_MIRA,
    ES_VARIABLE_KINDS
} es_variable_kind;

/* A row of the file, which is sorted by id. Magnitudes are V, from the Sun. */
typedef struct es_variable {
    es_system_id id;
    double epoch_jd; /* heliocentric: of a deeper eclipse, or a pulsating star's maximum */
    double period_d;
    float slowing_d;             /* cycle n comes this times n squared late */
    float share;                 /* of the period: in eclipse, or rising */
    float bright, faint, second; /* the last is the other eclipse's */
    float listed_vmag, b_v;      /* as the star catalogue has it, with its place and its motion */
    float position_pc[3], velocity_km_s[3];
    uint32_t kind;
} es_variable;

es_status es_variables_read(const es_pack *pack, es_table *variables, es_error *error);

static inline bool es_is_eclipsing(const es_variable *variable) {
    return variable->kind <= ES_CONTACT;
}

/* "eclipsing binary", "Cepheid" and so on. */
const char *es_variable_kind_name(const es_variable *variable);

/* Cycles since its epoch as the Sun has them, and back. */
double es_variable_cycle(const es_variable *variable, es_instant at);
es_instant es_variable_time(const es_variable *variable, double cycle);

/* The part of a cycle after which it is faintest. */
double es_variable_faintest_phase(const es_variable *variable);

/* From the Sun. */
double es_variable_vmag(const es_variable *variable, es_instant at);

/* Magnitudes to add to the catalogue's for an eye at `eye_m` from the Solar System's barycentre. Eclipses
 * show only from near the Sun's line of sight. */
double es_variable_change(const es_variable *variable, es_vec3 eye_m, es_instant at);

/* A body's own absolute magnitude at that time, in its own system. */
double es_absolute_vmag_at(const es_body *star, es_instant at);

#endif
