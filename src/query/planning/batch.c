#include "query/planning/batch.h"

#include <stdlib.h>
#include <string.h>

#include "astro/address.h"
#include "astro/world.h"
#include "base/field.h"
#include "base/number.h"
#include "base/random.h"
#include "base/sized.h"
#include "base/text/csv.h"
#include "places/site.h"
#include "places/zones.h"
#include "query/planning/position.h"
#include "rig/sites.h"
#include "time/scales.h"
#include "time/text.h"

enum { REMEMBERED = 512, MOST_CELLS = 5 + ES_BATCH_COLUMNS };
static const double FOOT_M = 0.3048;

enum { UTC, TIME, DATE, ZONE, LATITUDE, LONGITUDE, HEIGHT, HEIGHT_FT, SITE, BODY, CENTRE, COLUMNS };
static const char *const columns[COLUMNS] = {
    [UTC] = "utc|time utc|utc time",
    [TIME] = "time|datetime|date time|timestamp|local time",
    [DATE] = "date",
    [ZONE] = "zone|time zone|timezone|tz",
    [LATITUDE] = "lat deg|latitude deg|lat|latitude",
    [LONGITUDE] = "lon deg|longitude deg|lon|lng|long|longitude",
    [HEIGHT] = "height m|elevation m|altitude m|elev m|alt m|height|elevation|altitude|elev",
    [HEIGHT_FT] = "height ft|elevation ft|altitude ft|elev ft|alt ft",
    [SITE] = "site|city|place",
    [BODY] = "body|object|target|name",
    [CENTRE] = "center|centre"};

typedef struct known_object {
    char typed[ES_ADDRESS_TEXT], name[ES_NAME_TEXT];
    es_resolved meaning;
} known_object;

struct es_batch {
    es_batch_options options;
    const es_observatory *from;
    es_csv *rows;
    bool has_site, gives_vectors;
    es_site_air air;
    known_object objects[REMEMBERED];
    char site_typed[ES_SITE_TEXT];
    es_site site;

    char utc[ES_TIME_TEXT], body[ES_NAME_TEXT];
    int cell_count;
    es_cell cells[MOST_CELLS];
};

static es_status find_object(es_batch *b, const char *column, const char *typed, es_instant at,
                             const known_object **found, es_error *error) {
    const es_system *system = &b->from->system;
    uint64_t hash = 0;
    for (const char *letter = typed; *letter; letter++) hash = es_hash(hash, (uint8_t)*letter);
    known_object *slot = &b->objects[hash % REMEMBERED];
    *found = slot;
    if (!*typed) return es_fail(error, ES_BAD_INPUT, "%s: the cell is empty", column);
    const bool is_new = !slot->meaning.known || strcmp(slot->typed, typed) != 0;
    if (is_new) *slot = (known_object){0};
    ES_TRY(es_blame(column, es_resolve_again(system->world, system->seed, at, typed, &slot->meaning, error),
                    error));
    if (is_new || slot->meaning.dated)
        ES_TRY(
            es_object_identify(system->world, system->seed, slot->meaning.object, slot->name, NULL, error));
    if (is_new && strlen(typed) < sizeof slot->typed) es_format(slot->typed, sizeof slot->typed, "%s", typed);
    return ES_OK;
}

static es_status read_site(es_batch *b, es_site *site, es_error *error) {
    const es_ground_arm *arm = &b->from->settings.framing.ground;
    const char *typed = es_csv_cell(b->rows, SITE);
    double latitude = arm->latitude, longitude = arm->longitude;
    *site = (es_site){0};
    if (es_csv_has(b->rows, LATITUDE) && es_csv_has(b->rows, LONGITUDE)) {
        ES_TRY(es_latitude_parse(es_csv_cell(b->rows, LATITUDE), &latitude, error));
        ES_TRY(es_longitude_parse(es_csv_cell(b->rows, LONGITUDE), &longitude, error));
        site->place = (es_place){latitude * ES_DEGREE, longitude * ES_DEGREE, 0};
    } else if (es_csv_has(b->rows, SITE)) {
        if (!*typed || strcmp(typed, b->site_typed) != 0)
            ES_TRY(es_site_parse(b->from->system.world, typed, &b->site, error));
        es_format(b->site_typed, sizeof b->site_typed, "%s", typed);
        *site = b->site;
    } else {
        const double raised_m = b->options.use_height ? arm->height_m : 0;
        site->place = (es_place){latitude * ES_DEGREE, longitude * ES_DEGREE, b->from->ground_m + raised_m};
    }
    double feet = NAN;
    ES_TRY(es_csv_quantity(b->rows, HEIGHT_FT, "height_ft", "ft", &feet, error));
    if (!isnan(feet)) site->place.height_m = feet * FOOT_M;
    ES_TRY(es_csv_quantity(b->rows, HEIGHT, "height_m", "m", &site->place.height_m, error));
    if (!es_is_usable_height(site->place.height_m))
        return es_fail(error, ES_BAD_INPUT, "height_m: %g is outside -20000 to 1e9", site->place.height_m);
    return es_blame("height_m", es_depth_check(es_observatory_subject(b->from), site->place.height_m, error),
                    error);
}

static bool has_year(const char *text) {
    for (; *text; text++)
        if (strspn(text, "0123456789") >= 4) return true;
    return false;
}

/* The clock's cell may hold a whole stamp. One without a year would be taken for today, so it is refused. */
static es_status read_stamp(const es_host *host, const char *date, const char *clock, const char *zone,
                            es_instant *at, es_error *error) {
    char joined[2 * ES_TIME_NOTE];
    if (!*date && !has_year(clock))
        return es_fail(error, ES_BAD_INPUT, "'%.80s' has no date with its year", clock);
    const bool is_whole = !*date || (has_year(clock) && strcspn(clock, ":") >= strlen("2025-03-08"));
    es_format(joined, sizeof joined, "%s %s", date, clock);
    if (*date && es_time_parse(host, joined, zone, at, error) == ES_OK) return ES_OK;
    return is_whole ? es_time_parse(host, clock, zone, at, error) : ES_BAD_INPUT;
}

/* A column called utc is in UTC unless a zone is given outright. Other times are local to the row's city. */
static es_status read_time(const es_batch *b, es_site site, es_instant *at, es_error *error) {
    const es_csv *rows = b->rows;
    const es_world *world = b->from->system.world;
    const bool is_utc = es_csv_has(rows, UTC);
    const char *zone = es_csv_cell(rows, ZONE), *clock = es_csv_cell(rows, is_utc ? UTC : TIME);
    const bool by_place = b->from->settings.zone_source == ES_ZONE_AUTO && b->has_site && !b->gives_vectors &&
                          es_is_earth(es_observatory_object(b->from));
    if (!*zone && by_place && !site.zone[0])
        ES_TRY(es_zone_at(es_world_pack(world), site.place.latitude / ES_DEGREE,
                          site.place.longitude / ES_DEGREE, site.zone, error));
    if (!*zone && (!is_utc || b->options.use_zone))
        zone = site.zone[0] && (by_place || !b->options.use_zone)
                   ? site.zone
                   : es_settings_typed_zone(&b->from->settings);
    *at = b->from->settings.time;
    if (is_utc || es_csv_has(rows, TIME) || es_csv_has(rows, DATE))
        ES_TRY(es_blame(
            "utc", read_stamp(es_world_host(world), es_csv_cell(rows, DATE), clock, zone, at, error), error));
    return es_world_prepare(world, *at, error);
}

static es_status find_position(es_batch *b, const es_site *site, es_object object, es_instant at,
                               es_error *error) {
    const es_system *system = &b->from->system;
    const es_observer observer = b->has_site ? es_observer_on(system, b->from->subject, site->place, at)
                                             : es_observer_near(system, b->from->subject, (es_vec3){0}, at);
    es_position position;
    ES_TRY(es_position_of(&observer, NULL, es_site_air_at(&b->air, site->place.height_m),
                          site->place.height_m, object, &position, error));
    if (b->has_site) {
        b->cells[1].number = site->place.latitude / ES_DEGREE;
        b->cells[2].number = site->place.longitude / ES_DEGREE;
        b->cells[3].number = site->place.height_m;
    } else {
        position.az_deg = position.alt_deg = position.refracted_alt_deg = NAN;
    }
    b->cells[4].text = b->body;
    for (int i = 0; i < ES_BATCH_COLUMNS; i++) b->cells[5 + i].number = es_position_value(&position, i);
    return ES_OK;
}

static es_status find_vector(es_batch *b, es_object object, es_instant at, es_error *error) {
    const es_system *system = &b->from->system;
    const char *typed = es_csv_cell(b->rows, CENTRE);
    const bool barycentric =
        es_is_word(typed, "ssb") || es_is_word(typed, "barycentre") || es_is_word(typed, "barycenter");
    const known_object *centre = NULL;
    if (!barycentric) ES_TRY(find_object(b, "center", typed, at, &centre, error));
    if (object.system != system->id || (centre && centre->meaning.object.system != system->id))
        return es_fail(error, ES_BAD_INPUT,
                       "vectors are given between bodies of one system; leave out the center for a star");
    if (object.feature || (centre && centre->meaning.object.feature))
        return es_fail(error, ES_BAD_INPUT,
                       "vectors are given between the centres of bodies, not for places on them");
    const es_state state =
        es_state_sub(es_body_state(system, object.body, at),
                     centre ? es_body_state(system, centre->meaning.object.body, at) : (es_state){0});
    const es_vec3 p = state.position_m, v = state.velocity_m_s;
    const double metres[] = {p.x, p.y, p.z, v.x, v.y, v.z};
    b->cells[1].text = b->body;
    b->cells[2].text = centre ? centre->name : "SSB";
    for (int i = 0; i < ES_COUNT(metres); i++) b->cells[3 + i].number = metres[i] / 1e3;
    return ES_OK;
}

static es_status answer_row(es_batch *b, es_error *error) {
    const known_object *body = NULL;
    es_site site = {0};
    es_instant at;
    if (!b->gives_vectors && b->has_site) ES_TRY(read_site(b, &site, error));
    ES_TRY(read_time(b, site, &at, error));
    ES_TRY(find_object(b, "body", es_csv_has(b->rows, BODY) ? es_csv_cell(b->rows, BODY) : b->options.object,
                       at, &body, error));
    es_format(b->body, sizeof b->body, "%s", body->name);
    ES_TRY(b->gives_vectors ? find_vector(b, body->meaning.object, at, error)
                            : find_position(b, &site, body->meaning.object, at, error));
    /* To the millisecond, where a Julian date in TT has no short stamp. */
    b->cells[0].text = es_time_text(es_instant_rounded(at, 1000), b->utc);
    return ES_OK;
}

static void name_cells(es_batch *b) {
    static const es_cell of_vectors[] = {{.key = "utc"},
                                         {.key = "body"},
                                         {.key = "center"},
                                         {.key = "x_km", .decimals = 3},
                                         {.key = "y_km", .decimals = 3},
                                         {.key = "z_km", .decimals = 3},
                                         {.key = "vx_km_s", .decimals = 7},
                                         {.key = "vy_km_s", .decimals = 7},
                                         {.key = "vz_km_s", .decimals = 7}};
    static const es_cell of_places[] = {{.key = "utc"},
                                        {.key = "lat_deg", .decimals = 6},
                                        {.key = "lon_deg", .decimals = 6},
                                        {.key = "height_m", .decimals = 1},
                                        {.key = "body"}};
    b->cell_count = b->gives_vectors ? ES_COUNT(of_vectors) : ES_COUNT(of_places);
    memcpy(b->cells, b->gives_vectors ? of_vectors : of_places, b->cell_count * sizeof *b->cells);
    for (int i = 0; i < ES_BATCH_COLUMNS && !b->gives_vectors; i++)
        b->cells[b->cell_count++] =
            (es_cell){.key = es_position_columns[i].key, .decimals = es_position_columns[i].decimals};
}

static bool has_site(const es_batch *b) {
    return es_csv_has(b->rows, LATITUDE) || es_csv_has(b->rows, SITE) || b->options.use_site;
}

/* The first thing that a row would lack, or NULL. As for a single `where`, the time may be now and the site
 * the subject's centre; but not beside an unknown column, which may be one of those misspelt. */
static const char *missing_column(const es_batch *b, bool all_understood) {
    const es_csv *rows = b->rows;
    if (!es_csv_has(rows, BODY) && !b->options.object) return "body";
    if (es_csv_has(rows, LATITUDE) != es_csv_has(rows, LONGITUDE))
        return es_csv_has(rows, LATITUDE) ? "lon_deg" : "lat_deg";
    const bool has_height = es_csv_has(rows, HEIGHT) || es_csv_has(rows, HEIGHT_FT);
    if (!has_site(b) && !es_csv_has(rows, CENTRE) && (has_height || !all_understood)) return "lat_deg";
    const bool has_time = es_csv_has(rows, UTC) || es_csv_has(rows, TIME) || es_csv_has(rows, DATE);
    return has_time || b->options.use_time || all_understood ? NULL : "utc";
}

static es_status find_header(es_batch *b, es_error *error) {
    const char *missing = NULL;
    int most = 0;
    long line = 0;
    bool read;
    for (int tries = 0; tries <= ES_CSV_TITLE_LINES; tries++) {
        ES_TRY(es_csv_next_line(b->rows, &read, error));
        if (!read) break;
        ES_TRY(es_csv_read_header(b->rows, columns, COLUMNS, error));
        int found = 0;
        for (int column = 0; column < COLUMNS; column++) found += es_csv_has(b->rows, column);
        const char *lacking = missing_column(b, found == b->rows->header_cells);
        if (found > 0 && !lacking) return ES_OK;
        if (found > most) most = found, missing = lacking, line = b->rows->line_number;
    }
    static const char forms[] = "the columns are utc,lat_deg,lon_deg,height_m,body or utc,body,center";
    if (!missing)
        return es_fail(error, ES_BAD_INPUT, "it has no header after at most %d title lines; %s",
                       ES_CSV_TITLE_LINES, forms);
    return es_fail(error, ES_BAD_INPUT, "line %ld: the header has no column %s; %s", line, missing, forms);
}

es_status es_batch_begin(const es_observatory *from, const es_batch_options *options, es_stream file,
                         es_batch **batch, es_error *error) {
    es_batch *b = *batch = calloc(1, sizeof *b);
    if (!b) return es_out_of_memory(error);
    es_sized_copy(&b->options, options, options->size, sizeof b->options);
    b->from = from;
    b->air = es_site_air_of(es_observatory_subject(from), &from->settings.environment);
    es_status status = es_csv_open(file, &b->rows, error);
    if (status == ES_OK) status = find_header(b, error);
    if (status != ES_OK) return es_batch_close(b), *batch = NULL, status;
    b->gives_vectors = es_csv_has(b->rows, CENTRE);
    b->has_site = has_site(b) || from->settings.framing.arm == ES_ARM_SURFACE;
    name_cells(b);
    return ES_OK;
}

void es_batch_close(es_batch *batch) {
    if (batch) es_csv_close(batch->rows);
    free(batch);
}

const es_cell *es_batch_cells(const es_batch *batch, int *count) {
    *count = batch->cell_count;
    return batch->cells;
}

es_status es_batch_step(es_batch *batch, bool *more, es_error *error) {
    char line[ES_NUMBER_TEXT];
    for (int i = 0; i < batch->cell_count; i++) batch->cells[i].text = NULL, batch->cells[i].number = NAN;
    ES_TRY(es_csv_next_row(batch->rows, more, error));
    if (!*more) return ES_OK;
    const es_status status =
        es_pack_check(es_world_pack(batch->from->system.world), answer_row(batch, error), error);
    if (status == ES_OK) return ES_OK;
    es_format(line, sizeof line, "line %ld", batch->rows->row_line);
    return es_blame(line, status, error);
}
