/* Tells the host what else has the name that was taken to mean a star or a deep-sky object. */
#ifndef ES_ASTRO_NAMESAKES_H
#define ES_ASTRO_NAMESAKES_H

#include "astro/body_lookup.h"
#include "astro/catalogue/name_match.h"

/* `listed` has what was taken first. `bodies` are those of the Solar System that yielded to it. */
void es_note_listed_namesakes(const es_system *sol, const char *typed, const es_name_match *listed,
                              const es_body_match *bodies);

#endif
