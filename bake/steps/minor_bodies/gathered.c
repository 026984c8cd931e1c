#include "gathered.h"

#include <string.h>
#include <zlib.h>

#include "astro/orbit_files/formats.h"
#include "astro/solar/minor_bodies.h"
#include "base/grow.h"
#include "base/number.h"
#include "base/typed.h"

typedef struct published_row {
    const char *name;
    double magnitude, slope;
    es_elements elements;
} published_row;

#include "published.def"

static const double MJD_ZERO = 2400000.5;

static gathered_body *find(gathered *all, int number, const char *name) {
    char path[ES_NAME_TEXT];
    es_minor_path(number, name, path);
    const uint64_t key = es_seed_of_path(path);
    for (gathered_body *body = all->bodies; body < all->bodies + all->count; body++)
        if (body->row.key == key) return body;
    return NULL;
}

static gathered_body *find_or_add(gathered *all, int number, const char *name, bool is_comet) {
    gathered_body *body = find(all, number, name);
    if (body) return body;
    all->bodies = es_grow(all->bodies, &all->capacity, all->count + 1, sizeof *body);
    if (!all->bodies) bake_fail("out of memory");
    char path[ES_NAME_TEXT];
    es_minor_path(number, name, path);
    body = &all->bodies[all->count++];
    *body = (gathered_body){.row = {.key = es_seed_of_path(path),
                                    .number = number,
                                    .magnitude = NAN,
                                    .slope = NAN,
                                    .is_comet = is_comet}};
    es_format(body->name, sizeof body->name, "%s", name);
    return body;
}

static void add_set(gathered_body *body, es_elements elements) {
    if (body->set_count == MOST_SETS - 1) bake_fail("%s has too many sets of elements", body->name);
    body->sets[body->set_count++] = (es_element_set){elements, elements.epoch_jd};
}

/* A row of JPL's reply, whose figures are text, numbers or null, by the name that `fields` gives its cell. */
static const cJSON *cell(const cJSON *reply, const cJSON *row, const char *field) {
    const cJSON *value = row->child, *name;
    cJSON_ArrayForEach(name, cJSON_GetObjectItem(reply, "fields")) {
        if (!strcmp(name->valuestring, field)) return value;
        value = value->next;
    }
    bake_fail("JPL's list has no field %s", field);
}

static double figure(const cJSON *reply, const cJSON *row, const char *field) {
    const cJSON *value = cell(reply, row, field);
    double number = cJSON_GetNumberValue(value);
    if (cJSON_IsString(value) && !es_number_parse(value->valuestring, &number))
        bake_fail("JPL's list has %s for %s", value->valuestring, field);
    return number;
}

static void read_jpl_row(const cJSON *reply, const cJSON *row, bool is_comet, es_orbit_row *read) {
    es_minor_body *b = &read->body;
    es_orbit_row_begin(read, 0);
    es_orbit_row_name(read, cell(reply, row, "full_name")->valuestring);
    b->epoch_jd = MJD_ZERO + figure(reply, row, is_comet ? "epoch.mjd" : "epoch_mjd");
    b->perihelion_au = figure(reply, row, "q"), b->eccentricity = figure(reply, row, "e");
    b->inclination_deg = figure(reply, row, "i"), b->node_deg = figure(reply, row, "om");
    b->perihelion_argument_deg = figure(reply, row, "w");
    b->diameter_km = fmax(figure(reply, row, "diameter"), 0),
    b->albedo = fmax(figure(reply, row, "albedo"), 0);
    b->magnitude = figure(reply, row, is_comet ? "M1" : "H");
    if (is_comet) {
        b->perihelion_jd = figure(reply, row, "tp");
    } else {
        b->slope = figure(reply, row, "G");
        es_orbit_row_perihelion(read, NAN, figure(reply, row, "ma"));
    }
}

/* Of the comets, it adds only the numbered periodic ones, whole; the others gain a set if they are there. */
static void gather_jpl(gathered *all, const char *source, bool is_comet) {
    cJSON *reply = bake_read_json(source);
    const cJSON *row;
    cJSON_ArrayForEach(row, cJSON_GetObjectItem(reply, "data")) {
        es_orbit_row read;
        es_member member;
        char path[ES_NAME_TEXT];
        read_jpl_row(reply, row, is_comet, &read);
        es_minor_path(read.body.number, read.name, path);
        const bool is_numbered = es_is_digit(*path) && path[strlen(path) - 1] == 'P' && !strchr(path, '-');
        if (read.body.number == ES_PLUTO_NUMBER || (is_comet && !is_numbered && !find(all, 0, read.name)))
            continue;
        if (es_member_of(&read.body, &member, NULL) != ES_OK) continue; /* a few have no usable orbit */
        gathered_body *body = find_or_add(all, member.number, read.name, is_comet);
        if (is_numbered && strcmp(read.name, body->name) != 0)
            es_format(body->other_name, ES_NAME_TEXT, "%s", strchr(read.name, '/') + 1);
        if (isnan(body->row.magnitude))
            body->row.magnitude = member.magnitude, body->row.slope = member.slope;
        body->row.diameter_km = member.diameter_km, body->row.albedo = member.albedo;
        add_set(body, member.elements);
    }
    cJSON_Delete(reply);
}

static cJSON *read_gzipped_json(const char *source) {
    enum { ROOM = 1 << 20 };
    char path[PATH_MAX], *text = bake_allocate(ROOM, 1);
    bake_source_path(source, path);
    gzFile file = gzopen(path, "rb");
    cJSON *json = file && gzread(file, text, ROOM - 1) > 0 ? cJSON_Parse(text) : NULL;
    if (!json) bake_fail("%s is not gzipped JSON", source);
    gzclose(file);
    free(text);
    return json;
}

static double number_of(const cJSON *row, const char *key) {
    return cJSON_GetNumberValue(cJSON_GetObjectItem(row, key));
}

/* Those with no epoch were seen too briefly for an orbit to be trusted, and A/ is a bare rock. */
static void gather_mpc(gathered *all) {
    cJSON *rows = read_gzipped_json("kstars-data/cometels.json.gz");
    const cJSON *row;
    cJSON_ArrayForEach(row, rows) {
        es_elements e = {.perihelion_au = number_of(row, "Perihelion_dist"),
                         .eccentricity = number_of(row, "e"),
                         .inclination = number_of(row, "i"),
                         .node = number_of(row, "Node"),
                         .perihelion_argument = number_of(row, "Peri")};
        const char *name = json_member_text(row, "Designation_and_name");
        if (!cJSON_HasObjectItem(row, "Epoch_year") || !strncmp(name, "A/", 2) || !strncmp(name, "1I", 2))
            continue;
        BAKE_TRY(es_orbit_date(number_of(row, "Epoch_year"), number_of(row, "Epoch_month"),
                               number_of(row, "Epoch_day"), &e.epoch_jd, &error));
        BAKE_TRY(es_orbit_date(number_of(row, "Year_of_perihelion"), number_of(row, "Month_of_perihelion"),
                               number_of(row, "Day_of_perihelion"), &e.perihelion_jd, &error));
        gathered_body *body = find_or_add(all, 0, name, true);
        body->row.magnitude = (float)number_of(row, "H");
        body->row.slope = (float)(2.5 * number_of(row, "G")); /* the file has the power of the distance */
        add_set(body, e);
    }
    cJSON_Delete(rows);
}

void gather_bodies(gathered *all, const es_solar *solar) {
    for (const es_body *own = solar->bodies; own < solar->bodies + solar->body_count; own++) {
        if (own->motion.kind != ES_MOTION_MINOR) continue;
        const char *digits = own->designation;
        int number = 0;
        es_typed_digits(&digits, &number);
        find_or_add(all, number, own->name, own->kind == ES_COMET)->row.is_always_there = true;
    }
    const int always_there = all->count;
    gather_mpc(all);
    gather_jpl(all, "kstars-data/comets.dat", true);
    gather_jpl(all, "kstars-data/asteroids.dat", false);
    for (const published_row *row = published; row < published + ES_COUNT(published); row++) {
        gathered_body *body = find_or_add(all, 0, row->name, true);
        body->row.magnitude = (float)row->magnitude, body->row.slope = (float)row->slope;
        add_set(body, row->elements);
    }
    /* A comet's own elements may suit its great year. An asteroid's are older than JPL's, where it has those.
     */
    const es_body *own = solar->bodies;
    for (gathered_body *body = all->bodies; body < all->bodies + always_there; body++, own++) {
        while (own->motion.kind != ES_MOTION_MINOR) own++;
        const bool is_periodic = es_is_digit(*own->path) && strchr(own->path, 'P');
        if (!body->set_count || (body->row.is_comet && !is_periodic))
            add_set(body, own->motion.minor.elements);
    }
}
