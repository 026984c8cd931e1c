/* Reading OpenEXR files. */
#ifndef ES_IMAGE_EXR_H
#define ES_IMAGE_EXR_H

#include "earthshine/files.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Fills in the size, layout, primaries and pixels. The caller frees `skybox->rgb`, even after a failure. */
es_status es_exr_read_skybox(es_bytes file, es_skybox_pixels *skybox, es_error *error);

#ifdef __cplusplus
}
#endif

#endif
