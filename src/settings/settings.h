/* Every setting of a view, solved: a plain value that may be copied. settings/fields.h describes it. */
#ifndef ES_SETTINGS_SETTINGS_H
#define ES_SETTINGS_SETTINGS_H

#include "astro/seed.h"
#include <string.h>

#include "atmosphere/environment.h"
#include "base/field.h"
#include "base/file_record.h"
#include "base/quality.h"
#include "camera/lens.h"
#include "camera/processing.h"
#include "camera/projection.h"
#include "camera/sensor.h"
#include "earthshine/files.h"
#include "settings/framing.h"
#include "settings/layers.h"
#include "terrain/foreground/horizon.h"
#include "terrain/terrain.h"
#include "time/text.h"

enum { ES_LABEL_TEXT = 160, ES_EQUIPMENT_TEXT = 96, ES_FILE_KINDS = ES_FILE_SATELLITES + 1 };

/* All but a chosen zone go with the place. */
typedef enum es_zone_source {
    ES_ZONE_SHOWN,   /* that of bare coordinates, where typed times are UTC */
    ES_ZONE_OF_NAME, /* that of a town or a landmark */
    ES_ZONE_AUTO,
    ES_ZONE_CHOSEN
} es_zone_source;

typedef struct es_settings {
    /* The picture. */
    int seed, generator;
    char label[ES_LABEL_TEXT];
    char address[ES_ADDRESS_TEXT]; /* of the subject, which the camera orbits or stands on */
    es_instant time;
    es_framing framing;
    es_projection_kind projection;
    es_lens lens;
    es_sensor sensor;
    char camera_name[ES_EQUIPMENT_TEXT], lens_name[ES_EQUIPMENT_TEXT]; /* or empty */
    es_processing processing;
    es_environment environment;
    es_terrain_settings terrain;
    const es_own_horizon *horizon;             /* the view's, or NULL */
    char files[ES_FILE_KINDS][ES_RECORD_TEXT]; /* see settings/files.h */

    /* The viewer. */
    int width, height; /* display pixels */
    double render_scale;
    es_quality quality;
    es_display display;
    es_layers layers;
    bool metadata;           /* image files hold the link, the place and the time */
    char zone[ES_ZONE_TEXT]; /* empty for UTC */
    es_zone_source zone_source;
} es_settings;

/* The zone of a typed time that has no offset. */
static inline const char *es_settings_typed_zone(const es_settings *settings) {
    return settings->zone_source == ES_ZONE_SHOWN ? "" : settings->zone;
}

static inline es_seed es_settings_seed(const es_settings *settings) {
    return (es_seed){(uint64_t)settings->seed, settings->generator};
}

/* A user's horizon is for someone who stands on the Earth, and is left behind with the last hills. */
static inline bool es_settings_may_have_horizon(const es_settings *settings) {
    return settings->framing.arm == ES_ARM_SURFACE && settings->framing.ground.height_m <= 1e4 &&
           strcmp(settings->address, "g:milky-way/s:SOL/b:3") == 0;
}

/* NULL where there is none, or it does not apply. */
static inline const es_own_horizon *es_settings_horizon(const es_settings *settings) {
    return settings->horizon && es_settings_may_have_horizon(settings) ? settings->horizon : NULL;
}

/* The width or the height in the live view's framebuffer. */
static inline int es_scaled_side(const es_settings *settings, int side) {
    return (int)fmax(1, round(side * settings->render_scale));
}

/* The whole picture's, at `width` by `height`. */
static inline es_projection es_settings_projection(const es_settings *settings) {
    return es_lens_projection(&settings->lens, settings->projection, settings->width, settings->height);
}

#endif
