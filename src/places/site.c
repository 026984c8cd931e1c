#include "places/site.h"

#include <string.h>

#include "astro/features/feature_names.h"
#include "base/number.h"
#include "base/typed.h"
#include "places/cities.h"
#include "places/grid_reference.h"

enum { LONGEST_TEXT = 1024 };

static es_status check_range(es_coordinate coordinate, es_error *error) {
    static const struct {
        const char *name, *unit;
        double low, high;
    } ranges[] = {[ES_ROLE_LATITUDE] = {"latitude", "degrees (it comes first)", -90, 90},
                  {"longitude", "degrees east", -180, 360},
                  {"elevation", "metres", -20000, 100000}};
    if (coordinate.value >= ranges[coordinate.role].low && coordinate.value <= ranges[coordinate.role].high)
        return ES_OK;
    return es_fail(error, ES_BAD_INPUT, "%s %.10g is outside %g to %g %s", ranges[coordinate.role].name,
                   coordinate.value, ranges[coordinate.role].low, ranges[coordinate.role].high,
                   ranges[coordinate.role].unit);
}

static double east_of_greenwich(double degrees) {
    return degrees > 180 ? degrees - 360 : degrees == -180 ? 180 : degrees;
}

static es_site site_at(double latitude_deg, double longitude_deg) {
    return (es_site){.place = {latitude_deg * ES_DEGREE, longitude_deg * ES_DEGREE, 0},
                     .latitude_deg = latitude_deg,
                     .longitude_deg = longitude_deg};
}

/* Values that do not say what they are take the roles that are left, in order. */
static es_status site_of(es_coordinates found, es_site *site, es_error *error) {
    const es_coordinate *by_role[ES_ROLE_ELEVATION + 1] = {0};
    for (int unsaid = 0; unsaid < 2; unsaid++)
        for (es_coordinate *value = found.values; value < found.values + found.count; value++) {
            if ((value->role == ES_ROLE_UNSAID) != unsaid) continue;
            if (unsaid)
                value->role = !by_role[ES_ROLE_LATITUDE]    ? ES_ROLE_LATITUDE
                              : !by_role[ES_ROLE_LONGITUDE] ? ES_ROLE_LONGITUDE
                                                            : ES_ROLE_ELEVATION;
            if (by_role[value->role])
                return es_fail(error, ES_BAD_INPUT,
                               "it needs one latitude (N or S) and one longitude (E or W)");
            ES_TRY(check_range(*value, error));
            by_role[value->role] = value;
        }
    if (!by_role[ES_ROLE_LATITUDE] || !by_role[ES_ROLE_LONGITUDE])
        return es_fail(error, ES_BAD_INPUT,
                       "it needs a latitude and a longitude, such as 48.8582,2.2945, or a city");
    *site = site_at(by_role[ES_ROLE_LATITUDE]->value, east_of_greenwich(by_role[ES_ROLE_LONGITUDE]->value));
    site->has_elevation = by_role[ES_ROLE_ELEVATION] != NULL;
    if (site->has_elevation) site->place.height_m = by_role[ES_ROLE_ELEVATION]->value;
    return ES_OK;
}

/* A map's address or a geo: URI. A pin comes before the middle of the map. */
static bool scan_link(const char *plain, es_coordinates *found) {
    static const struct {
        const char *before, *between;
    } forms[] = {{"!3d", "!4d"},       {"mlat=", "&mlon="}, {"q=", ","},       {"query=", ","},
                 {"coordinate=", ","}, {"ll=", ","},        {"/@", ","},       {"/place/", ","},
                 {"/search/", ","},    {"cp=", "~"},        {"lat=", "&lon="}, {"geo:", ","},
                 {"map=", "/"}};
    for (int i = 0; i < ES_COUNT(forms); i++) {
        const char *at = strstr(plain, forms[i].before);
        if (!at) continue;
        at += strlen(forms[i].before);
        if (strcmp(forms[i].before, "map=") == 0 && strchr(at, '/'))
            at = strchr(at, '/') + 1; /* past the zoom */
        *found = (es_coordinates){.count = 2};
        if (!es_number_scan(&at, &found->values[0].value)) continue;
        const char *between = strncmp(at, "%2c", 3) == 0 ? "%2c" : forms[i].between;
        if (strncmp(at, between, strlen(between)) != 0) continue;
        at += strlen(between);
        if (strncmp(at, "%20", 3) == 0) at += 3;
        if (strncmp(at, "+-", 2) == 0) at++;
        if (es_number_scan(&at, &found->values[1].value)) return true;
    }
    return false;
}

static es_status read_coordinates(const char *plain, es_site *site, es_error *error) {
    es_coordinates found;
    if (strstr(plain, "://") || strstr(plain, "/maps") || strncmp(plain, "geo:", 4) == 0) {
        if (!scan_link(plain, &found))
            return es_fail(error, ES_BAD_INPUT,
                           "that link does not show its coordinates: copy them from the map");
    } else if (es_is_utm(plain)) {
        ES_TRY(es_utm_scan(plain, &found, error));
    } else if (es_plus_code_length(plain)) {
        if (es_plus_code_is_short(plain))
            return es_fail(error, ES_BAD_INPUT, "a short plus code needs its city after it");
        found = es_plus_code_scan(plain, 0, 0);
    } else if (es_typed_word(&plain, "point")) { /* well-known text, which puts the longitude first */
        ES_TRY(es_coordinates_scan(plain, false, &found, error));
        found.values[0].role = ES_ROLE_LONGITUDE;
    } else {
        ES_TRY(es_coordinates_scan(plain, false, &found, error));
    }
    return site_of(found, site, error);
}

/* To 10 m, so that links do not carry the noise of the pack's floats. */
static double tidy_degrees(double angle) {
    return round(angle / ES_DEGREE * 1e4) / 1e4;
}

static es_status read_city(const es_world *world, const char *text, es_site *site, es_error *error) {
    es_city city;
    char label[ES_CITY_TEXT];
    ES_TRY(es_city_lookup(world, text, &city, error));
    *site = site_at(tidy_degrees(city.latitude), tidy_degrees(city.longitude));
    es_format(site->name, sizeof site->name, "%s", es_city_label(&city, label));
    es_format(site->zone, sizeof site->zone, "%s", city.zone);
    site->namesakes = city.namesakes;
    return ES_OK;
}

static es_status read_landmark(const es_world *world, es_object object, es_site *site, es_error *error) {
    es_feature feature;
    ES_TRY(es_feature_get(world, object, &feature, error));
    *site = site_at(feature.latitude_deg, feature.longitude_deg);
    site->has_elevation = true;
    site->place.height_m = feature.elevation_m;
    es_format(site->name, sizeof site->name, "%s, %s", feature.name, feature.region);
    return ES_OK;
}

static es_status has_town(const es_world *world, const char *text, bool *found, es_error *error) {
    es_ranking best = {.most = 1};
    const es_terms terms = es_terms_of(text, 0);
    ES_TRY(es_rank_cities(&best, world, &terms, error));
    *found = best.count && es_same_words(es_fold(best.best[0].matched).text, terms.key.text);
    return ES_OK;
}

/* "Fuji" is a city and "Mount Fuji" the volcano. A landmark's whole name comes before a village called after
 * it. */
static es_status read_named(const es_world *world, const char *text, es_site *site, es_error *error) {
    es_object object;
    es_feature landmark;
    bool yields = false;
    ES_TRY(es_feature_named(world, text, ES_EARTH, &object, error));
    if (!object.feature) return read_city(world, text, site, error);
    ES_TRY(es_feature_get(world, object, &landmark, error));
    if (strcmp(es_fold(text).text, es_fold(landmark.name).text) != 0) {
        const es_status status = read_city(world, text, site, error);
        if (status != ES_BAD_INPUT) return status;
        ES_TRY(has_town(world, text, &yields, error));
    }
    return yields ? read_city(world, text, site, error) : read_landmark(world, object, site, error);
}

/* "V75V+8Q Paris", which keeps the city's name and zone. */
static es_status read_near_city(const es_world *world, const char *plain, es_site *site, es_error *error) {
    const char *city = plain + es_plus_code_length(plain);
    es_site near;
    ES_TRY(read_city(world, city + strspn(city, " ,"), &near, error));
    ES_TRY(site_of(es_plus_code_scan(plain, near.latitude_deg, near.longitude_deg), site, error));
    es_format(site->name, sizeof site->name, "near %.150s", near.name);
    es_format(site->zone, sizeof site->zone, "%s", near.zone);
    return ES_OK;
}

static int count_numbers(const char *plain) {
    int count = 0;
    for (const char *at = plain; *at; at++) count += es_is_digit(*at) && !es_is_digit(at[1]);
    return count;
}

static es_status quoted(es_status status, const char *text, const char *what, es_error *error) {
    if (status == ES_OK || !error) return status;
    return es_fail(error, status, "'%.120s' is not a usable %s: %s", text, what, error->message);
}

es_status es_site_parse(const es_world *world, const char *text, es_site *site, es_error *error) {
    char plain[LONGEST_TEXT];
    if (!es_typed_plain(text, plain, sizeof plain))
        return es_fail(error, ES_BAD_INPUT, "a site is at most %d characters long", LONGEST_TEXT - 1);
    const int code_length = es_plus_code_length(plain);
    if (world && code_length && es_plus_code_is_short(plain) && plain[code_length])
        return read_near_city(world, plain, site, error);
    /* A city's name may have one number in it, as 25 de Mayo does. */
    const bool worded =
        strcspn(plain, "abcdfghijklmopqrtuvxyz") < strlen(plain) || (*plain && count_numbers(plain) == 0);
    if (world && worded && !code_length && count_numbers(plain) < 2 && !strstr(plain, "://"))
        return read_named(world, text, site, error);
    return quoted(read_coordinates(plain, site, error), text, "site", error);
}

es_status es_site_is_named(const es_world *world, const char *text, bool *named, es_error *error) {
    es_site site;
    const es_status status = es_site_parse(world, text, &site, error);
    *named = status == ES_OK;
    return status == ES_BAD_INPUT ? has_town(world, text, named, error) : status;
}

static es_status read_one(const char *text, es_coordinate_role role, double *degrees, es_error *error) {
    char plain[128];
    es_coordinates found = {0};
    if (strchr(text, '('))
        return es_fail(error, ES_BAD_INPUT, "brackets may stand for a minus sign: write the sign");
    if (es_typed_plain(text, plain, sizeof plain)) ES_TRY(es_coordinates_scan(plain, true, &found, error));
    if (found.count != 1 || (found.values[0].role != ES_ROLE_UNSAID && found.values[0].role != role))
        return es_fail(error, ES_BAD_INPUT, "write one angle, such as -0.5 or 0\u00b030'%c",
                       role == ES_ROLE_LATITUDE ? 'S' : 'W');
    ES_TRY(check_range((es_coordinate){role, found.values[0].value}, error));
    *degrees = role == ES_ROLE_LONGITUDE ? east_of_greenwich(found.values[0].value) : found.values[0].value;
    return ES_OK;
}

es_status es_latitude_parse(const char *text, double *degrees, es_error *error) {
    return quoted(read_one(text, ES_ROLE_LATITUDE, degrees, error), text, "latitude", error);
}

es_status es_longitude_parse(const char *text, double *degrees, es_error *error) {
    return quoted(read_one(text, ES_ROLE_LONGITUDE, degrees, error), text, "longitude", error);
}
