#include "query/atlas/survey.h"

#include <stdlib.h>

#include "astro/address.h"
#include "astro/world.h"
#include "base/parallel.h"

enum { SYSTEMS_A_JOB = 128 };

static es_status find_centre(const es_world *world, es_seed seed, const char *name, es_system_id *centre,
                             es_error *error) {
    es_object object;
    es_star star;
    ES_TRY(es_resolve_seeded(world, seed, name, &object, error));
    *centre = object.system;
    return es_star_get(world, seed, object.system, &star, error);
}

es_status es_survey_of(const es_world *world, const es_clauses *clauses, es_survey **survey,
                       es_error *error) {
    *survey = NULL;
    es_system_id centre = ES_SOL;
    ES_TRY(es_clauses_check(clauses, error));
    es_seed seed = es_world_seed(world);
    if (clauses->seed >= 0) seed.number = (uint64_t)clauses->seed;
    if (clauses->generator) seed.generator = clauses->generator;
    ES_TRY(es_blame("from", find_centre(world, seed, clauses->from, &centre, error), error));
    es_survey *opened = calloc(1, sizeof *opened);
    if (!opened) return es_out_of_memory(error);
    const es_status status =
        es_neighbourhood_open(&opened->neighbourhood, world, seed, centre, clauses->radius_ly, error);
    opened->clauses = *clauses;
    opened->total = (opened->neighbourhood.count - clauses->part + clauses->parts - 1) / clauses->parts;
    if (status == ES_OK)
        *survey = opened;
    else
        free(opened);
    return status;
}

void es_survey_close(es_survey *survey) {
    if (!survey) return;
    es_neighbourhood_close(&survey->neighbourhood);
    free(survey->report);
    free(survey);
}

static int neighbour_of(const es_survey *survey, int place_in_round) {
    return (survey->examined + place_in_round) * survey->clauses.parts + survey->clauses.part;
}

/* A system's primary or its companion. */
static es_star star_of(const es_survey *survey, const es_star *primary, int body) {
    if (body == ES_PRIMARY) return *primary;
    return es_star_of_pair(&survey->neighbourhood.tables, primary->pair,
                           !es_pair_side(primary->pair, primary->id));
}

/* How many of its bodies pass. With `keep` they become rows, while there is room. */
static int examine(es_survey *survey, int neighbour, bool keep) {
    const es_star star = es_neighbour_star(&survey->neighbourhood, neighbour);
    es_star_physics physics[2] = {es_star_physics_of(&star)};
    bool passes[2] = {es_star_passes(&survey->clauses, &physics[ES_PRIMARY])};
    if (star.pair) {
        const es_star other = star_of(survey, &star, ES_COMPANION);
        physics[ES_COMPANION] = es_star_physics_of(&other);
        passes[ES_COMPANION] = es_star_passes(&survey->clauses, &physics[ES_COMPANION]);
    }
    if (!passes[ES_PRIMARY] && !passes[ES_COMPANION]) return 0;
    es_system system;
    es_neighbour_system(&survey->neighbourhood, &star, false, &system);
    int count = 0;
    for (int body = system.light_count; body < system.body_count; body++) {
        const int host = es_star_of_body(&system, body);
        if (!passes[host] || !es_body_passes(&survey->clauses, &system, body, &physics[host])) continue;
        count++;
        if (!keep || survey->row_count == ES_MOST_SURVEY_ROWS) continue;
        survey->rows[survey->row_count].neighbour = neighbour;
        survey->rows[survey->row_count++].body = body;
    }
    return count;
}

static void examine_job(void *context, int job) {
    es_survey *survey = context;
    for (int place = job * SYSTEMS_A_JOB; place < (job + 1) * SYSTEMS_A_JOB && place < survey->round; place++)
        survey->passed[place] = (uint16_t)examine(survey, neighbour_of(survey, place), false);
}

/* In order and on one thread, so that the rows do not depend on how the work was shared. */
static void keep_rows(es_survey *survey) {
    for (int place = 0; place < survey->round; place++) {
        survey->matches += survey->passed[place];
        if (survey->passed[place] && survey->row_count < ES_MOST_SURVEY_ROWS)
            examine(survey, neighbour_of(survey, place), true);
    }
}

bool es_survey_step(es_survey *survey, int systems) {
    while (systems > 0 && survey->examined < survey->total) {
        survey->round = (int)fmin(fmin(systems, ES_SYSTEMS_A_ROUND), survey->total - survey->examined);
        es_parallel_for((survey->round + SYSTEMS_A_JOB - 1) / SYSTEMS_A_JOB, examine_job, survey);
        keep_rows(survey);
        survey->examined += survey->round;
        systems -= survey->round;
    }
    return survey->examined < survey->total;
}

static es_survey_row row_of(const es_system *system, int index, const es_star *star, double distance_ly) {
    const es_body *body = es_system_body(system, index);
    const es_star_physics physics = es_star_physics_of(star);
    es_survey_row row = {.entry = es_entry_of_body(system, index),
                         .class = es_class_name(es_class_of(body)),
                         .distance_ly = distance_ly,
                         .pressure_pa = body->pressure_pa,
                         .radius_m = body->assumed & ES_ASSUMED_SIZE ? NAN : es_mean_radius(body),
                         .temperature_k = body->temperature_k > 0 ? body->temperature_k : NAN,
                         .moons = es_known_moon_count(system, index),
                         .air = body->air != ES_AIR_NONE,
                         .sea = body->sea_share > 0,
                         .rings = es_has_known_rings(body),
                         .habitable = es_in_habitable_zone(system, index, &physics),
                         .landable = es_is_landable(body)};
    es_spectral_type(star, row.spectral);
    return row;
}

void es_survey_rows(const es_survey *survey, int first, int most, es_survey_visitor *visit, void *user) {
    es_system system;
    es_star star = {0};
    for (int index = first < 0 ? 0 : first, open = -1; index < survey->row_count && most-- > 0; index++) {
        if (survey->rows[index].neighbour != open) {
            open = survey->rows[index].neighbour;
            star = es_neighbour_star(&survey->neighbourhood, open);
            es_neighbour_system(&survey->neighbourhood, &star, true, &system);
        }
        const es_star host = star_of(survey, &star, es_star_of_body(&system, survey->rows[index].body));
        const es_survey_row row = row_of(&system, survey->rows[index].body, &host,
                                         survey->neighbourhood.neighbours[open].distance_ly);
        visit(user, &row);
    }
}
