/* Small bodies' measured shapes, as heights over their ellipsoids. An overhang is filled in. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <zlib.h>

#include "astro/sight.h"
#include "astro/world.h"
#include "raster.h"
#include "table_writer.h"
#include "terrain/grid.h"
#include "terrain/maps.h"

enum { WIDTH = ES_SHAPE_WIDTH };

/* Most of the models have the prime meridian on their y axis. Hyperion's is long on z. */
static const es_mat3 USUAL = {{{0, 1, 0}, {-1, 0, 0}, {0, 0, 1}}},
                     UPRIGHT = {{{0, 0, 1}, {0, 1, 0}, {-1, 0, 0}}};

static const struct {
    int naif_id;
    const char *file;
    const es_mat3 *to_body;
} MODELS[] = {{401, "m1phobos.obj.gz", &USUAL},
              {402, "m2deimos.obj.gz", &USUAL},
              {607, "s7hyperion_21_MLfix.obj", &UPRIGHT},
              {808, "n8proteus_MLfix.obj", &USUAL},
              {2000243, "243ida_MLfix.obj", &USUAL},
              {2000951, "951gaspra_21_MLfix.obj", &USUAL},
              {1000036, "1682q1halley_MLfix.obj", &UPRIGHT}};

/* The top of one triangle over each texel's place. Most miss, by the bounding sphere. */
static void raise_to(const plane *metres, const es_vec3 (*lines)[2], const es_vec3 corners[3]) {
    const es_vec3 first = es_sub(corners[1], corners[0]), second = es_sub(corners[2], corners[0]);
    const double reach_squared = fmax(es_dot(first, first), es_dot(second, second));
    for (int at = 0; at < metres->width * metres->height; at++) {
        const es_vec3 from = es_sub(lines[at][0], corners[0]), up = lines[at][1];
        if (es_dot(from, from) - es_square(es_dot(from, up)) > reach_squared) continue;
        const es_vec3 across = es_cross(up, second), along = es_cross(from, first);
        const double area = es_dot(first, across), u = es_dot(from, across) / area,
                     v = es_dot(up, along) / area;
        if (u >= -1e-6 && v >= -1e-6 && u + v <= 1 + 1e-6)
            metres->values[at] = fmaxf(metres->values[at], (float)(es_dot(second, along) / area));
    }
}

static void lay_triangles(const char *file, es_mat3 to_body, const plane *metres, const es_vec3 (*lines)[2]) {
    char source[PATH_MAX], path[PATH_MAX], line[256];
    snprintf(source, sizeof source, "stellarium-data/models/%s", file);
    bake_source_path(source, path);
    gzFile text = gzopen(path, "rb");
    if (!text) bake_fail("cannot read %s", path);
    growing vertices = {0};
    while (gzgets(text, line, sizeof line)) {
        char *rest = line + 1;
        if (line[0] == 'v' && line[1] == ' ') {
            double km[3];
            for (int axis = 0; axis < 3; axis++) km[axis] = strtod(rest, &rest);
            *(es_vec3 *)growing_add(&vertices, sizeof(es_vec3)) =
                es_scale(es_apply(to_body, (es_vec3){km[0], km[1], km[2]}), 1e3);
        } else if (line[0] == 'f' && vertices.bytes) {
            es_vec3 corners[3];
            for (int corner = 0; corner < 3; corner++, rest += strcspn(rest, " "))
                corners[corner] = ((const es_vec3 *)vertices.bytes)[strtol(rest, &rest, 10) - 1];
            raise_to(metres, lines, corners);
        }
    }
    gzclose(text);
    free(vertices.bytes);
}

static void bake_shape(const es_body *body, const char *file, es_mat3 to_body) {
    static es_vec3 lines[WIDTH * WIDTH / 2][2]; /* each texel's place on the ellipsoid, and its vertical */
    const plane metres = plane_new(WIDTH, WIDTH / 2);
    const double deepest_m = -0.5 * fmin(body->radii_m.y, body->radii_m.z);
    for (int at = 0; at < WIDTH * WIDTH / 2; at++) {
        lines[at][1] = es_direction(column_longitude(at % WIDTH, WIDTH), row_latitude(at / WIDTH, WIDTH / 2));
        lines[at][0] = es_mul(es_place_of_level(body, lines[at][1]), body->radii_m);
        metres.values[at] = (float)deepest_m;
    }
    lay_triangles(file, to_body, &metres, (const es_vec3(*)[2])lines);
    for (int at = 0; at < WIDTH * WIDTH / 2; at++)
        metres.values[at] = (float)es_clamp(metres.values[at], -32000, fmin(-1.1 * deepest_m, 32000));
    /* The triangles' edges are no part of the body. */
    const plane smooth = plane_blurred(&metres, 1.2);
    heights_write(body->naif_id, &smooth);
    free(metres.values), free(smooth.values);
}

void bake_step(void) {
    es_world *world = NULL;
    static es_system sol;
    BAKE_TRY(es_world_open(bake_host(), &world, &error));
    BAKE_TRY(es_system_open(world, ES_SOL, &sol, &error));
    for (int index = 0; index < sol.body_count; index++)
        for (int model = 0; model < ES_COUNT(MODELS); model++)
            if (es_system_body(&sol, index)->naif_id == MODELS[model].naif_id)
                bake_shape(es_system_body(&sol, index), MODELS[model].file, *MODELS[model].to_body);
    es_world_close(world);
}
