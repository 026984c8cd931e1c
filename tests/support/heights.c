#include "support/heights.h"

#include <stdlib.h>
#include <string.h>

#include <tiffio.h>

#include "support/expect.h"

enum { COLUMNS = 40, ROWS = 30, TILE = 16, VOID = -500 };
enum {
    PIXEL_SCALE = 33550,
    TIE_POINTS = 33922,
    GEO_KEYS = 34735,
    GDAL_METADATA = 42112,
    GDAL_NODATA = 42113
};

/* The formulas of OpenStreetMap's slippy map tiles. */
void reply_with_ground(stand_in_reply *reply, ground_of *ground, int z, int x, int y, int side, bool webp) {
    uint8_t *rgb = malloc((size_t)3 * side * side), *next = rgb;
    for (int row = 0; row < side; row++) {
        const double latitude_deg =
            atan(sinh(M_PI * (1 - 2 * (y + (row + 0.5) / side) / (1 << z)))) * 180 / M_PI;
        for (int column = 0; column < side; column++) {
            const long code = lround(
                256 * (32768 + ground(latitude_deg, (x + (column + 0.5) / side) / (1 << z) * 360 - 180)));
            *next++ = code >> 16, *next++ = code >> 8 & 255, *next++ = code & 255;
        }
    }
    (webp ? reply_with_webp : reply_with_png)(reply, rgb, side);
    free(rgb);
}

static void write_place(TIFF *file, test_tiff tiff) {
    static const TIFFFieldInfo FIELDS[] = {
        {PIXEL_SCALE, -1, -1, TIFF_DOUBLE, FIELD_CUSTOM, 1, 1, "scale"},
        {TIE_POINTS, -1, -1, TIFF_DOUBLE, FIELD_CUSTOM, 1, 1, "ties"},
        {GEO_KEYS, -1, -1, TIFF_SHORT, FIELD_CUSTOM, 1, 1, "keys"},
        {GDAL_METADATA, -1, -1, TIFF_ASCII, FIELD_CUSTOM, 1, 0, "metadata"},
        {GDAL_NODATA, -1, -1, TIFF_ASCII, FIELD_CUSTOM, 1, 0, "void"}};
    TIFFMergeFieldInfo(file, FIELDS, ES_COUNT(FIELDS));
    const bool degrees = tiff.epsg / 1000 == 4;
    const double half = tiff.points ? 0 : 0.5;
    const uint16_t keys[][4] = {{1, 1, 0, tiff.vertical_unit ? 4 : 3},
                                {1024, 0, 1, degrees ? 2 : 1},
                                {1025, 0, 1, tiff.points ? 2 : 1},
                                {degrees ? 2048 : 3072, 0, 1, tiff.epsg},
                                {4099, 0, 1, tiff.vertical_unit}};
    const double scale[] = {tiff.step, tiff.step, 0},
                 tie[] = {0, 0, 0, tiff.x - (20 + half) * tiff.step, tiff.y + (10 + half) * tiff.step, 0};
    TIFFSetField(file, PIXEL_SCALE, 3, scale);
    TIFFSetField(file, TIE_POINTS, 6, tie);
    TIFFSetField(file, GEO_KEYS, 4 * (1 + keys[0][3]), keys);
    TIFFSetField(file, GDAL_NODATA, "-500");
    if (tiff.metadata) TIFFSetField(file, GDAL_METADATA, tiff.metadata);
}

static void write_block(TIFF *file, test_tiff tiff, int left, int top, int across, int down) {
    double block[TILE * TILE];
    for (int at = 0; at < across * down; at++) {
        const int column = left + at % across, row = top + at / across;
        const int value = column || row ? 1000 + column + 100 * row : VOID;
        if (tiff.bits == 8) ((uint8_t *)block)[at] = value;
        if (tiff.bits == 16) memcpy((int16_t *)block + at, &(int16_t){value}, sizeof(int16_t));
        if (tiff.bits == 32) memcpy((float *)block + at, &(float){value}, sizeof(float));
        if (tiff.bits == 64) block[at] = value;
    }
    assert_true((tiff.tiled ? TIFFWriteTile(file, block, left, top, 0, 0)
                            : TIFFWriteScanline(file, block, top, 0)) > 0);
}

void write_tiff(const char *path, test_tiff tiff) {
    TIFF *file = TIFFOpen(path, tiff.big_endian ? "wb8" : "wl");
    assert_non_null(file);
    TIFFSetField(file, TIFFTAG_IMAGEWIDTH, COLUMNS);
    TIFFSetField(file, TIFFTAG_IMAGELENGTH, ROWS);
    TIFFSetField(file, TIFFTAG_BITSPERSAMPLE, tiff.bits);
    TIFFSetField(file, TIFFTAG_SAMPLEFORMAT, tiff.bits > 16 ? SAMPLEFORMAT_IEEEFP : SAMPLEFORMAT_INT);
    TIFFSetField(file, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
    if (tiff.deflated) TIFFSetField(file, TIFFTAG_COMPRESSION, COMPRESSION_ADOBE_DEFLATE);
    if (tiff.deflated)
        TIFFSetField(file, TIFFTAG_PREDICTOR,
                     tiff.bits > 16 ? PREDICTOR_FLOATINGPOINT : PREDICTOR_HORIZONTAL);
    if (tiff.tiled) TIFFSetField(file, TIFFTAG_TILEWIDTH, TILE), TIFFSetField(file, TIFFTAG_TILELENGTH, TILE);
    if (!tiff.tiled) TIFFSetField(file, TIFFTAG_ROWSPERSTRIP, 7);
    if (tiff.epsg) write_place(file, tiff);
    const int across = tiff.tiled ? TILE : COLUMNS, down = tiff.tiled ? TILE : 1;
    for (int top = 0; top < ROWS; top += down)
        for (int left = 0; left < COLUMNS; left += across) write_block(file, tiff, left, top, across, down);
    TIFFClose(file);
}
