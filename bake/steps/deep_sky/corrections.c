/* Published figures that the packages lack or have wrong. */
#include "deep_sky.h"

/* As commonly published: galaxies' magnitudes after the RC3. NAN keeps what the packages have. */
static const struct {
    const char *designation;
    int kind; /* or KEPT */
    double vmag, size_arcmin, minor_arcmin, position_angle_deg;
} corrections[] = {
#define KEPT (-1)
    {"PGC 17223", ES_IRREGULAR_GALAXY, 0.4, NAN, NAN, 170},
    {"IC 342", KEPT, 8.4, NAN, NAN, NAN},
    {"NGC 2403", KEPT, 8.5, NAN, NAN, NAN},
    {"NGC 6822", KEPT, 8.8, NAN, NAN, NAN},
    {"NGC 6946", KEPT, 8.8, NAN, NAN, NAN},
    {"NGC 4725", KEPT, 9.4, NAN, NAN, NAN},
    {"NGC 4565", KEPT, 9.6, NAN, NAN, NAN},
    {"NGC 2640", KEPT, 11.1, NAN, NAN, NAN},
    {"NGC 3607", KEPT, 9.9, NAN, NAN, NAN},
    {"NGC 4261", KEPT, 10.4, NAN, NAN, NAN},
    {"NGC 4845", KEPT, 11.2, NAN, NAN, NAN},
    {"NGC 5005", KEPT, 9.8, NAN, NAN, NAN},
    {"M 82", ES_IRREGULAR_GALAXY, NAN, NAN, NAN, NAN},
    {"M 86", ES_ELLIPTICAL_GALAXY, NAN, NAN, NAN, NAN},
    {"M 24", ES_SKY_REGION, NAN, NAN, NAN, NAN},
    {"M 40", ES_CHARTED_DOUBLE, NAN, 0.85, NAN, NAN},
    {"M 73", ES_STAR_GROUP, NAN, 2.8, NAN, NAN},
    {"M 16", ES_EMISSION_NEBULA, NAN, 35, 28, NAN},
    {"M 17", ES_EMISSION_NEBULA, NAN, 20, 15, NAN},
    {"M 20", ES_EMISSION_NEBULA, NAN, NAN, NAN, NAN},
    {"M 76", KEPT, NAN, 2.7, 1.8, NAN},
    {"NGC 1977", ES_REFLECTION_NEBULA, NAN, NAN, NAN, NAN},
    {"NGC 7023", ES_REFLECTION_NEBULA, NAN, NAN, NAN, NAN},
    {"NGC 7129", ES_REFLECTION_NEBULA, NAN, NAN, NAN, NAN},
    {"NGC 2736", ES_SUPERNOVA_REMNANT, NAN, NAN, NAN, NAN},
    {"NGC 6334", ES_EMISSION_NEBULA, NAN, NAN, NAN, NAN},
    {"NGC 3293", ES_OPEN_CLUSTER, NAN, NAN, NAN, NAN},
    {"IC 1318", ES_EMISSION_NEBULA, 6, 180, 120, NAN},
    {"IC 1805", ES_EMISSION_NEBULA, NAN, 150, 150, NAN},
    {"IC 1848", ES_EMISSION_NEBULA, NAN, 150, 75, NAN},
    {"IC 1396", ES_EMISSION_NEBULA, NAN, 170, 140, NAN},
    {"IC 2944", ES_EMISSION_NEBULA, NAN, 75, 50, NAN},
    {"Cr 399", ES_ASTERISM, NAN, NAN, NAN, NAN},
    {"PK 315+09.1", ES_PLANETARY_NEBULA, NAN, NAN, NAN, NAN},
};

static void correct_listed(void) {
    for (int i = 0; i < ES_COUNT(corrections); i++) {
        es_deep_sky_row *row = &known(corrections[i].designation)->row;
        if (corrections[i].kind != KEPT) row->kind = (uint8_t)corrections[i].kind;
        if (!isnan(corrections[i].vmag)) row->vmag = (float)corrections[i].vmag;
        if (!isnan(corrections[i].position_angle_deg))
            row->position_angle = (float)(corrections[i].position_angle_deg * ES_DEGREE);
        if (isnan(corrections[i].size_arcmin)) continue;
        row->size = (float)(corrections[i].size_arcmin * ES_ARCMIN);
        row->minor = (float)(corrections[i].minor_arcmin * ES_ARCMIN);
    }
}

static void correct_globulars(void) {
    static const struct {
        int ngc;
        double vmag, half_light_arcmin;
    } globulars[] = {
#define GLOBULAR(ngc, vmag, b_v, modulus, half_light_arcmin, central) {ngc, vmag, half_light_arcmin},
#include "globulars.def"
#undef GLOBULAR
    };
    for (int i = 0; i < ES_COUNT(globulars); i++) {
        es_deep_sky_row *row = &designated_number(NGC, globulars[i].ngc)->row;
        row->kind = ES_GLOBULAR_CLUSTER;
        row->vmag = (float)globulars[i].vmag;
        row->size = (float)fmax(row->size, 4 * globulars[i].half_light_arcmin * ES_ARCMIN);
    }
}

static sky_object *nebula_at(const catalogue *all, es_vec3 direction, double reach) {
    for (sky_object *object = all->objects; object < all->objects + all->count; object++)
        if (object->row.kind >= ES_PLANETARY_NEBULA && object->row.kind <= ES_NEBULA &&
            es_angle(object_direction(object), direction) < reach)
            return object;
    return NULL;
}

static void add_abell_nebulae(catalogue *all) {
    static const struct {
        int number;
        double ra_deg, dec_deg, vmag, size_arcmin;
    } nebulae[] = {
#include "abell.def"
    };
    for (int i = 0; i < ES_COUNT(nebulae); i++) {
        const es_vec3 direction = es_direction(nebulae[i].ra_deg * ES_DEGREE, nebulae[i].dec_deg * ES_DEGREE);
        sky_object *nebula = nebula_at(all, direction, fmax(1.5, nebulae[i].size_arcmin / 3) * ES_ARCMIN);
        if (!nebula) nebula = add_object(all, ES_PLANETARY_NEBULA, direction);
        nebula->row.kind = ES_PLANETARY_NEBULA;
        nebula->row.vmag = (float)nebulae[i].vmag;
        nebula->row.size = (float)(nebulae[i].size_arcmin * ES_ARCMIN), nebula->row.minor = NAN;
        designate_number(nebula, ABELL_NEBULA, nebulae[i].number);
    }
    designate_number(known("SNRG 116.9+00.1"), ABELL_NEBULA, 85);
}

/* Hipparcos left it out. Its magnitude is that of the 2010s. */
static void add_eta_carinae(catalogue *all) {
    sky_object *star =
        add_object(all, ES_CHARTED_STAR, es_direction(161.2648 * ES_DEGREE, -59.6844 * ES_DEGREE));
    star->row.vmag = 4.5F;
    designate(star, OWN, "ETA-CAR");
    name_object(star, "Eta Carinae|η Car|Homunculus Nebula");
}

void correct_objects(catalogue *all) {
    correct_listed();
    const es_vec3 phoenix_dwarf = es_direction(27.776 * ES_DEGREE, -44.445 * ES_DEGREE);
    float *place = known("PGC 6830")->row.direction;
    place[0] = (float)phoenix_dwarf.x, place[1] = (float)phoenix_dwarf.y, place[2] = (float)phoenix_dwarf.z;
    correct_globulars();
    add_abell_nebulae(all);
    add_eta_carinae(all);
}
