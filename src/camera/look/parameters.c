/* "By eye" names the included picture, or the view, against which a group was chosen. */
#include "camera/look/parameters.h"

const es_look es_enhanced_look = {
    .surface =
        {
            /* The calibration: sunlit cloud is near white, and the Earth's seas and land need no gain. */
            .white_cd_m2 = 30000,
            .reflectance = 0.215,
            /* The Sun's light at about 3,600 au. */
            .faintest_starlight_lux = 1e-2,
            /* By eye, on first-quarter, blood-moon, earthshine and saturn. Powers under 1 keep bodies in
             * order of brightness, and leave an eclipse dim. */
            .dark = {.power = 0.94, .most = 2e5},
            .bright = {.power = 0.88, .most = 1},
            .darkest = 0.05,
            .thinnest_crescent = 0.02,
            .distant_radius = {0.7, 0.3},
            /* By eye, on the Moon by day.  */
            .paleness_in_air = 0.7,
            /* By eye, on rings seen from their planet's night side. */
            .ring_compression = 1.2,
        },
    /* By eye, on fields under a setting Sun and through dusk. The night has its fill instead. */
    .land = {.level = 0.8, .lift = {.power = 0.7, .most = 8}, .decades = {-2, 1}},
    /* The full Earth gives the Moon 1e-4 of its sunlight. The rest is by eye, on earthshine. */
    .neighbour = {.earthshine_share = 1e-4, .shown_share = 0.07, .most_gain = 2e4},
    /* The toe would crush 3% of a dark albedo. These put the Moon's night ground near code 20 of sRGB, and
     * keep snow about as bright as a moonless sky. */
    .fill =
        {.level = 0.03, .dark_albedo = 0.06, .night_sine = -0.03, .shading = 0.4, .near_radii = {0.3, 0.05}},

    .air =
        {
            /* 21 and 70 km on the Earth, between which the zenith turns black by day. */
            .in_space_scale_heights = {3, 10},
            /* By eye, through a day from noon to a moonless night, so that dusk looks like dusk. */
            .day_key = 0.28,
            .night_key = 0.028,
            .day_decades = {-4.5, 4},
            /* By eye: a Moon or a planet in a long lens stands against a dark sky. */
            .dim_decades = {1, -1.5},
            .long_lens_power = 0.5,
            .disc_darkening = 400,
            .most_disc_darkening = 8,
            /* From the end of civil twilight to sunset. */
            .daylight_decades = {-0.5, 2},
        },
    /* By eye. At dusk the meter follows the broad sky and not the glow on the horizon; by day, snow and cloud
     * keep their shading. The rate is such that a time-warped dusk is never black. */
    .meter = {.dusk_weighing = 0.2, .day_weighing = 0.8, .day_decades = {2.8, 3.5}, .rate = 20},
    /* By eye, on twilight skies, which span a hundred to one. */
    .dusk = {.compression = 5, .begins_decades = {-3.2, -2}, .ends_decades = {2.7, 3.9}, .day_share = 0.1},
    /* By eye: the tints take out the green of the air and of its glow, and an eye sees the night as blue. A
     * Moon that is the subject keeps its colour. */
    .balance = {.night_decades = {-1, -3.2},
                .night_disc_share = {3e-3, 0},
                .night_mired = 25,
                .night_tint = 0.16,
                .air_tint = 0.04},

    .point =
        {
            /* The default lens and size. */
            .focal_over_gauge = 0.785,
            .rows = 1080,
            /* By eye, on blue-marble and on star fields from 85 to 2000 mm. A real lens's power is 0, at
             * which a planet's moons would outshine it. */
            .scale = 110,
            .knee = 200,
            .zoom_power = 0.6,
            /* By eye: the countless faint stars are held back, so that constellations can be made out. */
            .toe_gain = 0.42,
            .toe_knees = 0.01,
            /* By eye, so that stars come out through twilight in about the order and at the times that they
               do. */
            .boost_in_air = 5,
        },
    /* By eye, zooming in on Jupiter and on the Moon at night. 0.01 lux is a Moon some days old. */
    .disc = {.face_over_height = 0.02,
             .first_share = 1.0 / 12,
             .dim_px = {1, 16},
             .daylit_px = {1, 3},
             .dazzling_lux = {3e-4, 1e-2},
             .dazzle_growth = 1.5,
             .dazzle_gain = 30},

    .diffuse =
        {
            /* The Milky Way is some 26 stops under the sunlit Earth, and is shown 3 under it. The ceiling
             * keeps dark lanes apart from star clouds. */
            .gain = 0x1p23,
            .ceiling = 0.5,
            /* By eye: a glow that is too faint to show must not cut a black band out of the Milky Way. */
            .veiling_glow = 0.03,
            /* By eye, through the end of twilight. */
            .dark_sky = {0.003, 0.1},
            /* By eye: past 38 mm the Milky Way's map is a plain fog. */
            .long_lens_zoom = 2,
            .long_lens_power = 0.7,
            .long_lens_least = 0.3,
        },

    /* By eye, on cities beside the Earth's day side. */
    .lamps = {.scale = 2, .ceiling = 1.2, .compression = 0.68},
    .photosphere =
        {
            /* By eye, on the Sun from the Earth's orbit and from its ground. */
            .dazzle = 3000,
            .daylit_share = 0.25,
            /* By eye, closing in on the Sun until it fills the frame. */
            .large_radius = {0.006, 0.05},
            .large_level = 0.52,
            .limb_start = 0.8,
            .limb_powers = {0.2, 0.6, 1.4},
            .kept_glare = 9,
            .prominence_dimming = 0.97,
            /* By eye, on sunset. Through that much air one can look at the Sun, and sees its colour. */
            .low_gain = 1.5,
            .low_power = 4,
            .setting_transmittance = {0.03, 0.0005},
            .setting_level = 0.35,
        },

    .camera =
        {
            /* Wider than a real lens's, so that bright stars stand out by their size. */
            .wings = {.share = 0.5, .width_px = 2.6},
            /* Every body but the star is kept within range, and every star so faint that its wings outshine
               its glare. */
            .highlights = 1,
            .points_glare = false,
            /* So that it needs no set-up: a hand-held shutter is instant even through a telescope, and there
               is no grain. */
            .instant_s = 1.0 / 30,
            .highest_iso = 100,
        },
    /* By eye, on all the included pictures. The shadows are cool, since starlight is amber and would leave
       space brown. */
    .tone = {.form = ES_TONE_FILM,
             .gain = 1.85,
             .saturation = 1.1,
             .knee = 0.5,
             .whitening = 0.035,
             .toe = 0.18,
             .toe_slope = 0.05,
             .shadows = {-0.18, 0, 0.45}},
};
