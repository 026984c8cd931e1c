/* Cameras and lenses: lensfun's database, with pixel counts from equipment/sensors.def. */
#include <ctype.h>
#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include <lensfun/lensfun.h>

#include "base/number.h"
#include "camera/equipment/format.h"
#include "table_writer.h"

enum { NAME_TEXT = 96 };

/* A filter's band, or all of the visible, has about this share of a sensor's peak efficiency. */
#define MEAN_OF_PEAK 0.75

static const struct published {
    const char *name, *other_name;
    es_camera_row row;
} PUBLISHED[] = {
#define SIZED(width, columns, count)                                                                         \
    .width_mm = (width), .height_mm = (width) * (count) / (columns), .rows = (count)
#define BODY(name, other, width, columns, rows) {name, other, {SIZED(width, columns, rows)}},
#define PHONE(name, focal, equivalent, stop, columns, rows)                                                  \
    {name,                                                                                                   \
     "",                                                                                                     \
     {SIZED(0.8 * ES_FULL_FRAME_DIAGONAL_MM * (focal) / (equivalent), columns, rows), .focal_mm = (focal),   \
      .fstop = (stop), .bits = 12}},
#define SENSOR(name, pixel, columns, rows, mono, depth, noise, well, peak)                                   \
    {name,                                                                                                   \
     "",                                                                                                     \
     {SIZED((pixel) * (columns) / 1000, columns, rows), .monochrome = (mono), .bits = (depth),               \
      .read_noise = (noise), .full_well = (well), .efficiency = MEAN_OF_PEAK * (peak)}},
#include "equipment/sensors.def"
};

/* lensfun keeps a text's translations after it, each behind its language. */
static const char *in_english(const char *text) {
    for (const char *at = text + strlen(text) + 1; *at;) {
        const char *translation = at + strlen(at) + 1;
        if (strcmp(at, "en") == 0) return translation + strspn(translation, " ");
        at = translation + strlen(translation) + 1;
    }
    return text;
}

static char *full_name(const char *maker, const char *model, char name[NAME_TEXT]) {
    const bool has_maker = strncasecmp(model, maker, strcspn(maker, " ")) == 0;
    es_format(name, NAME_TEXT, "%s%s%s", has_maker ? "" : maker, has_maker ? "" : " ", model);
    return name;
}

/* The mounts of built-in lenses begin with a small letter. */
static const lfLens *built_in_lens(const lfDatabase *database, const char *mount) {
    for (const lfLens *const *lens = lf_db_get_lenses(database); islower((unsigned char)*mount) && *lens;
         lens++)
        for (char **own = (*lens)->Mounts; *own; own++)
            if (strcmp(*own, mount) == 0 && !strstr((*lens)->Model, "with ")) return *lens;
    return NULL;
}

/* In English every built-in one is just "fixed lens". */
static char *lens_name(const lfLens *lens, char name[NAME_TEXT]) {
    const char *english = in_english(lens->Model);
    return full_name(in_english(lens->Maker), strstr(english, "fixed lens") ? lens->Model : english, name);
}

static es_camera_row row_by_crop(const lfCamera *camera, const lfLens *lens) {
    const bool squarer = strstr(camera->Mount, "4/3") || camera->CropFactor < 0.9 || camera->CropFactor > 3;
    const double aspect = lens ? lens->AspectRatio : squarer ? 4.0 / 3 : 1.5;
    const double height_mm = ES_FULL_FRAME_DIAGONAL_MM / camera->CropFactor / hypot(1, aspect);
    return (es_camera_row){.width_mm = (float)(height_mm * aspect), .height_mm = (float)height_mm};
}

static void add_camera(table_writer *table, es_camera_row row, const char *name, const char *other_name) {
    row.name = table_add_text(table, name);
    if (*other_name && strcasecmp(name, other_name) != 0) row.other_name = table_add_text(table, other_name);
    memcpy(growing_add(&table->rows, sizeof row), &row, sizeof row);
}

static void bake_cameras(const lfDatabase *database) {
    table_writer table = {.row_size = sizeof(es_camera_row)};
    bool taken[ES_COUNT(PUBLISHED)] = {0};
    for (const lfCamera *const *each = lf_db_get_cameras(database); *each; each++) {
        const lfCamera *camera = *each;
        const lfLens *lens = built_in_lens(database, camera->Mount);
        char name[NAME_TEXT], other_name[NAME_TEXT], text[NAME_TEXT];
        full_name(in_english(camera->Maker), in_english(camera->Model), name);
        if (camera->Variant) es_append(name, sizeof name, " ", "(%s)", in_english(camera->Variant));
        es_camera_row row = row_by_crop(camera, lens);
        for (int i = 0; i < ES_COUNT(PUBLISHED); i++)
            if (strcasecmp(PUBLISHED[i].name, name) == 0) row = PUBLISHED[i].row, taken[i] = true;
        if (lens) row.lens = table_add_text(&table, lens_name(lens, text));
        add_camera(&table, row, name,
                   camera->Variant ? "" : full_name(camera->Maker, camera->Model, other_name));
    }
    for (int i = 0; i < ES_COUNT(PUBLISHED); i++)
        if (!taken[i]) add_camera(&table, PUBLISHED[i].row, PUBLISHED[i].name, PUBLISHED[i].other_name);
    table_write(&table, ES_CAMERAS_FILE, BAKE_LATER);
}

static void add_flaw(table_writer *table, es_flaw_row row) {
    memcpy(growing_add(&table->rows, sizeof row), &row, sizeof row);
}

/* Two of lensfun's models keep the frame's size by scaling its middle, which is undone here. */
static es_flaw_row distortion_row(const lfLensCalibDistortion *measured) {
    const float *t = measured->Terms;
    es_flaw_row row = {ES_FLAW_DISTORTION, measured->Focal, 1, {0, t[0], 0, t[1]}};
    if (measured->Model == LF_DIST_MODEL_POLY5) return row;
    const bool cubic = measured->Model == LF_DIST_MODEL_POLY3;
    const float terms[] = {cubic ? 0 : t[2], cubic ? t[0] : t[1], cubic ? 0 : t[0], 0};
    const float scale = 1 - terms[0] - terms[1] - terms[2];
    for (int i = 0; i < ES_COUNT(terms); i++) row.terms[i] = terms[i] / powf(scale, (float)i + 2);
    return row;
}

static bool is_farthest(const lfLens *lens, const lfLensCalibVignetting *measured) {
    for (lfLensCalibVignetting **other = lens->CalibVignetting; *other; other++)
        if ((*other)->Focal == measured->Focal && (*other)->Aperture == measured->Aperture &&
            (*other)->Distance > measured->Distance)
            return false;
    return true;
}

static void add_flaws(table_writer *table, const lfLens *lens) {
    for (lfLensCalibDistortion **each = lens->CalibDistortion; each && *each; each++)
        add_flaw(table, distortion_row(*each));
    for (lfLensCalibVignetting **each = lens->CalibVignetting; each && *each; each++) {
        const float *t = (*each)->Terms;
        if (is_farthest(lens, *each))
            add_flaw(table, (es_flaw_row){
                                ES_FLAW_VIGNETTING, (*each)->Focal, (*each)->Aperture, {t[0], t[1], t[2]}});
    }
    /* Fringing is taken as it is at the middle of the long edge. */
    for (lfLensCalibTCA **each = lens->CalibTCA; each && *each; each++) {
        const float *t = (*each)->Terms, curved = (*each)->Model == LF_TCA_MODEL_POLY3 ? 1.0F : 0.0F;
        add_flaw(table,
                 (es_flaw_row){ES_FLAW_FRINGING,
                               (*each)->Focal,
                               1,
                               {t[0] + curved * (t[2] + t[4]) - 1, t[1] + curved * (t[3] + t[5]) - 1}});
    }
}

static void bake_lenses(const lfDatabase *database) {
    table_writer table = {.group_size = sizeof(es_lens_row), .row_size = sizeof(es_flaw_row)};
    for (const lfLens *const *each = lf_db_get_lenses(database); *each; each++) {
        const lfLens *lens = *each;
        if (lens->Type == LF_PANORAMIC || !(lens->MinFocal > 0)) continue;
        char name[NAME_TEXT];
        const double corner_mm = ES_FULL_FRAME_DIAGONAL_MM / 2 / lens->CropFactor;
        es_lens_row row = {.name = table_add_text(&table, lens_name(lens, name)),
                           .shape = lens->Type == LF_FISHEYE                 ? ES_SHAPE_EQUIDISTANT
                                    : lens->Type == LF_FISHEYE_EQUISOLID     ? ES_SHAPE_EQUISOLID
                                    : lens->Type == LF_FISHEYE_STEREOGRAPHIC ? ES_SHAPE_STEREOGRAPHIC
                                                                             : ES_SHAPE_RECTILINEAR,
                           .shortest_mm = lens->MinFocal,
                           .longest_mm = fmaxf(lens->MaxFocal, lens->MinFocal),
                           .widest_fstop = lens->MinAperture,
                           .corner_mm = (float)corner_mm,
                           .edge_mm = (float)(corner_mm / hypot(1, lens->AspectRatio)),
                           .first = (uint32_t)(table.rows.size / sizeof(es_flaw_row))};
        add_flaws(&table, lens);
        row.count = (uint32_t)(table.rows.size / sizeof(es_flaw_row)) - row.first;
        memcpy(growing_add(&table.groups, sizeof row), &row, sizeof row);
    }
    table_write(&table, ES_LENSES_FILE, BAKE_LATER);
}

/* File by file in the order of their names, so that the pack is the same on any file system. */
void bake_step(void) {
    char pattern[PATH_MAX];
    bake_source_path("liblensfun-data-v1/version_1/*.xml", pattern);
    glob_t files;
    lfDatabase *database = lf_db_new();
    if (glob(pattern, 0, NULL, &files) != 0) bake_fail("there is no %s", pattern);
    for (size_t i = 0; i < files.gl_pathc; i++)
        if (lf_db_load_file(database, files.gl_pathv[i]) != LF_NO_ERROR)
            bake_fail("lensfun cannot read %s", files.gl_pathv[i]);
    globfree(&files);
    bake_cameras(database);
    bake_lenses(database);
    lf_db_destroy(database);
}
