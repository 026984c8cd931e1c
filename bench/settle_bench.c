/* How the live view settles: its first frame and its last against the photograph, and what the frames between
 * them cost beside a moving one. Arguments name presets; by default, six. */
#include <math.h>
#include <stdio.h>

#include <GLES3/gl3.h>

#include "clock.h"
#include "earthshine/earthshine.h"
#include "earthshine/headless.h"
#include "earthshine/native.h"

enum { WIDTH = 1280, HEIGHT = 720, MOVING_FRAMES = 10 };

typedef uint8_t picture[HEIGHT][4 * WIDTH];
static picture moving, settled, still; /* the first two have their bottom row first */

static double psnr_db(picture frame) {
    double squares = 0;
    for (int y = 0; y < HEIGHT; y++)
        for (int at = 0; at < 4 * WIDTH; at++) squares += pow(frame[HEIGHT - 1 - y][at] - still[y][at], 2);
    return 10 * log10(255.0 * 255 * 3 * WIDTH * HEIGHT / squares);
}

/* `frame_s` comes in as the last frame's time, and goes out as this one's. */
static es_status draw(es_view *view, GLuint framebuffer, double *frame_s, es_error *error) {
    const double start = seconds_on(CLOCK_MONOTONIC);
    es_view_advance(view, *frame_s);
    ES_TRY(es_view_draw(view, framebuffer, error));
    glFinish();
    *frame_s = seconds_on(CLOCK_MONOTONIC) - start;
    return ES_OK;
}

static es_status settle(es_view *view, GLuint framebuffer, const char *preset, es_error *error) {
    char link[128];
    snprintf(link, sizeof link, "?preset=%s&noise=off", preset);
    ES_TRY(es_view_open_picture(view, link, error));
    ES_TRY(es_view_set_json(view, "{\"size\": \"1280x720\", \"quality\": \"medium\"}", error));
    double frame_s = 0, moving_s = INFINITY, total_s = 0, longest_s = 0;
    for (int frame = 0; frame < MOVING_FRAMES; frame++) {
        es_view_look(view, frame % 2 ? 2 : -2, 0);
        ES_TRY(draw(view, framebuffer, &frame_s, error));
        moving_s = fmin(moving_s, frame_s);
    }
    glReadPixels(0, 0, WIDTH, HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE, moving);
    int frames = 0;
    for (; es_view_wants_frame(view); frames++) {
        ES_TRY(draw(view, framebuffer, &frame_s, error));
        total_s += frame_s;
        longest_s = fmax(longest_s, frame_s);
    }
    glReadPixels(0, 0, WIDTH, HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE, settled);
    ES_TRY(es_view_set(view, "quality", "high", error));
    ES_TRY(es_view_photograph(view, WIDTH, HEIGHT, still[0], error));
    printf("| `%s` | %.0f | %.0f | %.1f | %.0f | %.0f | %.0f |\n", preset, psnr_db(moving), psnr_db(settled),
           total_s, 1e3 * moving_s, 1e3 * total_s / frames, 1e3 * longest_s);
    return ES_OK;
}

static es_status run(es_view *view, const char *const *presets, es_error *error) {
    GLuint framebuffer = 0, colour = 0;
    glGenRenderbuffers(1, &colour);
    glBindRenderbuffer(GL_RENDERBUFFER, colour);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, WIDTH, HEIGHT);
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, colour);
    puts("| View | Moving, dB | Settled, dB | Settles in, s | A moving frame, ms | A refining one | The "
         "longest |\n"
         "|---|---|---|---|---|---|---|");
    for (; *presets; presets++) ES_TRY(settle(view, framebuffer, *presets, error));
    return ES_OK;
}

int main(int count, char **arguments) {
    static const char *const USUAL[] = {"blue-marble", "saturn",      "milky-way", "moon-base",
                                        "cumulus",     "star-trails", NULL};
    es_headless *context = NULL;
    es_host *host = NULL;
    es_world *world = NULL;
    es_view *view = NULL;
    es_error error;
    const bool ran =
        es_headless_open(&context, &error) == ES_OK && es_native_host_open(NULL, &host, &error) == ES_OK &&
        es_world_open(host, &world, &error) == ES_OK && es_view_open(world, &view, &error) == ES_OK &&
        run(view, count > 1 ? (const char *const *)arguments + 1 : USUAL, &error) == ES_OK;
    if (!ran) fprintf(stderr, "%s\n", error.message);
    es_view_close(view);
    es_world_close(world);
    es_native_host_close(host);
    es_headless_close(context);
    return !ran;
}
