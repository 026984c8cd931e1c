/* Measures a whole scene for the look. */
#ifndef ES_RENDER_SUBJECT_H
#define ES_RENDER_SUBJECT_H

#include "camera/look/look.h"
#include "scene/scene.h"

/* All but the meter's reading. */
es_subject es_subject_of(const es_scene *scene);

#endif
