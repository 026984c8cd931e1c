#include "model.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "terrain/grid.h"

static es_landform *forms_of(const model *world) {
    return (es_landform *)world->forms.bytes;
}

static int form_count(const model *world) {
    return (int)(world->forms.size / sizeof(es_landform));
}

static es_vec3 shape_of(const model *world) {
    return es_scale(world->body->radii_m, 1 / world->radius_m);
}

es_landform_profile profile_of(const shape *form) {
    es_landform_profile profile = {.count = 1};
    while (profile.count < ES_MOST_KNOTS && form->knots[profile.count][0] > 0) profile.count++;
    double slope = 0;
    for (int i = 0; i < profile.count; i++) {
        const double *knot = form->knots[i], *next = form->knots[i + 1 < profile.count ? i + 1 : i];
        const double onward = next == knot ? 0 : (next[1] - knot[1]) / (next[0] - knot[0]);
        if (next == knot ? knot[1] != 0 : next[0] <= knot[0]) bake_fail("a profile's knots are out of order");
        profile.knots[i] = (struct es_knot){(float)knot[0], (float)knot[1], (float)(onward - slope)};
        slope = onward;
    }
    return profile;
}

static uint16_t profile_index(model *world, const shape *form) {
    const es_landform_profile profile = profile_of(form),
                              *known = (const es_landform_profile *)world->profiles.bytes;
    for (uint32_t i = 0; i < world->header.profile_count; i++) {
        int same = 0;
        while (same < profile.count && known[i].knots[same].out == profile.knots[same].out &&
               known[i].knots[same].rise == profile.knots[same].rise)
            same++;
        if (same == profile.count && same == known[i].count) return (uint16_t)i;
    }
    if (world->header.profile_count == UINT16_MAX) bake_fail("there are too many profiles");
    *(es_landform_profile *)growing_add(&world->profiles, sizeof profile) = profile;
    return (uint16_t)world->header.profile_count++;
}

/* Its softness is in its radii until it is finished. */
void model_begin(model *world, const shape *form) {
    const uint16_t profile = profile_index(world, form);
    *(es_landform *)growing_add(&world->forms, sizeof(es_landform)) =
        (es_landform){.softness = (float)form->softness,
                      .wobble = (float)form->wobble,
                      .roughness = (float)form->roughness,
                      .calm = (float)form->calm,
                      .first_node = world->header.node_count,
                      .profile = profile};
}

es_vec3 site_level(site at) {
    return es_direction(at.longitude_deg * ES_DEGREE, at.latitude_deg * ES_DEGREE);
}

site site_beyond(const model *world, site from, double azimuth, double distance_m) {
    const es_vec3 up = site_level(from), east = es_direction(from.longitude_deg * ES_DEGREE + ES_PI / 2, 0);
    const es_vec3 toward = es_add_scaled(es_scale(es_cross(up, east), cos(azimuth)), east, sin(azimuth));
    const double arc = distance_m / world->radius_m;
    const es_vec3 there = es_add_scaled(es_scale(up, cos(arc)), toward, sin(arc));
    return (site){es_latitude(there) / ES_DEGREE, es_longitude(there) / ES_DEGREE, from.radius_m,
                  from.height_m};
}

void model_add_node(model *world, site at, bool joined) {
    const es_vec3 place = es_place_of_level(world->body, site_level(at));
    const double chord = 2 * sin(fmin(at.radius_m / world->radius_m, ES_PI) / 2);
    *(es_landform_node *)growing_add(&world->nodes, sizeof(es_landform_node)) = (es_landform_node){
        {(float)place.x, (float)place.y, (float)place.z}, (float)chord, (float)at.height_m, joined};
    world->header.node_count++;
    forms_of(world)[form_count(world) - 1].node_count++;
}

void model_add(model *world, const shape *form, site at) {
    model_begin(world, form);
    model_add_node(world, at, false);
}

double model_height_m(const model *world, double latitude_deg, double longitude_deg, bool unfinished) {
    const es_vec3 level = site_level((site){.latitude_deg = latitude_deg, .longitude_deg = longitude_deg}),
                  place = es_place_of_level(world->body, level);
    const es_landforms regions = {.header = &world->header, .regions = world->regions};
    double height_m = world->regions ? es_regional_at(&regions, level).height_m : 0;
    for (const es_landform *form = forms_of(world); form < forms_of(world) + form_count(world) - unfinished;
         form++) {
        const es_landform_node *first = (const es_landform_node *)world->nodes.bytes + form->first_node;
        double greatest_m = 0;
        for (const es_landform_node *node = first; node < first + form->node_count; node++) {
            const es_beside beside = es_landform_beside(node, place, shape_of(world));
            const double own_m =
                beside.height_m *
                es_landform_rise((const es_landform_profile *)world->profiles.bytes + form->profile,
                                 beside.distance / beside.radius, form->softness, false)
                    .rise;
            if (fabs(own_m) > fabs(greatest_m)) greatest_m = own_m;
        }
        height_m += greatest_m;
    }
    return height_m;
}

const gazetteer_entry *model_claim(model *world, const char *name) {
    const gazetteer_entry *entry = gazetteer_find(&world->named, world->body->naif_id, name);
    world->drawn[entry - world->named.entries] = true;
    return entry;
}

static void finish(const model *world, es_landform *form) {
    const es_landform_node *first = (const es_landform_node *)world->nodes.bytes + form->first_node,
                           *end = first + form->node_count;
    const es_landform_profile *profile = (const es_landform_profile *)world->profiles.bytes + form->profile;
    const es_vec3 stretch = shape_of(world);
    const double outmost = profile->knots[profile->count - 1].out * (1 + form->wobble) /
                           fmin(stretch.x, fmin(stretch.y, stretch.z));
    es_vec3 centre = {0};
    double radii = 0;
    for (const es_landform_node *node = first; node < end; node++)
        centre = es_add(centre, es_landform_place(node->place)), radii += node->radius;
    centre = es_unit(centre);
    for (const es_landform_node *node = first; node < end; node++) {
        form->widest = fmaxf(form->widest, node->radius);
        form->reach = (float)fmax(form->reach, es_length(es_sub(es_landform_place(node->place), centre)));
    }
    form->reach = (float)fmin(2, form->reach + outmost * form->widest);
    form->softness *= (float)(radii / form->node_count);
    form->centre[0] = (float)centre.x, form->centre[1] = (float)centre.y, form->centre[2] = (float)centre.z;
}

static int class_of(const es_landform *form) {
    return (int)es_clamp(floor(log2(2.0 / form->reach)), 0, ES_LANDFORM_CLASSES - 1);
}

static int by_class_and_latitude(const void *a, const void *b) {
    const es_landform *first = a, *second = b;
    if (class_of(first) != class_of(second)) return class_of(first) - class_of(second);
    if (first->centre[2] != second->centre[2]) return first->centre[2] < second->centre[2] ? -1 : 1;
    return first->first_node < second->first_node ? -1 : 1;
}

static void append(growing *file, const void *bytes, size_t size) {
    if (bytes && size) memcpy(growing_add(file, size), bytes, size);
}

void model_write(model *world) {
    es_landform *forms = forms_of(world);
    for (int i = 0; i < form_count(world); i++) finish(world, &forms[i]);
    if (forms) qsort(forms, form_count(world), sizeof *forms, by_class_and_latitude);
    for (int i = 0; forms && i < form_count(world); i++)
        for (int class = class_of(&forms[i]); class < ES_LANDFORM_CLASSES; class ++)
            world->header.class_ends[class]++;
    growing file = {0};
    append(&file, &world->header, sizeof world->header);
    append(&file, world->profiles.bytes, world->profiles.size);
    append(&file, forms, world->forms.size);
    append(&file, world->nodes.bytes, world->nodes.size);
    append(&file, world->regions,
           2 * sizeof(es_region) * world->header.region_rows * world->header.region_rows);
    char name[ES_PACK_NAME_TEXT];
    snprintf(name, sizeof name, ES_LANDFORMS_NAME, world->body->naif_id);
    if (forms) bake_write(name, BAKE_LATER, file.bytes, file.size);
    void *const owned[] = {file.bytes,         world->profiles.bytes, forms,
                           world->nodes.bytes, world->regions,        world->drawn};
    for (int i = 0; i < ES_COUNT(owned); i++) free(owned[i]);
}
