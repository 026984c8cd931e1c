/* What `sky` and `hdri` share. */
#ifndef ES_CLI_SITE_LIGHT_H
#define ES_CLI_SITE_LIGHT_H

#include "command.h"

/* The flags' observatory. Unless they give a terrain or a picture, the ground that it stands on is level at
 * the site's elevation, so that no invented hill shades a host's own scene. */
es_status invocation_open_site(invocation *call, es_observatory *site, es_error *error);

#endif
