#include "rig/sequence.h"

#include <string.h>

#include "astro/world.h"
#include "base/number.h"
#include "rig/attitude.h"
#include "rig/compose.h"
#include "rig/journey.h"
#include "settings/fields.h"

enum { READINGS_A_SIDE = 4 };

static bool is_eased(const es_field *field) {
    return field->type == ES_FIELD_NUMBER || field->type == ES_FIELD_COLOUR ||
           ES_FIELD_WITHIN(field, framing) || es_field_id_of(field) == ES_KEY_AT ||
           es_field_id_of(field) == ES_KEY_TIME;
}

void es_sequence_reconcile(es_sequence *sequence, char keys[ES_FIELD_TEXT]) {
    keys[0] = '\0';
    for (const es_field *field = es_fields; field < es_fields + es_field_count; field++) {
        char first[ES_FIELD_TEXT], last[ES_FIELD_TEXT];
        if (field->scope != ES_SCOPE_PICTURE || !es_field_is_kept(field) || is_eased(field)) continue;
        es_field_print(field, &sequence->first.settings, first);
        if (strcmp(first, es_field_print(field, &sequence->last.settings, last)) == 0) continue;
        es_field_parse(field, first, &sequence->last.settings, NULL);
        if (es_field_id_of(field) != ES_KEY_LABEL && !ES_FIELD_WITHIN(field, files))
            es_append(keys, ES_FIELD_TEXT, ", ", "%s", field->key);
    }
    es_observatory_settle(&sequence->last);
}

/* A camera on a star tracker goes on turning between its frames. */
static void keep_tracking(const es_observatory *first, es_instant at, es_observatory *picture) {
    const es_pose pose = es_observatory_pose(first, at);
    const es_attitude turned = es_attitude_of(pose.observer.icrf_to_horizon, pose.icrf_to_camera);
    es_ground_arm *arm = &picture->settings.framing.ground;
    arm->heading = es_wrap_degrees(turned.heading);
    arm->pitch = turned.pitch;
    arm->roll = turned.roll;
}

es_status es_sequence_frame(const es_sequence *sequence, int frame, es_observatory *picture,
                            es_error *error) {
    const es_observatory *first = &sequence->first;
    const es_instant start = first->settings.time, end = sequence->last.settings.time;
    const double progress = sequence->frames > 1 ? (double)frame / (sequence->frames - 1) : 0;
    const es_instant at =
        progress == 0 ? start
        : progress == 1
            ? end
            : es_instant_after(start, round(es_seconds_between(start, end) * progress * 1e6) / 1e6);
    ES_TRY(es_world_prepare(first->system.world, at, error));
    if (sequence->travels) {
        es_journey(first, &sequence->last, progress, at, picture);
    } else {
        *picture = *first;
        es_observatory_set_time(picture, at);
        if (first->settings.framing.track && first->settings.framing.arm == ES_ARM_SURFACE && frame > 0)
            keep_tracking(first, at, picture);
    }
    picture->follows = first->follows, picture->followed = first->followed;
    es_observatory_follow(picture);
    return ES_OK;
}

static es_status reading_at(es_ramp *ramp, int knot, int frame, double *cd_m2, es_error *error) {
    const int slot = knot % ES_RAMP_READINGS;
    if (ramp->readings[slot].after != frame + 1) {
        ES_TRY(ramp->meter(ramp->user, frame, &ramp->readings[slot].cd_m2, error));
        ramp->readings[slot].after = frame + 1;
    }
    *cd_m2 = ramp->readings[slot].cd_m2;
    return ES_OK;
}

es_status es_ramp_at(es_ramp *ramp, int frame, double *cd_m2, es_error *error) {
    const int stride = ramp->reach / READINGS_A_SIDE + 1, last = ramp->frames - 1;
    double weight = 0, offsets = 0, squares = 0, stops = 0, products = 0;
    for (int knot = (int)fmax(0, frame - ramp->reach) / stride;
         (knot - 1) * stride < fmin(last, frame + ramp->reach); knot++) {
        const int at = (int)fmin(knot * stride, last);
        const double offset = (double)(at - frame) / (ramp->reach + 1);
        double read = 0;
        if (fabs(offset) < 1) ES_TRY(reading_at(ramp, knot, at, &read, error));
        if (!(read > 0)) continue;
        const double share = es_square(1 - offset * offset);
        weight += share, offsets += share * offset, squares += share * offset * offset;
        stops += share * log2(read), products += share * offset * log2(read);
    }
    const double spread = weight * squares - offsets * offsets;
    const double slope = spread > 1e-3 * weight * weight ? (weight * products - offsets * stops) / spread : 0;
    *cd_m2 = weight > 0 ? exp2((stops - slope * offsets) / weight) : 0;
    return ES_OK;
}
