/* The Moon, the planets and comets. */
#include "astro/solar/swarm_sight.h"
#include "query/events/event.h"
#include "query/planning/tonight/sources.h"

/* What each is worth at its best, and how many of its own diameters make a frame's height. */
typedef struct world_rules {
    int body;
    double worth, frame;
    const char *feature;
} world_rules;

static const world_rules worlds[] = {
    {ES_LUNA, 80, 1.5, NULL},
    {ES_MERCURY, 62, 4, NULL},
    {ES_VENUS, 78, 2.5, NULL},
    {ES_MARS, 80, 2.5, NULL},
    {ES_JUPITER, 82, 2.5, "a telescope shows its belts and four moons"},
    {ES_SATURN, 80, 3.5, "a telescope shows its rings"},
    {ES_URANUS, 30, 5, NULL},
    {ES_NEPTUNE, 22, 5, NULL},
};

static const double THINNEST_MOON = 0.012; /* about a day from new */
static const double MARS_AT_ITS_BEST_ARCSEC = 18;

/* A coma is taken to be 6 arcminutes across. One of V 11 is past most watchers' telescopes. */
static const double COMA_STERADIANS = ES_PI * (0.05 * ES_DEGREE) * (0.05 * ES_DEGREE),
                    FAINTEST_COMET_VMAG = 11;

static double lit_share(const es_sight *sight) {
    return (1 + cos(sight->phase_angle)) / 2;
}

static double diameter_of(const es_glance *glance, int body) {
    return 2 *
           es_angular_radius(glance->step->observer.system, es_solar_object(body), glance->sight.distance_m);
}

static double rate_world(const es_glance *glance, const void *subject, es_aid *aid) {
    const world_rules *rules = subject;
    const double depth = -glance->step->sun_altitude;
    if (rules->body == ES_URANUS || rules->body == ES_NEPTUNE)
        return rules->worth * es_ease_of_seeing(glance, &(es_glow){glance->sight.vmag, 0}, 1, aid);
    if (depth < es_sun_depth_to_show(glance->sight.vmag)) return 0;
    const double worth = rules->worth * (0.9 + 0.1 * es_smoothstep(4 * ES_DEGREE, 12 * ES_DEGREE, depth));
    if (rules->body == ES_LUNA) return lit_share(&glance->sight) < THINNEST_MOON ? 0 : worth;
    if (rules->body != ES_MARS) return worth;
    return worth *
           (0.45 + 0.55 * fmin(1, diameter_of(glance, ES_MARS) / ES_ARCSEC / MARS_AT_ITS_BEST_ARCSEC));
}

static void describe_world(const world_rules *rules, const es_glance *best, es_showpiece *piece) {
    const double diameter = diameter_of(best, rules->body), lit = lit_share(&best->sight);
    const bool is_moon = rules->body == ES_LUNA;
    piece->kind = is_moon ? "moon" : "planet";
    piece->plan.fov_deg = rules->frame * diameter / ES_DEGREE;
    piece->plan.mode = ES_MODE_AUTOMATIC;
    if (rules->body <= ES_VENUS || is_moon) es_showpiece_say(piece, "%.0f%% lit", 100 * lit);
    if (!is_moon) es_showpiece_say(piece, "%.0f\u2033 across", diameter / ES_ARCSEC);
    if (rules->feature) es_showpiece_say(piece, "%s", rules->feature);
}

es_status es_tonight_worlds(const es_night_sky *sky, es_tonight *tonight, es_error *error) {
    for (const world_rules *rules = worlds; rules < worlds + ES_COUNT(worlds); rules++) {
        const es_sky_target target = es_target_of_body(rules->body);
        es_glance best;
        es_showpiece piece = es_showpiece_at_best(sky, &target, rate_world, rules, &best);
        if (piece.worth > 0) describe_world(rules, &best, &piece);
        ES_TRY(es_tonight_add(sky, tonight, &piece, error));
    }
    return ES_OK;
}

/* One of V 0 is the sight of a decade, and one of V 10 a smudge. */
static double rate_comet(const es_glance *glance, const void *subject, es_aid *aid) {
    (void)subject;
    const double vmag = glance->sight.vmag;
    return es_clamp(135 - 11 * vmag, 10, 160) *
           es_ease_of_seeing(glance, &(es_glow){vmag, COMA_STERADIANS}, 1, aid);
}

typedef struct comet_search {
    int count;
    int bodies[32];
} comet_search;

static es_status note_comet(void *user, const es_seen_member *member, es_error *error) {
    comet_search *search = user;
    (void)error;
    if (search->count < ES_COUNT(search->bodies)) search->bodies[search->count++] = member->body;
    return ES_OK;
}

/* One whose elements are too old to place it is left out. */
static es_status add_comet(const es_night_sky *sky, int body, es_tonight *tonight, es_error *error) {
    const es_system *sol = &sky->question->here.system;
    const es_sky_target target = es_target_of_body(body);
    es_glance best;
    ES_TRY(es_system_promote(sol, body, error));
    if (es_age_of(sol, body, sky->noon).doubt) return ES_OK;
    ES_TRY(es_body_check_date(sol, body, sky->noon, error));
    es_showpiece piece = es_showpiece_at_best(sky, &target, rate_comet, NULL, &best);
    if (piece.worth == 0) return ES_OK;
    piece.kind = "comet";
    piece.plan.fov_deg =
        es_clamp(20 * pow(10, -0.14 * piece.vmag), 1, 25); /* a brighter one's tail is longer */
    es_showpiece_say(&piece, "comet, %.2f au away; its brightness is a forecast",
                     best.sight.distance_m / ES_AU_M);
    return es_tonight_add(sky, tonight, &piece, error);
}

es_status es_tonight_comets(const es_night_sky *sky, es_tonight *tonight, es_error *error) {
    const es_observer *eye = &sky->steps[sky->count / 2].observer;
    comet_search search = {0};
    const es_swarm_query query = {.eye = eye,
                                  .axis = {0, 0, 1},
                                  .half_angle = ES_PI,
                                  .faintest_vmag = -INFINITY,
                                  .faintest_comet_vmag = FAINTEST_COMET_VMAG,
                                  .least_diameter = INFINITY,
                                  .visit = note_comet,
                                  .user = &search,
                                  .bright_list_only = true};
    ES_TRY(es_swarm_visit(&query, error));
    for (int i = 0; i < search.count; i++) ES_TRY(add_comet(sky, search.bodies[i], tonight, error));
    for (int body = 0; body < eye->system->body_count; body++) {
        if (es_system_body(eye->system, body)->kind != ES_COMET) continue;
        es_sight sight;
        bool is_rough = false;
        ES_TRY(es_minor_sight(&query, body, &sight, &is_rough, error));
        if (!is_rough) ES_TRY(add_comet(sky, body, tonight, error));
    }
    return ES_OK;
}
