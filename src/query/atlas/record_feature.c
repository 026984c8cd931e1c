/* The record of a named place on a body. */
#include <string.h>

#include "astro/features/features.h"
#include "base/number.h"
#include "query/atlas/record_builder.h"

static void describe_place(es_record_builder *builder, const es_feature *feature, const char *body,
                           const char *origin) {
    const bool on_earth = feature->object.body == ES_EARTH;
    es_record_group(builder, "Place");
    es_record_words(builder, "body", "On", body);
    es_record_words(builder, "type", "Type", feature->type);
    if (*origin) es_record_words(builder, "origin", "Named for", origin);
    es_record_number(builder, "latitude", "Latitude", feature->latitude_deg, "deg", 6);
    es_record_number(builder, "longitude", "Longitude, east", feature->longitude_deg, "deg", 6);
    if (feature->tall_m > 0) es_record_number(builder, "height", "Height", feature->tall_m, "m", 4);
    es_record_unless(builder, feature->diameter_m == 0, "No measure of its extent has reached this record");
    if (!on_earth) es_record_number(builder, "diameter", "Size", feature->diameter_m / 1e3, "km", 3);
    builder->unknown = NULL;
    builder->basis = on_earth ? "measured" : "estimated";
    es_record_number(builder, "elevation", on_earth ? "Elevation" : "Elevation of its centre",
                     on_earth ? feature->elevation_m : 10 * round(feature->elevation_m / 10), "m", 4);
    builder->basis = "measured";
}

es_status es_describe_feature(es_record_builder *builder, const es_system *sol, es_object object,
                              const es_sight *sight, es_error *error) {
    es_feature feature;
    const char *origin = NULL, *body = es_system_body(sol, object.body)->name;
    ES_TRY(es_feature_get(sol->world, object, &feature, error));
    ES_TRY(es_feature_origin(sol->world, object, &origin, error));
    es_record *record = builder->record;
    record->entry = es_entry_of_feature(sol, &feature);
    const char *kind = es_feature_kind(&feature), *article = strchr("aeiou", *kind) ? "An" : "A";
    if (*feature.region)
        es_format(record->summary, sizeof record->summary, "%s %s on the Earth: %s", article, kind,
                  feature.region);
    else
        es_format(record->summary, sizeof record->summary, "%s %s on %s%s", article, kind,
                  es_body_article(object.body), body);
    describe_place(builder, &feature, body, origin);

    const es_feature_aspect aspect = es_feature_aspect_of(sol, &feature, sight);
    es_record_group(builder, "Now");
    es_record_number(builder, "sun_altitude", "The Sun's altitude there", aspect.star_altitude / ES_DEGREE,
                     "deg", 3);
    if (object.body == ES_EARTH) return ES_OK;
    es_record_number(builder, "earth_altitude", "The Earth's altitude there", aspect.eye_altitude / ES_DEGREE,
                     "deg", 3);
    es_record_flag(builder, "faces_earth", "Faces the Earth", aspect.eye_altitude > 0);
    if (feature.diameter_m > 0)
        es_record_number(builder, "apparent_diameter", "Apparent size",
                         feature.diameter_m / sight->distance_m / ES_ARCSEC, "arcsec", 3);
    return ES_OK;
}
