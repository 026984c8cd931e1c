#include "astro/world.h"

#include <stdlib.h>
#include <string.h>

#include "astro/solar/solar.h"
#include "base/number.h"
#include "base/random.h"
#include "time/scales.h"

struct es_world {
    es_host host;
    es_pack *pack;
    es_seed seed;
    uint64_t user_ephemeris_checksum;
    es_instant time;
    char ephemeris_files[ES_RECORD_TEXT], orbit_files[ES_RECORD_TEXT], satellite_files[ES_RECORD_TEXT];
    es_solar *solar; /* apart, since its cache of open files fills while the world is only looked at */
};

static es_status fill(es_world *world, es_error *error) {
    ES_TRY(es_pack_open(&world->host, &world->pack, error));
    ES_TRY(es_solar_open(world, &world->solar, error));
    world->time = world->host.now ? es_instant_of_unix(world->host.now(world->host.user))
                                  : (es_instant){ES_J2000_JD, 0};
    return ES_OK;
}

es_status es_world_open(const es_host *host, es_world **world, es_error *error) {
    *world = NULL;
    if (!host || host->size < offsetof(es_host, decode) || !host->read)
        return es_fail(error, ES_BAD_INPUT,
                       "the host needs its `size` set to sizeof(es_host), and a `read` function");
    es_world *opened = calloc(1, sizeof *opened);
    if (!opened) return es_out_of_memory(error);
    memcpy(&opened->host, host, host->size < sizeof *host ? host->size : sizeof *host);
    opened->host.size = sizeof *host;
    opened->seed.generator = ES_GENERATOR_VERSION;
    const es_status status = fill(opened, error);
    if (status == ES_OK)
        *world = opened;
    else
        es_world_close(opened);
    return status;
}

void es_world_close(es_world *world) {
    if (!world) return;
    es_solar_close(world->solar);
    es_pack_close(world->pack);
    free(world);
}

const es_host *es_world_host(const es_world *world) {
    return &world->host;
}

es_pack *es_world_pack(const es_world *world) {
    return world->pack;
}

es_solar *es_world_solar(const es_world *world) {
    return world->solar;
}

void es_world_warn(const es_world *world, const char *format, ...) {
    if (!world->host.warn) return;
    char message[512];
    va_list arguments;
    va_start(arguments, format);
    es_vformat(message, sizeof message, format, arguments);
    va_end(arguments);
    world->host.warn(world->host.user, message);
}

void es_world_progress(const es_world *world, const char *things, int done, int total) {
    if (world->host.progress) world->host.progress(world->host.user, things, done, total);
}

es_seed es_world_seed(const es_world *world) {
    return world->seed;
}

void es_world_set_seed(es_world *world, uint64_t seed) {
    world->seed.number = seed;
}

es_status es_world_set_generator(es_world *world, int generator, es_error *error) {
    if (generator < 1 || generator > ES_GENERATOR_VERSION)
        return es_fail(error, ES_BAD_INPUT, "generator: give 1 to %d, not %d", ES_GENERATOR_VERSION,
                       generator);
    world->seed.generator = generator;
    return ES_OK;
}

es_instant es_world_time(const es_world *world) {
    return world->time;
}

static uint64_t hash_number(uint64_t hash, double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return es_hash(hash, bits);
}

/* What comes out of the C library's sines may differ in its last bit between machines, so it is left out. */
static uint64_t hash_body(uint64_t hash, const es_body *body) {
    const double numbers[] = {body->parent, body->geometric_albedo, body->orbit.periapsis_m,
                              body->orbit.eccentricity};
    for (int i = 0; i < ES_COUNT(numbers); i++) hash = hash_number(hash, (float)numbers[i]);
    return es_hash(hash, body->seed);
}

uint64_t es_world_hash(const es_world *world) {
    uint64_t hash = es_hash(world->seed.number, world->user_ephemeris_checksum);
    hash = hash_number(hash_number(hash, world->time.day), world->time.fraction);
    for (int i = 0; i < world->solar->body_count; i++) hash = hash_body(hash, &world->solar->bodies[i]);
    const es_swarm *swarm = &world->solar->swarm;
    for (int i = 0; i < swarm->count; i++)
        hash = es_hash_bytes(hash, &swarm->members[i].elements, sizeof(es_elements));
    for (int i = 0; i < world->solar->fleet.set_count; i++)
        hash = hash_number(hash, world->solar->fleet.sets[i].model.epoch.anomaly);
    return hash;
}

void es_world_record_file(es_world *world, es_file_kind kind, const char *name, es_digest digest) {
    es_record_add(kind == ES_FILE_EPHEMERIS ? world->ephemeris_files
                  : kind == ES_FILE_ORBITS  ? world->orbit_files
                                            : world->satellite_files,
                  name, digest);
}

const char *es_world_files(const es_world *world, es_file_kind kind) {
    return kind == ES_FILE_EPHEMERIS ? world->ephemeris_files
           : kind == ES_FILE_ORBITS  ? world->orbit_files
                                     : world->satellite_files;
}

es_status es_world_use_ephemeris(es_world *world, es_bytes spk, es_error *error) {
    return es_world_read_ephemeris(world, NULL, spk, error);
}

es_status es_world_read_ephemeris(es_world *world, const char *name, es_bytes spk, es_error *error) {
    const es_status added = es_ephemeris_add_kernel(&world->solar->ephemeris, spk, error);
    ES_TRY(name ? es_blame(name, added, error) : added);
    /* These files run to gigabytes, and their first blocks name the solution and list its segments. */
    const size_t telling = 1 << 20;
    es_digest digest = es_digest_of((es_bytes){spk.data, spk.size < telling ? spk.size : telling});
    digest.hash = es_hash(digest.hash, spk.size);
    world->user_ephemeris_checksum = es_hash(3 * world->user_ephemeris_checksum, digest.hash);
    es_world_record_file(world, ES_FILE_EPHEMERIS, name, digest);
    return ES_OK;
}

es_status es_world_add_minor_body(es_world *world, const es_minor_body *body, es_error *error) {
    ES_TRY(es_swarm_queue(&world->solar->swarm, body, NULL, error));
    world->solar->ephemeris.revision++;
    return es_swarm_commit(&world->solar->swarm, error);
}

unsigned es_world_revision(const es_world *world) {
    return world->solar->ephemeris.revision;
}

es_status es_world_prepare(const es_world *world, es_instant at, es_error *error) {
    return es_pack_check(world->pack, es_ephemeris_prepare(&world->solar->ephemeris, at, error), error);
}
