#include "base/number.h"

#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The C locale is a static object in glibc and musl: this neither allocates nor fails. */
static locale_t plain_locale(void) {
    return newlocale(LC_ALL_MASK, "C", (locale_t)0);
}

int es_vformat(char *text, size_t size, const char *format, va_list arguments) {
    const locale_t plain = plain_locale();
    const locale_t before = uselocale(plain);
    const int length = vsnprintf(text, size, format, arguments);
    uselocale(before);
    freelocale(plain);
    return length;
}

int es_format(char *text, size_t size, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const int length = es_vformat(text, size, format, arguments);
    va_end(arguments);
    return length;
}

void es_append(char *text, size_t size, const char *joint, const char *format, ...) {
    if (text[0]) strncat(text, joint, size - strlen(text) - 1);
    const size_t used = strlen(text);
    va_list arguments;
    va_start(arguments, format);
    es_vformat(text + used, size - used, format, arguments);
    va_end(arguments);
}

char *es_number_text(double value, char text[ES_NUMBER_TEXT]) {
    /* Reading back is slow in WebAssembly, and a short decimal has no need of it. */
    const bool is_short = fabs(value) < 1e9 && round(value * 1e4) / 1e4 == value;
    for (int digits = 15; digits <= 17; digits++) {
        double back = 0;
        es_format(text, ES_NUMBER_TEXT, "%.*g", digits, value);
        if (is_short || (es_number_parse(text, &back) && back == value)) break;
    }
    return text;
}

/* Up to 15 digits and their power of ten are exact, so one division rounds as strtod does (Clinger 1990), in
 * a tenth of its time. Returns the number's end, or NULL for any other form. */
static const char *scan_short_decimal(const char *at, double *magnitude) {
    const char *point = NULL;
    double digits = 0, scale = 1;
    int count = 0;
    for (; (*at >= '0' && *at <= '9') || (*at == '.' && !point); at++) {
        if (*at == '.')
            point = at;
        else
            digits = 10 * digits + (*at - '0'), scale *= point ? 10 : 1, count++;
    }
    if (count == 0 || count > 15 || *at == 'e' || *at == 'E' || *at == 'x' || *at == 'X') return NULL;
    *magnitude = digits / scale;
    return at;
}

bool es_number_scan(const char **cursor, double *value) {
    static const char unicode_minus[] = "\u2212";
    const char *at = *cursor + strspn(*cursor, " \t");
    double sign = 1;
    if (strncmp(at, unicode_minus, strlen(unicode_minus)) == 0) {
        sign = -1;
        at += strlen(unicode_minus);
    } else if (*at == '-' || *at == '+') {
        sign = *at++ == '-' ? -1 : 1;
    }
    const char *short_end = scan_short_decimal(at, value);
    if (short_end) return *value *= sign, *cursor = short_end, true;
    /* strtod would also take a second sign, "nan", "inf" and hexadecimal. */
    if (strspn(at, "0123456789.") == 0) return false;
    const locale_t plain = plain_locale();
    char *end = NULL;
    const double magnitude = strtod_l(at, &end, plain);
    freelocale(plain);
    if (end == at || !isfinite(magnitude) || strspn(at, "0123456789.eE+-") < (size_t)(end - at)) return false;
    *value = sign * magnitude;
    *cursor = end;
    return true;
}

bool es_number_parse(const char *text, double *value) {
    double scanned = 0;
    if (!es_number_scan(&text, &scanned) || text[strspn(text, " \t\r\n")] != '\0') return false;
    *value = scanned;
    return true;
}

double es_significant(double value, int digits) {
    char text[ES_NUMBER_TEXT];
    es_format(text, sizeof text, "%.*g", digits, value);
    return es_number_parse(text, &value) ? value : NAN;
}
