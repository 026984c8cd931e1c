#include "image/geotiff.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "earthshine/fields.h"
#include "image/georeference.h"

enum { TAG_GDAL_METADATA = 42112, TAG_GDAL_NODATA = 42113, MOST_BLOCK_BYTES = 1 << 30 };
static const double FOOT_M = 0.3048;

bool es_is_tiff(es_bytes file) {
    static const char *const SIGNATURES[] = {"II*\0", "MM\0*", "II+\0", "MM\0+"};
    for (int kind = 0; kind < ES_COUNT(SIGNATURES); kind++)
        if (file.size >= 8 && memcmp(file.data, SIGNATURES[kind], 4) == 0) return true;
    return false;
}

static tmsize_t read_stream(thandle_t stream, void *into, tmsize_t size) {
    return (tmsize_t)fread(into, 1, size, stream);
}

static toff_t seek_stream(thandle_t stream, toff_t offset, int whence) {
    return fseeko(stream, (off_t)offset, whence) == 0 ? (toff_t)ftello(stream) : (toff_t)-1;
}

static toff_t size_of_stream(thandle_t stream) {
    const off_t at = ftello(stream);
    const toff_t size = seek_stream(stream, 0, SEEK_END);
    fseeko(stream, at, SEEK_SET);
    return size;
}

static int leave_open(thandle_t stream) {
    (void)stream;
    return 0;
}

/* Keeps the first, in `user`, if that is given. */
__attribute__((format(printf, 4, 0))) static int note_fault(TIFF *tiff, void *user, const char *module,
                                                            const char *format, va_list values) {
    es_error *fault = user;
    (void)tiff, (void)module;
    if (fault && !*fault->message) vsnprintf(fault->message, sizeof fault->message, format, values);
    return 1;
}

/* libtiff knows GDAL's tags or not by its version, and gives an unknown one with its length. */
static void read_text(TIFF *tiff, uint32_t tag, char *text, size_t size) {
    const TIFFField *field = TIFFFindField(tiff, tag, TIFF_ASCII);
    const char *value = NULL;
    uint32_t length = (uint32_t)size;
    const bool found = field && (TIFFFieldPassCount(field) ? TIFFGetField(tiff, tag, &length, &value)
                                                           : TIFFGetField(tiff, tag, &value));
    snprintf(text, size, "%.*s", found ? (int)fmin(length, (double)size) : 0, value ? value : "");
}

static double number_in(const char *text, double otherwise) {
    char word[64];
    snprintf(word, sizeof word, "%.*s", (int)strcspn(text, "<"), text);
    const es_field_info like = {sizeof like, .key = "number", .type = ES_FIELD_NUMBER, .low = -1e308,
                                .high = 1e308};
    double value = otherwise;
    return es_read_value(&like, word, &value, NULL) == ES_OK ? value : otherwise;
}

/* What follows role="ROLE"> in GDAL's metadata, or "". */
static const char *item_in(const char *metadata, const char *role) {
    char mark[32];
    snprintf(mark, sizeof mark, "role=\"%s\">", role);
    const char *found = strstr(metadata, mark);
    return found ? found + strlen(mark) : "";
}

typedef struct coding {
    uint16_t bits, format, stride; /* `stride` is in samples, from one pixel to the next */
    double no_data, scale, offset;
} coding;

static es_status read_layout(TIFF *tiff, geotiff *read, coding *code, es_error *error) {
    uint32_t width = 0, height = 0;
    uint16_t planes = 0, photometric = 0;
    TIFFGetField(tiff, TIFFTAG_IMAGEWIDTH, &width);
    TIFFGetField(tiff, TIFFTAG_IMAGELENGTH, &height);
    TIFFGetField(tiff, TIFFTAG_PHOTOMETRIC, &photometric);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_BITSPERSAMPLE, &code->bits);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_SAMPLEFORMAT, &code->format);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_SAMPLESPERPIXEL, &code->stride);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_PLANARCONFIG, &planes);
    if (planes == PLANARCONFIG_SEPARATE) code->stride = 1;
    read->foreign = photometric > PHOTOMETRIC_MINISBLACK || code->bits <= 8;
    if (read->foreign)
        return es_fail(error, ES_BAD_INPUT,
                       "it is a picture, such as a hillshade, and not heights of 16 bits or more");
    const bool is_float = code->format == SAMPLEFORMAT_IEEEFP;
    if (code->format > SAMPLEFORMAT_IEEEFP || (code->bits != 32 && code->bits != (is_float ? 64 : 16)))
        return es_fail(error, ES_BAD_INPUT,
                       "its heights are not integers of 16 or 32 bits, or floats of 32 or 64");
    ES_TRY(es_height_raster_check_size(width, height, error));
    read->width = (int)width, read->height = (int)height;
    return ES_OK;
}

static es_status read_units(TIFF *tiff, geotiff *read, coding *code, es_error *error) {
    double map_unit_m = 1, unit_m = 0;
    char text[8192];
    ES_TRY(es_georeference(tiff, read, &map_unit_m, &unit_m, error));
    read_text(tiff, TAG_GDAL_NODATA, text, sizeof text);
    code->no_data = number_in(text, NAN);
    read_text(tiff, TAG_GDAL_METADATA, text, sizeof text);
    const char *unit = item_in(text, "unittype");
    if (unit_m == 0 && *unit) unit_m = strchr("fFuU", *unit) ? FOOT_M : 1; /* ft, foot or US survey foot */
    read->feet_assumed = unit_m == 0 && fabs(map_unit_m / FOOT_M - 1) < 0.01;
    if (unit_m == 0) unit_m = read->feet_assumed ? map_unit_m : 1;
    code->scale = unit_m * number_in(item_in(text, "scale"), 1);
    code->offset = unit_m * number_in(item_in(text, "offset"), 0);
    return ES_OK;
}

static float height_at(const coding *code, const void *block, size_t pixel) {
    const size_t at = pixel * code->stride;
    const bool is_signed = code->format == SAMPLEFORMAT_INT;
    double value = 0;
    if (code->format == SAMPLEFORMAT_IEEEFP)
        value = code->bits == 32 ? ((const float *)block)[at] : ((const double *)block)[at];
    else if (code->bits == 16)
        value = is_signed ? ((const int16_t *)block)[at] : ((const uint16_t *)block)[at];
    else
        value = is_signed ? (double)((const int32_t *)block)[at] : (double)((const uint32_t *)block)[at];
    return (float)value == (float)code->no_data ? NAN : (float)(code->offset + code->scale * value);
}

/* A strip is a tile as wide as the picture. One with no bytes, which GDAL may write, is void. */
static bool read_blocks(TIFF *tiff, const coding *code, void *block, tmsize_t size, geotiff *read) {
    const bool tiled = TIFFIsTiled(tiff);
    const size_t width = read->width, height = read->height;
    uint32_t across = width, down = 0;
    if (tiled) TIFFGetField(tiff, TIFFTAG_TILEWIDTH, &across);
    TIFFGetFieldDefaulted(tiff, tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP, &down);
    if (!across || !down) return false;
    for (size_t top = 0; top < height; top += down)
        for (size_t left = 0; left < width; left += across) {
            const uint32_t index =
                tiled ? TIFFComputeTile(tiff, left, top, 0, 0) : TIFFComputeStrip(tiff, top, 0);
            const size_t rows = height - top < down ? height - top : down;
            const bool sparse = TIFFGetStrileByteCount(tiff, index) == 0;
            if (!sparse && (tiled ? TIFFReadEncodedTile : TIFFReadEncodedStrip)(tiff, index, block, size) <
                               (tmsize_t)(rows * across * code->stride * (code->bits / 8)))
                return false;
            for (size_t row = 0; row < rows; row++)
                for (size_t column = 0; column < across && left + column < width; column++)
                    read->metres[(top + row) * width + left + column] =
                        sparse ? NAN : height_at(code, block, row * across + column);
        }
    return true;
}

static es_status damaged(const es_error *fault, es_error *error) {
    return es_fail(error, ES_BAD_INPUT, "it is damaged or cut short%s%.200s", *fault->message ? ": " : "",
                   fault->message);
}

static es_status read_heights(TIFF *tiff, const es_error *fault, geotiff *read, es_error *error) {
    coding code = {0};
    ES_TRY(read_layout(tiff, read, &code, error));
    ES_TRY(read_units(tiff, read, &code, error));
    const tmsize_t size = TIFFIsTiled(tiff) ? TIFFTileSize(tiff) : TIFFStripSize(tiff);
    if (size <= 0 || size > MOST_BLOCK_BYTES) return damaged(fault, error);
    void *block = malloc(size);
    read->metres = malloc((size_t)read->width * read->height * sizeof *read->metres);
    es_status status = block && read->metres ? ES_OK : es_out_of_memory(error);
    if (status == ES_OK && !read_blocks(tiff, &code, block, size, read)) status = damaged(fault, error);
    free(block);
    return status;
}

es_status es_geotiff_read(es_bytes file, geotiff *read, es_error *error) {
    es_error fault = {0};
    *read = (geotiff){0};
    ES_TRY(es_georeference_begin(error));
    FILE *stream = fmemopen((void *)file.data, file.size, "rb");
    TIFFOpenOptions *options = TIFFOpenOptionsAlloc();
    es_status status = stream && options ? ES_OK : es_out_of_memory(error);
    if (status == ES_OK) {
        TIFFOpenOptionsSetErrorHandlerExtR(options, note_fault, &fault);
        TIFFOpenOptionsSetWarningHandlerExtR(options, note_fault, NULL);
        TIFFOpenOptionsSetMaxSingleMemAlloc(options, MOST_BLOCK_BYTES);
        TIFF *tiff = TIFFClientOpenExt("", "rm", stream, read_stream, read_stream, seek_stream, leave_open,
                                       size_of_stream, NULL, NULL, options);
        status = tiff ? read_heights(tiff, &fault, read, error) : damaged(&fault, error);
        if (tiff) TIFFClose(tiff);
    }
    TIFFOpenOptionsFree(options);
    if (stream) fclose(stream);
    return status;
}
