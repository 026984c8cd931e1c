// The layers of the map of the body being drawn. Each is a window on part of the whole.
#include "sampling.glsl"

const int COLOUR = 0, CLOUDS = 1, LIGHTS = 2, SEA_LAYER = 3, SLOPES = 4;
uniform sampler2D colour_map, cloud_map, light_map, sea_map, slope_map;
uniform vec4 map_windows[5]; // its corner in the whole map, and the map's size over its own
uniform vec4 map_scales[5];  // log2 of its texels a radian, and what its white stands for

struct Spot {
    vec2 place;
    float level; // log2 of the radians that a sample spans
};

vec4 read_layer(sampler2D map, int layer, Spot spot) {
    vec2 place = spot.place - map_windows[layer].xy;
    // Wrap on the side of the body that the window leaves out.
    float middle = 0.5 / map_windows[layer].z;
    place.x -= floor(place.x - middle + 0.5);
    return read_map(map, place * map_windows[layer].zw, spot.level + map_scales[layer].x);
}
