/* Each syntax gives a set's values as text, by their keys, and one function reads them. */
#include <string.h>
#include <strings.h>

#include "astro/satellites/formats.h"
#include "base/json.h"
#include "base/typed.h"
#include "time/scales.h"
#include "time/text.h"

/* The numbers come first. */
typedef enum key {
    NUMBER,
    MOTION,
    ECCENTRICITY,
    INCLINATION,
    NODE,
    PERIGEE,
    ANOMALY,
    DRAG,
    EPOCH,
    NAME,
    LAUNCH,
    TYPE,
    THEORY,
    CLOCK,
    FRAME,
    KEYS
} key;

static const char *const KEY_NAMES[KEYS] = {"NORAD_CAT_ID",        "MEAN_MOTION",    "ECCENTRICITY",
                                            "INCLINATION",         "RA_OF_ASC_NODE", "ARG_OF_PERICENTER",
                                            "MEAN_ANOMALY",        "BSTAR",          "EPOCH",
                                            "OBJECT_NAME",         "OBJECT_ID",      "EPHEMERIS_TYPE",
                                            "MEAN_ELEMENT_THEORY", "TIME_SYSTEM",    "REF_FRAME"};

typedef struct message {
    long line;
    char values[KEYS][2 * ES_NAME_TEXT];
} message;

static void put(message *m, key which, const char *value, size_t length) {
    const size_t kept = length < sizeof m->values[0] ? length : sizeof m->values[0] - 1;
    memcpy(m->values[which], value, kept);
    m->values[which][kept] = '\0';
}

/* Other elements under the same keys would give a wrong place. */
static es_status check_model(const message *m, es_error *error) {
    static const char *const accepted[KEYS] = {
        [TYPE] = "0|2|3", [THEORY] = "SGP4|SGP/SGP4|SDP4", [CLOCK] = "UTC", [FRAME] = "TEME"};
    for (key which = TYPE; which < KEYS; which++)
        if (!strcasestr(accepted[which], m->values[which]))
            return es_fail(error, ES_BAD_INPUT, "%s is \"%.40s\", and SGP4 needs %.*s", KEY_NAMES[which],
                           m->values[which], (int)strcspn(accepted[which], "|"), accepted[which]);
    return ES_OK;
}

/* A spreadsheet that drops an epoch's seconds moves a low satellite by up to 450 km. */
static es_status read_epoch(const char *text, es_given_set *set, es_error *error) {
    es_instant at;
    if (strchr(text, ':') == strrchr(text, ':'))
        return es_fail(error, ES_BAD_INPUT,
                       "EPOCH \"%.40s\" has no seconds; write it as 2022-06-16T01:03:22.182", text);
    ES_TRY(es_blame("EPOCH", es_time_parse(NULL, text, NULL, &at, error), error));
    const es_civil civil = es_civil_of(at);
    set->day = civil.day, set->second = civil.second;
    return ES_OK;
}

static es_status read_message(const message *m, es_given_set *set, es_error *error) {
    double number = 0;
    es_mean_orbit *o = &set->orbit;
    double *const numbers[] = {&number,  &o->motion,  &o->eccentricity, &o->inclination,
                               &o->node, &o->perigee, &o->anomaly,      &set->drag};
    es_given_name(set, m->values[NAME]);
    if (es_is_digit(m->values[LAUNCH][0]))
        es_format(set->row.launch, ES_LAUNCH_TEXT, "%s", m->values[LAUNCH]);
    for (key which = NUMBER; which <= EPOCH; which++) {
        const char *value = m->values[which];
        if (!*value) return es_fail(error, ES_BAD_INPUT, "it has no %s", KEY_NAMES[which]);
        if (which < EPOCH && !es_number_parse(value, numbers[which]))
            return es_fail(error, ES_BAD_INPUT, "%s is \"%.40s\" and no number", KEY_NAMES[which], value);
        if (number < 1 || number >= 1e9 || number != floor(number))
            return es_fail(error, ES_BAD_INPUT, "NORAD_CAT_ID is \"%.40s\" and no catalogue number", value);
        set->row.number = (int)number;
    }
    ES_TRY(check_model(m, error));
    return read_epoch(m->values[EPOCH], set, error);
}

/* `fault` is one that the syntax found, or NULL. */
static es_status add_message(es_set_list *list, const message *m, const char *fault, es_error *error) {
    es_given_set set = {.line = m->line};
    es_error own;
    const bool is_whole = read_message(m, &set, &own) == ES_OK;
    return es_set_list_add(list, &set, fault ? fault : is_whole ? NULL : own.message, error);
}

es_status es_omm_read_header(es_csv *csv, bool *found, es_error *error) {
    es_key folded[KEYS];
    const char *columns[KEYS];
    for (key which = 0; which < KEYS; which++)
        folded[which] = es_fold(KEY_NAMES[which]), columns[which] = folded[which].text;
    ES_TRY(es_csv_read_header(csv, columns, KEYS, error));
    int count = 0;
    for (key which = 0; which <= EPOCH; which++) count += es_csv_has(csv, which);
    *found = count > 3;
    for (key which = 0; which <= EPOCH && *found; which++)
        if (!es_csv_has(csv, which))
            return es_fail(error, ES_BAD_INPUT, "line %ld: the header has no column %s", csv->line_number,
                           KEY_NAMES[which]);
    return ES_OK;
}

static void take_cells(const es_csv *csv, message *m) {
    for (key which = 0; which < KEYS; which++) {
        put(m, which, es_csv_cell(csv, which), strlen(es_csv_cell(csv, which)));
        /* No element but the number reaches a thousand, so a comma in one is a decimal mark. */
        char *comma = strchr(m->values[which], ',');
        if (comma && which > NUMBER && which <= EPOCH) *comma = '.';
    }
    char *number = m->values[NUMBER];
    for (char *mark; (mark = strpbrk(number, ",.' ")) && strspn(mark + 1, "0123456789") == 3;)
        memmove(mark, mark + 1, strlen(mark));
}

es_status es_omm_read_csv(es_csv *csv, es_set_list *list, es_error *error) {
    csv->row_a_line = true;
    for (;;) {
        bool read;
        es_error fault;
        const es_status status = es_csv_next_row(csv, &read, &fault);
        if (!read) return status == ES_OK ? ES_OK : es_fail(error, status, "%s", fault.message);
        message m = {.line = csv->row_line};
        take_cells(csv, &m);
        ES_TRY(add_message(list, &m, status == ES_OK ? NULL : fault.message, error));
    }
}

/* A place in a text, and its line. */
typedef struct cursor {
    const char *at;
    long line;
} cursor;

static void move_to(cursor *c, const char *place) {
    for (; c->at < place; c->at++) c->line += *c->at == '\n';
}

static void take_members(const cJSON *object, message *m) {
    for (key which = 0; which < KEYS; which++) {
        char buffer[ES_NUMBER_TEXT];
        const char *value = es_json_scalar_text(cJSON_GetObjectItem(object, KEY_NAMES[which]), buffer);
        if (value) put(m, which, value, strlen(value));
    }
}

/* An object at a time, so that each has a line, and lists that were joined are read whole. */
es_status es_omm_read_json(const char *text, es_set_list *list, es_error *error) {
    const char *end = text + strlen(text);
    for (cursor c = {text, 1};;) {
        move_to(&c, c.at + strspn(c.at, "[], \t\r\n"));
        if (!*c.at) return ES_OK;
        const char *after = c.at;
        message m = {.line = c.line};
        cJSON *object = cJSON_ParseWithLengthOpts(c.at, (size_t)(end - c.at), &after, false);
        move_to(&c, after);
        if (!object) return es_fail(error, ES_BAD_INPUT, "line %ld: the JSON is broken or cut short", c.line);
        take_members(object, &m);
        cJSON_Delete(object);
        ES_TRY(add_message(list, &m, NULL, error));
    }
}

static void unescape(char *text) {
    static const char *const entities[] = {"&&amp;", "<&lt;", ">&gt;", "\"&quot;", "'&apos;"};
    for (; (text = strchr(text, '&')); text++)
        for (int i = 0; i < ES_COUNT(entities); i++) {
            const char *entity = &entities[i][1];
            const size_t length = strlen(entity);
            if (strncmp(text, entity, length) != 0) continue;
            *text = entities[i][0];
            memmove(text + 1, text + length, strlen(text + length) + 1);
            break;
        }
}

static bool is_tag(const char *name, size_t length, const char *wanted) {
    return length == strlen(wanted) && !strncasecmp(name, wanted, length);
}

/* `content` follows the tag. */
static void take_element(message *m, const char *name, size_t length, const char *content) {
    content += strspn(content, " \t\r\n");
    size_t size = strcspn(content, "<");
    while (size && strchr(" \t\r\n", content[size - 1])) size--;
    for (key which = 0; which < KEYS; which++)
        if (is_tag(name, length, KEY_NAMES[which]) && !m->values[which][0]) put(m, which, content, size);
}

/* A set is a <segment>, in which each key is an element that holds only text. Its nesting does not matter. */
es_status es_omm_read_xml(const char *text, es_set_list *list, es_error *error) {
    message m = {0};
    cursor c = {text, 1};
    for (const char *tag; (tag = strchr(c.at, '<'));) {
        move_to(&c, tag);
        const char *end = strstr(tag, strncmp(tag, "<!--", 4) ? ">" : "-->");
        if (!end) return es_fail(error, ES_BAD_INPUT, "line %ld: a tag is never closed", c.line);
        const bool closes = tag[1] == '/';
        const char *name = tag + 1 + closes, *colon = name + strcspn(name, ": \t\r\n/>");
        if (*colon == ':') name = colon + 1;
        const size_t length = strcspn(name, " \t\r\n/>");
        if (is_tag(name, length, "segment")) {
            unescape(m.values[NAME]);
            if (m.line) ES_TRY(add_message(list, &m, closes ? NULL : "its <segment> is never closed", error));
            m = (message){.line = closes ? 0 : c.line};
        } else if (!closes && end[-1] != '/') {
            take_element(&m, name, length, end + 1);
        }
        move_to(&c, end);
    }
    return m.line ? add_message(list, &m, "the file ends inside its <segment>", error) : ES_OK;
}
