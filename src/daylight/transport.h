/* Inside es_transport, for whoever owns one. */
#ifndef ES_DAYLIGHT_TRANSPORT_H
#define ES_DAYLIGHT_TRANSPORT_H

#include "earthshine/transport.h"
#include "rig/observatory.h"

/* One day at one place. */
typedef struct es_local_day {
    es_place place;
    bool civil; /* its hours are the zone's, on `day_number`; otherwise 24ths of `length_s` from `midnight` */
    int day_number;
    es_instant midnight;
    double length_s;
} es_local_day;

struct es_transport {
    es_observatory *observatory;
    double *clock_rate; /* the owner's, which it holds at 0 while armed */
    void (*moved)(void *user);
    void *user;

    bool armed, playing, loop;
    double hour, speed;
    es_local_day day;
    es_instant found, written;
    double found_rate;
    int subject;
    es_system_id system;
};

/* All that it points to must outlive it. `moved` is told of each time that it sets, and may be NULL. */
es_transport es_transport_over(es_observatory *observatory, double *clock_rate, void (*moved)(void *user),
                               void *user);

/* The owner's own writers call this. The transport notices most of them itself, but not one that sets the
 * very time that is being previewed, or another site. */
void es_transport_drop(es_transport *transport);

#endif
