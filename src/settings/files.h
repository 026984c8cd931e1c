/* A picture's `files.*` fields: they name the users' files that it needs, and follow the ones in use. */
#ifndef ES_SETTINGS_FILES_H
#define ES_SETTINGS_FILES_H

#include "settings/settings.h"

/* The record of the files of a kind that are at hand. For heights, those nearest the camera. */
void es_files_present(const es_settings *settings, const es_world *world, es_file_kind kind,
                      char record[ES_RECORD_TEXT]);

/* The names of the files of a kind that the picture needs and lacks. False if there is none. */
bool es_files_missing(const es_settings *settings, const es_world *world, es_file_kind kind,
                      char names[ES_RECORD_TEXT]);

/* Makes each field that of the files in use. One that names a missing file stays, until set to "none". */
void es_files_record(es_settings *settings, const es_world *world);

/* ES_BAD_INPUT if a file of the kind `first` or a later one is missing. */
es_status es_files_check(const es_settings *settings, const es_world *world, es_file_kind first,
                         es_error *error);

#endif
