/* Symbols such as a1, z31 and g520 are those of Spacetrack Report 3, and so are all the numbers. */
#include "astro/satellites/deep_space.h"

#include <erfa.h>

static const double EARTH_TURNING = 4.37526908801129966e-3, STEP_MINUTES = 720;

/* A perturber's orbit. Its node is the satellite's less its own. */
typedef struct source {
    double cos_perigee, sin_perigee, cos_tilt, sin_tilt, node, strength;
    es_perturber own;
} source;

/* `day` counts from 1900 January 0.5. */
static source sun_of(double day, double node) {
    return (source){
        0.1945905,
        -0.98088458,
        0.91744867,
        0.39785416,
        node,
        2.9864797e-6,
        {.anomaly = 6.2565837 + 0.017201977 * day, .motion = 1.19459e-5, .eccentricity = 0.01675}};
}

static source moon_of(double day, double node) {
    const double on_ecliptic = 4.5236020 - 9.2422029e-4 * day,
                 perigee_longitude = 5.8351514 + 0.0019443680 * day;
    const double cos_tilt = 0.91375164 - 0.03568096 * cos(on_ecliptic),
                 sin_tilt = sqrt(1 - cos_tilt * cos_tilt);
    const double on_equator = asin(0.089683511 * sin(on_ecliptic) / sin_tilt);
    const double between =
        atan2(0.39785416 * sin(on_ecliptic) / sin_tilt,
              cos(on_equator) * cos(on_ecliptic) + 0.91744867 * sin(on_equator) * sin(on_ecliptic));
    const double perigee = perigee_longitude + between - on_ecliptic;
    return (source){cos(perigee),
                    sin(perigee),
                    cos_tilt,
                    sin_tilt,
                    node - on_equator,
                    4.7968065e-7,
                    {.anomaly = 4.7199672 + 0.22997150 * day - perigee_longitude,
                     .motion = 1.5835218e-4,
                     .eccentricity = 0.05490}};
}

/* A direction in a perturber's orbit, on the axes of the satellite's: its node, 90 degrees on, and its pole.
 * The first two again from the satellite's perigee. */
typedef struct bearing {
    es_vec3 from_node;
    double along, across;
} bearing;

static bearing bearing_of(const source *s, const es_mean_orbit *orbit, double cosine, double sine) {
    const es_vec3 own = {cosine, sine * s->cos_tilt, sine * s->sin_tilt};
    const es_vec3 a =
        es_turn(es_turn(own, (es_vec3){0, 0, 1}, -s->node), (es_vec3){1, 0, 0}, -orbit->inclination);
    const es_vec3 x = es_turn(a, (es_vec3){0, 0, 1}, -orbit->perigee);
    return (bearing){a, x.x, x.y};
}

/* The disturbing function's derivatives are quadratic in the perturber's direction. This is that form for a
 * pair of directions, before the factors that they share. */
static es_mean_orbit pull_of(bearing p, bearing q, const es_mean_orbit *orbit) {
    const double e2 = es_square(orbit->eccentricity), sine = sin(orbit->perigee),
                 cosine = cos(orbit->perigee);
    const double z3 = 12 * p.along * q.along - 3 * p.across * q.across;
    return (es_mean_orbit){
        .eccentricity = p.along * q.across,
        .inclination =
            q.from_node.z * (-6 * p.from_node.x - e2 * (24 * p.along * cosine + 6 * p.across * sine)),
        .node = q.from_node.z * (6 * p.from_node.y + e2 * (24 * p.along * sine - 6 * p.across * cosine)),
        .perigee = z3,
        .anomaly = 6 * (p.from_node.x * q.from_node.x + p.from_node.y * q.from_node.y) + (1 + e2) * z3};
}

static es_perturber add_perturber(const source *s, const es_mean_orbit *orbit, es_mean_orbit *rate) {
    const bearing p = bearing_of(s, orbit, s->cos_perigee, s->sin_perigee),
                  q = bearing_of(s, orbit, -s->sin_perigee, s->cos_perigee);
    const es_mean_orbit pp = pull_of(p, p, orbit), pq = pull_of(p, q, orbit), qp = pull_of(q, p, orbit),
                        qq = pull_of(q, q, orbit);
    const double e2 = es_square(orbit->eccentricity), beta = sqrt(1 - e2);
    const double s3 = s->strength / orbit->motion, s2 = -0.5 * s3 / beta, s4 = s3 * beta,
                 s1 = -15 * orbit->eccentricity * s4;
    es_perturber made = s->own;
#define AMPLITUDES(element, third) ((es_vec3){pq.element + qp.element, qq.element - pp.element, third})
    made.of_eccentricity = es_scale(AMPLITUDES(eccentricity, 0), 2 * s1);
    made.of_inclination = es_scale(AMPLITUDES(inclination, 0), 2 * s2);
    made.of_anomaly = es_scale(AMPLITUDES(anomaly, (-21 - 9 * e2) * made.eccentricity), -2 * s3);
    made.of_perigee = es_scale(AMPLITUDES(perigee, -9 * made.eccentricity), 2 * s4);
    made.of_node = es_scale(AMPLITUDES(node, 0), -2 * s2);
#undef AMPLITUDES

    const double least_tilt = 5.2359877e-2; /* nearer the equator the node means too little to drift */
    const bool has_node = orbit->inclination >= least_tilt && orbit->inclination <= ES_PI - least_tilt;
    const double node_rate = has_node ? -made.motion * s2 * (pp.node + qq.node) / sin(orbit->inclination) : 0;
    rate->eccentricity += made.motion * s1 * (pp.eccentricity + qq.eccentricity);
    rate->inclination += made.motion * s2 * (pp.inclination + qq.inclination);
    rate->anomaly -= made.motion * s3 * (pp.anomaly + qq.anomaly - 14 - 6 * e2);
    rate->perigee += made.motion * s4 * (pp.perigee + qq.perigee - 6) - cos(orbit->inclination) * node_rate;
    rate->node += node_rate;
    return made;
}

static void add_term(es_deep_space *deep, double amplitude, int perigees, int longitudes, double phase) {
    deep->terms[deep->term_count++] = (es_resonant_term){amplitude, phase, perigees, longitudes};
}

static void add_daily_terms(es_deep_space *deep, double axis, const es_mean_orbit *orbit) {
    const double e2 = es_square(orbit->eccentricity), c = cos(orbit->inclination), s2 = 1 - c * c;
    const double scale = 3 * es_square(orbit->motion / axis);
    const double f311 = 0.9375 * s2 * (1 + 3 * c) - 0.75 * (1 + c), g310 = 1 + 2 * e2;
    const double f220 = 0.75 * es_square(1 + c), g200 = 1 + e2 * (-2.5 + 0.8125 * e2);
    const double f330 = 1.875 * pow(1 + c, 3), g300 = 1 + e2 * (-6 + 6.60937 * e2);
    add_term(deep, scale / axis * f311 * g310 * 2.1460748e-6, 0, 1, 0.13130908);
    add_term(deep, 2 * scale * f220 * g200 * 1.7891679e-6, 0, 2, 2 * 2.8843198);
    add_term(deep, 3 * scale / axis * f330 * g300 * 2.2123015e-7, 0, 3, 3 * 0.37448087);
}

static double cubic(double x, double c0, double c1, double c2, double c3) {
    return c0 + x * (c1 + x * (c2 + x * c3));
}

/* Fits to Kaula's functions of the eccentricity. */
typedef struct kaula {
    double g201, g211, g310, g322, g410, g422, g520, g521, g532, g533;
} kaula;

static kaula kaula_of(double e) {
    const bool low = e <= 0.65, middling = e < 0.7;
    return (kaula){-0.306 - (e - 0.64) * 0.440,
                   low ? cubic(e, 3.616, -13.2470, 16.2900, 0)
                       : cubic(e, -72.099, 331.819, -508.738, 266.724),
                   low ? cubic(e, -19.302, 117.3900, -228.4190, 156.5910)
                       : cubic(e, -346.844, 1582.851, -2415.925, 1246.113),
                   low ? cubic(e, -18.9068, 109.7927, -214.6334, 146.5816)
                       : cubic(e, -342.585, 1554.908, -2366.899, 1215.972),
                   low ? cubic(e, -41.122, 242.6940, -471.0940, 313.9530)
                       : cubic(e, -1052.797, 4758.686, -7193.992, 3651.957),
                   low ? cubic(e, -146.407, 841.8800, -1629.014, 1083.4350)
                       : cubic(e, -3581.690, 16178.110, -24462.770, 12422.520),
                   low         ? cubic(e, -532.114, 3017.977, -5740.032, 3708.2760)
                   : e > 0.715 ? cubic(e, -5149.66, 29936.92, -54087.36, 31324.56)
                               : cubic(e, 1464.74, -4664.75, 3763.64, 0),
                   middling ? cubic(e, -822.71072, 4568.6173, -8491.4146, 5337.524)
                            : cubic(e, -51752.104, 218913.95, -309468.16, 146349.42),
                   middling ? cubic(e, -853.66600, 4690.2500, -8624.7700, 5341.4)
                            : cubic(e, -40023.880, 170470.89, -242699.48, 115605.82),
                   middling ? cubic(e, -919.22770, 4988.6100, -9064.7700, 5542.21)
                            : cubic(e, -37995.780, 161616.52, -229838.20, 109377.94)};
}

static void add_half_daily_terms(es_deep_space *deep, double axis, const es_mean_orbit *orbit) {
    const kaula k = kaula_of(orbit->eccentricity);
    const double c = cos(orbit->inclination), s = sin(orbit->inclination), c2 = c * c, s2 = s * s;
    const double f220 = 0.75 * es_square(1 + c), f221 = 1.5 * s2;
    const double f321 = 1.875 * s * (1 - 2 * c - 3 * c2), f322 = -1.875 * s * (1 + 2 * c - 3 * c2);
    const double f441 = 35 * s2 * f220, f442 = 39.375 * s2 * s2;
    const double f522 = 9.84375 * s * (s2 * (1 - 2 * c - 5 * c2) + 0.33333333 * (-2 + 4 * c + 6 * c2));
    const double f523 = s * (4.92187512 * s2 * (-2 - 4 * c + 10 * c2) + 6.56250012 * (1 + 2 * c - 3 * c2));
    const double f542 = 29.53125 * s * (2 - 8 * c + c2 * (-12 + 8 * c + 10 * c2));
    const double f543 = 29.53125 * s * (-2 - 8 * c + c2 * (12 + 8 * c - 10 * c2));
    const double scale = 3 * es_square(orbit->motion / axis);
    const double j22 = scale * 1.7891679e-6, j32 = scale / axis * 3.7393792e-7,
                 j44 = 2 * scale / pow(axis, 2) * 7.3636953e-9, j52 = scale / pow(axis, 3) * 1.1428639e-7,
                 j54 = 2 * scale / pow(axis, 3) * 2.1765803e-9;
    add_term(deep, j22 * f220 * k.g201, 2, 1, 5.7686396);
    add_term(deep, j22 * f221 * k.g211, 0, 1, 5.7686396);
    add_term(deep, j32 * f321 * k.g310, 1, 1, 0.95240898);
    add_term(deep, j32 * f322 * k.g322, -1, 1, 0.95240898);
    add_term(deep, j44 * f441 * k.g410, 2, 2, 1.8014998);
    add_term(deep, j44 * f442 * k.g422, 0, 2, 1.8014998);
    add_term(deep, j52 * f522 * k.g520, 1, 1, 1.0508330);
    add_term(deep, j52 * f523 * k.g532, -1, 1, 1.0508330);
    add_term(deep, j54 * f542 * k.g521, 1, 2, 4.4108898);
    add_term(deep, j54 * f543 * k.g533, -1, 2, 4.4108898);
}

/* The resonant longitude less the mean anomaly. It is linear, so it serves for their rates too. */
static double longitude_lead(const es_deep_space *deep, const es_mean_orbit *orbit, double sidereal_angle) {
    return deep->turns_a_day * (orbit->node - sidereal_angle) + (deep->turns_a_day == 1 ? orbit->perigee : 0);
}

void es_deep_space_begin(es_deep_space *deep, double epoch_days, double axis, const es_mean_orbit *epoch,
                         const es_mean_orbit *rate) {
    const double day = epoch_days + 18261.5, jd_1950 = 2433281.5, n = epoch->motion;
    const source sources[] = {sun_of(day, epoch->node), moon_of(day, epoch->node)};
    *deep = (es_deep_space){.perigee = epoch->perigee, .perigee_rate = rate->perigee};
    for (int i = 0; i < ES_COUNT(sources); i++)
        deep->perturbers[i] = add_perturber(&sources[i], epoch, &deep->rate);

    if (n > 0.0034906585 && n < 0.0052359877) deep->turns_a_day = 1;
    if (n >= 8.26e-3 && n <= 9.24e-3 && epoch->eccentricity >= 0.5) deep->turns_a_day = 2;
    if (!deep->turns_a_day) return;
    (deep->turns_a_day == 1 ? add_daily_terms : add_half_daily_terms)(deep, axis, epoch);
    deep->sidereal_angle = eraGmst82(jd_1950, epoch_days);
    deep->longitude_drift = rate->anomaly + deep->rate.anomaly - n +
                            longitude_lead(deep, rate, EARTH_TURNING) + longitude_lead(deep, &deep->rate, 0);
    deep->start = deep->reached =
        (es_resonant_state){0, epoch->anomaly + longitude_lead(deep, epoch, deep->sidereal_angle), n};
}

static es_resonant_state stepped(const es_deep_space *deep, es_resonant_state from, double minutes) {
    const double perigee = deep->perigee + deep->perigee_rate * from.minutes;
    const double longitude_rate = from.motion + deep->longitude_drift, half_square = minutes * minutes / 2;
    double pull = 0, pull_rate = 0;
    for (const es_resonant_term *term = deep->terms; term < deep->terms + deep->term_count; term++) {
        const double angle = term->perigees * perigee + term->longitudes * from.longitude - term->phase;
        pull += term->amplitude * sin(angle);
        pull_rate += term->amplitude * cos(angle) * term->longitudes * longitude_rate;
    }
    return (es_resonant_state){from.minutes + minutes,
                               from.longitude + longitude_rate * minutes + pull * half_square,
                               from.motion + pull * minutes + pull_rate * half_square};
}

void es_deep_space_drift(es_deep_space *deep, double minutes, es_mean_orbit *orbit) {
    orbit->eccentricity += deep->rate.eccentricity * minutes;
    orbit->inclination += deep->rate.inclination * minutes;
    orbit->node += deep->rate.node * minutes;
    orbit->perigee += deep->rate.perigee * minutes;
    orbit->anomaly += deep->rate.anomaly * minutes;
    if (!deep->turns_a_day) return;

    /* Steps only ever lead away from the epoch, so each has one value whatever was asked before. */
    es_resonant_state *reached = &deep->reached;
    if (minutes * reached->minutes <= 0 || fabs(minutes) < fabs(reached->minutes)) *reached = deep->start;
    while (fabs(minutes - reached->minutes) >= STEP_MINUTES)
        *reached = stepped(deep, *reached, copysign(STEP_MINUTES, minutes));
    const es_resonant_state now = stepped(deep, *reached, minutes - reached->minutes);
    orbit->motion = now.motion;
    orbit->anomaly =
        now.longitude - longitude_lead(deep, orbit, deep->sidereal_angle + EARTH_TURNING * minutes);
}

/* Lyddane's variables, which stay finite as the inclination goes to zero. */
static void swing_near_equator(const es_mean_orbit *by, es_mean_orbit *orbit) {
    const double c = cos(orbit->inclination), s = sin(orbit->inclination), node = fmod(orbit->node, ES_TAU);
    const double outward = s + by->inclination * c;
    const double longitude = orbit->perigee + c * node + by->perigee - by->inclination * node * s;
    orbit->node = node + atan2(by->node, outward);
    orbit->perigee = longitude - c * orbit->node;
}

void es_deep_space_swing(const es_deep_space *deep, double minutes, es_mean_orbit *orbit) {
    es_mean_orbit by = {0};
    for (const es_perturber *p = deep->perturbers; p < deep->perturbers + ES_COUNT(deep->perturbers); p++) {
        const double mean = p->anomaly + p->motion * minutes,
                     anomaly = mean + 2 * p->eccentricity * sin(mean);
        const double sine = sin(anomaly);
        const es_vec3 phases = {0.5 * sine * sine - 0.25, -0.5 * sine * cos(anomaly), sine};
        by.eccentricity += es_dot(p->of_eccentricity, phases);
        by.inclination += es_dot(p->of_inclination, phases);
        by.anomaly += es_dot(p->of_anomaly, phases);
        by.perigee += es_dot(p->of_perigee, phases);
        by.node += es_dot(p->of_node, phases);
    }
    orbit->eccentricity += by.eccentricity;
    orbit->inclination += by.inclination;
    orbit->anomaly += by.anomaly;
    if (orbit->inclination >= 0.2) {
        const double node_swing = by.node / sin(orbit->inclination);
        orbit->node += node_swing;
        orbit->perigee += by.perigee - cos(orbit->inclination) * node_swing;
    } else {
        swing_near_equator(&by, orbit);
    }
    if (orbit->inclination >= 0) return;
    orbit->inclination = -orbit->inclination;
    orbit->node += ES_PI;
    orbit->perigee -= ES_PI;
}
