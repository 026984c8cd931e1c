#include "settings/weather.h"

#include "base/number.h"

enum { COLUMNS = 7 };
static const es_field_id KEYS[COLUMNS] = {ES_KEY_CLOUDS,
                                          ES_KEY_CLOUDS_MIDDLE,
                                          ES_KEY_CLOUDS_CIRRUS,
                                          ES_KEY_CLOUDS_THICKNESS,
                                          ES_KEY_CLOUDS_SIZE,
                                          ES_KEY_CLOUDS_DENSITY,
                                          ES_KEY_FOG};

/* In the order of the field's choices. */
static const double WEATHERS[][COLUMNS] = {
    {0, 0, 0, 2000, 2000, 1, 0},         /* clear */
    {0.18, 0, 0.1, 1100, 1400, 1, 0},    /* fair */
    {0.55, 0, 0.25, 2000, 2600, 1, 0},   /* broken */
    {0.35, 0.15, 0.2, 6000, 5500, 1, 0}, /* showers */
    {1, 0, 0, 1500, 3000, 0.7, 0},       /* overcast */
    {0.97, 0, 0, 6000, 7000, 0.8, 0},    /* storm */
    {0, 0, 0.55, 2000, 2000, 1, 0},      /* cirrus */
    {0, 0.5, 0.1, 2000, 2000, 1, 0},     /* mackerel */
    {0, 0, 0, 2000, 2000, 1, 1},         /* fog */
};

es_status es_request_solve_weather(es_request *request, es_error *error) {
    const int order = es_request_order(request, ES_KEY_WEATHER);
    for (int column = 0; order && column < COLUMNS; column++)
        if (es_request_order(request, KEYS[column]) < order)
            ES_TRY(es_request_give_number(request, KEYS[column], WEATHERS[request->asked.weather][column],
                                          error));
    return ES_OK;
}
