/* What a host pays for the sky without GL, in processor time. */
#include <stdio.h>
#include <time.h>

#include "earthshine/sky.h"

static double daylight_ms(es_sky *sky, double hour, int calls) {
    es_daylight daylight = {.size = sizeof daylight};
    const clock_t start = clock();
    for (int call = 0; call < calls; call++) {
        es_sky_set_hour(sky, hour + 0.001 * call, NULL);
        es_sky_daylight(sky, &daylight, NULL);
    }
    return 1e3 * (double)(clock() - start) / CLOCKS_PER_SEC / calls;
}

int main(void) {
    es_sky *sky = NULL;
    if (es_sky_open(&sky, NULL) != ES_OK) return 1;
    printf("a new air: %.0f ms\n", daylight_ms(sky, 12, 1));
    printf("a new hour by day: %.2f ms\n", daylight_ms(sky, 10, 200));
    printf("a new hour in twilight: %.2f ms\n", daylight_ms(sky, 20.2, 200));
    es_sky_close(sky);
    return 0;
}
