/* Named places on the Solar System's bodies: the IAU's gazetteer, some landers, and the Earth's best-known
 * peaks and landmarks. A feature is an es_object: its body, and its row in that body's file counted from 1.
 * Anything here may be ES_PENDING. */
#ifndef ES_ASTRO_FEATURES_FEATURES_H
#define ES_ASTRO_FEATURES_FEATURES_H

#include "astro/catalogue/table.h"
#include "astro/features/format.h"
#include "astro/sight.h"

/* Its texts are in the pack. */
typedef struct es_feature {
    es_object object;
    const char *name;
    const char *type;   /* the IAU's term, such as "crater" or "mons"; on the Earth, a plain word */
    const char *region; /* on the Earth, its country; else empty */
    double latitude_deg, longitude_deg; /* of its centre or its summit; east is positive */
    double diameter_m;  /* its longest span, or 0 if that is not known. On the Earth, only a size to frame */
    double elevation_m; /* of the ground there: published on the Earth, and elsewhere the terrain's */
    double tall_m;      /* of a structure that stands on that ground; else 0 */
} es_feature;

/* -1 for none. */
int es_body_with_naif_id(const es_system *sol, int naif_id);

/* One body's features, the largest first. */
typedef struct es_features {
    es_table table;
    int body, first, count;
} es_features;

/* `system` may be any; only the Solar System's bodies have features. */
es_status es_features_open(const es_system *system, int body, es_features *features, es_error *error);
es_feature es_features_at(const es_features *features, int index);

es_status es_feature_get(const es_world *world, es_object object, es_feature *feature, es_error *error);

/* Who or what it is named after; may be empty. */
es_status es_feature_origin(const es_world *world, es_object object, const char **origin, es_error *error);

/* Where to point at it: the ground, or halfway up a structure. */
static inline es_place es_feature_place(const es_feature *feature) {
    return (es_place){feature->latitude_deg * ES_DEGREE, feature->longitude_deg * ES_DEGREE,
                      feature->elevation_m + feature->tall_m / 2};
}

/* Its diameter or, where none is known, a span that shows its surroundings. */
double es_feature_span_m(const es_feature *feature, const es_body *body);

/* The IAU's term in plain words, such as "mountain" for "mons". */
const char *es_feature_kind(const es_feature *feature);

/* Turns the sight of its body into that of the feature, which has no magnitude. */
es_sight es_feature_sight(const es_observer *observer, const es_system *sol, const es_feature *feature,
                          es_sight of_body);

/* How high its star and an eye stand over its own level horizon, in radians, given the feature's sight. */
typedef struct es_feature_aspect {
    double star_altitude, eye_altitude;
} es_feature_aspect;

es_feature_aspect es_feature_aspect_of(const es_system *sol, const es_feature *feature,
                                       const es_sight *sight);

/* "the " before the Moon and the Earth, and otherwise nothing. */
static inline const char *es_body_article(int solar_body) {
    return solar_body == ES_EARTH || solar_body == ES_LUNA ? "the " : "";
}

#endif
