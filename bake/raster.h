/* Pictures and grids of numbers while they are being baked. Rows run from the top. */
#ifndef BAKE_RASTER_H
#define BAKE_RASTER_H

#include "bake.h"
#include "base/vector.h"

typedef struct image {
    int width, height, channels;
    uint8_t *codes;
} image;

/* A grid over a sphere, whose left and right edges meet. */
typedef struct plane {
    int width, height;
    float *values;
} plane;

image image_new(int width, int height, int channels);
image image_read(const char *source, int channels);
static inline uint8_t *image_at(const image *picture, int x, int y) {
    return picture->codes + ((size_t)y * picture->width + x) * picture->channels;
}
/* Replaces it with one of another size. */
void image_resize(image *picture, int width, int height);

/* A PNG, or a JPEG of `quality` with its colour at full resolution, as the name's ending says. */
void image_write(const char *name, bake_when when, const image *picture, int quality);

/* sRGB by table. */
float linear_of_code(uint8_t code);
uint8_t code_of_linear(double linear);
uint8_t rounded_code(double value);

plane plane_new(int width, int height);
/* Any `x` and `y` will do: they wrap and clamp. */
static inline float *plane_at(const plane *grid, int x, int y) {
    if (x < 0 || x >= grid->width) x = (x % grid->width + grid->width) % grid->width;
    return grid->values + (size_t)(y < 0 ? 0 : y < grid->height ? y : grid->height - 1) * grid->width + x;
}
/* Bilinear. The centre of the first texel is at (0, 0). */
double plane_sample(const plane *grid, double x, double y);
/* The same, where `grid` is laid out as a map is. */
double plane_toward(const plane *grid, es_vec3 direction);
plane plane_resized(const plane *grid, int width, int height);
/* A copy, blurred by a Gaussian of `sigma` rows that is round on the sphere. */
plane plane_blurred(const plane *grid, double sigma);

/* A body's heights, as es_heights_open reads them. */
void heights_write(int naif_id, const plane *metres);

/* Of a row's centre, in radians. */
double row_latitude(int y, int height);
double column_longitude(int x, int width);

#endif
