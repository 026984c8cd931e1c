/* Pictures for tests. Fields are written as on the command line: "--at Moon --size 64x64 --site '48.9 N, 2.3
 * E'". Any failure fails the test. The world and the GL context are shared by a test program, and closed at
 * exit. */
#ifndef TESTS_SUPPORT_PICTURE_H
#define TESTS_SUPPORT_PICTURE_H

#include "earthshine/earthshine.h"
#include "earthshine/types.h"

typedef struct es_observatory es_observatory;

/* RGBA with the top row first. */
typedef struct test_picture {
    int width, height;
    float *rgba;
} test_picture;

const es_world *shared_world(void);
/* Makes the shared GL context current. */
void use_graphics(void);

/* What --view names, and radiance in cd/m2 otherwise. */
test_picture take_picture(const char *format, ...) __attribute__((format(printf, 1, 2)));
void release_picture(test_picture *picture);
es_rgb picture_pixel(const test_picture *picture, int x, int y);
double picture_luminance(const test_picture *picture, int x, int y);
double picture_total(const test_picture *picture); /* of luminance */

/* A new view with those fields. Close it with es_view_close. */
es_view *open_view(const char *format, ...) __attribute__((format(printf, 1, 2)));
/* Those fields solved, with no GL. It lasts until the next call. */
const es_observatory *observatory_of(const char *format, ...) __attribute__((format(printf, 1, 2)));

#endif
