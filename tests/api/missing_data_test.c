/* No answer is given without a file of the pack that it needed. */
#include "support/expect.h"

#include <stdio.h>
#include <string.h>

#include "earthshine/almanac.h"
#include "earthshine/atlas.h"
#include "support/data.h"

enum { MOST_FILES = 32 };

/* The files that a question read from a whole pack, and the one that is now cut short. */
static struct {
    char names[MOST_FILES][64];
    int count;
    const char *cut;
} files;

static es_status read_cut(void *user, const char *name, es_bytes *bytes, es_error *error) {
    ES_TRY(test_host()->read(user, name, bytes, error));
    if (files.cut && strcmp(name, files.cut) == 0) bytes->size /= 2;
    if (files.cut && strcmp(name, files.cut) == 0 && strcmp(name, "manifest.txt") == 0)
        while (bytes->data[bytes->size - 1] != '\n') bytes->size--;
    int index = 0;
    while (index < files.count && strcmp(files.names[index], name) != 0) index++;
    if (!files.cut && index == files.count && index < MOST_FILES)
        snprintf(files.names[files.count++], sizeof files.names[0], "%s", name);
    return ES_OK;
}

typedef struct question {
    const char *function, *text;
} question;

static es_status ask_view(es_view *view, question asked, es_error *error) {
    const char *answer = NULL;
    if (strcmp(asked.function, "set") == 0) return es_view_set_json(view, asked.text, error);
    if (strcmp(asked.function, "find") == 0) return es_view_find(view, asked.text, 5, &answer, error);
    if (strcmp(asked.function, "record") == 0) return es_view_record(view, asked.text, &answer, error);
    return es_view_call(view, asked.function, asked.text, &answer, error);
}

static es_status ask(question asked, es_error *error) {
    es_host host = *test_host();
    host.read = read_cut;
    es_world *world = NULL;
    es_view *view = NULL;
    char *answer = NULL;
    ES_TRY(es_world_open(&host, &world, error));
    const bool of_world = strncmp(asked.function, "ask", 3) == 0;
    es_status status = !of_world ? es_view_open(world, &view, error)
                       : strcmp(asked.function, "ask_where") == 0
                           ? es_ask_where(world, asked.text, &answer, error)
                           : es_ask_almanac(world, asked.text, &answer, error);
    if (view) status = ask_view(view, asked, error);
    es_answer_free(answer);
    es_view_close(view);
    es_world_close(world);
    return status;
}

static void each_file_that_a_question_reads_is_named_when_it_is_cut(void **state) {
    static const question QUESTIONS[] = {
        {"ask_where", "{\"object\": \"Moon\", \"site\": \"30,90\", \"time\": \"1950-03-08\"}"},
        {"ask_where", "{\"object\": \"M31\", \"site\": \"Graz\"}"},
        {"ask_almanac", "{\"site\": \"30,90\", \"date\": \"2025-03-08\", \"object\": \"Vega\"}"},
        {"set", "{\"at\": \"Moon\", \"distance\": \"1.2r\"}"},
        {"set", "{\"site\": \"Graz\", \"aim\": \"M31\", \"fill\": 0.5}"},
        {"find", "andro"},
        {"record", "Betelgeuse"},
        {"almanac", "{\"site\": \"30,90\", \"date\": \"2025-03-08\"}"}};
    for (int i = 0; i < ES_COUNT(QUESTIONS); i++) {
        files.count = 0, files.cut = NULL;
        expect_ok(ask(QUESTIONS[i], &error));
        assert_in_range(files.count, 2, MOST_FILES - 1);
        for (int file = 0; file < files.count; file++) {
            es_error error = {0};
            files.cut = files.names[file];
            if (ask(QUESTIONS[i], &error) != ES_BAD_DATA)
                fail_msg("%s did without %s", QUESTIONS[i].text, files.cut);
            expect_contains(error.message, files.cut);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_file_that_a_question_reads_is_named_when_it_is_cut)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
