/* Fills, lists and clears the cache of the services' answers. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "earthshine/network.h"
#include "invocation.h"

enum { USUAL_RADIUS_KM = 25, MOST_RADIUS_KM = 300, MOST_KEYS = 50000 };

typedef struct key_list {
    double latitude_deg, longitude_deg, radius_km; /* of a trip */
    es_service_key *keys;                          /* room for MOST_KEYS */
    int count;
} key_list;

/* No name is every group. */
static bool is_in(const es_service *service, const char *group) {
    return !*group || strcasecmp(service->group, group) == 0;
}

static es_status check_group(const char *group, es_error *error) {
    char known[256] = "";
    const es_service *service = NULL;
    for (int index = 0; (service = es_service_at(index)); index++) {
        if (*group && is_in(service, group)) return ES_OK;
        if (!strstr(known, service->group))
            snprintf(known + strlen(known), sizeof known - strlen(known), "%s, ", service->group);
    }
    if (!*group) return es_fail(error, ES_BAD_INPUT, "fetch: say what to fetch: %slist or clear", known);
    return es_fail(error, ES_BAD_INPUT, "fetch: \"%.80s\" is not accepted; give %slist or clear", group,
                   known);
}

static double megabytes(int64_t bytes) {
    return round((double)bytes / 1e5) / 10;
}

static es_status list(const invocation *call, const char *group, es_error *error) {
    cJSON *rows = cJSON_CreateArray();
    const es_service *service = NULL;
    for (int index = 0; (service = es_service_at(index)); index++) {
        if (!is_in(service, group)) continue;
        const es_cache_use use = es_native_cache_use(call->host, service);
        cJSON *row = cJSON_CreateObject();
        cJSON_AddItemToArray(rows, row);
        cJSON_AddStringToObject(row, "what", service->group);
        cJSON_AddStringToObject(row, "service", service->id);
        cJSON_AddStringToObject(row, "owner", service->owner);
        cJSON_AddNumberToObject(row, "kept_files", use.kept_files);
        cJSON_AddNumberToObject(row, "kept_mb", megabytes(use.kept_bytes));
        cJSON_AddNumberToObject(row, "recent_files", use.recent_files);
        cJSON_AddNumberToObject(row, "recent_mb", megabytes(use.recent_bytes));
    }
    fprintf(stderr, "earthshine: the cache is %s, and holds up to %g MB\n",
            es_native_cache_folder(call->host), megabytes(es_native_cache_limit(call->host)));
    return invocation_print(call, rows, error);
}

static es_status clear(const invocation *call, const char *group, es_error *error) {
    const es_service *service = NULL;
    for (int index = 0; (service = es_service_at(index)); index++)
        if (is_in(service, group)) ES_TRY(es_native_cache_clear(call->host, service, error));
    return list(call, group, error);
}

static es_status read_trip(invocation *call, key_list *list, es_error *error) {
    const es_field_info radius = {
        .key = "radius", .type = ES_FIELD_NUMBER, .unit = "km", .high = MOST_RADIUS_KM};
    const char *site = invocation_text(call, "site");
    const es_world *world = NULL;
    if (!site) return es_fail(error, ES_BAD_INPUT, "site: say where, as in `fetch terrain --site Zermatt`");
    ES_TRY(invocation_value(call, radius, &list->radius_km, error));
    ES_TRY(invocation_world(call, &world, error));
    return es_blame("site", es_world_find_site(world, site, &list->latitude_deg, &list->longitude_deg, error),
                    error);
}

static es_status list_trip(const es_service *service, key_list *list, es_error *error) {
    list->count = es_service_trip_keys(service, list->latitude_deg, list->longitude_deg,
                                       1000 * list->radius_km, list->keys, MOST_KEYS);
    if (list->count <= MOST_KEYS) return ES_OK;
    return es_fail(error, ES_BAD_INPUT, "radius: that is %d tiles, and the most is %d; give a smaller one",
                   list->count, MOST_KEYS);
}

static void list_globe(const es_service *service, key_list *list) {
    for (int level = service->first_level; level < service->first_level + service->kept_levels; level++)
        for (int y = 0; y < 1 << level; y++)
            for (int x = 0; x < (service->geographic ? 2 : 1) << level && list->count < MOST_KEYS; x++)
                snprintf(list->keys[list->count++], sizeof(es_service_key), "%d/%d/%d", level, x, y);
}

static void list_files(const es_service *service, key_list *list) {
    for (const char *key = service->keys; key && *key; key += strspn(key, " ")) {
        const int length = (int)strcspn(key, " ");
        snprintf(list->keys[list->count++], sizeof(es_service_key), "%.*s", length, key);
        key += length;
    }
}

static es_status keep(invocation *call, const es_service *service, key_list *list, cJSON *rows,
                      es_error *error) {
    list->count = 0;
    if (service->format == ES_SERVICE_TERRARIUM) ES_TRY(list_trip(service, list, error));
    list_globe(service, list);
    list_files(service, list);
    if (!list->count) return ES_OK;
    int found = 0;
    fprintf(stderr, "earthshine: asking %s for %s\n", service->owner, service->gives);
    ES_TRY(es_native_service_keep(call->host, service->id, list->keys, list->count, &found, error));
    if (!found) return es_fail(error, ES_IO, "%s has none of what was asked for", service->owner);
    cJSON *row = cJSON_CreateObject();
    cJSON_AddItemToArray(rows, row);
    cJSON_AddStringToObject(row, "service", service->id);
    cJSON_AddNumberToObject(row, "files", found);
    cJSON_AddItemToObject(row, "credit",
                          service->credit ? cJSON_CreateString(service->credit) : cJSON_CreateNull());
    return ES_OK;
}

/* Of the sources of heights, only the one that pictures would use. */
static es_status keep_group(invocation *call, const char *group, key_list *list, cJSON *rows,
                            es_error *error) {
    const es_host *host = call->host;
    const es_service *service = NULL;
    bool has_heights = false;
    for (int index = 0; (service = es_service_at(index)); index++) {
        const bool heights = service->format == ES_SERVICE_TERRARIUM;
        if (!is_in(service, group) || (heights && has_heights) || !host->offers(host->user, service->id))
            continue;
        has_heights |= heights;
        ES_TRY(keep(call, service, list, rows, error));
    }
    return ES_OK;
}

static es_status fill(invocation *call, const char *group, es_error *error) {
    double online = 1;
    ES_TRY(invocation_value(call, *field_named("online"), &online, error));
    if (online == 0) return es_fail(error, ES_BAD_INPUT, "online: `fetch %s` needs the network", group);
    const bool is_trip = strcasecmp(group, "terrain") == 0;
    key_list list = {.radius_km = USUAL_RADIUS_KM};
    if (is_trip) ES_TRY(read_trip(call, &list, error));
    if (!is_trip && (invocation_text(call, "site") || invocation_text(call, "radius")))
        return es_fail(error, ES_BAD_INPUT, "fetch: only `fetch terrain` takes a site and a radius");
    es_native_set_online(call->host, true);
    list.keys = malloc(MOST_KEYS * sizeof *list.keys);
    cJSON *rows = cJSON_CreateArray();
    const es_status status =
        list.keys ? keep_group(call, group, &list, rows, error) : es_out_of_memory(error);
    free(list.keys);
    if (status == ES_OK) return invocation_print(call, rows, error);
    cJSON_Delete(rows);
    return status;
}

/* What follows `verb` in the operand, or NULL if it does not begin with it. */
static const char *after_verb(const invocation *call, const char *what, const char *verb) {
    const size_t length = strlen(verb);
    if (invocation_text(call, verb)) return what;
    return strncasecmp(what, verb, length) == 0 && strchr(" ", what[length]) ? what + length + !!what[length]
                                                                             : NULL;
}

static es_status run(invocation *call, es_error *error) {
    const char *what = invocation_operand(call) ? invocation_operand(call) : "";
    const char *listed = after_verb(call, what, "list"), *cleared = after_verb(call, what, "clear");
    const char *group = cleared ? cleared : listed ? listed : what;
    if (*group || !(listed || cleared)) ES_TRY(check_group(group, error));
    if (!listed && !cleared) return fill(call, group, error);
    if (invocation_text(call, "site") || invocation_text(call, "radius"))
        return es_fail(error, ES_BAD_INPUT,
                       "fetch: the cache is listed and cleared by kind, and not by site");
    return (cleared ? clear : list)(call, group, error);
}

const command fetch_command = {
    .name = "fetch",
    .summary = "Downloads real terrain and other data, for use offline",
    .usage = "terrain --site SITE [--radius KM], or WHAT, or list, or clear [WHAT]",
    .details =
        "This asks other hosts, which learn your IP address and what you ask for. What it keeps is used\n"
        "from then on, with or without --online. `fetch list` names all that can be fetched.\n\n"
        "  earthshine fetch terrain --site Zermatt --radius 30\n"
        "  earthshine fetch mars\n"
        "  earthshine fetch satellites\n"
        "  earthshine fetch comets\n"
        "  earthshine fetch clear terrain",
    .takes_operand = true,
    .fields = "site tiles online",
    .options =
        (const command_option[]){{"radius", 0, "KM", "How far from the site you may stand (default 25)"},
                                 {"list", 0, NULL, "The same as `fetch list`"},
                                 {"clear", 0, NULL, "The same as `fetch clear`"},
                                 {0}},
    .run = run};
