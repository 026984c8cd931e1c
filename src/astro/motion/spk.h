/* JPL's SPK files (.bsp): Chebyshev segments of types 2 and 3, on J2000 or ecliptic axes, in either byte
 * order. The layout is that of NAIF's DAF and SPK Required Reading. */
#ifndef ES_ASTRO_MOTION_SPK_H
#define ES_ASTRO_MOTION_SPK_H

#include "astro/system.h"
#include "earthshine/host.h"

enum { ES_SPK_MOST_SEGMENTS = 4096, ES_SPK_MOST_COEFFICIENTS = 128 };

/* NAIF's ids. Below 10 is a planet's barycentre with its moons; N99 is planet N, and N01 its first moon. */
enum { ES_NAIF_SUN = 10, ES_NAIF_MOON = 301, ES_NAIF_EARTH = 399 };

/* NAIF numbers asteroid n in two ways: 2,000,000 + n, which runs out at a million, and 20,000,000 + n. This
 * is the one id that stands for both, here and in a segment. */
static inline int es_naif_asteroid(int number) {
    return number + (number < 1000000 ? 2000000 : 20000000);
}

typedef struct es_spk_segment {
    int target, centre;     /* NAIF ids */
    double first_s, last_s; /* TDB since J2000 */
    bool ecliptic;
    const uint8_t *records;
    int record_count, record_words, coefficient_count;
    double records_from_s, record_s;
} es_spk_segment;

typedef struct es_spk {
    bool big_endian;
    int segment_count;
    es_spk_segment *segments;
    int passed_over; /* how many more segments it has, of types or on axes that are not read */
} es_spk;

/* The bytes must outlive it. Segments of other types are passed over. ES_BAD_INPUT, saying what is wrong, for
 * a file that is damaged or has no segment that can be used. */
es_status es_spk_open(es_bytes bytes, es_spk *spk, es_error *error);
void es_spk_close(es_spk *spk);

/* The last segment that has `target` at that time, or NULL. */
const es_spk_segment *es_spk_find(const es_spk *spk, int target, es_instant tdb);

/* The target from the segment's centre, on ICRF axes. False if the record for that time is damaged. */
bool es_spk_state(const es_spk *spk, const es_spk_segment *segment, es_instant tdb, es_state *state);

/* The same for the position alone, several times faster, for a segment on ICRF axes that is known to be
 * sound. `seconds` are TDB since J2000. */
es_vec3 es_spk_position(const es_spk *spk, const es_spk_segment *segment, double seconds);

#endif
