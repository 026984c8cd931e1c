/* Towns: their names, places and time zones, and their lights. A principal city keeps its own name and place,
 * and takes its other names and its height from its twin among GeoNames' towns. */
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cities/cities.h"
#include "places/zones.h"
#include "terrain/earth/shores.h"

#define TWIN_DEG 0.45      /* the two sources put a town at most this far apart */
#define SAME_SPOT_DEG 0.02 /* and within this, one's height will do for the other */
#define NEIGHBOUR_DEG 1.0

const char *text_of(const char *format, ...) {
    char *text = NULL;
    va_list arguments;
    va_start(arguments, format);
    if (vasprintf(&text, format, arguments) < 0) bake_fail("out of memory");
    va_end(arguments);
    return text;
}

static bool share_a_key(const spellings *a, const spellings *b) {
    for (int i = 0; i < a->count; i++)
        for (int j = 0; j < b->count; j++)
            if (!strcmp(a->key[i], b->key[j])) return true;
    return false;
}

/* Of the towns nearby that go by its name, the largest for its distance. */
static town *twin_of(const town *city, towns all) {
    static spellings own, its;
    town *twin = NULL;
    double best = 0;
    own.count = 0;
    add_own_spellings(&own, city);
    for (town *one = first_town_from(all, city->latitude_deg - TWIN_DEG);
         one < all.each + all.count && one->latitude_deg < city->latitude_deg + TWIN_DEG; one++) {
        if (one->twin || es_dot(one->at, city->at) < cos(TWIN_DEG * ES_DEGREE)) continue;
        if (*city->code && strcmp(one->code, city->code) != 0) continue;
        const double score =
            (one->population + 1.0) / (es_angle(one->at, city->at) + SAME_SPOT_DEG * ES_DEGREE);
        if (score <= best) continue;
        its.count = 0;
        add_own_spellings(&its, one);
        add_other_spellings(&its, one);
        if (share_a_key(&own, &its)) best = score, twin = one;
    }
    return twin;
}

static void pair_twins(towns principal, towns all) {
    for (town *city = principal.each; city < principal.each + principal.count; city++) {
        city->twin = twin_of(city, all);
        if (!city->twin) continue;
        city->twin->twin = city;
        if (es_angle(city->at, city->twin->at) < SAME_SPOT_DEG * ES_DEGREE)
            city->elevation_m = city->twin->elevation_m;
    }
}

/* GeoNames' places are the more exact, which matters beside a border. A town on a reef keeps its zone. */
static void set_zone(town *of, const town *exact, const es_pack *pack) {
    char zone[ES_ZONE_TEXT];
    BAKE_TRY(es_zone_at(pack, exact->latitude_deg, exact->longitude_deg, zone, &error));
    if (!*of->zone || strncmp(zone, "Etc/", strlen("Etc/")) != 0) of->zone = text_of("%s", zone);
}

/* The sources round their places, and the shorelines are good to about 150 m, so some towns lie just
 * offshore. */
static void bring_ashore(towns list, const es_pack *pack) {
    const double inland_m = 120, reach_m = 15e3;
    for (town *one = list.each; one < list.each + list.count; one++) {
        double latitude = one->latitude_deg * ES_DEGREE, longitude = one->longitude_deg * ES_DEGREE;
        BAKE_TRY(es_shore_nearest_land(pack, &latitude, &longitude, inland_m, reach_m, &error));
        if (latitude == one->latitude_deg * ES_DEGREE && longitude == one->longitude_deg * ES_DEGREE)
            continue;
        one->latitude_deg = round(latitude / ES_DEGREE * 1e4) / 1e4;
        one->longitude_deg = round(longitude / ES_DEGREE * 1e4) / 1e4;
    }
}

typedef struct labelled {
    const char *label;
    town *town;
} labelled;

/* Among equal labels a principal city comes first, and then the largest. */
static int compare_labels(const void *first, const void *second) {
    const labelled *a = first, *b = second;
    const int by_label = strcmp(a->label, b->label);
    if (by_label) return by_label;
    if (!a->town->twin != !b->town->twin) return a->town->twin ? -1 : 1;
    if (a->town->population != b->town->population) return a->town->population > b->town->population ? -1 : 1;
    return a->town->order - b->town->order;
}

static bool is_taken(const town *neighbour, const labelled *namesakes, int count) {
    for (int i = 0; i < count; i++)
        if (strstr(namesakes[i].town->region, neighbour->name)) return true;
    return false;
}

/* Namesakes in one region are told apart by a neighbour: "Neustadt, near Weiden, Bavaria". */
static void name_a_neighbour(const labelled *namesakes, int index, towns all) {
    town *of = namesakes[index].town;
    const town *neighbour = NULL;
    double best = 0;
    for (const town *one = first_town_from(all, of->latitude_deg - NEIGHBOUR_DEG);
         one < all.each + all.count && one->latitude_deg < of->latitude_deg + NEIGHBOUR_DEG; one++) {
        const es_vec3 apart = es_sub(one->at, of->at);
        const double pull = sqrt(one->population + 1.0) / (es_dot(apart, apart) + 1e-6);
        if (pull > best && strcmp(one->name, of->name) != 0 && !is_taken(one, namesakes, index))
            best = pull, neighbour = one;
    }
    if (!neighbour) return;
    of->region_words = text_of("near %s %s", neighbour->name, of->region_words);
    of->region = text_of("near %s%s%s", neighbour->name, *of->region ? ", " : "", of->region);
}

static void tell_namesakes_apart(towns all) {
    labelled *labels = bake_allocate((size_t)all.count, sizeof *labels);
    for (int i = 0; i < all.count; i++) {
        town *one = &all.each[i];
        labels[i] = (labelled){text_of("%s|%s|%s", es_fold(one->name).text, one->region, one->code), one};
    }
    qsort(labels, (size_t)all.count, sizeof *labels, compare_labels);
    for (int i = 1, first = 0; i < all.count; i++) {
        if (strcmp(labels[i].label, labels[first].label) != 0)
            first = i;
        else
            name_a_neighbour(labels + first, i - first, all);
    }
    free(labels);
}

void bake_step(void) {
    const towns principal = read_principal_cities(), all = read_geonames();
    es_pack *pack = NULL;
    BAKE_TRY(es_pack_open(bake_host(), &pack, &error));
    write_lights(all);
    pair_twins(principal, all);
    for (town *city = principal.each; city < principal.each + principal.count; city++)
        set_zone(city, city->twin ? city->twin : city, pack);
    for (town *one = all.each; one < all.each + all.count; one++)
        if (!one->twin) set_zone(one, one, pack);
    tell_namesakes_apart(all);
    bring_ashore(principal, pack);
    bring_ashore(all, pack);
    write_names(principal, all);
    es_pack_close(pack);
}
