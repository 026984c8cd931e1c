#include "base/fold.h"

#include <string.h>

#include "base/random.h"
#include "base/typed.h"

/* U+00C0 to U+017F without their accents. A '*' takes two letters. */
static const char latin[] = "aaaaaa*ceeeeiiiidnooooo ouuuuy**aaaaaa*ceeeeiiiidnooooo ouuuuy*y"
                            "aaaaaaccccccccddddeeeeeeeeeegggggggghhhhiiiiiiiiii**jjkkklllllll"
                            "lllnnnnnnnnnoooooo**rrrrrrssssssssttttttuuuuuuuuuuuuwwyyyzzzzzzs";
/* U+1EA0 to U+1EF9, one letter for each capital and small pair. */
static const char vietnamese[] = "aaaaaaaaaaaaeeeeeeeeiioooooooooooouuuuuuuyyyy";
static const char *const greek[] = {"alpha",   "beta", "gamma", "delta",  "epsilon", "zeta", "eta",
                                    "theta",   "iota", "kappa", "lambda", "mu",      "nu",   "xi",
                                    "omicron", "pi",   "rho",   "sigma",  "sigma",   "tau",  "upsilon",
                                    "phi",     "chi",  "psi",   "omega"};

int es_next_character(const unsigned char *text, uint32_t *code) {
    const int wanted = text[0] < 0xc0 ? 1 : text[0] < 0xe0 ? 2 : text[0] < 0xf0 ? 3 : 4;
    *code = wanted == 1 ? text[0] : text[0] & (0x7fU >> wanted);
    int size = 1;
    for (; size < wanted && (text[size] & 0xc0) == 0x80; size++) *code = *code << 6 | (text[size] & 0x3fU);
    if (size < wanted) *code = 0xfffd;
    return size;
}

static const char *greek_name(uint32_t code) {
    if (code >= 0x391 && code <= 0x3a9) return greek[code - 0x391];
    if (code >= 0x3b1 && code <= 0x3c9) return greek[code - 0x3b1];
    switch (code) {
    case 0xb5: return "mu";
    case 0x3d1: return "theta";
    case 0x3d5: return "phi";
    case 0x3f5: return "epsilon";
    default: return NULL;
    }
}

/* What stands for characters that follow no table. "" is nothing at all, and " " ends a word. */
static const char *special_spelling(uint32_t code) {
    switch (code) {
    case '\'':
    case 0xb4:
    case 0x2bb:
    case 0x2018:
    case 0x2019: return "";
    case 0xb9: return "1";
    case 0xb2: return "2";
    case 0xb3: return "3";
    case 0xc6:
    case 0xe6: return "ae";
    case 0xde:
    case 0xfe: return "th";
    case 0xdf: return "ss";
    case 0x132:
    case 0x133: return "ij";
    case 0x152:
    case 0x153: return "oe";
    case 0xfeff: return " ";
    default: return code >= 0x300 && code <= 0x36f ? "" : NULL;
    }
}

/* Zero for a character of another script. */
static char plain_letter(uint32_t code) {
    if (code >= 'A' && code <= 'Z') return (char)(code - 'A' + 'a');
    if ((code >= 'a' && code <= 'z') || (code >= '0' && code <= '9')) return (char)code;
    if (code >= 0x2074 && code <= 0x2079) return (char)('0' + code - 0x2070);
    if (code < 0xc0 || (code >= 0x2000 && code <= 0x22ff)) return ' ';
    if (code < 0x180) return latin[code - 0xc0];
    if (code >= 0x1ea0 && code <= 0x1ef9) return vietnamese[(code - 0x1ea0) / 2];
    if (code >= 0x218 && code <= 0x21b) return code < 0x21a ? 's' : 't';
    if (code == 0x1a0 || code == 0x1a1) return 'o';
    return code == 0x1af || code == 0x1b0 ? 'u' : 0;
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

/* The stops of "D.C." and "U.S.A." do not end a word. */
static bool ends_an_initial(const char *name, const char *at) {
    return *at == '.' && at > name && !es_is_digit(at[-1]) && (at - 1 == name || strchr(" .,", at[-2]));
}

es_key es_fold(const char *name) {
    es_key key = {.whole = true};
    const char *at = name;
    for (int index = 0; *at && key.whole; index++) {
        uint32_t code;
        const int size = es_next_character((const unsigned char *)at, &code);
        const char *spelled = ends_an_initial(name, at) ? "" : special_spelling(code);
        const char letter = plain_letter(code);
        if (spelled) {
            append(&key, spelled, strlen(spelled), index);
        } else if ((spelled = greek_name(code))) {
            append(&key, " ", 1, index);
            append(&key, spelled, strlen(spelled), index);
            append(&key, " ", 1, index);
        } else {
            append(&key, letter ? &letter : at, letter ? 1 : (size_t)size, index);
        }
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

bool es_same_words(const char *key, const char *other) {
    return strlen(key) == strlen(other) && word_set_hash(key) == word_set_hash(other);
}
