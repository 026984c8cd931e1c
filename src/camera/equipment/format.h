/* The pack's cameras and lenses, in the layout of astro/catalogue/format.h. Texts are offsets. */
#ifndef ES_CAMERA_EQUIPMENT_FORMAT_H
#define ES_CAMERA_EQUIPMENT_FORMAT_H

#include <stdint.h>

#define ES_CAMERAS_FILE "equipment/cameras.bin"
#define ES_LENSES_FILE "equipment/lenses.bin"

#define ES_FULL_FRAME_DIAGONAL_MM 43.2666

/* A figure that is not known is 0. */
typedef struct es_camera_row {
    uint32_t name, other_name; /* as it is sold, and as its files have it */
    uint32_t lens;             /* the name of one that is built in */
    float width_mm, height_mm;
    float focal_mm, fstop; /* of a built-in lens that has no row of its own */
    float read_noise, full_well, efficiency;
    uint16_t rows;
    uint8_t bits, monochrome;
} es_camera_row;

typedef enum es_lens_shape {
    ES_SHAPE_RECTILINEAR,
    ES_SHAPE_EQUIDISTANT,
    ES_SHAPE_EQUISOLID,
    ES_SHAPE_STEREOGRAPHIC
} es_lens_shape;

/* The groups of ES_LENSES_FILE. A lens that was measured on several sizes of sensor has one for each. */
typedef struct es_lens_row {
    uint32_t name;
    uint32_t shape;
    float shortest_mm, longest_mm, widest_fstop;
    float corner_mm, edge_mm; /* half the diagonal and half the short side of that sensor */
    uint32_t first, count;
} es_lens_row;

typedef enum es_flaw { ES_FLAW_DISTORTION, ES_FLAW_VIGNETTING, ES_FLAW_FRINGING } es_flaw;

/* Its rows. Distortion multiplies r by 1 + t0 r + t1 r^2 + t2 r^3 + t3 r^4, with r in `edge_mm`. Vignetting
 * leaves 1 + t0 r^2 + t1 r^4 + t2 r^6, with r in `corner_mm`. Fringing makes red 1 + t0 and blue 1 + t1 times
 * as large as green. */
typedef struct es_flaw_row {
    uint32_t flaw;
    float focal_mm, fstop; /* only vignetting has an f-number; the others have 1 */
    float terms[4];
} es_flaw_row;

#endif
