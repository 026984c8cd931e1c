/* Made-up light on the GPU, for testing one of the camera's passes alone. */
#ifndef TESTS_SUPPORT_LIGHT_TABLE_H
#define TESTS_SUPPORT_LIGHT_TABLE_H

#include "earthshine/headless.h"
#include "render/post/display.h"

enum { TABLE_SIDE = 160 };

typedef struct light_table {
    es_headless *gl;
    es_gpu gpu;
    es_target light, output;
    es_display_pass display;
    float pixels[TABLE_SIDE][TABLE_SIDE][4]; /* by row from the bottom */
} light_table;

/* A cmocka group's set-up and tear-down: the state is the table. */
int light_table_open(void **state);
int light_table_close(void **state);

void light_table_fill(light_table *table, es_rgb light);
void light_table_set(light_table *table, int x, int y, double light);

/* From `pixels` to `light`, and from any target back. */
void light_table_upload(light_table *table);
void light_table_download(light_table *table, const es_target *target);

/* Linear light with no curve, glare or noise. */
es_display_setup light_table_plain(void);
/* Takes `light` through the display pass into `pixels`. Bytes come back as 0 to 255. */
void light_table_display(light_table *table, const es_display_setup *setup, const es_texture *glare);

/* Of the green channel. Places are pixel indices. */
typedef struct light_moments {
    double total, peak, x, y, spread; /* `spread` is the mean squared distance from the centroid */
    double mean, variance;
} light_moments;

light_moments light_table_moments(const light_table *table);

#endif
