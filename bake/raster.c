#include "raster.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <jpeglib.h>
#include <png.h>
#include <stb_image.h>
#include <stb_image_resize.h>

#include "base/colour.h"
#include "base/units.h"
#include "base/vector.h"
#include "terrain/maps.h"

image image_new(int width, int height, int channels) {
    return (image){width, height, channels, bake_allocate((size_t)width * height, channels)};
}

image image_read(const char *source, int channels) {
    const es_bytes file = bake_read(source);
    image picture = {.channels = channels};
    picture.codes =
        stbi_load_from_memory(file.data, (int)file.size, &picture.width, &picture.height, NULL, channels);
    if (!picture.codes) bake_fail("cannot decode %s: %s", source, stbi_failure_reason());
    return picture;
}

static void resize(const void *from, int from_width, int from_height, void *to, int width, int height,
                   stbir_datatype type, int channels) {
    if (!stbir_resize(from, from_width, from_height, 0, to, width, height, 0, type, channels,
                      STBIR_ALPHA_CHANNEL_NONE, 0, STBIR_EDGE_WRAP, STBIR_EDGE_CLAMP, STBIR_FILTER_CATMULLROM,
                      STBIR_FILTER_CATMULLROM, STBIR_COLORSPACE_LINEAR, NULL))
        bake_fail("out of memory");
}

void image_resize(image *picture, int width, int height) {
    const image resized = image_new(width, height, picture->channels);
    resize(picture->codes, picture->width, picture->height, resized.codes, width, height, STBIR_TYPE_UINT8,
           picture->channels);
    free(picture->codes);
    *picture = resized;
}

static void encode_jpeg(FILE *out, const image *picture, int quality) {
    struct jpeg_error_mgr errors;
    struct jpeg_compress_struct encoder = {.err = jpeg_std_error(&errors)};
    jpeg_create_compress(&encoder);
    jpeg_stdio_dest(&encoder, out);
    encoder.image_width = picture->width;
    encoder.image_height = picture->height;
    encoder.input_components = picture->channels;
    encoder.in_color_space = picture->channels == 1 ? JCS_GRAYSCALE : JCS_RGB;
    jpeg_set_defaults(&encoder);
    jpeg_set_quality(&encoder, quality, TRUE);
    encoder.comp_info[0].h_samp_factor = encoder.comp_info[0].v_samp_factor = 1;
    encoder.optimize_coding = TRUE;
    jpeg_start_compress(&encoder, TRUE);
    for (int y = 0; y < picture->height; y++)
        jpeg_write_scanlines(&encoder, (JSAMPROW[]){image_at(picture, 0, y)}, 1);
    jpeg_finish_compress(&encoder);
    jpeg_destroy_compress(&encoder);
}

static void encode_png(FILE *out, const image *picture) {
    png_image header = {.version = PNG_IMAGE_VERSION,
                        .width = picture->width,
                        .height = picture->height,
                        .format = picture->channels == 1 ? PNG_FORMAT_GRAY : PNG_FORMAT_RGB};
    if (!png_image_write_to_stdio(&header, out, 0, picture->codes, 0, NULL)) bake_fail("%s", header.message);
}

void image_write(const char *name, bake_when when, const image *picture, int quality) {
    char *bytes;
    size_t size;
    FILE *out = open_memstream(&bytes, &size);
    if (!out) bake_fail("out of memory");
    if (strstr(name, ".png"))
        encode_png(out, picture);
    else
        encode_jpeg(out, picture, quality);
    if (fclose(out) != 0) bake_fail("out of memory");
    bake_write(name, when, bytes, size);
    free(bytes);
}

enum { LINEAR_STEPS = 1 << 15 };
static float linear_table[256];
static uint8_t code_table[LINEAR_STEPS + 1];

__attribute__((constructor)) static void fill_tables(void) {
    for (int code = 0; code < 256; code++) linear_table[code] = es_srgb_decode(code / 255.0);
    for (int step = 0; step <= LINEAR_STEPS; step++)
        code_table[step] = rounded_code(255 * es_srgb_encode((double)step / LINEAR_STEPS));
}

float linear_of_code(uint8_t code) {
    return linear_table[code];
}

uint8_t code_of_linear(double linear) {
    return code_table[lrint(es_clamp(linear, 0, 1) * LINEAR_STEPS)];
}

uint8_t rounded_code(double value) {
    return (uint8_t)lrint(es_clamp(value, 0, 255));
}

plane plane_new(int width, int height) {
    return (plane){width, height, bake_allocate((size_t)width * height, sizeof(float))};
}

double plane_sample(const plane *grid, double x, double y) {
    const int left = (int)floor(x), top = (int)floor(y);
    return es_mix(es_mix(*plane_at(grid, left, top), *plane_at(grid, left + 1, top), x - left),
                  es_mix(*plane_at(grid, left, top + 1), *plane_at(grid, left + 1, top + 1), x - left),
                  y - top);
}

double plane_toward(const plane *grid, es_vec3 direction) {
    return plane_sample(grid, (es_longitude(direction) / ES_TAU + 0.5) * grid->width - 0.5,
                        (0.5 - es_latitude(direction) / ES_PI) * grid->height - 0.5);
}

plane plane_resized(const plane *grid, int width, int height) {
    const plane resized = plane_new(width, height);
    resize(grid->values, grid->width, grid->height, resized.values, width, height, STBIR_TYPE_FLOAT, 1);
    return resized;
}

/* Along one row of `to`, from the texels of `from` that lie in the direction (step_x, step_y). */
static void blur_row(const plane *from, const plane *to, int y, double sigma, int step_x, int step_y) {
    const int reach = (int)fmin(ceil(3 * sigma), from->height);
    float *row = plane_at(to, 0, y), total = 0;
    for (int offset = -reach; offset <= reach; offset++) {
        const float weight = exp(-0.5 * es_square(offset / sigma));
        const float *source = plane_at(from, 0, y + offset * step_y);
        const int shift = (offset * step_x + from->width) % from->width, split = from->width - shift;
        for (int x = 0; x < split; x++) row[x] += weight * source[x + shift];
        for (int x = split; x < from->width; x++) row[x] += weight * source[x - split];
        total += weight;
    }
    for (int x = 0; x < from->width; x++) row[x] /= total;
}

plane plane_blurred(const plane *grid, double sigma) {
    const plane across = plane_new(grid->width, grid->height), both = plane_new(grid->width, grid->height);
    for (int y = 0; y < grid->height; y++)
        blur_row(grid, &across, y, sigma / cos(row_latitude(y, grid->height)), 1, 0);
    for (int y = 0; y < grid->height; y++) blur_row(&across, &both, y, sigma, 0, 1);
    free(across.values);
    return both;
}

double row_latitude(int y, int height) {
    return ES_PI * (0.5 - (y + 0.5) / height);
}

double column_longitude(int x, int width) {
    return ES_TAU * ((x + 0.5) / width - 0.5);
}

void heights_write(int naif_id, const plane *metres) {
    const size_t count = (size_t)metres->width * metres->height;
    int16_t *grid = bake_allocate(count, sizeof *grid);
    for (size_t at = 0; at < count; at++) grid[at] = (int16_t)lrintf(metres->values[at]);
    char name[ES_PACK_NAME_TEXT];
    snprintf(name, sizeof name, ES_HEIGHTS_NAME, naif_id);
    bake_write(name, BAKE_LATER, grid, count * sizeof *grid);
    free(grid);
}
