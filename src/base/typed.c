#include "base/typed.h"

#include <string.h>
#include <strings.h>

static const struct {
    const char *typed, *plain;
} twins[] = {
    {"\t", " "},
    {"\r", " "},
    {"\n", " "},
    {"\u00a0", " "},
    {"\u2002", " "},
    {"\u2003", " "},
    {"\u2007", " "},
    {"\u2009", " "},
    {"\u200a", " "},
    {"\u202f", " "},
    {"\u3000", " "},
    {"\ufeff", ""},
    {"\u200b", ""},
    {"\u200e", ""},
    {"\u200f", ""},
    {"\xe2\x80\xaa", ""},
    {"\xe2\x80\xac", ""},
    {"\u2212", "-"},
    {"\u2010", "-"},
    {"\u2011", "-"},
    {"\u2012", "-"},
    {"\u2013", "-"},
    {"\u2014", "-"},
    {"\u00b0", "*"},
    {"\u00ba", "*"},
    {"\u02da", "*"},
    {"''", "\""},
    {"\u2032\u2032", "\""},
    {"\u2019\u2019", "\""},
    {"\u2032", "'"},
    {"\u2018", "'"},
    {"\u2019", "'"},
    {"\u00b4", "'"},
    {"\u02b9", "'"},
    {"\u02bc", "'"},
    {"`", "'"},
    {"\u2033", "\""},
    {"\u201c", "\""},
    {"\u201d", "\""},
    {"\u02ba", "\""},
    {"\uff0c", ","},
    {"\uff1a", ":"},
    {"\uff1b", ";"},
};

/* The plain form of the character at `*cursor`, or NUL for one that is dropped. */
static char next_plain(const char **cursor) {
    const char first = **cursor;
    for (size_t i = 0; i < sizeof twins / sizeof twins[0]; i++) {
        if (twins[i].typed[0] != first || strncmp(*cursor, twins[i].typed, strlen(twins[i].typed)) != 0)
            continue;
        *cursor += strlen(twins[i].typed);
        return twins[i].plain[0];
    }
    ++*cursor;
    return first >= 'A' && first <= 'Z' ? (char)(first - 'A' + 'a') : first;
}

bool es_typed_plain(const char *text, char *plain, size_t size) {
    size_t length = 0;
    while (*text) {
        const char c = next_plain(&text);
        if (c == '\0' || (c == ' ' && (length == 0 || plain[length - 1] == ' '))) continue;
        if (length + 1 >= size) return false;
        plain[length++] = c;
    }
    plain[length - (length > 0 && plain[length - 1] == ' ')] = '\0';
    return true;
}

bool es_typed_word(const char **cursor, const char *words) {
    while (*words) {
        const size_t length = strcspn(words, "|");
        if (strncasecmp(*cursor, words, length) == 0 && !es_is_letter((*cursor)[length])) {
            *cursor += length;
            return true;
        }
        words += length + (words[length] == '|');
    }
    return false;
}

int es_typed_digits(const char **cursor, int *value) {
    const size_t count = strspn(*cursor, "0123456789");
    if (count == 0 || count > 9) return 0;
    *value = 0;
    for (size_t i = 0; i < count; i++) *value = *value * 10 + (*(*cursor)++ - '0');
    return (int)count;
}
