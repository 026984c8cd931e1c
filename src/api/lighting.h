/* What a view keeps for es_view_lighting. */
#ifndef ES_API_LIGHTING_H
#define ES_API_LIGHTING_H

typedef struct es_lighting_cache es_lighting_cache;

/* Its GL context must be current. Accepts NULL. */
void es_lighting_cache_destroy(es_lighting_cache *cache);

#endif
