/* Common names. An object is shown by the first that it is given. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "deep_sky.h"

/* Names in wide use that the lists lack, bury or give to a part of the thing. */
static const char *const usual_names[][2] = {
    {"GC", "Galactic centre|Galactic center|Galactic core|Milky Way core|Sagittarius A*|Sgr A*"},
    {"C 14", "Double Cluster|h and χ Persei"},
    {"GRP-LEO", "Leo Triplet|M66 Group"},
    {"GRP-CHAIN", "Markarian's Chain"},
    {"GRP-GRUS", "Grus Quartet"},
    {"GRP-DRACO", "Draco Trio|Draco Triplet"},
    {"GRP-HEART", "Heart and Soul Nebulae|Heart and Soul"},
    {"GRP-SWORD", "Orion's Sword"},
    {"GRP-VIRGO", "Virgo Cluster"},
    {"GRP-RHO", "Rho Ophiuchi cloud complex|Rho Ophiuchi complex|Rho Ophiuchi cloud"},
    {"HDF", "Hubble Deep Field"},
    {"HUDF", "Hubble Ultra Deep Field"},
    {"HCG 92", "Stephan's Quintet"},
    {"HCG 79", "Seyfert's Sextet"},
    {"HCG 57", "Copeland's Septet"},
    {"Sh2 103", "Veil Nebula|Cygnus Loop"},
    {"Sh2 101", "Tulip Nebula"},
    {"Sh2 155", "Cave Nebula"},
    {"NGC 6960", "Western Veil Nebula|Witch's Broom Nebula"},
    {"NGC 6992", "Eastern Veil Nebula"},
    {"NGC 869", "h Persei Cluster"},
    {"NGC 884", "χ Persei Cluster"},
    {"NGC 2238", "Rosette Nebula"},
    {"NGC 2244", "Rosette Cluster"},
    {"NGC 2024", "Flame Nebula"},
    {"NGC 5139", "Omega Centauri|ω Cen"},
    {"NGC 104", "47 Tucanae|47 Tuc"},
    {"NGC 3372", "Carina Nebula|Eta Carinae Nebula"},
    {"NGC 5128", "Centaurus A|Cen A"},
    {"NGC 292", "Small Magellanic Cloud|SMC"},
    {"PGC 17223", "Large Magellanic Cloud|LMC"},
    {"NGC 2419", "Intergalactic Wanderer"},
    {"NGC 3115", "Spindle Galaxy"},
    {"NGC 3132", "Eight-Burst Nebula|Southern Ring Nebula"},
    {"NGC 6302", "Bug Nebula|Butterfly Nebula"},
    {"NGC 6357", "Lobster Nebula"},
    {"PGC 143", "Wolf-Lundmark-Melotte|WLM"},
    {"PGC 14098", "E1 Cluster|Arp-Madore 1"},
    {"M 40", "Winnecke 4|WN 4"},
    {"Sh2 308", "Dolphin Head Nebula"},
    {"NGC 7380", "Wizard Nebula"},
    {"IC 1848", "Soul Nebula"},
    {"IC 2177", "Seagull Nebula"},
    {"IC 2602", "Southern Pleiades"},
    {"IC 2944", "Running Chicken Nebula"},
    {"M 13", "Great Hercules Cluster|Hercules Cluster|Hercules Globular Cluster"},
    {"M 16", "Eagle Nebula|Pillars of Creation"},
    {"M 31", "Andromeda Galaxy|Andromeda"},
    {"M 42", "Orion Nebula|Great Orion Nebula"},
    {"M 44", "Beehive Cluster|Praesepe"},
    {"M 45", "Pleiades|Seven Sisters"},
    {"M 101", "Pinwheel Galaxy"},
    {"M 87", "Virgo A|Vir A"},
    {"SNRG 111.7-02.1", "Cassiopeia A|Cas A"},
    {"PGC 63932", "Cygnus A|Cyg A"},
    {"C 99", "Coalsack Nebula|Coalsack"},
    {"B 33", "Horsehead Nebula"},
    {"PGC 3074547", "Boomerang Nebula"},
    {"B 78", "Pipe Nebula"},
    {"B 142", "Barnard's E"},
    {"Mel 111", "Coma Star Cluster"},
    {"Mel 20", "Alpha Persei Cluster"},
    {"SNRG 263.9-03.0", "Vela Supernova Remnant"},
};

/* The lists give these the names of other objects. */
static bool is_misprint(const sky_object *object) {
    static const char *const numbers[] = {"DWB 26", "NGC 2194", "NGC 2557", "NGC 4669", "NGC 5623"};
    for (int i = 0; i < ES_COUNT(numbers); i++)
        if (object == known(numbers[i])) return true;
    return false;
}

/* Lines such as `NGC  7000            _("North America Nebula")`. With no prefix, the number is the row's. */
static void add_stellarium_names(void) {
    char *text = bake_read_text("stellarium-data/nebulae/default/names.dat"), *cursor = text;
    for (char *line; (line = next_line(&cursor));) {
        char *name = strstr(line, "_(\""), designation[ES_NAME_TEXT];
        if (*line == '#' || !name) continue;
        snprintf(designation, sizeof designation, "%s%.*s", *line == ' ' ? "DSO" : "", (int)(name - line),
                 line);
        name += strlen("_(\"");
        name[strcspn(name, "\"")] = '\0';
        sky_object *object = designated(designation);
        if (object && !is_misprint(object)) name_object(object, name);
    }
    free(text);
}

static void add_celestial_names(void) {
    cJSON *names = bake_read_json(CELESTIAL "dsonames.json");
    const cJSON *entry;
    cJSON_ArrayForEach(entry, names) {
        sky_object *object = designated(entry->string);
        if (object && !is_misprint(object)) name_object(object, json_member_text(entry, "name"));
    }
    cJSON_Delete(names);
}

void add_common_names(void) {
    for (int i = 0; i < ES_COUNT(usual_names); i++) {
        name_object(known(usual_names[i][0]), usual_names[i][1]);
        known(usual_names[i][0])->famous = true;
    }
    add_stellarium_names();
    add_celestial_names();
}
