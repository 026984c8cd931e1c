/* Edits that can be taken back. Undoing one restores only the fields that it changed. */
#ifndef ES_API_HISTORY_H
#define ES_API_HISTORY_H

#include "settings/request.h"

enum { ES_MOST_EDITS = 64 };

/* The environment can be undone alone, so that a panel's Undo need not move the camera. */
typedef enum es_edit_parts { ES_EDIT_ENVIRONMENT = 1, ES_EDIT_REST = 2, ES_EDIT_ALL = 3 } es_edit_parts;

typedef struct es_edit {
    es_settings before, after;
    bool opens_picture;    /* then its environment is one with the rest */
    unsigned done, undone; /* es_edit_parts */
} es_edit;

/* Zero is an empty one. */
typedef struct es_history {
    es_edit edits[ES_MOST_EDITS];
    int count;
} es_history;

/* A slider's edit becomes part of the last one, if that was of the same fields. */
typedef enum es_edit_kind { ES_EDIT_SINGLE, ES_EDIT_SLIDER, ES_EDIT_PICTURE } es_edit_kind;

/* What was undone is forgotten. An edit that changes nothing but the size of the frame is left out. */
void es_history_record(es_history *history, const es_settings *before, const es_settings *after,
                       es_edit_kind kind);

bool es_history_can_step(const es_history *history, es_edit_parts parts, bool forward);
/* For a step that can be made: changes `settings` as it would, and then counts it as made. */
void es_history_apply(const es_history *history, es_edit_parts parts, bool forward, es_settings *settings);
void es_history_step(es_history *history, es_edit_parts parts, bool forward);

/* Whether the camera is at another body or is placed or turned another way. */
bool es_pose_differs(const es_settings *a, const es_settings *b);

#endif
