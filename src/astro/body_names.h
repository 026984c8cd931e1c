/* The names that a body answers to. */
#ifndef ES_ASTRO_BODY_NAMES_H
#define ES_ASTRO_BODY_NAMES_H

#include "astro/system.h"

enum { ES_MOST_BODY_NAMES = 6 };

typedef struct es_body_names {
    int count;
    char text[ES_MOST_BODY_NAMES][ES_NAME_TEXT];
} es_body_names;

/* Its own name first, then its designation, the parts of such names as "1P/Halley" and "C/2020 F3 (NEOWISE)",
 * and an asteroid's number. */
void es_names_of(const char *name, const char *designation, es_body_names *names);
void es_names_of_body(const es_system *system, int body, es_body_names *names);

/* Whether two folded names are the same. Words may come in any order, but numbers and single letters may not:
 * C/2011 P2 and P/2011 C2 are different comets. */
bool es_name_fits(const char *name, const char *typed);

/* Whether two paths or designations are the same but for case, spaces and dashes. */
bool es_same_path(const char *path, const char *other);

/* "star", "planet", "moon", "dwarf", "asteroid", "comet" or "satellite". */
const char *es_body_kind_name(es_body_kind kind);

#endif
