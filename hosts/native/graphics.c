#include "native/graphics.h"

#include <stdbool.h>
#include <string.h>

#include <EGL/egl.h>
#include <EGL/eglext.h>

enum { MOST_DEVICES = 16 };

static bool open_on(graphics *gl, EGLenum platform, void *device) {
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
    *gl = (graphics){display, context};
    return true;
}

static bool open_on_hardware(graphics *gl) {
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

es_status graphics_open(graphics *gl, es_error *error) {
    *gl = (graphics){0};
    if (open_on_hardware(gl) || open_on(gl, EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY)) return ES_OK;
    return es_fail(error, ES_GRAPHICS,
                   "no OpenGL ES 3.0 driver answered through EGL. Install your GPU's driver, or Mesa's "
                   "software one: sudo apt-get install libegl-mesa0 libgl1-mesa-dri libgles2");
}

/* The display stays initialised: other threads may share it, and unloading the driver confuses leak checkers.
 */
void graphics_close(graphics *gl) {
    if (!gl->context) return;
    eglMakeCurrent(gl->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(gl->display, gl->context);
    eglReleaseThread();
    *gl = (graphics){0};
}
