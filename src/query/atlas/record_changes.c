/* The rows of a star that orbits another or varies, and of a discovered planet. */
#include <erfa.h>
#include <string.h>

#include "astro/motion/orbit.h"
#include "astro/stars/star_tables.h"
#include "base/number.h"
#include "query/atlas/record_builder.h"
#include "time/text.h"

static void record_year(es_record_builder *builder, const char *key, const char *label, double year) {
    char text[ES_NAME_TEXT];
    es_format(text, sizeof text, "%.0f", floor(year));
    es_record_words(builder, key, label, text);
}

static void record_time(es_record_builder *builder, const char *key, const char *label, es_instant at) {
    char text[ES_TIME_TEXT];
    es_record_words(builder, key, label, es_time_rounded(at, text));
}

void es_describe_pair(es_record_builder *builder, const es_system *system, int body, const es_pair *pair,
                      es_instant at) {
    static const char *const grades[] = {"definitive", "good", "reliable", "preliminary", "indeterminate"};
    const es_orbit *orbit = &pair->orbit;
    const es_pair_aspect aspect = es_pair_aspect_at(pair, at);
    const double modulus = es_distance_modulus(es_length(es_position_at(pair->barycentre, at)));
    const double lux =
        es_lux_of_vmag(pair->stars[0].absolute_vmag) + es_lux_of_vmag(pair->stars[1].absolute_vmag);
    const double period_s = es_orbit_period(orbit);
    const es_instant next = es_instant_after(
        orbit->periapsis_time, period_s * ceil(es_seconds_between(orbit->periapsis_time, at) / period_s));
    char source[ES_ROW_TEXT];
    es_format(source, sizeof source, "%s (%.11s in the Sixth Catalog)", grades[(pair->grade + 4) % 5],
              pair->reference);
    es_record_group(builder, "Pair");
    builder->basis = "measured";
    es_record_words(builder, "companion", "Paired with", es_system_body(system, !body)->name);
    es_record_number(builder, "pair_magnitude", "Magnitude together", es_vmag_of_lux(lux) + modulus, "mag",
                     0);
    es_record_number(builder, "separation", "Separation now", aspect.separation / ES_ARCSEC, "arcsec", 3);
    es_record_number(builder, "position_angle", "Position angle now", aspect.position_angle / ES_DEGREE,
                     "deg", 4);
    es_record_number(builder, "period", "Period", period_s, "s", 4);
    es_record_number(builder, "semi_major_axis", "Semi-major axis",
                     orbit->periapsis_m / (1 - orbit->eccentricity) / 1e3, "km", 3);
    es_record_number(builder, "eccentricity", "Eccentricity", orbit->eccentricity, "", 3);
    record_year(builder, "periastron", "Next nearest", eraEpj(next.day, next.fraction));
    es_record_words(builder, "orbit_grade", "The orbit is", source);
}

void es_describe_variation(es_record_builder *builder, const es_variable *variable, es_instant at) {
    const double cycle = es_variable_cycle(variable, at), faintest = es_variable_faintest_phase(variable);
    const double period_s =
        es_seconds_between(es_variable_time(variable, cycle - 0.5), es_variable_time(variable, cycle + 0.5));
    es_record_group(builder, "Variation");
    builder->basis = "measured";
    es_record_words(builder, "variable_type", "Kind", es_variable_kind_name(variable));
    es_record_number(builder, "variable_period", "Period", period_s, "s", 6);
    builder->basis = variable->kind == ES_MIRA ? "estimated" : "measured";
    es_record_number(builder, "brightest_magnitude", "Brightest", variable->bright, "mag", 0);
    es_record_number(builder, "faintest_magnitude", "Faintest", variable->faint, "mag", 0);
    builder->basis = "estimated";
    es_record_number(builder, "variable_phase", "Phase now", cycle - floor(cycle), "", 2);
    if (!es_is_eclipsing(variable))
        record_time(builder, "next_maximum", "Next maximum", es_variable_time(variable, ceil(cycle)));
    record_time(builder, "next_minimum", "Next minimum",
                es_variable_time(variable, ceil(cycle - faintest) + faintest));
    builder->basis = "measured";
    record_year(builder, "variable_epoch", "Timed from the year", eraEpj(variable->epoch_jd, 0));
}

static const char *surest(bool measured, bool estimated) {
    return measured ? "measured" : estimated ? "estimated" : "projected";
}

/* "estimated" is what follows from other measures by Kepler's law or a usual relation. */
static const char *basis_of(const es_exoplanet *planet, const char *key) {
    const bool mass = !isnan(planet->mass), radius = !isnan(planet->radius), axis = !isnan(planet->axis_au),
               shape = !isnan(planet->eccentricity), heft = mass || !isnan(planet->least_mass);
    const struct {
        const char *keys, *basis;
    } rows[] = {{" parent ", "measured"},
                {" period ", surest(!isnan(planet->period_d), true)},
                {" semi_major_axis ", surest(axis, true)},
                {" eccentricity ", surest(shape, false)},
                {" periapsis apoapsis ", surest(axis && shape, shape)},
                {" sunlight habitable ", "estimated"},
                {" mass ", surest(mass, heft)},
                {" mean_radius ", surest(radius, false)},
                {" density gravity escape_speed ", surest(mass && radius, false)},
                {" class ", surest(false, heft || radius)}};
    char word[ES_NAME_TEXT];
    es_format(word, sizeof word, " %s ", key);
    for (int i = 0; i < ES_COUNT(rows); i++)
        if (strstr(rows[i].keys, word)) return rows[i].basis;
    return "projected";
}

void es_describe_discovery(es_record_builder *builder, const es_exoplanet *planet) {
    es_record *record = builder->record;
    for (es_record_row *row = record->rows; row < record->rows + record->row_count; row++)
        row->basis = basis_of(planet, row->key);
    es_record_group(builder, "Discovery");
    builder->basis = "measured";
    record_year(builder, "discovered", "Year", planet->year);
    es_record_words(builder, "detection", "Found by", es_detection_name(planet));
    if (!isnan(planet->least_mass))
        es_record_number(builder, "minimum_mass", "Least possible mass", planet->least_mass, "Earths", 3);
    if (!isnan(planet->inclination))
        es_record_number(builder, "sky_inclination", "Orbit's tilt to the sky",
                         planet->inclination / ES_DEGREE, "deg", 4);
    es_record_words(builder, "appearance", "Looks, air and orbital phase", "projected");
}
