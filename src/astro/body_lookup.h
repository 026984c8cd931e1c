/* Which body of a system a name or a path means. */
#ifndef ES_ASTRO_BODY_LOOKUP_H
#define ES_ASTRO_BODY_LOOKUP_H

#include "astro/system.h"

enum { ES_LISTED_NAMESAKES = 4 };

typedef struct es_body_match {
    int count;         /* of the bodies that have the name; it stops one past those that are listed */
    int body;          /* the one that is meant */
    const char *fault; /* or why the row that is meant cannot be used */
    bool by_date;      /* it was the brightest of several at that time */
    bool yields;    /* it is one of a large file or of the pack's lists, so a star or a deep-sky object comes
                       first */
    bool has_users; /* some of them are a user's */
    es_status unread; /* ES_OK, or why a list that may have the name could not be read */
    struct es_namesake {
        int body;
        char name[ES_NAME_TEXT];
    } namesakes[ES_LISTED_NAMESAKES];
} es_body_match;

/* `key` is folded. A body's own name comes before another's second one, and among minor bodies that tie, the
 * brightest from the Earth at that time. */
es_body_match es_body_named(const es_system *system, const char *key, es_instant at);
es_body_match es_body_at_path(const es_system *system, const char *path);

/* Makes a match ready for es_system_body. ES_BAD_INPUT if its row in the user's file is bad, and
 * ES_PENDING until the pack's lists have come. */
es_status es_body_accept(const es_system *system, const es_body_match *match, const char *typed,
                         es_error *error);

/* Tells the host which other bodies have the name, if the date or a user's file had a part in it. */
void es_body_note_namesakes(const es_system *sol, const es_body_match *match, const char *typed,
                            es_object taken);

#endif
