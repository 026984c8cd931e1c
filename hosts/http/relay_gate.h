/* Who may use the relay, and how often. */
#ifndef ES_HTTP_RELAY_GATE_H
#define ES_HTTP_RELAY_GATE_H

#include <pthread.h>
#include <stdbool.h>

struct mg_connection;

enum { GATE_PASSWORD_TEXT = 256, GATE_VISITOR_SLOTS = 4096 };

typedef struct relay_gate {
    char password[GATE_PASSWORD_TEXT]; /* padded with zeros */
    const char *origin;                /* or NULL */
    pthread_mutex_t lock;
    int inside;
    /* When each allowance will be whole again, on the monotonic clock. */
    double requests_due_s, all_guesses_due_s, guesses_due_s[GATE_VISITOR_SLOTS];
} relay_gate;

typedef struct refusal {
    int status; /* HTTP's; 0 for none */
    const char *message;
    int retry_after_s;
} refusal;

/* The public origin's, or an address or localhost, which no other site can take by rebinding a name. */
refusal gate_check_host(const relay_gate *gate, const struct mg_connection *connection);

/* Checks the origin, the password and the rate. It may wait some seconds while others guess. Unless it
 * refuses, gate_leave must follow. */
refusal gate_enter(relay_gate *gate, const struct mg_connection *connection);
void gate_leave(relay_gate *gate);

#endif
