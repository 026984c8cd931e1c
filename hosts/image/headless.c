#include "earthshine/headless.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include <EGL/egl.h>
#include <EGL/eglext.h>

enum { MOST_DEVICES = 16 };

struct es_headless {
    EGLDisplay display;
    EGLContext context;
};

static bool open_on(es_headless *gl, EGLenum platform, void *device) {
    EGLDisplay display = eglGetPlatformDisplay(platform, device, NULL);
    if (display == EGL_NO_DISPLAY || !eglInitialize(display, NULL, NULL) || !eglBindAPI(EGL_OPENGL_ES_API))
        return false;
    const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version);
    if (context == EGL_NO_CONTEXT) return false;
    if (!eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context)) {
        eglDestroyContext(display, context);
        return false;
    }
    *gl = (es_headless){display, context};
    return true;
}

static bool open_on_hardware(es_headless *gl) {
    const PFNEGLQUERYDEVICESEXTPROC list = (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    const PFNEGLQUERYDEVICESTRINGEXTPROC describe =
        (PFNEGLQUERYDEVICESTRINGEXTPROC)eglGetProcAddress("eglQueryDeviceStringEXT");
    EGLDeviceEXT devices[MOST_DEVICES];
    EGLint count = 0;
    if (!list || !describe || !list(MOST_DEVICES, devices, &count)) return false;
    for (EGLint index = 0; index < count; index++) {
        const char *extensions = describe(devices[index], EGL_EXTENSIONS);
        const bool software = extensions && strstr(extensions, "EGL_MESA_device_software");
        if (!software && open_on(gl, EGL_PLATFORM_DEVICE_EXT, devices[index])) return true;
    }
    return false;
}

es_status es_headless_open(es_headless **context, es_error *error) {
    es_headless *gl = *context = malloc(sizeof *gl);
    if (!gl) return es_out_of_memory(error);
    if (open_on_hardware(gl) || open_on(gl, EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY)) return ES_OK;
    free(gl);
    *context = NULL;
    return es_fail(error, ES_GRAPHICS,
                   "no OpenGL ES 3.0 driver answered through EGL. Install your GPU's driver, or Mesa's "
                   "software one: sudo apt-get install libegl-mesa0 libgl1-mesa-dri libgles2");
}

/* The display stays initialised: threads may share it, and unloading the driver confuses leak checkers. */
void es_headless_close(es_headless *gl) {
    if (!gl) return;
    eglMakeCurrent(gl->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(gl->display, gl->context);
    eglReleaseThread();
    free(gl);
}
