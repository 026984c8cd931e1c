/* es_sky: an observatory on a world with an empty pack, where the Sun and Moon follow the analytic theory. */
#include "earthshine/sky.h"

#include <stdlib.h>

#include "base/number.h"
#include "base/sized.h"
#include "daylight/clear_sky.h"
#include "daylight/transport.h"
#include "settings/request.h"
#include "time/calendar.h"
#include "time/zone.h"

struct es_sky {
    es_world *world;
    es_observatory observatory;
    es_sky_clock clock;
    es_transport transport;
    double clock_rate; /* always 0 */
    es_clear_sky clear;
    bool stale;
    es_request request; /* for the fields' defaults */
    char text[ES_FIELD_TEXT];
};

static es_status read_empty_pack(void *user, const char *name, es_bytes *bytes, es_error *error) {
    (void)user, (void)name, (void)error;
    *bytes = (es_bytes){(const uint8_t *)ES_PACK_FORMAT, sizeof ES_PACK_FORMAT - 1};
    return ES_OK;
}

static void make_stale(void *sky) {
    ((es_sky *)sky)->stale = true;
}

static es_status fill(es_sky *sky, es_error *error) {
    es_observatory *observatory = &sky->observatory;
    ES_TRY(es_world_open(&(es_host){.size = sizeof(es_host), .read = read_empty_pack}, &sky->world, error));
    ES_TRY(es_system_open(sky->world, ES_SOL, &observatory->system, error));
    observatory->system.body_count = ES_LUNA + 1;
    observatory->system.swarm = NULL;
    observatory->subject = ES_EARTH;
    observatory->target = -1;
    es_request_begin(&sky->request, NULL, ES_SCOPE_PICTURE);
    observatory->settings = sky->request.settings;
    observatory->settings.environment.skyglow = NAN;
    observatory->settings.terrain.kind = ES_TERRAIN_OFF;
    observatory->settings.framing.arm = ES_ARM_SURFACE;
    sky->transport = es_transport_over(observatory, &sky->clock_rate, make_stale, sky);
    const es_sky_clock clock = {sizeof clock, .hour = 12, .day_of_year = 172, .year = 2025,
                                .latitude_deg = 45};
    return es_sky_set_clock(sky, &clock, error);
}

es_status es_sky_open(es_sky **sky, es_error *error) {
    *sky = calloc(1, sizeof **sky);
    if (!*sky) return es_out_of_memory(error);
    const es_status status = fill(*sky, error);
    if (status == ES_OK) return ES_OK;
    es_sky_close(*sky);
    *sky = NULL;
    return status;
}

void es_sky_close(es_sky *sky) {
    if (!sky) return;
    es_clear_sky_release(&sky->clear);
    es_world_close(sky->world);
    free(sky);
}

static es_status check_clock(const es_sky_clock *clock, es_error *error) {
    const struct {
        const char *name;
        double value, low, high;
    } members[] = {
        {"hour", clock->hour, 0, 24},
        {"day_of_year", clock->day_of_year, 1, 366},
        {"year", clock->year, ES_FIRST_YEAR + 1, ES_LAST_YEAR - 1},
        {"latitude_deg", clock->latitude_deg, -90, 90},
        {"longitude_deg", clock->longitude_deg, -180, 180},
        {"utc_offset_h", clock->utc_offset_h, -14, 14},
        {"elevation_m", clock->elevation_m, -500, 9000},
        {"north_deg", clock->north_deg, -360, 360},
    };
    for (int index = 0; index < ES_COUNT(members); index++)
        if (!(members[index].value >= members[index].low && members[index].value <= members[index].high))
            return es_fail(error, ES_BAD_INPUT, "%s: %g is not accepted; give %g to %g", members[index].name,
                           members[index].value, members[index].low, members[index].high);
    return ES_OK;
}

static void apply_clock(es_sky *sky) {
    const es_sky_clock *clock = &sky->clock;
    es_settings *settings = &sky->observatory.settings;
    const int offset_min = (int)lround(60 * clock->utc_offset_h);
    const int day = es_day_number((es_date){clock->year, 1, 1}, ES_GREGORIAN) + clock->day_of_year - 1;
    const es_civil local = clock->hour < 24 ? (es_civil){day, 3600 * clock->hour} : (es_civil){day + 1, 0};
    settings->time = es_instant_of_local(local, 60 * offset_min);
    es_format(settings->zone, sizeof settings->zone, "%c%02d:%02d", offset_min < 0 ? '-' : '+',
              abs(offset_min) / 60, abs(offset_min) % 60);
    settings->framing.ground = (es_ground_arm){.latitude = clock->latitude_deg,
                                               .longitude = clock->longitude_deg,
                                               .elevation_m = clock->elevation_m,
                                               .pin_latitude = NAN,
                                               .pin_longitude = NAN,
                                               .height_m = 2};
    sky->observatory.ground_m = clock->elevation_m;
    sky->stale = true;
    es_transport_drop(&sky->transport);
}

void es_sky_get_clock(const es_sky *sky, es_sky_clock *clock) {
    es_sized_copy(clock, &sky->clock, clock->size, sizeof *clock);
}

es_status es_sky_set_clock(es_sky *sky, const es_sky_clock *clock, es_error *error) {
    if (clock->size <= sizeof clock->size)
        return es_fail(error, ES_BAD_INPUT, "the clock needs its `size` set to sizeof(es_sky_clock)");
    es_sky_clock given = sky->clock;
    es_sized_copy(&given, clock, clock->size, sizeof given);
    ES_TRY(check_clock(&given, error));
    sky->clock = given;
    sky->observatory.settings.environment.north_deg = given.north_deg;
    apply_clock(sky);
    return ES_OK;
}

es_status es_sky_set_hour(es_sky *sky, double hour, es_error *error) {
    es_sky_clock clock = sky->clock;
    clock.size = sizeof clock;
    clock.hour = hour;
    return es_sky_set_clock(sky, &clock, error);
}

/* The clock is applied again, so that a previewed hour never becomes the sky's own. */
es_status es_sky_set(es_sky *sky, const char *key, const char *value, es_error *error) {
    const es_field *field = es_field_named(key);
    if (!field) return es_field_unknown(key, error);
    if (!ES_FIELD_WITHIN(field, environment))
        return es_fail(error, ES_BAD_INPUT,
                       "%s: a sky takes only the environment's fields, such as air.aerosol", field->key);
    if (es_field_id_of(field) == ES_KEY_SKYGLOW && es_is_word(value, field->word))
        return es_fail(error, ES_BAD_INPUT,
                       "skyglow: a sky has no list of towns; give the number that `earthshine site` prints");
    ES_TRY(es_field_parse(field, value, &sky->observatory.settings, error));
    sky->clock.north_deg = es_environment_north_deg(&sky->observatory.settings.environment);
    apply_clock(sky);
    return ES_OK;
}

const char *es_sky_get(es_sky *sky, const char *key) {
    const es_field *field = es_field_named(key);
    if (!field || !ES_FIELD_WITHIN(field, environment)) return NULL;
    return es_settings_print(&sky->observatory.settings, field, sky->text);
}

es_transport *es_sky_transport(es_sky *sky) {
    return &sky->transport;
}

static es_status refresh(es_sky *sky, es_error *error) {
    if (sky->stale) ES_TRY(es_clear_sky_update(&sky->clear, &sky->observatory, error));
    sky->stale = false;
    return ES_OK;
}

es_status es_sky_daylight(es_sky *sky, es_daylight *daylight, es_error *error) {
    ES_TRY(refresh(sky, error));
    const es_daylight now = es_clear_sky_daylight(&sky->clear, sky->clock.north_deg);
    es_sized_copy(daylight, &now, daylight->size, sizeof now);
    return ES_OK;
}

static es_status ask_along(es_sky *sky, es_vec3 direction, es_rgb (*question)(const es_clear_sky *, es_vec3),
                           es_rgb *answer, es_error *error) {
    if (!(es_length(direction) > 0 && isfinite(es_length(direction))))
        return es_fail(error, ES_BAD_INPUT, "direction: give a finite vector that is not zero");
    ES_TRY(refresh(sky, error));
    *answer = question(&sky->clear, es_unapply(es_host_axes(sky->clock.north_deg), es_unit(direction)));
    return ES_OK;
}

es_status es_sky_transmittance(es_sky *sky, es_vec3 direction, es_rgb *share, es_error *error) {
    return ask_along(sky, direction, es_clear_sky_transmittance, share, error);
}

es_status es_sky_radiance(es_sky *sky, es_vec3 direction, es_rgb *cd_m2, es_error *error) {
    return ask_along(sky, direction, es_clear_sky_radiance, cd_m2, error);
}
