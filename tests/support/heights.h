/* Made-up ground, as the tiles of a stand-in and as GeoTIFFs. */
#ifndef TESTS_SUPPORT_HEIGHTS_H
#define TESTS_SUPPORT_HEIGHTS_H

#include <stdbool.h>

#include "support/stand_in.h"

typedef double ground_of(double latitude_deg, double longitude_deg);

/* A Terrarium tile, with each height at its pixel's centre. */
void reply_with_ground(stand_in_reply *reply, ground_of *ground, int z, int x, int y, int side, bool webp);

/* 40x30 heights that rise by 1 a column and 100 a row from 1,000, in the file's own unit. The first is void.
 */
typedef struct test_tiff {
    int epsg;          /* 0 for a TIFF that does not say where it lies */
    double x, y, step; /* of the middle of column 20 in row 10 */
    int bits;          /* 16 is integers, 32 and 64 are floats, and 8 is a picture */
    bool points, tiled, big_endian, deflated;
    int vertical_unit; /* EPSG's, or 0 */
    const char *metadata;
} test_tiff;

void write_tiff(const char *path, test_tiff tiff);

#endif
