/* Colours in other primaries, as linear Rec. 709. */
#ifndef ES_BASE_PRIMARIES_H
#define ES_BASE_PRIMARIES_H

#include "base/vector.h"

/* From RGB with those chromaticities: CIE x and y of red, green, blue and white. White stays white, by
 * Bradford's adaptation. Chromaticities that span no colours, such as the zeros that some programs write, are
 * taken as Rec. 709's. */
es_mat3 es_rec709_from(const double chromaticities[8]);

#endif
