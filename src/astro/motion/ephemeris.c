#include "astro/motion/ephemeris.h"

#include "astro/world.h"
#include "base/number.h"
#include "time/scales.h"
#include "time/text.h"

enum { BARYCENTRE = 0, EARTH = 399, LONGEST_CHAIN = 6 };

char *es_ephemeris_file_name(int file, char name[ES_EPHEMERIS_NAME_TEXT]) {
    es_format(name, ES_EPHEMERIS_NAME_TEXT, "ephemeris/%d.bsp",
              1800 + (int)(file * ES_EPHEMERIS_FILE_DAYS / 365.25));
    return name;
}

void es_ephemeris_close(es_ephemeris *ephemeris) {
    es_spk_close(&ephemeris->user);
    for (int file = 0; file < ES_EPHEMERIS_FILES; file++) es_spk_close(&ephemeris->files[file]);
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

es_status es_ephemeris_prepare(es_ephemeris *ephemeris, es_instant at, es_error *error) {
    const es_instant tdb = tdb_of(at);
    const es_spk *user = &ephemeris->user;
    const int file = file_at(tdb);
    char text[ES_TIME_TEXT];
    bool user_covers = false;
    for (int i = 0; i < user->segment_count && !user_covers; i++)
        user_covers = es_spk_find(user, user->segments[i].target, tdb) != NULL;
    if (user->segment_count > 0 && !user_covers && !ephemeris->warned_of_user) {
        ephemeris->warned_of_user = true;
        es_world_warn(ephemeris->world, "the ephemeris file does not cover %s and is not used there",
                      es_time_rounded(at, text));
    }
    if (file >= 0) return open_file(ephemeris, file, error);
    if (!ephemeris->warned_of_pack && !es_spk_find(user, EARTH, tdb)) {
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

bool es_ephemeris_state(es_ephemeris *ephemeris, int naif_id, es_instant at, es_state *state) {
    const es_instant tdb = tdb_of(at);
    *state = (es_state){0};
    for (int links = 0; naif_id != BARYCENTRE; links++) {
        if (links == LONGEST_CHAIN) return false;
        if (!add_link(&ephemeris->user, &naif_id, tdb, state) &&
            !add_pack_link(ephemeris, &naif_id, tdb, state))
            return false;
    }
    return true;
}
