/* The one place that reads a user's file. */
#include "native/input_file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

static const int64_t MOST_PIPED_BYTES = INT64_C(4) << 30;

bool es_map_file(int descriptor, es_bytes *file) {
    struct stat about;
    if (fstat(descriptor, &about) != 0) return false;
    if (!S_ISREG(about.st_mode)) {
        errno = S_ISDIR(about.st_mode) ? EISDIR : ESPIPE;
        return false;
    }
    const void *data = about.st_size ? mmap(NULL, about.st_size, PROT_READ, MAP_PRIVATE, descriptor, 0) : "";
    if (data != MAP_FAILED) *file = (es_bytes){data, about.st_size};
    return data != MAP_FAILED;
}

void es_file_release(es_bytes file) {
    if (file.size) munmap((void *)file.data, file.size);
}

static bool copy_to_end(int from, int to) {
    char block[1 << 16];
    for (int64_t total = 0; total <= MOST_PIPED_BYTES;) {
        const ssize_t count = TEMP_FAILURE_RETRY(read(from, block, sizeof block));
        if (count <= 0) return count == 0;
        errno = ENOMEM; /* for a short write */
        if (write(to, block, count) != count) return false;
        total += count;
    }
    errno = EFBIG;
    return false;
}

static bool close_keeping_errno(int descriptor, bool result) {
    const int cause = errno;
    close(descriptor);
    errno = cause;
    return result;
}

/* A pipe cannot be mapped, so it is copied to a file in memory that can. */
static bool map_copy(int descriptor, es_bytes *file) {
    const int copy = memfd_create("input", MFD_CLOEXEC);
    return copy >= 0 && close_keeping_errno(copy, copy_to_end(descriptor, copy) && es_map_file(copy, file));
}

static bool is_standard_input(const char *path) {
    return strcmp(path, "-") == 0 || strcmp(path, "/dev/stdin") == 0;
}

/* The standard input may be a socket, which cannot be opened by name. */
static int open_input(const char *path) {
    return is_standard_input(path) ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                   : open(path, O_RDONLY | O_CLOEXEC);
}

es_status es_file_read(const char *path, es_bytes *file, es_error *error) {
    const int descriptor = open_input(path);
    if (descriptor >= 0 &&
        close_keeping_errno(descriptor,
                            es_map_file(descriptor, file) || (errno == ESPIPE && map_copy(descriptor, file))))
        return ES_OK;
    const int cause = errno;
    const es_status status = cause == ENOMEM ? ES_NO_MEMORY : ES_BAD_INPUT;
    es_describe(error, status, "cannot read %s: %s", path,
                cause == EFBIG ? "a pipe may bring up to 4 GB" : strerror(cause));
    errno = cause;
    return status;
}

static es_status unreadable(es_error *error) {
    return es_fail(error, ES_BAD_INPUT, "it cannot be read: %s", strerror(errno));
}

static es_status read_stream(void *file, void *bytes, size_t most, size_t *size, es_error *error) {
    *size = fread(bytes, 1, most, file);
    return ferror(file) ? unreadable(error) : ES_OK;
}

es_status es_file_stream_open(const char *path, es_stream *stream, es_error *error) {
    const int descriptor = open_input(path);
    *stream = (es_stream){descriptor >= 0 ? fdopen(descriptor, "rb") : NULL, read_stream};
    if (stream->user) return ES_OK;
    if (descriptor >= 0) close_keeping_errno(descriptor, false);
    return unreadable(error);
}

void es_file_stream_close(es_stream stream) {
    if (stream.user) fclose(stream.user);
}

const char *es_file_name(const char *path, char found[PATH_MAX]) {
    if (is_standard_input(path))
        path = "/dev/stdin";
    else if (strncmp(path, "/dev/fd/", strlen("/dev/fd/")) != 0 &&
             strncmp(path, "/proc/", strlen("/proc/")) != 0)
        return path;
    return realpath(path, found) ? found : "piped";
}
