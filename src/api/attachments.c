/* A user's own files, which the host reads and no link can carry. */
#include <stdlib.h>

#include "api/view.h"
#include "camera/cube.h"

es_status es_view_read_cube(es_view *view, const char *name, es_bytes file, es_error *error) {
    es_cube *cube = NULL;
    if (file.data) ES_TRY(es_cube_parse(name, (const char *)file.data, file.size, &cube, error));
    es_view_take_camera(view); /* a journey holds the old one */
    free(view->cube);
    view->picture.settings.display.cube = view->cube = cube;
    return ES_OK;
}

es_status es_view_add_heights(es_view *view, const char *name, es_bytes file, es_error *error) {
    ES_TRY(es_dem_add(&view->heights, name, file, error));
    es_view_take_camera(view);
    view->picture.settings.terrain.dem = &view->heights;
    es_observatory_settle(&view->picture);
    return ES_OK;
}
