/* Every object's one address, and the way from what a person types to an object.
 *
 *   g:milky-way/s:SOL/b:3.1          the Moon
 *   g:milky-way/s:HIP32349           Sirius
 *   g:milky-way/s:J105628.9N070053   a star with no Hipparcos number, by its J2000 position
 *   g:milky-way/s:PS1207/b:2         a planet of a projected star
 *   g:milky-way/s:SOL/b:3.1/f:tycho  a named feature of the Moon
 *   d:M31                            a deep-sky direction
 */
#ifndef ES_ASTRO_ADDRESS_H
#define ES_ASTRO_ADDRESS_H

#include "astro/system.h"

/* Of a body of an open system. Returns `text`. */
char *es_address_format(const es_system *system, int body, char text[ES_ADDRESS_TEXT]);

/* Of a star or a deep-sky object. Needs no data. Returns `text`. */
char *es_system_address(es_system_id id, char text[ES_ADDRESS_TEXT]);

/* Whether the text is written as an address, and not as a name. */
bool es_is_address(const char *text);

/* An address, or a name in any case and word order: a body, a star by its proper name or its Bayer,
 * Flamsteed, HIP, HD or Gliese designation, a deep-sky object, "galactic centre", or a surface feature.
 * Bodies of the Solar System come first, but for the asteroids of a large file. For an unknown name the error
 * quotes it and the nearest ones. */
es_status es_resolve(const es_world *world, const char *text, es_object *object, es_error *error);

/* Under a picture's own seed, which decides what projected stars and worlds there are. */
es_status es_resolve_seeded(const es_world *world, es_seed seed, const char *text, es_object *object,
                            es_error *error);

/* For a question about one time, as a user's always is. A name that several comets share means the brightest
 * then. The host is told of the others, and of a body whose motion is extrapolated. */
es_status es_resolve_at(const es_world *world, es_seed seed, es_instant at, const char *text,
                        es_object *object, es_error *error);

/* One name that is asked at many times. Start it zeroed. */
typedef struct es_resolved {
    es_object object;
    bool known;
    bool dated; /* the name may mean another body at another time */
} es_resolved;

/* es_resolve_at, which looks the name up again only if the time may change its meaning. */
es_status es_resolve_again(const es_world *world, es_seed seed, es_instant at, const char *text,
                           es_resolved *kept, es_error *error);

/* es_resolve_seeded without suggestions, which cost more: `*found` says whether the text names anything. */
es_status es_try_resolve(const es_world *world, es_seed seed, const char *text, es_object *object,
                         bool *found, es_error *error);
/* The same, more quickly, where a name in the Solar System would be of no use. */
es_status es_try_resolve_beyond_sol(const es_world *world, es_seed seed, const char *text, es_object *object,
                                    bool *found, es_error *error);

/* The name to show, and the address, of anything that es_resolve gives. Either may be NULL. */
es_status es_object_identify(const es_world *world, es_seed seed, es_object object, char name[ES_NAME_TEXT],
                             char address[ES_ADDRESS_TEXT], es_error *error);

#endif
