/* The little of GLES 3.0 that the passes need. Only this folder calls GL, and no state is left implicit: each
 * draw says where it goes and how it blends. */
#ifndef ES_GPU_GPU_H
#define ES_GPU_GPU_H

#include <stdbool.h>
#include <stddef.h>

#include "base/box.h"
#include "base/colour.h"
#include "base/vector.h"
#include "earthshine/status.h"

/* Texels are given as bytes, as one packed word (RGB10, RGB9E5), or as floats for both float widths. */
typedef enum es_texel_format {
    ES_R8,
    ES_RGBA8,
    ES_SRGBA8,
    ES_RGB10,
    ES_RGB9E5,
    ES_RGB16F,
    ES_RGB32F,
    ES_RGBA16F,
    ES_RGBA32F,
    ES_RGBA32UI,
} es_texel_format;

/* How a drawn colour S, with alpha a, joins the target's T, with alpha b. */
typedef enum es_blend {
    ES_REPLACE,
    ES_REPLACE_ALPHA,  /* T, and alpha a */
    ES_ADD,            /* S + T */
    ES_OVER,           /* S + T (1 - a), and the same in alpha */
    ES_OVER_ZEROING,   /* S + T (1 - a), and alpha 0 */
    ES_OVER_KEEPING,   /* S + T (1 - a), and alpha b */
    ES_UNDER,          /* S (1 - b) + T */
    ES_MIX,            /* S a + T (1 - a) */
    ES_ERASE,          /* T (1 - a) */
    ES_FILTER,         /* S + T a, and alpha b */
    ES_FILTER_COVERED, /* S b + T a, and alpha b */
    ES_AVERAGE,        /* S w + T (1 - w), where w is the draw's `weight` */
} es_blend;

typedef struct es_program es_program;

/* It owns every GL object made through it, and deletes what is left of them when it closes. The first failure
 * sticks in `error` and later draws do nothing, so a frame is checked once, at its end. */
typedef struct es_gpu {
    const char *driver;
    es_texel_format light_format; /* ES_RGBA32F where that can be blended and filtered, else ES_RGBA16F */
    int largest_texture;
    double pixels_a_frame; /* the most that work spread over frames should draw in one */
    bool is_slow;          /* it draws in software, so a draft is worth more shortcuts */
    es_error error;
    bool may_withhold; /* a frame that needs a new shader, while the driver compiles it on another thread */
    unsigned frame;    /* how many have been finished */

    /* Told the name of each pass that has just been issued. A benchmark waits and reads its clock here. */
    void (*on_pass)(void *user, const char *name);
    void *on_pass_user;

    /* The rest is private to this folder. */
    es_program *programs, *current;
    struct es_gl_object *objects;
    int object_count, object_capacity;
    unsigned empty_vertex_array;
    bool is_llvmpipe, compiles_aside;
    struct es_gl_state {
        unsigned framebuffer;
        int width, height; /* of the viewport; 0 when the framebuffer is unknown too */
        es_blend blend;
        bool clipped, depth_tested;
    } state;
} es_gpu;

/* Needs a current context. `half_float` behaves as if the 32-bit float extensions were missing. */
es_status es_gpu_open(es_gpu *gpu, bool half_float, es_error *error);
void es_gpu_close(es_gpu *gpu);

/* Call it whenever the host may have used the context. It sets all the state that drawing relies on, and
 * discards the host's pending errors. */
void es_gpu_begin_frame(es_gpu *gpu);
/* Returns and clears the first failure since the last call. */
es_status es_gpu_finish_frame(es_gpu *gpu, es_error *error);
void es_gpu_pass_done(es_gpu *gpu, const char *name);
/* Returns once all that has been issued is drawn. */
void es_gpu_wait(void);

/* Makes running out of memory the frame's failure, unless it has one. */
void es_gpu_out_of_memory(es_gpu *gpu);
/* The same with ES_PENDING: no more of it is drawn, and it is to be tried again. */
void es_gpu_withhold(es_gpu *gpu);
/* False while any is still being compiled. Call it between frames. */
bool es_gpu_poll_shaders(es_gpu *gpu);

/* Textures. */

typedef enum es_texture_kind { ES_TEXTURE_2D, ES_TEXTURE_3D, ES_TEXTURE_CUBE } es_texture_kind;
enum { ES_REPEAT_X = 1, ES_REPEAT_Y = 2, ES_REPEAT_Z = 4 };

/* Zero is an empty one. It is filtered linearly where its format allows, and clamped at the edges that do not
 * repeat. */
typedef struct es_texture {
    unsigned id;
    es_texture_kind kind;
    int width, height, depth; /* a depth only in three dimensions */
    int levels;               /* 0 means 1 */
    es_texel_format format;
    unsigned repeats;
} es_texture;

/* Gives it the shape of `wanted`, keeping its storage if it has that shape already. */
void es_texture_ensure(es_gpu *gpu, es_texture *texture, es_texture wanted);
/* A whole level; for a cube, its six faces one after another. */
void es_texture_write(const es_texture *texture, int level, const void *texels);
/* Part of the first level. */
void es_texture_write_box(const es_texture *texture, es_pixel_box box, const void *texels);
/* Makes the other levels from the first. */
void es_texture_make_levels(const es_texture *texture);
/* A whole one-level table from RGBA floats, stored in `light_format`. */
void es_texture_of_floats(es_gpu *gpu, es_texture *texture, int width, int height, const float *rgba);
void es_texture_release(es_gpu *gpu, es_texture *texture);

/* How many levels take a side down to one texel. */
static inline int es_full_levels(int side) {
    return ilogb(side) + 1;
}

/* Something to draw into. Zero is an empty one. */
typedef struct es_target {
    es_texture colour;
    unsigned framebuffer, depth_buffer;
} es_target;

/* A framebuffer of the host's. */
static inline es_target es_host_target(unsigned framebuffer, int width, int height) {
    return (es_target){.colour = {.width = width, .height = height}, .framebuffer = framebuffer};
}

static inline es_pixel_box es_target_box(const es_target *target) {
    return (es_pixel_box){0, 0, target->colour.width, target->colour.height};
}

void es_target_ensure(es_gpu *gpu, es_target *target, int width, int height, es_texel_format format);
/* Call after es_target_ensure. Meshes drawn into such a target are depth tested, and their backs culled. */
void es_target_ensure_depth(es_gpu *gpu, es_target *target);
/* To zero and to the farthest depth, in `clip` or, with NULL, everywhere. It may change the program. */
void es_target_clear(es_gpu *gpu, const es_target *target, const es_pixel_box *clip);
/* Leaves it bound with its viewport, as a host expects of the framebuffer that it gave. */
void es_target_bind(es_gpu *gpu, const es_target *target);
void es_target_release(es_gpu *gpu, es_target *target);

/* Waits for the GPU. Four bytes a pixel from an ES_RGBA8 target, and otherwise four floats. */
void es_target_read(es_gpu *gpu, const es_target *target, es_pixel_box box, void *pixels);

/* An ES_RGBA8 target's pixels, read without waiting. Zero is an idle one. */
typedef struct es_readback {
    unsigned buffer;
    void *fence; /* while they are on their way */
    size_t bytes;
} es_readback;

/* Drops any that was on its way. False if the driver gives no fence. */
bool es_readback_begin(es_gpu *gpu, es_readback *readback, const es_target *target);
/* True once, when `pixels` has been filled. */
bool es_readback_arrived(es_readback *readback, void *pixels);
void es_readback_cancel(es_readback *readback);

/* Programs. */

/* Makes a program current, compiling it on first use. Shaders are named by file, and a NULL `vertex` covers
 * the target. They begin without a version or a precision, and may `#include "name.glsl"`, each file counting
 * once. `defines` is "NAME NAME=VALUE ...". The names must be literals. Software drivers run both sides of a
 * branch, so prefer a define to a uniform for anything costly. */
void es_gpu_use(es_gpu *gpu, const char *vertex, const char *fragment, const char *defines);

/* Uniforms of the current program, by a name that must be a string literal. One that this variant does not
 * use is ignored, and one that its shaders do not declare fails the frame. */
void es_set_int(es_gpu *gpu, const char *name, int value);
void es_set_float(es_gpu *gpu, const char *name, double value);
void es_set_vec2(es_gpu *gpu, const char *name, double x, double y);
void es_set_vec3(es_gpu *gpu, const char *name, es_vec3 value);
void es_set_rgb(es_gpu *gpu, const char *name, es_rgb value);
void es_set_vec4(es_gpu *gpu, const char *name, double x, double y, double z, double w);
void es_set_vec4s(es_gpu *gpu, const char *name, const float *values, int count);
void es_set_mat3(es_gpu *gpu, const char *name, es_mat3 value);
void es_set_texture(es_gpu *gpu, const char *name, const es_texture *texture);

/* Drawing, with the current program. */

typedef struct es_draw {
    const es_target *target;
    es_blend blend;
    const es_pixel_box *clip; /* or NULL for all of the target */
    double weight;            /* for ES_AVERAGE */
} es_draw;

/* For a vertex shader that covers the target. */
void es_gpu_fill(es_gpu *gpu, es_draw draw);

enum { ES_MOST_ATTRIBUTES = 4 };

/* An item's floats, by the location of the shader's input. */
typedef struct es_item_layout {
    size_t bytes;
    struct {
        int floats;
        size_t offset;
    } attributes[ES_MOST_ATTRIBUTES];
} es_item_layout;

/* A list of vertices or instances. Zero is an empty one. */
typedef struct es_mesh {
    unsigned vertex_array, item_buffer, index_buffer;
    const es_item_layout *layout;
    int index_count;
} es_mesh;

/* For this frame's draws. `layout` must outlive it. */
void es_mesh_write(es_gpu *gpu, es_mesh *mesh, const es_item_layout *layout, const void *items, int count);
void es_mesh_write_indices(es_gpu *gpu, es_mesh *mesh, const unsigned short *indices, int count);

typedef enum es_primitive { ES_POINTS, ES_TRIANGLES, ES_TRIANGLE_STRIP } es_primitive;

/* With `corners` of 0 each item is a vertex. Otherwise it is an instance of that many, told apart by
 * gl_VertexID. */
void es_gpu_draw_items(es_gpu *gpu, es_draw draw, const es_mesh *mesh, es_primitive primitive, int corners,
                       int first, int count);

/* The mesh's indexed triangles, once for each item. */
void es_gpu_draw_instances(es_gpu *gpu, es_draw draw, es_mesh *mesh, const es_item_layout *layout,
                           const void *items, int count);

#endif
