#include "support/data.h"
#include "support/expect.h"

const es_world *test_world(void) {
    static es_world *world;
    if (!world) expect_ok(es_world_open(test_host(), &world, &error));
    return world;
}
