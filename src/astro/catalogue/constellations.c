#include "astro/catalogue/constellations.h"

#include <erfa.h>

#include "astro/catalogue/table.h"

es_status es_constellation_at(const es_pack *pack, es_vec3 direction, const es_constellation **constellation,
                              es_error *error) {
    es_table table;
    ES_TRY(es_table_read(pack, ES_SPANS_FILE, 0, sizeof(es_span_row), &table, error));
    double day, fraction, to_b1875[3][3], now[3] = {direction.x, direction.y, direction.z}, then[3];
    eraEpb2jd(1875, &day, &fraction);
    eraPmat06(day, fraction, to_b1875);
    eraRxp(to_b1875, now, then);
    double right_ascension, declination;
    eraC2s(then, &right_ascension, &declination);
    right_ascension = eraAnp(right_ascension);
    const es_span_row *rows = table.rows;
    for (const es_span_row *row = rows; row < rows + table.row_count; row++) {
        if (declination < row->south || right_ascension < row->west || right_ascension > row->east) continue;
        if (row->constellation >= ES_CONSTELLATIONS) break;
        *constellation = &es_constellations[row->constellation];
        return ES_OK;
    }
    return es_pack_damaged(error, ES_SPANS_FILE);
}

es_status es_figures_read(const es_pack *pack, es_figures *figures, es_error *error) {
    es_table table;
    ES_TRY(es_table_read(pack, ES_FIGURES_FILE, sizeof(es_figure), sizeof(es_figure_line), &table, error));
    const es_figure *all = table.groups;
    for (const es_figure *figure = all; figure < all + table.group_count; figure++)
        if (figure->constellation >= ES_CONSTELLATIONS ||
            (uint64_t)figure->first + figure->count > table.row_count)
            return es_pack_damaged(error, ES_FIGURES_FILE);
    *figures = (es_figures){(int)table.group_count, all, table.rows};
    return ES_OK;
}

es_status es_borders_read(const es_pack *pack, const es_border **borders, int *count, es_error *error) {
    es_table table;
    ES_TRY(es_table_read(pack, ES_BORDERS_FILE, 0, sizeof(es_border), &table, error));
    *borders = table.rows;
    *count = (int)table.row_count;
    return ES_OK;
}
