/* cmocka, with assertions for floating point that fail on NaN. */
#ifndef TESTS_SUPPORT_EXPECT_H
#define TESTS_SUPPORT_EXPECT_H

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "earthshine/status.h"

void expect_between_at(double value, double low, double high, const char *what, const char *file, int line);
void expect_near_at(double value, double wanted, double tolerance, double share, const char *what,
                    const char *file, int line);
void expect_contains_at(const char *text, const char *part, const char *file, int line);

#define expect_between(value, low, high) expect_between_at(value, low, high, #value, __FILE__, __LINE__)
#define expect_near(value, wanted, tolerance)                                                                \
    expect_near_at(value, wanted, tolerance, 0, #value, __FILE__, __LINE__)
/* Within a share of the wanted value. */
#define expect_close(value, wanted, share) expect_near_at(value, wanted, 0, share, #value, __FILE__, __LINE__)
#define expect_contains(text, part) expect_contains_at(text, part, __FILE__, __LINE__)

/* `call` passes `&error`, which this declares. */
#define expect_ok(call)                                                                                      \
    do {                                                                                                     \
        es_error error = {0};                                                                                \
        if ((call) != ES_OK) fail_msg("%s: %s", #call, error.message);                                       \
    } while (0)

#endif
