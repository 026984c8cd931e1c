/* Finding a camera or a lens as people type it. A slip in a word is forgiven, and one in a number never. */
#include "camera/equipment/equipment.h"

#include <string.h>

#include "base/number.h"
#include "base/text/match.h"
#include "base/typed.h"

enum { MOST_WORDS = 32, SPARE_WORD = 2, SPARE_NUMBER = 5, MISSING_NUMBER = 100, MISSING_WORD = 130 };

es_status es_equipment_open(const es_pack *pack, es_equipment_kind kind, es_equipment *equipment,
                            es_error *error) {
    equipment->kind = kind;
    return kind == ES_CAMERAS
               ? es_table_read(pack, ES_CAMERAS_FILE, 0, sizeof(es_camera_row), &equipment->table, error)
               : es_table_read(pack, ES_LENSES_FILE, sizeof(es_lens_row), sizeof(es_flaw_row),
                               &equipment->table, error);
}

int es_equipment_count(const es_equipment *equipment) {
    return (int)(equipment->kind == ES_CAMERAS ? equipment->table.row_count : equipment->table.group_count);
}

const char *es_equipment_name(const es_equipment *equipment, int index) {
    return es_table_text(&equipment->table, equipment->kind == ES_CAMERAS
                                                ? es_camera_at(equipment, index)->name
                                                : es_lens_at(equipment, index)->name);
}

typedef struct words {
    int count;
    char word[MOST_WORDS][24];
    char joined[ES_KEY_TEXT];
} words;

/* Without the words that people leave out, and with a mark's numeral as a number: "EOS 5D Mark IV" is 5 d 4.
 */
static words words_of(const char *name) {
    static const char *const SAME[][2] = {
        {"eos", ""},   {"mark", ""},        {"mk", ""},          {"mm", ""},    {"alpha", "a"},
        {"ii", "2"},   {"iii", "3"},        {"iv", "4"},         {"mkii", "2"}, {"mkiii", "3"},
        {"mkiv", "4"}, {"corporation", ""}, {"fish", "fisheye"}, {"eye", ""}};
    const es_key key = es_fold(name);
    words list = {0};
    for (const char *at = key.text; *at && list.count < MOST_WORDS; at = es_next_word(at)) {
        char *word = list.word[list.count];
        es_format(word, sizeof list.word[0], "%.*s", es_word_length(at), at);
        for (int i = 0; i < ES_COUNT(SAME); i++)
            if (strcmp(word, SAME[i][0]) == 0) es_format(word, sizeof list.word[0], "%s", SAME[i][1]);
        /* "7riv" and "6dii" run a letter into the numeral. */
        const char *const NUMERALS[] = {"ii", "iii", "iv"};
        for (int i = 0; i < ES_COUNT(NUMERALS); i++)
            if (*word && strcmp(word + 1, NUMERALS[i]) == 0 && list.count < MOST_WORDS - 1) {
                word[1] = '\0';
                es_append(list.joined, sizeof list.joined, "", "%s", word);
                word = list.word[++list.count];
                es_format(word, sizeof list.word[0], "%d", i + 2);
            }
        es_append(list.joined, sizeof list.joined, "", "%s", word);
        list.count += *word != '\0';
    }
    return list;
}

static int word_cost(const char *typed, const es_terms *terms, const char *word) {
    if (strcmp(typed, word) == 0) return 0;
    return es_is_digit(*typed) || strlen(typed) < 4 ? ES_NO_MATCH : es_match_cost(terms, word, NULL);
}

/* Among suggestions, a number that begins alike and is as long comes first. */
static int missing_number_cost(const char *typed, const words *known) {
    size_t best = 0;
    for (int j = 0; j < known->count; j++) {
        size_t same = 0;
        while (typed[same] && typed[same] == known->word[j][same]) same++;
        same += same && strlen(typed) == strlen(known->word[j]);
        if (same > best) best = same;
    }
    return MISSING_NUMBER + (int)(24 / (1 + best));
}

static int name_cost(const words *typed, const es_terms *terms, const char *name) {
    const words known = words_of(name);
    const char *model = known.joined + strlen(known.word[0]);
    if (strcmp(typed->joined, known.joined) == 0 || strcmp(typed->joined, model) == 0) return 0;
    const char *typed_model = typed->joined + strlen(typed->word[0]);
    if (*model && strcmp(typed_model, model) == 0 &&
        word_cost(typed->word[0], terms, known.word[0]) < ES_NO_MATCH)
        return 1;
    bool used[MOST_WORDS] = {0};
    int cost = 2, found = 0;
    for (int i = 0; i < typed->count; i++) {
        int best = -1, least = ES_NO_MATCH;
        for (int j = 0; j < known.count && least; j++) {
            const int here = used[j] ? ES_NO_MATCH : word_cost(typed->word[i], &terms[i], known.word[j]);
            if (here < least) least = here, best = j;
        }
        if (best >= 0) used[best] = true, found++;
        cost += best >= 0                      ? least / 2
                : es_is_digit(*typed->word[i]) ? missing_number_cost(typed->word[i], &known)
                                               : MISSING_WORD;
    }
    for (int j = 0; j < known.count; j++)
        if (!used[j]) cost += es_is_digit(*known.word[j]) ? SPARE_NUMBER : SPARE_WORD;
    return found ? cost : ES_NO_MATCH;
}

static int insert(const es_equipment *equipment, es_equipment_match *matches, int count,
                  es_equipment_match match) {
    const char *name = es_equipment_name(equipment, match.index);
    for (int i = 0; i < count; i++)
        if (strcmp(es_equipment_name(equipment, matches[i].index), name) == 0) return count;
    int at = count;
    for (; at > 0 && matches[at - 1].cost > match.cost; at--)
        if (at < ES_MOST_EQUIPMENT_MATCHES) matches[at] = matches[at - 1];
    if (at < ES_MOST_EQUIPMENT_MATCHES) matches[at] = match;
    return count + (count < ES_MOST_EQUIPMENT_MATCHES);
}

int es_equipment_search(const es_equipment *equipment, const char *text,
                        es_equipment_match matches[ES_MOST_EQUIPMENT_MATCHES]) {
    const words typed = words_of(text);
    es_terms terms[MOST_WORDS];
    for (int i = 0; i < typed.count; i++) terms[i] = es_terms_of(typed.word[i], 1);
    int count = 0;
    for (int index = 0; typed.count && index < es_equipment_count(equipment); index++) {
        int cost = name_cost(&typed, terms, es_equipment_name(equipment, index));
        if (equipment->kind == ES_CAMERAS && es_camera_at(equipment, index)->other_name) {
            const char *other = es_table_text(&equipment->table, es_camera_at(equipment, index)->other_name);
            cost = (int)fmin(cost, name_cost(&typed, terms, other));
        }
        if (cost < ES_NO_MATCH)
            count =
                insert(equipment, matches, count, (es_equipment_match){index, cost, cost < MISSING_NUMBER});
    }
    return count;
}

es_status es_equipment_find(const es_equipment *equipment, const char *text, es_equipment_match *match,
                            es_error *error) {
    enum { SUGGESTED = 5 };
    es_equipment_match matches[ES_MOST_EQUIPMENT_MATCHES];
    const int count = es_equipment_search(equipment, text, matches);
    const bool fits = count && matches[0].fits, cameras = equipment->kind == ES_CAMERAS;
    char names[SUGGESTED * 100] = "";
    for (int i = 0; i < count; i++) {
        const char *name = es_equipment_name(equipment, matches[i].index);
        if (strcmp(name, text) == 0 || (fits && (count == 1 || matches[1].cost > matches[0].cost))) {
            *match = matches[i];
            return ES_OK;
        }
        if (i < SUGGESTED && matches[i].fits == fits) es_append(names, sizeof names, "; ", "%s", name);
    }
    if (fits) return es_fail(error, ES_BAD_INPUT, "\"%.80s\" may be any of: %s", text, names);
    return es_fail(error, ES_BAD_INPUT, "no %s is called \"%.80s\"%s%s. Any can be given as numbers: %s",
                   cameras ? "camera" : "lens", text, count ? ". The nearest are: " : "", names,
                   cameras ? "sensor and size" : "focal, fstop, distortion and vignetting");
}
