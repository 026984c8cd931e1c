#include "support/light_table.h"

#include <stdlib.h>

#include "support/expect.h"

#define EACH_PIXEL                                                                                           \
    for (int y = 0; y < TABLE_SIDE; y++)                                                                     \
        for (int x = 0; x < TABLE_SIDE; x++)

int light_table_open(void **state) {
    light_table *table = *state = calloc(1, sizeof *table);
    assert_non_null(table);
    expect_ok(es_headless_open(&table->gl, &error));
    expect_ok(es_gpu_open(&table->gpu, false, &error));
    es_target_ensure(&table->gpu, &table->light, TABLE_SIDE, TABLE_SIDE, table->gpu.light_format);
    return 0;
}

int light_table_close(void **state) {
    light_table *table = *state;
    es_gpu_close(&table->gpu);
    es_headless_close(table->gl);
    free(table);
    return 0;
}

void light_table_fill(light_table *table, es_rgb light) {
    EACH_PIXEL {
        float *pixel = table->pixels[y][x];
        pixel[0] = (float)light.r;
        pixel[1] = (float)light.g;
        pixel[2] = (float)light.b;
        pixel[3] = 0;
    }
}

void light_table_set(light_table *table, int x, int y, double light) {
    for (int channel = 0; channel < 3; channel++) table->pixels[y][x][channel] = (float)light;
}

void light_table_upload(light_table *table) {
    es_texture_of_floats(&table->gpu, &table->light.colour, TABLE_SIDE, TABLE_SIDE, &table->pixels[0][0][0]);
}

void light_table_download(light_table *table, const es_target *target) {
    if (target->colour.format == ES_RGBA8) {
        static uint8_t bytes[TABLE_SIDE][TABLE_SIDE][4];
        es_target_read(&table->gpu, target, es_target_box(target), bytes);
        EACH_PIXEL {
            for (int channel = 0; channel < 4; channel++) table->pixels[y][x][channel] = bytes[y][x][channel];
        }
    } else {
        es_target_read(&table->gpu, target, es_target_box(target), table->pixels);
    }
    expect_ok(es_gpu_finish_frame(&table->gpu, &error));
}

es_display_setup light_table_plain(void) {
    return (es_display_setup){.view = ES_DISPLAY_OPTICS,
                              .policy = {.curve = ES_CURVE_LINEAR, .headroom = 1},
                              .samples = ES_SAMPLES_FLOAT,
                              .scale = 1,
                              .gain = 1,
                              .balance = es_identity()};
}

void light_table_display(light_table *table, const es_display_setup *setup, const es_texture *glare) {
    es_target_ensure(&table->gpu, &table->output, TABLE_SIDE, TABLE_SIDE,
                     setup->samples == ES_SAMPLES_8 ? ES_RGBA8 : table->gpu.light_format);
    es_display_draw(&table->display, &table->gpu, setup, &table->light.colour, glare, 0, 0, &table->output);
    light_table_download(table, &table->output);
}

light_moments light_table_moments(const light_table *table) {
    light_moments moments = {0};
    EACH_PIXEL {
        const double light = table->pixels[y][x][1];
        moments.total += light;
        moments.peak = fmax(moments.peak, light);
        moments.x += light * x;
        moments.y += light * y;
    }
    moments.x /= moments.total;
    moments.y /= moments.total;
    moments.mean = moments.total / (TABLE_SIDE * TABLE_SIDE);
    EACH_PIXEL {
        const double light = table->pixels[y][x][1];
        moments.spread += light * (es_square(x - moments.x) + es_square(y - moments.y)) / moments.total;
        moments.variance += es_square(light - moments.mean) / (TABLE_SIDE * TABLE_SIDE);
    }
    return moments;
}
