#include "support/planning.h"

#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "base/number.h"
#include "rig/solve.h"
#include "settings/picture.h"
#include "support/data.h"
#include "support/expect.h"
#include "support/program.h"

static es_status put(test_asker *ask, char *question, char **answer, es_error *error) {
    for (char *mark = question; (mark = strchr(mark, '\''));) *mark = '"';
    return ask(test_world(), question, answer, error);
}

const cJSON *answer_to(test_asker *ask, const char *format, ...) {
    static cJSON *answer;
    char question[1024], *text = NULL;
    va_list arguments;
    va_start(arguments, format);
    es_vformat(question, sizeof question, format, arguments);
    va_end(arguments);
    expect_ok(put(ask, question, &text, &error));
    cJSON_Delete(answer);
    answer = NULL;
    expect_ok(es_json_parse(text, &answer, &error));
    es_answer_free(text);
    return answer;
}

void expect_question_refused(test_asker *ask, const char *question, const char *word) {
    char copy[1024], *text = NULL;
    es_error error;
    es_format(copy, sizeof copy, "%s", question);
    if (put(ask, copy, &text, &error) != ES_BAD_INPUT) fail_msg("%s is accepted", question);
    assert_null(text);
    expect_contains(error.message, word);
}

double seconds_from(const char *stamp, const cJSON *object, const char *key) {
    es_instant from, to;
    expect_ok(es_time_parse(NULL, stamp, NULL, &from, &error));
    expect_ok(es_time_parse(NULL, json_text(object, key), NULL, &to, &error));
    return es_seconds_between(from, to);
}

double off_centre(const char *link, const char *name) {
    static es_request request;
    static es_observatory linked, aimed;
    es_request_begin_picture(&request, NULL);
    expect_ok(es_picture_open(link, &request, &error));
    expect_ok(es_request_solve(&request, test_world(), &linked, &error));
    es_request_begin(&request, &linked.settings, ES_SCOPE_PICTURE);
    expect_ok(es_request_give(&request, ES_KEY_AIM, name, &error));
    expect_ok(es_request_solve(&request, test_world(), &aimed, &error));
    const es_instant at = linked.settings.time;
    const es_lens *lens = &linked.settings.lens;
    const double apart = es_angle(es_observatory_pose(&linked, at).icrf_to_camera.row[2],
                                  es_observatory_pose(&aimed, at).icrf_to_camera.row[2]);
    return apart / atan(lens->gauge_mm / (2 * lens->focal_mm * lens->zoom));
}
