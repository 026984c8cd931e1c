#include "astro/stars/star_class.h"

#include <string.h>

#include "astro/stars/star_physics.h"
#include "base/number.h"

typedef enum luminosity_class {
    SUPERGIANT,
    BRIGHT_GIANT,
    GIANT,
    SUBGIANT,
    DWARF,
    SUBDWARF,
    UNKNOWN
} luminosity_class;

static const char *const numerals[] = {"I", "II", "III", "IV", "V", "VI"};

/* Class Ib has an absolute magnitude of about -4.5 in types A to M (Straizys and Kuriliene 1981). */
static const double FAINTEST_SUPERGIANT_VMAG = -4.5;

/* Of the brighter star of a pair such as "M0.5Iab+B3V", and the first of a range such as "IV-V". */
static luminosity_class class_on_record(const char *spectrum) {
    if (!strncmp(spectrum, "sd", 2)) return SUBDWARF;
    if (*spectrum == 'd' || *spectrum == 'g') return *spectrum == 'd' ? DWARF : GIANT;
    const char *numeral = spectrum + strcspn(spectrum, "IV+");
    if (numeral[0] == '+' && (numeral[1] == 'I' || numeral[1] == 'V')) numeral++; /* "K0+III" is one star */
    const size_t length = strspn(numeral, "IV");
    for (int class = 0; class < ES_COUNT(numerals); class ++)
        if (length == strlen(numerals[class]) && !strncmp(numeral, numerals[class], length)) return class;
    return UNKNOWN;
}

static luminosity_class class_by_light(const es_star *star, const es_star_physics *physics) {
    return !physics->giant ? DWARF : star->absolute_vmag < FAINTEST_SUPERGIANT_VMAG ? SUPERGIANT : GIANT;
}

char *es_spectral_type(const es_star *star, char text[ES_NAME_TEXT]) {
    const es_star_physics physics = es_star_physics_of(star);
    if (star->spectrum[0])
        es_format(text, ES_NAME_TEXT, "%s", star->spectrum);
    else
        es_format(text, ES_NAME_TEXT, "%c%d%s", physics.spectral_class, (int)physics.subclass,
                  physics.spectral_class == 'D' ? "" : numerals[class_by_light(star, &physics)]);
    return text;
}

/* The kinds that lie off the sequence from O to M; NULL for the rest. */
static const char *special_kind(const es_star *star, const es_star_physics *physics) {
    const char letter = star->spectrum[0];
    if (letter == 'W') return "Wolf-Rayet star";
    if (letter == 'C' || letter == 'N' || letter == 'R') return "carbon star";
    return physics->spectral_class == 'D' ? "white dwarf" : NULL;
}

char *es_star_in_words(const es_star *star, char text[ES_NAME_TEXT]) {
    static const char letters[] = ES_SPECTRAL_CLASSES;
    static const char *const colours[] = {"blue",   "blue-white", "white", "yellow-white",
                                          "yellow", "orange",     "red"};
    static const char *const nouns[] = {"supergiant", "bright giant", "giant",
                                        "subgiant",   "dwarf",        "subdwarf"};
    const es_star_physics physics = es_star_physics_of(star);
    const char *special = special_kind(star, &physics);
    luminosity_class class = class_on_record(star->spectrum);
    if (class == UNKNOWN && (star->has_parallax || star->projected)) class = class_by_light(star, &physics);
    if (special || class == UNKNOWN) {
        es_format(text, ES_NAME_TEXT, "%s", special ? special : "star");
        return text;
    }
    /* A "white dwarf" is another thing, so the hotter half of the main sequence are just stars. */
    const bool is_hot = strchr("OBAF", physics.spectral_class);
    es_format(text, ES_NAME_TEXT, "%s %s", colours[strchr(letters, physics.spectral_class) - letters],
              class == DWARF && is_hot ? "star" : nouns[class]);
    return text;
}
