/* Groups that are looked at as one thing, and places that no catalogue lists. */
#include <stdio.h>
#include <string.h>

#include "deep_sky.h"

enum { MOST_MEMBERS = 8, HICKSON_GROUPS = 100 };

static sky_object *add_group(catalogue *all, es_deep_sky_kind kind, sky_object *const *members, int count) {
    es_vec3 sum = {0};
    double lux = 0, radius = 0;
    for (int i = 0; i < count; i++) sum = es_add(sum, object_direction(members[i]));
    for (int i = 0; i < count; i++) {
        lux += es_lux_of_vmag(members[i]->row.vmag);
        radius =
            fmax(radius, es_angle(sum, object_direction(members[i])) + fmax(members[i]->row.size, 0) / 2);
    }
    sky_object *group = add_object(all, kind, es_unit(sum));
    group->row.vmag = (float)es_vmag_of_lux(lux);
    group->row.size = (float)(2 * radius);
    return group;
}

/* Their members are listed as "HCG 92a" and so on. */
static void add_hickson_groups(catalogue *all) {
    for (int number = 1; number <= HICKSON_GROUPS; number++) {
        sky_object *members[MOST_MEMBERS];
        int count = 0;
        for (int letter = 0; letter < MOST_MEMBERS; letter++) {
            char designation[ES_NAME_TEXT];
            snprintf(designation, sizeof designation, "HCG %d%c", number, 'a' + letter);
            if ((members[count] = designated(designation))) count++;
        }
        if (count && !designated_number(HICKSON, number))
            designate_number(add_group(all, ES_GALAXY_GROUP, members, count), HICKSON, number);
    }
}

static void add_named_groups(catalogue *all) {
    static const struct {
        series in;
        const char *code;
        es_deep_sky_kind kind;
        const char *members[MOST_MEMBERS];
    } groups[] = {
        {CALDWELL, "14", ES_CLUSTER_PAIR, {"NGC 869", "NGC 884"}},
        {OWN, "GRP-LEO", ES_GALAXY_GROUP, {"M 65", "M 66", "NGC 3628"}},
        {OWN,
         "GRP-CHAIN",
         ES_GALAXY_GROUP,
         {"M 84", "M 86", "NGC 4435", "NGC 4438", "NGC 4461", "NGC 4473", "NGC 4477"}},
        {OWN, "GRP-GRUS", ES_GALAXY_GROUP, {"NGC 7552", "NGC 7582", "NGC 7590", "NGC 7599"}},
        {OWN, "GRP-DRACO", ES_GALAXY_GROUP, {"NGC 5981", "NGC 5982", "NGC 5985"}},
        {OWN, "GRP-HEART", ES_SKY_REGION, {"IC 1805", "IC 1848"}},
        {OWN, "GRP-SWORD", ES_ASTERISM, {"NGC 1981", "NGC 1980"}},
    };
    for (int i = 0; i < ES_COUNT(groups); i++) {
        sky_object *members[MOST_MEMBERS];
        int count = 0;
        for (; count < MOST_MEMBERS && groups[i].members[count]; count++)
            members[count] = known(groups[i].members[count]);
        sky_object *group = add_group(all, groups[i].kind, members, count);
        if (groups[i].kind == ES_SKY_REGION || groups[i].kind == ES_ASTERISM) group->row.vmag = NAN;
        designate(group, groups[i].in, groups[i].code);
    }
}

/* As commonly published. Sagittarius A* is after Reid and Brunthaler (2004). */
static void add_places(catalogue *all) {
    static const struct {
        const char *code;
        es_deep_sky_kind kind;
        double ra_deg, dec_deg, size_deg;
    } places[] = {{"GC", ES_GALACTIC_CENTRE, 266.41684, -29.00781, NAN},
                  {"GRP-VIRGO", ES_GALAXY_CLUSTER, 186.75, 12.72, 8},
                  {"GRP-RHO", ES_SKY_REGION, 246.6, -25.0, 5},
                  {"HDF", ES_SKY_REGION, 189.2058, 62.2161, 0.043},
                  {"HUDF", ES_SKY_REGION, 53.1625, -27.7914, 0.055}};
    for (int i = 0; i < ES_COUNT(places); i++) {
        sky_object *place = add_object(
            all, places[i].kind, es_direction(places[i].ra_deg * ES_DEGREE, places[i].dec_deg * ES_DEGREE));
        place->row.size = (float)(places[i].size_deg * ES_DEGREE);
        designate(place, OWN, places[i].code);
    }
}

void add_groups(catalogue *all) {
    add_hickson_groups(all);
    add_named_groups(all);
    add_places(all);
}
