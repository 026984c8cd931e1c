#include "atmosphere/clouds/sheets.h"

#include "atmosphere/clouds/layer.h"
#include "base/units.h"

/* The wind aloft, over that at the heaps; and the way after which the pattern begins again. */
static const double WIND_ALOFT = 2, PATTERN_KM = 8192;

es_cloud_sheets es_cloud_sheets_at(const es_cloud_settings *clouds, double radius_m, es_vec3 up,
                                   double height_m, double ground_m, double seconds_since_j2000) {
    const es_mat3 pattern = es_cloud_pattern_axes(up);
    const es_vec3 north = es_unit(es_cross(up, pattern.row[0]));
    const es_vec3 downwind = es_turn(north, up, ES_PI - clouds->wind_from_deg * ES_DEGREE);
    const es_vec3 plane_downwind =
        es_turn(pattern.row[1], pattern.row[2], ES_PI - clouds->wind_from_deg * ES_DEGREE);
    const double blown_m = WIND_ALOFT * clouds->wind_m_s * seconds_since_j2000;
    const double middle_m = fmax(4500, ground_m + 3300);
    return (es_cloud_sheets){
        .middle_m = middle_m,
        .cirrus_m = fmax(9500, middle_m + 3000),
        .globe_to_sheet = {{downwind, es_cross(up, downwind), up}},
        .x_km = remainder(1e-3 * (radius_m * es_dot(up, plane_downwind) - blown_m), PATTERN_KM),
        .y_km = 1e-3 * radius_m * es_dot(up, es_cross(pattern.row[2], plane_downwind)),
        .presence = es_smoothstep(150e3, 60e3, height_m)};
}

/* Cirrus has an optical depth of some tenths, and the middle layer of about 5. Two streams give what
 * diffuses. */
es_sheet_shares es_cloud_sheet_shares(const es_cloud_settings *clouds, double sine) {
    const double past_cirrus = exp(-0.22 * es_square(clouds->cirrus) / fmax(sine, 0.1));
    const double past_middle = 1 - clouds->middle * (0.7 + 0.3 * clouds->middle);
    const double open = past_cirrus * past_middle;
    return (es_sheet_shares){open, 0.85 * (1 - past_cirrus) * past_middle + 0.5 * (1 - past_middle)};
}
