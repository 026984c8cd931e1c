/* From lensfun's measurements of a lens to the numbers that a picture stores. */
#include "camera/equipment/equipment.h"

#include <string.h>

#include "base/least_squares.h"
#include "base/number.h"

enum { TERMS = 4, SAMPLES = 64 };

typedef struct flaw {
    const es_lens_row *lens; /* NULL if it has not been measured */
    const es_flaw_row *rows;
    int count;
    double terms[TERMS];
} flaw;

/* Of the sensors on which it was measured, the smallest that holds this one, or else the largest. */
static flaw measured(const es_equipment *lenses, int index, es_flaw kind, double corner_mm) {
    flaw best = {0};
    double least = INFINITY;
    for (int other = 0; other < es_equipment_count(lenses); other++) {
        const es_lens_row *lens = es_lens_at(lenses, other);
        if (strcmp(es_equipment_name(lenses, other), es_equipment_name(lenses, index)) != 0 ||
            (uint64_t)lens->first + lens->count > lenses->table.row_count)
            continue;
        flaw here = {.lens = lens};
        for (uint32_t at = lens->first; at < lens->first + lens->count; at++) {
            const es_flaw_row *row = (const es_flaw_row *)lenses->table.rows + at;
            if (row->flaw == kind && !here.count++) here.rows = row;
        }
        const double ratio = lens->corner_mm / corner_mm, cost = ratio > 0.96 ? ratio : 100 / ratio;
        if (here.count && cost < least) least = cost, best = here;
    }
    return best;
}

static double place_of(const es_flaw_row *row, bool by_aperture) {
    return by_aperture ? 1 / row->fstop : logf(row->focal_mm);
}

/* The rows on either side of `place`, of those at `focal_mm` if that is not 0. Returns the second's share. */
static double between(const flaw *found, double focal_mm, double place, const es_flaw_row *ends[2]) {
    double below = -INFINITY, above = INFINITY;
    ends[0] = ends[1] = found->rows;
    for (const es_flaw_row *row = found->rows; row < found->rows + found->count; row++) {
        if (focal_mm > 0 && row->focal_mm != focal_mm) continue;
        const double here = place_of(row, focal_mm > 0);
        if (here <= place && here > below) below = here, ends[0] = row;
        if (here >= place && here < above) above = here, ends[1] = row;
    }
    if (isinf(below)) ends[0] = ends[1];
    if (isinf(above)) ends[1] = ends[0];
    return ends[0] == ends[1] ? 0 : (place - below) / (above - below);
}

static flaw flaw_at(const es_equipment *lenses, int index, es_flaw kind, const es_lens *lens,
                    double corner_mm) {
    flaw found = measured(lenses, index, kind, corner_mm);
    if (!found.lens) return found;
    const es_flaw_row *focals[2], *stops[2];
    const double longer = between(&found, 0, log(lens->focal_mm * lens->zoom), focals);
    for (int side = 0; side < 2; side++) {
        const double wider = between(&found, focals[side]->focal_mm, 1 / lens->fstop, stops);
        for (int term = 0; term < TERMS; term++)
            found.terms[term] +=
                (side ? longer : 1 - longer) * es_mix(stops[0]->terms[term], stops[1]->terms[term], wider);
    }
    return found;
}

/* Where the real lens draws what the plain projection would put `ideal_mm` from the axis. */
static double drawn_mm(const flaw *distortion, bool equisolid, double focal_mm, double ideal_mm) {
    if (equisolid) ideal_mm = 2 * focal_mm * sin(fmin(ideal_mm / focal_mm, ES_PI) / 2);
    if (!distortion->lens) return ideal_mm;
    const double r = fmin(ideal_mm, 1.15 * distortion->lens->corner_mm) / distortion->lens->edge_mm;
    const double *t = distortion->terms;
    return ideal_mm * (1 + r * (t[0] + r * (t[1] + r * (t[2] + r * t[3]))));
}

/* The fit has a scale of its own, which is then taken out: a focal length is what holds on the axis. */
static void take_distortion(es_lens *lens, const flaw *distortion, bool equisolid, double corner_mm) {
    const double focal_mm = lens->focal_mm * lens->zoom;
    es_fit fit = {.count = TERMS};
    for (int sample = 1; sample <= 2 * SAMPLES; sample++) {
        const double r = (double)sample / SAMPLES, s = r * r;
        const double drawn = drawn_mm(distortion, equisolid, focal_mm, r * corner_mm) / corner_mm;
        es_fit_add(&fit, (double[]){r, r * s, r * s * s, r * s * s * s}, drawn, 1);
        if (drawn > 1 || (equisolid && r * corner_mm > 2 * focal_mm && sample > TERMS)) break;
    }
    double factors[TERMS];
    es_fit_solve(&fit, factors);
    for (int i = 0; i < 3; i++)
        lens->optics.distortion[i] = round(1e6 * factors[i + 1] / pow(factors[0], 2 * i + 3)) / 1e6;
}

static void take_vignetting(es_lens *lens, const flaw *vignetting, double corner_mm) {
    es_fit fit = {.count = 3};
    const double *t = vignetting->terms;
    for (int sample = 1; vignetting->lens && sample <= SAMPLES; sample++) {
        const double s = es_square((double)sample / SAMPLES);
        const double own = fmin(s * es_square(corner_mm / vignetting->lens->corner_mm), 1);
        es_fit_add(&fit, (double[]){s, s * s, s * s * s}, own * (t[0] + own * (t[1] + own * t[2])), 1);
    }
    es_fit_solve(&fit, lens->optics.vignetting);
    for (int i = 0; i < 3; i++) lens->optics.vignetting[i] = round(1e4 * lens->optics.vignetting[i]) / 1e4;
}

bool es_lens_take_flaws(es_lens *lens, const es_equipment *lenses, int index, double corner_mm) {
    const flaw distortion = flaw_at(lenses, index, ES_FLAW_DISTORTION, lens, corner_mm),
               vignetting = flaw_at(lenses, index, ES_FLAW_VIGNETTING, lens, corner_mm),
               fringing = flaw_at(lenses, index, ES_FLAW_FRINGING, lens, corner_mm);
    take_distortion(lens, &distortion, es_lens_at(lenses, index)->shape == ES_SHAPE_EQUISOLID, corner_mm);
    take_vignetting(lens, &vignetting, corner_mm);
    lens->optics.red_fringe = es_significant(fringing.terms[0], 3);
    lens->optics.blue_fringe = es_significant(fringing.terms[1], 3);
    return (!distortion.lens || distortion.lens->corner_mm > 0.9 * corner_mm) &&
           (!vignetting.lens || vignetting.lens->corner_mm > 0.9 * corner_mm);
}
