/* The ways in which a town's name is typed. */
#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "cities.h"

/* A smaller town keeps only the other names that are in the Latin alphabet. */
enum { WORLD_FAMOUS = 300000 };

/* Names in wide use, by the country's code and the package's own name. */
static const char *const other_names[][3] = {{"IN", "Bengaluru", "Bangalore"},
                                             {"IN", "Mumbai", "Bombay"},
                                             {"IN", "Kolkata", "Calcutta"},
                                             {"IN", "Chennai", "Madras"},
                                             {"SE", "Goteborg", "Gothenburg"},
                                             {"DE", "Nurnberg", "Nuremberg"},
                                             {"DE", "Munich", "München"},
                                             {"DE", "Cologne", "Köln"},
                                             {"DE", "Hannover", "Hanover"},
                                             {"DE", "Frankfurt", "Frankfurt am Main"},
                                             {"BE", "Antwerpen", "Antwerp"},
                                             {"BE", "Gent", "Ghent"},
                                             {"BE", "Brussels", "Bruxelles"},
                                             {"MM", "Rangoon", "Yangon"},
                                             {"UA", "Odessa", "Odesa"},
                                             {"UA", "Kyiv", "Kiev"},
                                             {"SA", "Makkah", "Mecca"},
                                             {"CH", "Luzern", "Lucerne"},
                                             {"CH", "Geneva", "Genève"},
                                             {"VN", "Ho Chi Minh City", "Saigon"},
                                             {"PE", "Cusco", "Cuzco"},
                                             {"AT", "Vienna", "Wien"},
                                             {"IT", "Rome", "Roma"},
                                             {"IT", "Milan", "Milano"},
                                             {"IT", "Naples", "Napoli"},
                                             {"IT", "Turin", "Torino"},
                                             {"IT", "Florence", "Firenze"},
                                             {"IT", "Venice", "Venezia"},
                                             {"CZ", "Prague", "Praha"},
                                             {"PL", "Warsaw", "Warszawa"},
                                             {"PT", "Lisbon", "Lisboa"},
                                             {"ES", "Seville", "Sevilla"},
                                             {"RU", "Moscow", "Moskva"},
                                             {"CN", "Beijing", "Peking"},
                                             {"NL", "The Hague", "Den Haag"},
                                             {"IL", "Tel Aviv-Yafo", "Tel Aviv"},
                                             {"US", "New York", "New York City"},
                                             {"US", "New York", "NYC"},
                                             {"US", "Washington, D.C.", "Washington"},
                                             {"CA", "Quebec", "Quebec City"},
                                             {"KW", "Kuwait", "Kuwait City"},
                                             {"MX", "Mexico City", "Ciudad de México"}};

/* Each stands for the other at the start of a name. */
static const char *const short_forms[][2] = {{"st ", "Saint "}, {"saint ", "St. "}, {"ft ", "Fort "},
                                             {"fort ", "Ft. "}, {"mt ", "Mount "},  {"mount ", "Mt. "}};

static void add_spelling(spellings *list, const char *start, const char *rest, int length) {
    if (list->count == MOST_SPELLINGS ||
        snprintf(list->text[list->count], SPELLING_TEXT, "%s%.*s", start, length, rest) >= SPELLING_TEXT)
        return;
    const es_key key = es_fold(list->text[list->count]);
    for (int i = 0; i < list->count; i++)
        if (!strcmp(list->key[i], key.text)) return;
    memcpy(list->key[list->count], key.text, ES_KEY_TEXT);
    list->count += key.length > 0;
}

/* As German is typed without umlauts: "Zuerich". */
static void add_without_umlauts(spellings *list, const char name[SPELLING_TEXT]) {
    static const char *const umlauts[][2] = {{"ä", "ae"}, {"ö", "oe"}, {"ü", "ue"}, {"ø", "oe"}, {"å", "aa"}};
    char text[SPELLING_TEXT];
    memcpy(text, name, sizeof text);
    for (int i = 0; i < ES_COUNT(umlauts); i++)
        for (char *at; (at = strstr(text, umlauts[i][0]));) memcpy(at, umlauts[i][1], 2);
    add_spelling(list, text, "", 0);
}

void add_own_spellings(spellings *list, const town *of) {
    const char *plain = *of->plain_name ? of->plain_name : of->name;
    add_spelling(list, of->name, "", 0);
    add_spelling(list, plain, "", 0);
    for (int i = 0; i < ES_COUNT(other_names); i++)
        if (!strcmp(other_names[i][0], of->code) && !strcmp(other_names[i][1], plain))
            add_spelling(list, other_names[i][2], "", 0);
    for (int i = 0, count = list->count; i < count; i++) add_without_umlauts(list, list->text[i]);
    const es_key key = es_fold(plain);
    for (int i = 0; i < ES_COUNT(short_forms); i++) {
        const size_t length = strlen(short_forms[i][0]);
        if (!strncmp(key.text, short_forms[i][0], length))
            add_spelling(list, short_forms[i][1], plain + key.origin[length], SPELLING_TEXT);
    }
}

/* "Chamonix" for Chamonix-Mont-Blanc, and "Rothenburg" for Rothenburg ob der Tauber. */
static void add_first_part(spellings *list, const char *name) {
    static const char *const joints[] = {"-",     "/",      " (",   " am ", " an ",  " im ", " in ", " ob ",
                                         " bei ", " upon ", " on ", " de ", " del ", " di ", " d'",  " do "};
    enum { SHORTEST = 5 };
    const char *end = NULL;
    for (int i = 0; i < ES_COUNT(joints); i++) {
        const char *joint = strstr(name, joints[i]);
        if (joint && (!end || joint < end)) end = joint;
    }
    if (end && end - name >= SHORTEST && strncmp(name, "Saint", strlen("Saint")) != 0)
        add_spelling(list, "", name, (int)(end - name));
}

/* GeoNames also lists airports' codes, in capitals, and machines' transliterations, in small letters. */
static bool is_worth_keeping(const char *name, int length, uint32_t population) {
    int capitals = 0;
    for (int i = 0; i < length; i++) capitals += isupper((unsigned char)name[i]) != 0;
    const bool latin = (unsigned char)*name < 0xca; /* UTF-8's first bytes, up to U+027F */
    return capitals < length && !islower((unsigned char)*name) && (latin || population >= WORLD_FAMOUS);
}

void add_other_spellings(spellings *list, const town *of) {
    add_first_part(list, of->name);
    for (const char *name = of->other_names; *name;) {
        const int length = (int)strcspn(name, ",");
        if (is_worth_keeping(name, length, of->population)) add_spelling(list, "", name, length);
        name += length + (name[length] == ',');
    }
}
