/* How the Minor Planet Center designates asteroids and comets. */
#ifndef ES_ASTRO_ORBIT_FILES_DESIGNATION_H
#define ES_ASTRO_ORBIT_FILES_DESIGNATION_H

#include "astro/body.h"
#include "earthshine/almanac.h"

/* It starts as "1P", "73P-B" or "C/2020 F3" do. */
bool es_is_comet_name(const char *name);

/* "2024 YR4" or "2040 P-L", whose digits are no asteroid's number. */
bool es_is_provisional(const char *name);

/* From the packed form to the readable one: A0001 is "(100001)", K24Y04R "2024 YR4", 0002P "2P" and CK23A030
 * "C/2023 A3". False for any other text. */
bool es_unpack_designation(const char *packed, char name[ES_NAME_TEXT]);

/* Of a packed digit: 0 to 9, then A for 10 and a for 36; -1 for any other character. */
int es_packed_digit(char letter);

#endif
