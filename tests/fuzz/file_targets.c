/* The files that people bring, and the data pack. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "astro/address.h"
#include "astro/catalogue/constellations.h"
#include "astro/catalogue/deep_sky_light.h"
#include "astro/catalogue/diffuse_sky.h"
#include "astro/motion/spk.h"
#include "astro/satellites/flight.h"
#include "astro/solar/swarm.h"
#include "atmosphere/skybox.h"
#include "base/text/csv.h"
#include "camera/cube.h"
#include "earthshine/cameras.h"
#include "earthshine/files.h"
#include "earthshine/native.h"
#include "earthshine/services.h"
#include "fuzz/targets.h"
#include "image/exr.h"
#include "image/height_files.h"
#include "native/decode.h"
#include "native/input_file.h"
#include "overlay/font.h"
#include "places/site.h"
#include "support/data.h"
#include "support/orbits.h"
#include "terrain/dem.h"
#include "terrain/foreground/horizon.h"
#include "terrain/maps.h"

static bool fuzz_cube(es_bytes input) {
    es_error error = {0};
    es_cube *cube = NULL;
    if (!fuzz_accepted(es_cube_parse("a.cube", (const char *)input.data, input.size, &cube, &error), &error))
        return false;
    for (int index = 0; index < 3 * cube->side * cube->side * cube->side; index++)
        fuzz_require(isfinite(cube->values[index]), "a table is finite");
    free(cube);
    return true;
}

static bool fuzz_horizon(es_bytes input) {
    es_error error = {0};
    es_own_horizon *horizon = NULL;
    if (!fuzz_accepted(es_own_horizon_read("a.txt", input, &horizon, &error), &error)) return false;
    for (int step = 0; step < ES_HORIZON_STEPS; step++)
        fuzz_require(fabsf(horizon->altitudes[step]) < 1.571f,
                     "a horizon is between the nadir and the zenith");
    free(horizon);
    return true;
}

static bool fuzz_spk(es_bytes input) {
    es_error error = {0};
    es_spk spk;
    if (!fuzz_accepted(es_spk_open(input, &spk, &error), &error)) return false;
    for (const es_spk_segment *segment = spk.segments; segment < spk.segments + spk.segment_count; segment++)
        for (int part = 0; part <= 2; part++) {
            const double seconds =
                es_clamp(es_mix(segment->first_s, segment->last_s, part / 2.0), -1e12, 1e12);
            const es_instant at = es_instant_of_jd(ES_J2000_JD, seconds / ES_DAY_S);
            const es_spk_segment *found = es_spk_find(&spk, segment->target, at);
            es_state state;
            if (found && es_spk_state(&spk, found, at, &state))
                fuzz_require(!isnan(es_length(state.position_m)), "a position is a number");
        }
    es_spk_close(&spk);
    return true;
}

/* A line with the tile's name, and then samples, which are repeated to fill a tile. */
static bool fuzz_hgt(es_bytes input) {
    static uint8_t tile[2 * 1201 * 1201];
    char *name = (char *)input.data, *end = strchr(name, '\n');
    if (!end) return false;
    *end = 0;
    const es_bytes samples = {(uint8_t *)end + 1, input.size - (end + 1 - name)};
    for (size_t at = 0; samples.size && at < sizeof tile; at += samples.size)
        memcpy(tile + at, samples.data, samples.size < sizeof tile - at ? samples.size : sizeof tile - at);
    es_error error = {0};
    es_dem dem = {0};
    fuzz_require(!fuzz_accepted(es_dem_add(&dem, name, samples, &error), &error), "a short tile is refused");
    if (!fuzz_accepted(es_dem_add(&dem, name, (es_bytes){tile, sizeof tile}, &error), &error)) return false;
    for (int row = -1; row <= 8; row++)
        for (int column = -1; column <= 8; column++) {
            const es_dem_sample at = es_dem_at(&dem, (dem.srtm.tiles[0].south + row / 7.0) * ES_DEGREE,
                                               (dem.srtm.tiles[0].west + column / 7.0) * ES_DEGREE, 0);
            fuzz_require(at.weight >= 0 && at.weight <= 1 + 1e-9 && isfinite(at.height_m),
                         "a height is finite");
        }
    return true;
}

static bool fuzz_orbits(es_bytes input) {
    es_error error = {0};
    es_world *world = NULL;
    es_system sol;
    fuzz_require(es_world_open(test_host(), &world, &error) == ES_OK, "the target can start");
    const bool accepted = fuzz_accepted(read_orbits(world, input, &error), &error);
    fuzz_require(es_system_open(world, ES_SOL, &sol, &error) == ES_OK, "the Solar System opens");
    for (int body = sol.swarm->first_body; body < sol.body_count; body++) {
        char address[ES_ADDRESS_TEXT];
        es_position position = {.size = sizeof position};
        es_where(world, es_system_body(&sol, body)->name, (es_location){0}, 1.7e9, &position, NULL);
        if (es_where(world, es_address_format(&sol, body, address), (es_location){0}, 1.7e9, &position,
                     NULL) == ES_OK)
            fuzz_require(isfinite(position.az_deg), "an orbit gives a position");
        else
            fuzz_require(es_swarm_fault(sol.swarm, body), "a good row answers to its address");
    }
    es_world_close(world);
    return accepted;
}

static bool fuzz_satellites(es_bytes input) {
    es_error error = {0};
    es_world *world = NULL;
    fuzz_require(es_world_open(test_host(), &world, &error) == ES_OK, "the target can start");
    const bool accepted = fuzz_accepted(es_world_read_satellites(world, "a.txt", input, &error), &error);
    const es_fleet *fleet = es_world_fleet(world);
    for (es_satellite_set *set = fleet->sets; set && set < fleet->sets + fleet->set_count; set++)
        for (int days = -14; days <= 14; days += 7) {
            es_state state;
            if (es_set_state(set, es_instant_after(set->epoch, days * ES_DAY_S), &state))
                fuzz_require(isfinite(es_length(state.position_m)), "a satellite's place is finite");
        }
    es_world_close(world);
    return accepted;
}

static int file_holding(es_bytes input) {
    const int file = memfd_create("input", 0);
    fuzz_require(write(file, input.data, input.size) == (ssize_t)input.size, "the target can start");
    return file;
}

static bool fuzz_heights(es_bytes input) {
    es_error error = {0};
    es_host *host = NULL;
    es_view *view = NULL;
    fuzz_require(es_native_host_open(TEST_PACK, &host, &error) == ES_OK &&
                     es_view_open(test_world(), &view, &error) == ES_OK,
                 "the target can start");
    /* It takes over a mapped file. */
    const int file = file_holding(input);
    es_bytes mapped = {0};
    fuzz_require(es_map_file(file, &mapped), "the target can start");
    close(file);
    const bool accepted = fuzz_accepted(es_take_heights(view, host, "heights", mapped, &error), &error);
    es_view_close(view);
    es_native_host_close(host);
    return accepted;
}

static bool fuzz_photograph(es_bytes input) {
    es_error error = {0};
    es_view *view = NULL;
    char path[64];
    const int file = file_holding(input);
    snprintf(path, sizeof path, "/proc/self/fd/%d", file);
    fuzz_require(es_view_open(test_world(), &view, &error) == ES_OK, "the target can start");
    const bool accepted = fuzz_accepted(es_view_take_after_file(view, path, NULL, 0, &error), &error);
    es_view_close(view);
    close(file);
    return accepted;
}

static bool fuzz_frames(es_bytes input) {
    es_error error = {0};
    es_frames *frames = NULL;
    es_bytes rest = input;
    if (!fuzz_accepted(es_frames_open(es_stream_of(&rest), &frames, &error), &error)) return false;
    const es_setting *settings = NULL;
    int count = 0, rows = 0;
    long line = 0;
    while (fuzz_accepted(es_frames_next(frames, &settings, &count, &line, &error), &error) && settings) {
        fuzz_require(line > ++rows, "a row comes after the header");
        for (int index = 0; index < count; index++)
            fuzz_require(strlen(settings[index].key) && strlen(settings[index].value), "a setting is whole");
    }
    es_frames_close(frames);
    return rows > 0;
}

static bool fuzz_tile(es_bytes input) {
    static uint8_t pixels[4 * ES_LARGEST_TILE_PX * ES_LARGEST_TILE_PX];
    size_t size = 0;
    if (es_decode_tile(input, false, pixels, sizeof pixels, &size)) return false;
    fuzz_require(size <= sizeof pixels, "a tile fits its room");
    return !es_service_fault(es_service_named(ES_OWN_TILES), (es_bytes){pixels, size});
}

static bool fuzz_skybox(es_bytes input) {
    es_error error = {0};
    es_skybox_image image = {0};
    es_skybox_pixels pixels = {0};
    const bool is_radiance = input.size > 0 && input.data[0] == '#';
    es_status status = is_radiance ? es_skybox_image_read(&image, NULL, input, &error)
                                   : es_exr_read_skybox(input, &pixels, &error);
    if (status == ES_OK && !is_radiance) status = es_skybox_image_set(&image, &pixels, &error);
    free((void *)pixels.rgb);
    const bool accepted = fuzz_accepted(status, &error);
    fuzz_require(accepted == (image.texels != NULL), "a failure leaves the image alone");
    es_skybox_image_clear(&image);
    return accepted;
}

/* The real pack, but for its manifest and perhaps one file. */
typedef struct altered_pack {
    es_bytes manifest, file;
    char name[ES_PACK_NAME_TEXT];
} altered_pack;

static es_status read_altered(void *user, const char *name, es_bytes *bytes, es_error *error) {
    const altered_pack *pack = user;
    const bool is_manifest = strcmp(name, ES_PACK_MANIFEST) == 0;
    if (!is_manifest && strcmp(name, pack->name) != 0)
        return test_host()->read(test_host()->user, name, bytes, error);
    *bytes = is_manifest ? pack->manifest : pack->file;
    return ES_OK;
}

static void use_world(const es_world *world) {
    static const char *const NAMES[] = {"Moon", "Vega", "M31", "HIP 71683"};
    const es_pack *pack = es_world_pack(world);
    es_error error = {0};
    for (int index = 0; index < ES_COUNT(NAMES); index++)
        es_where(world, NAMES[index], (es_location){0}, 1.7e9, &(es_position){.size = sizeof(es_position)},
                 &error);
    es_site_parse(world, "Paris", &(es_site){0}, &error);
    es_figures_read(pack, &(es_figures){0}, &error);
    es_borders_read(pack, &(const es_border *){0}, &(int){0}, &error);
    es_font_open(pack, &(es_font){0}, &error);
    es_heights_open(pack, 399, &(es_heights){0}, &error);
    es_ring_profile_open(pack, 699, &(const es_ring_profile *){0}, &error);
    es_milky_way_open(pack, 0, &(es_milky_way){0}, &error);
    es_star_glow_open(pack, &(const es_star_glow *){0}, &error);
    es_deep_sky_open(pack, &(es_deep_sky){0}, &error);
}

static bool open_altered(altered_pack *pack) {
    const es_host host = {.size = sizeof host,
                          .user = pack,
                          .read = read_altered,
                          .decode = test_host()->decode,
                          .zone_offset = test_host()->zone_offset,
                          .now = test_host()->now};
    es_error error = {0};
    es_world *world = NULL;
    if (!fuzz_accepted(es_world_open(&host, &world, &error), &error)) return false;
    use_world(world);
    es_world_close(world);
    return true;
}

static bool fuzz_manifest(es_bytes input) {
    altered_pack pack = {.manifest = input};
    const es_host host = {.size = sizeof host, .user = &pack, .read = read_altered};
    es_error error = {0};
    es_pack *opened = NULL;
    if (!fuzz_accepted(es_pack_open(&host, &opened, &error), &error)) return false;
    fuzz_accepted(es_pack_read(opened, "credits.txt", &(es_bytes){0}, &error), &error);
    es_pack_close(opened);
    return true;
}

static es_bytes real_file(const char *name) {
    es_bytes bytes = {0};
    fuzz_require(test_host()->read(test_host()->user, name, &bytes, NULL) == ES_OK, "the pack is whole");
    return bytes;
}

/* A line with a file's name, and then pairs of a place in its header and a byte to put there. The checksum is
 * made to agree, so that the damage reaches the file's reader. */
static bool fuzz_pack(es_bytes input) {
    altered_pack pack = {0};
    const size_t length = strcspn((const char *)input.data, "\n");
    snprintf(pack.name, sizeof pack.name, "%.*s", (int)length, (const char *)input.data);
    if (!es_pack_has(test_pack(), pack.name)) return false;
    const es_bytes manifest = real_file(ES_PACK_MANIFEST), file = real_file(pack.name);
    char *lines = strndup((const char *)manifest.data, manifest.size), was[17], is[17];
    uint8_t *bytes = malloc(file.size);
    if (!lines || !bytes) abort();
    memcpy(bytes, file.data, file.size);
    for (size_t at = length + 1; at + 1 < input.size; at += 2)
        bytes[input.data[at] % file.size] = input.data[at + 1];
    pack.manifest = (es_bytes){(uint8_t *)lines, manifest.size};
    pack.file = (es_bytes){bytes, file.size};
    snprintf(was, sizeof was, "%016" PRIx64, es_pack_checksum(file));
    snprintf(is, sizeof is, "%016" PRIx64, es_pack_checksum(pack.file));
    char *checksum = strstr(lines, was);
    if (checksum) memcpy(checksum, is, sizeof is - 1);
    const bool accepted = open_altered(&pack);
    free(lines);
    free(bytes);
    return accepted;
}

const fuzz_target file_targets[] = {{"cube", fuzz_cube, false},
                                    {"spk", fuzz_spk, false},
                                    {"hgt", fuzz_hgt, true},
                                    {"orbits", fuzz_orbits, false},
                                    {"skybox", fuzz_skybox, false},
                                    {"manifest", fuzz_manifest, false},
                                    {"pack", fuzz_pack, true},
                                    {"horizon", fuzz_horizon, false},
                                    {"satellites", fuzz_satellites, false},
                                    {"heights", fuzz_heights, false},
                                    {"photograph", fuzz_photograph, false},
                                    {"frames", fuzz_frames, false},
                                    {"tile", fuzz_tile, false},
                                    {0}};
