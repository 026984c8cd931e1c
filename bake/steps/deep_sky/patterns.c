/* Constellations and asterisms, as directions that can be found and aimed at. */
#include <stdio.h>
#include <string.h>

#include "astro/catalogue/constellations.h"
#include "deep_sky.h"

enum { MOST_CORNERS = 256 };

/* Nearly the smallest circle round the features with this id, by stepping toward the furthest corner. */
static sky_object *add_pattern(catalogue *all, const cJSON *drawings, const char *id, const char *code,
                               es_deep_sky_kind kind) {
    es_vec3 corners[MOST_CORNERS], middle = {0};
    int count = 0;
    const cJSON *drawing, *stroke, *corner;
    cJSON_ArrayForEach(drawing, cJSON_GetObjectItem(drawings, "features")) {
        if (strcmp(json_member_text(drawing, "id"), id) != 0) continue;
        cJSON_ArrayForEach(stroke, feature_coordinates(drawing)) {
            for (corner = stroke->child; corner && count < MOST_CORNERS; corner = corner->next)
                corners[count++] = pair_direction(corner);
        }
    }
    if (!count) bake_fail("there is no figure of %s", id);
    double radius = 0;
    for (int step = 1; step <= 400; step++) {
        const es_vec3 *furthest = corners;
        for (int i = 1; i < count; i++)
            if (es_dot(corners[i], middle) < es_dot(*furthest, middle)) furthest = &corners[i];
        radius = es_angle(*furthest, middle);
        middle = es_add_scaled(middle, es_sub(*furthest, middle), 1.0 / step);
    }
    sky_object *pattern = add_object(all, kind, es_unit(middle));
    pattern->row.size = (float)(2 * radius);
    designate(pattern, OWN, code);
    return pattern;
}

static void add_constellations(catalogue *all) {
    cJSON *drawings = bake_read_json(CELESTIAL "constellations.lines.json");
    for (const es_constellation *c = es_constellations; c < es_constellations + ES_CONSTELLATIONS; c++) {
        char code[ES_NAME_TEXT], texts[2 * ES_NAME_TEXT];
        snprintf(code, sizeof code, "CON-%s", c->abbreviation);
        snprintf(texts, sizeof texts, "%s|%s constellation%s", c->name, c->name,
                 strcmp(c->name, "Crux") ? "" : "|Southern Cross");
        name_object(add_pattern(all, drawings, c->abbreviation, code, ES_CONSTELLATION), texts);
    }
    cJSON_Delete(drawings);
}

void add_star_patterns(catalogue *all) {
    static const char *const asterisms[][3] = {{"BigDipper", "AST-PLOUGH", "Big Dipper|Plough"},
                                               {"LittleDipper", "AST-DIPPER", "Little Dipper"},
                                               {"Belt", "AST-BELT", "Orion's Belt"},
                                               {"SummerTriangle", "AST-SUMMER", "Summer Triangle"},
                                               {"WinterTriangle", "AST-WINTER", "Winter Triangle"},
                                               {"WinterHexagon", "AST-HEX", "Winter Hexagon"},
                                               {"NorthernCross", "AST-NCROSS", "Northern Cross"},
                                               {"FalseCross", "AST-FCROSS", "False Cross"},
                                               {"PegasusSquare", "AST-SQUARE", "Great Square of Pegasus"},
                                               {"Teapot", "AST-TEAPOT", "Teapot"},
                                               {"TheSickle", "AST-SICKLE", "Sickle"},
                                               {"Keystone", "AST-KEY", "Keystone"}};
    add_constellations(all);
    cJSON *drawings = bake_read_json(CELESTIAL "asterisms.json");
    for (int i = 0; i < ES_COUNT(asterisms); i++)
        name_object(add_pattern(all, drawings, asterisms[i][0], asterisms[i][1], ES_ASTERISM),
                    asterisms[i][2]);
    cJSON_Delete(drawings);
}
