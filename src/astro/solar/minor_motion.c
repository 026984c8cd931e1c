#include "astro/solar/minor_motion.h"

#include "astro/motion/course.h"
#include "astro/solar/minor_bodies.h"
#include "astro/solar/solar.h"

/* A user's elements are what they asked for, so others must be this much nearer in time to take their place.
 */
static const double USERS_LEAD_DAYS = 730;

/* Jets move a periodic comet's perihelion by hours from one return to the next, and by days over several. An
 * asteroid's orbit keeps for decades. These spans were chosen by eye, against docs/accuracy.md's trials. */
static const double COMET_TRUSTED_YEARS = 8, ASTEROID_TRUSTED_YEARS = 50;

static double jd_of(es_instant at) {
    return at.day + at.fraction;
}

static uint64_t key_of(const es_system *system, int body) {
    if (body < system->swarm->first_body) return system->bodies[body].seed;
    const es_member *member = es_swarm_member(system->swarm, body);
    char path[ES_NAME_TEXT];
    es_minor_path(member->number, system->swarm->text + member->name, path);
    return es_seed_of_path(path);
}

/* -1 for a body that is not listed. */
static es_status find_row(const es_system *system, int body, int *row, es_error *error) {
    es_listed *listed = &es_world_solar(system->world)->listed;
    const bool may_be_faint =
        body >= system->swarm->first_body && !es_swarm_member(system->swarm, body)->is_comet;
    const uint64_t key = key_of(system, body);
    *row = -1;
    for (int list = 0; list <= (may_be_faint ? ES_FAINT_LIST : ES_BRIGHT_LIST) && *row < 0; list++) {
        ES_TRY(es_listed_read(listed, list, error));
        *row = es_listed_find(listed, list, key);
    }
    return ES_OK;
}

es_status es_minor_set(const es_system *system, int body, es_instant at, es_element_set *set,
                       es_error *error) {
    const es_listed *listed = &es_world_solar(system->world)->listed;
    if (es_is_listed(body)) {
        *set = *es_listed_set(listed, body, jd_of(at));
        return ES_OK;
    }
    const bool is_member = body >= system->swarm->first_body;
    const bool is_users = is_member || system->bodies[body].motion.minor.is_users;
    set->elements = is_member ? es_swarm_member(system->swarm, body)->elements
                              : system->bodies[body].motion.minor.elements;
    set->published_jd = set->elements.epoch_jd;
    const double to_beat_days = is_users ? fabs(jd_of(at) - set->published_jd) - USERS_LEAD_DAYS : INFINITY;
    int row = -1;
    if (to_beat_days > 0) ES_TRY(find_row(system, body, &row, error));
    const es_element_set *other = row < 0 ? NULL : es_listed_set(listed, row, jd_of(at));
    if (other && fabs(jd_of(at) - other->published_jd) < to_beat_days) *set = *other;
    return ES_OK;
}

es_state es_conic_state(const es_system *system, const es_elements *elements, es_instant at) {
    const es_orbit orbit = es_orbit_of_elements(elements);
    return es_state_add(es_body_state(system, ES_SUN, at), es_orbit_state(&orbit, at));
}

static bool ephemeris_state(const es_system *system, int body, es_instant at, es_state *state) {
    if (body < system->swarm->first_body)
        return es_ephemeris_state(system->ephemeris, system->bodies[body].motion.naif_id, at, state);
    const int number = es_is_listed(body)
                           ? es_listed_row_of(&es_world_solar(system->world)->listed, body)->number
                           : es_swarm_member(system->swarm, body)->number;
    return number > 0 && es_ephemeris_state(system->ephemeris, es_naif_asteroid(number), at, state);
}

es_status es_minor_state(const es_system *system, int body, es_instant at, es_state *state, es_error *error) {
    if (ephemeris_state(system, body, at, state)) return ES_OK;
    es_element_set set;
    bool found = false;
    es_status status = es_minor_set(system, body, at, &set, error);
    if (status == ES_OK) status = es_course_state(system->ephemeris, &set.elements, at, state, &found, error);
    if (!found) *state = es_conic_state(system, &set.elements, at);
    return status;
}

/* Jupiter changes an asteroid's period by some parts in a thousand, and a comet's by some in a hundred. */
double es_conic_drift_days(const es_elements *elements, bool is_comet, double jd) {
    const bool nears_jupiter = elements->perihelion_au * (1 + elements->eccentricity) >
                               4 * (1 - elements->eccentricity); /* its aphelion is past 4 au */
    return fabs(jd - elements->epoch_jd) * (is_comet || nears_jupiter ? 0.05 : 0.005);
}

es_elements_age es_minor_age(const es_system *system, int body, es_instant at) {
    es_state state;
    es_element_set set;
    bool found = false;
    if (ephemeris_state(system, body, at, &state) || es_minor_set(system, body, at, &set, NULL) != ES_OK ||
        es_course_state(system->ephemeris, &set.elements, at, &state, &found, NULL) != ES_OK)
        return (es_elements_age){NAN, NULL};
    es_elements_age age = {jd_of(at) - set.published_jd, NULL};
    const double years = fabs(age.days) / 365.25;
    if (!found && years > 1)
        age.doubt = "the planets' pull is left out, so it may be many degrees off";
    else if (es_system_body(system, body)->kind == ES_COMET && years > COMET_TRUSTED_YEARS)
        age.doubt = "a comet's jets may have moved it by a degree or more";
    else if (years > ASTEROID_TRUSTED_YEARS)
        age.doubt = "small errors may have grown, most of all if it has passed near a planet";
    return age;
}
