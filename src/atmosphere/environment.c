#include "atmosphere/environment.h"

#include <math.h>

es_environment es_environment_defaults(void) {
    return (es_environment){
        .air = {.enabled = true,
                .rayleigh = NAN,
                .scale_height_m = NAN,
                .top_m = NAN,
                .refractivity = NAN,
                .aerosol = NAN,
                .angstrom = NAN,
                .aerosol_albedo = NAN,
                .anisotropy = NAN,
                .aerosol_height_m = NAN,
                .ozone_du = NAN,
                .haze = NAN,
                .layer_height_m = NAN,
                .layer_width_m = NAN,
                .ground_albedo = NAN,
                .methane = NAN,
                .blue_loss = NAN,
                .blue_focus = NAN,
                .haze_albedo = NAN,
                .haze_anisotropy = NAN,
                .airglow = 1,
                .brightness = 1,
                .perspective = 1},
        .fog = {.visibility_m = 1000, .height_m = 80, .base_m = NAN},
        .clouds = es_cloud_defaults(),
        .sun = {{1, 1, 1}, true},
        .moon = {{1, 1, 1}, true},
        .starlight = 1,
        .zodiacal = 1,
        .skybox = {.source = ES_SOURCE_AUTO, .tint = {1, 1, 1}},
        .bortle = NAN,
        .skyglow = NAN,
        .north_deg = NAN,
    };
}

double es_environment_north_deg(const es_environment *environment) {
    return isnan(environment->north_deg) ? 0 : environment->north_deg;
}
