#include "image/georeference.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>

#include <geo_normalize.h>
#include <geotiff.h>
#include <geovalues.h>
#include <proj.h>
#include <xtiffio.h>

/* Linked in the usual way, these two would add 3 ms to the 17 that every run takes to start. */
// clang-format off
#define FUNCTIONS(F) \
    F(XTIFFInitialize) F(GTIFNewEx) F(GTIFFree) F(GTIFAttachPROJContext) F(GTIFGetDefn) F(GTIFGetProj4Defn) \
    F(GTIFFreeMemory) F(GTIFImageToPCS) F(GTIFKeyGetSHORT) F(proj_context_create) F(proj_context_destroy) \
    F(proj_context_set_enable_network) F(proj_log_level) F(proj_create_crs_to_crs) \
    F(proj_normalize_for_visualization) F(proj_trans) F(proj_destroy)
// clang-format on
#define DECLARE(name) __typeof__(name) *name; /* NOLINT(bugprone-macro-parentheses) */
#define FIND(name) found = found && (*(void **)&geo.name = dlsym(library, #name));

static struct {
    FUNCTIONS(DECLARE)
    bool loaded;
} geo;

static void load(void) {
    void *library = dlopen(GEOTIFF_SONAME, RTLD_LAZY);
    bool found = library;
    FUNCTIONS(FIND)
    if (found) geo.XTIFFInitialize();
    geo.loaded = found;
}

es_status es_georeference_begin(es_error *error) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load);
    return geo.loaded ? ES_OK
                      : es_fail(error, ES_IO, "a GeoTIFF needs " GEOTIFF_SONAME ": install libgeotiff");
}

static void keep_quiet(GTIF *keys, int level, const char *format, ...) {
    (void)keys, (void)level, (void)format;
}

static int key_of(GTIF *keys, geokey_t key) {
    unsigned short value = 0;
    return geo.GTIFKeyGetSHORT(keys, key, &value, 0, 1) ? value : 0;
}

static double height_unit_of(GTIF *keys) {
    enum { NAVD88_US_FEET = 6360, NAVD88_FEET = 8228, NGVD29_US_FEET = 5702 };
    const int unit = key_of(keys, VerticalUnitsGeoKey), system = key_of(keys, VerticalCSTypeGeoKey);
    if (unit == Linear_Meter) return 1;
    if (unit == Linear_Foot || system == NAVD88_FEET) return 0.3048;
    if (unit == Linear_Foot_US_Survey || system == NAVD88_US_FEET || system == NGVD29_US_FEET)
        return 1200.0 / 3937;
    return system && system != KvUserDefined ? 1 : 0;
}

/* An EPSG code brings its datum's shift with it, which is 200 m for Switzerland's. */
static bool name_system(GTIFDefn *definition, char *name, size_t size) {
    const int code = definition->Model == ModelTypeGeographic ? definition->GCS : definition->PCS;
    if (code > 0 && code != KvUserDefined) return snprintf(name, size, "EPSG:%d", code) > 0;
    if (definition->Model == ModelTypeGeographic) return snprintf(name, size, "EPSG:4326") > 0;
    char *text = geo.GTIFGetProj4Defn(definition);
    const bool named = text && *text && snprintf(name, size, "%s +type=crs", text) < (int)size;
    geo.GTIFFreeMemory(text);
    return named;
}

static bool place_marks(GTIF *keys, PJ *to_degrees, geotiff *read) {
    const double corner = key_of(keys, GTRasterTypeGeoKey) == RasterPixelIsPoint ? -0.5 : 0;
    for (int row = 0; row < ES_RASTER_MARKS; row++)
        for (int column = 0; column < ES_RASTER_MARKS; column++) {
            double x = corner + (double)read->width * column / (ES_RASTER_MARKS - 1),
                   y = corner + (double)read->height * row / (ES_RASTER_MARKS - 1);
            if (!geo.GTIFImageToPCS(keys, &x, &y)) return false;
            const PJ_COORD place = geo.proj_trans(to_degrees, PJ_FWD, (PJ_COORD){{x, y, 0, 0}});
            read->degrees[row][column][0] = place.v[0];
            read->degrees[row][column][1] = place.v[1];
        }
    return true;
}

static es_status place(GTIF *keys, PJ_CONTEXT *context, geotiff *read, double *map_unit_m, es_error *error) {
    GTIFDefn definition;
    char system[1024];
    double x = 0, y = 0;
    read->foreign = !keys || !geo.GTIFGetDefn(keys, &definition) || !geo.GTIFImageToPCS(keys, &x, &y);
    if (read->foreign)
        return es_fail(
            error, ES_BAD_INPUT,
            "it does not say where it lies; save it as a GeoTIFF with its coordinate system inside");
    *map_unit_m = definition.Model == ModelTypeGeographic ? 1 : definition.UOMLengthInMeters;
    PJ *transform = name_system(&definition, system, sizeof system)
                        ? geo.proj_create_crs_to_crs(context, system, "EPSG:4326", NULL)
                        : NULL;
    PJ *to_degrees = transform ? geo.proj_normalize_for_visualization(context, transform) : NULL;
    const bool placed = to_degrees && place_marks(keys, to_degrees, read);
    geo.proj_destroy(to_degrees);
    geo.proj_destroy(transform);
    if (placed) return ES_OK;
    return es_fail(error, ES_BAD_INPUT,
                   "its coordinate system is not known; convert it with gdalwarp -t_srs EPSG:4326");
}

es_status es_georeference(TIFF *tiff, geotiff *read, double *map_unit_m, double *height_unit_m,
                          es_error *error) {
    PJ_CONTEXT *context = geo.proj_context_create();
    if (!context) return es_out_of_memory(error);
    geo.proj_context_set_enable_network(context, 0); /* or it might fetch a datum's grid for the place */
    geo.proj_log_level(context, PJ_LOG_NONE);
    GTIF *keys = geo.GTIFNewEx(tiff, keep_quiet, NULL);
    if (keys) geo.GTIFAttachPROJContext(keys, context);
    const es_status status = place(keys, context, read, map_unit_m, error);
    if (status == ES_OK) *height_unit_m = height_unit_of(keys);
    if (keys) geo.GTIFFree(keys);
    geo.proj_context_destroy(context);
    return status;
}
