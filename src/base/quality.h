/* How much a frame may cost. */
#ifndef ES_BASE_QUALITY_H
#define ES_BASE_QUALITY_H

typedef enum es_quality { ES_QUALITY_LOW, ES_QUALITY_MEDIUM, ES_QUALITY_HIGH } es_quality;

#endif
