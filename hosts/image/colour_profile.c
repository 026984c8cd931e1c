#include "image/colour_profile.h"

#include <string.h>

#include "earthshine/status.h"

/* The primaries' XYZ after Bradford's adaptation from D65 to D50, and that adaptation. */
static const double PRIMARIES[2][3][3] = {
    {{0.436066, 0.222488, 0.013916}, {0.385147, 0.716873, 0.097076}, {0.143066, 0.060608, 0.714096}},
    {{0.515121, 0.241196, -0.001053}, {0.291977, 0.692245, 0.041885}, {0.157104, 0.066574, 0.784073}}};
static const double D65_TO_D50[] = {1.047882,  0.022919,  -0.050201, 0.029587, 0.990479,
                                    -0.017059, -0.009232, 0.015076,  0.751678};
static const double D50[] = {0.9642, 1, 0.8249};
static const double SRGB_CURVE[] = {2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045};

enum { HEADER_BYTES = 128, TAG_COUNT = 10, TAG_BYTES = 12 };

static uint8_t *put_word(uint8_t *at, uint32_t word) {
    for (int shift = 24; shift >= 0; shift -= 8) *at++ = (uint8_t)(word >> shift);
    return at;
}

static uint8_t *put_name(uint8_t *at, const char *name) {
    while (*name) *at++ = (uint8_t)*name++;
    return at;
}

static uint8_t *put_numbers(uint8_t *at, const double *numbers, int count) {
    for (int index = 0; index < count; index++) at = put_word(at, (uint32_t)lround(numbers[index] * 65536));
    return at;
}

static uint8_t *put_type(uint8_t *at, const char *type) {
    return put_word(put_name(at, type), 0);
}

static uint8_t *put_text(uint8_t *at, const char *text) {
    at = put_name(put_word(put_word(put_type(at, "mluc"), 1), 12), "enUS");
    at = put_word(put_word(at, 2 * strlen(text)), 28);
    for (; *text; at += 2) at[1] = (uint8_t)*text++;
    return at;
}

const char *colour_profile_name(es_gamut gamut) {
    return gamut == ES_GAMUT_P3 ? "Display P3" : "sRGB";
}

static uint8_t *put_tag(uint8_t *at, int tag, es_gamut gamut) {
    if (tag < 2) return put_text(at, tag ? "No copyright" : colour_profile_name(gamut));
    if (tag == 2) return put_numbers(put_type(at, "sf32"), D65_TO_D50, ES_COUNT(D65_TO_D50));
    if (tag < 7) return put_numbers(put_type(at, "XYZ "), tag == 3 ? D50 : PRIMARIES[gamut][tag - 4], 3);
    return put_numbers(put_word(put_type(at, "para"), 3U << 16), SRGB_CURVE, ES_COUNT(SRGB_CURVE));
}

unsigned colour_profile(es_gamut gamut, uint8_t profile[COLOUR_PROFILE_BYTES]) {
    static const char *const TAGS[TAG_COUNT] = {"desc", "cprt", "chad", "wtpt", "rXYZ",
                                                "gXYZ", "bXYZ", "rTRC", "gTRC", "bTRC"};
    memset(profile, 0, COLOUR_PROFILE_BYTES);
    put_word(put_word(put_name(put_word(profile + 8, 0x04300000), "mntrRGB XYZ "), 2025U << 16 | 1),
             1U << 16);
    put_name(profile + 36, "acsp");
    put_numbers(profile + 68, D50, 3);
    uint8_t *entry = put_word(profile + HEADER_BYTES, TAG_COUNT), *at = entry + TAG_COUNT * TAG_BYTES;
    for (int tag = 0; tag < TAG_COUNT; tag++) {
        const unsigned size = put_tag(at, tag, gamut) - at;
        entry = put_word(put_word(put_name(entry, TAGS[tag]), at - profile), size);
        at += (size + 3) / 4 * 4;
    }
    put_word(profile, at - profile);
    return at - profile;
}
