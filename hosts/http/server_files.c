#include "http/server_files.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include <civetweb.h>
#include <zlib.h>

#include "http/reply.h"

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

/* The bytes to send, and the status that goes with them: 200, 206, 304 or 416. */
typedef struct extent {
    int status;
    long long first, count;
} extent;

/* -1 where there are no digits. A number that is too large counts as the largest. */
static long long scan_offset(const char **cursor) {
    if (**cursor < '0' || **cursor > '9') return -1;
    char *end = NULL;
    const long long offset = strtoll(*cursor, &end, 10);
    *cursor = end;
    return offset;
}

/* RFC 9110, 14.2. One range of bytes is served. A list, a malformed range or a stale If-Range gets it all. */
static extent extent_asked(const struct mg_connection *connection, long long size, const char *tag) {
    static const char unit[] = "bytes=";
    const extent whole = {200, 0, size};
    const char *at = mg_get_header(connection, "Range"), *condition = mg_get_header(connection, "If-Range");
    if (!at || request_is_head(connection) || strncasecmp(at, unit, strlen(unit)) != 0 ||
        (condition && strcmp(condition, tag) != 0))
        return whole;
    at += strlen(unit);
    long long first = scan_offset(&at);
    if (*at++ != '-') return whole;
    long long last = scan_offset(&at);
    if (*at || (first < 0 && last < 0) || (last >= 0 && last < first)) return whole;
    if (first < 0) first = last < size ? size - last : 0, last = -1;
    if (last < 0 || last >= size) last = size - 1;
    return first < size ? (extent){206, first, last - first + 1} : (extent){416, 0, 0};
}

static bool send_plain(struct mg_connection *connection, int file, extent part) {
    char block[BLOCK];
    while (part.count > 0) {
        const ssize_t count = pread(file, block, part.count < BLOCK ? part.count : BLOCK, part.first);
        if (count <= 0 || mg_write(connection, block, count) != count) return false;
        part.first += count, part.count -= count;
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

static void add_extent(struct mg_connection *connection, extent part, long long size) {
    reply_header(connection, "Content-Length", "%lld", part.count);
    if (part.status == 416) reply_header(connection, "Content-Range", "bytes */%lld", size);
    if (part.status == 206)
        reply_header(connection, "Content-Range", "bytes %lld-%lld/%lld", part.first,
                     part.first + part.count - 1, size);
}

static int send_open_file(struct mg_connection *connection, int file, const struct stat *facts,
                          const media *kind, bool compress) {
    /* A range counts the file's own bytes, so it is never compressed. */
    const bool gzip = compress && kind->compressible && !mg_get_header(connection, "Range") &&
                      strcmp(mg_get_request_info(connection)->http_version, "1.1") == 0 &&
                      header_has(connection, "Accept-Encoding", "gzip");
    char tag[80];
    snprintf(tag, sizeof tag, "\"%llx-%llx.%lx%s\"", (long long)facts->st_size,
             (long long)facts->st_mtim.tv_sec, facts->st_mtim.tv_nsec, gzip ? "-gzip" : "");
    const extent part = header_has(connection, "If-None-Match", tag)
                            ? (extent){.status = 304}
                            : extent_asked(connection, facts->st_size, tag);

    mg_response_header_start(connection, part.status);
    reply_header(connection, "Content-Type", "%s", kind->type);
    reply_header(connection, "X-Content-Type-Options", "nosniff");
    reply_header(connection, "Cache-Control", "no-cache");
    reply_header(connection, "ETag", "%s", tag);
    reply_header(connection, "Vary", "Accept-Encoding");
    reply_header(connection, "Accept-Ranges", "bytes");
    /* These files are public, and a page of another origin may embed the engine. */
    reply_header(connection, "Access-Control-Allow-Origin", "*");
    if (part.status == 200 && gzip) {
        reply_header(connection, "Content-Encoding", "gzip");
        reply_header(connection, "Transfer-Encoding", "chunked");
    } else if (part.status != 304) {
        add_extent(connection, part, facts->st_size);
    }
    mg_response_header_send(connection);
    if (part.status == 304 || request_is_head(connection)) return part.status;
    /* Closing is the only way left to tell the client that the body is cut short. */
    if (!(gzip ? send_gzipped(connection, file, facts->st_size) : send_plain(connection, file, part)))
        mg_disable_connection_keep_alive(connection);
    return part.status;
}

static int refuse(struct mg_connection *connection, int status, const char *reason) {
    return reply_send(connection, &(http_reply){.status = status, .allow = "GET, HEAD", .body = reason});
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
