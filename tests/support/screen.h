/* A framebuffer for a live view to draw into, made with GL itself as a host would. */
#ifndef TESTS_SUPPORT_SCREEN_H
#define TESTS_SUPPORT_SCREEN_H

#include "earthshine/earthshine.h"

typedef struct test_screen {
    int width, height;
    unsigned framebuffer, texture;
    uint8_t *rgba; /* from screen_read, with the top row first */
} test_screen;

/* In the shared context. */
test_screen screen_open(int width, int height);
void screen_close(test_screen *screen);
const uint8_t *screen_read(test_screen *screen);

/* Advances and draws until the view wants no more, and returns how many frames that took. */
int screen_settle(test_screen *screen, es_view *view);

#endif
