/* The Extrasolar Planets Encyclopaedia's list of 2022, as Stellarium carries it. */
#include <stdlib.h>
#include <string.h>

#include "astro/body_class.h"
#include "base/number.h"
#include "hosts.h"
#include "plugin_catalogues.h"

#define JUPITER_EARTHS 317.83
#define JUPITER_RADIUS_M 71492e3
/* NASA's Exoplanet Archive draws its line with brown dwarfs here. */
#define HEAVIEST_JUPITERS 30
enum { MOST_PLANETS = 8 };

static double least_mass_of(const char *host, char letter) {
#define MASSES(host, letters, ...) {host, letters, {__VA_ARGS__}},
    static const struct {
        const char *host, *letters;
        double earths[5];
    } known[] = {
#include "least_masses.def"
    };
#undef MASSES
    for (int i = 0; i < ES_COUNT(known); i++) {
        const char *at = strchr(known[i].letters, letter);
        if (at && !strcmp(known[i].host, host)) return known[i].earths[at - known[i].letters];
    }
    return NAN;
}

static es_detection detection_of(const char *method) {
    static const char *const methods[] = {"Primary Transit", "Radial Velocity", "Microlensing",
                                          "Imaging",         "Timing",          "Astrometry"};
    for (int i = 0; i < ES_COUNT(methods); i++)
        if (!strcmp(methods[i], method)) return (es_detection)i;
    return strcmp(method, "TTV") ? ES_BY_OTHER_MEANS : ES_BY_TIMING;
}

/* The list holds slips and limits as if they were measures. */
static void drop_doubtful(es_exoplanet *planet, const es_planet_host *host) {
    const double kepler_au = cbrt(host->mass * es_square(planet->period_d / 365.25));
    if (fabs(log(planet->axis_au / (isnan(host->mass) ? cbrt(es_square(planet->period_d / 365.25))
                                                      : kepler_au))) > (isnan(host->mass) ? 1 : 0.25))
        planet->axis_au = NAN;
    const double across_m = planet->axis_au * ES_AU_M * fabs(cos((double)planet->inclination));
    const bool transits = across_m < 1.3 * host->radius * ES_SUN_RADIUS_M;
    if (planet->detection == ES_BY_RADIAL_VELOCITY && !transits) planet->radius = NAN;
    const double smallest_earths = 0.15; /* half of Kepler-37 b; a crumbling planet's is that of its dust */
    if (planet->radius < smallest_earths) planet->radius = NAN;
    const double densest_earths = 2.4; /* iron */
    if (planet->radius < 6 && planet->mass > densest_earths * pow(planet->radius, 3)) planet->mass = NAN;
    if (!(planet->eccentricity < 1)) planet->eccentricity = NAN;
}

static bool planet_of(const cJSON *listed, const char *host_name, const es_planet_host *host,
                      es_exoplanet *planet) {
    const char letter = json_member_text(listed, "planetName")[0];
    if (letter < 'b' || letter > 'z') return false;
    *planet = (es_exoplanet){
        .period_d = positive_member(listed, "period"),
        .axis_au = (float)positive_member(listed, "semiAxis"),
        .eccentricity = (float)fabs(cJSON_GetNumberValue(cJSON_GetObjectItem(listed, "eccentricity"))),
        .inclination = (float)(positive_member(listed, "inclination") * ES_DEGREE),
        .mass = (float)(positive_member(listed, "mass") * JUPITER_EARTHS),
        .least_mass = (float)least_mass_of(host_name, letter),
        .radius = (float)(positive_member(listed, "radius") * JUPITER_RADIUS_M / ES_EARTH_RADIUS_M),
        .year = (uint16_t)cJSON_GetNumberValue(cJSON_GetObjectItem(listed, "discovered")),
        .detection = (uint8_t)detection_of(json_member_text(listed, "detectionMethod")),
        .letter = letter};
    es_format(planet->proper_name, sizeof planet->proper_name, "%s",
              json_member_text(listed, "planetProperName"));
    const bool too_heavy = planet->mass > HEAVIEST_JUPITERS * JUPITER_EARTHS;
    drop_doubtful(planet, host);
    /* Fomalhaut b has since faded and spread, as a cloud of dust does. */
    return !too_heavy && !(isnan(planet->period_d) && isnan(planet->axis_au)) &&
           strcmp(host_name, "α PsA") != 0;
}

/* Outward, with the period that a star of the Sun's mass gives where there is none. */
static int compare_planets(const void *first, const void *second) {
    const es_exoplanet *pair[] = {first, second};
    double days[2];
    for (int i = 0; i < 2; i++)
        days[i] = isnan(pair[i]->period_d) ? 365.25 * pow(pair[i]->axis_au, 1.5) : pair[i]->period_d;
    return days[0] != days[1] ? (days[0] < days[1] ? -1 : 1) : pair[0]->letter - pair[1]->letter;
}

static void add_planets(table_writer *table, const cJSON *entry, es_planet_host *host) {
    es_exoplanet planets[MOST_PLANETS];
    const cJSON *list = cJSON_GetObjectItem(entry, "exoplanets"), *listed;
    bool taken[UCHAR_MAX + 1] = {false};
    cJSON_ArrayForEach(listed, list) {
        if (host->count == MOST_PLANETS) bake_fail("%s has too many planets", entry->string);
        es_exoplanet *planet = &planets[host->count];
        if (!planet_of(listed, entry->string, host, planet) || taken[(unsigned char)planet->letter]) continue;
        taken[(unsigned char)planet->letter] = true;
        host->count++;
    }
    qsort(planets, host->count, sizeof *planets, compare_planets);
    host->first = (uint32_t)(table->groups.size / sizeof *planets);
    memcpy(growing_add(&table->groups, host->count * sizeof *planets), planets,
           host->count * sizeof *planets);
}

static bool is_taken(const table_writer *table, es_system_id id) {
    const es_planet_host *hosts = (const es_planet_host *)table->rows.bytes;
    for (size_t i = 0; i < table->rows.size / sizeof *hosts; i++)
        if (hosts[i].id == id) return true;
    return false;
}

static int compare_hosts(const void *first, const void *second) {
    const es_planet_host *a = first, *b = second;
    return (a->id > b->id) - (a->id < b->id);
}

void write_exoplanets(const star_catalogue *stars, table_writer *names) {
    char *text = bake_read_plugin_catalogue(PLUGIN_EXOPLANETS);
    cJSON *json = cJSON_Parse(text);
    const cJSON *entries = cJSON_GetObjectItem(json, "stars"), *entry;
    if (!entries) bake_fail("Stellarium's list of exoplanets cannot be read");
    table_writer table = {.group_size = sizeof(es_exoplanet), .row_size = sizeof(es_planet_host)};
    cJSON_ArrayForEach(entry, entries) {
        es_planet_host host;
        if (!host_of(stars, entry, &host)) continue;
        if (is_taken(&table, host.id) && (!host_apart(entry, &host) || is_taken(&table, host.id))) continue;
        add_planets(&table, entry, &host);
        if (!host.count) continue;
        *(es_planet_host *)growing_add(&table.rows, sizeof host) = host;
        add_host_names(names, entry, &host);
    }
    if (!table.rows.bytes) bake_fail("no planet was read");
    qsort(table.rows.bytes, table.rows.size / sizeof(es_planet_host), sizeof(es_planet_host), compare_hosts);
    table_write(&table, ES_EXOPLANETS_FILE, BAKE_LATER);
    cJSON_Delete(json);
    free(text);
}
