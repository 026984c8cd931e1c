#include "astro/satellites/fleet.h"

#include <string.h>

#include "astro/brightness.h"
#include "astro/satellites/flight.h"
#include "astro/satellites/names.h"
#include "astro/solar/solar.h"
#include "astro/world.h"
#include "base/grow.h"
#include "base/number.h"
#include "base/text/match.h"

/* It is drawn as a sphere of this albedo, a usual one for spacecraft, and as large as its light then needs.
 */
static const double ALBEDO = 0.2;

es_fleet *es_world_fleet(const es_world *world) {
    return &es_world_solar(world)->fleet;
}

void es_fleet_close(es_fleet *fleet) {
    for (int i = 0; i < fleet->count; i++) free(fleet->satellites[i].body), free(fleet->satellites[i].fault);
    free(fleet->satellites);
    free(fleet->sets);
    es_hash_index_release(&fleet->by_number);
}

int es_fleet_numbered(const es_fleet *fleet, int number) {
    int cursor = 0, body = -1;
    es_hash_index_next(&fleet->by_number, (uint32_t)number, &cursor, &body);
    return body;
}

es_satellite_set *es_satellite_set_at(const es_fleet *fleet, int body, es_instant at) {
    es_satellite_set *nearest = NULL;
    for (int set = es_satellite_of(fleet, body)->last_set; set >= 0; set = fleet->sets[set].earlier)
        if (!nearest || fabs(es_seconds_between(fleet->sets[set].epoch, at)) <
                            fabs(es_seconds_between(nearest->epoch, at)))
            nearest = &fleet->sets[set];
    return nearest;
}

/* For those that the pack's table lacks. The first three are Mallama's means at 1,000 km (2020 to 2023), less
 * about one magnitude for full phase. The rest are round figures for the table's own kinds. */
static float usual_vmag(const char *name) {
    static const struct {
        const char *part;
        float vmag;
    } kinds[] = {{"TIANHE", 0}, {"STARLINK", 6}, {"ONEWEB", 6.2F}, {" DEB", 8.5F}, {" R/B", 4.5F}};
    for (int i = 0; i < ES_COUNT(kinds); i++)
        if (strstr(name, kinds[i].part)) return kinds[i].vmag;
    return 6;
}

static int compare_number(const void *number, const void *entry) {
    return *(const int *)number - (int)(*(const uint32_t *)entry >> 8);
}

static void describe(es_satellite *satellite, const es_satellite_row *row, es_bytes magnitudes) {
    if (row->name[0]) memcpy(satellite->name, row->name, sizeof row->name);
    if (row->launch[0]) memcpy(satellite->launch, row->launch, sizeof row->launch);
    if (!satellite->name[0]) es_satellite_usual_name(row->number, satellite->name);
    es_satellite_index_names(satellite);
    const uint32_t *known = bsearch(&row->number, magnitudes.data, magnitudes.size / sizeof *known,
                                    sizeof *known, compare_number);
    satellite->is_measured = known;
    satellite->standard_vmag =
        known ? (float)(ES_BRIGHTEST_STANDARD_VMAG + (*known & 255) / 10.0) : usual_vmag(satellite->name);
}

static void fill_body(es_fleet *fleet, int index) {
    const es_satellite *satellite = es_satellite_of(fleet, index);
    es_satellite_set *set = &fleet->sets[satellite->last_set];
    es_body *body = satellite->body;
    *body = (es_body){.kind = ES_SATELLITE,
                      .parent = ES_EARTH,
                      .assumed = ES_ASSUMED_SIZE | ES_ASSUMED_ALBEDO | ES_ASSUMED_COLOUR | ES_ASSUMED_POLE |
                                 ES_ASSUMED_DAY,
                      .motion = {.kind = ES_MOTION_SATELLITE, .centre = ES_EARTH},
                      .orbit = es_satellite_conic(fleet, set, set->epoch),
                      .surface = ES_SURFACE_ROCK,
                      .geometric_albedo = ALBEDO,
                      .tint = es_grey(1),
                      .absolute_vmag = satellite->standard_vmag + 5 * log10(ES_AU_M / ES_STANDARD_RANGE_M)};
    const double radius_m = es_radius_of_absolute_vmag(body->absolute_vmag, ALBEDO);
    body->radii_m = (es_vec3){radius_m, radius_m, radius_m};
    body->spin = (es_spin){body->orbit.icrf_to_plane.row[2], 0, set->model.epoch.motion / 60};
    memcpy(body->name, satellite->name, sizeof body->name);
    es_format(body->designation, sizeof body->designation, "NORAD %d", satellite->number);
    es_format(body->path, sizeof body->path, ES_SATELLITE_PATH "%d", satellite->number);
    body->seed = es_seed_of_path(body->path);
}

es_status es_fleet_promote(es_fleet *fleet, int body, es_error *error) {
    es_satellite *satellite = es_satellite_of(fleet, body);
    if (satellite->body) return ES_OK;
    if (satellite->last_set < 0)
        return es_fail(error, ES_BAD_INPUT, "the elements of %s could not be read from %s", satellite->name,
                       satellite->fault ? satellite->fault : "their file");
    satellite->body = malloc(sizeof *satellite->body);
    if (!satellite->body) return es_out_of_memory(error);
    fill_body(fleet, body);
    return ES_OK;
}

static void add_row(es_fleet *fleet, const es_satellite_row *row, es_bytes magnitudes) {
    int body = es_fleet_numbered(fleet, row->number);
    if (body >= 0 && row->fault) return;
    if (body < 0) {
        body = ES_FIRST_SATELLITE + fleet->count;
        fleet->satellites[fleet->count++] = (es_satellite){
            .number = row->number, .last_set = -1, .fault = row->fault ? strdup(row->fault) : NULL};
        es_hash_index_add(&fleet->by_number, (uint32_t)row->number, body);
    }
    es_satellite *satellite = es_satellite_of(fleet, body);
    describe(satellite, row, magnitudes);
    if (row->fault) return;
    es_satellite_set *set = es_satellite_set_at(fleet, body, row->epoch);
    if (!set || fabs(es_seconds_between(set->epoch, row->epoch)) > 0.001) {
        set = &fleet->sets[fleet->set_count];
        set->earlier = satellite->last_set;
        satellite->last_set = fleet->set_count++;
    }
    set->epoch = row->epoch;
    es_sgp4_begin(&set->model, &row->elements);
    if (satellite->body) fill_body(fleet, body);
}

es_status es_fleet_add(const es_world *world, const es_satellite_row *rows, int count, es_error *error) {
    es_fleet *fleet = es_world_fleet(world);
    es_bytes magnitudes;
    ES_TRY(es_pack_read(es_world_pack(world), ES_SATELLITE_MAGNITUDES, &magnitudes, error));
    es_satellite *satellites =
        es_grow(fleet->satellites, &fleet->capacity, fleet->count + count, sizeof *satellites);
    if (satellites) fleet->satellites = satellites;
    es_satellite_set *sets =
        es_grow(fleet->sets, &fleet->set_capacity, fleet->set_count + count, sizeof *sets);
    if (sets) fleet->sets = sets;
    if (!satellites || !sets || !es_hash_index_reserve(&fleet->by_number, count))
        return es_out_of_memory(error);
    for (int i = 0; i < count; i++)
        if (rows[i].number > 0) add_row(fleet, &rows[i], magnitudes);
    es_world_solar(world)->ephemeris.revision++;
    return ES_OK;
}
