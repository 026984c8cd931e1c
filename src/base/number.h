/* Numbers to and from text, whatever locale the host program has set. */
#ifndef ES_BASE_NUMBER_H
#define ES_BASE_NUMBER_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>

#include "earthshine/fields.h"

/* snprintf with a decimal point. */
int es_format(char *text, size_t size, const char *format, ...) __attribute__((format(printf, 3, 4)));
int es_vformat(char *text, size_t size, const char *format, va_list arguments);

/* Adds to the end of `text` as much as fits in `size`. `joint` goes first, unless `text` is empty. */
void es_append(char *text, size_t size, const char *joint, const char *format, ...)
    __attribute__((format(printf, 4, 5)));

/* Reads a finite decimal number, after any spaces, and moves `*cursor` past it. Accepts a Unicode minus. */
bool es_number_scan(const char **cursor, double *value);

/* The same, where the number must be all of `text` but for spaces. */
bool es_number_parse(const char *text, double *value);

/* The double nearest to `value` written with `digits` significant ones. NAN if it is not finite. */
double es_significant(double value, int digits);

#endif
