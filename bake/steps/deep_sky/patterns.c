/* Constellations and asterisms, as directions that can be found and aimed at. */
#include <stdio.h>
#include <string.h>

#include "astro/catalogue/constellations.h"
#include "deep_sky.h"

enum { MOST_CORNERS = 256, RANK = 3 };

/* Nearly the smallest circle round the features with this id, by stepping toward the furthest corner. */
static void add_pattern(table_writer *objects, const cJSON *drawings, const char *id, const char *code,
                        const char *kind) {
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
    add_direction(objects, es_id_of_deep_sky(code), es_unit(middle), NAN, 2 * radius, kind);
}

static void add_constellations(table_writer *objects, table_writer *names) {
    cJSON *drawings = bake_read_json(CELESTIAL "constellations.lines.json");
    for (const es_constellation *c = es_constellations; c < es_constellations + ES_CONSTELLATIONS; c++) {
        char code[ES_NAME_TEXT], texts[2 * ES_NAME_TEXT];
        snprintf(code, sizeof code, "CON-%s", c->abbreviation);
        snprintf(texts, sizeof texts, "%s|%s constellation%s", c->name, c->name,
                 strcmp(c->name, "Crux") ? "" : "|Southern Cross");
        add_pattern(objects, drawings, c->abbreviation, code, "constellation");
        add_names(names, es_id_of_deep_sky(code), texts, RANK);
    }
    cJSON_Delete(drawings);
}

void add_star_patterns(table_writer *objects, table_writer *names) {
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
    add_constellations(objects, names);
    cJSON *drawings = bake_read_json(CELESTIAL "asterisms.json");
    for (int i = 0; i < ES_COUNT(asterisms); i++) {
        add_pattern(objects, drawings, asterisms[i][0], asterisms[i][1], "asterism");
        add_names(names, es_id_of_deep_sky(asterisms[i][1]), asterisms[i][2], RANK);
    }
    cJSON_Delete(drawings);
}
