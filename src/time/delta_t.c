#include "time/scales.h"

#include "base/vector.h"
#include "earthshine/status.h"

/* TT - UT1 at the start of a year. From 1660: the US Naval Observatory's and IERS's series, read from the
 * `astronomia` package. It ends on TT - UTC. */
static const struct {
    double year, seconds;
} observed[] = {
    {1650, 43.736}, {1660, 38},    {1670, 31},    {1680, 26},    {1690, 22},    {1700, 21},    {1710, 20},
    {1720, 21.1},   {1730, 16.6},  {1740, 13.5},  {1750, 13.7},  {1760, 14.8},  {1770, 15.7},  {1780, 15.6},
    {1790, 13.3},   {1800, 12.6},  {1810, 11.2},  {1820, 11.1},  {1830, 8},     {1840, 6.2},   {1850, 6.5},
    {1860, 7.3},    {1865, 5.9},   {1870, 1},     {1875, -3.2},  {1880, -5.4},  {1885, -5.7},  {1890, -5.9},
    {1895, -6.4},   {1900, -2.7},  {1905, 3.9},   {1910, 10.4},  {1915, 17.2},  {1920, 21.4},  {1925, 23.6},
    {1930, 24},     {1935, 23.9},  {1940, 24.4},  {1945, 26.8},  {1950, 29.15}, {1951, 29.57}, {1952, 29.97},
    {1953, 30.36},  {1954, 30.72}, {1955, 31.07}, {1956, 31.35}, {1957, 31.68}, {1958, 32.17}, {1959, 32.67},
    {1960, 33.15},  {1961, 33.58}, {1962, 33.99}, {1963, 34.47}, {1964, 35.03}, {1965, 35.74}, {1966, 36.55},
    {1967, 37.43},  {1968, 38.29}, {1969, 39.2},  {1970, 40.18}, {1971, 41.17}, {1972, 42.23}, {1973, 43.37},
    {1974, 44.48},  {1975, 45.48}, {1976, 46.46}, {1977, 47.52}, {1978, 48.53}, {1979, 49.59}, {1980, 50.54},
    {1981, 51.38},  {1982, 52.17}, {1983, 52.96}, {1984, 53.79}, {1985, 54.34}, {1986, 54.87}, {1987, 55.32},
    {1988, 55.82},  {1989, 56.3},  {1990, 56.86}, {1991, 57.57}, {1992, 58.31}, {1993, 59.12}, {1994, 59.98},
    {1995, 60.79},  {1996, 61.63}, {1997, 62.3},  {1998, 62.97}, {1999, 63.47}, {2000, 63.83}, {2001, 64.09},
    {2002, 64.3},   {2003, 64.47}, {2004, 64.57}, {2005, 64.69}, {2006, 64.85}, {2007, 65.15}, {2008, 65.46},
    {2009, 65.78},  {2010, 66.07}, {2011, 66.32}, {2012, 66.6},  {2013, 66.91}, {2014, 67.28}, {2015, 67.64},
    {2016, 68.1},   {2017, 68.59}, {2018, 68.97}, {2019, 69.22}, {2020, 69.36}, {2021, 69.36}, {2022, 69.29},
    {2023, 69.17},  {2024, 69.184}};

/* Table S15 of Stephenson, Morrison and Hohenkerk 2016, from ancient eclipses and occultations: cubics in the
 * share of each span. It takes the tides to slow the Moon by 25.82 arcsec a century squared, as DE430 does.
 */
static const struct {
    double from, to, terms[4];
} spline[] = {{-720, 400, {20550.593, -21268.478, 11863.418, -4541.129}},
              {400, 1000, {6604.404, -5981.266, -505.093, 1349.609}},
              {1000, 1500, {1467.654, -2452.187, 2460.927, -1183.759}},
              {1500, 1600, {292.635, -216.322, -43.614, 56.681}},
              {1600, 1650, {89.380, -66.754, 31.607, -10.497}}};

/* Their parabola, for the years before any record. */
static double long_term(double year) {
    return -320 + 32.5 * es_square((year - 1825) / 100);
}

static double historical(double year) {
    if (year < spline[0].from) return spline[0].terms[0] + long_term(year) - long_term(spline[0].from);
    int span = 0;
    while (year > spline[span].to) span++;
    const double *terms = spline[span].terms;
    const double share = (year - spline[span].from) / (spline[span].to - spline[span].from);
    return terms[0] + share * (terms[1] + share * (terms[2] + share * terms[3]));
}

double es_delta_t(es_instant at) {
    const double year = 2000 + (es_days_since_j2000(at) + 0.5) / 365.2425;
    int low = 0, high = ES_COUNT(observed) - 1;
    if (year <= observed[low].year) return historical(year);
    if (year >= observed[high].year) return observed[high].seconds;
    while (high - low > 1) {
        const int middle = (low + high) / 2;
        *(observed[middle].year <= year ? &low : &high) = middle;
    }
    return es_mix(observed[low].seconds, observed[high].seconds,
                  (year - observed[low].year) / (observed[high].year - observed[low].year));
}
