/* `render --frames`: a picture for each row of a table, from one process. */
#ifndef ES_CLI_FRAMES_H
#define ES_CLI_FRAMES_H

#include "command.h"

es_status render_frames(invocation *call, es_error *error);

#endif
