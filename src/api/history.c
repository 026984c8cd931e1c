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

static es_edit_parts part_of(const es_field *field, bool opens_picture) {
    return !opens_picture && ES_FIELD_WITHIN(field, environment) ? ES_EDIT_ENVIRONMENT : ES_EDIT_REST;
}

static void forget_undone(es_history *history) {
    int kept = 0;
    for (int i = 0; i < history->count; i++) {
        history->edits[i].undone = 0;
        if (history->edits[i].done && kept++ != i) history->edits[kept - 1] = history->edits[i];
    }
    history->count = kept;
}

void es_history_record(es_history *history, const es_settings *before, const es_settings *after,
                       es_edit_kind kind) {
    unsigned parts = time_differs(before, after) || es_pose_differs(before, after) ? ES_EDIT_REST : 0;
    for (const es_field *field = es_fields; field < es_fields + es_field_count; field++)
        if (differs(field, before, after)) parts |= part_of(field, kind == ES_EDIT_PICTURE);
    if (!parts) return;
    forget_undone(history);
    es_edit *last = history->count ? &history->edits[history->count - 1] : NULL;
    if (kind == ES_EDIT_SLIDER && last && last->done == parts && change_same_fields(last, before, after)) {
        last->after = *after;
        return;
    }
    if (history->count == ES_MOST_EDITS)
        memmove(history->edits, history->edits + 1, --history->count * sizeof(es_edit));
    history->edits[history->count++] = (es_edit){*before, *after, kind == ES_EDIT_PICTURE, .done = parts};
}

static unsigned parts_to_step(const es_edit *edit, es_edit_parts parts, bool forward) {
    return parts & (forward ? edit->undone : edit->done);
}

/* The oldest that is undone, or the newest that is done; or -1. */
static int next_edit(const es_history *history, es_edit_parts parts, bool forward) {
    for (int i = 0; i < history->count; i++) {
        const int index = forward ? i : history->count - 1 - i;
        if (parts_to_step(&history->edits[index], parts, forward)) return index;
    }
    return -1;
}

bool es_history_can_step(const es_history *history, es_edit_parts parts, bool forward) {
    return next_edit(history, parts, forward) >= 0;
}

void es_history_apply(const es_history *history, es_edit_parts parts, bool forward, es_settings *settings) {
    const es_edit *edit = &history->edits[next_edit(history, parts, forward)];
    const es_settings *wanted = forward ? &edit->after : &edit->before;
    const unsigned stepped = parts_to_step(edit, parts, forward);
    const bool moved = stepped & ES_EDIT_REST && es_pose_differs(&edit->before, &edit->after);
    for (const es_field *field = es_fields; field < es_fields + es_field_count; field++)
        if (stepped & part_of(field, edit->opens_picture) &&
            (is_of_pose(field) ? moved : differs(field, &edit->before, &edit->after)))
            memcpy((char *)settings + field->offset, (const char *)wanted + field->offset, field->size);
    if (moved) settings->framing.arm = wanted->framing.arm;
    if (stepped & ES_EDIT_REST && time_differs(&edit->before, &edit->after)) settings->time = wanted->time;
}

void es_history_step(es_history *history, es_edit_parts parts, bool forward) {
    es_edit *edit = &history->edits[next_edit(history, parts, forward)];
    const unsigned stepped = parts_to_step(edit, parts, forward);
    edit->done ^= stepped;
    edit->undone ^= stepped;
}
