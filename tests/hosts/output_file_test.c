#include "support/expect.h"

#include <dirent.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "earthshine/native.h"
#include "native/output_file.h"

static char folder[] = "/tmp/earthshine-output-XXXXXX";

static int enter_folder(void **state) {
    return !mkdtemp(folder) || chdir(folder) != 0;
}

static int remove_folder(void **state) {
    return unlink("file") != 0 || rmdir(folder) != 0;
}

static int write_old_file(void **state) {
    return es_output_write("file", "old", 3, NULL) != ES_OK;
}

static void expect_only_file(const char *text) {
    es_bytes bytes;
    expect_ok(es_file_read("file", &bytes, &error));
    assert_int_equal(bytes.size, strlen(text));
    assert_memory_equal(bytes.data, text, bytes.size);
    es_file_release(bytes);
    DIR *listing = opendir(".");
    int entries = 0;
    while (readdir(listing)) entries++;
    closedir(listing);
    assert_int_equal(entries, 3); /* with . and .. */
}

static void the_old_file_stays_until_the_commit(void **state) {
    output_file file;
    expect_ok(es_output_open(&file, "file", &error));
    fputs("abandoned", file.stream);
    es_output_abandon(&file);
    expect_only_file("old");

    expect_ok(es_output_open(&file, "file", &error));
    FILE *by_name = fopen(file.draft_path, "w");
    fputs("by name", by_name);
    fclose(by_name);
    expect_ok(es_output_commit(&file, &error));
    es_output_abandon(&file);
    expect_only_file("by name");
}

static void a_kill_in_mid_write_loses_nothing(void **state) {
    const pid_t child = fork();
    if (child == 0) {
        output_file file;
        if (es_output_open(&file, "file", NULL) != ES_OK) _exit(1);
        fputs("half", file.stream);
        fflush(file.stream);
        raise(SIGKILL);
    }
    int ending;
    waitpid(child, &ending, 0);
    assert_true(WIFSIGNALED(ending));
    expect_only_file("old");
}

/* A limit on file size fails a write just as a full disk does. */
static void a_full_disk_is_reported_and_loses_nothing(void **state) {
    static const char large[1 << 16];
    struct rlimit before;
    getrlimit(RLIMIT_FSIZE, &before);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){1000, before.rlim_max});
    es_error error;
    const es_status status = es_output_write("file", large, sizeof large, &error);
    setrlimit(RLIMIT_FSIZE, &before);
    assert_int_equal(status, ES_IO);
    expect_contains(error.message, "file: File too large");
    expect_only_file("old");
}

static void a_link_is_followed_and_permissions_are_kept(void **state) {
    assert_int_equal(chmod("file", 0600) | symlink("file", "link"), 0);
    expect_ok(es_output_write("link", "new", 3, &error));
    assert_int_equal(unlink("link"), 0);
    expect_only_file("new");
    struct stat about;
    stat("file", &about);
    assert_int_equal(about.st_mode & 0777, 0600);
}

static void a_path_that_cannot_be_a_file_is_refused_at_once(void **state) {
    static const char *const paths[][2] = {{"missing/file", "folder does not exist"},
                                           {".", "Is a directory"},
                                           {"file/below", "Not a directory"}};
    for (int index = 0; index < ES_COUNT(paths); index++) {
        output_file file;
        es_error error;
        assert_int_equal(es_output_open(&file, paths[index][0], &error), ES_IO);
        expect_contains(error.message, paths[index][1]);
        es_output_abandon(&file);
    }
    expect_only_file("old");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(the_old_file_stays_until_the_commit, write_old_file),
        cmocka_unit_test_setup(a_kill_in_mid_write_loses_nothing, write_old_file),
        cmocka_unit_test_setup(a_full_disk_is_reported_and_loses_nothing, write_old_file),
        cmocka_unit_test_setup(a_link_is_followed_and_permissions_are_kept, write_old_file),
        cmocka_unit_test_setup(a_path_that_cannot_be_a_file_is_refused_at_once, write_old_file),
    };
    return cmocka_run_group_tests(tests, enter_folder, remove_folder);
}
