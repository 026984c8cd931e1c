/* What `sky` and `hdri` share. */
#ifndef CLI_SITE_LIGHT_H
#define CLI_SITE_LIGHT_H

#include "command.h"

/* The flags' observatory, which must stand on the ground. Unless they give a terrain or a picture, that
 * ground is level at the site's elevation, so that no invented hill shades a host's own scene. */
es_status invocation_open_site(invocation *call, es_observatory *site, es_error *error);

#endif
