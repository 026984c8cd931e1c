#include "support/data.h"

#include "earthshine/native.h"
#include "support/expect.h"

const es_host *test_host(void) {
    static es_host *native;
    if (!native) expect_ok(es_native_host_open(TEST_PACK, &native, &error));
    return native;
}

const es_pack *test_pack(void) {
    static es_pack *pack;
    if (!pack) expect_ok(es_pack_open(test_host(), &pack, &error));
    return pack;
}
