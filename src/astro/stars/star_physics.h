/* A star's size and heat, from its light. The dwarf sequence is Pecaut and Mamajek's (2013), as Mamajek's
 * table of 2024-05-15 has it. */
#ifndef ES_ASTRO_STARS_STAR_PHYSICS_H
#define ES_ASTRO_STARS_STAR_PHYSICS_H

#include "astro/stars/star.h"

#define ES_SUN_TEMPERATURE_K 5772.0 /* IAU 2015 B3 */

#define ES_SPECTRAL_CLASSES "OBAFGKMD" /* D is a white dwarf */

typedef struct es_star_physics {
    double temperature_k;
    double luminosity, radius, mass; /* in Suns */
    char spectral_class;             /* one of ES_SPECTRAL_CLASSES */
    double subclass;                 /* 0 to 10 */
    bool giant;
    bool
        is_published; /* its temperature, radius and mass came with its planets, and are not estimated here */
} es_star_physics;

/* The temperature follows a red dwarf's absolute magnitude, else the spectral type, else B-V. Dust is not
 * allowed for, so a distant star's radius is too small; a giant's mass is good to a factor of two. */
es_star_physics es_star_physics_of(const es_star *star);

/* From its temperature and its radius in Suns. */
double es_absolute_vmag_of_star(double temperature_k, double radius);

/* Along the main sequence. */
double es_dwarf_b_v_of_temperature(double temperature_k);
double es_dwarf_absolute_vmag_of_mass(double suns);
double es_dwarf_b_v(double absolute_vmag);
double es_dwarf_absolute_vmag(double b_v);

/* For a star with no parallax. It is beyond any survey's reach, so that no guess passes for a neighbour. */
double es_guessed_distance_m(double vmag, double b_v);

#endif
