#include "truth.h"

#include "earthshine/image.h"
#include "native/output_file.h"
#include "text/cell.h"

/* The command line keeps to the C locale, so printf writes decimal points. */
static es_status write_star(void *out, const es_drawn_star *star, es_error *error) {
    (void)error;
    fprintf(out, "%.3f,%.3f,%.7f,%.7f,%.3f,", star->x, star->y, star->ra_icrs_deg, star->dec_icrs_deg,
            star->vmag);
    cell_write_text(out, star->name);
    fputs(star->projected ? ",projected\n" : ",measured\n", out);
    return ES_OK;
}

es_status write_with_truth(const invocation *call, es_view *view, const char *picture, const char *path,
                           es_error *error) {
    es_image_format format;
    if (es_image_format_of(path, &format, NULL) == ES_OK)
        return es_fail(error, ES_BAD_INPUT, "truth: %s is a picture's name; give one that ends in .csv",
                       path);
    ES_TRY(invocation_may_write(call, path, error));
    output_file table;
    ES_TRY(es_output_open(&table, path, error));
    fputs("x,y,ra_icrs_deg,dec_icrs_deg,vmag,name,basis\n", table.stream);
    const es_photograph_options options = {
        .size = sizeof options, .stars = write_star, .stars_user = table.stream};
    const es_status status = es_view_write_image(view, picture, &options, error);
    if (status == ES_OK) return es_output_commit(&table, error);
    es_output_abandon(&table);
    return status;
}
