#include "base/json.h"

#include <ctype.h>
#include <errno.h>
#include <locale.h>
#include <math.h>
#include <string.h>

#include "base/number.h"

/* cJSON reads and writes numbers in the thread's locale. Returns the one to give back. */
static locale_t enter_plain_locale(void) {
    return uselocale(newlocale(LC_ALL_MASK, "C", (locale_t)0));
}

static void leave_plain_locale(locale_t before) {
    freelocale(uselocale(before));
}

/* cJSON stops at a fault or just past it. */
static const char *likely_cause(const char *text, const char *end) {
    const char *at =
                   end > text && !isspace((unsigned char)end[-1]) && !strchr(":,[{", end[-1]) ? end - 1 : end,
               *before = at;
    while (before > text && isspace((unsigned char)before[-1])) before--;
    if (before > text && before[-1] == ',' && *at && strchr("}]", *at))
        return "; remove the comma after the last value";
    if (*at == '\'' || *at == '\xe2') return "; text goes in straight double quotes";
    if (*at == '/' || *at == '#') return "; it cannot hold comments";
    if (*at == 'N' || *at == 'I')
        return "; it has no NaN or Infinity, so write a number or \"infinity\" in quotes";
    return *end ? "" : "; it ends too soon";
}

es_status es_json_parse(const char *text, cJSON **json, es_error *error) {
    const char *end = text;
    const locale_t before = enter_plain_locale();
    errno = 0;
    *json = cJSON_ParseWithOpts(text, &end, true);
    const bool no_memory = errno == ENOMEM;
    leave_plain_locale(before);
    if (*json) return ES_OK;
    if (no_memory) return es_out_of_memory(error);
    int line = 1, column = 1;
    for (const char *at = text; at < end; at++) {
        line += *at == '\n';
        column = *at == '\n' ? 1 : column + 1;
    }
    return es_fail(error, ES_BAD_INPUT, "line %d, column %d: this is not JSON%s", line, column,
                   likely_cause(text, end));
}

cJSON *es_json_number(double value) {
    char text[ES_NUMBER_TEXT];
    return isfinite(value) ? cJSON_CreateRaw(es_number_text(value, text)) : cJSON_CreateNull();
}

void es_json_add_number(cJSON *object, const char *key, double value) {
    cJSON *number = es_json_number(value);
    if (!cJSON_AddItemToObject(object, key, number)) cJSON_Delete(number);
}

void es_json_add_rounded(cJSON *object, const char *key, double value, int digits) {
    es_json_add_number(object, key, es_significant(value, digits));
}

const char *es_json_scalar_text(const cJSON *value, char buffer[ES_NUMBER_TEXT]) {
    if (cJSON_IsString(value) || cJSON_IsRaw(value)) return value->valuestring;
    if (cJSON_IsNumber(value)) return es_number_text(value->valuedouble, buffer);
    return !cJSON_IsBool(value) ? NULL : cJSON_IsTrue(value) ? "on" : "off";
}

char *es_json_finish(cJSON *json, bool indented) {
    const locale_t before = enter_plain_locale();
    char *text = indented ? cJSON_Print(json) : cJSON_PrintUnformatted(json);
    leave_plain_locale(before);
    cJSON_Delete(json);
    return text;
}
