/* Replays the fuzzers' corpus, which holds their seeds and every input that once broke a parser. */
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "fuzz/targets.h"
#include "support/expect.h"
#include "support/program.h"

static int replay_file(const fuzz_target *target, const char *path, bool by_lines) {
    size_t size = 0;
    char *text = file_contents(path, &size);
    int accepted = 0;
    for (size_t at = 0; at < size;) {
        const size_t length = by_lines ? strcspn(text + at, "\n") : size;
        accepted += fuzz_run(target, (es_bytes){(uint8_t *)text + at, length});
        at += length + 1;
    }
    free(text);
    return accepted;
}

static void replay(const fuzz_target *targets) {
    for (const fuzz_target *target = targets; target->name; target++) {
        char pattern[1024];
        glob_t found;
        snprintf(pattern, sizeof pattern, TEST_SOURCE "/tests/fuzz/corpus/%s{.txt,/*}", target->name);
        assert_int_equal(glob(pattern, GLOB_BRACE, NULL, &found), 0);
        int accepted = 0;
        for (char **path = found.gl_pathv; *path; path++)
            accepted += replay_file(target, *path,
                                    strstr(*path, "corpus/") + strlen("corpus") == strrchr(*path, '/'));
        globfree(&found);
        if (!accepted) fail_msg("%s accepts none of its seeds, so it fuzzes only the refusals", target->name);
    }
}

static void typed_text_keeps_its_promises(void **state) {
    (void)state;
    replay(text_targets);
}

static void files_keep_their_promises(void **state) {
    (void)state;
    replay(file_targets);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(typed_text_keeps_its_promises),
                                       cmocka_unit_test(files_keep_their_promises)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
