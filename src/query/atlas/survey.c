#include "query/atlas/survey.h"

#include <limits.h>
#include <stdlib.h>

#include "astro/address.h"
#include "astro/world.h"
#include "base/field.h"
#include "base/json.h"
#include "base/parallel.h"
#include "query/atlas/clauses.h"
#include "query/atlas/neighbourhood.h"

enum { SYSTEMS_A_JOB = 128, SYSTEMS_A_ROUND = 16384 };

struct es_survey {
    es_clauses clauses;
    es_neighbourhood neighbourhood;
    int total, examined; /* of this part's systems */
    int64_t matches;
    int row_count;
    struct {
        int neighbour, body;
    } rows[ES_MOST_SURVEY_ROWS];
    int round;                        /* how many systems are being examined */
    uint16_t passed[SYSTEMS_A_ROUND]; /* how many bodies of each passed */
    char *text;
};

static es_status find_centre(const es_world *world, uint64_t seed, const char *name, es_system_id *centre,
                             es_error *error) {
    es_object object = {ES_SOL, 0};
    es_star star;
    if (name) ES_TRY(es_resolve_seeded(world, seed, name, &object, error));
    *centre = object.system;
    return es_star_get(world, seed, object.system, &star, error);
}

es_status es_survey_begin(const es_world *world, const cJSON *json, es_survey **survey, es_error *error) {
    *survey = NULL;
    es_clauses clauses;
    es_system_id centre = ES_SOL;
    ES_TRY(es_clauses_read(json, &clauses, error));
    const uint64_t seed = clauses.seed < 0 ? es_world_seed(world) : (uint64_t)clauses.seed;
    ES_TRY(es_blame("from", find_centre(world, seed, clauses.from, &centre, error), error));
    clauses.from = NULL;
    es_survey *opened = calloc(1, sizeof *opened);
    if (!opened) return es_out_of_memory(error);
    const es_status status =
        es_neighbourhood_open(&opened->neighbourhood, world, seed, centre, clauses.radius_ly, error);
    opened->clauses = clauses;
    opened->total = (opened->neighbourhood.count - clauses.part + clauses.parts - 1) / clauses.parts;
    if (status == ES_OK)
        *survey = opened;
    else
        free(opened);
    return status;
}

es_status es_survey_open(const es_world *world, const char *clauses, es_survey **survey, es_error *error) {
    cJSON *json = NULL;
    *survey = NULL;
    ES_TRY(es_json_parse(clauses, &json, error));
    const es_status status = es_survey_begin(world, json, survey, error);
    cJSON_Delete(json);
    return status;
}

void es_survey_close(es_survey *survey) {
    if (!survey) return;
    es_neighbourhood_close(&survey->neighbourhood);
    free(survey->text);
    free(survey);
}

static int neighbour_of(const es_survey *survey, int place_in_round) {
    return (survey->examined + place_in_round) * survey->clauses.parts + survey->clauses.part;
}

/* Lists the bodies that pass, and returns how many do. */
static int examine(const es_survey *survey, int neighbour, int bodies[ES_MOST_BODIES]) {
    const es_star star = es_neighbour_star(&survey->neighbourhood, neighbour);
    const es_star_physics physics = es_star_physics_of(&star);
    if (!es_star_passes(&survey->clauses, &physics)) return 0;
    es_system system;
    es_neighbour_system(&survey->neighbourhood, &star, false, &system);
    int count = 0;
    for (int body = 1; body < system.body_count; body++)
        if (es_body_passes(&survey->clauses, &system, body, &physics)) bodies[count++] = body;
    return count;
}

static void examine_job(void *context, int job) {
    es_survey *survey = context;
    int bodies[ES_MOST_BODIES];
    for (int place = job * SYSTEMS_A_JOB; place < (job + 1) * SYSTEMS_A_JOB && place < survey->round; place++)
        survey->passed[place] = (uint16_t)examine(survey, neighbour_of(survey, place), bodies);
}

/* In order and on one thread, so that the rows do not depend on how the work was shared. */
static void keep_rows(es_survey *survey) {
    int bodies[ES_MOST_BODIES];
    for (int place = 0; place < survey->round; place++) {
        survey->matches += survey->passed[place];
        if (!survey->passed[place] || survey->row_count == ES_MOST_SURVEY_ROWS) continue;
        const int neighbour = neighbour_of(survey, place), count = examine(survey, neighbour, bodies);
        for (int i = 0; i < count && survey->row_count < ES_MOST_SURVEY_ROWS; i++) {
            survey->rows[survey->row_count].neighbour = neighbour;
            survey->rows[survey->row_count++].body = bodies[i];
        }
    }
}

bool es_survey_step(es_survey *survey, int systems) {
    while (systems > 0 && survey->examined < survey->total) {
        survey->round = (int)fmin(fmin(systems, SYSTEMS_A_ROUND), survey->total - survey->examined);
        es_parallel_for((survey->round + SYSTEMS_A_JOB - 1) / SYSTEMS_A_JOB, examine_job, survey);
        keep_rows(survey);
        survey->examined += survey->round;
        systems -= survey->round;
    }
    return survey->examined < survey->total;
}

static cJSON *row_json(const es_system *system, int index, const es_star *star, double distance_ly) {
    const es_body *body = es_system_body(system, index);
    const es_star_physics physics = es_star_physics_of(star);
    char type[ES_NAME_TEXT];
    cJSON *row = es_body_entry(system, index);
    cJSON_AddStringToObject(row, "class", es_class_name(es_class_of(body)));
    cJSON_AddStringToObject(row, "spectral", es_spectral_type(star, type));
    es_add_rounded(row, "distance_ly", distance_ly, 4);
    es_add_rounded(row, "radius_km", body->assumed & ES_ASSUMED_SIZE ? NAN : es_mean_radius(body) / 1e3, 4);
    es_add_rounded(row, "temperature_k", body->temperature_k > 0 ? body->temperature_k : NAN, 3);
    es_add_rounded(row, "pressure_bar", body->pressure_pa / 1e5, 3);
    es_json_add_number(row, "moons", es_satellite_count(system, index));
    cJSON_AddBoolToObject(row, "air", body->air != ES_AIR_NONE);
    cJSON_AddBoolToObject(row, "sea", body->sea_share > 0);
    cJSON_AddBoolToObject(row, "rings", body->rings != ES_RINGS_NONE);
    cJSON_AddBoolToObject(row, "habitable", es_in_habitable_zone(system, index, &physics));
    cJSON_AddBoolToObject(row, "landable", es_is_landable(body));
    return row;
}

cJSON *es_survey_json(const es_survey *survey, int first_row, int most_rows) {
    cJSON *json = cJSON_CreateObject();
    es_json_add_number(json, "radius_ly", survey->clauses.radius_ly);
    es_json_add_number(json, "total", survey->total);
    es_json_add_number(json, "systems", survey->examined);
    cJSON_AddBoolToObject(json, "complete", survey->examined == survey->total);
    es_json_add_number(json, "matches", (double)survey->matches);
    cJSON *rows = cJSON_AddArrayToObject(json, "nearest");
    es_system system;
    es_star star;
    for (int row = first_row < 0 ? 0 : first_row, open = -1;
         rows && row < survey->row_count && most_rows-- > 0; row++) {
        if (survey->rows[row].neighbour != open) {
            open = survey->rows[row].neighbour;
            star = es_neighbour_star(&survey->neighbourhood, open);
            es_neighbour_system(&survey->neighbourhood, &star, true, &system);
        }
        cJSON_AddItemToArray(rows, row_json(&system, survey->rows[row].body, &star,
                                            survey->neighbourhood.neighbours[open].distance_ly));
    }
    return json;
}

const char *es_survey_report(es_survey *survey, int first_row) {
    free(survey->text);
    return survey->text = es_json_finish(es_survey_json(survey, first_row, ES_MOST_SURVEY_ROWS), false);
}

es_status es_survey_run(const es_world *world, const cJSON *clauses, int most_rows, cJSON **result,
                        es_error *error) {
    es_survey *survey = NULL;
    ES_TRY(es_survey_begin(world, clauses, &survey, error));
    es_survey_step(survey, INT_MAX);
    *result = es_survey_json(survey, 0, most_rows);
    es_survey_close(survey);
    return *result ? ES_OK : es_out_of_memory(error);
}
