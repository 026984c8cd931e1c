/* The neighbourhood as a list to browse, and as dots on a scale. */
#ifndef ES_QUERY_ATLAS_NAVIGATOR_H
#define ES_QUERY_ATLAS_NAVIGATOR_H

#include "query/atlas/entry.h"

typedef struct es_navigator {
    const es_system *here; /* the centre, and the one system that is unfolded by default */
    double radius_ly;
    unsigned kinds;             /* a bit for each es_body_kind to show; none shows all */
    const char *const *toggled; /* the addresses of stars whose fold the reader has changed */
    int toggled_count;
} es_navigator;

typedef struct es_navigator_row {
    es_entry entry;
    double distance_ly; /* of a star, which has a colour too; else NAN */
    char colour[sizeof "#rrggbb"];
    int depth;
    bool expandable, expanded;
    double position; /* on the rail: the square root of the distance over the radius */
} es_navigator_row;

typedef void es_navigator_visitor(void *user, const es_navigator_row *row);

/* Systems come by distance and bodies by orbit. A star whose kind is off stays if something under it does,
 * and a moon whose planet is gone takes its place. May be ES_PENDING, before any row. */
es_status es_navigator_rows(const es_navigator *navigator, es_navigator_visitor *visit, void *user,
                            es_error *error);

/* The nearest and the brightest real stars, by distance. May be ES_PENDING too. */
es_status es_navigator_rail(const es_navigator *navigator, es_navigator_visitor *visit, void *user,
                            es_error *error);

#endif
