#include "support/overlay.h"

#include <string.h>

#include "support/expect.h"

es_scene scene;
es_overlay overlay;

const es_observatory *build(const es_observatory *observatory) {
    const es_pose pose = es_observatory_pose(observatory, observatory->settings.time);
    const es_projection projection = es_settings_projection(&observatory->settings);
    expect_ok(es_scene_build(&scene, &pose, &projection, &observatory->settings.environment, ES_QUALITY_HIGH,
                             &error));
    expect_ok(es_overlay_build(&overlay, observatory, &scene, &error));
    return observatory;
}

es_image_point place_of(es_vec3 apparent) {
    es_image_point point;
    assert_true(es_scene_project(&scene, es_unit(apparent), &point));
    return point;
}

double distance_to(const es_strokes *strokes, es_image_point point) {
    double least = INFINITY;
    for (const es_stroke *line = strokes->items; line && line < strokes->items + strokes->count; line++) {
        const es_vec3 run = {line->end_x - line->x, line->end_y - line->y, 0},
                      out = {point.x - line->x, point.y - line->y, 0};
        least = fmin(
            least, es_length(es_add_scaled(out, run, -es_clamp(es_dot(out, run) / es_dot(run, run), 0, 1))));
    }
    return least;
}

const es_label *label_of(const char *text) {
    for (int i = 0; i < overlay.labels.count; i++)
        if (strcmp(overlay.labels.items[i].text, text) == 0) return &overlay.labels.items[i];
    return NULL;
}
