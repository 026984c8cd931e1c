#include "image/photograph.h"

#include "image/picture_file.h"

es_status photograph_to_file(const char *path, es_renderer *renderer, const es_shot *shot, const char *link,
                             const char *mark, const char *utc, es_error *error) {
    picture_header header = {.width = shot->width,
                             .height = shot->height,
                             .sixteen_bits = shot->display.depth == ES_DEPTH_16,
                             .link = link,
                             .mark = mark,
                             .utc = utc,
                             .scene = es_renderer_scene(renderer)};
    ES_TRY(picture_format_of(path, &header.format, error));
    const es_sample_kind samples = picture_samples(&header);
    es_shot filed = *shot;
    es_chain_stage *stage = &filed.display.stage;
    if (*stage == ES_STAGE_BY_OUTPUT)
        *stage = samples == ES_SAMPLES_FLOAT ? ES_STAGE_RADIANCE : ES_STAGE_FINAL;
    if (samples == ES_SAMPLES_FLOAT) filed.display.gamut = ES_GAMUT_SRGB;
    header.gamut = filed.display.gamut;
    header.unit = *stage == ES_STAGE_RADIANCE ? "cd/m2" : NULL;
    header.exposure_s = *stage == ES_STAGE_RADIANCE || *stage == ES_STAGE_EXPOSED ? 0 : shot->lens.shutter_s;

    picture_file *file = NULL;
    ES_TRY(picture_file_begin(path, &header, &file, error));
    return picture_file_finish(
        file, es_renderer_photograph(renderer, &filed, samples, picture_file_write, file, error), error);
}
