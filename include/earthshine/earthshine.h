/* Earthshine: open a world, open a view on it, set the view's fields and draw. See docs/library.md.
 *
 * Text is UTF-8. Text that a function returns belongs to the view
 * and lasts until the next call on that view. A call that fails changes nothing. */
#ifndef EARTHSHINE_EARTHSHINE_H
#define EARTHSHINE_EARTHSHINE_H

#include <stdbool.h>
#include <stdint.h>

#include "earthshine/host.h"
#include "earthshine/status.h"
#include "earthshine/transport.h"
#include "earthshine/version.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Everything that there is to look at. One thread at a time may use it and its views. */
typedef struct es_world es_world;

/* The host is copied. */
ES_API es_status es_world_open(const es_host *host, es_world **world, es_error *error);
/* Accepts NULL. */
ES_API void es_world_close(es_world *world);
/* The seed of what is projected, for questions without one. It starts at 0; a view has its `seed` field. */
ES_API void es_world_set_seed(es_world *world, uint64_t seed);
/* The same for the version of the rules that make worlds. It starts at the newest. */
ES_API es_status es_world_set_generator(es_world *world, int generator, es_error *error);
/* Of the seed, the simulation clock and the measured data. The same on every machine. */
ES_API uint64_t es_world_hash(const es_world *world);

/* A JPL SPK file (.bsp) that takes the place of the pack's for the bodies and dates that it covers. Files
 * stack: where two cover the same, the later wins. The bytes must outlive the world. On failure the world is
 * as it was. */
ES_API es_status es_world_use_ephemeris(es_world *world, es_bytes spk, es_error *error);

/* A camera on a world, with its own clock. Nothing done to a view changes the world. */
typedef struct es_view es_view;

/* Opens on the Earth, now. No GL is needed until the first draw. The world must outlive the view. */
ES_API es_status es_view_open(const es_world *world, es_view **view, es_error *error);
/* If the view has drawn, its GL context must be current. Accepts NULL. */
ES_API void es_view_close(es_view *view);

/* Fields, by key or short name and as text: "lens.focal", "50". es_view_fields lists them. */
ES_API es_status es_view_set(es_view *view, const char *key, const char *value, es_error *error);
/* Several that are solved together, from a JSON object: {"site": "Paris", "time": "2025-03-08 20:30"}. */
ES_API es_status es_view_set_json(es_view *view, const char *json, es_error *error);
/* NULL for a key that holds no value. */
ES_API const char *es_view_get(es_view *view, const char *key);
/* JSON: every field's value by its key, and a list that describes every field. */
ES_API const char *es_view_values(es_view *view);
ES_API const char *es_view_fields(es_view *view);
/* JSON: what follows from the fields, such as the subject's name, its range and the lens's readings. */
ES_API const char *es_view_status(es_view *view);

/* Steps through the edits made by es_view_set and es_view_set_json. False when there is none left. */
ES_API bool es_view_undo(es_view *view);
ES_API bool es_view_redo(es_view *view);
/* Makes the present fields the ones that undo stops at. */
ES_API void es_view_forget_edits(es_view *view);

/* Opens a link or a picture's JSON, with the clock paused if it holds a time. Viewer fields stay. */
ES_API es_status es_view_open_picture(es_view *view, const char *text, es_error *error);
/* The present picture: "?shot=2&...", or JSON. */
ES_API const char *es_view_link(es_view *view);
ES_API const char *es_view_json(es_view *view);
/* JSON lists of {"id", "label", "link", "picture"}: the included pictures, and those of a user's file. */
ES_API const char *es_view_presets(es_view *view);
ES_API es_status es_view_read_library(es_view *view, const char *text, const char **pictures,
                                      es_error *error);

/* The primary (slot 0) or secondary (1) skybox, which the view copies: 3 floats a pixel with the top row
 * first, or NULL for none. docs/skyboxes.md gives the layouts. */
ES_API es_status es_view_set_skybox(es_view *view, int slot, int width, int height, const float *rgb,
                                    es_error *error);
/* The same from the bytes of a Radiance .hdr file. */
ES_API es_status es_view_read_skybox(es_view *view, int slot, es_bytes file, es_error *error);
/* A .cube table in place of the tone curve, until that is next set. No bytes remove it. `name` is for
 * messages. */
ES_API es_status es_view_read_cube(es_view *view, const char *name, es_bytes file, es_error *error);
/* An SRTM tile, whose name gives its place, as in N47E015.hgt. The bytes must outlive the view. */
ES_API es_status es_view_add_heights(es_view *view, const char *name, es_bytes file, es_error *error);

/* Moves the clock, any camera motion and the meter's adaptation on by real time. */
ES_API void es_view_advance(es_view *view, double seconds);
/* False while another draw would give the same frame. A view that stops moving goes on wanting frames, each
 * of them brief, until it shows the photograph at high quality. */
ES_API bool es_view_wants_frame(const es_view *view);
/* Draws into a framebuffer of the current GLES 3.0 context, at the `size` field times `render_scale`.
 * ES_PENDING means that the frame was drawn, and will be sharper when the host has fetched more. */
ES_API es_status es_view_draw(es_view *view, unsigned framebuffer, es_error *error);
/* The context was lost: the next draw builds everything again. */
ES_API void es_view_forget_graphics(es_view *view);

/* A finished photograph at any size, with the top row first: 4 bytes a pixel as displayed, or 4 floats a
 * pixel of the stage that the `view` field names (radiance in cd/m2, unless it is set). Needs a current
 * context. */
ES_API es_status es_view_photograph(es_view *view, int width, int height, uint8_t *rgba, es_error *error);
ES_API es_status es_view_photograph_floats(es_view *view, int width, int height, float *rgba,
                                           es_error *error);

/* The photographic clock runs at `rate` seconds a second: 0 pauses it. Set it with the `time` field. */
ES_API void es_view_set_clock_rate(es_view *view, double rate);
/* Back to the world's own clock, running. */
ES_API void es_view_reset_clock(es_view *view);
/* Previews the hours of the day over that clock. It lasts as long as the view. */
ES_API es_transport *es_view_transport(es_view *view);

/* Acts. Pixels are those of the `size` field, from the top left corner. Each act ends any motion. */

/* Moves the picture by the pixels dragged: round the subject in orbit, turning the head on the ground. */
ES_API void es_view_drag(es_view *view, double right_px, double down_px);
/* Turns the head in either arm. */
ES_API void es_view_look(es_view *view, double right_px, double down_px);
/* Multiplies the distance in orbit, or the height on the ground, within that arm's range. */
ES_API void es_view_dolly(es_view *view, double factor);
/* Travels to a name or an address and frames it. No time makes it a cut. */
ES_API es_status es_view_fly_to(es_view *view, const char *name, double seconds, es_error *error);
/* Faces the subject from where all of it shows, with its target if it has one. From the ground it rises. */
ES_API es_status es_view_frame(es_view *view, double seconds, es_error *error);
/* es_view_set_json, but the camera eases there: {"phase": "crescent"}, {"fill": 0.9}, {"site": "summit"}.
 * Fields and links give the journey's end at once. */
ES_API es_status es_view_travel(es_view *view, const char *json, double seconds, es_error *error);
/* The keys that fly the ground arm, each from -1 to 1. They stay held until the next call. */
ES_API void es_view_walk(es_view *view, double ahead, double right, double up, bool fast);
/* Ends any motion where it has come to. */
ES_API void es_view_stop(es_view *view);

/* JSON: {"name", "address", "kind", "projected", "x", "y"} of what a click there means, or null. A star or a
 * small body counts within `reach_px`. */
ES_API const char *es_view_pick(es_view *view, double x, double y, double reach_px);
/* JSON: a list of the last frame's labels, each the same with its "text", which marks what is projected, the
 * text's "left", "baseline", "width" and "em", and its "leader". A host that writes them itself turns
 * `overlay.text` off. */
ES_API const char *es_view_labels(es_view *view);

/* JSON: where something let go at the pointer would land, as {"site", "latitude_deg", "longitude_deg",
 * "curve"}, or null. The curve is a list of [x, y] from the pointer to the site. Overlays recede until the
 * drop has been cancelled or has landed. */
ES_API const char *es_view_aim_drop(es_view *view, double x, double y);
ES_API void es_view_cancel_drop(es_view *view);
/* Falls to anything that the `site` field takes, and ends level and facing the star. 8 seconds is usual. */
ES_API es_status es_view_drop(es_view *view, const char *site, double seconds, es_error *error);

/* The verbs that a language model may call. JSON: a list of {"name", "description", "inputSchema", "moves",
 * "reads_only"}. docs/mcp.md describes them. */
ES_API const char *es_view_verbs(es_view *view);
/* `arguments` is a JSON object, or NULL. `*result` is one too. A move returns as it begins. */
ES_API es_status es_view_call(es_view *view, const char *verb, const char *arguments, const char **result,
                              es_error *error);

/* Stages a shot over the viewer's choices, which releasing it brings back: a fixed exposure (NAN for none),
 * Enhanced's lighting in any mode, and the ACES look. */
ES_API void es_view_stage(es_view *view, double ev100, bool calibrated_light, bool aces);
ES_API void es_view_release_stage(es_view *view);

#ifdef __cplusplus
}
#endif

#endif
