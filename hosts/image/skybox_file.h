/* Skyboxes from OpenEXR and Radiance files. */
#ifndef ES_IMAGE_SKYBOX_FILE_H
#define ES_IMAGE_SKYBOX_FILE_H

#include "atmosphere/skybox.h"

/* The format is told from the bytes. A failure leaves the image as it was. */
es_status skybox_file_read(es_skybox_image *image, es_bytes file, es_error *error);

#endif
