#include "rig/cut.h"

/* The most that one step of a continuous move changes the picture, as a share of its height. Chosen to pass a
 * notch of a mouse's wheel. */
static const double LARGEST_STEP = 0.25;

bool es_is_sudden(double factor) {
    return fmax(factor, 1 / factor) > 1 + LARGEST_STEP;
}

/* From the eye to the nearest of the subject. */
static double clearance_m(const es_observatory *observatory) {
    const es_framing *framing = &observatory->settings.framing;
    return framing->arm == ES_ARM_SURFACE
               ? framing->ground.height_m
               : framing->orbit.distance_m - es_largest_radius(es_observatory_subject(observatory));
}

bool es_is_cut(const es_observatory *before, const es_observatory *after) {
    const es_settings *was = &before->settings, *is = &after->settings;
    if (before->system.id != after->system.id || before->subject != after->subject || was->seed != is->seed ||
        was->generator != is->generator || before->target != after->target ||
        was->framing.arm != is->framing.arm || was->projection != is->projection)
        return true;
    const es_pose from = es_observatory_pose(before, is->time), to = es_observatory_pose(after, is->time);
    const double moved_m = es_length(es_sub(to.observer.offset_m, from.observer.offset_m));
    const double turn = es_angle(from.icrf_to_camera.row[2], to.icrf_to_camera.row[2]);
    return es_is_sudden(es_lens_pixels_per_radian(&is->lens, 1) / es_lens_pixels_per_radian(&was->lens, 1)) ||
           moved_m > LARGEST_STEP * fmin(clearance_m(before), clearance_m(after)) ||
           turn > LARGEST_STEP * es_lens_fov(&is->lens);
}
