/* The pack's ephemeris: Chebyshev series fitted to the Swiss Ephemeris, which compresses JPL's DE431, and
 * written as ordinary SPK files. */
#include "bake.h"

#include <stdlib.h>
#include <string.h>

#include "astro/motion/ephemeris.h"
#include "base/number.h"
#include "base/parallel.h"
#include "ephemeris/least_squares.h"
#include "ephemeris/swetest.h"

enum { BLOCK_WORDS = 128, HEADER_WORDS = 3 * BLOCK_WORDS, MOST_WORDS = 1 << 17, MOST_COEFFICIENTS = 32 };
enum { CORE_FILE = 10 }; /* 2024 to 2046 */

typedef struct series {
    int target, centre;
    const char *letter; /* swetest's */
    int record_days, coefficients;
    double step_days;
    double tolerance_km; /* 0.1 arcsec at its nearest, or less: the bake fails past it */
} series;

// clang-format off
static const series all_series[] = {
    {301,     399, "1", 16,   16, 0.5, 0.09},
    {399,     3,   NULL, 32,   14, 0.5, 9},
    {3,       0,   "C", 128,  11, 4,   9},
    {10,      0,   "0", 256,  12, 8,   9},
    {1,       0,   "2", 32,   15, 1,   20},
    {2,       0,   "3", 128,  13, 4,   9},
    {4,       0,   "4", 256,  13, 8,   13},
    {5,       0,   "5", 1024, 12, 32,  140},
    {6,       0,   "6", 2048, 12, 64,  290},
    {7,       0,   "7", 4096, 12, 128, 620},
    {8,       0,   "8", 4096, 10, 128, 1000},
    {9,       0,   "9", 4096, 10, 128, 1000},
    {2000001, 0,   "F", 512,  13, 16,  58},
    {2000002, 0,   "G", 512,  16, 16,  45},
    {2000003, 0,   "H", 512,  17, 16,  75},
    {2000004, 0,   "I", 512,  14, 16,  41},
};
// clang-format on

/* The barycentre of the Earth and the Moon lies this share of the way to the Moon. */
static const double moon_share = 1 / 82.30056;

static int sample_count(const series *s) {
    return (int)(ES_EPHEMERIS_FILE_DAYS / s->step_days) + 1;
}

/* The Moon comes first, from the Earth, since the next two series need it. */
static es_vec3 *positions_km(const series *s, swetest_sweep sweep, const es_vec3 *moon_km) {
    sweep.step_days = s->step_days;
    sweep.count = sample_count(s);
    es_state *states = bake_allocate(sweep.count, sizeof *states);
    if (s->letter) BAKE_TRY(swetest_states(sweep, s->letter, s->centre == 0, states, &error));
    es_vec3 *km = bake_allocate(sweep.count, sizeof *km);
    const double of_moon = s->target == 399 ? -moon_share : s->target == 3 ? moon_share : 0;
    const int stride = (int)(s->step_days / all_series[0].step_days);
    for (int i = 0; i < sweep.count; i++) {
        km[i] = es_scale(states[i].position_m, 1e-3);
        if (of_moon != 0) km[i] = es_add_scaled(km[i], moon_km[i * stride], of_moon);
    }
    free(states);
    return km;
}

/* To the metre, in a way that leaves zeros for a web server to compress. */
static double rounded_km(double km) {
    return round(km * 1024) / 1024;
}

/* T2 - T0, T3 - T1 and so on, which are zero at both ends. */
static void inner_basis(double x, int count, double *basis) {
    double before = 1, value = x;
    for (int k = 0; k < count; k++) {
        const double next = 2 * x * value - before;
        before = value, value = next;
        basis[k] = value - (k % 2 ? x : 1);
    }
}

/* The series passes through its first and last samples, so that nothing jumps between records. */
static void fit_axis(const series *s, const double *samples, int intervals, double *coefficients) {
    const double first = rounded_km(samples[0]), last = rounded_km(samples[intervals]);
    double basis[MOST_COEFFICIENTS], *inner = coefficients + 2;
    least_squares problem;
    least_squares_start(&problem, s->coefficients - 2);
    for (int i = 1; i < intervals; i++) {
        inner_basis(2.0 * i / intervals - 1, problem.count, basis);
        least_squares_add(&problem, basis, samples[i] - es_mix(first, last, (double)i / intervals));
    }
    if (!least_squares_solve(&problem, inner)) bake_fail("too few samples for body %d", s->target);
    coefficients[0] = (first + last) / 2;
    coefficients[1] = (last - first) / 2;
    for (int k = 0; k < problem.count; k++) coefficients[k % 2] -= inner[k] = rounded_km(inner[k]);
}

typedef struct spk_file {
    double words[MOST_WORDS];
    int word_count, segment_count;
} spk_file;

static void add_segment(spk_file *file, const series *s, double first_s, const es_vec3 *km) {
    const int records = ES_EPHEMERIS_FILE_DAYS / s->record_days,
              intervals = (int)(s->record_days / s->step_days);
    const double record_s = s->record_days * ES_DAY_S;
    double *word = file->words + file->word_count;
    for (int record = 0; record < records; record++) {
        *word++ = first_s + (record + 0.5) * record_s;
        *word++ = record_s / 2;
        for (int axis = 0; axis < 3; axis++, word += s->coefficients) {
            double samples[129];
            for (int i = 0; i <= intervals; i++) {
                const es_vec3 p = km[record * intervals + i];
                samples[i] = axis == 0 ? p.x : axis == 1 ? p.y : p.z;
            }
            fit_axis(s, samples, intervals, word);
        }
    }
    *word++ = first_s, *word++ = record_s, *word++ = 2 + 3 * s->coefficients, *word++ = records;

    double *summary = file->words + BLOCK_WORDS + 3 + 5 * file->segment_count++;
    const int32_t integers[6] = {
        s->target, s->centre, 1, 2, file->word_count + 1, (int32_t)(word - file->words)};
    summary[0] = first_s;
    summary[1] = first_s + records * record_s;
    memcpy(summary + 2, integers, sizeof integers);
    file->word_count = (int)(word - file->words);
}

/* The file's own block, one of summaries, and one of blank segment names. */
static es_bytes finish(spk_file *file) {
    static const char transfer_test[] = "FTPSTR:\r:\n:\r\n:\r\0:\x81:\x10\xce:ENDFTP";
    const int32_t summary_shape[2] = {2, 6}, links[3] = {2, 2, file->word_count + 1};
    char *block = (char *)file->words;
    es_format(block, 77, "DAF/SPK %8s%-60s", "", "Earthshine: fitted to the Swiss Ephemeris (JPL DE431)");
    memcpy(block + 8, summary_shape, sizeof summary_shape);
    memcpy(block + 76, links, sizeof links);
    es_format(block + 88, 9, "LTL-IEEE");
    memcpy(block + 699, transfer_test, sizeof transfer_test - 1);
    file->words[BLOCK_WORDS + 2] = file->segment_count;
    memset(file->words + 2 * BLOCK_WORDS, ' ', BLOCK_WORDS * sizeof(double));
    const size_t blocks = (file->word_count + BLOCK_WORDS - 1) / BLOCK_WORDS;
    return (es_bytes){(const uint8_t *)block, blocks * BLOCK_WORDS * sizeof(double)};
}

/* Reads every sample back as the engine will. */
static void verify(es_bytes bytes, double first_jd, es_vec3 *const km[]) {
    es_spk spk;
    BAKE_TRY(es_spk_open(bytes, &spk, &error));
    for (int index = 0; index < ES_COUNT(all_series); index++) {
        const series *s = &all_series[index];
        double worst = 0;
        for (int i = 0; i < sample_count(s); i++) {
            es_state state = {0};
            es_spk_state(&spk, &spk.segments[index], es_instant_of_jd(first_jd, i * s->step_days), &state);
            worst = fmax(worst, es_length(es_sub(es_scale(state.position_m, 1e-3), km[index][i])));
        }
        if (!(worst <= s->tolerance_km))
            bake_fail("body %d is %g km from its source after JD %.1f", s->target, worst, first_jd);
    }
    es_spk_close(&spk);
}

static void bake_file(void *folders, int index) {
    const swetest_sweep sweep = {.folders = folders,
                                 .first_jd = ES_EPHEMERIS_FIRST_JD + (double)index * ES_EPHEMERIS_FILE_DAYS};
    spk_file *file = bake_allocate(1, sizeof *file);
    es_vec3 *km[ES_COUNT(all_series)] = {0};
    file->word_count = HEADER_WORDS;
    for (int i = 0; i < ES_COUNT(all_series); i++) {
        km[i] = positions_km(&all_series[i], sweep, km[0]);
        add_segment(file, &all_series[i], (sweep.first_jd - ES_J2000_JD) * ES_DAY_S, km[i]);
    }
    char name[ES_EPHEMERIS_NAME_TEXT];
    const es_bytes bytes = finish(file);
    verify(bytes, sweep.first_jd, km);
    bake_write(es_ephemeris_file_name(index, name), index == CORE_FILE ? BAKE_CORE : BAKE_LATER, bytes.data,
               bytes.size);
    for (int i = 0; i < ES_COUNT(all_series); i++) free(km[i]);
    free(file);
}

void bake_step(void) {
    char basic[PATH_MAX], standard[PATH_MAX], folders[2 * PATH_MAX];
    bake_source_path("swe-basic-data/ephe", basic);
    bake_source_path("swe-standard-data/ephe", standard);
    es_format(folders, sizeof folders, "%s:%s", basic, standard);
    es_parallel_for(ES_EPHEMERIS_FILES, bake_file, folders);
}
