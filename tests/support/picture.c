#include "support/picture.h"

#include <stdlib.h>

#include "api/view.h"
#include "base/colour.h"
#include "base/number.h"
#include "earthshine/headless.h"
#include "rig/solve.h"
#include "settings/picture.h"
#include "support/data.h"
#include "support/expect.h"
#include "support/program.h"

static es_headless *gl;
static es_view *camera; /* one for all pictures, so that each shader is compiled once */

const es_world *shared_world(void) {
    return test_world();
}

static void close_graphics(void) {
    es_view_close(camera);
    es_headless_close(gl);
}

void use_graphics(void) {
    if (gl) return;
    shared_world(); /* first, so that it is closed after the camera */
    expect_ok(es_headless_open(&gl, &error));
    atexit(close_graphics);
}

static const es_observatory *solve(const char *format, va_list arguments) {
    static es_request request;
    static es_observatory observatory;
    char line[4096], *words[MOST_WORDS];
    es_vformat(line, sizeof line, format, arguments);
    const int count = split_words(line, words);
    assert_int_equal(count % 2, 0);
    es_request_begin(&request, NULL, ES_SCOPE_VIEWER);
    for (int i = 0; i + 1 < count; i += 2) {
        const char *key = words[i] + 2, *text = words[i + 1];
        if (!es_is_word(key, "preset") && !es_is_word(key, "picture")) {
            expect_ok(es_request_set(&request, key, text, &error));
            continue;
        }
        if (es_is_word(key, "preset")) expect_ok(es_preset_text(text, &text, &error));
        expect_ok(es_picture_open(text, &request, &error));
        expect_ok(es_request_solve(&request, shared_world(), &observatory, &error));
        es_request_begin(&request, &observatory.settings, ES_SCOPE_VIEWER);
    }
    request.sizes = true;
    expect_ok(es_request_solve(&request, shared_world(), &observatory, &error));
    return &observatory;
}

const es_observatory *observatory_of(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const es_observatory *observatory = solve(format, arguments);
    va_end(arguments);
    return observatory;
}

es_view *open_view(const char *format, ...) {
    es_view *view = NULL;
    expect_ok(es_view_open(shared_world(), &view, &error));
    va_list arguments;
    va_start(arguments, format);
    es_view_adopt(view, solve(format, arguments));
    view->picture.settings.terrain.dem = &view->heights;
    va_end(arguments);
    return view;
}

test_picture take_picture(const char *format, ...) {
    use_graphics();
    if (!camera) expect_ok(es_view_open(shared_world(), &camera, &error));
    va_list arguments;
    va_start(arguments, format);
    es_view_adopt(camera, solve(format, arguments));
    va_end(arguments);
    const int width = camera->picture.settings.width, height = camera->picture.settings.height;
    const test_picture picture = {width, height, calloc((size_t)width * height, 4 * sizeof(float))};
    expect_ok(es_view_photograph_floats(camera, width, height, picture.rgba, &error));
    return picture;
}

void release_picture(test_picture *picture) {
    free(picture->rgba);
    picture->rgba = NULL;
}

es_rgb picture_pixel(const test_picture *picture, int x, int y) {
    assert_true(x >= 0 && x < picture->width && y >= 0 && y < picture->height);
    const float *pixel = picture->rgba + 4 * ((size_t)y * picture->width + x);
    return (es_rgb){pixel[0], pixel[1], pixel[2]};
}

double picture_luminance(const test_picture *picture, int x, int y) {
    return es_luminance(picture_pixel(picture, x, y));
}

double picture_total(const test_picture *picture) {
    double total = 0;
    for (int y = 0; y < picture->height; y++)
        for (int x = 0; x < picture->width; x++) total += picture_luminance(picture, x, y);
    return total;
}
