#include "image/colour_profile.h"

#include <string.h>

#include <lcms2.h>

static const cmsCIExyY D65 = {0.3127, 0.329, 1};
static const cmsCIExyYTRIPLE SRGB = {{0.64, 0.33, 1}, {0.3, 0.6, 1}, {0.15, 0.06, 1}};
static const cmsCIExyYTRIPLE DISPLAY_P3 = {{0.68, 0.32, 1}, {0.265, 0.69, 1}, {0.15, 0.06, 1}};

/* Both have the transfer function of IEC 61966-2-1. */
enum { SRGB_CURVE_TYPE = 4 };
static const double SRGB_CURVE[] = {2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045};

/* Little CMS dates a profile by the clock. A fixed date, 2025-01-01, makes one picture the same file. */
enum { DATE_OFFSET = 24 };
static const uint8_t DATE[12] = {2025 >> 8, 2025 & 255, 0, 1, 0, 1};

bool es_colour_profile(bool display_p3, colour_profile *profile) {
    *profile = (colour_profile){.name = display_p3 ? "Display P3" : "sRGB"};
    cmsToneCurve *curve = cmsBuildParametricToneCurve(NULL, SRGB_CURVE_TYPE, SRGB_CURVE);
    cmsToneCurve *curves[] = {curve, curve, curve};
    cmsHPROFILE made = curve ? cmsCreateRGBProfile(&D65, display_p3 ? &DISPLAY_P3 : &SRGB, curves) : NULL;
    cmsMLU *name = cmsMLUalloc(NULL, 1);
    const bool saved = made && name && cmsMLUsetASCII(name, "en", "US", profile->name) &&
                       cmsWriteTag(made, cmsSigProfileDescriptionTag, name) &&
                       cmsSaveProfileToMem(made, NULL, &profile->size) &&
                       profile->size <= sizeof profile->bytes &&
                       cmsSaveProfileToMem(made, profile->bytes, &profile->size);
    memcpy(profile->bytes + DATE_OFFSET, DATE, sizeof DATE);
    cmsMLUfree(name);
    if (made) cmsCloseProfile(made);
    cmsFreeToneCurve(curve);
    return saved;
}
