#include "timelapse/frame_names.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { MOST_DIGITS = 9 };

/* The length of the mark at `at`, or 0. */
static size_t mark_length(const char *at, int *digits) {
    const size_t hashes = strspn(at, "#"), width = *at == '%' ? strspn(at + 1, "0123456789") : 0;
    *digits = hashes ? (int)hashes : width > 2 ? MOST_DIGITS + 1 : width ? (int)strtol(at + 1, NULL, 10) : 1;
    if (*digits > MOST_DIGITS) return 0;
    return *at == '%' && at[1 + width] == 'd' ? width + 2 : hashes;
}

es_status frame_names_parse(const char *pattern, frame_names *names, es_error *error) {
    const char *slash = strrchr(pattern, '/');
    es_status status = es_fail(
        error, ES_BAD_INPUT,
        "output: \"%.200s\" has no place for a number; give a name such as frames/sky-%%04d.png, or an .mp4",
        pattern);
    if (strlen(pattern) >= PATH_MAX - NAME_MAX || strlen(slash ? slash : pattern) > NAME_MAX - MOST_DIGITS)
        return es_fail(error, ES_BAD_INPUT, "output: \"%.80s...\" is too long for a file's name", pattern);
    for (const char *at = slash ? slash + 1 : pattern; *at;) {
        int digits = 0;
        const size_t length = mark_length(at, &digits);
        if (length) {
            snprintf(names->before, sizeof names->before, "%.*s", (int)(at - pattern), pattern);
            snprintf(names->after, sizeof names->after, "%s", at + length);
            names->digits = digits;
            status = ES_OK;
        }
        at += length ? length : 1;
    }
    return status;
}

char *frame_name(const frame_names *names, int number, char path[PATH_MAX]) {
    if (snprintf(path, PATH_MAX, "%s%0*d%s", names->before, names->digits, number, names->after) >= PATH_MAX)
        path[0] = '\0';
    return path;
}

es_status frame_names_make_folder(const frame_names *names, es_error *error) {
    char folder[PATH_MAX];
    const char *slash = strrchr(names->before, '/');
    if (!slash || slash == names->before) return ES_OK;
    snprintf(folder, sizeof folder, "%.*s", (int)(slash - names->before), names->before);
    if (mkdir(folder, 0777) == 0 || errno == EEXIST) return ES_OK;
    return es_fail(error, ES_IO, "cannot make the folder %s: %s", folder, strerror(errno));
}
