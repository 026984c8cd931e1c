/* One object's place in an observer's sky, in the units of text. */
#ifndef ES_QUERY_PLANNING_POSITION_H
#define ES_QUERY_PLANNING_POSITION_H

#include "astro/sight.h"
#include "atmosphere/air.h"
#include "earthshine/almanac.h"

/* From the deepest basins of other worlds to well past the Moon. */
static inline bool es_is_usable_height(double height_m) {
    return height_m >= -2e4 && height_m <= 1e9;
}

/* The air over one site after another on a body, which is worked out again only for a new height. */
typedef struct es_site_air {
    const es_body *body;
    const es_environment *environment; /* or NULL for the usual one */
    double height_m;
    bool exists;
    es_air air;
} es_site_air;

static inline es_site_air es_site_air_of(const es_body *body, const es_environment *environment) {
    return (es_site_air){.body = body, .environment = environment, .height_m = NAN};
}

/* NULL where there is none. */
const es_air *es_site_air_at(es_site_air *air, double height_m);

/* `north` is the pole of the eye's own body; with NULL only the batch's columns are filled. `air` may be
 * NULL; the eye is `height_m` above the ellipsoid. */
es_status es_position_of(const es_observer *observer, const es_vec3 *north, const es_air *air,
                         double height_m, es_object object, es_position *position, es_error *error);

/* Its members, for printing. */
typedef struct es_position_column {
    const char *key;
    size_t offset;
    int decimals;
} es_position_column;

enum { ES_BATCH_COLUMNS = 11, ES_POSITION_COLUMNS = 17 };
extern const es_position_column es_position_columns[ES_POSITION_COLUMNS];

static inline double es_position_value(const es_position *position, int column) {
    return *(const double *)((const char *)position + es_position_columns[column].offset);
}

#endif
