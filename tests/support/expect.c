#include "support/expect.h"

#include <string.h>

void expect_between_at(double value, double low, double high, const char *what, const char *file, int line) {
    if (value >= low && value <= high) return;
    print_error("%s is %.12g, wanted %.12g to %.12g\n", what, value, low, high);
    _fail(file, line);
}

void expect_near_at(double value, double wanted, double tolerance, double share, const char *what,
                    const char *file, int line) {
    const double reach = tolerance + share * fabs(wanted);
    expect_between_at(value, wanted - reach, wanted + reach, what, file, line);
}

void expect_contains_at(const char *text, const char *part, const char *file, int line) {
    if (text && strstr(text, part)) return;
    print_error("\"%s\" does not contain \"%s\"\n", text ? text : "(null)", part);
    _fail(file, line);
}
