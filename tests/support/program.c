#include "support/program.h"

#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <spawn.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/number.h"
#include "support/expect.h"

enum { LONGEST_LINE = 16384, KEPT_PATHS = 8 };

static char scratch_folder[PATH_MAX / 2];
static char *last_out, *last_err;
static cJSON *last_answer;

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

static void remove_scratch(void) {
    nftw(scratch_folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

static void path_in_scratch(const char *name, char path[PATH_MAX]) {
    if (!scratch_folder[0]) {
        es_format(scratch_folder, sizeof scratch_folder, "%s/earthshine-test-XXXXXX", P_tmpdir);
        assert_non_null(mkdtemp(scratch_folder));
        atexit(remove_scratch);
    }
    es_format(path, PATH_MAX, "%s/%s", scratch_folder, name);
}

const char *scratch_path(const char *name) {
    static char paths[KEPT_PATHS][PATH_MAX];
    static int used;
    char *path = paths[used++ % KEPT_PATHS];
    path_in_scratch(name, path);
    return path;
}

const char *scratch_file(const char *name, const char *text) {
    const char *path = scratch_path(name);
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_true(fputs(text, file) >= 0);
    assert_int_equal(fclose(file), 0);
    return path;
}

char *file_contents(const char *path, size_t *size) {
    FILE *file = fopen(path, "rb");
    if (!file) fail_msg("cannot open %s", path);
    assert_int_equal(fseek(file, 0, SEEK_END), 0);
    const size_t length = (size_t)ftell(file);
    rewind(file);
    char *contents = calloc(length + 1, 1);
    assert_int_equal(fread(contents, 1, length, file), length);
    fclose(file);
    if (size) *size = length;
    return contents;
}

int split_words(char *line, char *words[MOST_WORDS]) {
    int count = 0;
    for (char *at = line + strspn(line, " "); *at; at += strspn(at, " ")) {
        assert_true(count < MOST_WORDS - 1);
        const bool quoted = *at == '\'';
        words[count++] = at += quoted;
        at += strcspn(at, quoted ? "'" : " ");
        if (*at) *at++ = '\0';
    }
    words[count] = NULL;
    return count;
}

static program_run run_words(char *const words[]) {
    char out[PATH_MAX], err[PATH_MAX];
    path_in_scratch(".stdout", out);
    path_in_scratch(".stderr", err);
    setenv("EARTHSHINE_DATA", TEST_PACK, 0);

    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, out, O_WRONLY | O_CREAT | O_TRUNC, 0600);
    posix_spawn_file_actions_addopen(&files, STDERR_FILENO, err, O_WRONLY | O_CREAT | O_TRUNC, 0600);
    pid_t child = 0;
    int status = 0;
    assert_int_equal(posix_spawnp(&child, words[0], &files, NULL, words, environ), 0);
    assert_int_equal(waitpid(child, &status, 0), child);
    posix_spawn_file_actions_destroy(&files);

    free(last_out);
    free(last_err);
    last_out = file_contents(out, NULL);
    last_err = file_contents(err, NULL);
    return (program_run){WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), last_out,
                         last_err};
}

static program_run run_line(char *program, const char *format, va_list arguments, char *extra) {
    char line[LONGEST_LINE], *words[MOST_WORDS + 2] = {program};
    assert_true(es_vformat(line, sizeof line, format, arguments) < (int)sizeof line);
    words[1 + split_words(line, words + 1)] = extra;
    return run_words(words);
}

program_run run_shell(const char *format, ...) {
    char line[LONGEST_LINE];
    va_list arguments;
    va_start(arguments, format);
    assert_true(es_vformat(line, sizeof line, format, arguments) < (int)sizeof line);
    va_end(arguments);
    setenv("earthshine", TEST_PROGRAM, 1);
    return run_words((char *[]){"bash", "-c", line, NULL});
}

program_run run_program(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const program_run run = run_line(TEST_PROGRAM, format, arguments, NULL);
    va_end(arguments);
    return run;
}

program_run run_example(const char *name, const char *format, ...) {
    char path[PATH_MAX];
    es_format(path, sizeof path, "%.*s/examples/%s",
              (int)(strlen(TEST_PROGRAM) - strlen(strrchr(TEST_PROGRAM, '/'))), TEST_PROGRAM, name);
    va_list arguments;
    va_start(arguments, format);
    const program_run run = run_line(path, format, arguments, NULL);
    va_end(arguments);
    return run;
}

const cJSON *ask_program(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const program_run run = run_line(TEST_PROGRAM, format, arguments, "--json");
    va_end(arguments);
    if (run.exit_code != 0) fail_msg("`%s` exited %d: %s", format, run.exit_code, run.err);
    cJSON_Delete(last_answer);
    last_answer = cJSON_ParseWithOpts(run.out, NULL, true);
    if (!last_answer) fail_msg("`%s` printed no single JSON value: %s", format, run.out);
    return last_answer;
}

void expect_refused(const char *word, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const program_run run = run_line(TEST_PROGRAM, format, arguments, NULL);
    va_end(arguments);
    if (run.exit_code != 2) fail_msg("`%s` exited %d, not 2: %s", format, run.exit_code, run.err);
    expect_contains(run.err, word);
}

double json_number(const cJSON *object, const char *key) {
    const cJSON *member = cJSON_GetObjectItemCaseSensitive(object, key);
    if (!cJSON_IsNumber(member)) fail_msg("no number called %s", key);
    return cJSON_GetNumberValue(member);
}

const char *json_text(const cJSON *object, const char *key) {
    const cJSON *member = cJSON_GetObjectItemCaseSensitive(object, key);
    if (!cJSON_IsString(member)) fail_msg("no text called %s", key);
    return cJSON_GetStringValue(member);
}
