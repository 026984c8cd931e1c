/* The part of atmosphere/skybox.h that reads Radiance files, with a private copy of stb's decoder. */
#include <string.h>

#include "atmosphere/skybox.h"
#include "base/number.h"

#pragma GCC diagnostic ignored "-Wunused-function" /* it declares the other formats and leaves them out */
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_HDR
#define STBI_NO_STDIO
#include <stb/stb_image.h>

typedef struct reader {
    es_bytes left;
    bool overran;
} reader;

/* stb takes a short file for a whole one, or never returns. Line ends bring all its loops to a stop. */
static int read_bytes(void *user, char *data, int size) {
    reader *from = user;
    const size_t count = (size_t)size < from->left.size ? (size_t)size : from->left.size;
    from->overran |= count == 0;
    memset(data, '\n', size);
    if (count == 0) return size;
    memcpy(data, from->left.data, count);
    from->left = (es_bytes){from->left.data + count, from->left.size - count};
    return (int)count;
}

static void skip_bytes(void *user, int count) {
    (void)user;
    (void)count;
}

static int is_at_end(void *user) {
    (void)user;
    return 0;
}

static bool scan_numbers(const char *line, const char *key, double *numbers, int count) {
    if (strncmp(line, key, strlen(key)) != 0) return false;
    line += strlen(key);
    int found = 0;
    while (found < count && es_number_scan(&line, &numbers[found])) found++;
    return found == count;
}

/* By the format's rule a pixel is 179 cd/m2 over the product of the EXPOSURE lines. A file with none, or with
 * the 1 that paint programs write, has no unit, and then 1 is 1 cd/m2. */
static void read_header(es_bytes file, es_skybox_pixels *pixels) {
    static const double LUMENS_PER_WATT = 179;
    double exposure = 1, numbers[8];
    const char *at = (const char *)file.data, *end = at + file.size;
    for (const char *stop; (stop = memchr(at, '\n', end - at)) && stop > at; at = stop + 1) {
        char line[256];
        es_format(line, sizeof line, "%.*s", (int)(stop - at), at);
        if (scan_numbers(line, "EXPOSURE=", numbers, 1) && numbers[0] > 0) exposure *= numbers[0];
        if (scan_numbers(line, "PRIMARIES=", numbers, 8))
            memcpy(pixels->chromaticities, numbers, sizeof numbers);
    }
    pixels->cd_m2_per_unit = exposure == 1 ? 1 : LUMENS_PER_WATT / exposure;
}

es_status es_skybox_image_read(es_skybox_image *image, const char *name, es_bytes file, es_error *error) {
    static const stbi_io_callbacks CALLBACKS = {read_bytes, skip_bytes, is_at_end};
    enum { BEST_COMPRESSION = 16 }; /* pixels a byte */
    int width = 0, height = 0;
    if (!stbi_info_from_callbacks(&CALLBACKS, &(reader){file, false}, &width, &height, NULL))
        return es_fail(error, ES_BAD_INPUT,
                       "this is not a Radiance .hdr picture in RGB with its top row first");
    ES_TRY(es_skybox_check_size(width, height, error));
    reader from = {file, (size_t)(width * height / BEST_COMPRESSION) > file.size};
    float *rgb = from.overran ? NULL : stbi_loadf_from_callbacks(&CALLBACKS, &from, &width, &height, NULL, 3);
    es_skybox_pixels pixels = {.width = width, .height = height, .rgb = rgb, .name = name, .file = file};
    read_header(file, &pixels);
    const es_status status =
        from.overran ? es_fail(error, ES_BAD_INPUT, "the file ends before its last pixel")
        : rgb        ? es_skybox_image_set(image, &pixels, error)
        : strcmp(stbi_failure_reason(), "outofmem") == 0
            ? es_out_of_memory(error)
            : es_fail(error, ES_BAD_INPUT, "the file is damaged (%s)", stbi_failure_reason());
    stbi_image_free(rgb);
    return status;
}
