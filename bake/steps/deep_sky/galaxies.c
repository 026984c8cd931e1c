/* A galaxy's kind, from its Hubble type as many hands have written it: "SAB(rs)bc", "E3", "S0-a", "dSph",
 * "-5". */
#include <stdlib.h>
#include <string.h>

#include "deep_sky.h"

enum { ELLIPTICAL = -5, LENTICULAR = -2, ANY_SPIRAL = 4, IRREGULAR = 10, SPHEROIDAL = 11, UNKNOWN = 99 };

/* About the mean of the RC3's galaxies. */
#define USUAL_B_V 0.75
/* No galaxy that was found by eye has a dimmer mean, in V mag/arcsec2: a magnitude that implies one is wrong.
 */
#define DIMMEST_MEAN 24.1

/* What follows the S: a bar, a ring, and the stage. */
static int spiral_stage(const char *text) {
    static const char *const stages[] = {"0a", "a", "ab", "b", "bc", "c", "cd", "d", "dm", "m"};
    text += strspn(text, "AB:?");
    if (*text == '(') text += strcspn(text, ")") + (strchr(text, ')') != NULL);
    if (!strncmp(text, "0/a", 3) || !strncmp(text, "0-a", 3)) return 0;
    int stage = *text == '0' ? LENTICULAR : ANY_SPIRAL;
    for (int i = 0, longest = 0; i < ES_COUNT(stages); i++) {
        const int length = (int)strlen(stages[i]);
        if (length > longest && !strncmp(text, stages[i], (size_t)length)) stage = i, longest = length;
    }
    return stage;
}

/* De Vaucouleurs's T. */
static int stage_of(const char *text) {
    char *end;
    const double number = strtod(text, &end);
    if (end > text) return number < -6 || number > 11 ? UNKNOWN : (int)fmin(round(number), IRREGULAR);
    if (!strncmp(text, "dS", 2) || !strncmp(text, "dE", 2) || !strncmp(text, "dG", 2)) return SPHEROIDAL;
    if (*text == '(' || *text == 'R' || *text == 'd' || *text == 'c') text += strcspn(text, "SEID");
    if (!strncmp(text, "E/S0", 4)) return -3;
    if (*text == 'E' || *text == 'D') return ELLIPTICAL;
    if (*text == 'I') return IRREGULAR;
    return *text == 'S' && text[1] != 'y' ? spiral_stage(text + 1) : UNKNOWN;
}

void classify_galaxy(sky_object *galaxy) {
    es_deep_sky_row *row = &galaxy->row;
    const int stage = stage_of(galaxy->morphology);
    row->kind = stage == UNKNOWN      ? ES_GALAXY
                : stage == SPHEROIDAL ? ES_DWARF_GALAXY
                : stage >= 9          ? ES_IRREGULAR_GALAXY
                : stage > 0           ? ES_SPIRAL_GALAXY
                : stage > -4          ? ES_LENTICULAR_GALAXY
                                      : ES_ELLIPTICAL_GALAXY;
    row->stage = (int8_t)(stage == UNKNOWN ? 2 : stage);
    /* Many a listed V is of the nucleus alone, and then it is no brighter than B. */
    if (!isnan(galaxy->bmag) && !(row->vmag < galaxy->bmag - 0.25))
        row->vmag = (float)(galaxy->bmag - USUAL_B_V);
    const double area = ES_PI / 4 * row->size * fminf(row->size, row->minor) / es_square(ES_ARCSEC);
    if (galaxy->code_rank <= NGC && stage < 8 && row->vmag + 2.5 * log10(area) > DIMMEST_MEAN)
        row->vmag = NAN;
    if (!strpbrk(galaxy->morphology, "SEI")) galaxy->morphology[0] = '\0';
}
