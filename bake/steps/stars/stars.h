/* What the parts of the star bake share. */
#ifndef BAKE_STARS_H
#define BAKE_STARS_H

#include "astro/catalogue/id.h"
#include "name_writer.h"
#include "readers.h"

#define STELLARIUM_STARS "stellarium-data/stars/default/"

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

/* The faint stars near the Sun that Hipparcos lacks. `names` are between '|'. */
int neighbour_count(void);
star neighbour(int index, const char **names);

/* More about some Hipparcos stars. */
void add_radial_velocities(star *by_number);
const char *extra_names(int index, uint32_t *hip); /* NULL after the last */

void write_constellations(const star_list *stars);
void write_tiers(star_list *stars);

void add_star_names(table_writer *names, const star_list *stars);

#endif
