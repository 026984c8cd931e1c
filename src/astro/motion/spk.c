#include "astro/motion/spk.h"

#include <stdlib.h>
#include <string.h>

#include "astro/motion/orbit.h"

enum {
    BLOCK = 1024,
    WORD = 8,
    SUMMARY_WORDS = 5,
    SUMMARIES_A_BLOCK = 25,
    J2000_AXES = 1,
    ECLIPTIC_AXES = 17
};

static double word_at(const es_spk *spk, const uint8_t *words, size_t index) {
    uint64_t bits;
    double value;
    memcpy(&bits, words + index * WORD, WORD);
    if (spk->big_endian) bits = __builtin_bswap64(bits);
    memcpy(&value, &bits, WORD);
    return value;
}

static int integer_at(const es_spk *spk, const uint8_t *integers, size_t index) {
    uint32_t bits;
    memcpy(&bits, integers + index * sizeof bits, sizeof bits);
    return (int32_t)(spk->big_endian ? __builtin_bswap32(bits) : bits);
}

static bool is_whole(double value, double low, double high) {
    return value >= low && value <= high && value == floor(value);
}

static int naif_id_at(const es_spk *spk, const uint8_t *integers, size_t index) {
    const int id = integer_at(spk, integers, index), long_form = 20000000;
    return id > long_form && id < 50000000 ? es_naif_asteroid(id - long_form) : id;
}

/* Adds the segment that a summary describes, unless it is of a kind that is not read. */
static es_status add_segment(es_spk *spk, es_bytes file, const uint8_t *summary, int *other_type,
                             es_error *error) {
    const uint8_t *integers = summary + 2 * WORD;
    const int target = naif_id_at(spk, integers, 0), axes = integer_at(spk, integers, 2);
    const int type = integer_at(spk, integers, 3);
    const int first_word = integer_at(spk, integers, 4), last_word = integer_at(spk, integers, 5);
    if (type != 2 && type != 3) *other_type = type;
    if ((type != 2 && type != 3) || (axes != J2000_AXES && axes != ECLIPTIC_AXES)) {
        spk->passed_over++;
        return ES_OK;
    }
    if (first_word < 1 || last_word < first_word || last_word - first_word < 4 ||
        (size_t)last_word > file.size / WORD)
        return es_fail(error, ES_BAD_INPUT, "it is cut short: the segment for body %d runs past its end",
                       target);

    const uint8_t *directory = file.data + ((size_t)last_word - 4) * WORD;
    const double from_s = word_at(spk, directory, 0), record_s = word_at(spk, directory, 1);
    const double words = word_at(spk, directory, 2), count = word_at(spk, directory, 3);
    const double coefficients = (words - 2) / (type == 2 ? 3 : 6);
    const double first_s = word_at(spk, summary, 0), last_s = word_at(spk, summary, 1);
    const bool sized = is_whole(coefficients, 1, ES_SPK_MOST_COEFFICIENTS) && is_whole(count, 1, INT32_MAX) &&
                       words * count == last_word - first_word - 3;
    const bool timed = record_s > 0 && isfinite(from_s + count * record_s) && first_s <= last_s &&
                       first_s >= from_s - 1 && last_s <= from_s + count * record_s + 1;
    if (!sized || !timed) return es_fail(error, ES_BAD_INPUT, "the segment for body %d is damaged", target);
    if (spk->segment_count == ES_SPK_MOST_SEGMENTS)
        return es_fail(error, ES_BAD_INPUT, "it has more than %d segments", ES_SPK_MOST_SEGMENTS);

    es_spk_segment *segments = realloc(spk->segments, (spk->segment_count + 1) * sizeof *segments);
    if (!segments) return es_out_of_memory(error);
    spk->segments = segments;
    segments[spk->segment_count++] = (es_spk_segment){
        .target = target,
        .centre = naif_id_at(spk, integers, 1),
        .first_s = first_s,
        .last_s = last_s,
        .ecliptic = axes == ECLIPTIC_AXES,
        .records = file.data + ((size_t)first_word - 1) * WORD,
        .record_count = (int)count,
        .record_words = (int)words,
        .coefficient_count = (int)coefficients,
        .records_from_s = from_s,
        .record_s = record_s,
    };
    return ES_OK;
}

static es_status read_summaries(es_spk *spk, es_bytes file, es_error *error) {
    const size_t block_count = file.size / BLOCK;
    int other_type = 0;
    double next = integer_at(spk, file.data + 76, 0);
    for (size_t visited = 0; next != 0; visited++) {
        if (!is_whole(next, 2, (double)block_count) || visited == block_count)
            return es_fail(error, ES_BAD_INPUT, "it is cut short, or its list of segments is damaged");
        const uint8_t *block = file.data + ((size_t)next - 1) * BLOCK;
        const double count = word_at(spk, block, 2);
        if (!is_whole(count, 0, SUMMARIES_A_BLOCK))
            return es_fail(error, ES_BAD_INPUT, "its list of segments is damaged");
        for (int i = 0; i < (int)count; i++)
            ES_TRY(add_segment(spk, file, block + (3 + i * SUMMARY_WORDS) * WORD, &other_type, error));
        next = word_at(spk, block, 0);
    }
    if (spk->segment_count > 0) return ES_OK;
    if (other_type)
        return es_fail(error, ES_BAD_INPUT, "its segments are of type %d, and only types 2 and 3 are read",
                       other_type);
    return es_fail(error, ES_BAD_INPUT, "it has no segment of type 2 or 3 on J2000 or ecliptic axes");
}

es_status es_spk_open(es_bytes bytes, es_spk *spk, es_error *error) {
    *spk = (es_spk){0};
    if (bytes.size < BLOCK ||
        (memcmp(bytes.data, "DAF/SPK", 7) != 0 && memcmp(bytes.data, "NAIF/DAF", 8) != 0))
        return es_fail(error, ES_BAD_INPUT, "it is not a binary SPK file, such as JPL's de440s.bsp");
    /* A summary has two doubles, which tells the byte order even in files too old to state it. */
    spk->big_endian = integer_at(spk, bytes.data + 8, 0) != 2;
    if (integer_at(spk, bytes.data + 8, 0) != 2 || integer_at(spk, bytes.data + 8, 1) != 6)
        return es_fail(error, ES_BAD_INPUT, "its header is damaged");
    const es_status status = read_summaries(spk, bytes, error);
    if (status != ES_OK) es_spk_close(spk);
    return status;
}

void es_spk_close(es_spk *spk) {
    free(spk->segments);
    *spk = (es_spk){0};
}

/* Whole days come off first, so that the fraction of the day keeps its precision. */
static double seconds_after(double epoch_s, es_instant tdb) {
    return ((tdb.day - ES_J2000_JD) * ES_DAY_S - epoch_s) + tdb.fraction * ES_DAY_S;
}

const es_spk_segment *es_spk_find(const es_spk *spk, int target, es_instant tdb) {
    const double seconds = seconds_after(0, tdb);
    for (int i = spk->segment_count - 1; i >= 0; i--) {
        const es_spk_segment *segment = &spk->segments[i];
        if (segment->target == target && seconds >= segment->first_s && seconds <= segment->last_s)
            return segment;
    }
    return NULL;
}

bool es_spk_state(const es_spk *spk, const es_spk_segment *segment, es_instant tdb, es_state *state) {
    const double index = es_clamp(floor(seconds_after(segment->records_from_s, tdb) / segment->record_s), 0,
                                  segment->record_count - 1);
    const uint8_t *record = segment->records + (size_t)index * segment->record_words * WORD;
    const double radius_s = word_at(spk, record, 1),
                 x = seconds_after(word_at(spk, record, 0), tdb) / radius_s;
    if (!(fabs(x) <= 1.001)) return false;

    /* Chebyshev's T and its slope, by their recurrences. The series for k = -1 mirrors that for k = 1. */
    const size_t count = segment->coefficient_count;
    double value = 1, value_before = x, slope = 0, slope_before = 1;
    es_state km = {0};
    for (size_t k = 0; k < count; k++) {
        const es_vec3 c = {word_at(spk, record, 2 + k), word_at(spk, record, 2 + count + k),
                           word_at(spk, record, 2 + 2 * count + k)};
        km.position_m = es_add_scaled(km.position_m, c, value);
        km.velocity_m_s = es_add_scaled(km.velocity_m_s, c, slope);
        const double next_value = 2 * x * value - value_before;
        const double next_slope = 2 * value + 2 * x * slope - slope_before;
        value_before = value, value = next_value;
        slope_before = slope, slope = next_slope;
    }
    *state = (es_state){es_scale(km.position_m, 1e3), es_scale(km.velocity_m_s, 1e3 / radius_s)};
    if (segment->ecliptic) {
        const es_mat3 ecliptic = es_icrf_to_ecliptic();
        *state =
            (es_state){es_unapply(ecliptic, state->position_m), es_unapply(ecliptic, state->velocity_m_s)};
    }
    return es_length(state->position_m) < ES_LIGHT_YEAR_M &&
           es_length(state->velocity_m_s) < ES_LIGHT_M_S / 100;
}

es_vec3 es_spk_position(const es_spk *spk, const es_spk_segment *segment, double seconds) {
    const double records = (seconds - segment->records_from_s) / segment->record_s;
    const int index = records < 1                       ? 0
                      : records < segment->record_count ? (int)records
                                                        : segment->record_count - 1;
    const uint8_t *record = segment->records + (size_t)index * segment->record_words * WORD;
    const size_t count = segment->coefficient_count;
    const double x = 2 * (records - index) - 1;
    double value = 1, value_before = x;
    es_vec3 km = {0};
    for (size_t k = 0; k < count; k++) {
        const es_vec3 c = {word_at(spk, record, 2 + k), word_at(spk, record, 2 + count + k),
                           word_at(spk, record, 2 + 2 * count + k)};
        const double next_value = 2 * x * value - value_before;
        km = es_add_scaled(km, c, value);
        value_before = value, value = next_value;
    }
    return es_scale(km, 1e3);
}
