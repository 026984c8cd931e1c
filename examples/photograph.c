/* Takes a picture from fields given as JSON, with no display, and prints its link.
 *
 *     photograph '{"at": "Saturn", "phase": 60, "focal": 85}' saturn.png
 */
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <earthshine/earthshine.h>
#include <earthshine/native.h>
#include <png.h>
#include <stdio.h>

enum { WIDTH = 480, HEIGHT = 270 };

/* With no context current, es_view_photograph says so. */
static void make_context_current(void) {
    static const EGLint version_3[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    eglInitialize(display, NULL, NULL);
    eglMakeCurrent(display, NULL, NULL, eglCreateContext(display, EGL_NO_CONFIG_KHR, NULL, version_3));
}

int main(int count, char **arguments) {
    static uint8_t rgba[HEIGHT * WIDTH * 4];
    es_host *host = NULL;
    es_world *world = NULL;
    es_view *view = NULL;
    es_error error = {ES_IO, "give the fields as JSON, and a PNG file that can be written"};
    png_image image = {
        .version = PNG_IMAGE_VERSION, .width = WIDTH, .height = HEIGHT, .format = PNG_FORMAT_RGBA};

    make_context_current();
    const bool taken = count == 3 && es_native_host_open(NULL, &host, &error) == ES_OK &&
                       es_world_open(host, &world, &error) == ES_OK &&
                       es_view_open(world, &view, &error) == ES_OK &&
                       es_view_set_json(view, arguments[1], &error) == ES_OK &&
                       es_view_photograph(view, WIDTH, HEIGHT, rgba, &error) == ES_OK &&
                       png_image_write_to_file(&image, arguments[2], 0, rgba, 0, NULL);
    fprintf(taken ? stdout : stderr, "%s\n", taken ? es_view_link(view) : error.message);

    es_view_close(view);
    es_world_close(world);
    es_native_host_close(host);
    return !taken;
}
