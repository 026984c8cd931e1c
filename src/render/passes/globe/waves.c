#include "render/passes/globe/waves.h"

#include "base/random.h"

enum { WAVES = 64 };
static const double LONGEST_M = 60, SHORTEST_M = 0.15;

void es_waves_bind(es_gpu *gpu, const es_scene *scene) {
    const es_scene_body *home = scene->home;
    /* Axes that hold still over a degree of ground, so that the waves stay put under a moving eye. */
    const es_vec3 up = es_direction(round(scene->eye.longitude / ES_DEGREE) * ES_DEGREE,
                                    round(scene->eye.latitude / ES_DEGREE) * ES_DEGREE);
    const es_vec3 downwind = es_turn(es_perpendicular(up), up, 0.6);
    const double gravity = home->body->gm_m3_s2 / es_square(home->body->radii_m.x);
    const double seconds = es_days_since_j2000(scene->pose.observer.at) * ES_DAY_S;
    es_random random = {.seed = 7};
    float waves[WAVES][4];
    for (int index = 0; index < WAVES; index++) {
        const double rank = (index + es_random_between(&random, 0, 1)) / WAVES;
        const double number = ES_TAU / (LONGEST_M * pow(SHORTEST_M / LONGEST_M, rank));
        const double spread = 1.1 + 0.7 * rank; /* ripples run every way; swell runs with the wind */
        const es_vec3 vector =
            es_scale(es_turn(downwind, up, es_random_between(&random, -spread, spread)), number);
        const double phase = es_dot(vector, home->eye_m) - sqrt(gravity * number) * seconds +
                             es_random_between(&random, 0, ES_TAU);
        waves[index][0] = (float)vector.x;
        waves[index][1] = (float)vector.y;
        waves[index][2] = (float)vector.z;
        waves[index][3] = (float)fmod(phase, ES_TAU);
    }
    es_set_vec4s(gpu, "waves", waves[0], WAVES);
}
