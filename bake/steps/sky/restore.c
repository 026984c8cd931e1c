/* A picture's codes were stretched for display, and its core is burnt out. Here it keeps its detail, and
 * takes its run of brightness from a model of each object in it. */
#include <stdlib.h>

#include "astro/stars/starlight.h"
#include "base/number.h"
#include "pictures.h"

enum { BLOCKS = 32, ISOPHOTES = 64 };

static const double ISOPHOTE_MAG = 0.3;
/* Added to the picture, so that where it is black the model shows alone. About a code of 14. */
static const double FLOOR = 0.004;

/* King's (1962) law for a globular cluster. */
typedef struct king {
    double centre_cd_m2, core, edge;
} king;

/* One object's model, and how the picture compares with it along each of its isophotes. */
typedef struct component {
    es_light_profile profile;
    king cluster; /* in its place, if it has a core */
    float *cd_m2; /* in each pixel */
    double peak_cd_m2;
    double model[ISOPHOTES], seen[ISOPHOTES], pixels[ISOPHOTES];
} component;

typedef struct restoration {
    picture_plan *plan;
    int size, count;
    bool padded;   /* the picture is the middle half of it, and the models go on beyond */
    es_rgb *light; /* the picture's, linear, over its sky */
    float *kept;   /* the share of that which is the object's and not the picture's noise or edge */
    component parts[MOST_MEMBERS];
    int part_count;
} restoration;

/* The lower third of its blocks' medians, which leave out the stars. */
static double sky_level(const image *picture, int channel) {
    const int side = picture->width / BLOCKS, step = 1 + side / 8;
    float medians[BLOCKS * BLOCKS], values[64];
    for (int block = 0; block < BLOCKS * BLOCKS; block++) {
        int count = 0;
        for (int y = 0; y < side; y += step)
            for (int x = 0; x < side; x += step) {
                const uint8_t *codes =
                    image_at(picture, block % BLOCKS * side + x, block / BLOCKS * side + y);
                values[count++] = codes[channel];
            }
        medians[block] = quantile(values, count, 0.5);
    }
    return quantile(medians, BLOCKS * BLOCKS, 0.3);
}

/* From -1 to 1 across it. */
static es_vec3 place_of(const restoration *r, int at) {
    const int column = at % r->size, row = at / r->size;
    return (es_vec3){fabs((2.0 * column + 1) / r->size - 1), fabs((2.0 * row + 1) / r->size - 1), 0};
}

/* Of the picture's own light, which fades toward its edges. */
static double edge_share(const restoration *r, int at) {
    const es_vec3 place = es_scale(place_of(r, at), r->padded ? 2 : 1);
    return es_smoothstep(1, 0.65, cbrt(es_dot(es_mul(place, place), place)));
}

/* A tight picture would cut off its subject's halo. */
static void pad(restoration *r) {
    es_deep_sky_object *object = &r->plan->object;
    const int size = r->size;
    es_rgb *light = bake_allocate((size_t)4 * r->count, sizeof *light);
    float *kept = bake_allocate((size_t)4 * r->count, sizeof *kept);
    for (int at = 0; at < r->count; at++) {
        const int to = (at / size + size / 2) * 2 * size + at % size + size / 2;
        light[to] = r->light[at], kept[to] = r->kept[at];
    }
    free(r->light), free(r->kept);
    *r = (restoration){r->plan, 2 * size, 4 * r->count, true, light, .kept = kept};
    object->size *= 2;
    object->right = es_scale(object->right, 2), object->up = es_scale(object->up, 2);
}

static bool is_tight(const picture_plan *plan) {
    if (!plan->member_count || plan->object.size > ES_DEEP_SKY_WIDEST / 4) return false;
    return plan->treatment == GLOBULAR ||
           (plan->treatment == GALAXY && plan->members[0]->size > 1.3 * es_length(plan->object.right));
}

static void decode(restoration *r, const image *picture) {
    float linear[3][256];
    for (int channel = 0; channel < 3; channel++) {
        const double sky = sky_level(picture, channel);
        for (int code = 0; code < 256; code++)
            linear[channel][code] = (float)es_srgb_decode(fmax(code - sky, 0) / (255 - sky));
    }
    const plane luminance = plane_new(r->size, r->size);
    for (int at = 0; at < r->count; at++) {
        const uint8_t *codes = picture->codes + (size_t)3 * at;
        r->light[at] = (es_rgb){linear[0][codes[0]], linear[1][codes[1]], linear[2][codes[2]]};
        luminance.values[at] = (float)es_luminance(r->light[at]);
    }
    const plane blocks = plane_resized(&luminance, BLOCKS, BLOCKS),
                body = plane_resized(&blocks, r->size, r->size);
    for (int at = 0; at < r->count; at++)
        r->kept[at] = (float)(edge_share(r, at) * es_smoothstep(0, 0.002, body.values[at]));
    free(luminance.values), free(blocks.values), free(body.values);
}

static double king_at(king law, double radius) {
    const double rim = 1 / hypot(1, law.edge / law.core);
    return law.centre_cd_m2 * es_square(fmax(1 / hypot(1, radius / law.core) - rim, 0) / (1 - rim));
}

static double king_lux(king law, double radius) {
    const double x = es_square(radius / law.core), edge = 1 + es_square(law.edge / law.core);
    return ES_PI * es_square(law.core) * law.centre_cd_m2 / es_square(1 - 1 / sqrt(edge)) *
           (log1p(x) - 4 * (sqrt(1 + x) - 1) / sqrt(edge) + x / edge);
}

/* The one with that central brightness, total light and half-light radius. */
static king king_of(const globular *cluster) {
    const double lux = es_lux_of_vmag(cluster->vmag);
    double least = INFINITY;
    king best = {0};
    for (int step = 0; step <= 200; step++) {
        king law = {es_lux_of_vmag(cluster->central) / es_square(ES_ARCSEC), 1, pow(10, 0.5 + 0.01 * step)};
        law.core = sqrt(lux / king_lux(law, law.edge));
        law.edge *= law.core;
        const double miss =
            fabs(king_lux(law, fmin(cluster->half_light_arcmin * ES_ARCMIN, law.edge)) / lux - 0.5);
        if (miss < least) least = miss, best = law;
    }
    return best;
}

/* The pictures are placed to some arcseconds, and a core must sit on the picture's own. */
static es_vec3 centre_in_picture(const restoration *r, const es_light_profile *profile) {
    const es_deep_sky_object *object = &r->plan->object;
    const double reach = 2 + 0.05 * profile->radius / pixel_angle(object);
    double x = 0, y = 0;
    pixel_of(object, profile->centre, 1, &x, &y);
    for (int round = 0; round < 3; round++) {
        es_vec3 sum = {x * 1e-9, y * 1e-9, 1e-9};
        for (int row = (int)fmax(y - reach, 0); row < fmin(y + reach, r->size); row++)
            for (int column = (int)fmax(x - reach, 0); column < fmin(x + reach, r->size); column++)
                if (hypot(column + 0.5 - x, row + 0.5 - y) < reach)
                    sum = es_add_scaled(sum, (es_vec3){column + 0.5, row + 0.5, 1},
                                        pow(es_luminance(r->light[row * r->size + column]), 4));
        x = sum.x / sum.z, y = sum.y / sum.z;
    }
    return es_unit(direction_of(object, x, y));
}

static void add_component(restoration *r, const es_light_profile *profile, king cluster, bool recentre) {
    const es_deep_sky_object *object = &r->plan->object;
    component *part = &r->parts[r->part_count++];
    *part = (component){*profile, cluster, .cd_m2 = bake_allocate((size_t)r->count, sizeof(float))};
    const es_vec3 centre = recentre ? centre_in_picture(r, profile) : profile->centre;
    const double blur = 0.3 * pixel_angle(object);
    for (int at = 0; at < r->count; at++) {
        const int column = at % r->size, row = at / r->size;
        const es_vec3 apart = es_sub(direction_of(object, column + 0.5, row + 0.5), centre);
        const double along = es_dot(apart, profile->long_axis), across = es_dot(apart, profile->short_axis);
        if (cluster.core == 0 && fabs(along) + fabs(across) > 6 * profile->radius) continue;
        part->cd_m2[at] = (float)(cluster.core > 0 ? king_at(cluster, hypot(hypot(along, across), blur))
                                                   : es_light_profile_at(profile, along, across, blur));
        part->peak_cd_m2 = fmax(part->peak_cd_m2, part->cd_m2[at]);
    }
}

/* The Huygens region of M42 and the Hourglass of M8. The shares and sizes are estimates, from radio maps. */
static void add_nebula_core(restoration *r) {
    static const struct {
        double ra_deg, dec_deg, share, half_light_arcmin;
    } cores[] = {{83.8186, -5.3897, 0.6, 1.9}, {270.921, -24.380, 0.1, 0.9}};
    for (int i = 0; i < ES_COUNT(cores) && !isnan(r->plan->vmag); i++) {
        const es_vec3 centre = es_direction(cores[i].ra_deg * ES_DEGREE, cores[i].dec_deg * ES_DEGREE);
        const double scale = cores[i].half_light_arcmin * ES_ARCMIN / 1.678;
        const double lux = cores[i].share * es_lux_of_vmag(r->plan->vmag);
        const es_vec3 axis = es_perpendicular(centre);
        if (es_angle(centre, r->plan->object.centre) < es_length(r->plan->object.right) / 2)
            add_component(r,
                          &(es_light_profile){{{lux / (ES_TAU * scale * scale), scale, 1, 1}, {0, 1, 1, 1}},
                                              centre,
                                              es_unit(axis),
                                              es_unit(es_cross(centre, axis)),
                                              .radius = 3 * scale},
                          (king){0}, false);
    }
}

static void add_components(restoration *r) {
    const picture_plan *plan = r->plan;
    if (plan->treatment == NEBULA) add_nebula_core(r);
    for (int i = 0; i < plan->member_count && (plan->treatment == GALAXY || plan->treatment == GLOBULAR);
         i++) {
        es_light_profile profile;
        es_light_profile_of(plan->members[i], &profile);
        add_component(r, &profile, plan->globular ? king_of(plan->globular) : (king){0},
                      plan->treatment == GALAXY);
    }
}

static double model_at(const restoration *r, int at) {
    double sum = 0;
    for (int i = 0; i < r->part_count; i++) sum += r->parts[i].cd_m2[at];
    return sum;
}

static double isophote_of(const component *part, int at) {
    return fmin(2.5 * log10(part->peak_cd_m2 / part->cd_m2[at]) / ISOPHOTE_MAG, ISOPHOTES - 1.001);
}

static void measure(const restoration *r, component *part) {
    for (int at = 0; at < r->count; at++) {
        if (!(part->cd_m2[at] > 0)) continue;
        const double place = isophote_of(part, at), model = model_at(r, at),
                     own = es_square(part->cd_m2[at] / model) * edge_share(r, at);
        for (int bin = (int)place; bin <= (int)place + 1; bin++) {
            const double weight = own * (1 - fabs(place - bin));
            part->model[bin] += weight * model;
            part->seen[bin] += weight * (es_luminance(r->light[at]) + FLOOR);
            part->pixels[bin] += weight;
        }
    }
}

static double between(const double *bins, double place) {
    return es_mix(bins[(int)place], bins[(int)place + 1], place - floor(place));
}

/* cd/m2 for a linear code of 1, where the picture is neither burnt nor faint. */
static double usual_gain(const component *part) {
    double model = 0, seen = 0;
    for (int bin = 0; bin < ISOPHOTES; bin++)
        if (part->seen[bin] > 3 * FLOOR * part->pixels[bin] && part->seen[bin] < 0.4 * part->pixels[bin])
            model += part->model[bin], seen += part->seen[bin];
    return seen > 0 ? model / seen : part->peak_cd_m2;
}

/* The picture scaled to one object's model, as a share of the light of all of them. A core that is dim in the
 * picture is behind dust, and is not raised far. */
static es_rgb restored(const restoration *r, const component *part, double usual, int at) {
    const double place = isophote_of(part, at), pixels = between(part->pixels, place);
    const double mean = between(part->seen, place) / fmax(pixels, 1e-30);
    const double most = usual * (3 + 300 * es_square(es_smoothstep(0.25, 0.8, mean)));
    const double gain =
        fmin(model_at(r, at) / fmax(mean, FLOOR), r->plan->treatment == GALAXY ? most : INFINITY);
    const es_rgb pictured =
        es_rgb_scale(es_rgb_add(r->light[at], es_grey(FLOOR)), gain * part->cd_m2[at] / model_at(r, at));
    return es_rgb_mix(es_grey(part->cd_m2[at]), pictured, edge_share(r, at));
}

/* Past the models, where they are under 25.5 mag/arcsec2, the picture's own tails and bridges remain. */
static void follow_models(restoration *r, double background_gain) {
    const double faint_cd_m2 = es_lux_of_vmag(25.5) / es_square(ES_ARCSEC);
    double usual[MOST_MEMBERS] = {0};
    for (int i = 0; i < r->part_count; i++) measure(r, &r->parts[i]), usual[i] = usual_gain(&r->parts[i]);
    const double tail_gain = r->plan->treatment == GALAXY ? 0.5 * usual[0] : 0;
    for (int at = 0; at < r->count; at++) {
        const double outside = es_smoothstep(3 * faint_cd_m2, faint_cd_m2 / 3, model_at(r, at));
        es_rgb sum = es_rgb_scale(r->light[at], r->kept[at] * (background_gain + tail_gain * outside));
        const double fade = r->padded ? es_smoothstep(1, 0.4, es_length(place_of(r, at))) : edge_share(r, at);
        const double share = fade * (tail_gain > 0 ? 1 - 0.7 * outside : 1);
        for (int i = 0; i < r->part_count; i++)
            if (r->parts[i].cd_m2[at] > 0)
                sum = es_rgb_add(sum, es_rgb_scale(restored(r, &r->parts[i], usual[i], at), share));
        r->light[at] = sum;
    }
}

static es_rgb total_of(const restoration *r, bool kept) {
    double sum[3] = {1e-30, 1e-30, 1e-30};
    for (int at = 0; at < r->count; at++) {
        const double share = kept ? r->kept[at] : 1;
        sum[0] += share * r->light[at].r, sum[1] += share * r->light[at].g, sum[2] += share * r->light[at].b;
    }
    return (es_rgb){(float)sum[0], (float)sum[1], (float)sum[2]};
}

/* For an object of unknown magnitude. Its brightest hundredth is given a level that falls with its size, from
 * about M78's to that of Barnard's Loop. Wide remnants and clouds of dust are fainter still. */
static double estimated_gain(const restoration *r) {
    float *values = bake_allocate((size_t)r->count / 7 + 1, sizeof *values);
    int count = 0;
    for (int at = 0; at < r->count; at += 7)
        values[count++] = (float)(r->kept[at] * es_luminance(r->light[at]));
    const double level = fmax(quantile(values, count, 0.99), 0.01);
    free(values);
    const double size_deg = 2 * es_length(r->plan->object.right) / ES_DEGREE;
    const es_deep_sky_row *subject = r->plan->subject;
    const bool is_thin = size_deg > 1 && (!subject || subject->kind == ES_SUPERNOVA_REMNANT);
    return es_lux_of_vmag(es_clamp(22.2 + 1.5 * log10(size_deg), 20.3, 24) + is_thin) / es_square(ES_ARCSEC) /
           level;
}

/* A cluster's picture has field stars out to its corners, and haze between them. */
static void keep_to_subject(restoration *r) {
    const es_deep_sky_object *object = &r->plan->object;
    const double radius_px = fmin(r->plan->subject->size / 2 / pixel_angle(object), r->size / 3.0);
    double x = 0, y = 0;
    pixel_of(object, row_direction(r->plan->subject), 1, &x, &y);
    for (int at = 0; at < r->count; at++) {
        const int column = at % r->size, row = at / r->size;
        r->kept[at] = (float)(edge_share(r, at) * es_smoothstep(0.01, 0.1, es_luminance(r->light[at])) *
                              es_smoothstep(1.6, 0.5, hypot(column - x, row - y) / radius_px));
    }
}

/* Starlight is balanced to its usual colour; gas keeps the picture's. */
static void balance(restoration *r) {
    const treatment kind = r->plan->treatment;
    if (kind == NEBULA || kind == SHELL) return;
    /* The Clouds' pictures have their colour much exaggerated. */
    for (int at = 0; at < r->count && kind == STAR_CLOUD; at++)
        r->light[at] = es_rgb_mix(r->light[at], es_grey(es_luminance(r->light[at])), 0.5);
    const es_rgb total = total_of(r, false),
                 tint = r->part_count ? r->parts[0].profile.tint : es_star_rgb(0.55);
    const es_rgb gain =
        es_rgb_scale((es_rgb){tint.r / total.r, tint.g / total.g, tint.b / total.b}, es_luminance(total));
    for (int at = 0; at < r->count; at++) r->light[at] = es_rgb_mul(r->light[at], gain);
}

es_rgb *restore_light(const image *picture, picture_plan *plan, double stars_lux) {
    /* Tycho's fainter stars, which are not erased, are taken to have a third of what the brighter ones leave.
     */
    const bool is_cluster = plan->treatment == OPEN_CLUSTER;
    const double whole_lux = es_lux_of_vmag(plan->vmag), pixel_sr = es_square(pixel_angle(&plan->object));
    if (is_cluster && !(stars_lux < 0.3 * whole_lux && plan->vmag > 5.4)) return NULL;
    double lux = is_cluster ? (whole_lux - stars_lux) * 2 / 3 : whole_lux;
    const int count = picture->width * picture->height;
    restoration r = {plan,
                     picture->width,
                     count,
                     false,
                     bake_allocate((size_t)count, sizeof(es_rgb)),
                     .kept = bake_allocate((size_t)count, sizeof(float))};
    decode(&r, picture);
    if (is_cluster) keep_to_subject(&r);
    if (is_tight(plan)) pad(&r);
    add_components(&r);
    for (int at = 0; at < r.count; at++) lux -= model_at(&r, at) * pixel_sr;
    const bool is_all_model = r.part_count && plan->treatment != NEBULA;
    follow_models(&r, is_all_model ? 0
                      : isnan(lux) ? estimated_gain(&r)
                                   : lux / pixel_sr / es_luminance(total_of(&r, true)));
    balance(&r);
    for (int i = 0; i < r.part_count; i++) free(r.parts[i].cd_m2);
    free(r.kept);
    return r.light;
}
