/* The names that a body answers to. */
#ifndef ES_ASTRO_BODY_NAMES_H
#define ES_ASTRO_BODY_NAMES_H

#include "astro/system.h"

enum { ES_MOST_BODY_NAMES = 6 };

typedef struct es_body_names {
    int count;
    char text[ES_MOST_BODY_NAMES][ES_NAME_TEXT];
} es_body_names;

/* Its own name first, then its designation, and the parts of such names as "1P/Halley" and
 * "C/2020 F3 (NEOWISE)". */
void es_names_of_body(const es_system *system, int body, es_body_names *names);

/* "star", "planet", "moon", "dwarf", "asteroid" or "comet". */
const char *es_body_kind_name(es_body_kind kind);

#endif
