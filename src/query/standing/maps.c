#include "query/standing/maps.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/number.h"

enum { PIECE_TEXT = 512 };

static void put(FILE *out, const char *format, ...) __attribute__((format(printf, 2, 3)));
static void put(FILE *out, const char *format, ...) {
    char piece[PIECE_TEXT];
    va_list arguments;
    va_start(arguments, format);
    es_vformat(piece, sizeof piece, format, arguments);
    va_end(arguments);
    fputs(piece, out);
}

/* Neither format can hold a control character as it is, and a name has no use for one. */
static void put_escaped(FILE *out, const char *text, bool in_xml) {
    for (const unsigned char *at = (const unsigned char *)text; *at; at++)
        if (strchr(in_xml ? "<>&" : "\"\\", *at))
            fprintf(out, in_xml ? "&#%d;" : "\\%c", *at);
        else
            fputc(*at < ' ' ? ' ' : *at, out);
}

static void put_element(FILE *out, const char *tag, const char *text) {
    fprintf(out, "<%s>", tag);
    put_escaped(out, text, true);
    fprintf(out, "</%s>", tag);
}

static void open_point(FILE *out, const char *tag, es_place place, const es_instant *at) {
    char utc[ES_TIME_TEXT];
    put(out, "<%s lat=\"%.6f\" lon=\"%.6f\"><ele>%.1f</ele>", tag, place.latitude / ES_DEGREE,
        fmin(place.longitude / ES_DEGREE, 179.999999), place.height_m);
    if (at) put_element(out, "time", es_time_rounded(*at, utc));
}

/* Maps expect a track in order of time, which for a rising is from far to near. */
static const es_stance *in_time_order(const es_standing *standing, int index) {
    return &standing->line[standing->rising ? standing->count - 1 - index : index];
}

static void write_gpx(FILE *out, const es_standing_question *asked, const es_standings *found) {
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
          "<gpx version=\"1.1\" creator=\"Earthshine\" xmlns=\"http://www.topografix.com/GPX/1/1\">\n",
          out);
    open_point(out, "wpt", es_marker_top(&asked->search.marker), NULL);
    put_element(out, "name", es_standing_landmark(asked));
    fputs("</wpt>\n", out);
    for (const es_standing *one = found->each; one < found->each + found->count; one++) {
        const es_standing_words words = es_standing_describe(asked, one);
        open_point(out, "wpt", one->best.ground, &one->best.at);
        put_element(out, "name", words.name);
        put_element(out, "desc", words.summary);
        fputs("</wpt>\n", out);
    }
    for (const es_standing *one = found->each; one < found->each + found->count; one++) {
        fputs("<trk>", out);
        put_element(out, "name", es_standing_describe(asked, one).name);
        fputs("<trkseg>\n", out);
        for (int i = 0; i < one->count; i++) {
            open_point(out, "trkpt", in_time_order(one, i)->ground, &in_time_order(one, i)->at);
            fputs("</trkpt>\n", out);
        }
        fputs("</trkseg></trk>\n", out);
    }
    fputs("</gpx>\n", out);
}

static void put_member(FILE *out, const char *key, const char *text) {
    fprintf(out, "\"%s\": \"", key);
    put_escaped(out, text, false);
    fputc('"', out);
}

/* Heights are left out, since GeoJSON's are above the ellipsoid and these are above sea level. Longitudes run
 * on from the landmark's, so that a line across the date line stays whole. */
static void put_position(FILE *out, es_place place, double near_longitude) {
    put(out, "[%.6f, %.6f]",
        (near_longitude + remainder(place.longitude - near_longitude, ES_TAU)) / ES_DEGREE,
        place.latitude / ES_DEGREE);
}

static void open_feature(FILE *out, const char *type) {
    fprintf(out, "{\"type\": \"Feature\", \"geometry\": {\"type\": \"%s\", \"coordinates\": ", type);
}

static void open_properties(FILE *out, const char *role, const char *name) {
    fprintf(out, "}, \"properties\": {\"role\": \"%s\", ", role);
    put_member(out, "name", name);
}

static void write_spot(FILE *out, const es_standing *one, const es_standing_words *words) {
    char utc[ES_TIME_TEXT];
    fputs(",\n", out);
    open_feature(out, "Point");
    put_position(out, one->best.ground, one->best.ground.longitude);
    open_properties(out, "spot", words->name);
    put(out,
        ", \"time\": \"%s\", \"elevation_m\": %.1f, \"distance_km\": %.3f, \"water\": %s, \"blocked\": %s, ",
        es_time_rounded(one->best.at, utc), one->best.ground.height_m, one->best.top.distance_m / 1000,
        one->in_water ? "true" : "false", one->blocked ? "true" : "false");
    put_member(out, "description", words->summary);
    fputs("}}", out);
}

static void write_line(FILE *out, const es_standing *one, const char *name, double near_longitude) {
    char utc[ES_TIME_TEXT];
    fputs(",\n", out);
    open_feature(out, "LineString");
    for (int i = 0; i < one->count; i++) {
        fputs(i ? ", " : "[", out);
        put_position(out, in_time_order(one, i)->ground, near_longitude);
    }
    fputc(']', out);
    open_properties(out, "line", name);
    for (int i = 0; i < one->count; i++)
        fprintf(out, "%s\"%s\"", i ? ", " : ", \"times\": [",
                es_time_rounded(in_time_order(one, i)->at, utc));
    fputs("]}}", out);
}

static void write_geojson(FILE *out, const es_standing_question *asked, const es_standings *found) {
    const es_place top = es_marker_top(&asked->search.marker);
    fputs("{\"type\": \"FeatureCollection\", \"features\": [\n", out);
    open_feature(out, "Point");
    put_position(out, top, top.longitude);
    open_properties(out, "landmark", es_standing_landmark(asked));
    put(out, ", \"top_m\": %.1f}}", top.height_m);
    for (const es_standing *one = found->each; one < found->each + found->count; one++) {
        const es_standing_words words = es_standing_describe(asked, one);
        write_spot(out, one, &words);
        if (one->count > 1) write_line(out, one, words.name, top.longitude);
    }
    fputs("\n]}\n", out);
}

es_status es_standings_map(const es_standing_question *asked, const es_standings *found, es_map_format format,
                           char **text, es_error *error) {
    size_t size = 0;
    *text = NULL;
    FILE *out = open_memstream(text, &size);
    if (!out) return es_out_of_memory(error);
    (format == ES_MAP_GPX ? write_gpx : write_geojson)(out, asked, found);
    const bool failed = ferror(out);
    if (fclose(out) == 0 && !failed) return ES_OK;
    free(*text);
    *text = NULL;
    return es_out_of_memory(error);
}
