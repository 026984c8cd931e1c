#include "api/history.h"

#include <string.h>

#include "settings/fields.h"

static bool is_of_pose(const es_field *field) {
    return ES_FIELD_WITHIN(field, framing) || es_field_id_of(field) == ES_KEY_AT;
}

/* The time is kept in a form of its own, and the frame's size belongs to the window. */
static bool is_undoable(const es_field *field) {
    return field->offset < sizeof(es_settings) && field->offset != offsetof(es_settings, render_scale);
}

static bool differs(const es_field *field, const es_settings *a, const es_settings *b) {
    const char *first = (const char *)a + field->offset, *second = (const char *)b + field->offset;
    if (!is_undoable(field)) return false;
    return (field->type == ES_FIELD_STRING ? strcmp(first, second) : memcmp(first, second, field->size)) != 0;
}

static bool time_differs(const es_settings *a, const es_settings *b) {
    return es_seconds_between(a->time, b->time) != 0;
}

bool es_pose_differs(const es_settings *a, const es_settings *b) {
    for (const es_field *field = es_fields; field < es_fields + es_field_count; field++)
        if (is_of_pose(field) && differs(field, a, b)) return true;
    return a->framing.arm != b->framing.arm;
}

static bool change_same_fields(const es_edit *edit, const es_settings *before, const es_settings *after) {
    for (const es_field *field = es_fields; field < es_fields + es_field_count; field++)
        if (differs(field, &edit->before, &edit->after) != differs(field, before, after)) return false;
    return time_differs(&edit->before, &edit->after) == time_differs(before, after);
}

void es_history_record(es_history *history, const es_settings *before, const es_settings *after, bool merge) {
    bool changed = time_differs(before, after) || es_pose_differs(before, after);
    for (int i = 0; i < es_field_count; i++) changed = changed || differs(&es_fields[i], before, after);
    if (!changed) return;
    if (merge && history->done > 0 && history->done == history->count &&
        change_same_fields(&history->edits[history->done - 1], before, after)) {
        history->edits[history->done - 1].after = *after;
        return;
    }
    if (history->done == ES_MOST_EDITS)
        memmove(history->edits, history->edits + 1, --history->done * sizeof(es_edit));
    history->edits[history->done] = (es_edit){*before, *after};
    history->count = ++history->done;
}

bool es_history_step(es_history *history, bool forward, es_settings *settings) {
    if (history->done == (forward ? history->count : 0)) return false;
    const es_edit *edit = &history->edits[forward ? history->done++ : --history->done];
    const es_settings *wanted = forward ? &edit->after : &edit->before;
    const bool moved = es_pose_differs(&edit->before, &edit->after);
    for (const es_field *field = es_fields; field < es_fields + es_field_count; field++)
        if (is_of_pose(field) ? moved : differs(field, &edit->before, &edit->after))
            memcpy((char *)settings + field->offset, (const char *)wanted + field->offset, field->size);
    if (moved) settings->framing.arm = wanted->framing.arm;
    if (time_differs(&edit->before, &edit->after)) settings->time = wanted->time;
    return true;
}
