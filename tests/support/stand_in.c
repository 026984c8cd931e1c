#include "support/stand_in.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <civetweb.h>
#include <png.h>
#include <webp/encode.h>

#include "support/expect.h"
#include "support/program.h"

static struct mg_context *server;
static stand_in_answer *answer_of;
static atomic_int requests;

static int serve(struct mg_connection *connection) {
    stand_in_reply reply = {.status = 404};
    requests++;
    answer_of(mg_get_request_info(connection)->local_uri, &reply);
    usleep(1000 * reply.stall_ms);
    mg_printf(connection, "HTTP/1.1 %d Reply\r\nConnection: close\r\nContent-Length: %zu\r\n", reply.status,
              reply.size + reply.missing_bytes);
    if (reply.retry_after_s) mg_printf(connection, "Retry-After: %d\r\n", reply.retry_after_s);
    mg_printf(connection, "\r\n");
    mg_write(connection, reply.body, reply.size);
    free(reply.body);
    return reply.status;
}

const char *stand_in_start(stand_in_answer *answer) {
    static char address[64];
    static int started;
    stand_in_stop();
    answer_of = answer;
    requests = 0;
    const char *options[] = {"listening_ports", "127.0.0.1:0", "num_threads", "8", NULL};
    server = mg_start(&(struct mg_callbacks){.begin_request = serve}, NULL, options);
    struct mg_server_port port;
    assert_int_equal(mg_get_server_ports(server, 1, &port), 1);
    snprintf(address, sizeof address, "http://127.0.0.1:%d", port.port);
    char folder[32];
    snprintf(folder, sizeof folder, "cache-%d", started++);
    setenv("EARTHSHINE_MIRROR", address, 1);
    setenv("EARTHSHINE_CACHE", scratch_path(folder), 1);
    return address;
}

void stand_in_stop(void) {
    if (server) mg_stop(server);
    server = NULL;
}

int stand_in_requests(void) {
    return requests;
}

void reply_with_bytes(stand_in_reply *reply, const void *bytes, size_t size) {
    reply->status = 200;
    reply->body = malloc(size + 1);
    memcpy(reply->body, bytes, reply->size = size);
}

void reply_with_png(stand_in_reply *reply, const uint8_t *rgb, int side) {
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = side,
                       .height = side,
                       .format = PNG_FORMAT_RGB,
                       .flags = PNG_IMAGE_FLAG_FAST};
    reply->size = PNG_IMAGE_PNG_SIZE_MAX(image);
    reply->body = malloc(reply->size);
    reply->status = png_image_write_to_memory(&image, reply->body, &reply->size, 0, rgb, 0, NULL) ? 200 : 500;
}

void reply_with_webp(stand_in_reply *reply, const uint8_t *rgb, int side) {
    WebPConfig config;
    WebPPicture picture;
    WebPMemoryWriter writer;
    WebPMemoryWriterInit(&writer);
    if (!WebPConfigInit(&config) || !WebPConfigLosslessPreset(&config, 0) || !WebPPictureInit(&picture))
        return;
    picture.width = picture.height = side;
    picture.use_argb = 1;
    picture.writer = WebPMemoryWrite;
    picture.custom_ptr = &writer;
    if (WebPPictureImportRGB(&picture, rgb, 3 * side) && WebPEncode(&config, &picture))
        reply_with_bytes(reply, writer.mem, writer.size);
    WebPPictureFree(&picture);
    WebPMemoryWriterClear(&writer);
}
