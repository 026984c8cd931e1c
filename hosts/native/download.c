#include "native/download.h"

#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include <curl/curl.h>

#include "earthshine/version.h"
#include "native/input_file.h"

enum { MOST_REDIRECTS = 4, SLOWEST_BYTES_PER_S = 1000 };

typedef struct body_sink {
    int file;
    size_t room;
} body_sink;

static size_t receive(char *bytes, size_t one, size_t count, void *user) {
    body_sink *sink = user;
    (void)one;
    if (count > sink->room || write(sink->file, bytes, count) != (ssize_t)count) return 0;
    sink->room -= count;
    return count;
}

static bool is_loopback(const char *url) {
    CURLU *parsed = curl_url();
    char *host = NULL;
    const bool loopback =
        !curl_url_set(parsed, CURLUPART_URL, url, 0) && !curl_url_get(parsed, CURLUPART_HOST, &host, 0) &&
        (!strcmp(host, "127.0.0.1") || !strcmp(host, "localhost") || !strcmp(host, "[::1]"));
    curl_free(host);
    curl_url_cleanup(parsed);
    return loopback;
}

static void set_options(CURL *curl, const char *url, body_sink *sink, long patience_s) {
    curl_easy_setopt(curl, CURLOPT_URL, url);
    curl_easy_setopt(curl, CURLOPT_NOPROXY, is_loopback(url) ? "*" : NULL);
    curl_easy_setopt(curl, CURLOPT_PROTOCOLS_STR, "http,https");
    curl_easy_setopt(curl, CURLOPT_REDIR_PROTOCOLS_STR, strncmp(url, "https", 5) ? "http,https" : "https");
    curl_easy_setopt(curl, CURLOPT_FOLLOWLOCATION, 1L);
    curl_easy_setopt(curl, CURLOPT_MAXREDIRS, (long)MOST_REDIRECTS);
    curl_easy_setopt(curl, CURLOPT_USERAGENT, "Earthshine/" EARTHSHINE_VERSION);
    curl_easy_setopt(curl, CURLOPT_ACCEPT_ENCODING, "");
    curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, patience_s);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_TIME, patience_s);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_LIMIT, (long)SLOWEST_BYTES_PER_S);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, receive);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, sink);
}

static void take_outcome(CURL *curl, CURLcode code, int file, download_result *result) {
    curl_off_t retry_after_s = 0;
    curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &result->http_status);
    curl_easy_getinfo(curl, CURLINFO_RETRY_AFTER, &retry_after_s);
    result->retry_after_s = (long)retry_after_s;
    result->unreachable = code == CURLE_COULDNT_RESOLVE_HOST || code == CURLE_COULDNT_RESOLVE_PROXY ||
                          code == CURLE_COULDNT_CONNECT;
    char *trouble = result->trouble;
    const size_t room = sizeof result->trouble;
    if (result->http_status >= 400 || (code == CURLE_OK && result->http_status != 200))
        snprintf(trouble, room, "it answered with HTTP %ld", result->http_status);
    else if (code == CURLE_OPERATION_TIMEDOUT)
        snprintf(trouble, room, "it has stalled");
    else if (code == CURLE_WRITE_ERROR)
        snprintf(trouble, room, "its answer is too large");
    else if (code != CURLE_OK)
        snprintf(trouble, room, "%s", curl_easy_strerror(code));
    else if (!es_map_file(file, &result->body))
        snprintf(trouble, room, "there is no memory for its answer");
}

download_result es_download(downloader **kept, const char *url, size_t most_bytes, long patience_s) {
    download_result result = {0};
    if (!*kept) *kept = curl_easy_init();
    body_sink sink = {memfd_create("download", MFD_CLOEXEC), most_bytes};
    if (*kept && sink.file >= 0) {
        set_options(*kept, url, &sink, patience_s);
        take_outcome(*kept, curl_easy_perform(*kept), sink.file, &result);
    } else {
        snprintf(result.trouble, sizeof result.trouble, "a request could not be begun");
    }
    if (sink.file >= 0) close(sink.file);
    return result;
}

void es_downloader_close(downloader *kept) {
    if (kept) curl_easy_cleanup(kept);
}
