#include "earthshine/version.h"

const char *es_version(void) {
    return EARTHSHINE_VERSION;
}
