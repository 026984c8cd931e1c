/* earthshine/native.h, which the libraries carry together with the files that it needs. */
#include "earthshine/native.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/number.h"
#include "native/native.h"

es_status es_native_host_open(const char *data_folder, es_host **host, es_error *error) {
    static const char *const INSTALLED[] = {"/usr/local/share/earthshine/pack", "/usr/share/earthshine/pack"};
    native_host *native = malloc(sizeof *native);
    *host = native ? &native->host : NULL;
    if (!native) return es_out_of_memory(error);
    native_host_open(native, data_folder);
    const bool named = data_folder || getenv("EARTHSHINE_DATA");
    for (int index = 0; !named && index < ES_COUNT(INSTALLED) && access(native->pack_folder, F_OK) != 0;
         index++)
        es_format(native->pack_folder, sizeof native->pack_folder, "%s", INSTALLED[index]);
    return ES_OK;
}

void es_native_host_close(es_host *host) {
    native_host *native = (native_host *)host;
    if (native) native_host_close(native);
    free(native);
}
