/* Every colour map but the Earth's. The sources were stretched to look well, so each is eased back toward
 * the body's real contrast. The renderer scales it to the published albedo and colour. */
#include <stdlib.h>

#include "base/colour.h"
#include "maps.h"

#define STELLARIUM "stellarium-data/textures/"
#define OPEN_UNIVERSE "openuniverse-common/textures/"

typedef struct colour_source {
    int naif_id;
    const char *source;
    double middle_deg; /* the east longitude of the picture's middle */
    double contrast;   /* the power that brightness over its mean is raised to */
    double saturation; /* the same for hue over the mean hue */
} colour_source;

/* The comment names what fixes the longitudes. The giants' clouds drift, so theirs are arbitrary. */
static const colour_source sources[] = {
    {301, "globe.gl/example/moon-landing-sites/lunar_surface.jpg", 0, 0.85, 0.5}, /* Crisium, 59 E */
    {199, STELLARIUM "mercury.png", 0, 0.7, 0.6},                                 /* Hokusai, 17 E */
    {299, STELLARIUM "venus.png", 0, 0.2, 0.15},   /* ultraviolet markings, faint to the eye */
    {499, OPEN_UNIVERSE "mars.jpg", 0, 1.5, 0.25}, /* Syrtis Major, 70 E */
    {401, STELLARIUM "phobos.png", 0, 0.35, 0.5},  /* Stickney, 49 W */
    {402, STELLARIUM "deimos.png", 0, 0.6, 0.5},
    {599, OPEN_UNIVERSE "jupiter.jpg", 0, 0.55, 0.9},
    {501, STELLARIUM "io.png", 0, 0.45, 0.6},           /* Pele, 255 W */
    {502, STELLARIUM "europa.png", 0, 1.15, 1.6},       /* the dark trailing side, 270 W */
    {503, STELLARIUM "ganymede.png", 0, 0.55, 0.6},     /* Galileo Regio, 145 W */
    {504, OPEN_UNIVERSE "callisto.jpg", 180, 0.6, 0.4}, /* Valhalla, 56 W */
    {699, STELLARIUM "saturn.png", 0, 1, 0.8},
    {601, STELLARIUM "mimas.png", 0, 0.5, 0.3}, /* Herschel, 112 W */
    {602, STELLARIUM "enceladus.png", 0, 0.8, 0.5},
    {603, STELLARIUM "tethys.png", 0, 0.5, 0.4}, /* Odysseus, 129 W */
    {604, STELLARIUM "dione.png", 0, 0.45, 0.4}, /* the wispy trailing side, 270 W */
    {605, STELLARIUM "rhea.png", 180, 0.3, 0.2}, /* Inktomi, 112 W */
    {606, STELLARIUM "titan.png", 0, 0.7, 0.5},
    {608, STELLARIUM "iapetus.png", 0, 1.2, 1}, /* Cassini Regio, 90 W */
    {799, STELLARIUM "uranus.png", 0, 0.5, 0.5},
    {899, STELLARIUM "neptune.png", 0, 0.4, 0.3},
    {801, STELLARIUM "triton.png", 0, 0.3, 0.5},
    {999, STELLARIUM "pluto.png", 180, 0.7, 0.7}, /* Sputnik Planitia, 178 E */
    {901, STELLARIUM "charon.png", 0, 0.8, 0.8},
    {2000001, STELLARIUM "ceres.png", 0, 0.5, 0.15}, /* Occator, 239 E */
    {2000004, STELLARIUM "vesta.png", 150, 0.5,
     0.5}, /* Marcia, 340 E; the picture has the Dawn team's first longitudes */
};

/* Leaves room above the mean for polar caps and fresh craters. */
static const double stored_mean = 0.25;

static es_rgb eased(const uint8_t *codes, es_rgb mean, const colour_source *source) {
    const float least = 0.004f;
    const es_rgb relative = {(linear_of_code(codes[0]) + least) / (mean.r + least),
                             (linear_of_code(codes[1]) + least) / (mean.g + least),
                             (linear_of_code(codes[2]) + least) / (mean.b + least)};
    const float brightness = es_luminance(relative), saturation = source->saturation;
    const es_rgb hue = {powf(relative.r / brightness, saturation), powf(relative.g / brightness, saturation),
                        powf(relative.b / brightness, saturation)};
    return es_rgb_scale(hue, stored_mean * powf(brightness, source->contrast));
}

/* The Moon's picture was softened, which took the brightness out of its rays and its young craters. */
static void sharpen(const image *picture) {
    const double amount = 0.75, most_codes = 10; /* the brightest craters are right as they are */
    const plane grey = plane_new(picture->width, picture->height);
    for (int at = 0; at < grey.width * grey.height; at++) grey.values[at] = picture->codes[3 * at + 1];
    const plane soft = plane_blurred(&grey, picture->height / 300.0);
    for (int at = 0; at < 3 * grey.width * grey.height; at++) {
        const double over = grey.values[at / 3] - soft.values[at / 3];
        picture->codes[at] =
            rounded_code(picture->codes[at] + fmin(amount * over * (over > 0 ? 1 : 0.5), most_codes));
    }
    free(grey.values), free(soft.values);
}

static void bake_colour_map(const colour_source *source) {
    const image original = image_read(source->source, 3);
    if (source->naif_id == NAIF_MOON) sharpen(&original);
    const image map = image_new(original.width, original.height, 3);
    const es_rgb mean = mean_of_map(&original, true);
    const int shift = (int)lround((1 - source->middle_deg / 360) * map.width);
    for (int y = 0; y < map.height; y++)
        for (int x = 0; x < map.width; x++) {
            const es_rgb colour = eased(image_at(&original, (x + shift) % map.width, y), mean, source);
            uint8_t *codes = image_at(&map, x, y);
            codes[0] = code_of_linear(colour.r);
            codes[1] = code_of_linear(colour.g);
            codes[2] = code_of_linear(colour.b);
        }
    free(original.codes);
    write_pyramid(source->naif_id, ES_MAP_COLOUR, 1, map);
}

void bake_colour_maps(void) {
    for (int index = 0; index < ES_COUNT(sources); index++) bake_colour_map(&sources[index]);
}
