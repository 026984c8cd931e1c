#include "base/text/fold.h"

#include <string.h>

#include "base/random.h"
#include "base/text/utf8.h"
#include "base/typed.h"
#include "earthshine/status.h"

enum { ALPHA = 0x3b1 };
static const char *const greek[] = {"alpha",   "beta", "gamma", "delta",  "epsilon", "zeta", "eta",
                                    "theta",   "iota", "kappa", "lambda", "mu",      "nu",   "xi",
                                    "omicron", "pi",   "rho",   "sigma",  "sigma",   "tau",  "upsilon",
                                    "phi",     "chi",  "psi",   "omega"};

/* What people type for small letters that Unicode does not decompose, and for marks that they leave out. */
static const char *plain_spelling(int32_t code) {
    static const struct {
        int32_t code;
        const char *plain;
    } spellings[] = {{U'æ', "ae"}, {U'œ', "oe"}, {U'þ', "th"}, {U'ø', "o"}, {U'ð', "d"}, {U'đ', "d"},
                     {U'ħ', "h"},  {U'ı', "i"},  {U'ĸ', "k"},  {U'ł', "l"}, {U'ŋ', "n"}, {U'ŧ', "t"},
                     {U'´', ""},   {U'‘', ""},   {U'’', ""},   {U'ʻ', ""},  {U'ʼ', ""},  {U'º', " "}};
    for (int i = 0; i < ES_COUNT(spellings); i++)
        if (spellings[i].code == code) return spellings[i].plain;
    return NULL;
}

static void push(es_key *key, char c, int origin) {
    if (key->length == ES_KEY_TEXT - 1 || origin > UINT8_MAX) {
        key->whole = false;
        return;
    }
    key->origin[key->length] = (uint8_t)origin;
    key->text[key->length++] = c;
}

static void append(es_key *key, const char *letters, size_t count, int origin) {
    for (size_t i = 0; i < count; i++) {
        const char c = letters[i], last = key->length ? key->text[key->length - 1] : ' ';
        const bool lone_zero = last == '0' && (key->length == 1 || key->text[key->length - 2] == ' ');
        if (last != ' ' && (c == ' ' || es_is_digit(c) != es_is_digit(last))) push(key, ' ', origin);
        if (lone_zero && es_is_digit(c)) key->length--;
        if (c != ' ') push(key, c, origin);
    }
}

static void append_ascii(es_key *key, char c, int origin) {
    if (c >= 'a' && c <= 'z' && key->length && !es_is_digit(key->text[key->length - 1])) {
        push(key, c, origin); /* the usual case, which needs none of append's care */
        return;
    }
    const char plain = es_is_digit(c) ? c : es_is_letter(c) ? (char)(c | ('a' - 'A')) : ' ';
    if (c != '\'') append(key, &plain, 1, origin);
}

/* One of the small, unaccented characters that another decomposes into. */
static void append_part(es_key *key, int32_t code, int origin) {
    const char *spelled = plain_spelling(code);
    const utf8proc_category_t category = utf8proc_category(code);
    uint8_t bytes[4];
    if (code < 0x80) {
        append_ascii(key, (char)code, origin);
    } else if (spelled) {
        append(key, spelled, strlen(spelled), origin);
    } else if (code >= ALPHA && code < ALPHA + ES_COUNT(greek)) {
        append(key, " ", 1, origin);
        append(key, greek[code - ALPHA], strlen(greek[code - ALPHA]), origin);
        append(key, " ", 1, origin);
    } else if (category <= UTF8PROC_CATEGORY_NO) { /* letters and numbers come first */
        append(key, (const char *)bytes, (size_t)utf8proc_encode_char(code, bytes), origin);
    } else {
        append(key, " ", 1, origin);
    }
}

static void append_character(es_key *key, int32_t code, int origin) {
    const utf8proc_option_t plainly =
        UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_STRIPMARK;
    int32_t parts[18] = {code}; /* Unicode's longest decomposition */
    const int count =
        plain_spelling(code) ? 1 : (int)utf8proc_decompose_char(code, parts, ES_COUNT(parts), plainly, NULL);
    for (int i = 0; i < count && i < ES_COUNT(parts); i++) append_part(key, parts[i], origin);
}

/* The stops of "D.C." and "U.S.A." do not end a word. */
static bool ends_an_initial(const char *name, const char *at) {
    return *at == '.' && at > name && !es_is_digit(at[-1]) && (at - 1 == name || strchr(" .,", at[-2]));
}

es_key es_fold(const char *name) {
    es_key key = {.whole = true};
    const char *at = name;
    for (int index = 0; *at && key.whole; index++) {
        int32_t code = (unsigned char)*at;
        const int size = code < 0x80 ? 1 : es_next_character(at, &code);
        if (code < 0)
            append(&key, at, 1, index);
        else if (code >= 0x80)
            append_character(&key, code, index);
        else if (!ends_an_initial(name, at))
            append_ascii(&key, *at, index);
        at += size;
    }
    if (key.length && key.text[key.length - 1] == ' ') key.length--;
    key.text[key.length] = '\0';
    return key;
}

int es_word_length(const char *word) {
    int length = 0;
    while (word[length] && word[length] != ' ') length++;
    return length;
}

const char *es_next_word(const char *word) {
    word += es_word_length(word);
    return *word ? word + 1 : word;
}

static uint64_t word_set_hash(const char *key) {
    uint64_t sum = 0;
    for (; *key; key = es_next_word(key)) {
        uint64_t word = 0;
        for (const char *c = key; *c && *c != ' '; c++) word = es_hash(word, (unsigned char)*c);
        sum += word;
    }
    return sum;
}

uint32_t es_word_set_hash(const char *key) {
    return (uint32_t)word_set_hash(key);
}

bool es_key_has_word(const char *key, const char *word) {
    const int length = es_word_length(word);
    for (; *key; key = es_next_word(key))
        if (es_word_length(key) == length && !memcmp(key, word, (size_t)length)) return true;
    return false;
}

bool es_same_words(const char *key, const char *other) {
    return strlen(key) == strlen(other) && word_set_hash(key) == word_set_hash(other);
}
