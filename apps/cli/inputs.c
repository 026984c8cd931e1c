/* The files that a run reads, which it must never write. */
#include <dirent.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include <zlib.h>

#include "earthshine/native.h"
#include "earthshine/network.h"
#include "image/height_files.h"
#include "invocation.h"

typedef struct input_file {
    struct input_file *next;
    const given_flag *flag;
    struct stat about;
    char path[];
} input_file;

static const char MANIFEST[] = "manifest.txt";

/* What does not exist is left for its reader to report. */
static es_status add_file(invocation *call, const given_flag *flag, const char *path, es_error *error) {
    struct stat about;
    if (strcmp(path, "-") == 0) path = "/dev/stdin";
    if (stat(path, &about) != 0) return ES_OK;
    input_file *file = malloc(sizeof *file + strlen(path) + 1);
    if (!file) return es_out_of_memory(error);
    *file = (input_file){call->inputs, flag, about};
    memcpy(file->path, path, strlen(path) + 1);
    call->inputs = file;
    return ES_OK;
}

static es_status add_file_or_tiles(invocation *call, const given_flag *flag, es_error *error) {
    struct dirent **entries = NULL;
    const int count = scandir(flag->text, &entries, es_may_hold_heights, alphasort);
    const char *tile_name_end = strchr(flag->text, '='); /* as in N47E015=PATH */
    es_status status = count < 0 ? add_file(call, flag, flag->text, error) : ES_OK;
    if (count < 0 && tile_name_end && status == ES_OK)
        status = add_file(call, flag, tile_name_end + 1, error);
    for (int i = 0; i < count; i++) {
        char tile[PATH_MAX];
        snprintf(tile, sizeof tile, "%s/%s", flag->text, entries[i]->d_name);
        if (status == ES_OK) status = add_file(call, flag, tile, error);
        free(entries[i]);
    }
    free(entries);
    return status;
}

static bool is_input_option(const command_option *option) {
    return option->value && strncmp(option->value, "FILE", 4) == 0 && strcmp(option->name, "output") != 0;
}

es_status invocation_list_inputs(invocation *call, es_error *error) {
    for (const given_flag *flag = call->flags; flag < call->flags + call->flag_count; flag++) {
        if (flag->field && flag->field->scope == ES_SCOPE_HOST)
            ES_TRY(add_file_or_tiles(call, flag, error));
        else if (flag->option && is_input_option(flag->option))
            ES_TRY(add_file(call, flag, flag->text, error));
    }
    return ES_OK;
}

void invocation_forget_inputs(invocation *call) {
    while (call->inputs) {
        input_file *next = call->inputs->next;
        free(call->inputs);
        call->inputs = next;
    }
}

static es_bytes pack_manifest(const invocation *call) {
    const es_host *host = call->host;
    es_bytes manifest;
    return host->read(host->user, MANIFEST, &manifest, NULL) == ES_OK ? manifest
                                                                      : (es_bytes){(uint8_t *)"", 0};
}

static bool is_in_pack(const invocation *call, const char *path) {
    char folder[PATH_MAX], file[PATH_MAX], line_end[PATH_MAX + 2];
    if (!realpath(es_native_host_pack(call->host), folder) || !realpath(path, file)) return false;
    const size_t length = strlen(folder);
    if (strncmp(file, folder, length) != 0 || file[length] != '/') return false;
    const char *name = file + length + 1;
    const es_bytes manifest = pack_manifest(call);
    snprintf(line_end, sizeof line_end, " %s\n", name);
    return strcmp(name, MANIFEST) == 0 || memmem(manifest.data, manifest.size, line_end, strlen(line_end));
}

es_status invocation_may_write(const invocation *call, const char *path, es_error *error) {
    struct stat about;
    if (stat(path, &about) != 0 || !S_ISREG(about.st_mode)) return ES_OK;
    for (const input_file *file = call->inputs; file; file = file->next)
        if (file->about.st_dev == about.st_dev && file->about.st_ino == about.st_ino)
            return es_fail(error, ES_BAD_INPUT,
                           "output: writing %s would replace the input of --%s, %s; give another name", path,
                           file->flag->field ? field_name(file->flag->field) : file->flag->option->name,
                           file->path);
    if (!is_in_pack(call, path)) return ES_OK;
    return es_fail(error, ES_BAD_INPUT, "output: %s is part of the data pack; give another name", path);
}

/* In pieces, since a file of orbits can be larger than all else in memory. */
static uLong add_contents(uLong digest, const char *path) {
    uint8_t piece[1 << 16];
    FILE *stream = fopen(path, "rbe");
    for (size_t size = 0; stream && (size = fread(piece, 1, sizeof piece, stream)) > 0;)
        digest = crc32_z(digest, piece, size);
    if (stream) fclose(stream);
    return digest;
}

uint32_t invocation_inputs_digest(const invocation *call) {
    const es_bytes manifest = pack_manifest(call);
    uLong digest = crc32_z(0, manifest.data, manifest.size);
    for (const input_file *file = call->inputs; file; file = file->next)
        if (file->flag->field && S_ISREG(file->about.st_mode)) digest = add_contents(digest, file->path);
    const es_service *service = NULL;
    for (int index = 0; (service = es_service_at(index)); index++) {
        const char *address = es_native_service_address(call->host, service->id);
        if (call->host->offers(call->host->user, service->id))
            digest = crc32_z(digest, (const uint8_t *)address, strlen(address));
    }
    return (uint32_t)digest;
}
