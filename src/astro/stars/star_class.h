/* What kind of star it is, in the field's words. */
#ifndef ES_ASTRO_STARS_STAR_CLASS_H
#define ES_ASTRO_STARS_STAR_CLASS_H

#include "astro/stars/star.h"

/* The MK type on record, or else one estimated from its colour and absolute magnitude. Returns `text`. */
char *es_spectral_type(const es_star *star, char text[ES_NAME_TEXT]);

/* "red supergiant", "yellow dwarf", "carbon star". The luminosity class on record decides, and without one
 * the absolute magnitude. Returns `text`. */
char *es_star_in_words(const es_star *star, char text[ES_NAME_TEXT]);

#endif
