/* The baked pack, and a world on it. Each is opened on first use and lasts until the test program ends. */
#ifndef TESTS_SUPPORT_DATA_H
#define TESTS_SUPPORT_DATA_H

#include "astro/pack.h"
#include "astro/world.h"

const es_host *test_host(void);
const es_pack *test_pack(void);

/* Shared between tests: open your own on test_host() to change it. */
const es_world *test_world(void);

#endif
