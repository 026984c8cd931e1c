/* What is worked out once for an air: after Hillaire (2020), a table toward the light and a table of light
 * that has been scattered before. Each is RGBA floats, which the GPU takes as they are. */
#ifndef ES_ATMOSPHERE_TABLES_H
#define ES_ATMOSPHERE_TABLES_H

#include "atmosphere/column.h"

enum {
    ES_BEAM_ANGLES = 96,
    ES_BEAM_HEIGHTS = 64,
    ES_DIFFUSE_HEIGHTS = 32,
    ES_DIFFUSE_PARTS = 4,
    ES_SUN_ANGLES = 48,
    ES_NIGHT_COLUMN = ES_SUN_ANGLES, /* airglow, stars and lamps together, in cd/m2 and lux */
    ES_DIFFUSE_COLUMNS,
};

/* Starlight and zodiacal light, averaged over the sky: about 200 stars of V = 10 to the square degree. */
#define ES_SPACE_CD_M2 1.7e-4

/* The light at a point that does not come straight from a disc. For a sun it is per lux above the air. */
typedef struct es_diffuse {
    es_spectrum moment[3]; /* mean radiance, and its next Legendre moments about the zenith */
    es_spectrum level;     /* on level ground */
    /* How it leans toward the light: means of x, xz and xx - yy, where x is level and sunward, z is up. */
    es_spectrum lean[3];
} es_diffuse;

typedef enum es_night_source { ES_AIRGLOW, ES_SPACE, ES_LAMPS, ES_NIGHT_SOURCES } es_night_source;

typedef struct es_air_tables {
    es_air air;
    float columns[ES_BEAM_HEIGHTS][ES_BEAM_ANGLES][4]; /* square roots of es_columns_to_light */
    float beam[ES_BEAM_HEIGHTS][ES_BEAM_ANGLES][4];    /* square root of the RGB that they let through */
    /* Side by side: the logarithm of the mean radiance in bands 0-3, then 4-7; then, over the mean, the next
     * two moments, each in the blue and the red; then the first lean in both, and the other two. */
    float diffuse[ES_DIFFUSE_HEIGHTS][ES_DIFFUSE_PARTS][ES_DIFFUSE_COLUMNS][4];
    float level[ES_DIFFUSE_HEIGHTS][ES_DIFFUSE_COLUMNS][4]; /* logarithm of the RGB on level ground */
    es_diffuse night[ES_NIGHT_SOURCES][ES_DIFFUSE_HEIGHTS]; /* for a source of 1 cd/m2 */
} es_air_tables;

/* NULL when out of memory. Release with free. */
es_air_tables *es_air_tables_create(const es_air *air);

/* Takes on another air cheaply, if its medium is the same. */
bool es_air_tables_adopt(es_air_tables *tables, const es_air *air);

/* Where things lie in the tables, from 0 at the first texel's centre to 1 at the last's, and back. */
double es_height_place(const es_medium *medium, double height_m);
double es_height_at(const es_medium *medium, double place);
double es_beam_place(const es_medium *medium, double height_m, double true_cos);
double es_beam_cos_at(const es_medium *medium, double height_m, double place);

/* A sun's place is (x / (|x| + knee) - low) * per_span, where x is its cosine less `middle`: it is finest in
 * twilight. */
typedef struct es_sun_scale {
    double middle, knee, low, per_span;
} es_sun_scale;

es_sun_scale es_sun_scale_of(const es_medium *medium);
double es_sun_cos_at(const es_sun_scale *scale, double place);
static inline double es_sun_place(const es_sun_scale *scale, double sun_cos) {
    const double x = sun_cos - scale->middle;
    return es_clamp((x / (fabs(x) + scale->knee) - scale->low) * scale->per_span, 0, 1);
}

/* The share of a light's spectrum that reaches `height_m`, as if its whole disc had risen. */
es_spectrum es_tabled_beam(const es_air_tables *tables, double height_m, double true_cos);

/* The diffuse light about a ray, as the three Legendre terms that a phase function's moments multiply.
 * `column` may be fractional. `ray` has x level and toward the light, and z up. */
void es_tabled_terms(const es_air_tables *tables, double height_m, double column, es_vec3 ray,
                     es_spectrum terms[3]);

/* Diffuse light on level ground, from a column as above. */
es_rgb es_tabled_level(const es_air_tables *tables, double height_m, double column);

/* The column for a light in that true direction. */
double es_sun_column(const es_air_tables *tables, double true_cos);

/* How far each band lies from the blue to the red of the tabled moments. */
es_spectrum es_band_redness(void);

#endif
