/* The pack's one typeface, as distances from each letter's outline, so that it is sharp at any size. */
#ifndef ES_OVERLAY_FONT_H
#define ES_OVERLAY_FONT_H

#include "astro/catalogue/table.h"

/* A table whose groups are the atlas's rows of bytes, top first, and whose rows are es_glyph. */
#define ES_FONT_FILE "font.bin"

/* In texels. A byte is 128 on the outline, and 0 at ES_FONT_SPREAD outside it. */
enum { ES_FONT_ATLAS_WIDTH = 512, ES_FONT_EM = 32, ES_FONT_SPREAD = 5 };

/* Sorted by code. */
typedef struct es_glyph {
    uint64_t code;
    int16_t x, y, width, height; /* in the atlas */
    int16_t left, top;           /* of that box, to the right of the pen and above it */
    float advance;
} es_glyph;

typedef es_table es_font;

/* May be ES_PENDING. */
es_status es_font_open(const es_pack *pack, es_font *font, es_error *error);

/* The glyph of the UTF-8 character at `*cursor`, which moves on. NULL at the end of the text. */
const es_glyph *es_font_next(const es_font *font, const char **cursor);

/* In ems, with `spacing` ems between letters. */
double es_font_width(const es_font *font, const char *text, double spacing);

#endif
