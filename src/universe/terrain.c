#include "universe/terrain.h"

es_status es_terrain_open(es_terrain *terrain, const es_system *system, int body,
                          const es_terrain_settings *settings, es_error *error) {
    (void)error;
    *terrain = (es_terrain){*es_system_body(system, body), *settings};
    return ES_OK;
}

double es_terrain_height(const es_terrain *terrain, double latitude, double longitude) {
    (void)latitude;
    (void)longitude;
    return terrain->settings.pinned ? terrain->settings.pin_height_m : 0;
}

double es_terrain_relief_m(const es_body *body, const es_terrain_settings *settings) {
    (void)body;
    (void)settings;
    return 0;
}
