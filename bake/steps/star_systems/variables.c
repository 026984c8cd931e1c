/* The regular variables of the General Catalogue of Variable Stars, from Stellarium's extract of it. */
#include <stdlib.h>
#include <string.h>

#include "astro/stars/variables.h"
#include "readers.h"
#include "star_systems.h"

enum { HIP, NAME, TYPE, BRIGHT, FAINT_FORM, FAINT, SECOND, BAND, EPOCH, PERIOD, SHARE, COLUMNS };

/* Elements that have replaced the table's. Algol's are fitted to minima of 2012 to 2025, which they meet
 * within 10 minutes; the table's are four hours early by then. Beta Lyrae's are those of Ak et al. (2007). */
static const struct {
    unsigned long hip;
    double epoch_jd, period_d, slowing_d;
} newer[] = {{14576, 2460723.707, 2.86734, 0}, {92420, 2408247.968, 12.913779, 3.87265e-6}};

/* Its pulsation has died down to a few hundredths of a magnitude since the table's epoch. */
enum { POLARIS = 11767 };
#define LEAST_RANGE 0.08

/* -1 for a type that keeps no time, or whose epoch may be of either extreme. */
static int kind_of(const char *type) {
    static const struct {
        const char *type;
        es_variable_kind kind;
    } kinds[] = {{"EA", ES_ALGOL},     {"E", ES_ALGOL},       {"EB", ES_CONTACT},   {"EW", ES_CONTACT},
                 {"DCEP", ES_CEPHEID}, {"DCEPS", ES_CEPHEID}, {"CEP", ES_CEPHEID},  {"CWA", ES_CEPHEID},
                 {"CWB", ES_CEPHEID},  {"RRAB", ES_RR_LYRAE}, {"RRC", ES_RR_LYRAE}, {"RR", ES_RR_LYRAE},
                 {"M", ES_MIRA}};
    const size_t length = strcspn(type, "/+(:");
    for (int i = 0; i < ES_COUNT(kinds); i++)
        if (strlen(kinds[i].type) == length && !strncmp(kinds[i].type, type, length))
            return (int)kinds[i].kind;
    return -1;
}

/* The table's medians. Eclipses are a smaller part of a wider orbit, by Kepler's third law. */
static double usual_share(const es_variable *variable) {
    static const double shares[] = {
        [ES_CONTACT] = 0.25, [ES_CEPHEID] = 0.33, [ES_RR_LYRAE] = 0.2, [ES_MIRA] = 0.45};
    return variable->kind == ES_ALGOL ? fmin(0.2, 0.25 * pow(variable->period_d, -2.0 / 3))
                                      : shares[variable->kind];
}

static void take_range(es_variable *variable, char *const *fields) {
    const double bright = strtod(fields[BRIGHT], NULL), second = strtod(fields[SECOND], NULL);
    const bool is_depth = fields[FAINT_FORM][0] == '1';
    double range = strtod(fields[FAINT], NULL) - (is_depth ? 0 : bright);
    double second_range = second > bright - 0.02 && !is_depth ? second - bright : second;
    if (second == 0 && variable->kind == ES_CONTACT) second_range = range / 2;
    /* A wide orbit is seldom round, and the table does not say when its second eclipse comes. */
    if (variable->kind == ES_ALGOL && variable->period_d > 10) second_range = 0;
    double top = bright;
    if (variable->kind == ES_MIRA) {
        /* The table has the extremes of all cycles. These shares give Mira's and Chi Cygni's usual ones. */
        top += 0.15 * range;
        range *= 0.75;
    }
    /* Another band gives only the range, which for a pulsating star is a third less in V than in blue. */
    const bool is_blue = strchr("pBU", fields[BAND][0]);
    if (is_blue && !es_is_eclipsing(variable)) range *= 0.67;
    if (strcmp(fields[BAND], "V") != 0 || variable->listed_vmag < bright - 0.3)
        top = variable->listed_vmag - (variable->kind == ES_ALGOL     ? 0
                                       : variable->kind == ES_CONTACT ? 0.3
                                                                      : 0.5) *
                                          range;
    variable->bright = (float)top;
    variable->faint = (float)(top + range);
    variable->second = (float)(top + es_clamp(second_range, 0, range));
}

static void take_elements(es_variable *variable, unsigned long hip, char *const *fields) {
    variable->epoch_jd = 2400000 + strtod(fields[EPOCH], NULL);
    variable->period_d = strtod(fields[PERIOD], NULL);
    for (int i = 0; i < ES_COUNT(newer); i++) {
        if (newer[i].hip != hip) continue;
        variable->epoch_jd = newer[i].epoch_jd;
        variable->period_d = newer[i].period_d;
        variable->slowing_d = (float)newer[i].slowing_d;
    }
    const double share = strtod(fields[SHARE], NULL) / 100;
    const bool fits = share > 0 && share < (es_is_eclipsing(variable) ? 0.5 : 0.9);
    variable->share = (float)(fits ? share : usual_share(variable));
}

static es_variable variable_of(const es_star *star, int kind, char *const *fields) {
    const es_vec3 pc = es_scale(star->state.position_m, 1 / ES_PARSEC_M),
                  km_s = es_scale(star->state.velocity_m_s, 1e-3);
    es_variable variable = {.id = star->id,
                            .kind = (uint32_t)kind,
                            .listed_vmag = (float)apparent_vmag(star),
                            .b_v = (float)star->b_v,
                            .position_pc = {(float)pc.x, (float)pc.y, (float)pc.z},
                            .velocity_km_s = {(float)km_s.x, (float)km_s.y, (float)km_s.z}};
    take_elements(&variable, (unsigned long)es_id_key(star->id), fields);
    take_range(&variable, fields);
    return variable;
}

/* The table does not say which star of a pair varies. */
static bool is_paired(const pair_list *pairs, es_system_id id) {
    for (int i = 0; i < pairs->count; i++)
        if (pairs->ids[i] == id) return true;
    return false;
}

void write_variables(const star_catalogue *stars, const pair_list *pairs) {
    es_variable *by_number = bake_allocate(ES_HIPPARCOS_NUMBERS, sizeof *by_number);
    char *text = bake_read_text("stellarium-data/stars/default/gcvs_hip_part.dat"), *cursor = text,
         none[] = "";
    for (char *line; (line = next_line(&cursor));) {
        char *fields[COLUMNS];
        for (int i = 0; i < COLUMNS; i++) fields[i] = line ? strsep(&line, "\t") : none;
        const unsigned long hip = strtoul(fields[HIP], NULL, 10);
        const int kind = kind_of(fields[TYPE]);
        es_star star;
        if (kind < 0 || !*fields[EPOCH] || !(strtod(fields[PERIOD], NULL) > 0) || hip == POLARIS ||
            es_measured_star(stars->pack, es_id_of(ES_ID_HIPPARCOS, hip), &star, NULL) != ES_OK ||
            is_paired(pairs, star.id))
            continue;
        const es_variable variable = variable_of(&star, kind, fields);
        if (variable.faint - variable.bright >= LEAST_RANGE) by_number[hip] = variable;
    }
    table_writer table = {.row_size = sizeof(es_variable)};
    for (int hip = 0; hip < ES_HIPPARCOS_NUMBERS; hip++)
        if (by_number[hip].id) *(es_variable *)growing_add(&table.rows, sizeof(es_variable)) = by_number[hip];
    table_write(&table, ES_VARIABLES_FILE, BAKE_LATER);
    free(by_number);
    free(text);
}
