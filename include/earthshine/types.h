/* Small values that cross the API. They are complete as they stand and will not grow. */
#ifndef EARTHSHINE_TYPES_H
#define EARTHSHINE_TYPES_H

typedef struct es_vec3 {
    double x, y, z;
} es_vec3;

/* Linear Rec. 709 with a D65 white. */
typedef struct es_rgb {
    double r, g, b;
} es_rgb;

#endif
