/* The look: from a class of light and its level to an exposed value, in which 1 is the sensor's white.
 * Automatic and Manual give every class one scale. Enhanced gives each its own, so that worlds, stars and the
 * Milky Way show together. Only this folder knows which is in use: all else asks these functions and
 * look.glsl. */
#ifndef ES_CAMERA_LOOK_LOOK_H
#define ES_CAMERA_LOOK_LOOK_H

#include "base/colour.h"
#include "camera/meter.h"
#include "camera/scatter.h"

/* Bits, so that a pass can declare several. */
typedef enum es_light_class {
    ES_LIGHT_POINT = 1,    /* stars, and bodies too small to show a disc */
    ES_LIGHT_DIFFUSE = 2,  /* the Milky Way, nebulae and comets */
    ES_LIGHT_SURFACE = 4,  /* what is lit: ground, air, cloud, rings and dust */
    ES_LIGHT_EMISSIVE = 8, /* a star's disc, and lamps */
} es_light_class;

typedef struct es_look es_look;

/* How the optics and the sensor behave. */
typedef struct es_camera_traits {
    es_wings wings;     /* in a picture of 1,080 rows */
    int highlights;     /* how many of the brightest bodies may need their glare worked out from their flux */
    bool points_glare;  /* points are bright enough to add to the glare */
    double instant_s;   /* a shutter no longer than this blurs nothing */
    double highest_iso; /* at f/2.8; past it light is gathered longer than the shutter. May be INFINITY */
} es_camera_traits;

typedef enum es_tone_form {
    ES_TONE_HUE_KEEPING,
    ES_TONE_FILM,
    ES_TONE_ACES,
    ES_TONE_HABLE,
    ES_TONE_LINEAR,
    ES_TONE_CAMERA
} es_tone_form;

/* A tone curve. curves.glsl explains the numbers, of which the last four forms use none. */
typedef struct es_tone {
    es_tone_form form;
    double gain, saturation, knee, whitening, toe, toe_slope;
    es_rgb shadows; /* what is added to each channel's gain at the foot of the toe */
} es_tone;

/* How the meter is used, where it is. */
typedef struct es_metering {
    bool probed; /* the picture is no plain scale of the light, so a small one is drawn to be read */
    bool surroundings_only; /* in which bodies other than home give no light */
    bool as_an_eye;         /* it reports that it is calibrating, and the viewer can hold it */
    double rate;            /* of its adaptation, as es_meter_adapt takes it */
} es_metering;

typedef enum es_exposure_source {
    ES_SET_BY_COMPOSITE,
    ES_SET_BY_METER,
    ES_SET_BY_LENS,
    ES_SET_BY_FALLBACK, /* the lens, because Automatic was chosen and the meter cannot be read back */
    ES_SET_BY_HOST,
} es_exposure_source;

/* What the viewer's and the host's choices come to. */
typedef struct es_policy {
    es_camera_traits camera;
    es_metering metering;
    es_curve curve; /* never ES_CURVE_BY_MODE */
    const es_cube *cube;
    es_gamut gamut;
    double headroom;
    es_exposure_source source; /* to report, and to notice a change */

    /* The look's own. */
    es_processing processing;
    const es_look *look; /* NULL for one plain scale */
    double additions;    /* exposures whose light adds up on one frame */
    double fixed_ev;     /* where the lens or the host sets it */
} es_policy;

es_policy es_policy_resolve(const es_lens *lens, const es_processing *processing, const es_display *display,
                            const es_override *override, bool can_meter);

/* A user's table takes the neutral curve's codes. */
es_tone es_look_tone(const es_policy *policy);

/* What is measured of a whole shot. */
typedef struct es_subject {
    double starlight_lux; /* at the subject, outside any shadow */
    double reflectance;   /* of the middle of its full disc; NAN for a world like the Earth, and for a star */
    double air_scale_heights; /* the eye's height in an atmosphere: 0 under a skybox, and INFINITY in space */
    double disc_share;        /* how much of the frame other sunlit bodies cover */
    double star_lux, star_radius_px; /* the system's own star, above the air and outside any eclipse */
    double star_transmittance;       /* of the air toward it */
    double pixels_per_radian;
    int height;
} es_subject;

/* What is measured of one resolved body. */
typedef struct es_body_levels {
    bool home; /* the eye is on it or just over it */
    bool has_air;
    double reflectance;                  /* as in es_subject */
    double lux;                          /* its own, at the eye */
    double starlight_lux, neighbour_lux; /* on it, outside any shadow */
    double eclipse_share;                /* of that starlight that reaches its brightest limb */
    double transmittance;                /* of the eye's air toward it */
    double phase_angle;
    double crescent_level; /* its lit surface's mean brightness over that when full */
    double angular_radius, diameter_px;
} es_body_levels;

/* One frame's exposure. The passes apply it as they draw, so that half floats hold both the Sun and the Milky
 * Way. */
typedef struct es_exposure {
    double scale;                   /* exposed value per cd/m2 of surface light */
    double compression;             /* a pixel of luminance L is displayed as L / sqrt(1 + compression L) */
    double added_mired, added_tint; /* to the white balance */

    /* The renderer sets these. */
    double faintest_cd_m2;  /* a point whose light, spread over one pixel, is less than this is not drawn */
    es_wings wings;         /* the optics' part in how points are drawn */
    bool surroundings_only; /* as in es_metering */

    /* The look's own. */
    const es_look *look; /* NULL for one plain scale */
    double air_share;    /* 0 in space, 1 where the meter has taken over */
    double daylight;     /* from 0 to 1: the sky hides earthshine */
    double home_gain;
    double land_level; /* white level ground that is dimmer than this is lifted toward it; or 0 */
    double point_scale, point_knee_lux;
    double face_px;       /* a body this wide is exposed for its surface, and not as a point */
    double diffuse_scale; /* 0 under a bright sky */
    double veiling;       /* per cd/m2 of the air's glow, how strongly it hides diffuse light */
    double milky_way_share;
    double photosphere;   /* the exposed value of the system's star, above the air */
    double limb_emphasis; /* from 0 to 1: that disc is large and dim enough to show its limb */
} es_exposure;

/* Whether the exposure depends on a reading, and what a meter's samples come to, in cd/m2. */
bool es_look_is_metered(const es_policy *policy, const es_subject *subject);
double es_look_reading(const es_policy *policy, const es_meter_sample *samples, int count);

/* `metered_cd_m2` is 0 without a reading. */
es_exposure es_look_expose(const es_policy *policy, const es_subject *subject, double metered_cd_m2);

/* One scale for every class, under which nothing is too faint to draw. */
es_exposure es_exposure_plain(double scale);

/* The exposed value per cd/m2 that the faintest light of a class may get: a bound for culling. */
double es_look_faint_scale(const es_exposure *exposure, es_light_class light);

/* Point light: the gain on top of `scale`, from its `lux` at the lens. */
double es_look_point_gain(const es_exposure *exposure, double lux);

/* Fainter points are not drawn. May be INFINITY or -INFINITY. */
double es_look_faintest_vmag(const es_exposure *exposure, double pixel_solid_angle);

/* Diffuse light: whether a nebula's can show, and factors on the Milky Way and on a glow that stands for
 * points. */
bool es_look_shows_diffuse(const es_exposure *exposure);
double es_look_milky_way_gain(const es_exposure *exposure);
double es_look_star_glow_gain(const es_exposure *exposure);

/* Surface light: the gain on top of `scale` for a body with its air and its rings, and on top of that for the
 * light that a neighbour throws on it, such as earthshine. */
double es_look_body_gain(const es_exposure *exposure, const es_body_levels *body);
double es_look_neighbour_gain(const es_exposure *exposure, const es_body_levels *body);

/* What look.glsl's fill is multiplied by, for an eye that many of a body's radii above it. */
double es_look_fill(const es_exposure *exposure, double height_radii);

/* Emissive light: the exposed value of a lamp that would give one pixel this luminance. */
double es_look_lamp(const es_exposure *exposure, double cd_m2);

/* What the optics scatter of a star's disc. */
typedef struct es_disc_glare {
    double gain;        /* on top of `scale`, for the disc as it is drawn */
    double boost;       /* on top of that, for its glare alone */
    double least_share; /* of the glare that must come from its flux, and not from its pixels */
} es_disc_glare;

/* `cd_m2` is the disc's mean luminance above the air. */
es_disc_glare es_look_disc_glare(const es_exposure *exposure, double cd_m2);

/* The vec4 uniforms that look.glsl needs for those classes. `ceiling` is the most that one draw may write. */
typedef struct es_look_uniform {
    const char *name;
    double x, y, z, w;
} es_look_uniform;

enum { ES_MOST_LOOK_UNIFORMS = 7 };

/* Returns their count. */
int es_look_uniforms(const es_exposure *exposure, unsigned classes, double ceiling,
                     es_look_uniform uniforms[ES_MOST_LOOK_UNIFORMS]);

#endif
