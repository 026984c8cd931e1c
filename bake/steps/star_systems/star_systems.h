/* What the parts of this step share. */
#ifndef BAKE_STAR_SYSTEMS_H
#define BAKE_STAR_SYSTEMS_H

#include "astro/catalogue/tiers.h"
#include "name_writer.h"

typedef struct star_catalogue {
    es_world *world;
    const es_pack *pack;
    es_table tiers[ES_STAR_TIERS], names;
} star_catalogue;

star_catalogue open_star_catalogue(void);

/* By a listed name, or a HIP, HD or HR number. False if there is none. */
bool star_named(const star_catalogue *stars, const char *name, es_star *star);

typedef struct star_wanted {
    es_vec3 direction; /* at J2000 */
    double within;
    double years; /* that a star's own motion may have run for, on top of that */
    double vmag, vmag_within;
    es_system_id other_than;
} star_wanted;

/* The one that fits best. False if none does. */
bool star_near(const star_catalogue *stars, star_wanted wanted, es_star *star);
/* The same among Tycho-2's fainter stars. */
bool tycho_star_near(const star_catalogue *stars, star_wanted wanted, es_star *star);

static inline double apparent_vmag(const es_star *star) {
    return star->absolute_vmag + es_distance_modulus(es_length(star->state.position_m));
}

typedef struct pair_list {
    int count;
    es_system_id ids[256]; /* of both stars of each */
} pair_list;

pair_list write_pairs(const star_catalogue *stars, table_writer *names);
void write_variables(const star_catalogue *stars, const pair_list *pairs);
void write_exoplanets(const star_catalogue *stars, table_writer *names);

#endif
