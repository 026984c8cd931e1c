/* Tycho-2's fixed columns, as its ReadMe gives them, matched against the tiers. */
#include <stdlib.h>
#include <string.h>

#include "base/number.h"
#include "base/parallel.h"
#include "cores.h"
#include "known_stars.h"
#include "tycho_list.h"

enum { FILES = 20, FILE_LINES = 127000, LINE = 207, SUPPLEMENT_LINE = 123, MATCH_LEVEL = 7 };

/* Hipparcos gives the joint magnitude of stars this close. The tiers' other places are good to an arcsecond,
 * and a star without a motion is nine years out of date. */
static const double JOINT = 10 * ES_ARCSEC, SAME = 4 * ES_ARCSEC;
/* The mean and the spread of B-V among the stars of V 10, whose colours are good. */
static const double USUAL_B_V = 0.75, B_V_SPREAD = 0.45;

typedef struct reading {
    tycho_list list;
    known_stars known; /* in the order of their cells */
    int ends[ES_SKY_CELLS(MATCH_LEVEL)];
    bool is_hipparcos[ES_HIPPARCOS_NUMBERS];
} reading;

/* NAN where it is blank. Columns count from 1. */
static double column(const uint8_t *line, int first, int last) {
    char text[16] = "", *end;
    memcpy(text, line + first - 1, (size_t)(last - first) + 1);
    const double value = strtod(text, &end);
    return end > text ? value : NAN;
}

static uint32_t number_of(const uint8_t *line) {
    return es_tycho_number((es_tycho_parts){(unsigned)column(line, 1, 4), (unsigned)column(line, 6, 10),
                                            (unsigned)column(line, 12, 12)});
}

static es_system_id hipparcos_twin(const reading *work, double hip) {
    return hip < ES_HIPPARCOS_NUMBERS && work->is_hipparcos[(int)hip]
               ? es_id_of(ES_ID_HIPPARCOS, (uint64_t)hip)
               : 0;
}

static int cell_of(const es_seen_star *star) {
    return es_sky_cell_index(es_sky_cell_at(star->direction, MATCH_LEVEL));
}

static void index_known_stars(reading *work) {
    const known_stars all = read_known_stars();
    for (int at = 0; at < all.count; at++) work->ends[cell_of(&all.stars[at])]++;
    for (int cell = 0, first = 0; cell < ES_COUNT(work->ends); cell++) {
        const int count = work->ends[cell];
        work->ends[cell] = first;
        first += count;
    }
    work->known = (known_stars){bake_allocate((size_t)all.count, sizeof *all.stars), all.count};
    for (const es_seen_star *star = all.stars; star < all.stars + all.count; star++) {
        work->known.stars[work->ends[cell_of(star)]++] = *star;
        if (es_id_kind_of(star->id) == ES_ID_HIPPARCOS) work->is_hipparcos[es_id_key(star->id)] = true;
    }
    free(all.stars);
}

typedef struct matching {
    const reading *work;
    tycho_star *star;
    double nearest;
} matching;

static void match_in_cell(void *user, es_sky_cell cell) {
    matching *match = user;
    const int index = es_sky_cell_index(cell), *ends = match->work->ends;
    for (int at = index ? ends[index - 1] : 0; at < ends[index]; at++) {
        const es_seen_star *known = &match->work->known.stars[at];
        const double apart = es_length(es_sub(known->direction, match->star->direction));
        if (apart < match->nearest && apart < (es_id_kind_of(known->id) == ES_ID_HIPPARCOS ? JOINT : SAME))
            match->nearest = apart, match->star->twin = known->id;
    }
}

/* A faint star's colour is mostly noise, so it is pulled toward the mean as far as its error says. */
static void read_light(const uint8_t *line, tycho_star *star) {
    const double blue = column(line, 111, 116), visual = column(line, 124, 129);
    const double error = 0.85 * hypot(column(line, 118, 122), column(line, 131, 135));
    const double trust = isnan(blue - visual) ? 0 : 1 / (1 + es_square(error / B_V_SPREAD));
    star->b_v = trust > 0 ? es_mix(USUAL_B_V, 0.85 * (blue - visual), trust) : USUAL_B_V;
    star->has_colour = trust > 0.8;
    const double blue_less_visual = star->b_v / 0.85;
    star->vmag = (isnan(visual) ? blue - blue_less_visual : visual) - 0.09 * blue_less_visual;
}

static tycho_star read_star(const reading *work, const uint8_t *line) {
    tycho_star star = {.number = number_of(line)};
    read_light(line, &star);
    /* With the flag P, the mean place is that of a pair's joint light. With X there is none. */
    const bool has_mean = line[13] == ' ', has_motion = line[13] != 'X';
    const double ra = (has_mean ? column(line, 16, 27) : column(line, 153, 164)) * ES_DEGREE;
    star.direction = es_direction(ra, (has_mean ? column(line, 29, 40) : column(line, 166, 177)) * ES_DEGREE);
    if (has_motion) {
        const es_vec3 east = es_direction(ra + ES_PI / 2, 0);
        star.motion = es_add_scaled(es_scale(east, column(line, 42, 48) * ES_MAS),
                                    es_cross(star.direction, east), column(line, 50, 56) * ES_MAS);
    }
    if (has_motion && !has_mean)
        star.direction = es_unit(es_add_scaled(star.direction, star.motion, 10 - column(line, 179, 182)));
    const bool is_component = line[148] != ' ';
    if (!is_component) star.twin = hipparcos_twin(work, column(line, 143, 148));
    if (!star.twin)
        es_sky_cells_in_cone(star.direction, JOINT, MATCH_LEVEL, match_in_cell,
                             &(matching){work, &star, JOINT});
    return star.twin || star.vmag < ES_TYCHO_VMAG ? star : (tycho_star){0};
}

static void read_file(void *user, int file) {
    const reading *work = user;
    char source[PATH_MAX];
    es_format(source, sizeof source, "tycho2/tyc2.dat.%02d", file);
    const es_bytes text = bake_read(source);
    if (text.size % LINE || text.size / LINE > FILE_LINES)
        bake_fail("%s has lines of another length", source);
    for (size_t line = 0; line < text.size / LINE; line++)
        work->list.stars[(size_t)file * FILE_LINES + line] = read_star(work, text.data + line * LINE);
}

tycho_list read_tycho(void) {
    static reading work;
    index_known_stars(&work);
    const es_bytes supplement = bake_read("tycho2/suppl_1.dat");
    work.list.count = (size_t)FILES * FILE_LINES;
    work.list.stars = bake_allocate(work.list.count + supplement.size / SUPPLEMENT_LINE, sizeof(tycho_star));
    es_parallel_for(FILES, read_file, &work);
    for (tycho_star *star = work.list.stars; star < work.list.stars + work.list.count; star++)
        if (star->number && !star->twin && is_deep_sky_core(star->direction, star->vmag))
            *star = (tycho_star){0};
    /* The brightest stars have their numbers only here. The rest of it is what Tycho-2 could not confirm. */
    for (size_t at = 0; at + SUPPLEMENT_LINE <= supplement.size; at += SUPPLEMENT_LINE) {
        const uint8_t *line = supplement.data + at;
        const es_system_id twin = hipparcos_twin(&work, column(line, 116, 121));
        if (twin) work.list.stars[work.list.count++] = (tycho_star){.number = number_of(line), .twin = twin};
    }
    return work.list;
}
