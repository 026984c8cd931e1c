/* Where the live view last found each body. Most are far points, which move by far less than a pixel from one
 * frame to the next. */
#ifndef ES_SCENE_SIGHT_MEMORY_H
#define ES_SCENE_SIGHT_MEMORY_H

#include "astro/sight.h"

/* Bodies whose indices differ by this share a place, and the later pushes the earlier out. */
enum { ES_REMEMBERED_SIGHTS = 640 };

/* Zero is an empty one. */
typedef struct es_sight_memory {
    uint64_t key; /* of the system, and of the data that placed its bodies */
    struct es_remembered_sight {
        int body; /* 0 for none: the primary is never remembered */
        es_instant at;
        es_state eye;
        es_sight sight;
    } bodies[ES_REMEMBERED_SIGHTS];
} es_sight_memory;

/* Call it before each frame's recalls. It forgets all if the system or its data have changed. */
void es_sight_memory_turn_to(es_sight_memory *memory, const es_system *system);

/* es_see, or an earlier answer that is within a hundredth of a pixel of it. */
es_sight es_sight_recall(es_sight_memory *memory, const es_observer *observer, int body,
                         double px_per_radian);

#endif
