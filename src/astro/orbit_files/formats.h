/* The formats of users' orbit files, for orbit_file.c, which reads any of them. */
#ifndef ES_ASTRO_ORBIT_FILES_FORMATS_H
#define ES_ASTRO_ORBIT_FILES_FORMATS_H

#include "astro/orbit_files/designation.h"
#include "base/text/csv.h"

/* A reader fills what it can of a row, and names it even if the rest is bad. */
typedef struct es_orbit_row {
    es_minor_body body; /* its name points to `name` */
    char name[2 * ES_NAME_TEXT];
    long line;
} es_orbit_row;

/* With no name, and NAN for each figure that has no default. */
void es_orbit_row_begin(es_orbit_row *row, long line);

/* From "(1) Ceres", "99942 Apophis (2004 MN4)", "152637 (1997 NC1)", "(2024 YR4)" or a comet's name. */
void es_orbit_row_name(es_orbit_row *row, const char *text);

/* Completes the perihelion's distance from the semi-major axis, and its time from the mean anomaly at the
 * body's epoch, where the row lacks them. */
void es_orbit_row_perihelion(es_orbit_row *row, double axis_au, double anomaly_deg);

/* Of a day and its fraction, as these files give it: in the Julian calendar before 1583. */
es_status es_orbit_date(double year, double month, double day, double *jd, es_error *error);

/* The Minor Planet Center's CometEls.txt and MPCORB.DAT. A damaged line may still look like an orbit. */
bool es_mpc_looks_like_orbit(const char *line);
es_status es_mpc_read(const char *line, es_orbit_row *row, es_error *error);

/* JPL's small-body CSV. */
typedef struct es_jpl_header {
    bool found;
    bool q_is_aphelion; /* a lone Q, beside names in small letters */
} es_jpl_header;

/* Tries the reader's line as the header. */
es_status es_jpl_read_header(es_csv *csv, es_jpl_header *header, es_error *error);
void es_jpl_name(const es_csv *csv, es_orbit_row *row);
es_status es_jpl_read(const es_csv *csv, const es_jpl_header *header, es_orbit_row *row, es_error *error);

/* Replies from JPL Horizons, in which an orbit takes many lines. Start it zeroed. */
enum { ES_HORIZONS_KEYS = 15 };
typedef struct es_horizons_reply {
    es_orbit_row row; /* its line is 0 before the first reply */
    bool has_target_line, in_table;
    bool seen[ES_HORIZONS_KEYS];
    double values[ES_HORIZONS_KEYS];
} es_horizons_reply;

bool es_horizons_begins_reply(const es_horizons_reply *reply, const char *line);
void es_horizons_begin(es_horizons_reply *reply, const char *line, long line_number);
void es_horizons_read_line(es_horizons_reply *reply, const char *line);
/* Completes `reply->row`. */
es_status es_horizons_end(es_horizons_reply *reply, es_error *error);

#endif
