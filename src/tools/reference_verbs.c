/* Verbs that look things up. */
#include "tools/verb.h"

const es_verb es_reference_verbs[] = {{0}};
