/* The planner's questions, asked from where a view stands. */
#include <string.h>

#include "api/view.h"
#include "query/json/json.h"
#include "query/planning/batch.h"

es_status es_view_ask(const es_view *view, const char *command, const char *question, char **answer,
                      es_error *error) {
    static const struct {
        const char *name;
        es_planner *planner;
    } commands[] = {{"where", es_plan_where},   {"site", es_plan_site},   {"almanac", es_plan_almanac},
                    {"events", es_plan_events}, {"stand", es_plan_stand}, {"tonight", es_plan_tonight}};
    *answer = NULL;
    es_view_refresh_heights((es_view *)view); /* which changes only its caches */
    for (int i = 0; i < ES_COUNT(commands); i++)
        if (strcmp(command, commands[i].name) == 0)
            return es_plan_text(commands[i].planner, view->world, &view->picture, question, answer, error);
    return es_fail(error, ES_BAD_INPUT,
                   "\"%.80s\" cannot be asked; give where, site, almanac, events, stand or tonight", command);
}

es_status es_batch_open(const es_view *view, const es_batch_options *options, es_stream file,
                        es_batch **batch, es_error *error) {
    return es_batch_begin(&view->picture, options, file, batch, error);
}
