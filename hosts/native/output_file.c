#include "native/output_file.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

static es_status cannot_write(const char *path, int cause, es_error *error) {
    return es_fail(error, ES_IO, "cannot write %s: %s", path,
                   cause == ENOENT ? "its folder does not exist" : strerror(cause ? cause : EIO));
}

static const char *folder_of(const char *path, char folder[PATH_MAX]) {
    snprintf(folder, PATH_MAX, "%s", path);
    return dirname(folder);
}

static void name_beside(const char *path, char name[PATH_MAX]) {
    unsigned long long unique = 0;
    if (getrandom(&unique, sizeof unique, 0) < 0) unique = gettid();
    char folder[PATH_MAX];
    snprintf(name, PATH_MAX, "%s/.earthshine-%016llx", folder_of(path, folder), unique);
}

/* A file with no name leaves nothing behind when the program is killed. Not every file system has them. */
static int open_draft(output_file *file) {
    char folder[PATH_MAX];
    const int unnamed = open(folder_of(file->path, folder), O_TMPFILE | O_RDWR | O_CLOEXEC, 0666);
    snprintf(file->draft_path, PATH_MAX, "/proc/%d/fd/%d", getpid(), unnamed);
    if (unnamed >= 0 && access(file->draft_path, F_OK) == 0) return unnamed;
    if (unnamed >= 0) close(unnamed);
    file->draft = OUTPUT_NAMED;
    name_beside(file->path, file->draft_path);
    return open(file->draft_path, O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, 0666);
}

es_status es_output_open(output_file *file, const char *path, es_error *error) {
    *file = (output_file){0};
    struct stat old;
    const bool exists = stat(path, &old) == 0;
    if (!exists && (errno != ENOENT || !*path || path[strlen(path) - 1] == '/'))
        return cannot_write(path, errno, error);
    if (exists && access(path, W_OK) != 0) return cannot_write(path, errno, error);
    if (!realpath(path, file->path)) snprintf(file->path, PATH_MAX, "%s", path);

    if (exists && !S_ISREG(old.st_mode)) {
        file->draft = OUTPUT_DIRECT;
        snprintf(file->draft_path, PATH_MAX, "%s", path);
        file->stream = fopen(path, "wbe");
        return file->stream ? ES_OK : cannot_write(path, errno, error);
    }
    const int draft = open_draft(file);
    if (draft < 0) return cannot_write(path, errno, error);
    if (exists) fchmod(draft, old.st_mode & 0777);
    file->stream = fdopen(draft, "w+b");
    if (file->stream) return ES_OK;
    close(draft);
    if (file->draft == OUTPUT_NAMED) unlink(file->draft_path);
    return es_out_of_memory(error);
}

/* Only a file with a name can be renamed over another. */
static bool name_draft(output_file *file) {
    char name[PATH_MAX];
    name_beside(file->path, name);
    if (linkat(AT_FDCWD, file->draft_path, AT_FDCWD, name, AT_SYMLINK_FOLLOW) != 0) return false;
    memcpy(file->draft_path, name, sizeof name);
    file->draft = OUTPUT_NAMED;
    return true;
}

es_status es_output_commit(output_file *file, es_error *error) {
    bool whole = fflush(file->stream) == 0 && !ferror(file->stream);
    if (whole && file->draft == OUTPUT_UNNAMED) whole = name_draft(file);
    if (whole) {
        whole = fclose(file->stream) == 0;
        file->stream = NULL;
    }
    if (whole && (file->draft == OUTPUT_DIRECT || rename(file->draft_path, file->path) == 0)) {
        file->draft = OUTPUT_DIRECT;
        return ES_OK;
    }
    const int cause = errno;
    es_output_abandon(file);
    return cannot_write(file->path, cause, error);
}

void es_output_abandon(output_file *file) {
    if (file->stream) fclose(file->stream);
    if (file->draft == OUTPUT_NAMED) unlink(file->draft_path);
    file->stream = NULL;
    file->draft = OUTPUT_DIRECT;
}

es_status es_output_write(const char *path, const void *data, size_t size, es_error *error) {
    output_file file;
    ES_TRY(es_output_open(&file, path, error));
    fwrite(data, 1, size, file.stream);
    return es_output_commit(&file, error);
}
