#include "astro/meteors/showers.h"

#include "astro/catalogue/table.h"

/* Under its peak a shower has a broad, low part (Jenniskens 1994). It is given this share of the peak, chosen
 * to give the Perseids their rate of about 6 at the end of July, and it falls to the least rate at either
 * end. */
static const double BROAD_SHARE = 0.25, BROADEST_ZHR = 22, LEAST_ZHR = 0.7;

es_status es_showers_open(const es_pack *pack, es_showers *showers, es_error *error) {
    es_table table;
    ES_TRY(es_table_read(pack, ES_SHOWERS_FILE, sizeof(es_shower), sizeof(es_outburst), &table, error));
    *showers = (es_showers){(int)table.group_count, (int)table.row_count, table.groups, table.rows};
    for (const es_shower *shower = showers->each; shower < showers->each + showers->count; shower++)
        if (shower->name[sizeof shower->name - 1] || shower->parent[sizeof shower->parent - 1] ||
            !(shower->population > 1.5F && shower->speed_m_s > 11200))
            return es_pack_damaged(error, ES_SHOWERS_FILE);
    return ES_OK;
}

const es_shower *es_shower_of(const es_showers *showers, es_system_id id) {
    for (int i = 0; i < showers->count; i++)
        if (showers->each[i].id == id) return &showers->each[i];
    return NULL;
}

/* Newcomb's Sun with its five largest perturbations, as in Meeus, Astronomical Formulae for Calculators. */
es_shower_date es_shower_date_at(es_instant at) {
    const double since_2000 = es_days_since_j2000(at) / 36525, t = since_2000 + 1;
    const double anomaly = (358.47583 + 35999.04975 * t - 0.00015 * t * t) * ES_DEGREE;
    const double of_date = 279.69668 + 36000.76892 * t + 0.0003025 * t * t +
                           (1.91946 - 0.004789 * t) * sin(anomaly) + 0.020094 * sin(2 * anomaly) +
                           0.000293 * sin(3 * anomaly);
    const double perturbed = 0.00134 * cos((153.23 + 22518.7541 * t) * ES_DEGREE) +
                             0.00154 * cos((216.57 + 45037.5082 * t) * ES_DEGREE) +
                             0.00200 * cos((312.69 + 32964.3577 * t) * ES_DEGREE) +
                             0.00179 * sin((350.74 + 445267.1142 * t) * ES_DEGREE) +
                             0.00178 * sin((231.19 + 20.20 * t) * ES_DEGREE);
    const double longitude = of_date + perturbed - (1.39697 + 0.00031 * since_2000) * since_2000;
    return (es_shower_date){longitude - 360 * floor(longitude / 360), 2000 + 100 * since_2000};
}

es_instant es_instant_of_longitude(double longitude_deg, es_instant near) {
    for (int pass = 0; pass < 6; pass++)
        near = es_instant_after(near, remainder(longitude_deg - es_shower_date_at(near).longitude_deg, 360) /
                                          360 * ES_YEAR_S);
    return near;
}

/* How far the date is on its way from the peak to the nearer end of the shower: over 1 outside it. */
static double way_to_end(const es_shower *shower, double after_deg) {
    return after_deg /
           remainder((after_deg < 0 ? shower->start_deg : shower->end_deg) - shower->peak_deg, 360);
}

const es_outburst *es_shower_outburst(const es_showers *showers, const es_shower *shower, double year) {
    for (const es_outburst *burst = showers->outbursts; burst < showers->outbursts + showers->outburst_count;
         burst++)
        if (burst->shower == shower - showers->each && burst->year == floor(year)) return burst;
    return NULL;
}

double es_shower_zhr(const es_showers *showers, const es_shower *shower, es_shower_date date) {
    const double after_deg = remainder(date.longitude_deg - shower->peak_deg, 360),
                 way = way_to_end(shower, after_deg);
    double zhr = 0;
    if (way < 1) {
        const double narrow =
            shower->zhr * pow(10, after_deg < 0 ? shower->rise * after_deg : -shower->fall * after_deg);
        const double broad = es_clamp(BROAD_SHARE * shower->zhr, LEAST_ZHR, BROADEST_ZHR);
        zhr = fmax(narrow, broad * pow(LEAST_ZHR / broad, way));
    }
    /* An outburst has Lorentz's profile (Jenniskens et al. 2000). Its wings end within a few days. */
    const es_outburst *burst = es_shower_outburst(showers, shower, date.year);
    if (!burst) return zhr;
    const double from_burst_deg = remainder(date.longitude_deg - burst->peak_deg, 360);
    return fabs(from_burst_deg) < 3
               ? fmax(zhr, burst->zhr / (1 + es_square(2 * from_burst_deg / burst->width_deg)))
               : zhr;
}

es_vec3 es_shower_radiant(const es_shower *shower, es_shower_date date) {
    double after_deg = remainder(date.longitude_deg - shower->peak_deg, 360);
    if (way_to_end(shower, after_deg) >= 1) after_deg = 0;
    return es_direction((shower->ra_deg + shower->ra_drift * after_deg) * ES_DEGREE,
                        (shower->dec_deg + shower->dec_drift * after_deg) * ES_DEGREE);
}
