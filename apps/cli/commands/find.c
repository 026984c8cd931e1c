#include "earthshine/atlas.h"
#include "planner.h"

enum { MARKED_TEXT = 512 };

/* "[Prox]i[m]a". */
static void bracket_marks(const cJSON *match, char marked[MARKED_TEXT]) {
    const char *text = cJSON_GetStringValue(cJSON_GetObjectItem(match, "matched"));
    const cJSON *range = cJSON_GetArrayItem(cJSON_GetObjectItem(match, "marks"), 0);
    int used = 0;
    for (int character = 0; text && *text && used < MARKED_TEXT - 8; character++) {
        if (range && range->child->valueint == character) marked[used++] = '[';
        do marked[used++] = *text++;
        while (((unsigned char)*text & 0xc0) == 0x80 && used < MARKED_TEXT - 2);
        if (range && range->child->next->valueint == character + 1) marked[used++] = ']', range = range->next;
    }
    marked[used] = '\0';
}

static void make_readable(cJSON *match) {
    char marked[MARKED_TEXT];
    bracket_marks(match, marked);
    cJSON_ReplaceItemInObject(match, "matched", cJSON_CreateString(marked));
    static const char *const hidden[] = {"marks", "site", "latitude_deg", "longitude_deg"};
    for (int i = 0; i < ES_COUNT(hidden); i++) cJSON_DeleteItemFromObject(match, hidden[i]);
}

static es_status run(invocation *call, es_error *error) {
    const char *text = invocation_operand(call);
    if (!text)
        return es_fail(error, ES_BAD_INPUT, "`find` needs something to look for, such as `find proxima`");
    int most = 10;
    const es_world *world = NULL;
    char *answer = NULL;
    cJSON *matches = NULL, *match;
    ES_TRY(invocation_integer(call, "limit", 1, ES_MOST_MATCHES, &most, error));
    ES_TRY(invocation_world(call, &world, error));
    ES_TRY(es_ask_find(world, text, invocation_text(call, "cities") ? ES_FIND_CITIES : ES_FIND_ALL, most,
                       &answer, error));
    ES_TRY(answer_parse(answer, &matches, error));
    cJSON_ArrayForEach(match, matches) {
        if (!invocation_wants_json(call)) make_readable(match);
    }
    return invocation_print(call, matches, error);
}

static const command_option options[] = {
    {"limit", 'n', "COUNT", "How many matches to list, from 1 to 50; 10 unless given"},
    {"cities", 0, NULL, "Look only among cities"},
    {0}};

const command find_command = {
    .name = "find",
    .summary = "Search every name, designation and city, forgiving typing errors and word order",
    .usage = "TEXT",
    .details = "  earthshine find proxmia\n  earthshine find centauri alpha\n  earthshine find portland "
               "maine --json",
    .takes_operand = true,
    .fields = "orbits_file seed generator",
    .options = options,
    .run = run};
