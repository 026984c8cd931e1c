/* Skyboxes from OpenEXR and Radiance files. */
#ifndef CLI_HOST_SKYBOX_FILE_H
#define CLI_HOST_SKYBOX_FILE_H

#include "air/skybox.h"

/* The format is told from the bytes. A failure leaves the image as it was. */
es_status skybox_file_read(es_skybox_image *image, es_bytes file, es_error *error);

#endif
