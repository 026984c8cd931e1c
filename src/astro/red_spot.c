#include "astro/red_spot.h"

#include "base/vector.h"
#include "earthshine/status.h"

/* System II longitudes with whole turns kept, good to 2 or 3 degrees, as Project Pluto tabulates them: from
 * Peek's The Planet Jupiter to 1952, and from the JUPOS project since. */
static const struct {
    float year, degrees;
} measured[] = {
    {1880.78, 848},  {1884.05, 755},  {1887.33, 733},  {1889.51, 714},  {1894.97, 720},  {1898.25, 742},
    {1901.53, 766},  {1904.80, 745},  {1909.17, 737},  {1910.26, 728},  {1912.45, 664},  {1914.63, 564},
    {1916.82, 490},  {1919.00, 370},  {1921.19, 284},  {1923.37, 230},  {1924.46, 172},  {1926.65, 21},
    {1928.83, -45},  {1932.11, -131}, {1936.47, -218}, {1937.57, -221}, {1940.84, -187}, {1943.03, -188},
    {1945.21, -148}, {1948.49, -126}, {1952.86, -89},  {1957.28, -52},  {1962.67, 14},   {1967.20, 28},
    {1970.30, 19},   {1972.44, -1},   {1974.40, 14},   {1975.87, 45},   {1976.77, 41},   {1978.29, 55},
    {1979.80, 61},   {1982.00, 54},   {1984.42, 28},   {1987.83, 14},   {1988.83, 16},   {1989.83, 30},
    {1990.92, 27},   {1993.08, 38},   {1995.33, 42},   {1997.33, 62},   {1999.92, 66},   {2000.75, 74},
    {2003.00, 80},   {2004.75, 94},   {2006.17, 104},  {2008.17, 121},  {2009.54, 138},  {2010.77, 156},
    {2011.08, 163},  {2011.58, 168},  {2012.00, 174},  {2012.58, 182},  {2013.75, 202},  {2014.08, 209},
    {2014.25, 212},  {2014.67, 216},  {2015.00, 226},  {2015.33, 227},  {2015.92, 236},  {2016.25, 244},
    {2016.67, 253},  {2016.92, 258},  {2017.58, 276},  {2017.75, 280},  {2018.25, 288},  {2018.41, 288},
    {2018.83, 296},  {2019.00, 300},  {2019.33, 309},  {2019.50, 313},  {2019.67, 315},  {2019.83, 320},
    {2020.25, 330},  {2020.58, 339},  {2020.92, 347},  {2021.25, 357},  {2021.67, 362},  {2021.92, 365},
    {2022.33, 374},  {2022.83, 386},  {2024.00, 410},  {2024.75, 421},  {2025.92, 439}};
enum { LAST = ES_COUNT(measured) - 1 };

/* The mean of 2021 to 2025. */
static const double DRIFT_DEG_A_YEAR = 17.5;

static double year_of(es_instant at) {
    return 2000 + es_days_since_j2000(at) / 365.25;
}

static double unwound_deg(double year) {
    if (year <= measured[0].year) return measured[0].degrees;
    if (year >= measured[LAST].year)
        return measured[LAST].degrees + DRIFT_DEG_A_YEAR * (year - measured[LAST].year);
    int next = 1;
    while (measured[next].year < year) next++;
    return es_mix(measured[next - 1].degrees, measured[next].degrees,
                  (year - measured[next - 1].year) / (measured[next].year - measured[next - 1].year));
}

double es_red_spot_system_ii_deg(es_instant at) {
    const double degrees = unwound_deg(year_of(at));
    return degrees - 360 * floor(degrees / 360);
}

bool es_red_spot_is_known(es_instant at) {
    return year_of(at) >= measured[0].year && year_of(at) <= measured[LAST].year + 1;
}

/* The IAU's prime meridians: W = 43.3 + 870.27 d for System II, and 284.95 + 870.536 d for System III. */
double es_red_spot_longitude(es_instant at, double system_ii_deg) {
    const double lead_deg = (43.3 - 284.95) + (870.27 - 870.536) * es_days_since_j2000(at);
    const double west_deg = isnan(system_ii_deg) ? es_red_spot_system_ii_deg(at) : system_ii_deg;
    return remainder(lead_deg - west_deg, 360) * ES_DEGREE;
}
