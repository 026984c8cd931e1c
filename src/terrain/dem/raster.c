#include "terrain/dem/raster.h"

#include <stdlib.h>
#include <string.h>

#include "base/number.h"
#include "base/terrarium.h"
#include "base/units.h"

enum { CELLS = ES_RASTER_MARKS - 1, NEWTON_STEPS = 8 };
static const float USUAL_VOID = -9999; /* which files often use without saying so */
/* Its heights fade out toward an edge over this share of its width, up to a distance; chosen by eye. */
static const double FEATHER_SHARE = 0.05, WIDEST_FEATHER_M = 2000;
static const double WORST_MISS = 1e-3; /* of a cell between marks */

typedef double mark_table[ES_RASTER_MARKS][ES_RASTER_MARKS][2];

/* Bilinear, and carried on straight past the table's edges. */
static void read_table(const double (*table)[ES_RASTER_MARKS][2], double x, double y, double value[2]) {
    const int column = (int)es_clamp(x, 0, CELLS - 1), row = (int)es_clamp(y, 0, CELLS - 1);
    for (int axis = 0; axis < 2; axis++)
        value[axis] = es_mix(
            es_mix(table[row][column][axis], table[row][column + 1][axis], x - column),
            es_mix(table[row + 1][column][axis], table[row + 1][column + 1][axis], x - column), y - row);
}

/* Where in the table a longitude and latitude lie. False if they cannot be found. */
static bool invert(const double (*places)[ES_RASTER_MARKS][2], const double wanted[2], double at[2]) {
    const double nudge = 1e-4;
    double step[2] = {0};
    at[0] = at[1] = CELLS / 2.0;
    for (int count = 0; count < NEWTON_STEPS; count++) {
        double here[2], right[2], down[2];
        read_table(places, at[0], at[1], here);
        read_table(places, at[0] + nudge, at[1], right);
        read_table(places, at[0], at[1] + nudge, down);
        const double a = right[0] - here[0], b = down[0] - here[0], c = right[1] - here[1],
                     d = down[1] - here[1];
        const double east = wanted[0] - here[0], north = wanted[1] - here[1], scale = nudge / (a * d - b * c);
        at[0] += step[0] = scale * (d * east - b * north);
        at[1] += step[1] = scale * (a * north - c * east);
        if (!isfinite(at[0] + at[1])) return false;
    }
    return hypot(step[0], step[1]) < WORST_MISS;
}

/* In radians, with longitudes that run on across the date line. */
static bool read_places(const double *degrees, mark_table places) {
    for (int row = 0; row < ES_RASTER_MARKS; row++)
        for (int column = 0; column < ES_RASTER_MARKS; column++, degrees += 2) {
            if (!(fabs(degrees[0]) <= 361 && fabs(degrees[1]) <= 91)) return false;
            const double longitude = degrees[0] * ES_DEGREE;
            const double beside = column ? places[row][column - 1][0]
                                  : row  ? places[row - 1][0][0]
                                         : longitude;
            places[row][column][0] = beside + remainder(longitude - beside, ES_TAU);
            places[row][column][1] = degrees[1] * ES_DEGREE;
        }
    return true;
}

static double cell_length_m(const double from[2], const double to[2]) {
    return ES_DEM_RADIAN_M * hypot((to[0] - from[0]) * cos(from[1]), to[1] - from[1]);
}

static bool place(es_raster *raster, const double *degrees, mark_table places) {
    if (!read_places(degrees, places)) return false;
    double least[2] = {INFINITY, INFINITY}, most[2] = {-INFINITY, -INFINITY};
    for (int mark = 0; mark < ES_RASTER_MARKS * ES_RASTER_MARKS; mark++)
        for (int axis = 0; axis < 2; axis++) {
            const double value = places[mark / ES_RASTER_MARKS][mark % ES_RASTER_MARKS][axis];
            least[axis] = fmin(least[axis], value), most[axis] = fmax(most[axis], value);
        }
    raster->west = least[0], raster->wide = most[0] - least[0];
    raster->south = least[1], raster->tall = most[1] - least[1];
    const double *middle = places[CELLS / 2][CELLS / 2];
    raster->spacing_m =
        CELLS * fmax(cell_length_m(middle, places[CELLS / 2][CELLS / 2 + 1]) / raster->width,
                     cell_length_m(middle, places[CELLS / 2 + 1][CELLS / 2]) / raster->height);
    for (int row = 0; row < ES_RASTER_MARKS; row++)
        for (int column = 0; column < ES_RASTER_MARKS; column++) {
            const double wanted[] = {raster->west + raster->wide * column / CELLS,
                                     raster->south + raster->tall * row / CELLS};
            double *pixel = raster->pixels[row][column];
            if (!invert((const double(*)[ES_RASTER_MARKS][2])places, wanted, pixel)) return false;
            pixel[0] *= (double)raster->width / CELLS;
            pixel[1] *= (double)raster->height / CELLS;
        }
    return true;
}

static es_status fill(es_raster *raster, const es_height_raster *given, es_error *error) {
    mark_table *places = malloc(sizeof *places);
    if (!places) return es_out_of_memory(error);
    const bool placed = place(raster, given->degrees, *places);
    free(places);
    if (!placed)
        return es_fail(error, ES_BAD_INPUT,
                       "its coordinates put it off the Earth or over a pole; check its projection");
    size_t known = 0;
    for (size_t at = 0; at < (size_t)given->width * given->height; at++) {
        const bool earthly = es_is_earthly(given->metres[at]) && given->metres[at] != USUAL_VOID;
        raster->metres[at] = earthly ? given->metres[at] : NAN;
        known += earthly;
    }
    if (!known)
        return es_fail(error, ES_BAD_INPUT, "it holds nothing but voids, or its values are not heights");
    char record[ES_RECORD_TEXT] = "";
    es_record_add(record, given->name, es_digest_of(given->file));
    es_format(raster->record, sizeof raster->record, "%s", record);
    return ES_OK;
}

es_status es_height_raster_check_size(double width, double height, es_error *error) {
    if (width >= 2 && height >= 2 && width * height <= ES_MOST_RASTER_SAMPLES) return ES_OK;
    return es_fail(
        error, ES_BAD_INPUT,
        "it is %.0fx%.0f; give at least 2x2 heights and at most %d million, cropping it if need be", width,
        height, ES_MOST_RASTER_SAMPLES / 1000000);
}

/* The digest settles ties, so that the order in which files are given makes no difference. */
static int finest_first(const void *a, const void *b) {
    const es_raster *one = *(es_raster *const *)a, *other = *(es_raster *const *)b;
    if (one->spacing_m != other->spacing_m) return one->spacing_m < other->spacing_m ? -1 : 1;
    return strcmp(strrchr(one->record, ':'), strrchr(other->record, ':'));
}

es_status es_rasters_add(es_rasters *rasters, const es_height_raster *given, es_error *error) {
    if (!given->metres || !given->degrees)
        return es_fail(error, ES_BAD_INPUT, "it needs `metres` and `degrees`");
    ES_TRY(es_height_raster_check_size(given->width, given->height, error));
    double samples = (double)given->width * given->height;
    const size_t size = sizeof(es_raster) + (size_t)samples * sizeof(float);
    for (int index = 0; index < rasters->count; index++)
        samples += (double)rasters->list[index]->width * rasters->list[index]->height;
    if (rasters->count == ES_MOST_RASTERS || samples > 2.0 * ES_MOST_RASTER_SAMPLES)
        return es_fail(error, ES_BAD_INPUT,
                       "it is one too many: give at most %d rasters, with %d million heights",
                       ES_MOST_RASTERS, 2 * (ES_MOST_RASTER_SAMPLES / 1000000));
    es_raster *raster = malloc(size);
    if (!raster) return es_out_of_memory(error);
    raster->width = given->width, raster->height = given->height;
    const es_status status = fill(raster, given, error);
    bool wanted = status == ES_OK;
    for (int index = 0; wanted && index < rasters->count; index++)
        wanted = !given->file.size || finest_first(&raster, &rasters->list[index]) != 0;
    if (wanted) rasters->list[rasters->count++] = raster;
    if (!wanted) free(raster);
    qsort((void *)rasters->list, rasters->count, sizeof(es_raster *), finest_first);
    return status;
}

void es_rasters_release(es_rasters *rasters) {
    while (rasters->count > 0) free(rasters->list[--rasters->count]);
}

/* The column and row of a place, counted from the raster's outer corner. False if it lies outside. */
static bool locate(const es_raster *raster, double latitude, double longitude, double pixel[2]) {
    const double north = (latitude - raster->south) / raster->tall,
                 turns = (longitude - raster->west) / ES_TAU;
    const double east = (turns - floor(turns)) * ES_TAU / raster->wide;
    if (north < 0 || north > 1 || east > 1) return false;
    read_table(raster->pixels, east * CELLS, north * CELLS, pixel);
    return pixel[0] >= 0 && pixel[0] <= raster->width && pixel[1] >= 0 && pixel[1] <= raster->height;
}

/* Whether a raster about as fine lies `pixels` along an axis from a place. */
static bool is_continued(const es_rasters *rasters, const es_raster *raster, double latitude,
                         double longitude, int axis, double pixels) {
    const double(*first)[2] = raster->pixels[CELLS / 2] + CELLS / 2,
          *above = raster->pixels[CELLS / 2 + 1][CELLS / 2];
    const double a = first[1][0] - first[0][0], b = above[0] - first[0][0], c = first[1][1] - first[0][1],
                 d = above[1] - first[0][1], scale = pixels / (a * d - b * c) / CELLS;
    longitude += raster->wide * scale * (axis ? -b : d);
    latitude += raster->tall * scale * (axis ? a : -c);
    double pixel[2];
    for (int index = 0; index < rasters->count; index++) {
        const es_raster *other = rasters->list[index];
        if (other->spacing_m < 1.5 * raster->spacing_m && other->spacing_m > raster->spacing_m / 1.5 &&
            locate(other, latitude, longitude, pixel))
            return true;
    }
    return false;
}

static es_dem_sample sample_of(const es_rasters *rasters, const es_raster *raster, double latitude,
                               double longitude) {
    double pixel[2];
    if (!locate(raster, latitude, longitude, pixel)) return (es_dem_sample){0};
    const int sides[] = {raster->width, raster->height};
    const int column = (int)floor(pixel[0] - 0.5), row = (int)floor(pixel[1] - 0.5);
    float heights[16];
    for (int at = 0; at < 16; at++)
        heights[at] = raster->metres[(size_t)es_clamp(row + (at >> 2) - 1, 0, sides[1] - 1) * sides[0] +
                                     (size_t)es_clamp(column + at % 4 - 1, 0, sides[0] - 1)];
    es_dem_sample sample = es_dem_between(heights, pixel[0] - 0.5 - column, pixel[1] - 0.5 - row);
    sample.spacing_m = raster->spacing_m;
    for (int axis = 0; axis < 2; axis++) {
        const double feather = fmin(FEATHER_SHARE * sides[axis], WIDEST_FEATHER_M / raster->spacing_m);
        const double inside = fmin(pixel[axis], sides[axis] - pixel[axis]);
        const double out = (pixel[axis] < sides[axis] / 2.0 ? -1 : 1) * (1.5 * inside + 2);
        if (inside < feather && !is_continued(rasters, raster, latitude, longitude, axis, out))
            sample.weight *= es_smoothstep(0, feather, inside);
    }
    return sample;
}

es_dem_sample es_rasters_at(const es_rasters *rasters, double latitude, double longitude) {
    es_dem_sample sample = {0};
    for (int index = 0; index < rasters->count && sample.weight < 1; index++)
        sample = es_dem_over(sample, sample_of(rasters, rasters->list[index], latitude, longitude));
    return sample;
}
