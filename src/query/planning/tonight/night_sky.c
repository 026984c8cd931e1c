#include "query/planning/tonight/night_sky.h"

#include "astro/world.h"
#include "query/planning/almanac.h"
#include "query/planning/site_report.h"

static const double SUNSET_DEG = -0.833, DAWN_DEG = -6;
static const double CD_M2_PER_NANOLAMBERT = 1e-5 / ES_PI;

static double cd_m2_of(double mag_arcsec2) {
    return es_lux_of_vmag(mag_arcsec2) / es_square(ES_ARCSEC);
}

/* Returns whether any of them is darker than dawn. */
static bool take_steps(es_night_sky *sky, double first_s) {
    const es_question *question = sky->question;
    const es_watch watch = es_watch_from(&question->here.system, question->eye, sky->noon);
    bool is_dark = false;
    sky->count = 0;
    for (int index = (int)(first_s / ES_SKY_STEP_S); index < ES_MOST_SKY_STEPS; index++) {
        const double seconds = fmax(index * ES_SKY_STEP_S, first_s);
        const es_observer eye = es_watch_observer(&watch, seconds);
        const double sun_altitude = es_horizontal_of(&eye, es_see(&eye, ES_SUN).apparent).altitude;
        if (sun_altitude > SUNSET_DEG * ES_DEGREE) continue;
        const es_sight moon = es_see(&eye, ES_LUNA);
        sky->steps[sky->count++] = (es_sky_step){eye, seconds, sun_altitude,
                                                 es_apply(eye.icrf_to_horizon, moon.apparent), moon.vmag};
        is_dark |= sun_altitude < DAWN_DEG * ES_DEGREE;
    }
    return is_dark;
}

es_status es_night_sky_find(const es_question *question, es_night_sky *sky, es_error *error) {
    const es_world *world = question->here.system.world;
    sky->question = question;
    ES_TRY(es_night_begins(question, &sky->day_number, &sky->noon, error));
    ES_TRY(es_world_prepare(world, es_instant_after(sky->noon, ES_DAY_S), error));
    ES_TRY(es_site_townglow(question, &sky->towns_cd_m2, error));
    const double clear =
        question->has_air ? es_luminance(es_air_transmittance(&question->air, question->eye.height_m, 1)) : 1;
    sky->extinction = -2.5 * log10(clear);
    const double now_s =
        question->date[0] ? 0 : fmax(0, round(es_seconds_between(sky->noon, question->here.settings.time)));
    if (take_steps(sky, now_s) || now_s < ES_DAY_S / 2) return ES_OK;
    ES_TRY(es_night_noon(question, ++sky->day_number, &sky->noon, error));
    take_steps(sky, 0);
    return ES_OK;
}

/* The path through scattering air, in air masses. Krisciunas and Schaefer 1991, equation 3. */
static double scattering_path(es_vec3 toward) {
    return 1 / sqrt(1 - 0.96 * (1 - es_square(toward.z)));
}

/* Rozenberg 1966, which is 40 at the horizon. */
static double air_mass(es_vec3 toward) {
    const double up = fmax(toward.z, 0);
    return 1 / (up + 0.025 * exp(-11 * up));
}

static double transmitted(const es_night_sky *sky, double air_masses) {
    return pow(10, -0.4 * sky->extinction * air_masses);
}

/* Krisciunas and Schaefer 1991, equations 15, 20 and 21. */
static double moonlight_cd_m2(const es_night_sky *sky, const es_sky_step *step, es_vec3 toward) {
    if (step->moon.z <= 0) return 0;
    const double apart = es_angle(step->moon, toward),
                 footcandles = pow(10, -0.4 * (step->moon_vmag + 16.57));
    const double scattering =
        pow(10, 5.36) * (1.06 + es_square(cos(apart))) + pow(10, 6.15 - apart / ES_DEGREE / 40);
    return CD_M2_PER_NANOLAMBERT * scattering * footcandles * transmitted(sky, scattering_path(step->moon)) *
           (1 - transmitted(sky, scattering_path(toward)));
}

/* At the zenith, in V: the fit of Patat, Ugolnikov and Postylyakov 2006, less the night that it ends on. It
 * begins with the Sun 5 degrees down, and is held at that before. */
static double twilight_cd_m2(double sun_altitude) {
    const double start = 11.84, slope = 1.518, bend = 0.057, end_deg = slope / (2 * bend);
    const double past_deg = es_clamp(-sun_altitude / ES_DEGREE - 5, 0, end_deg);
    return cd_m2_of(start + past_deg * (slope - bend * past_deg)) - cd_m2_of(start + end_deg * slope / 2);
}

double es_sky_brightness(const es_night_sky *sky, const es_sky_step *step, es_vec3 toward) {
    const double path = scattering_path(toward);
    const double zenith_cd_m2 =
        cd_m2_of(ES_NATURAL_MAG_ARCSEC2) + sky->towns_cd_m2 + twilight_cd_m2(step->sun_altitude);
    const double cd_m2 =
        zenith_cd_m2 * path * transmitted(sky, path - 1) + moonlight_cd_m2(sky, step, toward);
    return es_vmag_of_lux(cd_m2 * es_square(ES_ARCSEC));
}

double es_sky_dimming(const es_night_sky *sky, es_vec3 toward) {
    return sky->extinction * (air_mass(toward) - 1);
}
