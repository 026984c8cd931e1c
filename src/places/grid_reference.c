#include "places/grid_reference.h"

#include <string.h>

#include "base/number.h"
#include "base/typed.h"
#include "base/units.h"

typedef struct utm {
    int zone;
    char band;
    double easting_m, northing_m;
} utm;

static const char bands[] = "cdefghjklmnpqrstuvwx";

static es_coordinates pair(double latitude, double longitude) {
    return (es_coordinates){2,
                            {{ES_ROLE_LATITUDE, latitude}, {ES_ROLE_LONGITUDE, remainder(longitude, 360)}}};
}

static bool scan_metres(const char **at, const char *units, double *metres) {
    *at += strspn(*at, " ,;");
    if (!es_number_scan(at, metres)) return false;
    *at += **at == ' ';
    es_typed_word(at, units);
    return true;
}

static bool scan_utm(const char *at, utm *u) {
    es_typed_word(&at, "utm");
    at += strspn(at, " :");
    if (es_typed_digits(&at, &u->zone) == 0 || u->zone < 1 || u->zone > 60) return false;
    at += *at == ' ';
    u->band = *at;
    return u->band && strchr(bands, *at++) && scan_metres(&at, "me|m e|e|m", &u->easting_m) &&
           scan_metres(&at, "mn|m n|n|m", &u->northing_m) && !*at && u->easting_m >= 1e5 &&
           u->easting_m < 9e5;
}

bool es_is_utm(const char *plain) {
    utm u;
    return scan_utm(plain, &u);
}

/* Krueger's series on WGS84, to the third order: good to a millimetre within a zone. */
static es_coordinates unprojected(const utm *u, bool south) {
    const double n = 1 / (2 * 298.257223563 - 1), n2 = n * n, n3 = n2 * n;
    const double radius_m = 0.9996 * 6378137 / (1 + n) * (1 + n2 / 4);
    const double beta[] = {n / 2 - 2 * n2 / 3 + 37 * n3 / 96, n2 / 48 + n3 / 15, 17 * n3 / 480};
    const double delta[] = {2 * n - 2 * n2 / 3 - 2 * n3, 7 * n2 / 3 - 8 * n3 / 5, 56 * n3 / 15};
    const double y = (u->northing_m - (south ? 1e7 : 0)) / radius_m, x = (u->easting_m - 5e5) / radius_m;
    double north = y, east = x;
    for (int j = 1; j <= 3; j++) {
        north -= beta[j - 1] * sin(2 * j * y) * cosh(2 * j * x);
        east -= beta[j - 1] * cos(2 * j * y) * sinh(2 * j * x);
    }
    const double conformal = asin(sin(north) / cosh(east));
    double latitude = conformal;
    for (int j = 1; j <= 3; j++) latitude += delta[j - 1] * sin(2 * j * conformal);
    return pair(round(latitude / ES_DEGREE * 1e7) / 1e7,
                round((6 * u->zone - 183 + atan2(sinh(east), cos(north)) / ES_DEGREE) * 1e7) / 1e7);
}

es_status es_utm_scan(const char *plain, es_coordinates *found, es_error *error) {
    utm u = {0};
    if (!scan_utm(plain, &u) || u.northing_m < 0 || u.northing_m > 1e7)
        return es_fail(error, ES_BAD_INPUT, "a UTM northing runs from 0 to 10,000,000 m");
    *found = unprojected(&u, u.band < 'n');
    const double into_band = found->values[0].value - (8 * (double)(strchr(bands, u.band) - bands) - 80);
    const bool in_band = into_band > -0.1 && into_band < (u.band == 'x' ? 12.1 : 8.1);
    if (u.band == 's' && in_band)
        return es_fail(error, ES_BAD_INPUT,
                       "S may be the southern hemisphere or the band from 32 to 40 degrees north: write N "
                       "for that, or a southern band's letter");
    if (u.band == 's') *found = unprojected(&u, true);
    if (in_band || u.band == 's' || u.band == 'n') return ES_OK;
    return es_fail(error, ES_BAD_INPUT, "that northing is not in its band of latitude");
}

static const char plus_digits[] = "23456789cfghjmpqrvwx";

int es_plus_code_length(const char *plain) {
    const size_t before = strspn(plain, plus_digits);
    if ((before != 4 && before != 6 && before != 8) || plain[before] != '+') return 0;
    const size_t length = before + 1 + strspn(plain + before + 1, plus_digits);
    const bool lettered = strcspn(plain, "cfghjmpqrvwx") < length;
    return lettered && length >= before + 3 && strchr(" ,", plain[length]) ? (int)length : 0;
}

/* Pairs of digits in base 20 give latitude and longitude, down to a cell of 14 m, whose middle is taken. */
es_coordinates es_plus_code_scan(const char *plain, double near_latitude, double near_longitude) {
    const int before = (int)strcspn(plain, "+");
    const double period = 400 / pow(20, (8 - before) / 2.0),
                 near[2] = {near_latitude + 90, near_longitude + 180};
    double value[2];
    for (int axis = 0; axis < 2; axis++) {
        double sum = 0, cell = period;
        for (int digit = axis; digit < before + 2; digit += 2)
            sum +=
                (cell /= 20) * (double)(strchr(plus_digits, plain[digit + (digit >= before)]) - plus_digits);
        sum += cell / 2;
        value[axis] = before == 8 ? sum : near[axis] + remainder(sum - near[axis], period);
    }
    return pair(round((value[0] - 90) * 1e7) / 1e7, round((value[1] - 180) * 1e7) / 1e7);
}
