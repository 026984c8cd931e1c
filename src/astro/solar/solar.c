#include "astro/solar/solar.h"

#include "astro/motion/moons.h"
#include "astro/motion/orbit.h"
#include "astro/solar/minor_bodies.h"
#include "base/random.h"

enum { CHARON = 901 };

void es_solar_add(es_solar *solar, es_body body) {
    for (const char *letter = body.path; *letter; letter++) body.seed = es_hash(body.seed, (uint8_t)*letter);
    if (solar->body_count < ES_MOST_BODIES) solar->bodies[solar->body_count++] = body;
}

/* The analytic theories are heliocentric, so with no ephemeris the Sun stands at the origin. */
static es_state sun_state(es_solar *solar, es_instant at) {
    es_state state;
    return es_ephemeris_state(&solar->ephemeris, ES_NAIF_SUN, at, &state) ? state : (es_state){0};
}

/* Charon swings Pluto by 2,100 km. No other planet's moons but the Earth's move it 0.1 arcsec in our sky. */
static es_state pluto_from_barycentre(es_instant at) {
    const double charon_share = 0.1088;
    const es_state charon = es_moon_state(es_moon_motion_of(CHARON), at);
    return (es_state){es_scale(charon.position_m, -charon_share),
                      es_scale(charon.velocity_m_s, -charon_share)};
}

/* Pluto's small moons circle the pair, so their series start from its barycentre. */
static es_state moon_state(int naif_id, es_instant at) {
    const es_state state = es_moon_state(es_moon_motion_of(naif_id), at);
    return naif_id > CHARON ? es_state_sub(state, pluto_from_barycentre(at)) : state;
}

/* From the parent, by ERFA's theories, by the moons' fitted series, or on the body's own conic. */
static es_state theory_state(es_solar *solar, int index, es_instant at) {
    const es_body *body = &solar->bodies[index];
    if (index == ES_LUNA) return es_theory_moon(&solar->moon_theory, at);
    if (index == ES_EARTH) return es_theory_earth(&solar->earth_theory, at);
    if (index < ES_PLUTO) return es_theory_planet(index, at);
    if (body->kind == ES_MOON) return moon_state(body->naif_id, at);
    const es_orbit orbit = body->naif_id == ES_NAIF_HALLEY ? es_halley_orbit(at) : body->orbit;
    return es_orbit_state(&orbit, at);
}

/* False for a body that no ephemeris file has at that time. */
static bool measured_state(es_solar *solar, int index, es_instant at, es_state *state) {
    const int naif_id = solar->bodies[index].naif_id;
    const bool is_planet = index >= ES_MERCURY && index <= ES_PLUTO && index != ES_EARTH;
    if (es_ephemeris_state(&solar->ephemeris, naif_id, at, state)) return true;
    if (!is_planet || !es_ephemeris_state(&solar->ephemeris, index, at, state)) return false;
    if (index == ES_PLUTO) *state = es_state_add(*state, pluto_from_barycentre(at));
    return true;
}

es_state es_solar_state(es_solar *solar, int body, es_instant at) {
    es_state state;
    if (body == ES_SUN) return sun_state(solar, at);
    if (measured_state(solar, body, at, &state)) return state;
    return es_state_add(es_solar_state(solar, solar->bodies[body].parent, at), theory_state(solar, body, at));
}

es_state es_solar_state_from_parent(es_solar *solar, int body, es_instant at) {
    es_state state;
    if (body == ES_SUN) return (es_state){0};
    if (!measured_state(solar, body, at, &state)) return theory_state(solar, body, at);
    return es_state_sub(state, es_solar_state(solar, solar->bodies[body].parent, at));
}
