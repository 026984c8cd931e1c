#include "astro/satellites/names.h"

#include <stdlib.h>
#include <string.h>

#include "base/number.h"
#include "base/text/match.h"

static const struct famous {
    int number;
    const char *names[3];
} FAMOUS[] = {{25544, {"ISS", "International Space Station"}},
              {20580, {"HST", "Hubble Space Telescope", "Hubble"}},
              {48274, {"Tiangong", "Chinese Space Station"}}};

static const struct famous *famous_of(int number) {
    for (int i = 0; i < ES_COUNT(FAMOUS); i++)
        if (FAMOUS[i].number == number) return &FAMOUS[i];
    return NULL;
}

void es_satellite_usual_name(int number, char name[ES_NAME_TEXT]) {
    const struct famous *famous = famous_of(number);
    if (famous)
        es_format(name, ES_NAME_TEXT, "%s", famous->names[0]);
    else
        es_format(name, ES_NAME_TEXT, "NORAD %d", number);
}

void es_satellite_names(const es_satellite *satellite, es_body_names *names) {
    const struct famous *famous = famous_of(satellite->number);
    es_names_of(satellite->name, "", names);
    if (satellite->launch[0]) es_format(names->text[names->count++], ES_NAME_TEXT, "%s", satellite->launch);
    for (int i = 0; famous && i < 2 && names->count < ES_MOST_BODY_NAMES; i++)
        es_format(names->text[names->count++], ES_NAME_TEXT, "%s", famous->names[i]);
}

void es_satellite_index_names(es_satellite *satellite) {
    const struct famous *famous = famous_of(satellite->number);
    char all[2 * ES_KEY_TEXT];
    es_format(all, sizeof all, "%s %s %s %s", satellite->name, satellite->launch,
              famous ? famous->names[0] : "", famous ? famous->names[1] : "");
    memcpy(satellite->words, es_fold(all).text, sizeof satellite->words);
    satellite->letters = es_letters_of(satellite->words);
}

/* 0 unless the key is "norad 25544", or one of the first `names` of a famous one. */
static int number_meant(const char *key, int names) {
    const char *digits = es_next_word(key);
    const size_t count = strspn(digits, "0123456789");
    if (!strncmp(key, "norad ", strlen("norad ")) && count <= 9 && !digits[count])
        return (int)strtol(digits, NULL, 10);
    if (!strncmp(key, "the ", strlen("the "))) key = digits;
    for (const struct famous *one = FAMOUS; one < FAMOUS + ES_COUNT(FAMOUS); one++)
        for (int i = 0; i < names && one->names[i]; i++)
            if (!strcmp(es_fold(one->names[i]).text, key)) return one->number;
    return 0;
}

static bool has_name(const es_satellite *satellite, const char *key) {
    es_body_names names;
    es_satellite_names(satellite, &names);
    for (int i = 0; i < names.count; i++)
        if (!strcmp(es_fold(names.text[i]).text, key)) return true;
    return false;
}

/* Quickly rules out most. "STARLINK" begins thousands of names, such as "STARLINK-1007", and is none. */
static bool may_have_name(const es_satellite *satellite, const char *key, size_t length) {
    const char *found = strstr(satellite->words, key);
    return found && (found > satellite->words || satellite->name[strnlen(satellite->name, length)] != '-');
}

int es_satellite_named(const es_fleet *fleet, const char *key) {
    if (!fleet->count) return -1;
    const int number = number_meant(key, ES_COUNT(FAMOUS[0].names));
    if (number) return es_fleet_numbered(fleet, number);
    const size_t length = strlen(key);
    const es_satellite *best = NULL;
    for (const es_satellite *one = fleet->satellites; one < fleet->satellites + fleet->count; one++)
        if ((!best || one->number < best->number) && may_have_name(one, key, length) && has_name(one, key))
            best = one;
    return best ? ES_FIRST_SATELLITE + (int)(best - fleet->satellites) : -1;
}

/* "Hubble" alone is a crater and an asteroid too. */
es_status es_satellite_check_wanted(const es_fleet *fleet, const char *key, const char *typed,
                                    es_error *error) {
    const int number = number_meant(key, 2);
    const bool is_starlink = !fleet->count && !strncmp(key, "starlink", strlen("starlink"));
    if (!is_starlink && (!number || es_fleet_numbered(fleet, number) >= 0)) return ES_OK;
    return es_fail(error, ES_BAD_INPUT, "\"%.64s\" is a satellite, and %s; " ES_SATELLITES_ADVICE, typed,
                   fleet->count ? "is not among those whose elements were given"
                                : "no elements are built in, since they last only days");
}
