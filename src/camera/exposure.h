/* From cd/m2 to exposed values, in which 1 is the sensor's white. The radiance passes apply it as they draw,
 * so that half floats hold both the Sun and the Milky Way. Outside Enhanced it is one plain scale. */
#ifndef ES_CAMERA_EXPOSURE_H
#define ES_CAMERA_EXPOSURE_H

#include "camera/scatter.h"

/* Enhanced's white at 1 au, and what it gives the diffuse sky under its ceiling. */
#define ES_CALIBRATION_CD_M2 30000.0
#define ES_DIFFUSE_SCALE (0x1p23 / ES_CALIBRATION_CD_M2)
#define ES_DIFFUSE_CEILING 0.5
/* The geometric albedo that the calibration shows as it is. */
#define ES_CALIBRATED_ALBEDO 0.21

typedef struct es_exposure {
    double scale;       /* exposed value per cd/m2 */
    double fill;        /* the exposed value that unlit ground of albedo 1 is given; 0 outside Enhanced */
    double ground_gain; /* in place of es_exposure_body_gain for the scene's home body */

    /* The rest is for the functions below and for exposure.glsl. */
    double faintest_cd_m2; /* a point whose light, spread over one pixel, is less than this is not seen */
    es_wings wings;        /* the optics' part in how points are drawn */
    bool composite;
    bool surroundings_only; /* bodies other than home give no light: for Enhanced's meter */
    double point_scale;     /* exposed value per cd/m2 for points below the knee */
    double point_knee_lux;  /* brighter points are compressed */
    double face_px;         /* a body this wide is exposed for its surface, and not as a point */
    double air_share;       /* 0 in space, 1 where the meter has taken over */
    double photosphere;     /* the exposed value of the system's star, above the air */
    double diffuse_scale;   /* exposed value per cd/m2 for the diffuse sky; 0 under a bright sky */
    double magnified_share; /* of the Milky Way that is left where a long lens makes a plain fog of it */
    double veiling;         /* per cd/m2 of the air's glow, how strongly it hides the diffuse sky */
    double limb_emphasis;   /* from 0 to 1: its disc is large and dim enough to show its limb */
    double compression;     /* a pixel of luminance L is displayed as L / sqrt(1 + compression L) */
    double night;           /* from 0 to 1: the eye is under a night sky, which it sees as blue */
    double daylight;        /* the same for a sky that hides earthshine */
} es_exposure;

/* 1 / (1.2 x 2^EV100): ISO 12232's saturation speed with a lens that passes 65%. */
double es_scale_of_ev(double ev100);
double es_ev_of_scale(double scale);

/* A plain scale under which nothing is too faint to draw. */
es_exposure es_exposure_plain(double scale);

/* The gain on top of `scale` for a star or an unresolved body, from its `lux` at the lens. */
double es_exposure_point_gain(const es_exposure *exposure, double lux);

/* The exposed value per cd/m2 of the faintest points. */
double es_exposure_faint_point_scale(const es_exposure *exposure);

/* The gain on top of `scale` for a resolved body, with its air and its rings. */
double es_exposure_body_gain(const es_exposure *exposure, double geometric_albedo, double starlight_lux);

/* The gain on top of that for the light that a neighbour throws on a body, such as earthshine. */
double es_exposure_shine_gain(const es_exposure *exposure, double shine_lux, double starlight_lux, bool home);

/* Fainter points cannot be seen. May be INFINITY or -INFINITY. */
double es_exposure_faintest_vmag(const es_exposure *exposure, double pixel_solid_angle);

/* What Enhanced needs to know of a shot. */
typedef struct es_subject {
    double starlight_lux;            /* at the subject, outside any shadow */
    double geometric_albedo;         /* the subject's */
    double air_share;                /* how far inside an atmosphere the eye is, from 0 to 1 */
    double metered_cd_m2;            /* the air and the ground in the frame, where `air_share` is above 0 */
    double disc_share;               /* how much of the frame other sunlit bodies cover */
    double star_lux, star_radius_px; /* the system's own star, above the air and outside any eclipse */
    double star_transmittance;       /* of the air toward it */
    double pixels_per_radian;
    int height;
} es_subject;

/* Enhanced's exposure. `pinned_scale` replaces its own scale where it is above 0. */
es_exposure es_exposure_enhanced(const es_subject *subject, double pinned_scale);

#endif
