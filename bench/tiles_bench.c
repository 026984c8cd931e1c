/* Fifty new sites, each drawn from tiles in the cache: the time to the first whole frame, and the memory. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

#include <GLES3/gl3.h>

#include "clock.h"
#include "earthshine/headless.h"
#include "earthshine/native.h"
#include "earthshine/network.h"
#include "support/heights.h"

enum { WIDTH = 1280, HEIGHT = 720, SITES = 50, SITES_A_ROW = 10, FINEST_LEVEL = 12, MOST_KEYS = 4096 };
static const double LATITUDE_DEG = 46, FIRST_LONGITUDE_DEG = 6, STEP_DEG = 0.4;

/* Mountains that repeat in each of the finest tiles, so that one tile of a level serves for all of it. */
static double mountains(double latitude_deg, double longitude_deg) {
    const double x = ldexp(longitude_deg * M_PI / 180, FINEST_LEVEL),
                 y = ldexp(asinh(tan(latitude_deg * M_PI / 180)), FINEST_LEVEL);
    double height_m = 2000;
    for (int waves = 1; waves <= 81; waves *= 3) height_m += 700.0 / waves * sin(waves * x) * cos(waves * y);
    return round(8 * height_m) / 8;
}

static stand_in_reply tiles[FINEST_LEVEL + 1];

/* As Mapterhorn has them for the whole world. */
static void answer(const char *path, stand_in_reply *reply) {
    const long level = strtol(path + 1, NULL, 10);
    if (level <= FINEST_LEVEL) reply_with_bytes(reply, tiles[level].body, tiles[level].size);
}

static es_status fill_cache(es_host *host, es_error *error) {
    static es_service_key keys[MOST_KEYS];
    for (int site = 0, found = 0; site < SITES; site++) {
        const int count = es_service_trip_keys(es_service_named(ES_OWN_TILES), LATITUDE_DEG,
                                               FIRST_LONGITUDE_DEG + site * STEP_DEG, 0, keys, MOST_KEYS);
        ES_TRY(es_native_service_keep(host, ES_OWN_TILES, (const es_service_key *)keys,
                                      count < MOST_KEYS ? count : MOST_KEYS, &found, error));
    }
    return ES_OK;
}

static es_status draw_site(es_view *view, GLuint framebuffer, int site, es_error *error) {
    char link[128];
    snprintf(link, sizeof link, "?site=%g,%g&time=2025-06-21T10:00Z&heading=%d", LATITUDE_DEG,
             FIRST_LONGITUDE_DEG + site * STEP_DEG, site * 67 % 360);
    ES_TRY(es_view_open_picture(view, link, error));
    ES_TRY(es_view_set_json(view, "{\"size\": \"1280x720\", \"quality\": \"medium\"}", error));
    ES_TRY(es_view_draw(view, framebuffer, error));
    glFinish();
    return ES_OK;
}

static es_status tour(es_view *view, es_error *error) {
    GLuint framebuffer = 0, colour = 0;
    glGenRenderbuffers(1, &colour);
    glBindRenderbuffer(GL_RENDERBUFFER, colour);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, WIDTH, HEIGHT);
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, colour);
    puts("| Sites | A site, s | The slowest | Processor time a site, s | Peak memory, MB "
         "|\n|---|---|---|---|---|");
    for (int first = 0; first < SITES; first += SITES_A_ROW) {
        const double processor_s = seconds_on(CLOCK_PROCESS_CPUTIME_ID);
        double total_s = 0, longest_s = 0;
        for (int site = first; site < first + SITES_A_ROW; site++) {
            const double start_s = seconds_on(CLOCK_MONOTONIC);
            ES_TRY(draw_site(view, framebuffer, site, error));
            const double taken_s = seconds_on(CLOCK_MONOTONIC) - start_s;
            total_s += taken_s, longest_s = fmax(longest_s, taken_s);
        }
        struct rusage use;
        getrusage(RUSAGE_SELF, &use);
        printf("| %d to %d | %.2f | %.2f | %.2f | %ld |\n", first + 1, first + SITES_A_ROW,
               total_s / SITES_A_ROW, longest_s,
               (seconds_on(CLOCK_PROCESS_CPUTIME_ID) - processor_s) / SITES_A_ROW, use.ru_maxrss / 1024);
    }
    return ES_OK;
}

int main(void) {
    es_headless *context = NULL;
    es_host *host = NULL;
    es_world *world = NULL;
    es_view *view = NULL;
    es_error error;
    char address[128];
    for (int level = 0; level <= FINEST_LEVEL; level++)
        reply_with_ground(&tiles[level], mountains, level, 0, 0, ES_LARGEST_TILE_PX, true);
    snprintf(address, sizeof address, "%s/{z}/{x}/{y}", stand_in_start(answer));
    bool ran = es_headless_open(&context, &error) == ES_OK &&
               es_native_host_open(NULL, &host, &error) == ES_OK &&
               es_native_set_tiles(host, address, &error) == ES_OK && fill_cache(host, &error) == ES_OK;
    const int asked = stand_in_requests();
    ran = ran && es_world_open(host, &world, &error) == ES_OK &&
          es_view_open(world, &view, &error) == ES_OK && tour(view, &error) == ES_OK;
    if (ran)
        printf("The cache was filled by %d requests, and the tour made %d more.\n", asked,
               stand_in_requests() - asked);
    else
        fprintf(stderr, "%s\n", error.message);
    es_view_close(view);
    es_world_close(world);
    es_native_host_close(host);
    es_headless_close(context);
    stand_in_stop();
    return !ran;
}
