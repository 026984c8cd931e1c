#include "astro/stars/star_system.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "astro/catalogue/names.h"
#include "astro/generator/generator.h"
#include "astro/world.h"
#include "base/typed.h"

es_status es_star_system_open(const es_world *world, const es_star_tables *tables, const es_star *star,
                              bool named, es_system *system, es_error *error) {
    es_star stars[2] = {*star};
    if (star->pair) {
        const int side = es_pair_side(star->pair, star->id);
        stars[ES_COMPANION] = es_star_of_pair(tables, star->pair, !side);
        if (side && es_uses_discoveries(tables->seed))
            stars[ES_PRIMARY] = stars[ES_COMPANION], stars[ES_COMPANION] = *star;
    }
    es_generate_system(world, tables->seed, &stars[ES_PRIMARY], star->pair ? &stars[ES_COMPANION] : NULL,
                       system);
    if (!named) return ES_OK;
    es_star_names names[2];
    for (int i = 0; i < system->light_count; i++) {
        ES_TRY(es_catalogue_name(es_world_pack(world), stars[i].id, names[i].name, error));
        names[i].as_host = stars[i].host ? stars[i].host->name : NULL;
    }
    es_name_generated_bodies(system, names);
    return ES_OK;
}

int es_nth_outward(const es_system *system, int parent, int number) {
    for (int body = system->light_count; body < system->body_count; body++)
        if (es_system_body(system, body)->parent == parent && --number == 0) return body;
    return -1;
}

int es_planet_lettered(const es_system *system, int star, char letter) {
    for (int index = system->light_count; index < system->body_count; index++) {
        const es_body *body = es_system_body(system, index);
        if (body->parent == star && body->discovery && body->discovery->letter == (letter | ('a' - 'A')))
            return index;
    }
    return -1;
}

int es_world_at_path(const es_system *system, es_system_id from, const char *path) {
    int body = from == system->id ? ES_PRIMARY : ES_COMPANION;
    for (;; path++) {
        const size_t length = strcspn(path, ".");
        if (body == ES_PRIMARY && system->light_count > 1 && length == strlen(ES_COMPANION_PATH) &&
            !strncasecmp(path, ES_COMPANION_PATH, length))
            body = ES_COMPANION;
        else if (length == 1 && es_is_letter(*path))
            body = es_planet_lettered(system, body, *path);
        else if (length && length < 3 && strspn(path, "0123456789") == length)
            body = es_nth_outward(system, body, (int)strtol(path, NULL, 10));
        else
            return -1;
        path += length;
        if (body < 0 || !*path) return body;
    }
}
