/* Every number of the Enhanced look. parameters.c gives their values, and says where each comes from. Keys,
 * levels, knees and ceilings are exposed values, in which 1 is the sensor's white. "Decades" are the
 * logarithm of the metered luminance in cd/m2. */
#ifndef ES_CAMERA_LOOK_PARAMETERS_H
#define ES_CAMERA_LOOK_PARAMETERS_H

#include "base/vector.h"
#include "camera/look/look.h"

/* A smooth step: 0 at `from` and 1 at `to`, which may be the lower. */
typedef struct es_ramp {
    double from, to;
} es_ramp;

static inline double es_ramp_at(es_ramp ramp, double value) {
    return es_smoothstep(ramp.from, ramp.to, value);
}

/* The same step, even in ratio. */
static inline double es_log_ramp_at(es_ramp ramp, double value) {
    return es_smoothstep(log(ramp.from), log(ramp.to), log(value));
}

/* Light that is `dimming` times too faint gains min(dimming ^ power, most). */
typedef struct es_lift {
    double power, most;
} es_lift;

static inline double es_lift_of(es_lift lift, double dimming) {
    return fmin(pow(dimming, lift.power), lift.most);
}

struct es_look {
    /* Surface light. */
    struct {
        double white_cd_m2;            /* at 1 au; elsewhere it follows the starlight */
        double faintest_starlight_lux; /* past this a body fades as it really does */
        double reflectance;            /* a body that sends the lens this share of white is shown as it is */
        es_lift dark, bright;          /* for less than that, and more */
        double darkest;                /* its own reflectance is taken as no less */
        double thinnest_crescent; /* its surface is taken as no dimmer than this share of the full disc's */
        es_ramp distant_radius;   /* angular, of a body whose phase counts */
        double paleness_in_air;   /* the share of a body's lift, in stops, that is lost behind a sky */
        double ring_compression;  /* holds rings under white when the night has opened the exposure */
    } surface;
    /* A graduated filter, for land under a sky that is far brighter. */
    struct {
        double level; /* of white level ground, under which it is lifted */
        es_lift lift;
        es_ramp decades;
    } land;
    struct {
        double earthshine_share, shown_share; /* of the starlight: a neighbour's light, and how it is shown */
        double most_gain;
    } neighbour;
    struct {
        double level;       /* given to unlit white ground */
        double dark_albedo; /* at night, ground of this albedo gets half of that level, and brighter ground
                               more */
        double night_sine;  /* of the star's altitude, under which it is night */
        double shading;     /* the share that follows the slope toward the eye, so that relief shows */
        es_ramp near_radii; /* by the eye's height over the body */
    } fill;

    /* Within an atmosphere, surfaces are exposed by a meter. */
    struct {
        es_ramp in_space_scale_heights;
        double day_key, night_key;                  /* what the metered luminance is shown as */
        es_ramp day_decades;                        /* from one key to the other */
        es_ramp dim_decades;                        /* where the next three apply */
        double long_lens_power;                     /* the key follows the Milky Way's dimming by this */
        double disc_darkening, most_disc_darkening; /* of the key, by bodies' share of the frame */
        es_ramp daylight_decades;                   /* a sky that hides earthshine and comets */
    } air;
    struct {
        double dusk_weighing, day_weighing; /* as es_meter_read takes it */
        es_ramp day_decades;
        double rate; /* times the eye's */
    } meter;
    struct {
        double compression; /* a pixel of luminance L is shown as L / sqrt(1 + compression L) */
        es_ramp begins_decades, ends_decades;
        double day_share; /* of it that is left by day */
    } dusk;
    struct {
        es_ramp night_decades, night_disc_share;
        double night_mired, night_tint, air_tint; /* added to the white balance */
    } balance;

    /* Point light. */
    struct {
        double focal_over_gauge, rows; /* the lens and the picture for which the next two hold */
        double scale;                  /* exposed value per cd/m2 */
        double knee;       /* summed over a point's pixels; past it, light grows as its fourth root */
        double zoom_power; /* the scale falls as the zoom to this power */
        double toe_gain, toe_knees; /* the gain of the faintest, and where it has half recovered */
        double boost_in_air;        /* their most over the sky's own scale */
    } point;
    /* From a point to a surface, as a body grows in the frame. */
    struct {
        double face_over_height;           /* a bright body is exposed as a surface at this diameter */
        double first_share;                /* and begins to be at this share of it */
        es_ramp dim_px, daylit_px;         /* the diameters for a dim body, and for any behind a day sky */
        es_ramp dazzling_lux;              /* a moon at night */
        double dazzle_growth, dazzle_gain; /* of its face's diameter, and of its light at that diameter */
    } disc;

    /* Diffuse light. */
    struct {
        double gain, ceiling;
        double veiling_glow; /* from space, air as bright as this hides half of it */
        es_ramp dark_sky;    /* by the share of their scale that points keep under the sky */
        double long_lens_zoom, long_lens_power, long_lens_least; /* the Milky Way is dimmed past that zoom */
    } diffuse;

    /* Emissive light. */
    struct {
        double scale, ceiling;
        double compression; /* past the ceiling, a single lamp grows by this much less than the power of 1 */
    } lamps;
    struct {
        double dazzle;        /* a small disc gains this times its radius over the picture's height */
        double daylit_share;  /* of its true light, at least, behind a sky */
        es_ramp large_radius; /* over the picture's height */
        double large_level;
        /* Through thick air, so that it outshines the sky round it and its glint. */
        double low_gain, low_power;
        es_ramp setting_transmittance;
        double setting_level;
        double limb_start;  /* a large disc's limb is darkened where it is under 1 / this of the mean */
        es_rgb limb_powers; /* by these powers */
        double kept_glare;  /* times the glare of its dimmed light */
        double prominence_dimming; /* beside it */
    } photosphere;

    es_camera_traits camera;
    es_tone tone;
};

extern const es_look es_enhanced_look;

#endif
