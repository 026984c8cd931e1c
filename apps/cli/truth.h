/* A picture with the table of its stars. */
#ifndef ES_CLI_TRUTH_H
#define ES_CLI_TRUTH_H

#include "command.h"

/* Writes the files of --output and --truth. A failure to draw leaves neither. */
es_status write_with_truth(const invocation *call, es_view *view, const char *picture, const char *path,
                           es_error *error);

#endif
