/* The IAU's Gazetteer of Planetary Nomenclature, as Stellarium ships it. Its longitudes are all eastward and
 * from the IAU's prime meridians, as those of the maps are. */
#ifndef BAKE_GAZETTEER_H
#define BAKE_GAZETTEER_H

#include "bake.h"

typedef struct gazetteer_entry {
    int naif_id;
    const char *name;
    const char *type;   /* the IAU's term, such as "crater" or "mons" */
    const char *origin; /* of the name; may be empty */
    double latitude_deg, longitude_deg;
    double diameter_m; /* the longest span; 0 where it is not listed */
} gazetteer_entry;

typedef struct gazetteer {
    int count;
    gazetteer_entry *entries; /* by body, and then the largest first */
} gazetteer;

/* Those on bodies that the engine has, each name once on its body. It lasts until the program ends. */
gazetteer gazetteer_read(void);

/* Fails if there is none. */
const gazetteer_entry *gazetteer_find(const gazetteer *list, int naif_id, const char *name);

#endif
