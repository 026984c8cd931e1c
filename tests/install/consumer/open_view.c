/* Opens the pack through the library's own host, and prints the link of a view from a named city. */
#include <earthshine/earthshine.h>
#include <earthshine/native.h>
#include <stdio.h>

int main(void) {
    es_error error = {0};
    es_host *host = NULL;
    es_world *world = NULL;
    es_view *view = NULL;
    const bool opened =
        es_native_host_open(NULL, &host, &error) == ES_OK && es_world_open(host, &world, &error) == ES_OK &&
        es_view_open(world, &view, &error) == ES_OK && es_view_set(view, "site", "Paris", &error) == ES_OK;
    printf("Earthshine %s: %s\n", es_version(), opened ? es_view_link(view) : error.message);
    es_view_close(view);
    if (world) es_world_close(world);
    es_native_host_close(host);
    return !opened;
}
