#include "terrain/landforms/landforms.h"

#include <stdio.h>

#include "base/cubic.h"

es_status es_landforms_open(const es_pack *pack, int naif_id, es_landforms *landforms, es_error *error) {
    *landforms = (es_landforms){0};
    char name[ES_PACK_NAME_TEXT];
    snprintf(name, sizeof name, ES_LANDFORMS_NAME, naif_id);
    if (!es_pack_has(pack, name)) return ES_OK;
    es_bytes file;
    ES_TRY(es_pack_read(pack, name, &file, error));
    const es_landforms_header *header = (const es_landforms_header *)file.data;
    if (file.size < sizeof *header) return es_pack_damaged(error, name);
    const uint64_t forms_at = sizeof *header + (uint64_t)header->profile_count * sizeof(es_landform_profile),
                   nodes_at =
                       forms_at + (uint64_t)header->class_ends[ES_LANDFORM_CLASSES - 1] * sizeof(es_landform),
                   regions_at = nodes_at + (uint64_t)header->node_count * sizeof(es_landform_node);
    if (regions_at + 2 * (uint64_t)header->region_rows * header->region_rows * sizeof(es_region) != file.size)
        return es_pack_damaged(error, name);
    *landforms = (es_landforms){header, (const es_landform_profile *)(header + 1),
                                (const es_landform *)(file.data + forms_at),
                                (const es_landform_node *)(file.data + nodes_at),
                                header->region_rows ? (const es_region *)(file.data + regions_at) : NULL};
    return ES_OK;
}

double es_landforms_relief_m(const es_body *body) {
    static const struct {
        int naif_id;
        double relief_m;
    } bodies[] = {{299, 13000},      /* Maxwell Montes */
                  {499, 22500},      /* Olympus Mons */
                  {501, 21000},      /* Boösaule Montes */
                  {608, 22000},      /* the equatorial ridge, and basins within basins */
                  {2000004, 36000}}; /* where Rheasilvia and Veneneia overlap */
    for (int i = 0; i < ES_COUNT(bodies); i++)
        if (bodies[i].naif_id == body->naif_id) return bodies[i].relief_m;
    return 0;
}

static const es_landform *first_north_of(const es_landform *first, const es_landform *end, double z) {
    while (first < end) {
        const es_landform *middle = first + (end - first) / 2;
        if (middle->centre[2] < z)
            first = middle + 1;
        else
            end = middle;
    }
    return first;
}

void es_landforms_near(const es_landforms *landforms, es_vec3 place, double radius, double least_reach,
                       es_landform_visitor *visit, void *user) {
    const es_landform *first = landforms->forms;
    double reach = 2;
    for (int class = 0; class < ES_LANDFORM_CLASSES && reach >= least_reach; class ++, reach /= 2) {
        const es_landform *end = landforms->forms + landforms->header->class_ends[class];
        for (const es_landform *form = first_north_of(first, end, place.z - radius - reach);
             form < end && form->centre[2] <= place.z + radius + reach; form++) {
            const es_vec3 apart = es_sub(es_landform_place(form->centre), place);
            if (es_dot(apart, apart) < es_square(radius + form->reach)) visit(user, form);
        }
        first = end;
    }
}

es_regional es_regional_at(const es_landforms *landforms, es_vec3 level) {
    const int rows = (int)landforms->header->region_rows, columns = 2 * rows;
    const double x = (es_longitude(level) / ES_TAU + 1.5) * columns - 0.5,
                 y = (1.5 - es_latitude(level) / ES_PI) * rows - 0.5;
    const es_cubic across = es_cubic_weights(x - floor(x)), down = es_cubic_weights(y - floor(y));
    es_regional sum = {0};
    for (int row = 0; row < 4; row++) {
        const es_region *line =
            landforms->regions + (size_t)es_clamp((int)y - rows + row - 1, 0, rows - 1) * columns;
        for (int column = 0; column < 4; column++) {
            const es_region region = line[((int)x + column - 1) % columns];
            const double weight = across.of[column] * down.of[row];
            sum.height_m += weight * region.height_m;
            sum.rugged += weight * region.rugged * ES_REGION_RUGGED;
            sum.craters += weight * region.craters * ES_REGION_CRATERS;
        }
    }
    return (es_regional){sum.height_m, fmax(sum.rugged, 0), fmax(sum.craters, 0)};
}

/* Blurring leaves a straight line as it is, and fills each bend with a cubic. */
static void fill_bend(es_rise *sum, double bend, double past, double blur) {
    const double inside = 1 - fabs(past) / blur;
    if (inside <= 0) return;
    sum->rise += bend * blur * inside * inside * inside / 6;
    sum->slope += (past > 0 ? -0.5 : 0.5) * bend * inside * inside;
}

es_rise es_profile_at(const es_landform_profile *profile, double out, double blur) {
    es_rise sum = {profile->knots[0].rise, 0};
    for (const struct es_knot *knot = profile->knots; knot < profile->knots + profile->count; knot++) {
        const double past = out - knot->out;
        if (past <= -blur) break;
        if (past > 0) sum.rise += knot->bend * past, sum.slope += knot->bend;
        fill_bend(&sum, knot->bend, past, blur);
        if (out < blur) fill_bend(&sum, knot->bend, out + knot->out + 1e-300, blur);
    }
    return sum;
}

es_rise es_landform_rise(const es_landform_profile *profile, double out, double blur, bool round) {
    if (blur >= 4 || out >= profile->knots[profile->count - 1].out + blur) return (es_rise){0};
    const es_rise line = es_profile_at(profile, out, blur);
    if (blur < 0.3) return line;
    /* Within a tenth of the true blur of a bowl. */
    const double kept = (round ? 1 / (1 + 0.25 * es_square(blur - 0.3)) : 1) * es_smoothstep(4, 2.5, blur);
    return (es_rise){kept * line.rise, kept * line.slope};
}

es_beside es_landform_beside(const es_landform_node *node, es_vec3 place, es_vec3 shape) {
    const es_vec3 end = es_landform_place(node->place);
    if (!node->joined)
        return (es_beside){es_length(es_mul(es_sub(place, end), shape)), node->radius, node->height_m};
    const es_vec3 start = es_landform_place(node[-1].place), along = es_sub(end, start);
    const double share = es_clamp(es_dot(es_sub(place, start), along) / es_dot(along, along), 0, 1);
    return (es_beside){es_length(es_mul(es_sub(place, es_unit(es_add_scaled(start, along, share))), shape)),
                       es_mix(node[-1].radius, node->radius, share),
                       es_mix(node[-1].height_m, node->height_m, share)};
}
