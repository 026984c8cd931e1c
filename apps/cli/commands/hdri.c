#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "api/surround.h"
#include "base/number.h"
#include "command.h"
#include "daylight/report.h"
#include "earthshine/image.h"
#include "earthshine/native.h"
#include "mark.h"
#include "native/darkroom.h"
#include "native/output_file.h"
#include "settings/picture.h"
#include "site_light.h"

enum { WIDEST = 16384, DEFAULT_WIDTH = 4096 };
enum { LEVEL_SETTINGS = 0 }; /* in a level's mark, where a time-lapse has its digest */

/* The photometric watt, by which Blender and glTF turn lux into a lamp's strength. */
static const double LUMENS_PER_WATT = 683;

typedef struct job {
    const invocation *call;
    es_observatory observatory;
    es_surround surround;
    darkroom room;
    const char *path;
    int stem;                /* the length of the path without its extension */
    int cube_side;           /* 0 for the sphere */
    double north_deg, scale; /* NAN until the light is known, for the scale of a game */
    es_image_info header;
    es_image *files[ES_MOST_CUBE_LEVELS];
    output_file notes;
    char paths[ES_MOST_CUBE_LEVELS][PATH_MAX], marks[ES_MOST_CUBE_LEVELS][MARK_TEXT];
    float row[4 * WIDEST];
} job;

static es_status read_scale(const char *text, double *scale, es_error *error) {
    *scale = !text || es_is_word(text, "physical") ? 1
             : es_is_word(text, "blender")         ? 1 / LUMENS_PER_WATT
                                                   : NAN;
    if (!isnan(*scale) || es_is_word(text, "game")) return ES_OK;
    const es_field factor = {
        .key = "scale", .type = ES_FIELD_NUMBER, .size = sizeof *scale, .low = 1e-12, .high = 1e12};
    if (es_field_parse(&factor, text, scale, NULL) == ES_OK) return ES_OK;
    return es_fail(
        error, ES_BAD_INPUT,
        "scale: \"%s\" is not accepted; give physical, blender, game, or a number from 1e-12 to 1e12", text);
}

static es_status read_discs(invocation *call, job *work, es_error *error) {
    es_environment *environment = &work->observatory.settings.environment;
    const es_field sun = {.key = "sun", .type = ES_FIELD_SWITCH, .size = sizeof(bool)};
    const char *text = invocation_text(call, "sun");
    if (text) ES_TRY(es_field_parse(&sun, text, &environment->sun.disc, error));
    if (text && !invocation_text(call, "moon.disc")) environment->moon.disc = environment->sun.disc;
    if (work->cube_side && text && environment->sun.disc)
        return es_fail(error, ES_BAD_INPUT,
                       "sun: a cube never holds the Sun's disc; give off, or leave out --cube");
    if (work->cube_side) environment->sun.disc = environment->moon.disc = false;
    return ES_OK;
}

static es_status read_size(invocation *call, job *work, es_error *error) {
    es_settings *settings = &work->observatory.settings;
    ES_TRY(
        invocation_integer(call, "cube", ES_LEAST_CUBE_SIDE, ES_LARGEST_CUBE_SIDE, &work->cube_side, error));
    if (work->cube_side & (work->cube_side - 1))
        return es_fail(error, ES_BAD_INPUT, "cube: %d is not accepted; give a power of two", work->cube_side);
    if (!invocation_text(call, "size")) settings->width = DEFAULT_WIDTH, settings->height = DEFAULT_WIDTH / 2;
    if (settings->width == 2 * settings->height && settings->width <= WIDEST) return ES_OK;
    return es_fail(error, ES_BAD_INPUT,
                   "size: %dx%d is not accepted; give a width of twice the height, up to %dx%d",
                   settings->width, settings->height, WIDEST, WIDEST / 2);
}

/* The middle of the picture is +Z, so its heading and the turn from +Z to north are the same angle. */
static es_status read_north(const invocation *call, job *work, es_error *error) {
    const es_settings *settings = &work->observatory.settings;
    const double north_deg = settings->environment.north_deg;
    work->north_deg = isnan(north_deg) ? settings->framing.ground.heading : north_deg;
    if (isnan(north_deg) || !invocation_text(call, "heading")) return ES_OK;
    return es_fail(error, ES_BAD_INPUT, "heading: `north` has set the middle already; give --north auto too");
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
    ES_TRY(read_scale(invocation_text(call, "scale"), &work->scale, error));
    ES_TRY(invocation_open_site(call, &work->observatory, error));
    work->observatory.settings.projection = ES_EQUIRECT;
    ES_TRY(read_north(call, work, error));
    ES_TRY(read_size(call, work, error));
    return read_discs(call, work, error);
}

/* A float's range with a half's precision. The bits that go would be most of an EXR file, and of its time. */
static void round_like_halves(float *values, size_t count) {
    for (size_t index = 0; index < count; index++) {
        uint32_t bits;
        memcpy(&bits, &values[index], sizeof bits);
        bits = (bits + 0x1000) & ~0x1fffU;
        memcpy(&values[index], &bits, sizeof bits);
    }
}

static es_status write_rows(void *user, const void *rows, int row_count, es_error *error) {
    job *work = user;
    const size_t width = (size_t)work->header.width;
    for (int row = 0; row < row_count; row++) {
        es_scale_rgb_floats(work->row, (const float *)rows + 4 * width * row, width, work->scale);
        round_like_halves(work->row, 4 * width);
        ES_TRY(es_image_write(work->files[0], work->row, 1, error));
    }
    return ES_OK;
}

/* The six faces side by side. */
static es_status write_level(job *work, int level, es_error *error) {
    const size_t side = (size_t)work->cube_side >> level;
    for (int row = 0; row < (int)side; row++) {
        for (int face = 0; face < ES_CUBE_FACES; face++)
            es_scale_rgb_floats(work->row + 4 * side * face,
                                es_light_cube_row(&work->surround.cube, level, face, row), side, work->scale);
        ES_TRY(es_image_write(work->files[level], work->row, 1, error));
    }
    return ES_OK;
}

static bool is_hdri_json(const char *path) {
    static const char OWN_KEYS[][16] = {"\"heading_deg\"", "\"layout\"", "\"zenith_cd_m2\""};
    struct stat about;
    es_bytes old;
    if (stat(path, &about) != 0 || !S_ISREG(about.st_mode) || es_file_read(path, &old, NULL) != ES_OK)
        return false;
    int held = 0;
    while (held < ES_COUNT(OWN_KEYS) && memmem(old.data, old.size, OWN_KEYS[held], strlen(OWN_KEYS[held])))
        held++;
    es_file_release(old);
    return held == ES_COUNT(OWN_KEYS) || old.size == 0;
}

static bool is_cube_level(const char *path) {
    mark old;
    return mark_read(path, &old) == MARK_WHOLE && old.settings == LEVEL_SETTINGS;
}

/* The user did not type the names of the JSON and the levels, so they replace only an earlier HDRI's. */
static es_status check_side_file(const job *work, const char *path, bool (*is_ours)(const char *),
                                 es_error *error) {
    ES_TRY(invocation_may_write(work->call, path, error));
    if (access(path, F_OK) != 0 || is_ours(path)) return ES_OK;
    return es_fail(
        error, ES_BAD_INPUT,
        "output: the files that go with %s would replace %s, which is another kind of file; move it, or "
        "give another name",
        work->path, path);
}

static es_status begin_files(job *work, es_error *error) {
    const es_settings *settings = &work->observatory.settings;
    work->header.size = sizeof work->header;
    work->header.samples = ES_SAMPLES_FLOAT;
    work->header.cd_m2 = work->scale == 1;
    work->header.whole_sphere = !work->cube_side;
    work->header.width = settings->width, work->header.height = settings->height;
    int level = 0;
    do {
        const int side = work->cube_side >> level;
        if (side) work->header.width = ES_CUBE_FACES * side, work->header.height = side;
        if (level)
            es_format(work->paths[level], PATH_MAX, "%.*s.%d%s", work->stem, work->path, level,
                      work->path + work->stem);
        else
            es_format(work->paths[level], PATH_MAX, "%s", work->path);
        if (level) ES_TRY(check_side_file(work, work->paths[level], is_cube_level, error));
        work->header.mark = level ? mark_text((mark){LEVEL_SETTINGS, 0, level}, work->marks[level]) : NULL;
        ES_TRY(es_image_open(work->paths[level], &work->files[level], error));
        ES_TRY(es_image_begin(work->files[level], &work->header, error));
    } while (work->cube_side >> ++level >= ES_LAST_CUBE_SIDE);
    char path[PATH_MAX];
    es_format(path, sizeof path, "%.*s.json", work->stem, work->path);
    ES_TRY(check_side_file(work, path, is_hdri_json, error));
    return es_output_open(&work->notes, path, error);
}

static es_status draw(job *work, es_error *error) {
    es_surround *surround = &work->surround;
    es_studio *studio = work->room.studio;
    ES_TRY(
        work->cube_side
            ? es_surround_draw(surround, studio, &work->observatory, work->cube_side, work->north_deg, error)
            : es_surround_measure(surround, studio, &work->observatory, work->north_deg, error));
    const bool in_orbit = work->observatory.settings.framing.arm == ES_ARM_ORBIT; /* where nothing is level */
    const double lux = fmax(surround->daylight.illuminance_lx, in_orbit ? surround->daylight.sun.lux : 0);
    if (isnan(work->scale)) work->scale = ES_PI / fmax(lux, 1e-6);
    if (!work->cube_side)
        return es_surround_sphere(studio, &work->observatory, work->north_deg, write_rows, work, error);
    ES_TRY(es_light_cube_filter(&surround->cube, error));
    for (int level = 0; level < surround->cube.levels; level++) ES_TRY(write_level(work, level, error));
    return ES_OK;
}

/* Blender has +Z up, and the centre of an environment texture at +X. */
static void describe_light(cJSON *json, const es_sky_light *light, bool drawn, double scale) {
    const es_vec3 toward = light->direction;
    if (!cJSON_IsObject(json)) return;
    cJSON_AddBoolToObject(json, "in_picture", drawn);
    es_json_add_number(json, "strength", light->lux_above_air * scale);
    es_json_add_number(json, "u", 0.5 + atan2(-toward.x, toward.z) / ES_TAU);
    es_json_add_number(json, "v", 0.5 - light->altitude_deg / 180);
    es_json_add_triple(json, "blender_direction", toward.z, toward.x, toward.y);
}

static cJSON *describe(const job *work) {
    const es_daylight *daylight = &work->surround.daylight;
    const es_environment *environment = &work->observatory.settings.environment;
    cJSON *json = es_daylight_json(daylight, &work->observatory);
    describe_light(cJSON_GetObjectItem(json, "sun"), &daylight->sun, environment->sun.disc, work->scale);
    describe_light(cJSON_GetObjectItem(json, "moon"), &daylight->moon, environment->moon.disc, work->scale);
    es_json_add_number(json, "version", 1);
    es_json_add_number(json, "scale", work->scale);
    es_json_add_number(json, "heading_deg", work->north_deg);
    cJSON_AddStringToObject(json, "layout", work->cube_side ? "cube" : "equirect");
    cJSON *files = cJSON_AddArrayToObject(json, "files");
    for (int level = 0; files && level < ES_MOST_CUBE_LEVELS && work->paths[level][0]; level++) {
        const char *slash = strrchr(work->paths[level], '/');
        cJSON_AddItemToArray(files, cJSON_CreateString(slash ? slash + 1 : work->paths[level]));
    }
    if (work->header.link)
        cJSON_AddStringToObject(json, "link", work->header.link);
    else
        cJSON_DeleteItemFromObject(json, "utc");
    return json;
}

static es_status write_all(job *work, es_error *error) {
    ES_TRY(begin_files(work, error));
    ES_TRY(darkroom_open(&work->room, &work->observatory, error));
    const es_status status = draw(work, error);
    darkroom_close(&work->room);
    ES_TRY(status);
    char *text = es_json_finish(describe(work), true);
    if (!text) return es_out_of_memory(error);
    fprintf(work->notes.stream, "%s\n", text);
    free(text);
    return ES_OK;
}

static es_status run(invocation *call, es_error *error) {
    job *work = calloc(1, sizeof *work);
    if (!work) return es_out_of_memory(error);
    work->call = call;
    es_status status = read_job(call, work, error);
    char *link = status == ES_OK ? es_picture_link(&work->observatory.settings) : NULL;
    work->header.link = work->observatory.settings.metadata ? link : NULL;
    if (status == ES_OK) status = link ? write_all(work, error) : es_out_of_memory(error);
    for (int level = 0; level < ES_MOST_CUBE_LEVELS; level++) {
        status = es_image_close(work->files[level], status, error);
        if (status == ES_OK && level && work->files[level]) status = mark_seal(work->paths[level], error);
    }
    if (status == ES_OK) status = es_output_commit(&work->notes, error);
    es_output_abandon(&work->notes);
    if (status == ES_OK && invocation_wants_json(call))
        status = invocation_print(call, describe(work), error);
    es_surround_release(&work->surround);
    free(link);
    free(work);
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
