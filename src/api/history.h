/* Edits that can be taken back. Undoing one restores only the fields that it changed. */
#ifndef ES_API_HISTORY_H
#define ES_API_HISTORY_H

#include "settings/request.h"

enum { ES_MOST_EDITS = 64 };

typedef struct es_edit {
    es_settings before, after;
} es_edit;

/* Zero is an empty one. */
typedef struct es_history {
    es_edit edits[ES_MOST_EDITS];
    int done, count;
} es_history;

/* With `merge`, an edit of the same fields as the last one becomes part of it, as a slider's travel should.
 * One that changes nothing but the size of the frame is left out. */
void es_history_record(es_history *history, const es_settings *before, const es_settings *after, bool merge);

/* One edit back, or forward, in `settings`. False when there is none. */
bool es_history_step(es_history *history, bool forward, es_settings *settings);

/* Whether the camera is at another body or is placed or turned another way. */
bool es_pose_differs(const es_settings *a, const es_settings *b);

#endif
