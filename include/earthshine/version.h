/* Which Earthshine this is. */
#ifndef EARTHSHINE_VERSION_H
#define EARTHSHINE_VERSION_H

#include "earthshine/export.h"

#ifdef __cplusplus
extern "C" {
#endif

/* That of the library which is running, as "MAJOR.MINOR.PATCH". */
ES_API const char *es_version(void);

#ifdef __cplusplus
}
#endif

#endif
