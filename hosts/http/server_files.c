#include "http/server_files.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include <civetweb.h>
#include <zlib.h>

enum { BLOCK = 16384, LONGEST_NAME = 200, QUICK_GZIP_ABOVE = 4 << 20 };

typedef struct media {
    const char *suffix, *type;
    bool compressible;
} media;

static const media *media_of(const char *name) {
    static const media known[] = {
        {".html", "text/html; charset=utf-8", true},
        {".js", "text/javascript; charset=utf-8", true},
        {".css", "text/css; charset=utf-8", true},
        {".txt", "text/plain; charset=utf-8", true},
        {".json", "application/json", true},
        {".wasm", "application/wasm", true},
        {".svg", "image/svg+xml", true},
        {".jpg", "image/jpeg", false},
        {".png", "image/png", false},
        {NULL, "application/octet-stream", true},
    };
    const char *suffix = strrchr(name, '.');
    const media *row = known;
    while (row->suffix && !(suffix && strcmp(suffix, row->suffix) == 0)) row++;
    return row;
}

/* Plain characters only, and no segment that is empty or begins with a dot. */
static bool is_plain_name(const char *name) {
    static const char allowed[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+-_./";
    const size_t length = strspn(name, allowed);
    return name[length] == '\0' && length <= LONGEST_NAME && name[0] != '.' && name[0] != '/' &&
           !strstr(name, "/.") && !strstr(name, "//");
}

static bool header_has(const struct mg_connection *connection, const char *header, const char *text) {
    const char *value = mg_get_header(connection, header);
    return value && strstr(value, text);
}

static bool send_plain(struct mg_connection *connection, int file, off_t size) {
    char block[BLOCK];
    while (size > 0) {
        const ssize_t count = read(file, block, size < BLOCK ? size : BLOCK);
        if (count <= 0 || mg_write(connection, block, count) != count) return false;
        size -= count;
    }
    return true;
}

static bool send_deflated(struct mg_connection *connection, z_stream *stream, int flush) {
    char packed[BLOCK];
    do {
        stream->next_out = (Bytef *)packed;
        stream->avail_out = BLOCK;
        deflate(stream, flush);
        const unsigned count = BLOCK - stream->avail_out;
        if (count > 0 && mg_send_chunk(connection, packed, count) < 0) return false;
    } while (stream->avail_out == 0);
    return true;
}

static bool send_gzipped(struct mg_connection *connection, int file, off_t size) {
    enum { GZIP_WINDOW = 15 + 16, MEMORY_LEVEL = 8 };
    z_stream stream = {0};
    if (deflateInit2(&stream, size > QUICK_GZIP_ABOVE ? Z_BEST_SPEED : Z_DEFAULT_COMPRESSION, Z_DEFLATED,
                     GZIP_WINDOW, MEMORY_LEVEL, Z_DEFAULT_STRATEGY) != Z_OK)
        return false;
    Bytef block[BLOCK];
    bool sent = true;
    for (ssize_t count = 1; sent && count > 0;) {
        count = read(file, block, BLOCK);
        stream.next_in = block;
        stream.avail_in = count;
        sent = count >= 0 && send_deflated(connection, &stream, count == 0 ? Z_FINISH : Z_NO_FLUSH);
    }
    deflateEnd(&stream);
    return sent && mg_send_chunk(connection, "", 0) >= 0;
}

static void add_header(struct mg_connection *connection, const char *name, const char *value) {
    mg_response_header_add(connection, name, value, -1);
}

static int send_open_file(struct mg_connection *connection, int file, const struct stat *facts,
                          const media *kind, bool compress) {
    const struct mg_request_info *request = mg_get_request_info(connection);
    const bool gzip = compress && kind->compressible && strcmp(request->http_version, "1.1") == 0 &&
                      header_has(connection, "Accept-Encoding", "gzip");
    char tag[80], length[24];
    snprintf(tag, sizeof tag, "W/\"%llx-%llx.%lx\"", (long long)facts->st_size,
             (long long)facts->st_mtim.tv_sec, facts->st_mtim.tv_nsec);
    snprintf(length, sizeof length, "%lld", (long long)facts->st_size);
    const int status = header_has(connection, "If-None-Match", tag) ? 304 : 200;

    mg_response_header_start(connection, status);
    add_header(connection, "Content-Type", kind->type);
    add_header(connection, "X-Content-Type-Options", "nosniff");
    add_header(connection, "Cache-Control", "no-cache");
    add_header(connection, "ETag", tag);
    add_header(connection, "Vary", "Accept-Encoding");
    /* These files are public, and a page of another origin may embed the engine. */
    add_header(connection, "Access-Control-Allow-Origin", "*");
    if (status == 200 && gzip) {
        add_header(connection, "Content-Encoding", "gzip");
        add_header(connection, "Transfer-Encoding", "chunked");
    } else if (status == 200) {
        add_header(connection, "Content-Length", length);
    }
    mg_response_header_send(connection);
    if (status == 304 || strcmp(request->request_method, "HEAD") == 0) return status;
    /* Closing is the only way left to tell the client that the body is cut short. */
    if (!(gzip ? send_gzipped : send_plain)(connection, file, facts->st_size))
        mg_disable_connection_keep_alive(connection);
    return status;
}

static int refuse(struct mg_connection *connection, int status, const char *reason) {
    mg_send_http_error(connection, status, "%s", reason);
    return status;
}

int server_send_file(struct mg_connection *connection, int folder, const char *name, bool compress) {
    const char *method = mg_get_request_info(connection)->request_method;
    if (strcmp(method, "GET") != 0 && strcmp(method, "HEAD") != 0)
        return refuse(connection, 405, "Only GET and HEAD are served.");
    if (!is_plain_name(name)) return refuse(connection, 404, "There is no such file.");

    char path[LONGEST_NAME + sizeof "index.html"];
    const bool is_folder = name[0] == '\0' || name[strlen(name) - 1] == '/';
    snprintf(path, sizeof path, "%s%s", name, is_folder ? "index.html" : "");
    const int file = openat(folder, path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    struct stat facts;
    const int status = file >= 0 && fstat(file, &facts) == 0 && S_ISREG(facts.st_mode)
                           ? send_open_file(connection, file, &facts, media_of(path), compress)
                           : refuse(connection, 404, "There is no such file.");
    if (file >= 0) close(file);
    return status;
}
