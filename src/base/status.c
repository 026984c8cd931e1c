#include "earthshine/status.h"

#include <stdarg.h>
#include <string.h>

#include "base/number.h"

void es_describe(es_error *error, es_status status, const char *format, ...) {
    if (!error) return;
    char message[sizeof error->message]; /* an argument may be the message that this one replaces */
    va_list arguments;
    va_start(arguments, format);
    es_vformat(message, sizeof message, format, arguments);
    va_end(arguments);
    error->status = status;
    memcpy(error->message, message, strlen(message) + 1);
}

es_status es_blame(const char *name, es_status status, es_error *error) {
    return status == ES_BAD_INPUT && error ? es_fail(error, status, "%s: %s", name, error->message) : status;
}
