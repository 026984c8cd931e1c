#include "spectrum.h"

#include <string.h>

#include "base/units.h"
#include "base/vector.h"
#include "ephemeris/least_squares.h"

enum { PADDED = 2 * EVEN_SAMPLES, ALIASES = 12 };

/* A price on amplitude, so that slow waves do not grow huge to cancel each other and then part after 2047. */
static const double amplitude_price = 2e-7 * SCATTERED_SAMPLES;

static double complex polynomial_at(const spectrum *fit, double t) {
    return fit->polynomial[0] + t * (fit->polynomial[1] + t * fit->polynomial[2]);
}

static double complex misfit(const sampled *signal, const spectrum *fit, int sample) {
    const double t = signal->time[sample];
    double complex sum = polynomial_at(fit, t);
    for (int i = 0; i < fit->count; i++) sum += fit->amplitude[i] * cexp(I * fit->rate[i] * t);
    return signal->value[sample] - (signal->is_real ? creal(sum) : sum);
}

static void fourier_transform(double complex *values, int count) {
    for (int i = 1, j = 0; i < count; i++) {
        int bit = count / 2;
        for (; j & bit; bit /= 2) j ^= bit;
        j |= bit;
        const double complex held = values[i];
        if (i < j) values[i] = values[j], values[j] = held;
    }
    for (int half = 1; half < count; half *= 2) {
        const double complex turn = cexp(-I * ES_PI / half);
        for (double complex *block = values; block < values + count; block += 2 * half) {
            double complex twiddle = 1;
            for (int k = 0; k < half; k++, twiddle *= turn) {
                const double complex odd = block[half + k] * twiddle;
                block[half + k] = block[k] - odd;
                block[k] += odd;
            }
        }
    }
}

/* The strongest frequency left in the even samples, up to a multiple of their own. */
static double strongest_rate(const sampled *signal, const spectrum *fit) {
    static double complex values[PADDED];
    const double start = signal->time[0],
                 step = (signal->time[EVEN_SAMPLES - 1] - start) / (EVEN_SAMPLES - 1);
    memset(values, 0, sizeof values);
    for (int i = 0; i < fit->count; i++) {
        const double complex turn = cexp(I * fit->rate[i] * step);
        double complex wave = fit->amplitude[i] * cexp(I * fit->rate[i] * start);
        for (int n = 0; n < EVEN_SAMPLES; n++, wave *= turn) values[n] += wave;
    }
    for (int n = 0; n < EVEN_SAMPLES; n++) {
        const double complex sum = values[n] + polynomial_at(fit, signal->time[n]);
        values[n] = signal->value[n] - (signal->is_real ? creal(sum) : sum);
    }
    fourier_transform(values, PADDED);
    int peak = 1;
    for (int k = 2; k < PADDED; k++)
        if (creal(values[k] * conj(values[k])) > creal(values[peak] * conj(values[peak]))) peak = k;
    return ES_TAU * (peak < PADDED / 2 ? peak : peak - PADDED) / (PADDED * step);
}

static double true_rate(const sampled *signal, const spectrum *fit, double aliased) {
    const double spacing = ES_TAU * (EVEN_SAMPLES - 1) / (signal->time[EVEN_SAMPLES - 1] - signal->time[0]);
    double complex sums[2 * ALIASES + 1] = {0};
    for (int n = EVEN_SAMPLES; n < SAMPLES; n++) {
        const double complex turn = cexp(-I * spacing * signal->time[n]);
        double complex product =
            misfit(signal, fit, n) * cexp(-I * (aliased - ALIASES * spacing) * signal->time[n]);
        for (int k = 0; k <= 2 * ALIASES; k++, product *= turn) sums[k] += product;
    }
    int best = 0;
    for (int k = 1; k <= 2 * ALIASES; k++)
        if (cabs(sums[k]) > cabs(sums[best])) best = k;
    return aliased + (best - ALIASES) * spacing;
}

static double cost(const sampled *signal, const spectrum *fit) {
    double sum = 0;
    for (int n = EVEN_SAMPLES; n < SAMPLES; n++) sum += es_square(cabs(misfit(signal, fit, n)));
    for (int i = 0; i < fit->count; i++) sum += amplitude_price * es_square(cabs(fit->amplitude[i]));
    return sum;
}

static void add_equations(least_squares *problem, const sampled *signal, const spectrum *fit, int sample,
                          bool with_rates) {
    const double t = signal->time[sample];
    double complex slopes[MOST_UNKNOWNS], *slope = slopes, sum = polynomial_at(fit, t);
    for (int i = 0; i < fit->count; i++) {
        const double complex wave = cexp(I * fit->rate[i] * t);
        sum += fit->amplitude[i] * wave;
        *slope++ = wave, *slope++ = I * wave;
        if (with_rates) *slope++ = I * t * fit->amplitude[i] * wave;
    }
    for (int k = 0; k <= fit->degree; k++) *slope++ = k == 0 ? 1 : k == 1 ? t : t * t;
    if (!signal->is_real) *slope++ = I;
    for (int part = 0; part < (signal->is_real ? 1 : 2); part++) {
        double row[MOST_UNKNOWNS];
        for (int i = 0; i < slope - slopes; i++) row[i] = part ? cimag(slopes[i]) : creal(slopes[i]);
        least_squares_add(problem, row,
                          part ? cimag(signal->value[sample] - sum) : creal(signal->value[sample] - sum));
    }
}

/* One step of Gauss and Newton, with the rates held back by `damping`, or held still if it is zero. */
static spectrum stepped(const sampled *signal, spectrum fit, double damping) {
    static least_squares problem;
    const int stride = damping > 0 ? 3 : 2;
    double change[MOST_UNKNOWNS];
    least_squares_start(&problem, stride * fit.count + fit.degree + 1 + !signal->is_real);
    for (int n = EVEN_SAMPLES; n < SAMPLES; n++) add_equations(&problem, signal, &fit, n, damping > 0);
    for (int i = 0, at = 0; i < fit.count; i++, at += stride) {
        problem.normal[at][at] += amplitude_price,
            problem.right[at] -= amplitude_price * creal(fit.amplitude[i]);
        problem.normal[at + 1][at + 1] += amplitude_price,
            problem.right[at + 1] -= amplitude_price * cimag(fit.amplitude[i]);
        if (damping > 0) problem.normal[at + 2][at + 2] *= 1 + damping;
    }
    if (!least_squares_solve(&problem, change)) return fit;
    const double *next = change;
    for (int i = 0; i < fit.count; i++, next += stride) {
        fit.amplitude[i] += next[0] + I * next[1];
        if (damping > 0) fit.rate[i] += next[2];
    }
    for (int k = 0; k <= fit.degree; k++) fit.polynomial[k] += *next++;
    if (!signal->is_real) fit.polynomial[0] += I * *next;
    return fit;
}

static spectrum refined(const sampled *signal, spectrum fit) {
    fit = stepped(signal, fit, 0);
    double damping = 1e-6, least = cost(signal, &fit);
    for (int pass = 0; pass < 40 && damping < 10; pass++) {
        const spectrum tried = stepped(signal, stepped(signal, fit, damping), 0);
        const double tried_cost = cost(signal, &tried), gain = 1 - tried_cost / least;
        if (gain > 0) fit = tried, least = tried_cost;
        if (fabs(gain) < 5e-3) break;
        damping *= gain > 0 ? 0.1 : 30;
    }
    return fit;
}

spectrum spectrum_of(const sampled *signal, int degree, int most_waves, double least_amplitude) {
    spectrum fit = stepped(signal, (spectrum){.degree = degree}, 0);
    while (fit.count < most_waves) {
        spectrum more = fit;
        more.rate[more.count++] = true_rate(signal, &fit, strongest_rate(signal, &fit));
        more = refined(signal, more);
        const double mean_square_gained = (cost(signal, &fit) - cost(signal, &more)) / SCATTERED_SAMPLES;
        if (mean_square_gained < es_square(least_amplitude) / (signal->is_real ? 2 : 1)) break;
        fit = more;
    }
    return fit;
}
