/* JPEG and PNG to 8-bit pixels, top row first, with 1 (grey) or 4 (RGBA) channels. */
#ifndef ES_NATIVE_DECODE_H
#define ES_NATIVE_DECODE_H

#include <stdbool.h>

#include "earthshine/host.h"

/* False if the picture is damaged or has another size. */
bool es_decode_picture(es_bytes file, int width, int height, int channels, uint8_t *pixels);

/* A square tile from a service, PNG, WebP or JPEG, as RGBA with no colour management. `exact` refuses the
 * lossy kinds. Returns what is wrong with it, or NULL. */
const char *es_decode_tile(es_bytes file, bool exact, uint8_t *pixels, size_t room, size_t *size);

#endif
