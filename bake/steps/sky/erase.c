/* Takes stars out of a picture, since the engine draws its own. */
#include "pictures.h"

enum { RING_POINTS = 16, BURNT_CODE = 235, CORE_CODE = 170 };

static int brightness_at(const image *picture, int x, int y) {
    const uint8_t *codes =
        image_at(picture, (int)es_clamp(x, 0, picture->width - 1), (int)es_clamp(y, 0, picture->height - 1));
    return codes[0] + codes[1] + codes[2];
}

/* The colour that `rank` of the points of a circle are darker than. */
static es_rgb ring_colour(const image *picture, double x, double y, double radius, int rank) {
    static const double sines[RING_POINTS / 2] = {0, 0.3827, 0.7071, 0.9239, 1, 0.9239, 0.7071, 0.3827};
    uint8_t sorted[3][RING_POINTS];
    for (int point = 0; point < RING_POINTS; point++) {
        const int turned = (point + RING_POINTS / 4) % RING_POINTS, half = RING_POINTS / 2;
        const double up = sines[point % half] * (point < half ? 1 : -1),
                     across = sines[turned % half] * (turned < half ? 1 : -1);
        const uint8_t *texel = image_at(picture, (int)es_clamp(x + radius * across, 0, picture->width - 1),
                                        (int)es_clamp(y + radius * up, 0, picture->height - 1));
        for (int channel = 0; channel < 3; channel++) {
            int at = point;
            for (; at && sorted[channel][at - 1] > texel[channel]; at--)
                sorted[channel][at] = sorted[channel][at - 1];
            sorted[channel][at] = texel[channel];
        }
    }
    return (es_rgb){sorted[0][rank], sorted[1][rank], sorted[2][rank]};
}

static double ring_median(const image *picture, double x, double y, double radius) {
    return es_luminance(ring_colour(picture, x, y, radius, RING_POINTS / 2));
}

/* Darkens a disc to the colour of the circle round it. */
static void erase_disc(const image *picture, double x, double y, double radius) {
    const es_rgb around = ring_colour(picture, x, y, radius + 1, RING_POINTS / 2);
    const double sky[3] = {around.r, around.g, around.b}, reach = 1.2 * radius + 1.5;
    for (int row = (int)fmax(y - reach, 0); row < fmin(y + reach, picture->height); row++)
        for (int column = (int)fmax(x - reach, 0); column < fmin(x + reach, picture->width); column++) {
            const double share = es_smoothstep(reach, radius, hypot(column + 0.5 - x, row + 0.5 - y));
            uint8_t *codes = image_at(picture, column, row);
            for (int channel = 0; channel < 3; channel++)
                codes[channel] =
                    rounded_code(es_mix(codes[channel], fmin(codes[channel], sky[channel]), share));
        }
}

/* Where a star's image stops falling off. */
static int star_radius(const image *picture, double x, double y, int widest) {
    int radius = 2;
    for (; radius < widest; radius++) {
        const double here = ring_median(picture, x, y, radius);
        if (here < BURNT_CODE && here - ring_median(picture, x, y, radius + 2) < 3 + 0.03 * here) break;
    }
    return radius;
}

/* A galaxy's nucleus and a planetary nebula's knots look like stars. */
static bool is_protected(const picture_plan *plan, double x, double y) {
    for (int i = 0; i < plan->member_count; i++) {
        double centre_x = 0, centre_y = 0;
        pixel_of(&plan->object, row_direction(plan->members[i]), 1, &centre_x, &centre_y);
        const double size_px = plan->members[i]->size / pixel_angle(&plan->object);
        if (hypot(x - centre_x, y - centre_y) < 4 + size_px * (plan->treatment == SHELL ? 0.6 : 0.05))
            return true;
    }
    return plan->treatment == SHELL && !plan->member_count &&
           hypot(x - plan->object.size / 2.0, y - plan->object.size / 2.0) < plan->object.size / 4.0;
}

static bool is_peak(const image *picture, int x, int y) {
    const int here = brightness_at(picture, x, y), least_rise = 12;
    if (here < least_rise) return false;
    for (int at = 0; at < 9; at++)
        if (brightness_at(picture, x + at % 3 - 1, y + at / 3 - 1) > here) return false;
    return here > 3 * BURNT_CODE ||
           4 * (here - least_rise) > brightness_at(picture, x - 4, y) + brightness_at(picture, x + 4, y) +
                                         brightness_at(picture, x, y - 4) + brightness_at(picture, x, y + 4);
}

/* A star falls off on nearly every side, which a filament does not. It must stand out more from a bright
 * ground, where it may be a knot. */
static void erase_peaks(const image *picture, const picture_plan *plan) {
    const int widest = 6 + picture->width / 80;
    const double knot_share = plan->treatment == GALAXY ? 0.7 : 0.25;
    for (int y = 0; y < picture->height; y++)
        for (int x = 0; x < picture->width; x++) {
            if (!is_peak(picture, x, y) || is_protected(plan, x, y)) continue;
            const int radius = star_radius(picture, x + 0.5, y + 0.5, widest);
            const double around =
                es_luminance(ring_colour(picture, x + 0.5, y + 0.5, radius + 1, RING_POINTS * 3 / 4));
            if (around < CORE_CODE && brightness_at(picture, x, y) / 3.0 > 4 + (1 + knot_share) * around)
                erase_disc(picture, x + 0.5, y + 0.5, radius);
        }
}

double erase_others(const image *picture, const picture_plan *plan, const star_list *stars) {
    double lux = 0, x = 0, y = 0;
    for (int i = 0; i < plan->intruder_count; i++)
        if (pixel_of(&plan->object, row_direction(plan->intruders[i]), 1, &x, &y))
            erase_disc(picture, x, y, 0.45 * plan->intruders[i]->size / pixel_angle(&plan->object));
    for (const es_seen_star *star = stars->stars; star < stars->stars + stars->count; star++) {
        if (!pixel_of(&plan->object, star->direction, 1, &x, &y)) continue;
        if (plan->subject &&
            es_angle(star->direction, row_direction(plan->subject)) < plan->subject->size / 2)
            lux += es_luminance(star->lux);
        /* A "star" in a wide burnt-out area is the object's own core. */
        const bool is_core = plan->treatment == GALAXY && is_protected(plan, x, y);
        if (!is_core && ring_median(picture, x, y, picture->width / 40.0) < CORE_CODE)
            erase_disc(picture, x, y, star_radius(picture, x, y, picture->width / 24));
    }
    /* Clusters and the Magellanic Clouds are made of the stars that show. */
    if (plan->treatment == GALAXY || plan->treatment == SHELL || plan->treatment == NEBULA)
        erase_peaks(picture, plan);
    return lux;
}
