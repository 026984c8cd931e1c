#include "astro/catalogue/id.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { FIELD_BITS = 20, TENTHS_IN_A_DAY = 864000, ARCSEC_TO_A_POLE = 324000, LONGEST_DEEP_SKY = 10 };

/* The digits of a deep-sky key, from 1 up. */
static const char symbols[] = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ.-+";
enum { SYMBOL_BASE = sizeof symbols };

typedef struct position {
    unsigned tenths, arcsec; /* the arcseconds count from the equator */
    bool south;
} position;

static es_system_id id_of_fields(position at) {
    const uint64_t declination = (uint64_t)at.arcsec << 1 | at.south;
    return es_id_of(ES_ID_POSITION, (uint64_t)at.tenths << FIELD_BITS | declination);
}

static position fields_of(es_system_id id) {
    const unsigned mask = (1U << FIELD_BITS) - 1;
    return (position){(unsigned)(id >> FIELD_BITS) & mask, ((unsigned)id & mask) >> 1, id & 1};
}

es_system_id es_id_of_position(es_vec3 direction) {
    const double turns = es_longitude(direction) / ES_TAU;
    return id_of_fields((position){(unsigned)((turns + 1) * TENTHS_IN_A_DAY) % TENTHS_IN_A_DAY,
                                   (unsigned)(fabs(es_latitude(direction)) / ES_ARCSEC), direction.z < 0});
}

es_vec3 es_id_position(es_system_id id) {
    const position at = fields_of(id);
    return es_direction((at.tenths + 0.5) * ES_TAU / TENTHS_IN_A_DAY,
                        (at.arcsec + 0.5) * (at.south ? -ES_ARCSEC : ES_ARCSEC));
}

static char capital(char c) {
    return c >= 'a' && c <= 'z' ? (char)(c - 'a' + 'A') : c;
}

es_system_id es_id_of_deep_sky(const char *designation) {
    uint64_t key = 0;
    for (int count = 0; *designation; designation++) {
        if (*designation == ' ') continue;
        const char *symbol = strchr(symbols, capital(*designation));
        if (!symbol || ++count > LONGEST_DEEP_SKY) return 0;
        key = key * SYMBOL_BASE + (uint64_t)(symbol - symbols + 1);
    }
    return key ? es_id_of(ES_ID_DEEP_SKY, key) : 0;
}

/* Milliseconds of right ascension, over hundredths of an arcsecond from the south pole. The keys of
 * designations stay below the flag. */
#define DIRECTION_FLAG (UINT64_C(1) << 55)
enum {
    POLAR_BITS = 26,
    MILLISECONDS_IN_A_DAY = 100 * TENTHS_IN_A_DAY,
    HUNDREDTHS_TO_A_POLE = 100 * ARCSEC_TO_A_POLE
};

es_system_id es_id_of_direction(es_vec3 direction) {
    const uint64_t milliseconds =
        (uint64_t)llround((es_longitude(direction) / ES_TAU + 1) * MILLISECONDS_IN_A_DAY) %
        MILLISECONDS_IN_A_DAY;
    const uint64_t polar =
        (uint64_t)(HUNDREDTHS_TO_A_POLE + llround(100 * es_latitude(direction) / ES_ARCSEC));
    return es_id_of(ES_ID_DEEP_SKY, DIRECTION_FLAG | milliseconds << POLAR_BITS | polar);
}

bool es_id_is_direction(es_system_id id) {
    return es_id_kind_of(id) == ES_ID_DEEP_SKY && id & DIRECTION_FLAG;
}

static int milliseconds_of(uint64_t key) {
    return (int)((key & (DIRECTION_FLAG - 1)) >> POLAR_BITS);
}

static int hundredths_north_of(uint64_t key) {
    return (int)(key & ((1U << POLAR_BITS) - 1)) - HUNDREDTHS_TO_A_POLE;
}

es_vec3 es_id_direction(es_system_id id) {
    return es_direction(milliseconds_of(id) * ES_TAU / MILLISECONDS_IN_A_DAY,
                        hundredths_north_of(id) * ES_ARCSEC / 100);
}

static void write_direction(uint64_t key, const char *signs, char *text) {
    const unsigned time = (unsigned)milliseconds_of(key), arc = (unsigned)abs(hundredths_north_of(key));
    snprintf(text, ES_DESIGNATION_TEXT, "J%02u%02u%02u.%03u%c%02u%02u%02u.%02u", time / 3600000 % 24,
             time / 60000 % 60, time / 1000 % 60, time % 1000, signs[hundredths_north_of(key) < 0],
             arc / 360000 % 100, arc / 6000 % 60, arc / 100 % 60, arc % 100);
}

static void write_deep_sky(uint64_t key, const char *signs, char *text) {
    if (key & DIRECTION_FLAG) {
        write_direction(key, signs, text);
        return;
    }
    int length = 0;
    for (uint64_t rest = key; rest; rest /= SYMBOL_BASE) length++;
    text[length] = '\0';
    for (; key; key /= SYMBOL_BASE) text[--length] = key % SYMBOL_BASE ? symbols[key % SYMBOL_BASE - 1] : '?';
}

static char *write_id(es_system_id id, const char *space, const char *signs, char *text) {
    const position at = fields_of(id);
    const es_tycho_parts tycho = es_tycho_parts_of((uint32_t)id);
    switch (es_id_kind_of(id)) {
    case ES_ID_SUN: strcpy(text, "SOL"); break;
    case ES_ID_HIPPARCOS: snprintf(text, ES_DESIGNATION_TEXT, "HIP%s%" PRIu64, space, es_id_key(id)); break;
    case ES_ID_COMPANION:
        snprintf(text, ES_DESIGNATION_TEXT, "HIP%s%" PRIu64 "-B", space, es_id_key(id));
        break;
    case ES_ID_PROJECTED: snprintf(text, ES_DESIGNATION_TEXT, "PS%s%" PRIu64, space, es_id_key(id)); break;
    case ES_ID_TYCHO:
        snprintf(text, ES_DESIGNATION_TEXT, "TYC%s%u-%u-%u", space, tycho.zone, tycho.star, tycho.component);
        break;
    case ES_ID_POSITION:
        snprintf(text, ES_DESIGNATION_TEXT, "J%02u%02u%02u.%u%c%02u%02u%02u", at.tenths / 36000,
                 at.tenths / 600 % 60, at.tenths / 10 % 60, at.tenths % 10, signs[at.south], at.arcsec / 3600,
                 at.arcsec / 60 % 60, at.arcsec % 60);
        break;
    default: write_deep_sky(es_id_key(id), signs, text);
    }
    return text;
}

char *es_id_code(es_system_id id, char text[ES_DESIGNATION_TEXT]) {
    return write_id(id, "", "NS", text);
}

char *es_id_designation(es_system_id id, char text[ES_DESIGNATION_TEXT]) {
    return write_id(id, " ", "+-", text);
}

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static bool read_digits(const char *text, size_t count, uint64_t *value) {
    *value = 0;
    for (size_t i = 0; i < count; i++) {
        if (!is_digit(text[i])) return false;
        *value = *value * 10 + (uint64_t)(text[i] - '0');
    }
    return count > 0 && count <= 16;
}

/* Six digits, as DDMMSS, in seconds. */
static bool read_sexagesimal(const char *text, unsigned *seconds) {
    uint64_t digits;
    if (!read_digits(text, 6, &digits) || digits % 100 >= 60 || digits / 100 % 100 >= 60) return false;
    *seconds = (unsigned)(digits / 10000 * 3600 + digits / 100 % 100 * 60 + digits % 100);
    return true;
}

static bool parse_position(const char *text, es_system_id *id) {
    position at = {.south = text[9] == 'S' || text[9] == '-'};
    uint64_t tenth;
    if (!read_sexagesimal(text + 1, &at.tenths) || text[7] != '.' || !read_digits(text + 8, 1, &tenth) ||
        !strchr("NS+-", text[9]) || !read_sexagesimal(text + 10, &at.arcsec))
        return false;
    at.tenths = at.tenths * 10 + (unsigned)tenth;
    *id = id_of_fields(at);
    return at.tenths < TENTHS_IN_A_DAY && at.arcsec <= ARCSEC_TO_A_POLE;
}

/* After "TYC": its parts, between anything but letters and digits. The last is 1 if it is left out. */
static bool parse_tycho(const char *text, const char *end, es_system_id *id) {
    static const uint64_t most[] = {0x3fff, 0x3fff, 3};
    uint64_t parts[] = {0, 0, 1};
    for (int count = 0;; count++) {
        while (text < end && !is_digit(*text) && (capital(*text) < 'A' || capital(*text) > 'Z')) text++;
        if (text == end) break;
        const char *first = text;
        while (text < end && is_digit(*text)) text++;
        if (count == 3 || !read_digits(first, (size_t)(text - first), &parts[count]) ||
            parts[count] > most[count])
            return false;
    }
    *id = es_id_of(ES_ID_TYCHO, es_tycho_number((es_tycho_parts){parts[0], parts[1], parts[2]}));
    return parts[1] > 0;
}

bool es_id_parse(const char *text, size_t length, es_system_id *id) {
    char code[ES_DESIGNATION_TEXT] = {0};
    size_t used = 0;
    for (size_t i = 0; i < length; i++) {
        if (used == sizeof code - 1) return false;
        if (text[i] != ' ') code[used++] = capital(text[i]);
    }
    *id = ES_SOL;
    if (!strcmp(code, "SOL")) return true;
    if (length > 3 && strncasecmp(text, "TYC", 3) == 0) return parse_tycho(text + 3, text + length, id);
    if (code[0] == 'J' && used == 16) return parse_position(code, id);
    const bool hipparcos = !memcmp(code, "HIP", 3);
    const size_t prefix = hipparcos ? 3 : 2;
    const bool second = hipparcos && used > 5 && !strcmp(code + used - 2, "-B");
    if (second) used -= 2;
    uint64_t number;
    if ((!hipparcos && memcmp(code, "PS", 2) != 0) || !read_digits(code + prefix, used - prefix, &number))
        return false;
    *id = es_id_of(second ? ES_ID_COMPANION : hipparcos ? ES_ID_HIPPARCOS : ES_ID_PROJECTED, number);
    return true;
}
