/* From typed text to a surface feature. Anything here may be ES_PENDING. */
#ifndef ES_ASTRO_FEATURES_FEATURE_NAMES_H
#define ES_ASTRO_FEATURES_FEATURE_NAMES_H

#include "astro/features/features.h"
#include "astro/ranking.h"

enum { ES_ANY_BODY = -1 };

/* A name in any case and word order, which may be followed by its kind and its body: "Tycho", "Gale crater",
 * "Herschel on Mimas", "Mt Fuji". `body` is one of the Solar System's, or ES_ANY_BODY: then among namesakes
 * the Earth's is taken, then the Moon's, and then the largest. `object->feature` is 0 if none has the name.
 */
es_status es_feature_named(const es_world *world, const char *text, int body, es_object *object,
                           es_error *error);

/* Tells the host which other bodies have a feature that the text names as well as the one that was taken. */
void es_feature_note_namesakes(const es_world *world, const char *text, es_object taken);

/* Its body's address and then "/f:olympus-mons". Returns `text`. */
char *es_feature_address(const es_system *sol, const es_feature *feature, char text[ES_ADDRESS_TEXT]);

/* From what follows "f:". `object` comes with its body. */
es_status es_feature_at_path(const es_system *system, const char *path, es_object *object, es_error *error);

/* Offers those that fit, of one body or of ES_ANY_BODY. */
es_status es_rank_features(es_ranking *ranking, const es_world *world, int body, const es_terms *terms,
                           es_error *error);

#endif
