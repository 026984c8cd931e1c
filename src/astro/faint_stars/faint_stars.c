#include "astro/faint_stars/faint_stars.h"

#include "astro/catalogue/table.h"
#include "astro/faint_stars/sweep.h"
#include "astro/world.h"

static es_status read_model(const es_pack *pack, const es_field_model **model, es_error *error) {
    es_table table;
    ES_TRY(es_table_read(pack, ES_FIELD_FILE, 0, sizeof **model, &table, error));
    *model = table.rows;
    return table.row_count == 1 ? ES_OK : es_pack_damaged(error, ES_FIELD_FILE);
}

es_status es_faint_stars_visit(const es_star_query *query, double *complete_vmag, es_error *error) {
    if (complete_vmag) *complete_vmag = fmin(query->faintest_vmag, ES_TIERS_VMAG);
    if (query->faintest_vmag <= ES_TIERS_VMAG) return ES_OK;
    const es_pack *pack = es_world_pack(query->eye.system->world);
    const es_field_model *model = NULL;
    es_star_batch batch;
    es_star_batch_begin(&batch, query);
    /* Both are asked for before either is waited for, so that they download together. */
    const bool needs_field = query->faintest_vmag > ES_TYCHO_VMAG;
    es_status status = needs_field ? read_model(pack, &model, error) : ES_OK;
    if (status == ES_OK || status == ES_PENDING) {
        const es_status tycho = es_tycho_offer(pack, &batch, error);
        if (tycho != ES_OK) status = tycho;
    }
    if (status == ES_OK && needs_field) es_field_stars_offer(model, &batch);
    es_star_batch_flush(&batch);
    if (status == ES_OK && complete_vmag) *complete_vmag = fmin(query->faintest_vmag, ES_FIELD_VMAG);
    return status;
}

/* Allen's counts at 5 degrees of latitude: 13,500 a square degree to V 18, and 2.3 times fewer for each
 * magnitude brighter. */
double es_vmag_of_crowding(double stars_per_sr) {
    return ES_FIELD_VMAG + log(stars_per_sr * es_square(ES_DEGREE) / 13500) / log(2.3);
}

es_status es_faint_star_shares(const es_pack *pack, double vmag, float shares[ES_SHARE_LATITUDES],
                               es_error *error) {
    for (int at = 0; at < ES_SHARE_LATITUDES; at++) shares[at] = 0;
    if (vmag <= ES_TIERS_VMAG) return ES_OK;
    const es_field_model *model;
    ES_TRY(read_model(pack, &model, error));
    for (int band = 0; band < ES_FAINT_BANDS; band++) {
        const double first = es_band_end_vmag(band - 1);
        const double part = es_clamp((vmag - first) / (es_band_end_vmag(band) - first), 0, 1);
        for (int at = 0; at < ES_SHARE_LATITUDES; at++) shares[at] += (float)part * model->shares[band][at];
    }
    return ES_OK;
}
