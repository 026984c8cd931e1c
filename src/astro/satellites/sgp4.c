/* Symbols such as xi, eta, c1 and d2 are those of Spacetrack Report 3. */
#include "astro/satellites/sgp4.h"

static const double J2 = 0.001082616, J3 = -0.00000253881, J4 = -0.00000165597;
static const double RADIUS_KM = ES_SGP4_RADIUS_M / 1e3, DEEP_MINUTES = 225;

/* The root of GM, in the model's units. */
static double ke(void) {
    return 60 * sqrt(ES_SGP4_GM_M3_S2 / (ES_SGP4_RADIUS_M * ES_SGP4_RADIUS_M * ES_SGP4_RADIUS_M));
}

static double axis_of(double motion) {
    return cbrt(es_square(ke() / motion));
}

static double brouwer_motion(const es_mean_orbit *kozai) {
    const double flattening = 0.75 * J2 * (3 * es_square(cos(kozai->inclination)) - 1) /
                              pow(1 - es_square(kozai->eccentricity), 1.5);
    const double first = axis_of(kozai->motion), delta = flattening / (first * first);
    const double second = first * (1 - delta * (1.0 / 3 + delta * (1 + 134 * delta / 81)));
    return kozai->motion / (1 + flattening / (second * second));
}

/* Also gives the node's rate to the first order. */
static double find_rates(es_sgp4 *model) {
    const double n = model->epoch.motion, c = model->cos_inclination, c2 = c * c, c4 = c2 * c2;
    const double beta2 = 1 - es_square(model->epoch.eccentricity), p2 = es_square(model->axis * beta2);
    const double first = 1.5 * J2 * n / p2, second = 0.5 * first * J2 / p2,
                 fourth = -0.46875 * J4 * n / (p2 * p2);
    model->rate =
        (es_mean_orbit){.anomaly = n + sqrt(beta2) * (0.5 * first * (3 * c2 - 1) +
                                                      0.0625 * second * (13 - 78 * c2 + 137 * c4)),
                        .perigee = -0.5 * first * (1 - 5 * c2) + 0.0625 * second * (7 - 114 * c2 + 395 * c4) +
                                   fourth * (3 - 36 * c2 + 49 * c4),
                        .node = c * (-first + 0.5 * second * (4 - 19 * c2) + 2 * fourth * (3 - 7 * c2))};
    return -first * c;
}

/* The terms in the third power of the time and higher. */
static void extend_drag_series(es_sgp4 *model, double s, double xi) {
    const double a = model->axis, c1 = model->shrink[0], d2 = 4 * a * xi * c1 * c1;
    const double d3 = (17 * a + s) * d2 * xi * c1 / 3,
                 d4 = (221 * a + 31 * s) * d2 * a * es_square(xi * c1) / 6;
    model->shrink[1] = d2, model->shrink[2] = d3, model->shrink[3] = d4;
    model->advance[2] = d2 + 2 * c1 * c1;
    model->advance[3] = 0.25 * (3 * d3 + c1 * (12 * d2 + 10 * c1 * c1));
    model->advance[4] = 0.2 * (3 * d4 + 12 * c1 * d3 + 6 * d2 * d2 + 15 * c1 * c1 * (2 * d2 + c1 * c1));
}

/* The air's density is ((q - s) / (r - s))^4, with q at a height of 120 km and s at 78 or under the perigee.
 */
static void find_drag(es_sgp4 *model, double drag, double node_rate) {
    const double a = model->axis, e = model->epoch.eccentricity, n = model->epoch.motion, beta2 = 1 - e * e;
    const double c2 = es_square(model->cos_inclination), perigee_km = (a * (1 - e) - 1) * RADIUS_KM;
    const double s_km = es_clamp(perigee_km - 78, 20, 78), s = 1 + s_km / RADIUS_KM;
    const double xi = 1 / (a - s), eta = a * e * xi, eta2 = eta * eta, psi2 = fabs(1 - eta2);
    const double air = drag * pow((120 - s_km) / RADIUS_KM * xi, 4), peaked = air / pow(psi2, 3.5);
    const double c1 = peaked * n *
                      (a * (1 + 1.5 * eta2 + e * eta * (4 + eta2)) +
                       0.375 * J2 * xi / psi2 * (3 * c2 - 1) * (8 + 3 * eta2 * (8 + eta2)));
    const double flattened =
        -3 * (3 * c2 - 1) * (1 - 2 * e * eta + eta2 * (1.5 - 0.5 * e * eta)) +
        0.75 * (1 - c2) * (2 * eta2 - e * eta * (1 + eta2)) * cos(2 * model->epoch.perigee);
    model->shrink[0] = c1;
    model->advance[1] = 1.5 * c1;
    model->node_drag = 3.5 * beta2 * node_rate * c1;
    model->eccentricity_drag =
        2 * n * peaked * a * beta2 *
        (eta * (2 + 0.5 * eta2) + e * (0.5 + 2 * eta2) - J2 * xi / (a * psi2) * flattened);
    if (model->is_deep || perigee_km < 220) return;

    extend_drag_series(model, s, xi);
    model->eccentricity_swing = 2 * peaked * a * beta2 * (1 + 2.75 * (eta2 + e * eta) + e * eta * eta2);
    if (e <= 1e-4) return;
    model->perigee_drag =
        -2 * air * xi * J3 / J2 * n * model->sin_inclination / e * cos(model->epoch.perigee);
    model->anomaly_drag = -2.0 / 3 * air / (e * eta);
    model->eta = eta;
    model->density_at_epoch = pow(1 + eta * cos(model->epoch.anomaly), 3);
}

void es_sgp4_begin(es_sgp4 *model, const es_sgp4_elements *elements) {
    *model = (es_sgp4){.epoch = elements->orbit,
                       .cos_inclination = cos(elements->orbit.inclination),
                       .sin_inclination = sin(elements->orbit.inclination)};
    model->epoch.motion = brouwer_motion(&elements->orbit);
    model->axis = axis_of(model->epoch.motion);
    model->is_deep = ES_TAU / model->epoch.motion >= DEEP_MINUTES;
    find_drag(model, elements->drag, find_rates(model));
    if (model->is_deep)
        es_deep_space_begin(&model->deep, elements->epoch_days, model->axis, &model->epoch, &model->rate);
}

static double series(const double *terms, int count, double minutes) {
    double sum = 0;
    while (count-- > 0) sum = (sum + terms[count]) * minutes;
    return sum;
}

static es_mean_orbit drifted(const es_sgp4 *model, double minutes) {
    es_mean_orbit orbit = model->epoch;
    orbit.anomaly += model->rate.anomaly * minutes;
    orbit.perigee += model->rate.perigee * minutes;
    orbit.node += (model->rate.node + model->node_drag * minutes) * minutes;
    return orbit;
}

/* What drag has left of the root of the axis. */
static double shrunk(const es_sgp4 *model, double minutes) {
    return 1 - series(model->shrink, ES_COUNT(model->shrink), minutes);
}

static double advanced(const es_sgp4 *model, double minutes) {
    return model->epoch.motion * series(model->advance, ES_COUNT(model->advance), minutes);
}

static bool find_mean_orbit(es_sgp4 *model, double minutes, es_mean_orbit *orbit, double *axis) {
    *orbit = drifted(model, minutes);
    const double thickness = 1 + model->eta * cos(orbit->anomaly);
    const double shift = model->perigee_drag * minutes +
                         model->anomaly_drag * (thickness * thickness * thickness - model->density_at_epoch);
    orbit->anomaly += shift;
    orbit->perigee -= shift;
    orbit->eccentricity -= model->eccentricity_drag * minutes +
                           model->eccentricity_swing * (sin(orbit->anomaly) - sin(model->epoch.anomaly));
    if (model->is_deep) es_deep_space_drift(&model->deep, minutes, orbit);

    /* Past zero the square would raise a fallen satellite again. */
    const double root = shrunk(model, minutes);
    if (!(root > 0 && orbit->motion > 0 && orbit->eccentricity >= -0.001 && orbit->eccentricity < 1))
        return false;
    *axis = (model->is_deep ? axis_of(orbit->motion) : model->axis) * root * root;
    orbit->motion = ke() / (*axis * sqrt(*axis));
    orbit->eccentricity = fmax(orbit->eccentricity, 1e-6);
    orbit->anomaly += advanced(model, minutes);
    if (model->is_deep) es_deep_space_swing(&model->deep, minutes, orbit);
    return orbit->eccentricity >= 0 && orbit->eccentricity <= 1;
}

/* A place in an orbit's plane. The angle is from the node, and the speeds are over ke. */
typedef struct polar {
    double radius, angle, outward, onward;
    double parameter, beta; /* the semi-latus rectum, and the minor axis over the major */
} polar;

/* Kepler's equation in Lyddane's variables, with the long-period terms of J3. */
static polar solve_ellipse(const es_mean_orbit *orbit, double a, double cos_i, double sin_i) {
    const double e = orbit->eccentricity, pear = -0.5 * J3 / J2 * sin_i / (a * (1 - e * e));
    const double ex = e * cos(orbit->perigee), ey = e * sin(orbit->perigee) + pear;
    const double mean = remainder(orbit->anomaly + orbit->perigee +
                                      0.5 * pear * ex * (3 + 5 * cos_i) / fmax(1 + cos_i, 1.5e-12),
                                  ES_TAU);
    double eccentric = mean, sine = 0, cosine = 1;
    for (int pass = 0; pass < 10; pass++) {
        sine = sin(eccentric), cosine = cos(eccentric);
        const double step = (mean - ey * cosine + ex * sine - eccentric) / (1 - ex * cosine - ey * sine);
        if (fabs(step) < 1e-12) break;
        eccentric += es_clamp(step, -0.95, 0.95);
    }
    const double e_sin = ex * sine - ey * cosine, radius = a * (1 - ex * cosine - ey * sine);
    const double beta2 = 1 - ex * ex - ey * ey, beta = sqrt(beta2), lag = e_sin / (1 + beta);
    return (polar){radius,
                   atan2(sine - ey - ex * lag, cosine - ex + ey * lag),
                   sqrt(a) * e_sin / radius,
                   sqrt(a) * beta / radius,
                   a * beta2,
                   beta};
}

static es_vec3 in_plane(double cos_angle, double sin_angle, double node, double cos_i, double sin_i) {
    const double c = cos(node), s = sin(node), across = sin_angle * cos_i;
    return (es_vec3){c * cos_angle - s * across, s * cos_angle + c * across, sin_angle * sin_i};
}

bool es_sgp4_at(es_sgp4 *model, double minutes, es_sgp4_result *result) {
    es_mean_orbit orbit;
    double axis;
    if (!find_mean_orbit(model, minutes, &orbit, &axis)) return false;
    const double c = model->is_deep ? cos(orbit.inclination) : model->cos_inclination, c2 = c * c;
    const double s = model->is_deep ? sin(orbit.inclination) : model->sin_inclination;
    const polar at = solve_ellipse(&orbit, axis, c, s);

    /* The short-period terms of J2. */
    const double sin2 = sin(2 * at.angle), cos2 = cos(2 * at.angle);
    const double k1 = 0.5 * J2 / at.parameter, k2 = k1 / at.parameter, speed = orbit.motion * k1 / ke();
    const double radius = at.radius * (1 - 1.5 * k2 * at.beta * (3 * c2 - 1)) + 0.5 * k1 * (1 - c2) * cos2;
    const double angle = at.angle - 0.25 * k2 * (7 * c2 - 1) * sin2, node = orbit.node + 1.5 * k2 * c * sin2;
    const double tilt = orbit.inclination + 1.5 * k2 * c * s * cos2;
    const double outward = at.outward - speed * (1 - c2) * sin2;
    const double onward = at.onward + speed * ((1 - c2) * cos2 + 1.5 * (3 * c2 - 1));

    const es_vec3 up = in_plane(cos(angle), sin(angle), node, cos(tilt), sin(tilt));
    const es_vec3 ahead = in_plane(-sin(angle), cos(angle), node, cos(tilt), sin(tilt));
    *result = (es_sgp4_result){
        {es_scale(up, radius * ES_SGP4_RADIUS_M),
         es_scale(es_add_scaled(es_scale(up, outward), ahead, onward), ES_SGP4_RADIUS_M * ke() / 60)},
        (axis * (1 - orbit.eccentricity) - 1) * ES_SGP4_RADIUS_M};
    return radius >= 1; /* which NAN is not */
}

/* Within 0.0002, by Taylor's series on a triangle wave. */
static double rough_sine(double angle) {
    const double turns = angle / ES_TAU + 0.25, x = ES_TAU * (0.25 - fabs(turns - floor(turns) - 0.5)),
                 x2 = x * x;
    return x * (1 - x2 * (1.0 / 6 - x2 * (1.0 / 120 - x2 * (1.0 / 5040))));
}

/* A circle. An ellipse strays from it by twice its eccentricity, and J2 and J3 add under 0.005. */
bool es_sgp4_roughly(const es_sgp4 *model, double minutes, es_vec3 *place_m, double *slack_m) {
    const double e = model->epoch.eccentricity + fabs(model->eccentricity_drag * minutes) +
                     2 * fabs(model->eccentricity_swing);
    if (model->is_deep || e > 0.05) return false;
    const es_mean_orbit orbit = drifted(model, minutes);
    const double angle = orbit.anomaly + orbit.perigee + advanced(model, minutes);
    const double radius_m = ES_SGP4_RADIUS_M * model->axis * es_square(shrunk(model, minutes));
    const double c = rough_sine(orbit.node + ES_PI / 2), s = rough_sine(orbit.node);
    const double along_m = radius_m * rough_sine(angle + ES_PI / 2), across_m = radius_m * rough_sine(angle);
    *place_m =
        (es_vec3){c * along_m - s * across_m * model->cos_inclination,
                  s * along_m + c * across_m * model->cos_inclination, across_m * model->sin_inclination};
    *slack_m = radius_m * (2.2 * e + 0.006);
    return true;
}
