#include "astro/features/features.h"

#include <string.h>

#include "astro/world.h"

/* Of its body's radius: the span shown round a feature with no size. A lander has a walk's worth. */
static const double UNSIZED_SPAN = 0.1, LANDING_SPAN_M = 4000;

int es_body_with_naif_id(const es_system *sol, int naif_id) {
    for (int body = 0; body < sol->body_count; body++)
        if (es_system_body(sol, body)->naif_id == naif_id) return body;
    return -1;
}

static const char *file_of(int body) {
    return body == ES_EARTH ? ES_EARTH_FEATURES_FILE : ES_WORLD_FEATURES_FILE;
}

static es_status read_table(const es_world *world, int body, es_table *table, es_error *error) {
    return es_table_read(es_world_pack(world), file_of(body), sizeof(es_feature_group),
                         sizeof(es_feature_row), table, error);
}

es_status es_features_open(const es_system *system, int body, es_features *features, es_error *error) {
    const es_body *own = es_system_body(system, body);
    *features = (es_features){.body = body};
    if (system->id != ES_SOL || own->surface == ES_SURFACE_GAS || own->kind == ES_STAR) return ES_OK;
    ES_TRY(read_table(system->world, body, &features->table, error));
    const es_feature_group *groups = features->table.groups;
    for (const es_feature_group *group = groups; group < groups + features->table.group_count; group++) {
        if (group->naif_id != own->naif_id) continue;
        if ((uint64_t)group->first + group->count > features->table.row_count)
            return es_pack_damaged(error, file_of(body));
        features->first = (int)group->first, features->count = (int)group->count;
    }
    return ES_OK;
}

es_feature es_features_at(const es_features *features, int index) {
    const es_table *table = &features->table;
    const es_feature_row *row = (const es_feature_row *)table->rows + features->first + index;
    return (es_feature){.object = {ES_SOL, features->body, features->first + index + 1},
                        .name = es_table_text(table, row->name),
                        .type = es_table_text(table, row->type),
                        .region = es_table_text(table, row->region),
                        .latitude_deg = row->latitude / ES_FEATURE_STEPS_A_DEGREE,
                        .longitude_deg = row->longitude / ES_FEATURE_STEPS_A_DEGREE,
                        .diameter_m = row->diameter_m,
                        .elevation_m = row->elevation_m,
                        .tall_m = row->tall_m};
}

es_status es_feature_get(const es_world *world, es_object object, es_feature *feature, es_error *error) {
    es_features all = {.body = object.body};
    ES_TRY(read_table(world, object.body, &all.table, error));
    if (object.feature < 1 || (uint32_t)object.feature > all.table.row_count)
        return es_pack_damaged(error, file_of(object.body));
    *feature = es_features_at(&all, object.feature - 1);
    return ES_OK;
}

es_status es_feature_origin(const es_world *world, es_object object, const char **origin, es_error *error) {
    es_table table;
    *origin = "";
    if (object.body == ES_EARTH) return ES_OK;
    ES_TRY(es_table_read(es_world_pack(world), ES_FEATURE_ORIGINS_FILE, 0, sizeof(uint32_t), &table, error));
    if ((uint32_t)object.feature > table.row_count) return es_pack_damaged(error, ES_FEATURE_ORIGINS_FILE);
    *origin = es_table_text(&table, ((const uint32_t *)table.rows)[object.feature - 1]);
    return ES_OK;
}

double es_feature_span_m(const es_feature *feature, const es_body *body) {
    if (feature->diameter_m > 0) return feature->diameter_m;
    return strcmp(feature->type, "landing site name") ? UNSIZED_SPAN * body->radii_m.z : LANDING_SPAN_M;
}

const char *es_feature_kind(const es_feature *feature) {
    static const char *const plain[][2] = {{"satellite feature", "crater"},
                                           {"mons", "mountain"},
                                           {"vallis", "valley"},
                                           {"chasma", "canyon"},
                                           {"planitia", "plain"},
                                           {"vastitas", "plain"},
                                           {"planum", "plateau"},
                                           {"terra", "highland"},
                                           {"regio", "region"},
                                           {"rupes", "scarp"},
                                           {"scopulus", "scarp"},
                                           {"rima", "rille"},
                                           {"dorsum", "ridge"},
                                           {"fossa", "trough"},
                                           {"tholus", "dome"},
                                           {"patera", "volcanic crater"},
                                           {"collis", "hill"},
                                           {"mensa", "mesa"},
                                           {"catena", "chain of craters"},
                                           {"sinus", "bay"},
                                           {"lacus", "lake"},
                                           {"oceanus", "mare"},
                                           {"insula", "island"},
                                           {"promontorium", "cape"},
                                           {"saxum", "boulder"},
                                           {"fluctus", "flow"},
                                           {"facula", "bright spot"},
                                           {"macula", "dark spot"},
                                           {"eruptive center", "volcano"},
                                           {"large ringed feature", "ringed basin"},
                                           {"landing site name", "place at a landing site"}};
    for (int i = 0; i < ES_COUNT(plain); i++)
        if (!strcmp(plain[i][0], feature->type)) return plain[i][1];
    return feature->type;
}

/* An eye on the body turns with it, so for that eye the body's axes are those of now. */
static es_instant turned_at(const es_observer *observer, const es_system *sol, int body,
                            const es_sight *sight) {
    const bool near = observer->system->id == sol->id && observer->anchor == body &&
                      sight->distance_m < 1.5 * es_largest_radius(es_system_body(sol, body));
    return near ? observer->at : sight->emitted;
}

es_sight es_feature_sight(const es_observer *observer, const es_system *sol, const es_feature *feature,
                          es_sight of_body) {
    const int body = feature->object.body;
    const es_vec3 offset_m =
        es_unapply(es_body_orientation(sol, body, turned_at(observer, sol, body, &of_body)),
                   es_place_position(es_system_body(sol, body), es_feature_place(feature)));
    const es_vec3 apparent_m = es_add_scaled(offset_m, of_body.apparent, of_body.distance_m);
    es_sight sight = of_body;
    sight.state.position_m = es_add(of_body.state.position_m, offset_m);
    sight.distance_m = es_length(apparent_m);
    sight.apparent = sight.distance_m > 0 ? es_unit(apparent_m) : of_body.apparent;
    /* Aberration depends on the direction, which from nearby is far from that of the body's centre. */
    sight.astrometric = es_unit(es_add(es_sub(of_body.astrometric, es_unaberrate(observer, of_body.apparent)),
                                       es_unaberrate(observer, sight.apparent)));
    sight.phase_angle = es_angle(sight.to_star_m, es_scale(sight.astrometric, -1));
    sight.vmag = sight.globe_vmag = NAN;
    return sight;
}

es_feature_aspect es_feature_aspect_of(const es_system *sol, const es_feature *feature,
                                       const es_sight *sight) {
    const es_place place = es_feature_place(feature);
    const es_vec3 up = es_unapply(es_body_orientation(sol, feature->object.body, sight->emitted),
                                  es_direction(place.longitude, place.latitude));
    return (es_feature_aspect){.star_altitude = ES_PI / 2 - es_angle(up, sight->to_star_m),
                               .eye_altitude = es_angle(up, sight->apparent) - ES_PI / 2};
}
