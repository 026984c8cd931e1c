/* What the parts of the star bake share. */
#ifndef BAKE_STARS_H
#define BAKE_STARS_H

#include "astro/catalogue/id.h"
#include "table_writer.h"

#define STELLARIUM_STARS "stellarium-data/stars/default/"
#define CELESTIAL "d3-celestial/data/"

typedef struct star {
    es_system_id id;   /* 0 for a star that has been dropped */
    es_vec3 direction; /* at J2000 */
    es_vec3 motion;    /* across the sky, in radians a year */
    double parallax, parallax_error, radial_m_s;
    double vmag, b_v;
    const char *spectrum;
    uint32_t hip, hd, hr, sao;
    bool has_parallax, has_radial_velocity, has_colour, is_neighbour;
} star;

/* The first ES_HIPPARCOS_NUMBERS are indexed by that number. */
typedef struct star_list {
    star *stars;
    size_t count;
} star_list;

/* Every record of Stellarium's files, as it stands: a multiple star's components share a number. */
star_list read_stellarium(void);

star_list merge_catalogues(void);

/* The motion of a star at `direction` from its parts in mas a year. */
es_vec3 motion_of(es_vec3 direction, double east_mas, double north_mas);

/* Ends each line of a text in turn, and returns it; NULL after the last. */
char *next_line(char **cursor);

/* A GeoJSON feature's coordinates, one pair of those as a direction, and the place of a feature, if any. */
const cJSON *feature_coordinates(const cJSON *feature);
es_vec3 pair_direction(const cJSON *pair);
es_vec3 feature_direction(const cJSON *feature);

/* The faint stars near the Sun that Hipparcos lacks. `names` are between '|'. */
int neighbour_count(void);
star neighbour(int index, const char **names);

/* More about some Hipparcos stars. */
void add_radial_velocities(star *by_number);
const char *extra_names(int index, uint32_t *hip); /* NULL after the last */

void write_constellations(const star_list *stars);
void write_tiers(star_list *stars);

/* The order in which an object's names are given is the order in which they are shown. */
void add_name(table_writer *names, es_system_id id, const char *text, double rank);
void add_names(table_writer *names, es_system_id id, const char *texts, double rank); /* between '|' */
void add_star_names(table_writer *names, const star_list *stars);
/* To the rows of the deep-sky file: something to aim at, and every constellation and well-known asterism. */
void add_direction(table_writer *objects, es_system_id id, es_vec3 at, double vmag, double size,
                   const char *kind);
void add_star_patterns(table_writer *objects, table_writer *names);
void write_deep_sky(table_writer *names);
void write_names(table_writer *names);

#endif
