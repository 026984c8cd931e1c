#include "support/screen.h"

#include <stdlib.h>

#include <GLES3/gl3.h>

#include "support/expect.h"
#include "support/picture.h"

test_screen screen_open(int width, int height) {
    use_graphics();
    test_screen screen = {width, height, .rgba = calloc((size_t)width * height, 4)};
    assert_non_null(screen.rgba);
    glGenTextures(1, &screen.texture);
    glBindTexture(GL_TEXTURE_2D, screen.texture);
    glTexStorage2D(GL_TEXTURE_2D, 1, GL_RGBA8, width, height);
    glGenFramebuffers(1, &screen.framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, screen.framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, screen.texture, 0);
    return screen;
}

void screen_close(test_screen *screen) {
    glDeleteFramebuffers(1, &screen->framebuffer);
    glDeleteTextures(1, &screen->texture);
    free(screen->rgba);
}

const uint8_t *screen_read(test_screen *screen) {
    glBindFramebuffer(GL_FRAMEBUFFER, screen->framebuffer);
    for (int row = 0; row < screen->height; row++)
        glReadPixels(0, screen->height - 1 - row, screen->width, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                     screen->rgba + (size_t)4 * row * screen->width);
    return screen->rgba;
}

int screen_settle(test_screen *screen, es_view *view) {
    enum { MOST_FRAMES = 2000 };
    int frames = 0;
    for (; es_view_wants_frame(view); frames++) {
        assert_true(frames < MOST_FRAMES);
        es_view_advance(view, 0.05);
        expect_ok(es_view_draw(view, screen->framebuffer, &error));
        glFinish();
    }
    return frames;
}
