#include "http/relay_gate.h"

#include <arpa/inet.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <time.h>
#include <unistd.h>

#include <civetweb.h>
#include <zlib.h>

#include "http/relay.h"

enum { LONGEST_TURN_S = 10 };

static const char *header(const struct mg_connection *connection, const char *name) {
    const char *value = mg_get_header(connection, name);
    return value ? value : "";
}

static bool is_address_or_localhost(const char *host) {
    const bool bracketed = host[0] == '[';
    const size_t length = strcspn(host + bracketed, bracketed ? "]" : ":");
    char name[INET6_ADDRSTRLEN];
    struct in6_addr parsed;
    if (length >= sizeof name) return false;
    snprintf(name, sizeof name, "%.*s", (int)length, host + bracketed);
    return !strcasecmp(name, "localhost") || inet_pton(bracketed ? AF_INET6 : AF_INET, name, &parsed) == 1;
}

refusal gate_check_host(const relay_gate *gate, const struct mg_connection *connection) {
    const char *host = header(connection, "Host");
    if (is_address_or_localhost(host) || (gate->origin && !strcasecmp(strstr(gate->origin, "://") + 3, host)))
        return (refusal){0};
    return (refusal){403, "The guide does not answer under this host name: name it with --guide-origin", 0};
}

static bool is_own_page(const relay_gate *gate, const struct mg_connection *connection) {
    const char *origin = header(connection, "Origin");
    return (gate->origin && !strcasecmp(origin, gate->origin)) ||
           (!strncmp(origin, "http://", 7) && !strcasecmp(origin + 7, header(connection, "Host")));
}

/* It takes as long whichever bytes differ, and however long the true password is. */
static bool knows_password(const relay_gate *gate, const struct mg_connection *connection) {
    const char *encoded = header(connection, "X-Guide-Password");
    char given[GATE_PASSWORD_TEXT] = {0};
    volatile unsigned difference = mg_url_decode(encoded, (int)strlen(encoded), given, sizeof given, 0) < 0;
    for (size_t i = 0; i < sizeof given; i++) difference |= (unsigned char)(given[i] ^ gate->password[i]);
    return difference == 0;
}

static double now_s(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

/* Seconds until an allowance has room for one more; 0 if it has now. */
static int wait_s(double due_s, int burst, int a_minute) {
    return (int)ceil(fmax(0, due_s - now_s() - (burst - 1) * 60.0 / a_minute));
}

static void spend(double *due_s, int a_minute) {
    *due_s = fmax(*due_s, now_s()) + 60.0 / a_minute;
}

static void refund(double *due_s, int a_minute) {
    *due_s -= 60.0 / a_minute;
}

/* Behind a proxy all visitors have its address, and it names each at the end of X-Forwarded-For. NULL where
 * they cannot be told apart. */
static double *visitors_guesses(relay_gate *gate, const struct mg_connection *connection) {
    const struct mg_request_info *request = mg_get_request_info(connection);
    const char *address = gate->origin ? NULL : request->remote_addr;
    for (int i = 0; gate->origin && i < request->num_headers; i++) {
        const struct mg_header *line = &request->http_headers[i];
        if (strcasecmp(line->name, "X-Forwarded-For") != 0) continue;
        const char *comma = strrchr(line->value, ',');
        address = comma ? comma + 1 + strspn(comma + 1, " \t") : line->value;
    }
    if (!address) return NULL;
    return &gate->guesses_due_s[crc32_z(0, (const Bytef *)address, strlen(address)) % GATE_VISITOR_SLOTS];
}

/* A visitor who guesses is refused. Since that header can be missing or made up, all guesses together have an
 * allowance too. Past it a password waits for its turn and is not refused, so the right one still works. */
static refusal check_password(relay_gate *gate, const struct mg_connection *connection) {
    double unknown_due_s = 0, *own_due_s = visitors_guesses(gate, connection);
    if (!own_due_s) own_due_s = &unknown_due_s;
    const int own_s = wait_s(*own_due_s, RELAY_GUESSES, RELAY_GUESSES);
    const int turn_s = wait_s(gate->all_guesses_due_s, RELAY_GUESSES, RELAY_ALL_GUESSES_A_MINUTE);
    if (own_s || turn_s > LONGEST_TURN_S)
        return (refusal){429, "Too many wrong passwords", own_s ? own_s : turn_s};
    spend(own_due_s, RELAY_GUESSES);
    spend(&gate->all_guesses_due_s, RELAY_ALL_GUESSES_A_MINUTE);
    if (turn_s) {
        pthread_mutex_unlock(&gate->lock);
        sleep(turn_s);
        pthread_mutex_lock(&gate->lock);
    }
    if (!knows_password(gate, connection)) return (refusal){401, "That is not the guide's password", 0};
    refund(own_due_s, RELAY_GUESSES);
    refund(&gate->all_guesses_due_s, RELAY_ALL_GUESSES_A_MINUTE);
    return (refusal){0};
}

/* With the lock held. */
static refusal admit(relay_gate *gate, const struct mg_connection *connection) {
    const refusal why = check_password(gate, connection);
    if (why.status) return why;
    const int wait =
        gate->inside == RELAY_MOST_AT_ONCE ? 2 : wait_s(gate->requests_due_s, RELAY_BURST, RELAY_A_MINUTE);
    if (wait) return (refusal){429, "The guide has been asked too much at once", wait};
    spend(&gate->requests_due_s, RELAY_A_MINUTE);
    gate->inside++;
    return (refusal){0};
}

refusal gate_enter(relay_gate *gate, const struct mg_connection *connection) {
    if (!is_own_page(gate, connection))
        return (refusal){
            403, "The guide answers only its own page; behind a proxy, name that with --guide-origin", 0};
    pthread_mutex_lock(&gate->lock);
    const refusal answer = admit(gate, connection);
    pthread_mutex_unlock(&gate->lock);
    return answer;
}

void gate_leave(relay_gate *gate) {
    pthread_mutex_lock(&gate->lock);
    gate->inside--;
    pthread_mutex_unlock(&gate->lock);
}
