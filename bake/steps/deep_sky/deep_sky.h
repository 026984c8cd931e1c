/* What the parts of the deep-sky bake share. */
#ifndef BAKE_DEEP_SKY_H
#define BAKE_DEEP_SKY_H

#include "astro/catalogue/deep_sky.h"
#include "astro/catalogue/id.h"
#include "name_writer.h"
#include "readers.h"

enum { MOST_OBJECTS = 1 << 17, LIST_TEXT = 512 };

typedef struct sky_object {
    es_deep_sky_row row; /* its id and its morphology are filled in when it is written */
    char morphology[32];
    double bmag;                    /* NAN where unknown */
    bool listed;                    /* Stellarium's row for it has been found */
    bool wanted;                    /* it has a name, or a number in a catalogue that observers use */
    bool famous;                    /* its names win over other objects' */
    char code[ES_DESIGNATION_TEXT]; /* of its address */
    int code_rank;                  /* the lowest catalogue gives the code */
    char *designations, *names;     /* between '|'; NULL for none */
} sky_object;

typedef struct catalogue {
    sky_object *objects; /* they never move */
    int count;
} catalogue;

catalogue catalogue_new(void);

/* With no measures yet. */
sky_object *add_object(catalogue *all, es_deep_sky_kind kind, es_vec3 direction);

/* In the order in which they give an object its address. That order may never change. */
typedef enum series {
    MESSIER,
    NGC,
    IC,
    CALDWELL,
    BARNARD,
    SHARPLESS,
    VDB,
    RCW,
    LDN,
    LBN,
    COLLINDER,
    MELOTTE,
    PGC,
    UGC,
    CEDERBLAD,
    ARP,
    VV,
    PK,
    ABELL_CLUSTER,
    ESO,
    VDBH,
    TRUMPLER,
    STOCK,
    RUPRECHT,
    HICKSON,
    ABELL_NEBULA,
    SNR,
    PNG,
    DWB,
    OWN,
    UNNUMBERED,
} series;

/* Gives it a number, such as "7000" in NGC, unless another object has that one. */
void designate(sky_object *object, series in, const char *number);
void designate_number(sky_object *object, series in, int number);

/* By a series' prefix and a number, in any case and with any spaces: "NGC 7000", "Sh2 155". NULL for none. */
sky_object *designated(const char *designation);
sky_object *designated_number(series in, int number);

/* The same, where none is a fault of the bake. */
sky_object *known(const char *designation);

/* `names` are between '|', and follow those that it has. */
void name_object(sky_object *object, const char *names);

static inline es_vec3 object_direction(const sky_object *object) {
    return es_unit(es_vec3_of_floats(object->row.direction));
}

void read_open_ngc(catalogue *all);
void read_stellarium_objects(catalogue *all);

/* Gives galaxies the kinds, stages and V that their morphologies and magnitudes imply. */
void classify_galaxy(sky_object *galaxy);

/* Published figures that the packages lack or have wrong. */
void correct_objects(catalogue *all);

/* Groups that are looked at as one thing. */
void add_groups(catalogue *all);
void add_star_patterns(catalogue *all);

/* Writes the showers' own file too. */
void add_meteor_showers(catalogue *all);

void add_common_names(void);

#endif
