#include "rig/aim/pointing.h"

#include "base/number.h"
#include "rig/attitude.h"
#include "rig/solve_arm.h"

/* Numbers with commas or spaces between, perhaps in brackets. Returns how many, or 0 for anything else. */
static int read_list(const char *text, double *values, int most) {
    int count = 0;
    text += strspn(text, " ([");
    while (count < most && es_number_scan(&text, &values[count])) count++, text += strspn(text, " ,;");
    return text[strspn(text, " )]")] ? 0 : count;
}

/* Hamilton's, with the scalar first. It turns the camera's axes into the ICRF's. */
static es_status axes_of_quaternion(const double q[4], es_mat3 *camera, es_error *error) {
    const es_vec3 vector = {q[1], q[2], q[3]};
    const double sine = es_length(vector), norm = hypot(q[0], sine);
    if (fabs(norm - 1) > 0.01)
        return es_fail(error, ES_BAD_INPUT,
                       "attitude: a quaternion's length must be 1, and this one's is %.4g", norm);
    *camera = (es_mat3){{{1, 0, 0}, {0, -1, 0}, {0, 0, -1}}};
    for (int row = 0; row < 3 && sine > 0; row++)
        camera->row[row] = es_turn(camera->row[row], es_unit(vector), 2 * atan2(sine, q[0]));
    return ES_OK;
}

static es_status read_attitude(const char *text, es_mat3 *camera, es_error *error) {
    double values[4] = {0};
    const int count = read_list(text, values, 4);
    if (count == 4) return axes_of_quaternion(values, camera, error);
    if (count < 2 || fabs(values[0]) > 360 || fabs(values[1]) > 90 || fabs(values[2]) > 360)
        return es_field_refuse(&es_fields[ES_KEY_ATTITUDE], text, error);
    /* From within the sphere, right ascension grows to the left. */
    const es_mat3 frame = {{{0, -1, 0}, {1, 0, 0}, {0, 0, 1}}};
    *camera = es_attitude_axes(frame, (es_attitude){-values[0], values[1], values[2]});
    return ES_OK;
}

static es_status solve_attitude(es_request *request, es_observatory *solved, es_error *error) {
    es_framing *framing = &solved->settings.framing;
    es_mat3 camera;
    ES_TRY(read_attitude(request->asked.attitude, &camera, error));
    es_observatory_let_go(solved);
    if (!ES_LATEST(request, ES_KEY_TRACK)) framing->track = true;
    const es_observer eye = es_observatory_pose(solved, solved->settings.time).observer;
    if (framing->arm == ES_ARM_SURFACE) {
        const es_attitude turn = es_attitude_of(eye.icrf_to_horizon, camera);
        framing->ground.heading = es_wrap_degrees(turn.heading);
        framing->ground.pitch = turn.pitch;
        framing->ground.roll = turn.roll;
        return ES_OK;
    }
    /* Where nothing has placed the camera, the subject goes behind it. */
    const bool placed = !request->fresh || ES_LATEST(request, ES_ORBIT_PLACE_KEYS, ES_KEY_PHASE);
    es_observatory_hold(solved, placed ? eye.offset_m : es_scale(camera.row[2], -framing->orbit.distance_m),
                        camera);
    return ES_OK;
}

es_status es_solve_pointing(es_request *request, es_observatory *solved, es_error *error) {
    if (ES_LATEST(request, ES_KEY_SLEW)) {
        double rates[3] = {0};
        const int count = read_list(request->asked.slew, rates, 3);
        const es_vec3 slew = count == 1 ? (es_vec3){0, rates[0], 0} : (es_vec3){rates[0], rates[1], rates[2]};
        if (count % 2 == 0 || es_length(slew) > es_fields[ES_KEY_SLEW_X].high)
            return es_field_refuse(&es_fields[ES_KEY_SLEW], request->asked.slew, error);
        solved->settings.framing.slew_deg_s = slew;
    }
    return ES_LATEST(request, ES_KEY_ATTITUDE) > ES_LATEST(request, ES_KEY_AIM)
               ? solve_attitude(request, solved, error)
               : ES_OK;
}
