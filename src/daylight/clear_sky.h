/* A scene's Sun, Moon and cloudless sky on the CPU. Directions here are east, north and up. */
#ifndef ES_DAYLIGHT_CLEAR_SKY_H
#define ES_DAYLIGHT_CLEAR_SKY_H

#include "atmosphere/tables.h"
#include "earthshine/sky.h"
#include "rig/observatory.h"
#include "scene/scene.h"

/* Zero is an empty one. Large: keep it off the stack. */
typedef struct es_clear_sky {
    es_scene scene;
    es_environment environment;
    es_air_tables *tables; /* kept while the air stays the same; unread outside any air */
    struct es_skyglow *towns;
    double towns_share; /* of their light; where it is 0, `towns` may be NULL or out of date */
} es_clear_sky;

/* Builds the scene, which is all that es_direct_light needs. The observatory must outlive the answers. */
es_status es_clear_sky_place(es_clear_sky *sky, const es_observatory *observatory, es_error *error);
/* That, and the tables that the rest need. The camera must be on the ground. */
es_status es_clear_sky_update(es_clear_sky *sky, const es_observatory *observatory, es_error *error);
void es_clear_sky_release(es_clear_sky *sky);

/* From east, north and up to a host's axes, as earthshine/sky.h has them. */
es_mat3 es_host_axes(double north_deg);

es_rgb es_clear_sky_transmittance(const es_clear_sky *sky, es_vec3 direction);
/* In cd/m2. The stars, the Milky Way and the zodiacal light are spread evenly. */
es_rgb es_clear_sky_radiance(const es_clear_sky *sky, es_vec3 direction);
es_daylight es_clear_sky_daylight(const es_clear_sky *sky, double north_deg);

/* All but the light of the sky. */
es_daylight es_direct_light(const es_scene *scene, double north_deg);

/* Replaces the sky's share of the light, and with it the total. */
void es_daylight_set_sky(es_daylight *daylight, es_rgb skylight_lx, double zenith_cd_m2);

#endif
