/* The native host's side of es_host.offers, fetch and expect. */
#ifndef ES_NATIVE_NETWORK_H
#define ES_NATIVE_NETWORK_H

#include "earthshine/network.h"

typedef struct native_network native_network;

/* Reads the environment, and touches no file and no socket. */
es_status es_network_open(const es_host *host, native_network **network, es_error *error);
/* Accepts NULL. */
void es_network_close(native_network *network);

/* `user` is the native host's. */
native_network *es_network_of(void *user);
bool es_network_offers(void *user, const char *service);
es_status es_network_fetch(void *user, es_fetch *request, es_error *error);
void es_network_expect(void *user, const char *service, const es_service_key *keys, int count);

#endif
