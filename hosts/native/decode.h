/* JPEG and PNG to 8-bit pixels, top row first, with 1 (grey) or 4 (RGBA) channels. */
#ifndef ES_NATIVE_DECODE_H
#define ES_NATIVE_DECODE_H

#include <stdbool.h>

#include "earthshine/host.h"

/* False if the picture is damaged or has another size. */
bool es_decode_picture(es_bytes file, int width, int height, int channels, uint8_t *pixels);

#endif
