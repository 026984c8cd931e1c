/* `where --batch`: a CSV file of questions, answered row for row in constant memory. */
#ifndef ES_CLI_BATCH_H
#define ES_CLI_BATCH_H

#include "command.h"

/* A bad row is reported with its line number and answered with empty cells. The status is then ES_BAD_INPUT,
 * and no output file is written. */
es_status batch_run(invocation *call, es_error *error);

#endif
