/* Matches the list's hosts to the catalogue's stars, and describes those that the catalogue lacks. */
#include "hosts.h"

#include <stdlib.h>
#include <string.h>

#include "astro/catalogue/constellations.h"
#include "astro/stars/star_physics.h"
#include "base/number.h"
#include "base/text/fold.h"

/* The list gives right ascension to a second of time, for an epoch that it does not state. */
#define PLACE_ERROR (25 * ES_ARCSEC)
#define EPOCH_ERROR_YEARS 20
#define LIGHTEST_STAR 0.07

double positive_member(const cJSON *object, const char *key) {
    const double value = cJSON_GetNumberValue(cJSON_GetObjectItemCaseSensitive(object, key));
    return value > 0 ? value : NAN;
}

/* Copies the next of some names between commas. False after the last. */
static bool next_name(const char **names, char name[ES_NAME_TEXT]) {
    *names += strspn(*names, ", ");
    const int length = (int)strcspn(*names, ",");
    es_format(name, ES_NAME_TEXT, "%.*s", length, *names);
    *names += length;
    return length;
}

/* "51 Peg" is "51 Pegasi", "τ Boo A" is "Tau Bootis A" and "Kepler-16 (AB)" is "Kepler-16". */
static void spell_out(const char *listed, char name[ES_NAME_TEXT]) {
    char copy[ES_NAME_TEXT], *rest = copy;
    es_format(copy, sizeof copy, "%s", listed);
    name[0] = '\0';
    for (const char *word; (word = strsep(&rest, " ")) && *word != '(';) {
        const es_constellation *constellation = *name ? es_constellation_abbreviated(word) : NULL;
        es_key spelled = es_fold(word);
        spelled.text[0] = (char)(spelled.text[0] - 'a' + 'A');
        const bool greek = (unsigned char)*word == 0xce || (unsigned char)*word == 0xcf;
        es_append(name, ES_NAME_TEXT, " ", "%s",
                  constellation ? constellation->genitive
                  : greek       ? spelled.text
                                : word);
    }
}

/* "19h54m36.6s" or "-7d43m19.9s", in hours or degrees. */
static double sexagesimal(const char *text) {
    double value = 0, unit = 1;
    for (char *end = (char *)text; *end; end++, unit /= 60) value += unit * fabs(strtod(end, &end));
    return *text == '-' ? -value : value;
}

/* Of eight digits, as HHMMSSss, or seven, as DDMMSSs. */
static double packed_angle(long digits, long per_second) {
    const long minutes = digits / (100 * per_second);
    return (double)(minutes / 100) + (double)(minutes % 100) / 60 + // NOLINT(bugprone-integer-division)
           (double)(digits % (100 * per_second)) / (double)per_second / 3600;
}

/* A 2MASS designation is finer than the listed place, and has the sign that a declination of -0 has lost. */
static es_vec3 direction_of(const cJSON *entry) {
    double hours = sexagesimal(json_member_text(entry, "RA")),
           degrees = sexagesimal(json_member_text(entry, "DE"));
    const char *survey = strstr(json_member_text(entry, "starAltNames"), "2MASS J");
    const char *digits = survey ? survey + strlen("2MASS J") : "";
    if (strspn(digits, "0123456789") == 8 && digits[8] && strspn(digits + 9, "0123456789") == 7) {
        hours = packed_angle(strtol(digits, NULL, 10), 100);
        degrees = packed_angle(strtol(digits + 9, NULL, 10), 10) * (digits[8] == '-' ? -1 : 1);
    }
    return es_direction(15 * hours * ES_DEGREE, degrees * ES_DEGREE);
}

/* From its size and heat, or else as a dwarf of its mass. NAN without either. */
static double absolute_vmag_of(const es_planet_host *host) {
    return isnan(host->temperature_k + host->radius)
               ? (isnan(host->mass) ? NAN : es_dwarf_absolute_vmag_of_mass(host->mass))
               : es_absolute_vmag_of_star(host->temperature_k, host->radius);
}

static es_planet_host listed_host(const cJSON *entry) {
    const es_vec3 direction = direction_of(entry);
    es_planet_host host = {.direction = {(float)direction.x, (float)direction.y, (float)direction.z},
                           .distance_pc = (float)positive_member(entry, "distance"),
                           .vmag = (float)positive_member(entry, "Vmag"),
                           .temperature_k = (float)positive_member(entry, "effectiveTemp"),
                           .radius = (float)positive_member(entry, "sradius"),
                           .mass = (float)positive_member(entry, "smass")};
    char name[ES_NAME_TEXT];
    spell_out(entry->string, name);
    es_format(host.name, sizeof host.name, "%s", name);
    for (const char *letter = json_member_text(entry, "stype"); *letter; letter++)
        if (*letter != ' ') es_append(host.spectrum, sizeof host.spectrum, "", "%c", *letter);
    host.flags = (isnan(host.distance_pc) ? 0 : ES_HOST_RANGED) | (isnan(host.vmag) ? 0 : ES_HOST_PHOTOMETRY);
    const double absolute_vmag = absolute_vmag_of(&host);
    if (isnan(host.vmag))
        host.vmag = (float)(absolute_vmag + es_distance_modulus(host.distance_pc * ES_PARSEC_M));
    if (isnan(host.distance_pc)) host.distance_pc = (float)pow(10, (host.vmag - absolute_vmag) / 5 + 1);
    host.b_v = (float)(isnan(host.temperature_k)
                           ? es_dwarf_b_v(host.vmag - es_distance_modulus(host.distance_pc * ES_PARSEC_M))
                           : es_dwarf_b_v_of_temperature(host.temperature_k));
    return host;
}

/* A name is trusted within a degree and two magnitudes: the list has Proxima half a degree off, and it gives
 * some companions their primary's number. */
static bool match_name(const star_catalogue *stars, const char *name, const es_planet_host *host,
                       es_star *star) {
    char bare[ES_NAME_TEXT];
    const int length = es_format(bare, sizeof bare, "%s", name);
    if (length > 1 && bare[length - 1] == 'A') bare[length - 1] = '\0';
    if (!star_named(stars, name, star) && !star_named(stars, bare, star)) return false;
    es_vec3 direction = es_vec3_of_floats(host->direction);
    if (fabs(direction.z) < sin(ES_DEGREE)) direction.z = copysign(direction.z, star->state.position_m.z);
    return es_angle(star->state.position_m, direction) < ES_DEGREE &&
           !(host->flags & ES_HOST_PHOTOMETRY && fabs(apparent_vmag(star) - host->vmag) > 2);
}

static bool match_place(const star_catalogue *stars, const es_planet_host *host, es_star *star) {
    star_wanted wanted = {.direction = es_vec3_of_floats(host->direction),
                          .within = PLACE_ERROR,
                          .years = EPOCH_ERROR_YEARS,
                          .vmag = isnan(host->vmag) ? 10 : host->vmag,
                          .vmag_within = isnan(host->vmag)                  ? 20
                                         : host->flags & ES_HOST_PHOTOMETRY ? 1
                                                                            : 1.5};
    if (star_near(stars, wanted, star) || tycho_star_near(stars, wanted, star)) return true;
    if (wanted.direction.z < 0 || wanted.direction.z > sin(ES_DEGREE)) return false;
    wanted.direction.z = -wanted.direction.z;
    return star_near(stars, wanted, star) || tycho_star_near(stars, wanted, star);
}

static bool match(const star_catalogue *stars, const cJSON *entry, const es_planet_host *host,
                  es_star *star) {
    char name[ES_NAME_TEXT];
    if (match_name(stars, entry->string, host, star) || match_name(stars, host->name, host, star))
        return true;
    for (const char *names = json_member_text(entry, "starAltNames"); next_name(&names, name);)
        if (match_name(stars, name, host, star)) return true;
    return match_place(stars, host, star);
}

bool host_apart(const cJSON *entry, es_planet_host *host) {
    *host = listed_host(entry);
    host->id = es_id_of_position(es_vec3_of_floats(host->direction));
    host->flags |= ES_HOST_PLACED | ES_HOST_ADDED;
    return !isnan(host->vmag + host->distance_pc);
}

/* Pulsars and brown dwarfs give too little light to draw anything by. */
static bool shines(const cJSON *entry, const es_planet_host *host) {
    return strncmp(entry->string, "PSR", 3) != 0 && strncmp(entry->string, "XTE", 3) != 0 &&
           !(host->mass < LIGHTEST_STAR) && !(host->temperature_k < 2300) &&
           !(host->spectrum[0] && strchr("LTY", host->spectrum[0]));
}

bool host_of(const star_catalogue *stars, const cJSON *entry, es_planet_host *host) {
    *host = listed_host(entry);
    es_star star;
    if (!shines(entry, host)) return false;
    if (!match(stars, entry, host, &star)) return host_apart(entry, host);
    const es_vec3 direction = es_unit(star.state.position_m);
    host->id = star.id;
    host->direction[0] = (float)direction.x, host->direction[1] = (float)direction.y;
    host->direction[2] = (float)direction.z;
    host->vmag = (float)apparent_vmag(&star);
    host->flags |= ES_HOST_PHOTOMETRY;
    if (isnan(host->b_v)) host->b_v = (float)star.b_v;
    if (!star.has_parallax && !isnan(host->distance_pc)) host->flags |= ES_HOST_PLACED;
    return true;
}

/* Designations that are only a place, or that name the star's neighbours too. */
static bool is_worth_listing(const char *name) {
    static const char *const surveys[] = {"2MASS", "WISE", "WDS", "IRAS", "Gaia", "TYC", "HIP", "M2"};
    for (int i = 0; i < ES_COUNT(surveys); i++)
        if (!strncmp(name, surveys[i], strlen(surveys[i]))) return false;
    return strspn(name, "0123456789") < strlen(name);
}

void add_host_names(table_writer *names, const cJSON *entry, const es_planet_host *host) {
    const double rank = fmin(host->vmag, 12) + 1;
    char name[ES_NAME_TEXT];
    add_name(names, host->id, host->name, rank);
    const int length = es_format(name, sizeof name, "%s", host->name);
    if (name[length - 1] == 'A') {
        name[length - 1 - (name[length - 2] == ' ')] = '\0';
        add_name(names, host->id, name, rank);
    }
    if (!strchr(entry->string, '(')) add_name(names, host->id, entry->string, rank + 1);
    add_name(names, host->id, json_member_text(entry, "starProperName"), rank + 1);
    for (const char *others = json_member_text(entry, "starAltNames"); next_name(&others, name);)
        if (is_worth_listing(name) && strncmp(name, "KIC", 3) != 0) add_name(names, host->id, name, rank + 3);
}
