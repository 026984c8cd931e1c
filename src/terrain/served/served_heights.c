#include "terrain/served/served_heights.h"

#include "earthshine/services.h"

/* Both files have 16 samples a degree, from 90 N and 0 E. */
enum { WIDTH = 5760, HEIGHT = WIDTH / 2 };

/* Big-endian metres above the areoid, which is within 2 km of the ellipsoid. */
static int16_t mars_metres(const uint8_t *sample) {
    return (int16_t)(sample[0] << 8 | sample[1]);
}

/* Little-endian half metres above 1737.4 km. */
static int16_t moon_metres(const uint8_t *sample) {
    return (int16_t)((int16_t)(sample[1] << 8 | sample[0]) / 2);
}

static void lay_out(uint8_t *bytes, int16_t (*metres_of)(const uint8_t *sample)) {
    int16_t *metres = (int16_t *)bytes;
    for (size_t row = 0; row < HEIGHT; row++)
        for (size_t at = row * WIDTH; at < row * WIDTH + WIDTH / 2; at++) {
            const int16_t east = metres_of(bytes + 2 * at), west = metres_of(bytes + 2 * at + WIDTH);
            metres[at] = west, metres[at + WIDTH / 2] = east;
        }
}

static void lay_out_mars(uint8_t *bytes) {
    lay_out(bytes, mars_metres);
}

static void lay_out_moon(uint8_t *bytes) {
    lay_out(bytes, moon_metres);
}

es_status es_served_heights_open(const es_pack *pack, int naif_id, es_heights *heights, es_error *error) {
    const es_service *mars = es_service_named("mola"), *moon = es_service_named("lola");
    const es_service *service = naif_id == mars->naif_id ? mars : naif_id == moon->naif_id ? moon : NULL;
    const uint8_t *bytes = NULL;
    if (service && es_pack_offers(pack, service->id) &&
        es_pack_keep(pack, service, service == mars ? lay_out_mars : lay_out_moon, &bytes, error) ==
            ES_PENDING)
        return ES_PENDING;
    if (!bytes) return es_heights_open(pack, naif_id, heights, error);
    *heights = (es_heights){WIDTH, HEIGHT, (const int16_t *)bytes};
    return ES_OK;
}
