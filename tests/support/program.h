/* Runs the built program, with no shell. Arguments are split at spaces outside single quotes. */
#ifndef TESTS_SUPPORT_PROGRAM_H
#define TESTS_SUPPORT_PROGRAM_H

#include <stddef.h>

#include <cjson/cJSON.h>

enum { MOST_WORDS = 128 };

/* Its texts last until the next run. */
typedef struct program_run {
    int exit_code; /* 128 and the signal's number if it was killed */
    const char *out, *err;
} program_run;

program_run run_program(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* The same for the program of examples/NAME.c. */
program_run run_example(const char *name, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* A line of bash, in which $earthshine is the program. */
program_run run_shell(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Adds --json, expects success and parses stdout. It lasts until the next call. */
const cJSON *ask_program(const char *format, ...) __attribute__((format(printf, 1, 2)));
/* Members that must be there. */
double json_number(const cJSON *object, const char *key);
const char *json_text(const cJSON *object, const char *key);

/* Expects exit 2, with `word` in the message. */
void expect_refused(const char *word, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* A path in a folder of this test program's own, which is removed at exit. The last eight stay valid. */
const char *scratch_path(const char *name);
/* Writes one there and returns its path. */
const char *scratch_file(const char *name, const char *text);
/* A whole file with a zero after it, for the caller to free. `size` may be NULL. */
char *file_contents(const char *path, size_t *size);

/* Splits `line` in place, and ends `words` with NULL. Returns how many there are. */
int split_words(char *line, char *words[MOST_WORDS]);

#endif
