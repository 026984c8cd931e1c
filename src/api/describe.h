/* What a photograph's file says about it. */
#ifndef ES_API_DESCRIBE_H
#define ES_API_DESCRIBE_H

#include "camera/raw.h"
#include "earthshine/photograph.h"
#include "rig/observatory.h"
#include "scene/scene.h"

/* The camera, the lens and where they stand. */
void es_describe_capture(const es_observatory *picture, double exposure_s, es_capture *capture);

/* `white` is the light that is to come out grey, in linear Rec. 709. */
void es_describe_counts(const es_raw *raw, const es_sensor *sensor, es_rgb white, es_counts *counts);

/* Where pixels lie on the sky for a camera that is turned as `icrf_to_camera`. */
void es_describe_sky(const es_scene *scene, es_mat3 icrf_to_camera, es_image_info *info);

#endif
