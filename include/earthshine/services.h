/* The services that can be asked for finer data than the pack has. See docs/network.md.
 *
 * The engine asks its host by service and key, through es_host.fetch. The host decides whether anything
 * leaves the machine, and owns the fetching and the cache. */
#ifndef EARTHSHINE_SERVICES_H
#define EARTHSHINE_SERVICES_H

#include "earthshine/earthshine.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { ES_SERVICE_ADDRESS_TEXT = 4096, ES_LARGEST_TILE_PX = 512, ES_CREDIT_TEXT = 512 };

/* The row for the user's own Terrarium tiles, whose address the host has. */
#define ES_OWN_TILES "tiles"

typedef enum es_service_format {
    ES_SERVICE_TERRARIUM, /* Web Mercator tiles, PNG or WebP: metres = 256 R + G + B / 256 - 32768 */
    ES_SERVICE_PICTURES,  /* tiles, JPEG, PNG or WebP */
    ES_SERVICE_FILE,      /* bytes, as they are */
} es_service_format;

/* The library owns these. Members are only ever appended. A tile's key is "z/x/y", with y from the north,
 * whatever the order in its address. */
typedef struct es_service {
    const char *id;
    const char *group;   /* what `earthshine fetch` calls it */
    const char *owner;   /* who is asked */
    const char *gives;   /* in a few words */
    const char *address; /* with {z}, {x} and {y} for tiles, and perhaps {key} for files */
    const char *credit;  /* in ASCII, since image files hold it */
    int naif_id;         /* the body whose pictures owe the credit, or 0 for any */
    es_service_format format;

    int tile_px; /* 0 for either 256 or 512 */
    int first_level, last_level;
    bool geographic; /* level 0 is 2x1 equirectangular tiles, and not one of Web Mercator */
    int kept_levels; /* how many levels `fetch` keeps of the whole globe */

    const char *keys;  /* of the files that `fetch` keeps, between spaces */
    size_t most_bytes; /* of a file */
    bool exact;        /* it has just that many */
    const char *proof; /* text that its first kilobyte holds, or NULL */

    double fresh_s; /* how long an answer serves before it is asked for again */
    double pause_s; /* the least time between two requests for one key, by any process */
    double per_s;   /* the most requests that begin in a second */
    int at_once;
    bool page; /* a browser's page may ask it */
} es_service;

/* NULL past the last, and for an id that is not there. */
ES_API const es_service *es_service_at(int index);
ES_API const es_service *es_service_named(const char *id);

/* Fills a key into a row's address or another like it. False if it does not fit. */
ES_API bool es_service_address(const char *pattern, const char *key, char address[ES_SERVICE_ADDRESS_TEXT]);

/* What is wrong with an answer, such as "it is a web page", or NULL. A host asks before it keeps one. A tile
 * is given decoded, as RGBA. */
ES_API const char *es_service_fault(const es_service *service, es_bytes answer);

/* What the view's picture owes to the services that its world has used, on one line; empty if nothing. Show
 * it with the picture. Returns `credit`. */
ES_API const char *es_view_credit(const es_view *view, char credit[ES_CREDIT_TEXT]);
/* Whether its last drawing showed made-up ground on the Earth, in whose place real heights could stand. */
ES_API bool es_view_invents_ground(const es_view *view);
/* Whether it showed a star's spots, which follow its cycle and are not those of the day. */
ES_API bool es_view_invents_spots(const es_view *view);

/* The tiles of heights that serve anyone who stands within `radius_m` of a place, coarsest first. Returns how
 * many there are, and writes as many as there is room for. */
ES_API int es_service_trip_keys(const es_service *service, double latitude_deg, double longitude_deg,
                                double radius_m, es_service_key *keys, int room);
/* Where a town or typed coordinates lie on the Earth. */
ES_API es_status es_world_find_site(const es_world *world, const char *site, double *latitude_deg,
                                    double *longitude_deg, es_error *error);

#ifdef __cplusplus
}
#endif

#endif
