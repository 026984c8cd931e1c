/* What people type, paste and send. */
#include <stdlib.h>
#include <string.h>

#include <cjson/cJSON.h>

#include "astro/address.h"
#include "astro/world.h"
#include "earthshine/atlas.h"
#include "fuzz/targets.h"
#include "mcp/mcp.h"
#include "places/site.h"
#include "settings/picture.h"
#include "support/data.h"

static const char *text_of(es_bytes input) {
    return (const char *)input.data;
}

static es_view *new_view(void) {
    es_view *view = NULL;
    fuzz_require(es_view_open(test_world(), &view, NULL) == ES_OK, "a view opens");
    return view;
}

/* Links and picture JSON. */
static bool fuzz_picture(es_bytes input) {
    es_error error = {0};
    const char *pictures = NULL;
    es_view *view = new_view();
    fuzz_accepted(es_view_read_library(view, text_of(input), &pictures, &error), &error);
    const bool accepted = fuzz_accepted(es_view_open_picture(view, text_of(input), &error), &error);
    char *link = strdup(es_view_link(view));
    fuzz_require(link && es_view_open_picture(view, link, &error) == ES_OK, "a view's own link opens");
    fuzz_require(link && strcmp(link, es_view_link(view)) == 0, "a link gives the same link");
    es_view_status(view);
    free(link);
    es_view_close(view);
    return accepted;
}

/* The time, and after a bar its zone. */
static bool fuzz_time(es_bytes input) {
    char *text = (char *)input.data, *zone = strchr(text, '|'), printed[ES_TIME_TEXT];
    if (zone) *zone++ = 0;
    es_error error = {0};
    es_instant at, again;
    fuzz_accepted(es_days_parse(test_host(), text, zone, &(es_days){0}, &error), &error);
    if (!fuzz_accepted(es_time_parse(test_host(), text, zone, &at, &error), &error)) return false;
    fuzz_require(es_time_parse(NULL, es_time_text(at, printed), NULL, &again, &error) == ES_OK &&
                     es_seconds_between(at, again) == 0,
                 "a printed time reads back exactly");
    fuzz_accepted(es_time_local(test_host(), zone, at, printed, &error), &error);
    return true;
}

static bool fuzz_site(es_bytes input) {
    es_error error = {0};
    es_site site;
    if (!fuzz_accepted(es_site_parse(test_world(), text_of(input), &site, &error), &error)) return false;
    fuzz_require(fabs(site.place.latitude) <= ES_PI / 2 && fabs(site.place.longitude) <= ES_PI &&
                     isfinite(site.place.height_m),
                 "a site is on the globe");
    return true;
}

static bool fuzz_address(es_bytes input) {
    es_error error = {0};
    es_object object;
    char address[ES_ADDRESS_TEXT], again[ES_ADDRESS_TEXT];
    if (!fuzz_accepted(es_resolve(test_world(), text_of(input), &object, &error), &error)) return false;
    fuzz_require(es_object_identify(test_world(), es_world_seed(test_world()), object, NULL, address,
                                    &error) == ES_OK &&
                     es_resolve(test_world(), address, &object, &error) == ES_OK &&
                     es_object_identify(test_world(), es_world_seed(test_world()), object, NULL, again,
                                        &error) == ES_OK &&
                     strcmp(address, again) == 0,
                 "an object's address leads back to it");
    return true;
}

static bool fuzz_survey(es_bytes input) {
    es_error error = {0};
    es_survey *survey = NULL;
    if (!fuzz_accepted(es_survey_open(test_world(), text_of(input), &survey, &error), &error)) return false;
    es_survey_step(survey, 1);
    es_survey_report(survey, 0);
    es_survey_close(survey);
    return true;
}

static es_status no_photograph(void *user, int width, int height, bool png, char **base64, es_error *error) {
    (void)user, (void)width, (void)height, (void)png, (void)base64;
    return es_fail(error, ES_GRAPHICS, "no graphics here");
}

static bool fuzz_mcp(es_bytes input) {
    const mcp_server server = {.view = new_view(), .photograph = no_photograph};
    char *answer = mcp_answer(&server, text_of(input), input.size);
    cJSON *parsed = answer ? cJSON_Parse(answer) : NULL;
    fuzz_require(!answer || (parsed && !strchr(answer, '\n')), "an answer is one line of JSON");
    const bool accepted = cJSON_HasObjectItem(parsed, "result");
    cJSON_Delete(parsed);
    free(answer);
    es_view_close(server.view);
    return accepted;
}

const fuzz_target text_targets[] = {{"link", fuzz_picture, true},    {"picture", fuzz_picture, true},
                                    {"time", fuzz_time, true},       {"site", fuzz_site, true},
                                    {"address", fuzz_address, true}, {"survey", fuzz_survey, true},
                                    {"mcp", fuzz_mcp, true},         {0}};
