/* NASA's Blue Marble and its companions, as FlightGear tiles them. */
#ifndef BAKE_BLUE_MARBLE_H
#define BAKE_BLUE_MARBLE_H

#include "raster.h"

enum { MARBLE_WIDTH = 8064, MARBLE_HEIGHT = MARBLE_WIDTH / 2 };

/* Returns the alpha channel of a set of tiles. `colour` may be NULL. */
image marble_read(const char *set, const image *colour);

/* Metres, in steps of 25. The sea, and all that lies below it, is 0. */
plane marble_land_heights(void);

#endif
