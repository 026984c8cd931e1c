#include "astro/body_lookup.h"

#include <string.h>
#include <strings.h>

#include "astro/address.h"
#include "astro/brightness.h"
#include "astro/satellites/names.h"
#include "astro/solar/minor_bodies.h"
#include "astro/solar/minor_motion.h"
#include "astro/solar/solar.h"
#include "astro/world.h"
#include "base/number.h"
#include "base/random.h"
#include "base/text/fold.h"
#include "base/typed.h"

/* How well a name fits a body, the best first. */
typedef enum claim { OWN_NAME, OTHER_NAME, ONE_OF_MANY, NO_CLAIM } claim;

/* A listed comet takes a name from a better-known one only while a small telescope shows it. */
static const double NOTICED_VMAG = 11;

typedef struct search {
    const es_system *system;
    const char *key;
    es_instant at;
    es_body_match match;
    claim best;
    bool known_comet; /* one that is always there or is a user's has the name */
    double best_vmag; /* NAN until there is a tie */
} search;

/* A comet's path is its designation, which its fragments' names hold too. */
static claim claim_of(const search *s, const es_body_names *names, const char *comet_path) {
    if (comet_path && es_same_path(comet_path, s->key)) return OWN_NAME;
    for (int i = 0; i < names->count; i++)
        if (es_name_fits(es_fold(names->text[i]).text, s->key)) return i == 0 ? OWN_NAME : OTHER_NAME;
    return NO_CLAIM;
}

static es_body body_of(const es_system *system, int index, es_instant at) {
    if (index < system->body_count) return *es_system_body(system, index);
    if (!es_is_listed(index)) return es_member_body(es_swarm_member(system->swarm, index));
    const es_member member = es_listed_member(&es_world_solar(system->world)->listed, index, at.day);
    return es_member_body(&member);
}

/* On its conic. -INFINITY for any but a minor body, so that the first of those wins. */
static double vmag_of(const search *s, int index) {
    const es_system *system = s->system;
    const es_body body = body_of(system, index, s->at);
    if (body.motion.kind != ES_MOTION_MINOR) return -INFINITY;
    es_element_set set;
    es_minor_set(system, index, s->at, &set, NULL);
    const es_orbit orbit = es_orbit_of_elements(&set.elements);
    const es_vec3 place_m = es_orbit_state(&orbit, s->at).position_m;
    const es_vec3 earth_m = es_body_state_from_parent(system, ES_EARTH, s->at).position_m;
    return es_body_brightness(&body, s->at, es_scale(place_m, -1), es_sub(earth_m, place_m)).vmag;
}

static void list_namesake(es_body_match *match, int body, const es_body_names *names) {
    const char *name = names->text[names->count > 1 && es_is_digit(names->text[1][0]) &&
                                   strstr(names->text[1], names->text[0])];
    for (int i = 0; i < match->count && i < ES_LISTED_NAMESAKES; i++)
        if (match->namesakes[i].body == body) return;
    if (match->count < ES_LISTED_NAMESAKES) {
        match->namesakes[match->count].body = body;
        es_format(match->namesakes[match->count].name, ES_NAME_TEXT, "%s", name);
    }
    match->count += match->count <= ES_LISTED_NAMESAKES;
}

/* A bad row wins a tie, since nothing says how bright its body is. */
static void offer(search *s, int body, const char *fault, claim made, const es_body_names *names) {
    es_body_match *match = &s->match;
    list_namesake(match, body, names);
    if (made > s->best || (made == s->best && (match->fault || body == match->body))) return;
    double vmag = NAN;
    if (made == s->best && !fault) {
        if (isnan(s->best_vmag)) s->best_vmag = vmag_of(s, match->body);
        vmag = vmag_of(s, body);
        match->by_date |= isfinite(vmag + s->best_vmag);
        if (es_is_listed(body) && s->known_comet && vmag > NOTICED_VMAG) return;
        if (vmag > s->best_vmag || (vmag == s->best_vmag && body > match->body)) return;
    }
    match->by_date &= made == s->best;
    match->body = body, match->fault = fault, match->yields = made == ONE_OF_MANY;
    s->best = made, s->best_vmag = vmag;
}

static void offer_row(void *user, es_swarm_row row) {
    search *s = user;
    const es_swarm *swarm = s->system->swarm;
    char path[ES_NAME_TEXT];
    es_body_names names;
    es_swarm_names(swarm, row.member, &names);
    es_minor_path(row.member->number, names.text[0], path);
    claim made = claim_of(s, &names, row.member->is_comet ? path : NULL);
    if (made == NO_CLAIM) return;
    if (!row.member->is_comet && !es_swarm_is_small(swarm) && row.member->same_as < 0) made = ONE_OF_MANY;
    /* What was fetched gives way to stars and craters, as the pack's lists do. */
    const bool is_fetched = row.body >= swarm->first_body && row.body < swarm->first_body + swarm->fetched;
    if (is_fetched && made == OTHER_NAME && s->best != OTHER_NAME) made = ONE_OF_MANY;
    s->match.has_users |= row.member->same_as < 0 && !is_fetched;
    offer(s, row.body, row.member->fault ? swarm->text + row.member->fault : NULL, made, &names);
}

static void offer_listed(void *user, int body) {
    search *s = user;
    const es_listed *listed = &es_world_solar(s->system->world)->listed;
    const es_listed_row *row = es_listed_row_of(listed, body);
    char path[ES_NAME_TEXT];
    es_body_names names;
    es_listed_names(listed, body, &names);
    es_minor_path(row->number, names.text[0], path);
    const claim made = claim_of(s, &names, row->is_comet ? path : NULL);
    if (made == NO_CLAIM) return;
    if (row->is_always_there || es_listed_is_replaced(listed, body)) { /* by the row's other name */
        const es_body_match own = s->best == NO_CLAIM ? es_body_at_path(s->system, path) : (es_body_match){0};
        if (own.count) offer(s, own.body, own.fault, ONE_OF_MANY, &names);
        return;
    }
    offer(s, body, NULL, row->is_comet && (made == OWN_NAME || s->known_comet) ? made : ONE_OF_MANY, &names);
}

/* The pack's lists are read only where they could change the answer. */
static void search_lists(search *s) {
    es_listed *listed = &es_world_solar(s->system->world)->listed;
    s->known_comet = s->best == OTHER_NAME && s->match.body >= 0 &&
                     body_of(s->system, s->match.body, s->at).kind == ES_COMET;
    for (int list = 0; list < ES_LISTS; list++) {
        if (s->best != NO_CLAIM && !(list == ES_BRIGHT_LIST && s->known_comet)) return;
        s->match.unread = es_listed_read(listed, list, NULL);
        if (s->match.unread != ES_OK) {
            s->match.yields = !s->match.count;
            s->match.count += !s->match.count;
            return;
        }
        es_listed_rows_named(listed, list, s->key, offer_listed, s);
    }
}

static es_body_match body_named(const es_system *system, const char *key, es_instant at) {
    search s = {system, key, at, {.body = -1}, NO_CLAIM, false, NAN};
    for (int body = 0; body < (system->swarm ? system->swarm->first_body : system->body_count); body++) {
        const es_body *record = es_system_body(system, body);
        es_body_names names;
        es_names_of_body(system, body, &names);
        const claim made = claim_of(&s, &names, record->kind == ES_COMET ? record->path : NULL);
        if (made != NO_CLAIM) offer(&s, body, NULL, made, &names);
        if (made == OWN_NAME) break;
    }
    if (!system->swarm) return s.match;
    es_swarm_rows_named(system->swarm, key, offer_row, &s);
    search_lists(&s);
    return s.match;
}

/* Catalogues space and number a periodic comet's name differently: 54P/de Vico or deVico, 9P/Tempel or
 * Tempel 1. So its designation decides, if what follows begins as its name does. */
static es_body_match periodic_comet_named(const es_system *system, const char *key, es_instant at) {
    const char *letter = es_next_word(key), *rest = es_next_word(letter);
    char designation[ES_NAME_TEXT];
    if (!es_is_digit(*key) || strncmp(letter, "p ", 2) != 0 || es_word_length(rest) < 2)
        return (es_body_match){.body = -1};
    es_format(designation, sizeof designation, "%.*s", (int)(letter - key) + 1, key);
    const es_body_match match = body_named(system, designation, at);
    if (match.body < 0 || es_system_promote(system, match.body, NULL) != ES_OK) return match;
    const es_key name = es_fold(es_system_body(system, match.body)->name);
    return strncmp(name.text, key, (size_t)(rest - key) + 2) ? (es_body_match){.body = -1} : match;
}

es_body_match es_body_named(const es_system *system, const char *key, es_instant at) {
    const es_body_match match = body_named(system, key, at);
    return match.count || !system->swarm ? match : periodic_comet_named(system, key, at);
}

static es_body_match listed_at_path(const es_system *system, const char *path) {
    es_listed *listed = &es_world_solar(system->world)->listed;
    for (int list = 0; list < ES_LISTS; list++) {
        const es_status unread = es_listed_read(listed, list, NULL);
        const int body = unread == ES_OK ? es_listed_at_path(listed, list, path) : -1;
        if (unread != ES_OK || body >= 0) return (es_body_match){.count = 1, .body = body, .unread = unread};
    }
    return (es_body_match){.body = -1};
}

es_body_match es_body_at_path(const es_system *system, const char *path) {
    if (system->swarm && !strncasecmp(path, ES_SATELLITE_PATH, strlen(ES_SATELLITE_PATH))) {
        const int body = es_satellite_named(es_world_fleet(system->world), es_fold(strchr(path, '.')).text);
        return (es_body_match){.count = body >= 0, .body = body};
    }
    for (int body = 0; body < system->body_count && *path; body++)
        if (!strcasecmp(es_system_body(system, body)->path, path))
            return (es_body_match){.count = 1, .body = body};
    const es_swarm_row row = system->swarm ? es_swarm_row_at_path(system->swarm, path) : (es_swarm_row){0};
    if (!row.member)
        return system->swarm && *path ? listed_at_path(system, path) : (es_body_match){.body = -1};
    return (es_body_match){.count = 1,
                           .body = row.body,
                           .fault = row.member->fault ? system->swarm->text + row.member->fault : NULL};
}

es_status es_body_accept(const es_system *system, const es_body_match *match, const char *typed,
                         es_error *error) {
    if (!system->swarm) return ES_OK;
    for (int list = 0; list < ES_LISTS && match->unread != ES_OK; list++)
        ES_TRY(es_listed_read(&es_world_solar(system->world)->listed, list, error));
    if (match->unread != ES_OK) return es_fail(error, ES_PENDING, "the lists of minor bodies have just come");
    if (match->body >= ES_FIRST_SATELLITE) return es_system_promote(system, match->body, error);
    const char *fault = match->fault ? match->fault : es_swarm_fault(system->swarm, match->body);
    if (fault) return es_fail(error, ES_BAD_INPUT, "the orbit of %s could not be read from %s", typed, fault);
    return es_swarm_promote(system->swarm, match->body, error);
}

void es_body_note_namesakes(const es_system *sol, const es_body_match *match, const char *typed,
                            es_object taken) {
    char others[ES_LISTED_NAMESAKES * (ES_NAME_TEXT + 2)] = "", name[ES_NAME_TEXT];
    for (int i = 0; i < match->count && i < ES_LISTED_NAMESAKES && match->unread == ES_OK; i++)
        if (!es_same_object(es_solar_object(match->namesakes[i].body), taken))
            es_append(others, sizeof others, ", ", "%s", match->namesakes[i].name);
    if (!others[0] || !(match->by_date || match->has_users)) return;
    /* One command may ask several times over. */
    uint64_t *last = &es_world_solar(sol->world)->last_note;
    const uint64_t note = es_hash_bytes(es_hash(taken.system, (uint64_t)taken.body), others, strlen(others));
    if (note == *last || es_object_identify(sol->world, sol->seed, taken, name, NULL, NULL) != ES_OK) return;
    *last = note;
    es_world_warn(sol->world, "\"%.64s\" is taken as %s%s; it is also the name of %s%s", typed, name,
                  match->by_date && es_is_solar(taken) ? ", the brightest at that time" : "", others,
                  match->count > ES_LISTED_NAMESAKES ? " and more" : "");
}
