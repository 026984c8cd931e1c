#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "command.h"
#include "earthshine/image.h"
#include "earthshine/panorama.h"
#include "earthshine/services.h"
#include "json.h"
#include "mark.h"
#include "native/output_file.h"

#define USUAL_SIZE "4096x2048"
enum { WIDEST = 16384, CUBE_FACES = 6 };
enum { LEVEL_SETTINGS = 0 }; /* in a level's mark, where a time-lapse has its digest */

/* The photometric watt, by which Blender and glTF turn lux into a lamp's strength. */
static const double LUMENS_PER_WATT = 683;

typedef struct level_file {
    char path[PATH_MAX], mark[MARK_TEXT];
    es_image *image;
} level_file;

typedef struct job {
    invocation *call;
    es_view *view;
    const char *path;
    int stem; /* the length of the path without its extension */
    int width, level_count;
    char *link; /* NULL with --metadata off */
    es_panorama panorama;
    es_daylight daylight;
    level_file levels[ES_MOST_CUBE_LEVELS];
    output_file json;
} job;

static bool is_on(es_view *view, const char *key) {
    return strcmp(es_view_get(view, key), "on") == 0;
}

static es_status read_scale(const invocation *call, double *scale, es_error *error) {
    const double named_scales[] = {1, 1 / LUMENS_PER_WATT, 0};
    const es_field_info names = {.key = "scale", .type = ES_FIELD_CHOICE, .choices = "physical|blender|game"};
    double named = 0;
    if (invocation_value(call, names, &named, NULL) == ES_OK) {
        *scale = named_scales[(int)named];
        return ES_OK;
    }
    if (invocation_number(call, "scale", 1e-12, 1e12, scale, NULL) == ES_OK) return ES_OK;
    return es_fail(
        error, ES_BAD_INPUT,
        "scale: \"%s\" is not accepted; give physical, blender, game, or a number from 1e-12 to 1e12",
        invocation_text(call, "scale"));
}

/* Sets the fields that make the view's link that of the HDRI. */
static es_status make_sphere(job *work, es_error *error) {
    const invocation *call = work->call;
    const bool cube = work->panorama.cube_side;
    const char *sun = invocation_text(call, "sun");
    double sun_is_on = 0;
    ES_TRY(invocation_value(call, (es_field_info){.key = "sun", .type = ES_FIELD_SWITCH}, &sun_is_on, error));
    if (cube && sun_is_on > 0)
        return es_fail(error, ES_BAD_INPUT,
                       "sun: a cube never holds the Sun's disc; give off, or leave out --cube");
    if (cube) sun = "off";
    es_setting fields[4] = {{"projection", "equirect"}};
    int count = 1;
    if (!invocation_text(call, "size")) fields[count++] = (es_setting){"size", USUAL_SIZE};
    if (sun) fields[count++] = (es_setting){"sun.disc", sun};
    if (sun && (cube || !invocation_text(call, "moon.disc")))
        fields[count++] = (es_setting){"moon.disc", sun};
    ES_TRY(es_view_set_fields(work->view, fields, count, error));

    const char *size = es_view_get(work->view, "size");
    char *times = NULL;
    work->width = (int)strtol(size, &times, 10);
    if (work->width == 2 * strtol(times + 1, NULL, 10) && work->width <= WIDEST) return ES_OK;
    return es_fail(error, ES_BAD_INPUT,
                   "size: %s is not accepted; give a width of twice the height, up to %dx%d", size, WIDEST,
                   WIDEST / 2);
}

static es_status read_job(invocation *call, job *work, es_error *error) {
    work->path = invocation_text(call, "output");
    if (!work->path)
        return es_fail(error, ES_BAD_INPUT, "output: say where the light goes, as in -o sky.exr");
    es_image_format format;
    if (es_image_format_of(work->path, &format, NULL) != ES_OK ||
        (format != ES_IMAGE_EXR && format != ES_IMAGE_HDR))
        return es_fail(error, ES_BAD_INPUT, "output: \"%s\" is not accepted; give an .exr or .hdr file",
                       work->path);
    work->stem = (int)(strrchr(work->path, '.') - work->path);
    int *side = &work->panorama.cube_side;
    ES_TRY(read_scale(call, &work->panorama.scale, error));
    ES_TRY(invocation_integer(call, "cube", ES_LEAST_CUBE_SIDE, ES_LARGEST_CUBE_SIDE, side, error));
    if (*side & (*side - 1))
        return es_fail(error, ES_BAD_INPUT, "cube: %d is not accepted; give a power of two", *side);
    ES_TRY(invocation_level_view(call, &work->view, error));
    if (invocation_text(call, "heading") && strcmp(es_view_get(work->view, "north"), "auto") != 0)
        return es_fail(error, ES_BAD_INPUT,
                       "heading: `north` has set the middle already; give --north auto too");
    ES_TRY(make_sphere(work, error));
    if (!is_on(work->view, "metadata")) return ES_OK;
    work->link = strdup(es_view_link(work->view));
    return work->link && *work->link ? ES_OK : es_out_of_memory(error);
}

static bool is_hdri_json(const char *path) {
    char text[1 << 16] = "";
    FILE *file = fopen(path, "rbe");
    const size_t size = file ? fread(text, 1, sizeof text - 1, file) : 1;
    if (file) fclose(file);
    return size == 0 || (strstr(text, "\"zenith_cd_m2\"") && strstr(text, "\"layout\""));
}

static bool is_cube_level(const char *path) {
    mark old;
    return mark_read(path, &old) == MARK_WHOLE && old.settings == LEVEL_SETTINGS;
}

/* The user did not type the names of the JSON and the levels, so they replace only an earlier HDRI's. */
static es_status check_side_file(const job *work, const char *path, bool (*is_ours)(const char *),
                                 es_error *error) {
    struct stat about;
    ES_TRY(invocation_may_write(work->call, path, error));
    if (stat(path, &about) != 0 || (S_ISREG(about.st_mode) && is_ours(path))) return ES_OK;
    return es_fail(
        error, ES_BAD_INPUT,
        "output: the files that go with %s would replace %s, which is another kind of file; move it, "
        "or give another name",
        work->path, path);
}

static es_status begin_level(job *work, int level, es_error *error) {
    level_file *file = &work->levels[level];
    const int side = work->panorama.cube_side >> level;
    snprintf(file->path, sizeof file->path, "%s", work->path);
    if (level) {
        snprintf(file->path, sizeof file->path, "%.*s.%d%s", work->stem, work->path, level,
                 work->path + work->stem);
        ES_TRY(check_side_file(work, file->path, is_cube_level, error));
    }
    es_image_info info = {.size = sizeof info,
                          .width = side ? CUBE_FACES * side : work->width,
                          .height = side ? side : work->width / 2,
                          .samples = ES_SAMPLES_FLOAT,
                          .cd_m2 = work->panorama.scale == 1,
                          .whole_sphere = !side,
                          .link = work->link,
                          .mark = level ? mark_text((mark){LEVEL_SETTINGS, 0, level}, file->mark) : NULL};
    es_view_credit(work->view, info.credit);
    ES_TRY(es_image_open(file->path, &file->image, error));
    return es_image_begin(file->image, &info, error);
}

/* A float's range with a half's precision. The bits that go would be most of an EXR file, and of its time. */
static void round_like_halves(float *values, int count) {
    for (int index = 0; index < count; index++) {
        uint32_t bits;
        memcpy(&bits, &values[index], sizeof bits);
        bits = (bits + 0x1000) & ~0x1fffU;
        memcpy(&values[index], &bits, sizeof bits);
    }
}

static es_status write_row(void *user, int level, float *rgba, int width, es_error *error) {
    const job *work = user;
    if (!work->panorama.cube_side) round_like_halves(rgba, 4 * width);
    return es_image_write(work->levels[level].image, rgba, 1, error);
}

/* Blender has +Z up, and the centre of an environment texture at +X. */
static void describe_light(cJSON *json, const es_sky_light *light, bool drawn, double scale) {
    const es_vec3 toward = light->direction;
    if (!cJSON_IsObject(json)) return;
    cJSON_AddBoolToObject(json, "in_picture", drawn);
    cJSON_AddNumberToObject(json, "strength", light->lux_above_air * scale);
    cJSON_AddNumberToObject(json, "u", 0.5 + atan2(-toward.x, toward.z) / (2 * M_PI));
    cJSON_AddNumberToObject(json, "v", 0.5 - light->altitude_deg / 180);
    json_add_triple(json, "blender_direction", toward.z, toward.x, toward.y);
}

static cJSON *describe(const job *work) {
    const es_daylight *daylight = &work->daylight;
    const double scale = work->panorama.scale;
    cJSON *json = json_of_daylight(daylight, work->link ? es_view_get(work->view, "time") : NULL);
    describe_light(cJSON_GetObjectItem(json, "sun"), &daylight->sun, is_on(work->view, "sun.disc"), scale);
    describe_light(cJSON_GetObjectItem(json, "moon"), &daylight->moon, is_on(work->view, "moon.disc"), scale);
    cJSON_AddNumberToObject(json, "version", 1);
    cJSON_AddNumberToObject(json, "scale", scale);
    cJSON_AddNumberToObject(json, "heading_deg", work->panorama.heading_deg);
    cJSON_AddStringToObject(json, "layout", work->panorama.cube_side ? "cube" : "equirect");
    cJSON *files = cJSON_AddArrayToObject(json, "files");
    for (int level = 0; files && level < work->level_count; level++)
        cJSON_AddItemToArray(files, cJSON_CreateString(basename(work->levels[level].path)));
    if (work->link) cJSON_AddStringToObject(json, "link", work->link);
    return json;
}

/* Every file is opened before the slow work, so that a bad name is reported at once. */
static es_status write_drafts(job *work, es_error *error) {
    do ES_TRY(begin_level(work, work->level_count++, error));
    while (work->panorama.cube_side >> work->level_count >= ES_LAST_CUBE_SIDE);
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%.*s.json", work->stem, work->path);
    ES_TRY(check_side_file(work, path, is_hdri_json, error));
    ES_TRY(es_output_open(&work->json, path, error));

    ES_TRY(invocation_graphics(work->call, error));
    ES_TRY(es_view_panorama(work->view, &work->panorama, &work->daylight, write_row, work, error));
    char *text = json_finish(describe(work));
    if (!text) return es_out_of_memory(error);
    fprintf(work->json.stream, "%s\n", text);
    free(text);
    return ES_OK;
}

static es_status run(invocation *call, es_error *error) {
    job work = {.call = call, .panorama.size = sizeof work.panorama, .daylight.size = sizeof work.daylight};
    es_status status = read_job(call, &work, error);
    if (status == ES_OK) status = write_drafts(&work, error);
    for (int level = 0; level < work.level_count; level++) {
        status = es_image_close(work.levels[level].image, status, error);
        if (status == ES_OK && level) status = mark_seal(work.levels[level].path, error);
    }
    if (status == ES_OK) status = es_output_commit(&work.json, error);
    es_output_abandon(&work.json);
    if (status == ES_OK && invocation_wants_json(call))
        status = invocation_print(call, describe(&work), error);
    free(work.link);
    return status;
}

const command hdri_command = {
    .name = "hdri",
    .summary = "The whole sphere as a lighting environment, with a JSON of the Sun and Moon beside it",
    .usage = "[FIELDS] -o FILE",
    .details = "  earthshine hdri --site Lisbon --time \"2025-06-21 20:30\" -o evening.exr\n"
               "  earthshine hdri --site Oslo --clouds.coverage 0.4 --sun off --scale blender --size "
               "8192x4096 -o sky.hdr\n"
               "  earthshine hdri --site Oslo --cube 256 --scale game -o probe.exr\n\n"
               "The sphere is 4096x2048 unless --size says otherwise, level, with --north or else --heading "
               "in the middle.\n"
               "The ground is flat unless --terrain or a picture is given.",
    .fields = "*",
    .options =
        (const command_option[]){
            {"output", 'o', "FILE", "An .exr or .hdr file; the JSON takes its name"},
            {"sun", 0, "on|off", "Off leaves out the discs of the Sun and Moon, for lamps set from the JSON"},
            {"scale", 0, "SCALE",
             "physical (cd/m2), blender (1/683), game (level white ground is 1), or a factor"},
            {"cube", 0, "SIDE", "Six faces in a row instead, with one more file for each rougher level"},
            {0}},
    .run = run};
