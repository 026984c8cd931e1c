/* One instant as the eye has it: who is where and how lit, in doubles, with the eye already subtracted. */
#ifndef ES_SCENE_SCENE_H
#define ES_SCENE_SCENE_H

#include "atmosphere/air.h"
#include "base/quality.h"
#include "camera/projection.h"
#include "rig/pose.h"
#include "scene/sight_memory.h"
#include "terrain/patches/patch_cache.h"

enum { ES_MOST_OCCLUDERS = 4 };

/* A body that hides some of the star from some part of another. In the shadowed body's axes. */
typedef struct es_occluder {
    int body;
    es_vec3 centre_m;
    double radius_m;
} es_occluder;

/* A distant source as one body has it, above any air and outside any shadow. In that body's axes. */
typedef struct es_light {
    es_vec3 direction; /* unit, toward the source */
    double angular_radius;
    es_rgb lux;
} es_light;

/* A body that spans less than this is drawn only as a point. */
#define ES_POINT_DIAMETER_PX (1.0 / 3)

typedef struct es_scene_body {
    int index; /* in its system */
    const es_body *body;
    es_sight sight;
    double angular_radius; /* of a sphere round the body, its air and its rings */
    double diameter_px;    /* of that sphere, on the lens's axis */
    bool resolved;
    es_rgb lux; /* at the eye, above the air, with eclipses */

    /* The rest is set only for the anchor and for what is resolved. */
    es_mat3 icrf_to_body;
    es_mat3 camera_to_body; /* for apparent, airless directions */
    es_vec3 eye_m;          /* in the body's axes */
    es_light star;
    es_light neighbour; /* from the brightest one: moonlight on the Earth, earthshine on the Moon */
    int neighbour_body; /* its slot; 0 for none */
    bool two_suns;      /* that light is instead the other star's of a pair, and has no slot here */
    int occluder_count;
    es_occluder occluders[ES_MOST_OCCLUDERS];
} es_scene_body;

/* Start it zeroed, build it any number of times, and release it. The pose's system and the environment must
 * outlive it. Bodies are known by their slots. A slot is a body's index in its system, but for a swarm's
 * members, which follow the rest. */
typedef struct es_scene {
    es_pose pose;
    es_projection projection;
    const es_environment *environment;
    es_quality quality;
    bool still;        /* a photograph, which must not depend on what was drawn before it */
    bool pending;      /* some minor body is missing or roughly placed, until more data has come */
    double resolution; /* the projection's pixels for each of the display's; 1 unless the renderer sets it */
    double open_s, shutter_s; /* how long the shutter has been open, and will be; the renderer sets them */
    double faintest_vmag;     /* of the stars to draw, where the renderer sets it; else NAN */

    int body_count, body_capacity;
    es_scene_body *bodies;
    int *far_to_near;
    const es_scene_body *anchor;
    const es_scene_body *star; /* the light that gives the anchor most */

    /* The anchor, when the eye is within half a radius of it: the body whose air the eye looks through. */
    const es_scene_body *home;
    es_place eye; /* over the anchor */
    bool in_air;  /* the home has air, which is `air` */
    es_air air;
    es_patch_cache *patches; /* from es_scene_use_cache where the home shows relief, which is `terrain` */
    es_terrain terrain;
    const struct es_cloud_field *cloud_field; /* from there too, or NULL */
    double cloud_blur_px;                     /* how far those move while the shutter is open */

    /* A bare body that is passing over the star, or NULL. The star is sorted after it and masked by it, since
     * a pixel's coverage would leak sunlight round its edge. */
    const es_scene_body *eclipser;
    double star_seen; /* the share of the star's light that it leaves */
} es_scene;

es_status es_scene_build(es_scene *scene, const es_pose *pose, const es_projection *projection,
                         const es_environment *environment, es_quality quality, es_error *error);

/* The same for the live view, which takes far points from `memory`, unless that is NULL, while they have not
 * moved. */
es_status es_scene_build_live(es_scene *scene, const es_pose *pose, const es_projection *projection,
                              const es_environment *environment, es_quality quality, es_sight_memory *memory,
                              es_error *error);

/* The same instant through another projection, without finding the bodies again. */
es_status es_scene_reframe(es_scene *scene, const es_scene *whole, const es_projection *projection,
                           es_error *error);

void es_scene_release(es_scene *scene);

/* Of a body of the system, by its index; -1 for a swarm's member that is only a point. */
int es_scene_slot(const es_scene *scene, int index);

/* The star's light at a distance, above any air. */
es_rgb es_star_lux(const es_scene *scene, double distance_m);

/* The zenith over the anchor, on ICRF axes. */
es_vec3 es_scene_up(const es_scene *scene);

/* How far the home's smooth ground or its sea is raised above its ellipsoid. */
double es_scene_ground_height_m(const es_scene *scene);

/* The altitude below which the home hides all of the sky; -90 degrees without one. */
double es_scene_lowest_sky(const es_scene *scene);

/* The altitude above which there is none of the home's smooth ground or sea. */
double es_scene_highest_level_ground(const es_scene *scene);

/* Refraction of a unit ICRF direction, from airless to seen and back. */
es_vec3 es_scene_bend(const es_scene *scene, es_vec3 apparent);
es_vec3 es_scene_unbend(const es_scene *scene, es_vec3 seen);

/* Takes seen rays to airless ones, both in camera axes, within about `radius` of an airless direction. */
es_mat3 es_scene_unbending(const es_scene *scene, es_vec3 apparent, double radius);

/* The refracted ICRF direction that a pixel position shows. */
es_vec3 es_scene_ray(const es_scene *scene, double x, double y);

/* The astrometric ICRS direction that a pixel position shows: refraction and aberration are taken out. */
es_vec3 es_scene_astrometric(const es_scene *scene, double x, double y);

/* Where an apparent, airless ICRF direction falls in the frame, after refraction. */
bool es_scene_project(const es_scene *scene, es_vec3 apparent, es_image_point *point);

/* Whether none of the home lies within `radius` of a refracted direction, taking its skyline as straight. */
bool es_scene_clear_of_home(const es_scene *scene, es_vec3 seen, double radius);

/* The share of a disc's light that passes nearer bodies and the air. `seen` is its refracted direction. */
es_rgb es_scene_share_at_lens(const es_scene *scene, es_vec3 seen, double radius, double distance_m);

/* A body's light at the lens: after eclipses, the bodies and ground in front of it, and the air. */
es_rgb es_scene_light_at_lens(const es_scene *scene, int body);

#endif
