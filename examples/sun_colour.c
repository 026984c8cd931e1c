/* The Sun's colour through a day. It needs no GL and no data pack. */
#include <earthshine/sky.h>
#include <stdio.h>

int main(void) {
    es_sky *sky = NULL;
    if (es_sky_open(&sky, NULL) != ES_OK) return 1;
    for (int hour = 4; hour <= 20; hour++) {
        es_daylight now = {.size = sizeof now};
        if (es_sky_set_hour(sky, hour, NULL) == ES_OK && es_sky_daylight(sky, &now, NULL) == ES_OK)
            printf("%02d:00  %.3f %.3f %.3f  %s\n", hour, now.sun.colour.r, now.sun.colour.g,
                   now.sun.colour.b, es_day_phase_name(now.phase));
    }
    es_sky_close(sky);
}
