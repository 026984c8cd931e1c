#include "astro/orbit_files/designation.h"

#include <string.h>

#include "base/number.h"
#include "base/typed.h"

static const char DIGITS[] = "0123456789", COMET_LETTERS[] = "CPDXIA";

static bool is_capital(char letter) {
    return letter >= 'A' && letter <= 'Z';
}

bool es_is_comet_name(const char *name) {
    const char *letter = name + strspn(name, DIGITS);
    return *letter && strchr(COMET_LETTERS, *letter) &&
           (letter[1] == '/' || (letter > name && (!letter[1] || letter[1] == '-')));
}

bool es_is_provisional(const char *name) {
    if (strspn(name, DIGITS) != 4 || name[4] != ' ' || !is_capital(name[5])) return false;
    if (name[6] == '-') return name[7] && (!name[8] || name[8] == ')');
    const char after = is_capital(name[6]) ? name[7 + strspn(name + 7, DIGITS)] : '?';
    return !after || after == ')';
}

int es_packed_digit(char letter) {
    if (es_is_digit(letter)) return letter - '0';
    return is_capital(letter) ? letter - 'A' + 10 : es_is_letter(letter) ? letter - 'a' + 36 : -1;
}

/* Five characters; 0 if they are no number. */
static int unpack_number(const char *packed) {
    const bool is_long = *packed == '~'; /* from 620,000 on, four digits in base 62 */
    int number = is_long ? 0 : es_packed_digit(*packed);
    for (int i = 1; i < 5 && number >= 0; i++) {
        const int digit = es_packed_digit(packed[i]), base = is_long ? 62 : 10;
        number = digit >= 0 && digit < base ? number * base + digit : -1;
    }
    return number < 0 ? 0 : number + (is_long ? 620000 : 0);
}

/* Seven characters. The last is an asteroid's second letter, a comet's 0, or a fragment's small letter. */
static bool unpack_provisional(const char *packed, const char *prefix, char name[ES_NAME_TEXT]) {
    if (!strchr("GHIJKL", packed[0]) || strspn(packed + 1, DIGITS) != 2 || !is_capital(packed[3]) ||
        es_packed_digit(packed[4]) < 0 || !es_is_digit(packed[5]) || es_packed_digit(packed[6]) < 0)
        return false;
    const int count = 10 * es_packed_digit(packed[4]) + es_packed_digit(packed[5]);
    const char last = packed[6];
    int used = es_format(name, ES_NAME_TEXT, "%s%d%.2s %c%.*s%.0d", prefix, es_packed_digit(packed[0]),
                         packed + 1, packed[3], is_capital(last), &last, count);
    if (last >= 'a') es_format(name + used, (size_t)(ES_NAME_TEXT - used), "-%c", last - 'a' + 'A');
    return true;
}

bool es_unpack_designation(const char *packed, char name[ES_NAME_TEXT]) {
    const size_t length = strlen(packed);
    const char *after = packed;
    int number = 0;
    if (length == 5 && es_typed_digits(&after, &number) == 4 && strchr(COMET_LETTERS, *after))
        return es_format(name, ES_NAME_TEXT, "%d%c", number, *after) > 0;
    if (length == 5 && unpack_number(packed))
        return es_format(name, ES_NAME_TEXT, "(%d)", unpack_number(packed)) > 0;
    if (length == 7 && packed[2] == 'S' && strchr("PT", packed[0]) && strspn(packed + 3, DIGITS) == 4)
        return es_format(name, ES_NAME_TEXT, "%s %c-%c", packed + 3, packed[0], packed[1]) > 0;
    if (length == 8 && strchr(COMET_LETTERS, *packed))
        return unpack_provisional(packed + 1, (char[3]){*packed, '/'}, name);
    return length == 7 && unpack_provisional(packed, "", name);
}
