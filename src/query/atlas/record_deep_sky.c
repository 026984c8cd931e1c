/* The groups of a record that belong to a galaxy, a cluster, a nebula or a meteor shower. */
#include "astro/meteors/showers.h"
#include "base/number.h"
#include "query/atlas/record_builder.h"
#include "time/text.h"

static void describe_form(es_record_builder *builder, const es_deep_sky_entry *entry) {
    es_record_group(builder, "Form");
    if (entry->morphology[0])
        es_record_words(builder, "morphology", es_is_galaxy(entry->type) ? "Hubble type" : "Class",
                        entry->morphology);
    if (entry->minor < entry->size) {
        es_record_number(builder, "apparent_width", "Apparent width", entry->minor / ES_ARCSEC, "arcsec", 3);
        if (!isnan(entry->position_angle))
            es_record_number(builder, "position_angle", "Position angle", entry->position_angle / ES_DEGREE,
                             "deg", 3);
    }
    const double area = ES_PI / 4 * entry->size * fmin(entry->size, entry->minor) / es_square(ES_ARCSEC);
    const bool glows =
        es_is_galaxy(entry->type) || entry->type == ES_PLANETARY_NEBULA || entry->type == ES_GLOBULAR_CLUSTER;
    if (glows && !isnan(entry->vmag + area))
        es_record_number(builder, "surface_brightness", "Mean surface brightness",
                         entry->vmag + 2.5 * log10(area), "mag/arcsec2", 3);
    if (!isnan(entry->distance_ly + entry->size))
        es_record_number(builder, "diameter", "Diameter",
                         es_significant(entry->size * entry->distance_ly, 2) * ES_LIGHT_YEAR_M / 1e3, "km",
                         2);
}

static void add_date(es_record_builder *builder, const char *key, const char *label, es_instant at) {
    char text[ES_TIME_TEXT];
    es_record_words(builder, key, label, es_time_rounded(at, text));
}

/* Its dates are those of the return that is under way, or else of the next. */
static void describe_shower(es_record_builder *builder, const es_showers *showers, const es_shower *shower,
                            es_instant at) {
    es_instant end = es_instant_of_longitude(shower->end_deg, at);
    if (es_seconds_between(at, end) < 0)
        end = es_instant_of_longitude(shower->end_deg, es_instant_after(end, ES_YEAR_S));
    const es_instant usual = es_instant_of_longitude(shower->peak_deg, end);
    const es_outburst *burst = es_shower_outburst(showers, shower, es_shower_date_at(usual).year);
    es_record_group(builder, "Shower");
    add_date(builder, "start", "Begins", es_instant_of_longitude(shower->start_deg, usual));
    add_date(builder, "peak", "Peaks", burst ? es_instant_of_longitude(burst->peak_deg, usual) : usual);
    add_date(builder, "end", "Ends", end);
    es_record_number(builder, "peak_zhr", "Zenithal hourly rate", burst ? burst->zhr : shower->zhr, "", 3);
    es_record_number(builder, "speed", "Speed", shower->speed_m_s / 1e3, "km/s", 2);
    es_record_number(builder, "population_index", "Population index", shower->population, "", 2);
    if (shower->parent[0]) es_record_words(builder, "parent", "Parent", shower->parent);
    builder->basis = "projected";
    es_record_number(builder, "zhr", "That rate now", es_shower_zhr(showers, shower, es_shower_date_at(at)),
                     "", 2);
    es_record_words(builder, "meteors", "Single meteors",
                    "Drawn by chance at these rates, from the picture's seed");
}

es_status es_describe_deep_sky(es_record_builder *builder, const es_pack *pack, es_system_id id,
                               const es_deep_sky_entry *entry, es_instant at, es_error *error) {
    es_showers showers;
    ES_TRY(es_showers_open(pack, &showers, error));
    const es_shower *shower = es_shower_of(&showers, id);
    if (shower)
        describe_shower(builder, &showers, shower, at);
    else
        describe_form(builder, entry);
    return ES_OK;
}
