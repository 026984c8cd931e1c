#include "atmosphere/skybox.h"

#include <stdlib.h>
#include <string.h>

#include "base/parallel.h"
#include "base/primaries.h"
#include "base/units.h"
#include "base/vector.h"

bool es_skybox_is_shown(const es_skybox *skybox) {
    return skybox->source != ES_SOURCE_ATMOSPHERE && skybox->images &&
           (skybox->images[0].texels || skybox->images[1].texels);
}

/* Where the faces +X, -X, +Y, -Y, +Z and -Z of a cube lie in a picture so many faces across and down. */
typedef struct layout {
    int across, down;
    int column[6], row[6];
    double right;      /* 1 where +X is to the right of +Z, as a cross is painted; -1 on right-handed axes */
    double ahead;      /* -1 where the faces are those of a cube mirrored along Z */
    bool shares_edges; /* the outer texels' centres lie on the cube's edges, and not half a texel inside */
} layout;

static const layout LAYOUTS[] = {
    {6, 1, {0, 1, 2, 3, 4, 5}, {0}, -1, 1, false},
    {1, 6, {0}, {0, 1, 2, 3, 4, 5}, -1, 1, false},
    {4, 3, {2, 0, 1, 1, 1, 3}, {1, 1, 0, 2, 1, 1}, 1, 1, false},
};
static const layout OPENEXR_CUBE = {1, 6, {0}, {0, 1, 2, 3, 5, 4}, -1, -1, true};

static const layout *cube_layout(int width, int height) {
    for (const layout *cube = LAYOUTS; cube < LAYOUTS + ES_COUNT(LAYOUTS); cube++)
        if (width * cube->down == height * cube->across) return cube;
    return NULL;
}

es_status es_skybox_check_size(int width, int height, es_error *error) {
    if (width < 1 || height < 1 || width > ES_LARGEST_SKYBOX_SIDE || height > ES_LARGEST_SKYBOX_SIDE ||
        width * height > ES_MOST_SKYBOX_PIXELS)
        return es_fail(error, ES_BAD_INPUT,
                       "it is %dx%d; give sides of 1 to %d, and at most 16384x8192 pixels in all", width,
                       height, ES_LARGEST_SKYBOX_SIDE);
    if (abs(width - 2 * height) <= 1 || cube_layout(width, height)) return ES_OK;
    return es_fail(error, ES_BAD_INPUT,
                   "%dx%d is no whole sphere; give an equirectangular picture (2:1), or a cube's faces as a "
                   "cross (4:3) or a strip (6:1 or 1:6)",
                   width, height);
}

/* These two run several times a texel, where fmax and ldexp would be calls into the maths library. */
static double larger(double a, double b) {
    return a > b ? a : b;
}

static double two_to_the(int exponent) {
    const uint64_t bits = (uint64_t)(exponent + 1023) << 52;
    double power;
    memcpy(&power, &bits, sizeof power);
    return power;
}

/* Three mantissas of 9 bits that share an exponent, as OpenGL ES 3.0 section 3.8.3.2 has them. */
static uint32_t packed(es_rgb colour) {
    const double most = larger(larger(colour.r, colour.g), colour.b) * (512 / 511.0);
    const int exponent = most < 0x1p-16 ? 0 : ilogb(most) + 16;
    const double scale = two_to_the(24 - exponent);
    return (uint32_t)lrint(colour.r * scale) | (uint32_t)lrint(colour.g * scale) << 9 |
           (uint32_t)lrint(colour.b * scale) << 18 | (uint32_t)exponent << 27;
}

static es_rgb unpacked(uint32_t texel) {
    return es_rgb_scale((es_rgb){texel & 511, texel >> 9 & 511, texel >> 18 & 511},
                        two_to_the((int)(texel >> 27) - 24));
}

typedef struct conversion {
    const float *rgb;
    int width;
    const layout *cube;
    es_mat3 to_texels; /* from the given primaries and unit */
    const es_skybox_image *image;
    int level; /* being made */
    uint32_t *texels;
    const uint32_t *finer;
} conversion;

/* Negative values count as none: resampling leaves small ones in many files, and so do colours outside Rec.
 * 709. */
static es_rgb given_pixel(const conversion *work, int x, int y) {
    const float *pixel = work->rgb + 3 * ((size_t)y * work->width + x);
    const es_vec3 texel = es_apply(work->to_texels, (es_vec3){pixel[0], pixel[1], pixel[2]});
    return (es_rgb){larger(texel.x, 0), larger(texel.y, 0), larger(texel.z, 0)};
}

/* OpenGL's cube, in which +Z is the picture's centre and +Y is up. */
static es_rgb cube_pixel(const conversion *work, es_vec3 d) {
    const es_vec3 on_faces[6] = {{-d.z, -d.y, d.x}, {d.z, -d.y, -d.x}, {d.x, d.z, d.y},
                                 {d.x, -d.z, -d.y}, {d.x, -d.y, d.z},  {-d.x, -d.y, -d.z}};
    int face = 0;
    for (int other = 1; other < 6; other++)
        if (on_faces[other].z > on_faces[face].z) face = other;
    const int side = work->width / work->cube->across;
    const es_vec3 on = es_scale(on_faces[face], 0.5 * (side - work->cube->shares_edges) / on_faces[face].z);
    const double x = work->cube->column[face] * side + es_clamp(on.x + 0.5 * (side - 1), 0, side - 1);
    const double y = work->cube->row[face] * side + es_clamp(on.y + 0.5 * (side - 1), 0, side - 1);
    const int left = (int)x, right = (int)ceil(x), top = (int)y, bottom = (int)ceil(y);
    return es_rgb_mix(es_rgb_mix(given_pixel(work, left, top), given_pixel(work, right, top), x - left),
                      es_rgb_mix(given_pixel(work, left, bottom), given_pixel(work, right, bottom), x - left),
                      y - top);
}

static void convert_row(void *context, int y) {
    const conversion *work = context;
    const es_skybox_image *image = work->image;
    const double altitude = ES_PI * (0.5 - (y + 0.5) / image->height);
    for (int x = 0; x < image->width; x++) {
        es_rgb colour;
        if (work->cube) {
            const es_vec3 ahead = es_direction(ES_TAU * ((x + 0.5) / image->width - 0.5), altitude);
            colour = cube_pixel(work,
                                (es_vec3){work->cube->right * ahead.y, ahead.z, work->cube->ahead * ahead.x});
        } else {
            colour = given_pixel(work, x, y);
        }
        work->texels[(size_t)y * image->width + x] = packed(colour);
    }
}

/* The share of the coarser texel `index` that the finer one covers. An odd side's texels straddle. */
static double overlap(int index, int finer_index, double ratio) {
    return fmax(fmin(index + 1, (finer_index + 1) / ratio) - fmax(index, finer_index / ratio), 0);
}

static void halve_row(void *context, int y) {
    const conversion *work = context;
    const int wide = es_level_side(work->image->width, work->level - 1), width = es_level_side(wide, 1);
    const int tall = es_level_side(work->image->height, work->level - 1);
    const double across = (double)wide / width, down = (double)tall / es_level_side(tall, 1);
    for (int x = 0; x < width; x++) {
        es_rgb mean = {0};
        for (int row = 2 * y; row < tall && row < (y + 1) * down; row++)
            for (int column = 2 * x; column < wide && column < (x + 1) * across; column++)
                mean = es_rgb_add(mean, es_rgb_scale(unpacked(work->finer[(size_t)row * wide + column]),
                                                     overlap(x, column, across) * overlap(y, row, down)));
        work->texels[(size_t)y * width + x] = packed(mean);
    }
}

static es_status find_brightest(const es_skybox_pixels *given, es_mat3 to_rec709, double *brightest,
                                es_error *error) {
    *brightest = 0x1p-60;
    for (size_t at = 0; at < (size_t)given->width * given->height; at++) {
        const es_vec3 pixel = {given->rgb[3 * at], given->rgb[3 * at + 1], given->rgb[3 * at + 2]};
        if (!isfinite(pixel.x + pixel.y + pixel.z))
            return es_fail(error, ES_BAD_INPUT,
                           "the pixel at column %zu, row %zu is %s; every value must be finite",
                           at % given->width, at / given->width,
                           isnan(pixel.x + pixel.y + pixel.z) ? "not a number" : "infinite");
        const es_vec3 colour = es_apply(to_rec709, pixel);
        *brightest = larger(larger(colour.x, colour.y), larger(colour.z, *brightest));
    }
    return ES_OK;
}

static void convert(conversion *work) {
    for (const es_skybox_image *image = work->image; work->level < image->levels; work->level++) {
        const int rows = es_level_side(image->height, work->level);
        es_parallel_for(rows, work->level ? halve_row : convert_row, work);
        work->finer = work->texels;
        work->texels += (size_t)rows * es_level_side(image->width, work->level);
    }
}

es_status es_skybox_image_set(es_skybox_image *image, const es_skybox_pixels *pixels, es_error *error) {
    const int width = pixels->width, height = pixels->height;
    const double unit = pixels->cd_m2_per_unit ? pixels->cd_m2_per_unit : 1;
    ES_TRY(es_skybox_check_size(width, height, error));
    if (pixels->openexr_cube && height != 6 * width)
        return es_fail(error, ES_BAD_INPUT, "it is marked as a cube map, but %dx%d is no column of six faces",
                       width, height);
    if (!(unit >= 1e-12 && unit <= 1e12))
        return es_fail(error, ES_BAD_INPUT, "it says that a value of 1 is %g cd/m2; give 1e-12 to 1e12",
                       unit);
    const es_mat3 to_rec709 = es_rec709_from(pixels->chromaticities);
    double brightest = 0;
    ES_TRY(find_brightest(pixels, to_rec709, &brightest, error));
    const double per_value = ldexp(1, 14 - ilogb(brightest));
    const layout *cube = pixels->openexr_cube ? &OPENEXR_CUBE : cube_layout(width, height);
    /* A cube's texels are smallest at its edges, where five of a face's width go round the sphere. */
    es_skybox_image made = {.width = cube ? 2 * (int)fmin(ceil(2.5 * width / cube->across), 8192) : width,
                            .scale = unit / per_value,
                            .version = image->version};
    made.height = cube ? made.width / 2 : height;
    made.levels = ilogb(made.width) + 1;
    made.texels = malloc(sizeof(uint32_t) * ((size_t)made.width * made.height / 2 * 3 + 64));
    if (!made.texels) return es_out_of_memory(error);
    const es_mat3 to_texels = es_compose(es_scaling((es_vec3){per_value, per_value, per_value}), to_rec709);
    convert(&(conversion){pixels->rgb, width, cube, to_texels, &made, 0, made.texels, NULL});
    const es_bytes floats = {(const uint8_t *)pixels->rgb, 3 * sizeof(float) * width * height};
    es_record_add(made.record, pixels->name, es_digest_of(pixels->file.data ? pixels->file : floats));
    free(image->texels);
    *image = made;
    image->version++;
    return ES_OK;
}

void es_skybox_image_clear(es_skybox_image *image) {
    free(image->texels);
    *image = (es_skybox_image){.version = image->version + 1};
}
