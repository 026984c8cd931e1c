#include "support/data.h"

#include "native/native.h"
#include "support/expect.h"

const es_host *test_host(void) {
    static native_host native;
    if (!native.host.size) native_host_open(&native, TEST_PACK);
    return &native.host;
}

const es_pack *test_pack(void) {
    static es_pack *pack;
    if (!pack) expect_ok(es_pack_open(test_host(), &pack, &error));
    return pack;
}
