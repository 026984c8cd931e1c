/* A user's colour table in the .cube format. */
#ifndef ES_CAMERA_CUBE_H
#define ES_CAMERA_CUBE_H

#include <stddef.h>
#include <stdint.h>

#include "base/colour.h"
#include "base/file_record.h"

enum { ES_CUBE_LARGEST_SIDE = 129, ES_CUBE_LONGEST_LINE_TABLE = 65536, ES_CUBE_MOST_BYTES = 96 << 20 };

/* It maps the neutral look's sRGB codes to the codes that are shown. A 1D table, alone or as a shaper before
 * a 3D one, is baked into the cube. */
typedef struct es_cube {
    int side;
    es_rgb domain_min, domain_max;
    uint64_t hash; /* of the values */
    char record[ES_RECORD_TEXT];
    float values[]; /* RGB, with red changing fastest */
} es_cube;

/* `name` is for messages. The caller frees `*cube` with free(). */
es_status es_cube_parse(const char *name, const char *text, size_t size, es_cube **cube, es_error *error);

#endif
