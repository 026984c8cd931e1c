/* What vector instructions and cores do for the clouds' noise, and what a change of the field costs. */
#include <stdio.h>
#include <string.h>

#include "atmosphere/clouds/field.h"
#include "clock.h"

/* The same source, compiled with the vectoriser off. */
void scalar_cloud_noise_make(es_cloud_noise *noise, uint64_t seed);

static es_cloud_field field;
static es_cloud_noise scalar_noise;

static void make_vector(int round) {
    es_cloud_noise_make(&field.noise, round);
}
static void make_scalar(int round) {
    scalar_cloud_noise_make(&scalar_noise, round);
}
static void reshape(int round) {
    es_cloud_field_shape(&field, 0, 0.4 + 0.01 * round);
}
static void relight(int round) {
    es_cloud_field_light(&field, es_direction(round, 0.7));
}

static double report(const char *name, void (*work)(int round)) {
    double wall_s = INFINITY, cpu_s = INFINITY;
    for (int round = 0; round < 7; round++) {
        const double wall = seconds_on(CLOCK_MONOTONIC), cpu = seconds_on(CLOCK_PROCESS_CPUTIME_ID);
        work(round);
        wall_s = fmin(wall_s, seconds_on(CLOCK_MONOTONIC) - wall);
        cpu_s = fmin(cpu_s, seconds_on(CLOCK_PROCESS_CPUTIME_ID) - cpu);
    }
    printf("%s: %.0f ms of processor time in %.0f ms, so %.1f cores\n", name, 1e3 * cpu_s, 1e3 * wall_s,
           cpu_s / wall_s);
    return cpu_s;
}

int main(void) {
    const double scalar_s = report("cloud noise, scalar", make_scalar),
                 vector_s = report("cloud noise", make_vector);
    const bool same = memcmp(scalar_noise.detail, field.noise.detail, sizeof scalar_noise.detail) == 0;
    printf("vector instructions make it %.1f times as fast, with %s bytes\n", scalar_s / vector_s,
           same ? "the same" : "OTHER");
    report("a new coverage", reshape);
    report("a new direction of light", relight);
    return !same;
}
