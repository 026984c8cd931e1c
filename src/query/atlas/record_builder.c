#include "query/atlas/record_builder.h"

#include <string.h>

#include <erfa.h>

#include "base/number.h"

void es_record_group(es_record_builder *builder, const char *title) {
    builder->group = title;
    builder->unknown = NULL;
}

static void add_row(es_record_builder *builder, const char *key, const char *label, const char *text,
                    es_record_row row) {
    es_record *record = builder->record;
    if (record->row_count == ES_MOST_RECORD_ROWS) return;
    if (builder->unknown) row = (es_record_row){.type = ES_ROW_GAP, .unit = "", .value = NAN};
    row.group = builder->group, row.basis = builder->basis;
    es_format(row.key, sizeof row.key, "%s", key);
    es_format(row.label, sizeof row.label, "%s", label);
    es_format(row.text, sizeof row.text, "%s", builder->unknown ? builder->unknown : text);
    record->rows[record->row_count++] = row;
}

static es_record_row number_row(double value, const char *unit, int digits) {
    return (es_record_row){.type = ES_ROW_NUMBER, .unit = unit, .value = es_significant(value, digits)};
}

static void append(char text[ES_ROW_TEXT], const char *more, size_t length) {
    es_append(text, ES_ROW_TEXT, "", "%.*s", (int)length, more);
}

/* "5.97 × 10²⁴". */
static void append_scientific(char text[ES_ROW_TEXT], double value, int digits) {
    static const char *const raised[] = {"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
    char plain[ES_NUMBER_TEXT];
    es_format(plain, sizeof plain, "%.*e", (digits < 4 ? digits : 4) - 1, value);
    const size_t length = strcspn(plain, "e");
    append(text, plain, length);
    append(text, plain[length + 1] == '-' ? " × 10⁻" : " × 10", ES_ROW_TEXT);
    for (const char *digit = plain + length + 2 + (plain[length + 2] == '0'); *digit; digit++)
        append(text, raised[*digit - '0'], ES_ROW_TEXT);
}

/* "69,911 km". Whole numbers keep all their digits. */
static void append_quantity(char text[ES_ROW_TEXT], double value, const char *unit, int digits) {
    const int whole = value == 0 || !isfinite(value) ? 1 : (int)floor(log10(fabs(value))) + 1;
    if (whole > 9 || whole < -3) {
        append_scientific(text, value, digits);
    } else {
        char plain[ES_NUMBER_TEXT];
        es_format(plain, sizeof plain, "%.*f", value == round(value) || whole > digits ? 0 : digits - whole,
                  value + 0.0);
        const char *point = plain + strcspn(plain, ".");
        for (const char *at = plain; *at; at++) {
            append(text, at, 1);
            if (*at != '-' && at + 1 < point && (point - at - 1) % 3 == 0) append(text, ",", 1);
        }
    }
    if (*unit && !strchr("%", *unit) && strcmp(unit, "°") != 0 && strcmp(unit, "″") != 0)
        append(text, " ", 1);
    append(text, unit, ES_ROW_TEXT);
}

static void write_handily(char text[ES_ROW_TEXT], double value, const char *unit, int digits) {
    /* The first row that fits is used. */
    static const struct {
        const char *unit, *shown;
        double from, size;
    } units[] = {{"km", "ly", 0.1 * ES_LIGHT_YEAR_M / 1e3, ES_LIGHT_YEAR_M / 1e3},
                 {"km", "au", 0.1 * ES_AU_M / 1e3, ES_AU_M / 1e3},
                 {"s", "years", 2 * ES_YEAR_S, ES_YEAR_S},
                 {"s", "days", 3 * ES_DAY_S, ES_DAY_S},
                 {"s", "hours", 7200, 3600},
                 {"s", "minutes", 120, 60},
                 {"Pa", "bar", 1e4, 1e5},
                 {"deg", "°", 0, 1},
                 {"arcsec", "°", 3600, 3600},
                 {"arcsec", "″", 0, 1},
                 {"kg/m3", "kg/m³", 0, 1},
                 {"m/s2", "m/s²", 0, 1},
                 {"uT", "µT", 0, 1},
                 {"Suns", "× the Sun's", 0, 1},
                 {"Earths", "× the Earth's", 0, 1}};
    int row = 0;
    while (row < ES_COUNT(units) && (strcmp(units[row].unit, unit) != 0 || fabs(value) < units[row].from))
        row++;
    const bool converted = row < ES_COUNT(units);
    append_quantity(text, converted ? value / units[row].size : value, converted ? units[row].shown : unit,
                    digits);
    const double earths = value * ES_GRAVITATION / ES_EARTH_GM_M3_S2;
    if (strcmp(unit, "kg") != 0 || earths < 0.001 || fabs(earths - 1) < 1e-6) return;
    append(text, " (", ES_ROW_TEXT);
    append_quantity(text, earths, "Earths)", 3);
}

void es_record_number(es_record_builder *builder, const char *key, const char *label, double value,
                      const char *unit, int digits) {
    char text[ES_ROW_TEXT] = "";
    if (value == 0 && (!strcmp(unit, "Pa") || !strcmp(unit, "uT") || !strcmp(unit, "%")))
        es_format(text, sizeof text, "none");
    else if (digits)
        write_handily(text, value, unit, digits);
    else
        es_format(text, sizeof text, "%+.2f", value);
    add_row(builder, key, label, text, number_row(value, unit, digits ? digits + 2 : 4));
}

void es_record_words(es_record_builder *builder, const char *key, const char *label, const char *words) {
    add_row(builder, key, label, words, (es_record_row){.type = ES_ROW_WORDS, .unit = "", .value = NAN});
}

void es_record_flag(es_record_builder *builder, const char *key, const char *label, bool value) {
    add_row(builder, key, label, value ? "yes" : "no",
            (es_record_row){.type = ES_ROW_FLAG, .unit = "", .value = value});
}

void es_record_direction(es_record_builder *builder, const char *key, const char *label, es_vec3 direction) {
    char name[ES_ROW_TEXT], title[ES_ROW_TEXT], text[ES_ROW_TEXT], sign;
    int parts[4];
    const double right_ascension = eraAnp(es_longitude(direction)), declination = es_latitude(direction);
    eraA2tf(1, right_ascension, &sign, parts);
    es_format(text, sizeof text, "%02dh %02dm %02d.%ds", parts[0] % 24, parts[1], parts[2], parts[3]);
    es_format(name, sizeof name, "%sra", key);
    es_format(title, sizeof title, *label ? "%s right ascension" : "%sRight ascension", label);
    add_row(builder, name, title, text, number_row(right_ascension / ES_DEGREE, "deg", 9));
    eraA2af(0, declination, &sign, parts);
    es_format(text, sizeof text, "%c%02d° %02d′ %02d″", sign, parts[0], parts[1], parts[2]);
    es_format(name, sizeof name, "%sdec", key);
    es_format(title, sizeof title, *label ? "%s declination" : "%sDeclination", label);
    add_row(builder, name, title, text, number_row(declination / ES_DEGREE, "deg", 9));
}
