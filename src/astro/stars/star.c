#include "astro/stars/star.h"

#include "astro/catalogue/id.h"
#include "astro/catalogue/names.h"
#include "astro/meteors/showers.h"
#include "astro/stars/pairs.h"
#include "astro/stars/starlight.h"
#include "astro/stars/stars.h"
#include "astro/stars/variables.h"
#include "astro/world.h"

es_star es_star_of_sun(void) {
    return (es_star){.id = ES_SOL,
                     .absolute_vmag = ES_SUN_VMAG - es_distance_modulus(ES_AU_M),
                     .b_v = ES_SUN_B_V,
                     .spectrum = "G2V",
                     .has_parallax = true,
                     .has_radial_velocity = true,
                     .has_colour = true};
}

bool es_is_deep_sky(es_system_id id) {
    return es_id_kind_of(id) == ES_ID_DEEP_SKY;
}

es_status es_see_far(const es_star_eye *eye, es_system_id id, es_far_sight *sight, es_error *error) {
    if (es_is_deep_sky(id)) {
        es_deep_sky_entry entry;
        ES_TRY(es_deep_sky_entry_get(es_world_pack(eye->system->world), id, &entry, error));
        *sight = (es_far_sight){entry.direction, NAN, entry.vmag};
        if (entry.type != ES_RADIANT) return ES_OK;
        es_showers showers;
        ES_TRY(es_showers_open(es_world_pack(eye->system->world), &showers, error));
        const es_shower *shower = es_shower_of(&showers, id);
        if (shower) sight->astrometric = es_shower_radiant(shower, es_shower_date_at(eye->at));
        return ES_OK;
    }
    es_star star;
    ES_TRY(es_star_get(eye->system->world, eye->system->seed, id, &star, error));
    const es_vec3 home_m = es_position_at(eye->system->barycentre, eye->at);
    es_vec3 star_m = es_position_at(star.state, eye->at);
    if (star.pair) {
        const int side = es_pair_side(star.pair, id);
        star_m = es_pair_position(star.pair, side, eye->at);
        star.absolute_vmag = star.pair->stars[side].absolute_vmag;
    }
    if (star.variable)
        star.absolute_vmag += es_variable_change(star.variable, es_add(home_m, eye->position_m), eye->at);
    const es_vec3 to_star_m = es_sub(es_sub(star_m, home_m), eye->position_m);
    const double distance_m = es_length(to_star_m);
    *sight =
        (es_far_sight){es_unit(to_star_m), distance_m, star.absolute_vmag + es_distance_modulus(distance_m)};
    return ES_OK;
}
