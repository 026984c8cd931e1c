/* A user's file of orbits into the world's swarm. Its format is recognised from its content. */
#include <string.h>

#include "astro/orbit_files/formats.h"
#include "astro/solar/solar.h"
#include "astro/world.h"
#include "base/number.h"

enum { MOST_REPORTS = 20, FAULT_TEXT = 400 };

typedef enum format { MPC, JPL, HORIZONS } format;

typedef struct reading {
    const char *name; /* without its folder */
    es_stream file;
    es_digest digest; /* of what has been read */
    es_csv *csv;
    es_swarm *swarm;
    es_jpl_header header;
    long good, bad;
    char faults[MOST_REPORTS][FAULT_TEXT]; /* each starts with its line */
} reading;

static es_status read_bytes(void *user, void *bytes, size_t most, size_t *size, es_error *error) {
    reading *r = user;
    ES_TRY(r->file.read(r->file.user, bytes, most, size, error));
    es_digest_add(&r->digest, (es_bytes){bytes, *size});
    return ES_OK;
}

/* `status` and `fault` are the reader's. Only a failure that is not the row's own is returned. */
static es_status take_row(reading *r, es_orbit_row *row, es_status status, es_error *fault, es_error *error) {
    if (status == ES_OK) status = es_swarm_queue(r->swarm, &row->body, NULL, fault);
    r->good += status == ES_OK;
    if (status != ES_BAD_INPUT) return status == ES_OK ? ES_OK : es_fail(error, status, "%s", fault->message);

    char text[FAULT_TEXT], where[FAULT_TEXT + ES_NAME_TEXT];
    if (!strncmp(fault->message, "line ", strlen("line ")))
        es_format(text, sizeof text, "%s", fault->message);
    else
        es_format(text, sizeof text, "line %ld: %s", row->line, fault->message);
    if (r->bad < MOST_REPORTS) memcpy(r->faults[r->bad], text, sizeof text);
    r->bad++;
    if (!row->name[0] || strlen(row->name) >= ES_NAME_TEXT) return ES_OK;
    es_format(where, sizeof where, "%.60s, %s", r->name, text);
    return es_swarm_queue(r->swarm, &row->body, where, error);
}

static es_status read_mpc(reading *r, es_error *error) {
    es_error fault;
    for (bool read = true; read;) {
        es_orbit_row row;
        es_orbit_row_begin(&row, r->csv->line_number);
        ES_TRY(take_row(r, &row, es_mpc_read(r->csv->line, &row, &fault), &fault, error));
        ES_TRY(es_csv_next_line(r->csv, &read, error));
    }
    return ES_OK;
}

static es_status read_jpl(reading *r, es_error *error) {
    es_error fault;
    r->csv->row_a_line = true;
    for (;;) {
        bool read;
        es_status status = es_csv_next_row(r->csv, &read, &fault);
        if (!read) return status == ES_OK ? ES_OK : es_fail(error, status, "%s", fault.message);
        es_orbit_row row;
        es_orbit_row_begin(&row, r->csv->row_line);
        es_jpl_name(r->csv, &row);
        if (status == ES_OK) status = es_jpl_read(r->csv, &r->header, &row, &fault);
        ES_TRY(take_row(r, &row, status, &fault, error));
    }
}

static es_status read_horizons(reading *r, es_error *error) {
    es_horizons_reply reply = {0};
    es_error fault;
    for (bool read = true; read;) {
        if (es_horizons_begins_reply(&reply, r->csv->line)) {
            if (reply.row.line)
                ES_TRY(take_row(r, &reply.row, es_horizons_end(&reply, &fault), &fault, error));
            es_horizons_begin(&reply, r->csv->line, r->csv->line_number);
        }
        es_horizons_read_line(&reply, r->csv->line);
        ES_TRY(es_csv_next_line(r->csv, &read, error));
    }
    return take_row(r, &reply.row, es_horizons_end(&reply, &fault), &fault, error);
}

/* Passes any titles, and leaves the reader on the CSV header or on the first orbit. */
static es_status recognise(reading *r, format *found, es_error *error) {
    for (int titles = 0; titles <= ES_CSV_TITLE_LINES; titles++) {
        bool read;
        ES_TRY(es_csv_next_line(r->csv, &read, error));
        if (!read) break;
        *found = es_horizons_begins_reply(&(es_horizons_reply){0}, r->csv->line) ? HORIZONS
                 : es_mpc_looks_like_orbit(r->csv->line)                         ? MPC
                                                                                 : JPL;
        if (*found == JPL) ES_TRY(es_jpl_read_header(r->csv, &r->header, error));
        if (*found != JPL || r->header.found) return ES_OK;
    }
    return es_fail(
        error, ES_BAD_INPUT,
        "it holds no orbit after at most %d title lines; give lines of the Minor Planet Center's "
        "CometEls.txt or MPCORB.DAT, JPL's small-body CSV with full_name,e,q,i,om,w,tp, or a reply from "
        "JPL Horizons as text",
        ES_CSV_TITLE_LINES);
}

static es_status queue_file(reading *r, es_error *error) {
    format found = MPC;
    ES_TRY(recognise(r, &found, error));
    ES_TRY((found == MPC ? read_mpc : found == JPL ? read_jpl : read_horizons)(r, error));
    if (r->good) return ES_OK;
    if (!r->bad) return es_fail(error, ES_BAD_INPUT, "it has a header and no orbit");
    return es_fail(error, ES_BAD_INPUT, "none of its rows can be used; %s", r->faults[0]);
}

static void report(const reading *r, const es_world *world) {
    for (int i = 0; i < r->bad && i < MOST_REPORTS; i++)
        es_world_warn(world, "%.80s: skipped %s", r->name, r->faults[i]);
    if (r->bad > MOST_REPORTS)
        es_world_warn(world, "%.80s: skipped %ld more rows", r->name, r->bad - MOST_REPORTS);
}

static es_status read_orbits(es_world *world, const char *name, bool is_users, es_stream file,
                             es_error *error) {
    es_solar *solar = es_world_solar(world);
    const char *slash = name ? strrchr(name, '/') : NULL;
    reading r = {.name = slash ? slash + 1 : name ? name : "unnamed", .file = file, .swarm = &solar->swarm};
    ES_TRY(es_csv_open((es_stream){&r, read_bytes}, &r.csv, error));
    const es_status status = queue_file(&r, error);
    es_csv_close(r.csv);
    if (status != ES_OK) {
        es_swarm_discard(r.swarm);
        return status;
    }
    report(&r, world);
    if (is_users) es_world_record_file(world, ES_FILE_ORBITS, name, r.digest);
    solar->ephemeris.revision++;
    return es_swarm_commit(r.swarm, error);
}

es_status es_world_read_orbits(es_world *world, const char *name, es_stream file, es_error *error) {
    return read_orbits(world, name, true, file, error);
}

es_status es_world_read_fetched(es_world *world, es_file_kind kind, es_bytes file, es_error *error) {
    es_swarm *swarm = &es_world_solar(world)->swarm;
    if (kind == ES_FILE_SATELLITES) return es_fleet_read(world, "the fetched satellites", file, error);
    if (kind != ES_FILE_ORBITS)
        return es_fail(error, ES_BAD_INPUT, "only orbits and satellites are read as fetched");
    const bool has_users = swarm->count > swarm->fetched;
    ES_TRY(read_orbits(world, "the fetched comets", false, es_stream_of(&file), error));
    if (!has_users) swarm->fetched = swarm->count;
    return ES_OK;
}
