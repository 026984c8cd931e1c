/* The guide's routes in `serve`: /guide/status, and /guide/chat, which is relayed to one chat endpoint. */
#ifndef ES_HTTP_RELAY_H
#define ES_HTTP_RELAY_H

#include "http/server.h"

enum {
    RELAY_MOST_BYTES = 256 << 10, /* of a request from the page */
    RELAY_MOST_AT_ONCE = 4,
    RELAY_BURST = 40, /* requests, and then so many a minute */
    RELAY_A_MINUTE = 30,
    RELAY_GUESSES = 5,               /* wrong passwords from one visitor, and then as many a minute */
    RELAY_ALL_GUESSES_A_MINUTE = 30, /* from all of them together, after the first RELAY_GUESSES */
};

/* Every text may be NULL, and must outlive the relay. With no `url` the guide is off. */
typedef struct relay_options {
    const char *url, *model, *key;
    const char *password; /* one is made up if there is none */
    const char *origin;   /* the page's public one, where it is reached by a name or through a proxy */
    const char *request;  /* a JSON object of members to add to each request */
    int silence_s;        /* how long the model may say nothing */
} relay_options;

typedef struct guide_relay guide_relay;

/* Checks the options, and connects to nothing. */
es_status relay_open(const relay_options *options, guide_relay **relay, es_error *error);
void relay_attach(guide_relay *relay, http_server *server);
/* After server_stop. Accepts NULL. */
void relay_close(guide_relay *relay);

/* The password, if it was made up and the user must be told; else NULL. */
const char *relay_made_up_password(const guide_relay *relay);

#endif
