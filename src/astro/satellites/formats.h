/* The formats of element sets, for satellite_file.c, which reads any of them. */
#ifndef ES_ASTRO_SATELLITES_FORMATS_H
#define ES_ASTRO_SATELLITES_FORMATS_H

#include "astro/satellites/fleet.h"
#include "base/text/csv.h"

/* An element set in the units of its files: degrees, and turns a day. Start it zeroed. */
typedef struct es_given_set {
    long line;
    es_satellite_row row; /* all but its elements and its epoch */
    int day;              /* the Julian day number of its epoch, */
    double second;        /* and the second of that day, UTC */
    es_mean_orbit orbit;
    double drag;
} es_given_set;

/* What the readers give their sets to. */
typedef struct es_set_list es_set_list;

/* `fault` is NULL for a set that was read whole. This fails only for the whole file. */
es_status es_set_list_add(es_set_list *list, const es_given_set *set, const char *fault, es_error *error);

/* Trims it, and cuts it to fit. */
void es_given_name(es_given_set *set, const char *name);

/* Two-line elements, with or without a line for each name. It reads from the reader's present line on. */
bool es_is_tle_line(const char *line);
es_status es_tle_read(es_csv *lines, const char *name, es_set_list *list, es_error *error);

/* CCSDS 502.0's Orbit Mean-Elements Message, with CelesTrak's and Space-Track's keys. The first tries the
 * reader's line as the header of a table. */
es_status es_omm_read_header(es_csv *csv, bool *found, es_error *error);
es_status es_omm_read_csv(es_csv *csv, es_set_list *list, es_error *error);
es_status es_omm_read_json(const char *text, es_set_list *list, es_error *error);
es_status es_omm_read_xml(const char *text, es_set_list *list, es_error *error);

#endif
