#include "astro/motion/ephemeris.h"

#include <string.h>

#include "astro/motion/course.h"
#include "astro/world.h"
#include "base/grow.h"
#include "base/number.h"
#include "time/scales.h"
#include "time/text.h"

enum { BARYCENTRE = 0, LONGEST_CHAIN = 6 };

char *es_ephemeris_file_name(int file, char name[ES_EPHEMERIS_NAME_TEXT]) {
    es_format(name, ES_EPHEMERIS_NAME_TEXT, "ephemeris/%d.bsp",
              1800 + (int)(file * ES_EPHEMERIS_FILE_DAYS / 365.25));
    return name;
}

void es_ephemeris_close(es_ephemeris *ephemeris) {
    for (int i = 0; i < ephemeris->kernel_count; i++) es_spk_close(&ephemeris->kernels[i]);
    free(ephemeris->kernels);
    es_courses_close(ephemeris->courses);
    for (int file = 0; file < ES_EPHEMERIS_FILES; file++) es_spk_close(&ephemeris->files[file]);
}

es_status es_ephemeris_add_kernel(es_ephemeris *ephemeris, es_bytes file, es_error *error) {
    es_spk *kernels = es_grow(ephemeris->kernels, &ephemeris->kernel_capacity, ephemeris->kernel_count + 1,
                              sizeof *kernels);
    if (!kernels) return es_out_of_memory(error);
    ephemeris->kernels = kernels;
    es_spk *added = &kernels[ephemeris->kernel_count];
    ES_TRY(es_spk_open(file, added, error));
    if (added->passed_over)
        es_world_warn(ephemeris->world,
                      "%d of the ephemeris file's segments are not used: only types 2 and 3, on J2000 or "
                      "ecliptic axes, are read",
                      added->passed_over);
    ephemeris->kernel_count++;
    ephemeris->revision++;
    return ES_OK;
}

static es_instant tdb_of(es_instant at) {
    return es_instant_of_jd(at.day, at.fraction + es_tdb_minus_tt(at) / ES_DAY_S);
}

/* -1 outside the pack. */
static int file_at(es_instant tdb) {
    const double file = floor(((tdb.day - ES_EPHEMERIS_FIRST_JD) + tdb.fraction) / ES_EPHEMERIS_FILE_DAYS);
    return file >= 0 && file < ES_EPHEMERIS_FILES ? (int)file : -1;
}

static es_status open_file(es_ephemeris *ephemeris, int file, es_error *error) {
    if (ephemeris->files[file].segment_count > 0) return ES_OK;
    char name[ES_EPHEMERIS_NAME_TEXT];
    es_bytes bytes;
    es_status status =
        es_pack_read(es_world_pack(ephemeris->world), es_ephemeris_file_name(file, name), &bytes, error);
    if (status == ES_OK) status = es_spk_open(bytes, &ephemeris->files[file], error);
    if (status == ES_BAD_INPUT) status = es_pack_damaged(error, name);
    ephemeris->revision += status == ES_OK;
    ephemeris->unreadable[file] = status != ES_OK && status != ES_PENDING;
    return status;
}

bool es_ephemeris_covers(es_instant at) {
    return file_at(at) >= 0;
}

es_status es_ephemeris_pack_file(es_ephemeris *ephemeris, int file, const es_spk **spk, es_error *error) {
    *spk = &ephemeris->files[file];
    return open_file(ephemeris, file, error);
}

/* The last of the user's files that has a body at that time, or NULL. */
static const es_spk *kernel_with(const es_ephemeris *ephemeris, int naif_id, es_instant tdb) {
    for (int i = ephemeris->kernel_count - 1; i >= 0; i--)
        if (es_spk_find(&ephemeris->kernels[i], naif_id, tdb)) return &ephemeris->kernels[i];
    return NULL;
}

/* One solution may be split by date into several files, so a file is wanting only if no other fills in. */
static bool is_wanting(const es_ephemeris *ephemeris, const es_spk *kernel, es_instant tdb) {
    for (int i = 0; i < kernel->segment_count; i++)
        if (es_spk_find(kernel, kernel->segments[i].target, tdb)) return false;
    for (int i = 0; i < kernel->segment_count; i++)
        if (!kernel_with(ephemeris, kernel->segments[i].target, tdb)) return true;
    return false;
}

es_status es_ephemeris_prepare(es_ephemeris *ephemeris, es_instant at, es_error *error) {
    const es_instant tdb = tdb_of(at);
    const int file = file_at(tdb);
    char text[ES_TIME_TEXT];
    memset(ephemeris->unreadable, 0, sizeof ephemeris->unreadable); /* each question finds out for itself */
    for (int i = 0; i < ephemeris->kernel_count && !ephemeris->warned_of_user; i++) {
        if (!is_wanting(ephemeris, &ephemeris->kernels[i], tdb)) continue;
        ephemeris->warned_of_user = true;
        es_world_warn(ephemeris->world, "an ephemeris file does not cover %s and is not used there",
                      es_time_rounded(at, text));
    }
    if (file >= 0) return open_file(ephemeris, file, error);
    if (!ephemeris->warned_of_pack && !kernel_with(ephemeris, ES_NAIF_EARTH, tdb)) {
        ephemeris->warned_of_pack = true;
        es_world_warn(
            ephemeris->world,
            "%s is outside the ephemeris (1800 to 2400): positions are extrapolated by an analytic theory",
            es_time_rounded(at, text));
    }
    return ES_OK;
}

/* Adds the step from a body to the centre that a file gives it, and moves `*naif_id` on to that centre. */
static bool add_link(const es_spk *spk, int *naif_id, es_instant tdb, es_state *sum) {
    const es_spk_segment *segment = es_spk_find(spk, *naif_id, tdb);
    es_state link;
    if (!segment || !es_spk_state(spk, segment, tdb, &link)) return false;
    *sum = es_state_add(*sum, link);
    *naif_id = segment->centre;
    return true;
}

static bool add_pack_link(es_ephemeris *ephemeris, int *naif_id, es_instant tdb, es_state *sum) {
    const int file = file_at(tdb);
    return file >= 0 && !ephemeris->unreadable[file] && open_file(ephemeris, file, NULL) == ES_OK &&
           add_link(&ephemeris->files[file], naif_id, tdb, sum);
}

static bool is_in_pack(int naif_id) {
    return naif_id <= ES_NAIF_SUN || naif_id == ES_NAIF_EARTH || naif_id == ES_NAIF_MOON ||
           (naif_id > es_naif_asteroid(0) && naif_id <= es_naif_asteroid(ES_EPHEMERIS_ASTEROIDS));
}

bool es_ephemeris_state(es_ephemeris *ephemeris, int naif_id, es_instant at, es_state *state) {
    if (naif_id == BARYCENTRE || (!ephemeris->kernel_count && !is_in_pack(naif_id))) return false;
    const es_instant tdb = tdb_of(at);
    *state = (es_state){0};
    for (int links = 0; naif_id != BARYCENTRE; links++) {
        if (links == LONGEST_CHAIN) return false;
        const es_spk *kernel = kernel_with(ephemeris, naif_id, tdb);
        if (!(kernel && add_link(kernel, &naif_id, tdb, state)) &&
            !add_pack_link(ephemeris, &naif_id, tdb, state))
            return false;
    }
    return true;
}
