/* One disc in front of another. */
#ifndef ES_BASE_DISC_H
#define ES_BASE_DISC_H

#include "base/units.h"

/* The share of an even disc of radius `behind` that one of radius `front` covers, their centres `apart`. */
static inline double es_disc_overlap(double behind, double front, double apart) {
    if (apart >= behind + front) return 0;
    if (apart <= fabs(behind - front)) return fmin(1, front * front / (behind * behind));
    const double chord_at = (behind * behind + (apart - front) * (apart + front)) / (2 * apart);
    const double half_chord = sqrt(fmax(0, behind * behind - chord_at * chord_at));
    const double segments =
        behind * behind * atan2(half_chord, chord_at) + front * front * atan2(half_chord, apart - chord_at);
    return fmin(1, fmax(0, (segments - apart * half_chord) / (ES_PI * behind * behind)));
}

#endif
