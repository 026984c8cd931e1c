/* GSHHG as GMT bins it, in NetCDF. */
#include <stdlib.h>

#include <netcdf.h>

#include "coasts.h"

enum { GROUNDING_LINE = 6 };

static void check(int status, const char *what) {
    if (status != NC_NOERR) bake_fail("cannot read GSHHG's %s: %s", what, nc_strerror(status));
}

/* A whole variable, whose values must be `size` bytes each. */
static void *read_variable(int file, const char *name, size_t size, int *count) {
    int variable = 0, dimensions[NC_MAX_VAR_DIMS];
    nc_type type = 0;
    size_t length = 0, stored_size = 0;
    check(nc_inq_varid(file, name, &variable), name);
    check(nc_inq_var(file, variable, NULL, &type, NULL, dimensions, NULL), name);
    check(nc_inq_dimlen(file, dimensions[0], &length), name);
    check(nc_inq_type(file, type, NULL, &stored_size), name);
    if (stored_size != size) bake_fail("GSHHG's %s is not of the expected type", name);
    void *values = bake_allocate(length, size);
    check(nc_get_var(file, variable, values), name);
    if (count) *count = (int)length;
    return values;
}

static void read_polygons(int file, gshhg *shores) {
    int32_t *parents = read_variable(file, "Id_of_parent_polygons", 4, &shores->polygon_count);
    double *areas = read_variable(file, "The_km_squared_area_of_polygons", 8, NULL);
    shores->polygons = bake_allocate(shores->polygon_count, sizeof *shores->polygons);
    for (int index = 0; index < shores->polygon_count; index++)
        shores->polygons[index] = (shore_polygon){.parent = parents[index], .area_km2 = areas[index]};
    free(parents);
    free(areas);
}

static void read_segments(int file, gshhg *shores) {
    int stored = 0;
    int32_t *firsts = read_variable(file, "Id_of_first_segment_in_a_bin", 4, NULL);
    int16_t *counts = read_variable(file, "N_segments_in_a_bin", 2, NULL);
    int32_t *words = read_variable(file, "Embedded_npts_levels_exit_entry_for_a_segment", 4, &stored);
    int32_t *points = read_variable(file, "Id_of_first_point_in_a_segment", 4, NULL);
    int32_t *owners = read_variable(file, "Id_of_GSHHS_ID", 4, NULL);
    shores->segments = bake_allocate(stored, sizeof *shores->segments);
    for (int bin = 0; bin < BINS; bin++) {
        const int west = bin % 360 - 180, south = bin / 360 - 90;
        const int theirs = (89 - south) * 360 + (west + 360) % 360;
        for (int index = firsts[theirs]; index < firsts[theirs] + counts[theirs]; index++) {
            const int depth = words[index] >> 6 & 7;
            if (depth == GROUNDING_LINE) continue;
            shores->polygons[owners[index]].depth = depth;
            shores->segments[shores->segment_count++] =
                (shore_segment){owners[index], points[index], words[index] >> 9, west, south};
        }
        shores->first_segment[bin + 1] = shores->segment_count;
    }
    free(firsts), free(counts), free(words), free(points), free(owners);
}

gshhg *gshhg_read(void) {
    char path[PATH_MAX];
    bake_source_path("gmt-gshhg-full/binned_GSHHS_f.nc", path);
    int file = 0;
    check(nc_open(path, NC_NOWRITE, &file), path);
    gshhg *shores = bake_allocate(1, sizeof *shores);
    read_polygons(file, shores);
    read_segments(file, shores);
    /* They are unsigned, though declared signed. */
    shores->x = read_variable(file, "Relative_longitude_from_SW_corner_of_bin", 2, NULL);
    shores->y = read_variable(file, "Relative_latitude_from_SW_corner_of_bin", 2, NULL);
    nc_close(file);
    return shores;
}
