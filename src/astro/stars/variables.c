#include "astro/stars/variables.h"

#include "astro/catalogue/tiers.h"

/* Light time counts within the Solar System, and not between systems. */
#define HOME_M (0.01 * ES_LIGHT_YEAR_M)

es_status es_variables_read(const es_pack *pack, es_table *variables, es_error *error) {
    return es_table_read(pack, ES_VARIABLES_FILE, 0, sizeof(es_variable), variables, error);
}

const char *es_variable_kind_name(const es_variable *variable) {
    static const char *const names[] = {"eclipsing binary", "close eclipsing binary", "Cepheid",
                                        "RR Lyrae star", "Mira"};
    return names[variable->kind % ES_VARIABLE_KINDS];
}

double es_variable_cycle(const es_variable *variable, es_instant at) {
    const double days = (at.day - variable->epoch_jd) + at.fraction, period = variable->period_d;
    return 2 * days / (period + sqrt(fmax(period * period + 4 * variable->slowing_d * days, 0)));
}

es_instant es_variable_time(const es_variable *variable, double cycle) {
    return es_instant_of_jd(variable->epoch_jd, cycle * (variable->period_d + cycle * variable->slowing_d));
}

double es_variable_faintest_phase(const es_variable *variable) {
    return es_is_eclipsing(variable) ? 0 : 1 - variable->share;
}

/* Of one of two equal discs that are `apart` diameters apart. */
static double covered(double apart) {
    return apart < 1 ? 2 / ES_PI * (acos(apart) - apart * sqrt(1 - apart * apart)) : 0;
}

/* The share of an eclipse's greatest loss of light, from its middle at 0 to its end at 1. The stars miss each
 * other by an amount chosen to match Algol's curve. An eclipse deeper than this is total for a while. */
static double eclipse_profile(double from_middle, double depth) {
    const double miss = 0.3, total_vmag = 1.5, totality = depth > total_vmag ? 0.2 : 0;
    const double along = fmax(0, from_middle - totality) / (1 - totality);
    return covered(hypot(miss, along * sqrt(1 - miss * miss))) / covered(miss);
}

static double eclipsing_vmag(const es_variable *variable, double phase) {
    const bool first = fabs(phase - 0.5) > 0.25;
    const double from_middle = fabs(remainder(phase, 0.5));
    const double depth = (first ? variable->faint : variable->second) - variable->bright;
    double lost = eclipse_profile(2 * from_middle / variable->share, depth);
    /* The share that is the stars' own shapes was chosen by eye against Beta Lyrae's curve. */
    if (variable->kind == ES_CONTACT) lost = es_mix(lost, es_square(cos(ES_TAU * from_middle)), 0.4);
    return variable->bright - 2.5 * log10(1 - lost * (1 - pow(10, -0.4 * depth)));
}

/* Half a cosine down and half a cosine up. A Cepheid fades fastest early: the power is from Delta Cephei's
 * curve, by eye. */
static double pulsating_vmag(const es_variable *variable, double phase) {
    const double falling = 1 - variable->share, haste = variable->kind == ES_MIRA ? 1 : 0.8;
    const double down = phase < falling ? pow(phase / falling, haste) : (1 - phase) / variable->share;
    return es_mix(variable->bright, variable->faint, (1 - cos(ES_PI * down)) / 2);
}

double es_variable_vmag(const es_variable *variable, es_instant at) {
    const double cycle = es_variable_cycle(variable, at);
    return (es_is_eclipsing(variable) ? eclipsing_vmag : pulsating_vmag)(variable, cycle - floor(cycle));
}

double es_variable_change(const es_variable *variable, es_vec3 eye_m, es_instant at) {
    const es_vec3 star_m = es_scale(es_vec3_of_floats(variable->position_pc), ES_PARSEC_M);
    const double early_s = es_length(eye_m) < HOME_M ? es_dot(eye_m, es_unit(star_m)) / ES_LIGHT_M_S : 0;
    double vmag = es_variable_vmag(variable, es_instant_after(at, early_s));
    if (es_is_eclipsing(variable) && early_s == 0) {
        const double aside = es_angle(star_m, es_sub(star_m, eye_m));
        vmag = es_mix(vmag, variable->bright, es_smoothstep(5 * ES_DEGREE, 20 * ES_DEGREE, aside));
    }
    return vmag - variable->listed_vmag;
}

double es_absolute_vmag_at(const es_body *star, es_instant at) {
    const es_variable *variable = star->variable;
    if (!variable || es_is_eclipsing(variable)) return star->absolute_vmag;
    return star->absolute_vmag + es_variable_vmag(variable, at) - variable->listed_vmag;
}
