#include "settings/link.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/number.h"

/* In place. `plus` is what a plus sign stands for. */
static es_status unescape(char *text, char plus, es_error *error) {
    char *out = text;
    for (const char *at = text; *at; at++) {
        if (*at != '%') {
            *out++ = *at == '+' ? plus : *at;
            continue;
        }
        const bool is_hex = isxdigit((unsigned char)at[1]) && isxdigit((unsigned char)at[2]);
        const long byte = is_hex ? strtol((char[]){at[1], at[2], '\0'}, NULL, 16) : 0;
        if (!byte)
            return es_fail(error, ES_BAD_INPUT,
                           "the link is damaged at \"%.12s\": a %% takes two hexadecimal digits", at);
        *out++ = (char)byte;
        at += 2;
    }
    *out = '\0';
    return ES_OK;
}

/* People type the plus of "2025-03-08T20:30+01:00" and "1e+9" as it is, and neither has room for a space. */
static bool plus_is_a_sign(const char *key, const char *value) {
    const char *t = strchr(value, 'T');
    double number = 0;
    if (strcmp(key, "time") == 0) return t && t > value && isdigit((unsigned char)t[-1]);
    return strcmp(key, "label") != 0 && es_number_parse(value, &number);
}

static es_status read_pair(char *key, es_pairs *pairs, es_error *error) {
    if (strncmp(key, "amp;", 4) == 0) key += 4; /* copied from a page's source */
    char *value = key + strcspn(key, "=");
    if (*value) *value++ = '\0';
    ES_TRY(unescape(key, ' ', error));
    ES_TRY(unescape(value, plus_is_a_sign(key, value) ? '+' : ' ', error));
    return es_pairs_add(pairs, key, value, error);
}

/* Mail and chat break a long link over lines. */
static char *join_lines(char *text) {
    char *out = text;
    for (const char *at = text; at && *at;) {
        if (*at == '\r' || *at == '\n')
            at += strspn(at, " \t\r\n");
        else
            *out++ = *at++;
    }
    if (out) *out = '\0';
    return text;
}

/* A link that ends a sentence is often copied with what follows it. Only a label may end so itself. */
static size_t without_punctuation(const char *query, size_t length) {
    const char *last = query + length;
    while (last > query && last[-1] != '&') last--;
    if (strncasecmp(last, "label=", strlen("label=")) == 0) return length;
    while (length > 0 && strchr(strchr(last, '(') ? ".,;!>" : ".,;!>)", query[length - 1])) length--;
    return length;
}

es_status es_link_read(const char *link, es_pairs *pairs, es_error *error) {
    const char *mark = strchr(link, '?');
    const char *start = mark ? mark + 1 : link + strspn(link, " \t\r\n");
    size_t length = strcspn(start, "#");
    while (length > 0 && isspace((unsigned char)start[length - 1])) length--;
    length = without_punctuation(start, length);
    if (!mark && strstr(link, "://")) length = 0;

    char *query = join_lines(strndup(start, length)), *rest = NULL;
    es_status status = query ? ES_OK : es_out_of_memory(error);
    for (char *pair = query ? strtok_r(query, "&", &rest) : NULL; pair && status == ES_OK;
         pair = strtok_r(NULL, "&", &rest))
        status = read_pair(pair, pairs, error);
    free(query);
    return status;
}

static char *escape(char *out, const char *text) {
    for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
        if (*at < 128 && (isalnum(*at) || strchr("-._~:/,", *at)))
            *out++ = (char)*at;
        else
            out += es_format(out, 4, "%%%02X", *at);
    }
    return out;
}

char *es_link_write(const es_pairs *pairs) {
    size_t size = 2;
    for (int i = 0; i < pairs->count; i++)
        size += 3 * (strlen(pairs->items[i].name) + strlen(pairs->items[i].value)) + 2;
    char *link = malloc(size), *out = link;
    if (!link) return NULL;
    for (int i = 0; i < pairs->count; i++) {
        *out++ = i ? '&' : '?';
        out = escape(out, pairs->items[i].name);
        *out++ = '=';
        out = escape(out, pairs->items[i].value);
    }
    *out = '\0';
    return link;
}
