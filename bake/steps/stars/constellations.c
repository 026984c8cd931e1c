/* The constellations' figures and bounds. */
#include <stdlib.h>
#include <string.h>

#include "astro/catalogue/constellations.h"
#include "stars.h"

static uint32_t constellation_index(const char *abbreviation) {
    const es_constellation *constellation = es_constellation_abbreviated(abbreviation);
    if (!constellation) bake_fail("there is no constellation \"%s\"", abbreviation);
    return (uint32_t)(constellation - es_constellations);
}

/* A figure's corner is given as a direction: this is the brightest star there. */
static es_state star_toward(const star_list *stars, es_vec3 direction) {
    const star *best = NULL;
    for (const star *s = stars->stars; s < stars->stars + ES_HIPPARCOS_NUMBERS; s++)
        if (s->id && s->vmag < 8 && es_dot(s->direction, direction) > cos(0.02 * ES_DEGREE) &&
            (!best || s->vmag < best->vmag))
            best = s;
    if (!best)
        bake_fail("a figure has no star at %.4f, %.4f", es_longitude(direction) / ES_DEGREE,
                  es_latitude(direction) / ES_DEGREE);
    const double distance_m = ES_AU_M / best->parallax;
    return (es_state){
        es_scale(best->direction, distance_m),
        es_add_scaled(es_scale(best->motion, distance_m / ES_YEAR_S), best->direction, best->radial_m_s)};
}

static void add_strokes(table_writer *table, const star_list *stars, const cJSON *strokes) {
    for (const cJSON *stroke = strokes->child; stroke; stroke = stroke->next)
        for (const cJSON *corner = stroke->child; corner && corner->next; corner = corner->next)
            *(es_figure_line *)growing_add(&table->rows, sizeof(es_figure_line)) = (es_figure_line){
                star_toward(stars, pair_direction(corner)), star_toward(stars, pair_direction(corner->next))};
}

static void write_figures(const star_list *stars) {
    cJSON *lines = bake_read_json(CELESTIAL "constellations.lines.json");
    cJSON *names = bake_read_json(CELESTIAL "constellations.json");
    table_writer table = {.group_size = sizeof(es_figure), .row_size = sizeof(es_figure_line)};
    const cJSON *name = cJSON_GetArrayItem(cJSON_GetObjectItem(names, "features"), 0), *drawing;
    cJSON_ArrayForEach(drawing, cJSON_GetObjectItem(lines, "features")) {
        const char *id = json_member_text(drawing, "id");
        if (!name || strcmp(json_member_text(name, "id"), id) != 0) bake_fail("%s's name is out of step", id);
        const uint32_t first = (uint32_t)(table.rows.size / table.row_size);
        add_strokes(&table, stars, feature_coordinates(drawing));
        *(es_figure *)growing_add(&table.groups, sizeof(es_figure)) = (es_figure){
            feature_direction(name), constellation_index(id),
            (uint32_t)strtoul(json_member_text(cJSON_GetObjectItem(name, "properties"), "rank"), NULL, 10),
            first, (uint32_t)(table.rows.size / table.row_size) - first};
        name = name->next;
    }
    table_write(&table, ES_FIGURES_FILE, BAKE_LATER);
    cJSON_Delete(lines);
    cJSON_Delete(names);
}

/* Each border is a count, that many pairs of hours and degrees, and then "2 AQL AQR". */
static void write_borders(void) {
    char *text = bake_read_text("stellarium-data/data/constellation_boundaries.dat"), *at = text;
    table_writer table = {.row_size = sizeof(es_border)};
    for (long corners; (corners = strtol(at, &at, 10)) > 0;) {
        es_vec3 from = {0};
        for (long corner = 0; corner < corners; corner++) {
            const double hours = strtod(at, &at), degrees = strtod(at, &at);
            const es_vec3 to = es_direction(hours * 15 * ES_DEGREE, degrees * ES_DEGREE);
            if (corner)
                *(es_border *)growing_add(&table.rows, sizeof(es_border)) = (es_border){
                    {(float)from.x, (float)from.y, (float)from.z}, {(float)to.x, (float)to.y, (float)to.z}};
            from = to;
        }
        for (long sides = strtol(at, &at, 10); sides > 0; sides--) {
            at += strspn(at, " \r\n");
            at += strcspn(at, " \r\n");
        }
    }
    if (at[strspn(at, " \r\n")]) bake_fail("constellation_boundaries.dat makes no sense at \"%.20s\"", at);
    table_write(&table, ES_BORDERS_FILE, BAKE_LATER);
    free(text);
}

/* "-82:30" or "13:40:00". */
static double read_sexagesimal(char **at) {
    const double whole = strtod(*at, at);
    double rest = 0, unit = 1;
    while (**at == ':') rest += strtod(*at + 1, at) * (unit /= 60);
    return whole + copysign(rest, whole);
}

static void write_spans(void) {
    char *text = bake_read_text("stellarium-data/data/constellations_spans.dat"), *cursor = text;
    table_writer table = {.row_size = sizeof(es_span_row)};
    for (char *line; (line = next_line(&cursor));) {
        es_span_row *row = growing_add(&table.rows, sizeof *row);
        row->west = read_sexagesimal(&line) * 15 * ES_DEGREE;
        row->east = read_sexagesimal(&line) * 15 * ES_DEGREE;
        row->south = read_sexagesimal(&line) * ES_DEGREE;
        row->constellation = constellation_index(line + strspn(line, " "));
    }
    table_write(&table, ES_SPANS_FILE, BAKE_LATER);
    free(text);
}

void write_constellations(const star_list *stars) {
    write_figures(stars);
    write_borders();
    write_spans();
}
