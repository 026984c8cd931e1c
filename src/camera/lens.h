/* A lens is seven numbers. The field of view, the depth of field and the exposure follow from them. */
#ifndef ES_CAMERA_LENS_H
#define ES_CAMERA_LENS_H

#include "camera/projection.h"

#define ES_GREEN_LIGHT_M 550e-9

/* What a real lens or a telescope has besides. Zero is a perfect one. A radius is 1 at the sensor's corner.
 */
typedef struct es_optics {
    double aspect; /* the sensor's; unless it is above 0, the picture's */
    double distortion[3], vignetting[3];
    double red_fringe, blue_fringe;
    double obstruction;
    int vanes;
    double seeing_arcsec;
    bool dispersion;
    double filter_stops;
    bool town_filter;
    double eyepiece_mm, apparent_field_deg;
} es_optics;

typedef struct es_lens {
    double focal_mm;
    double gauge_mm; /* the sensor's height, so that a wider window leaves the vertical field alone */
    double zoom;     /* multiplies the focal length */
    double fstop;
    double focus_m; /* may be INFINITY */
    double shutter_s;
    double iso;
    es_optics optics;
} es_lens;

/* The `focal_mm` that gives a rectilinear vertical field of `fov` radians with this gauge and zoom. */
double es_lens_focal_for_fov(const es_lens *lens, double fov);

/* The rectilinear vertical field, in radians. */
double es_lens_fov(const es_lens *lens);

/* On the axis, for a picture `height` display pixels tall. */
double es_lens_pixels_per_radian(const es_lens *lens, int height);

es_projection es_lens_projection(const es_lens *lens, es_projection_kind kind, int width, int height);

/* Half the sensor's diagonal. */
double es_lens_corner_mm(const es_lens *lens, int width, int height);

/* The share of light that passes the filter and the obstruction. */
double es_lens_transmission(const es_lens *lens);

/* The share of towns' light that a filter stops, beyond what it takes of any other. */
double es_lens_townlight_blocked(const es_lens *lens);

/* log2(N^2 / t), referred to ISO 100, and the stops that do not pass. */
double es_lens_ev100(const es_lens *lens);

/* The exposed value per cd/m2, where 1 is the sensor's white, and back. It is 1 / (1.2 x 2^EV100): ISO
 * 12232's saturation speed with a lens that passes 65%. */
double es_scale_of_ev(double ev100);
double es_ev_of_scale(double scale);

/* The thin lens's blur circle in pixels, as a diameter, for a subject at 1 / `inverse_distance` metres.
 * Negative behind the plane of focus. Linear in `inverse_distance`. */
double es_lens_blur_px(const es_lens *lens, int height, double inverse_distance);

/* The diameter of the Airy pattern's first dark ring in green light, in pixels. */
double es_lens_airy_px(const es_lens *lens, int height);

/* What a photographer reads off a lens, for one size of picture. */
typedef struct es_lens_readings {
    double focal_mm; /* with the zoom */
    double fov_deg, horizontal_fov_deg;
    double sensor_width_mm, sensor_height_mm, pixel_um, pixel_arcsec, aperture_mm;
    double pixels_per_radian;
    double ev100;
    double confusion_um; /* the largest blur that passes for sharp: 1.5 pixels */
    double hyperfocal_m;
    double near_m, far_m; /* the sharp band; `far_m` may be INFINITY */
    double airy_um;
    double diffraction_limit_fstop; /* where the Airy disc outgrows one pixel */
    double untrailed_shutter_s;     /* the Earth turns a star on the equator by the circle of confusion */
} es_lens_readings;

es_lens_readings es_lens_read(const es_lens *lens, es_projection_kind kind, int width, int height);

#endif
