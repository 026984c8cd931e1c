/* One list from Hipparcos, Stellarium's fainter stars and the neighbours, with no star in it twice. */
#include <stdlib.h>
#include <string.h>

#include "astro/stars/star_physics.h"
#include "base/number.h"
#include "stars.h"

/* Hipparcos gives the joint magnitude of stars closer than this. */
#define JOINT (10 * ES_ARCSEC)
#define COMPANION (120 * ES_ARCSEC)
#define HIPPARCOS_COMPLETE_VMAG 7.0
#define FAINTEST_VMAG 10.5
#define TYPICAL_B_V 0.7

/* Pointers to stars, sorted from south to north. */
typedef struct star_index {
    star **stars;
    size_t count;
} star_index;

static int compare_north(const void *a, const void *b) {
    const star *first = *(star *const *)a, *second = *(star *const *)b;
    if (first->direction.z != second->direction.z) return first->direction.z < second->direction.z ? -1 : 1;
    return (first > second) - (first < second);
}

static star_index index_of(star *stars, size_t count) {
    star_index index = {bake_allocate(count, sizeof(star *)), 0};
    for (size_t i = 0; i < count; i++)
        if (stars[i].id) index.stars[index.count++] = &stars[i];
    qsort(index.stars, index.count, sizeof(star *), compare_north);
    return index;
}

/* The nearest other star within `radius`, or NULL. */
static star *nearest(const star_index *index, const star *to, double radius) {
    size_t low = 0, high = index->count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (index->stars[middle]->direction.z < to->direction.z - radius)
            low = middle + 1;
        else
            high = middle;
    }
    star *best = NULL;
    for (; low < index->count && index->stars[low]->direction.z <= to->direction.z + radius; low++) {
        star *other = index->stars[low];
        const double apart = es_length(es_sub(other->direction, to->direction));
        if (other != to && other->id && apart < radius) best = other, radius = apart;
    }
    return best;
}

static void read_hipparcos(star *by_number) {
    cJSON *json = bake_read_json(CELESTIAL "stars.14.json");
    const cJSON *features = cJSON_GetObjectItem(json, "features"), *feature;
    cJSON_ArrayForEach(feature, features) {
        const double hip = cJSON_GetNumberValue(cJSON_GetObjectItem(feature, "id"));
        if (!(hip > 0 && hip < ES_HIPPARCOS_NUMBERS)) bake_fail("%g is not a Hipparcos number", hip);
        const cJSON *properties = cJSON_GetObjectItem(feature, "properties");
        star *s = &by_number[(int)hip];
        *s = (star){.id = es_id_of(ES_ID_HIPPARCOS, (uint64_t)hip),
                    .hip = (uint32_t)hip,
                    .direction = feature_direction(feature),
                    .vmag = cJSON_GetNumberValue(cJSON_GetObjectItem(properties, "mag")),
                    .spectrum = ""};
        s->has_colour = es_number_parse(json_member_text(properties, "bv"), &s->b_v);
    }
    cJSON_Delete(json);
}

/* Stellarium has the parallax and the spectrum. Its position is finer than the 0.36 arcsec of the other, and
 * is taken where the two agree, which shows that it is of the right epoch and component. */
static void take_primaries(star *by_number, const star_list *records) {
    const star **primary = bake_allocate(ES_HIPPARCOS_NUMBERS, sizeof(const star *));
    for (const star *r = records->stars; r < records->stars + records->count; r++)
        if (r->hip < ES_HIPPARCOS_NUMBERS && (!primary[r->hip] || r->vmag < primary[r->hip]->vmag))
            primary[r->hip] = r;
    for (int hip = 1; hip < ES_HIPPARCOS_NUMBERS; hip++) {
        star *s = &by_number[hip];
        if (!primary[hip] || !s->id) continue;
        s->parallax = primary[hip]->parallax;
        s->spectrum = primary[hip]->spectrum;
        if (es_angle(s->direction, primary[hip]->direction) < 0.3 * ES_ARCSEC)
            s->direction = primary[hip]->direction;
    }
    free(primary);
}

static void take_motion(star *s, char **fields) {
    s->motion = motion_of(s->direction, strtod(fields[1], NULL), strtod(fields[2], NULL));
}

static void take_parallax_error(star *s, char **fields) {
    s->parallax_error = strtod(fields[1], NULL) * ES_MAS;
}

static void take_numbers(star *s, char **fields) {
    uint32_t *numbers[] = {&s->sao, &s->hd, &s->hr};
    for (int i = 0; i < 3; i++)
        if (!*numbers[i]) *numbers[i] = (uint32_t)strtoul(fields[2 + i], NULL, 10);
}

/* Lines of tab-separated fields, of which the first is a Hipparcos number. */
static void read_columns(const char *source, star *by_number, void (*take)(star *s, char **fields)) {
    char *text = bake_read_text(source), *cursor = text, none[] = "";
    for (char *line; (line = next_line(&cursor));) {
        char *fields[5];
        for (int i = 0; i < ES_COUNT(fields); i++) fields[i] = line ? strsep(&line, "\t") : none;
        const unsigned long hip = strtoul(fields[0], NULL, 10);
        if (hip < ES_HIPPARCOS_NUMBERS && by_number[hip].id) take(&by_number[hip], fields);
    }
    free(text);
}

static void guess_distance(star *s) {
    s->parallax = ES_AU_M / es_guessed_distance_m(s->vmag, s->b_v);
}

/* A parallax counts if it is more than its error. One with an error of tens of mas comes from a failed
 * solution for a double star, and would put a giant among the Sun's neighbours. */
static void settle_distance(star *s) {
    const bool failed = s->parallax_error > 20 * ES_MAS;
    s->has_parallax = s->parallax > fmax(s->parallax_error, 0.05 * ES_MAS) && !failed;
    if (s->has_parallax) return;
    guess_distance(s);
    if (s->parallax_error > 0) s->parallax = fmin(s->parallax, fmax(s->parallax_error, 0.2 * ES_MAS));
}

static bool move_together(const star *a, const star *b) {
    const double speed = es_length(a->motion);
    return speed > 40 * ES_MAS && es_length(es_sub(a->motion, b->motion)) < 0.2 * speed;
}

/* A pair's two parallaxes differ by their errors, which would set the stars light years apart. */
static void join(star *companion, const star *primary) {
    companion->parallax = primary->parallax;
    companion->has_parallax = primary->has_parallax;
    companion->radial_m_s = primary->radial_m_s;
    companion->has_radial_velocity = primary->has_radial_velocity;
}

static void join_pairs(const star_index *hipparcos) {
    for (size_t i = 0; i < hipparcos->count; i++) {
        star *s = hipparcos->stars[i];
        const star *other = nearest(hipparcos, s, COMPANION);
        if (other && other->vmag < s->vmag && other->has_parallax && move_together(s, other)) join(s, other);
    }
}

/* Plate flaws and the cores of clusters came into Stellarium's source as stars without a colour. Of the
 * bright ones that seem to move fast, Tycho-2 confirms one in thirty. */
static bool is_phantom(const star *s, const star *beside) {
    if (!s->has_colour && (s->vmag < 7.5 || es_length(s->motion) > 60 * ES_MAS)) return true;
    return s->vmag < HIPPARCOS_COMPLETE_VMAG && !beside;
}

/* Whether a record that is not a Hipparcos entry is a star of its own; if so, it is made whole. */
static bool adopt(star *s, const star *by_number, const star_index *hipparcos) {
    const star *beside = s->hip ? &by_number[s->hip] : nearest(hipparcos, s, COMPANION);
    if (s->vmag > FAINTEST_VMAG || nearest(hipparcos, s, JOINT)) return false;
    if (s->hip ? !beside->id || s->vmag < beside->vmag + 0.1 : is_phantom(s, beside)) return false;
    s->id = es_id_of_position(s->direction);
    s->spectrum = "";
    if (!s->has_colour) s->b_v = TYPICAL_B_V;
    guess_distance(s);
    if (beside && (s->hip || move_together(s, beside))) {
        join(s, beside);
        s->motion = beside->motion;
    }
    s->hip = 0;
    return true;
}

/* Stars so close that they have one designation become one. */
static void blend_namesakes(const star_index *faint) {
    for (size_t i = 0; i < faint->count; i++) {
        star *s = faint->stars[i];
        for (size_t j = i + 1; s->id && j < faint->count; j++) {
            star *other = faint->stars[j];
            if (other->direction.z > s->direction.z + ES_ARCSEC) break;
            if (other->id != s->id) continue;
            s->vmag = es_vmag_of_lux(es_lux_of_vmag(s->vmag) + es_lux_of_vmag(other->vmag));
            other->id = 0;
        }
    }
}

static void add_neighbours(star_list *list, const star_index *hipparcos, const star_index *faint) {
    for (int i = 0; i < neighbour_count(); i++) {
        star s = neighbour(i, NULL), *same = nearest(faint, &s, 60 * ES_ARCSEC);
        if (same && fabs(same->vmag - s.vmag) < 1) same->id = 0;
        const star *primary = nearest(hipparcos, &s, COMPANION);
        if (primary && move_together(&s, primary)) {
            join(&s, primary);
            s.motion = primary->motion;
        }
        list->stars[list->count++] = s;
    }
}

star_list merge_catalogues(void) {
    const star_list records = read_stellarium();
    const size_t room = ES_HIPPARCOS_NUMBERS + records.count + (size_t)neighbour_count();
    star_list list = {bake_allocate(room, sizeof(star)), ES_HIPPARCOS_NUMBERS};
    read_hipparcos(list.stars);
    take_primaries(list.stars, &records);
    read_columns(STELLARIUM_STARS "hip_pm.dat", list.stars, take_motion);
    read_columns(STELLARIUM_STARS "hip_plx_err.dat", list.stars, take_parallax_error);
    read_columns(STELLARIUM_STARS "cross-id.dat", list.stars, take_numbers);
    add_radial_velocities(list.stars);

    const star_index hipparcos = index_of(list.stars, list.count);
    for (size_t i = 0; i < hipparcos.count; i++) {
        if (!hipparcos.stars[i]->has_colour) hipparcos.stars[i]->b_v = TYPICAL_B_V;
        settle_distance(hipparcos.stars[i]);
    }
    join_pairs(&hipparcos);
    for (star *s = records.stars; s < records.stars + records.count; s++)
        if (adopt(s, list.stars, &hipparcos)) list.stars[list.count++] = *s;

    const star_index faint = index_of(list.stars + ES_HIPPARCOS_NUMBERS, list.count - ES_HIPPARCOS_NUMBERS);
    blend_namesakes(&faint);
    add_neighbours(&list, &hipparcos, &faint);
    free(faint.stars);
    free(hipparcos.stars);
    free(records.stars);
    return list;
}
