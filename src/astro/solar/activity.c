#include "astro/solar/activity.h"

#include "astro/motion/spk.h"
#include "base/number.h"
#include "base/random.h"

/* Each cycle's first minimum and its greatest smoothed sunspot number, from SILSO's second series. */
static const struct {
    double year, sunspots;
} CYCLES[] = {{1755.1, 144}, {1766.4, 193}, {1775.4, 264}, {1784.7, 235}, {1798.3, 82},
              {1810.6, 81},  {1823.3, 119}, {1833.9, 245}, {1843.5, 220}, {1855.9, 186},
              {1867.2, 234}, {1878.9, 124}, {1890.2, 147}, {1902.0, 107}, {1913.5, 176},
              {1923.6, 130}, {1933.7, 199}, {1944.1, 219}, {1954.3, 285}, {1964.8, 157},
              {1976.2, 233}, {1986.7, 213}, {1996.6, 180}, {2008.9, 116}, {2019.9, 161}};

static const double MEAN_YEARS = 11, MEAN_SUNSPOTS = 180;
static const double MAUNDER_FROM = 1645, MAUNDER_TO = 1715;

es_star_cycle es_star_cycle_at(const es_body *star, es_instant at) {
    const bool sun = star->naif_id == ES_NAIF_SUN;
    const double year =
        2000 + es_days_since_j2000(at) / 365.25 + (sun ? 0 : (double)(star->seed % 1100) / 100);
    int last = ES_COUNT(CYCLES) - 1;
    while (last > 0 && CYCLES[last].year > year) last--;
    const double since = year - CYCLES[last].year;
    const double length =
        since > 0 && last + 1 < ES_COUNT(CYCLES) ? CYCLES[last + 1].year - CYCLES[last].year : MEAN_YEARS;
    const double turns = floor(since / length), phase = since / length - turns;
    const double most = sun && turns == 0                                 ? CYCLES[last].sunspots
                        : sun && year > MAUNDER_FROM && year < MAUNDER_TO ? 5
                                                                          : MEAN_SUNSPOTS;
    /* It rises faster than it falls. */
    return (es_star_cycle){phase * length, most * (0.02 + 0.98 * es_square(sin(ES_PI * pow(phase, 0.78))))};
}

/* A group is a leading spot, a following one and a trail of small ones. It grows in days and decays in weeks.
 */
static int add_group(es_random *random, es_star_cycle cycle, double age_days, es_vec3 facing,
                     es_starspot *spots, int room) {
    /* Spots begin a cycle near 28 degrees and drift to the equator (Hathaway 2011). */
    const double belt_deg = 28 * exp(-cycle.years / 7.5),
                 side = es_random_between(random, -1, 1) < 0 ? -1 : 1;
    const double latitude =
        side * ES_DEGREE * (belt_deg + es_random_between(random, -6, 6) + es_random_between(random, -6, 6));
    const double longitude = es_random_between(random, 0, ES_TAU);
    const double size = 0.01 + 0.03 * pow(es_random_between(random, 0, 1), 2.5), life_days = 750 * size;
    const double grown = fmin(age_days / (0.15 * life_days), 1) * sqrt(fmax(1 - age_days / life_days, 0));
    const double length = (0.03 + 3.5 * size) * fmin(0.4 + age_days / 5, 1);
    int count = 0;
    for (int member = 0; member < 2 + 170 * size && count < room && grown > 0; member++) {
        const double along = member < 2 ? 0.5 - member : es_random_between(random, -0.7, 0.4);
        const double share = member == 0 ? 1 : es_random_between(random, 0.1, member == 1 ? 0.9 : 0.42);
        /* The leader lies nearer the equator, by Joy's law. */
        const double aside = length * (es_random_between(random, -0.2, 0.2) - 0.15 * side * along);
        spots[count] =
            (es_starspot){es_direction(longitude + along * length, latitude + aside), size * grown * share};
        count += es_dot(spots[count].place, facing) > -0.05;
    }
    return count;
}

int es_starspots(const es_body *star, es_instant at, es_vec3 facing, es_starspot spots[ES_MOST_STARSPOTS]) {
    enum { LONGEST_DAYS = 33, CHANCES_A_DAY = 4 };
    /* The sunspot number counts some 16 for a group on the near side, and a group lasts 13 days on average.
     */
    const double births_a_day_per_number = 2.0 / 16 / 13, now = es_days_since_j2000(at);
    int count = 0;
    for (int back = LONGEST_DAYS * CHANCES_A_DAY; back >= 0; back--) {
        const double chance = floor(now * CHANCES_A_DAY) - back, born = chance / CHANCES_A_DAY;
        const es_star_cycle cycle = es_star_cycle_at(star, (es_instant){ES_J2000_JD, born});
        es_random random = {.seed = es_hash(star->seed + 0x5107, (uint64_t)(int64_t)chance)};
        if (es_random_between(&random, 0, CHANCES_A_DAY) < cycle.sunspots * births_a_day_per_number)
            count += add_group(&random, cycle, now - born, facing, spots + count, ES_MOST_STARSPOTS - count);
    }
    return count;
}
