/* Hillaire sums the later orders as a geometric series at each point. Here that series couples all the
 * heights of a column and keeps three moments, which thick and forward-scattering air needs. Light that
 * crosses from one column to another, which is all of deep twilight, is then added by iteration. */
#include "atmosphere/diffusion.h"

#include <stdlib.h>
#include <string.h>

#include "atmosphere/radiance.h"
#include "atmosphere/shell_ray.h"
#include "base/parallel.h"
#include "base/units.h"

enum {
    MOST_ROWS = ES_MOST_SHELLS,
    COLUMNS = ES_SUN_ANGLES + ES_NIGHT_SOURCES,
    FINE_ANGLES = 256,
    MOST_UNKNOWNS = 3 * MOST_ROWS + 1, /* each row's moments, and last the light on the floor */
    BEAM_AZIMUTHS = 6,
    CROSSING_AZIMUTHS = 3,
    CROSSINGS = 2,
};

/* Under a higher Sun one column is lit much like the next. */
static const double crossing_ends[2] = {0.05, 0.15};

typedef struct row_work {
    es_shell_ray rays[ES_SHELL_RAYS];
    es_diffuse response[MOST_UNKNOWNS]; /* of this row to each unknown of its own column */
    es_spectrum sunlight[FINE_ANGLES];
    es_diffuse first[COLUMNS], crossed[COLUMNS], light[COLUMNS];
} row_work;

/* A cell of half a circle. They are narrowest toward the Sun. */
typedef struct azimuth {
    double cos;
    double share[3]; /* of the circle: plain, and weighted by the cosines of the azimuth and of twice that */
} azimuth;

typedef struct solver {
    const es_air_tables *tables;
    const es_medium *medium;
    es_sun_scale scale;
    azimuth beam_azimuths[BEAM_AZIMUTHS], crossing_azimuths[CROSSING_AZIMUTHS];
    es_shells shells;
    int unknowns;
    es_spectrum factors[MOST_UNKNOWNS][MOST_UNKNOWNS]; /* LU of 1 - response, in every band at once */
    row_work rows[];
} solver;

/* Adds what arrives along a ray, or along `share` of its circle of azimuths. */
static void gather(es_diffuse *sum, const es_shell_ray *ray, es_spectrum radiance, double share) {
    const double weight = ray->weight * share, c = ray->zenith_cos;
    es_spectrum_gain(&sum->moment[0], radiance, weight);
    es_spectrum_gain(&sum->moment[1], radiance, weight * c);
    es_spectrum_gain(&sum->moment[2], radiance, weight * (1.5 * c * c - 0.5));
    es_spectrum_gain(&sum->level, radiance, weight * 4 * ES_PI * fmax(c, 0));
}

/* The same for the leans. `once` and `twice` are the circle's radiance, weighted by the cosines of its
 * azimuth from the Sun and of twice that. */
static void gather_leans(es_diffuse *sum, const es_shell_ray *ray, es_spectrum once, es_spectrum twice) {
    const double level = sqrt(1 - ray->zenith_cos * ray->zenith_cos);
    es_spectrum_gain(&sum->lean[0], once, ray->weight * level);
    es_spectrum_gain(&sum->lean[1], once, ray->weight * level * ray->zenith_cos);
    es_spectrum_gain(&sum->lean[2], twice, ray->weight * level * level);
}

/* Radiance at the ray's start for each lux on the ground at its end. */
static es_spectrum bounce(const solver *s, const es_shell_ray *ray) {
    return es_spectrum_scale(es_spectrum_mul(ray->through, s->medium->ground_albedo), ray->grounded / ES_PI);
}

static void divide_azimuths(azimuth *azimuths, int count) {
    double from = 0;
    for (int index = 0; index < count; index++) {
        const double u = (index + 1.0) / count, to = ES_PI * u * (0.4 + 0.6 * u);
        azimuths[index] = (azimuth){
            cos((from + to) / 2),
            {(to - from) / ES_PI, (sin(to) - sin(from)) / ES_PI, (sin(2 * to) - sin(2 * from)) / ES_TAU}};
        from = to;
    }
}

static double cos_between(const es_shell_ray *ray, double sun_cos, azimuth turn) {
    const double sines = sqrt((1 - ray->zenith_cos * ray->zenith_cos) * (1 - sun_cos * sun_cos));
    return ray->zenith_cos * sun_cos + sines * turn.cos;
}

static void prepare_row(void *context, int row) {
    solver *s = context;
    row_work *work = &s->rows[row];
    const double height_m = s->shells.height_m[row];
    for (int angle = 0; angle < FINE_ANGLES; angle++) {
        const double sun_cos = es_sun_cos_at(&s->scale, angle / (FINE_ANGLES - 1.0));
        const double risen = es_risen_share(s->medium, height_m, sun_cos, 0.005);
        if (risen > 0)
            work->sunlight[angle] = es_spectrum_scale(es_tabled_beam(s->tables, height_m, sun_cos), risen);
    }
    for (int index = 0; index < ES_SHELL_RAYS; index++) {
        es_shell_ray *ray = &work->rays[index];
        es_shell_ray_cast(ray, s->medium, &s->shells, row, index);
        for (const es_shell_cut *cut = ray->cuts; cut < ray->cuts + ray->cut_count; cut++)
            for (int order = 0; order < 3; order++)
                gather(&work->response[3 * cut->row + order], ray, cut->diffuse[order], 1);
        gather(&work->response[s->unknowns - 1], ray, bounce(s, ray), 1);

        es_diffuse *night = &s->rows[row].first[ES_SUN_ANGLES];
        const es_spectrum glow = es_airglow_along(&s->tables->air, height_m, ray->zenith_cos, ray->through);
        gather(&night[ES_AIRGLOW], ray, glow, 1);
        gather(&night[ES_SPACE], ray, ray->through, !ray->grounded);
        gather(&night[ES_LAMPS], ray, es_spectrum_mul(ray->through, es_lamp_spectrum()), ray->grounded);
    }
}

/* Sunlight that the ray's air has scattered once, before the phase functions, and returns the ground's. */
static es_spectrum gather_beam(const solver *s, const es_shell_ray *ray, double sun_cos, double between,
                               es_spectrum scattered[ES_CONSTITUENTS]) {
    es_spectrum sums[ES_CONSTITUENTS] = {0}, light = {0};
    double there = 0;
    for (const es_shell_cut *cut = ray->cuts; cut < ray->cuts + ray->cut_count; cut++) {
        there = sun_cos * cut->own_share + between * cut->ray_share;
        const double place = es_sun_place(&s->scale, there) * (FINE_ANGLES - 1.001);
        const es_spectrum *pair = &s->rows[cut->row].sunlight[(int)place];
        const float share = (float)(place - (int)place);
        ES_EACH_BAND(i) light.band[i] = pair[0].band[i] + (pair[1].band[i] - pair[0].band[i]) * share;
        if (light.band[ES_BANDS - 1] == 0) continue;
        ES_EACH_BAND(i) {
            sums[ES_GAS].band[i] += cut->beam[ES_GAS].band[i] * light.band[i];
            sums[ES_AEROSOL].band[i] += cut->beam[ES_AEROSOL].band[i] * light.band[i];
            sums[ES_FOG].band[i] += cut->beam[ES_FOG].band[i] * light.band[i];
            sums[ES_LAYER].band[i] += cut->beam[ES_LAYER].band[i] * light.band[i];
        }
    }
    for (int kind = 0; kind < ES_CONSTITUENTS; kind++) scattered[kind] = sums[kind];
    return es_spectrum_scale(es_spectrum_mul(light, bounce(s, ray)), fmax(there, 0));
}

/* One circle of azimuths, by constituent: its mean radiance and the two that gather_leans takes. */
typedef struct circle {
    es_spectrum harmonics[ES_CONSTITUENTS][3], ground;
    es_spectrum phases[ES_CONSTITUENTS];
} circle;

static circle gather_circle(const solver *s, const es_shell_ray *ray, double sun_cos) {
    circle sum = {0};
    for (const azimuth *turn = s->beam_azimuths; turn < s->beam_azimuths + BEAM_AZIMUTHS; turn++) {
        const double between = cos_between(ray, sun_cos, *turn);
        es_spectrum scattered[ES_CONSTITUENTS];
        es_spectrum_gain(&sum.ground, gather_beam(s, ray, sun_cos, between, scattered), turn->share[0]);
        for (int kind = 0; kind < ES_CONSTITUENTS; kind++) {
            const es_spectrum phase = es_phase(s->medium->anisotropy[kind], between);
            const es_spectrum radiance = es_spectrum_mul(scattered[kind], phase);
            es_spectrum_gain(&sum.phases[kind], phase, turn->share[0]);
            for (int harmonic = 0; harmonic < 3; harmonic++)
                es_spectrum_gain(&sum.harmonics[kind][harmonic], radiance, turn->share[harmonic]);
        }
    }
    return sum;
}

/* So few directions miss the top of a forward peak, so each phase function is scaled to sum to 1 on them. */
static es_diffuse first_order(const solver *s, const row_work *work, double sun_cos) {
    es_diffuse total = {0}, parts[ES_CONSTITUENTS] = {0};
    es_spectrum norms[ES_CONSTITUENTS] = {0};
    for (const es_shell_ray *ray = work->rays; ray < work->rays + ES_SHELL_RAYS; ray++) {
        const circle round = gather_circle(s, ray, sun_cos);
        gather(&total, ray, round.ground, 1);
        for (int kind = 0; kind < ES_CONSTITUENTS; kind++) {
            gather(&parts[kind], ray, round.harmonics[kind][0], 1);
            gather_leans(&parts[kind], ray, round.harmonics[kind][1], round.harmonics[kind][2]);
            es_spectrum_gain(&norms[kind], round.phases[kind], 4 * ES_PI * ray->weight);
        }
    }
    for (int kind = 0; kind < ES_CONSTITUENTS; kind++) {
        ES_EACH_BAND(i) {
            for (int order = 0; order < 3; order++) {
                total.moment[order].band[i] += parts[kind].moment[order].band[i] / norms[kind].band[i];
                total.lean[order].band[i] += parts[kind].lean[order].band[i] / norms[kind].band[i];
            }
            total.level.band[i] += parts[kind].level.band[i] / norms[kind].band[i];
        }
    }
    return total;
}

static void light_row(void *context, int row) {
    solver *s = context;
    for (int column = 0; column < ES_SUN_ANGLES; column++)
        s->rows[row].first[column] =
            first_order(s, &s->rows[row], es_sun_cos_at(&s->scale, column / (ES_SUN_ANGLES - 1.0)));
}

/* What a ray gathers from the columns that it really crosses, less what it would from its own. */
static es_spectrum gather_crossing(const solver *s, const es_shell_ray *ray, int column, double sun_cos,
                                   double between) {
    es_spectrum sum = {0};
    for (const es_shell_cut *cut = ray->cuts + 1; cut < ray->cuts + ray->cut_count; cut++) {
        const double there = sun_cos * cut->own_share + between * cut->ray_share;
        const double place = es_sun_place(&s->scale, there) * (ES_SUN_ANGLES - 1.001);
        const es_diffuse *own = &s->rows[cut->row].light[column];
        const es_diffuse *pair = &s->rows[cut->row].light[(int)place];
        const float share = (float)(place - (int)place);
        for (int order = 0; order < 3; order++) {
            ES_EACH_BAND(i) {
                const float low = pair[0].moment[order].band[i], high = pair[1].moment[order].band[i];
                const float gain = low + (high - low) * share - own->moment[order].band[i];
                sum.band[i] += cut->diffuse[order].band[i] * gain;
            }
        }
    }
    return sum;
}

static void cross_row(void *context, int row) {
    solver *s = context;
    const azimuth *azimuths = s->crossing_azimuths;
    for (int column = 0; column < ES_SUN_ANGLES; column++) {
        const double sun_cos = es_sun_cos_at(&s->scale, column / (ES_SUN_ANGLES - 1.0));
        const double wanted = 1 - es_smoothstep(crossing_ends[0], crossing_ends[1], sun_cos);
        es_diffuse sum = {0};
        for (int index = 0; wanted > 0 && index < ES_SHELL_RAYS; index++) {
            const es_shell_ray *ray = &s->rows[row].rays[index];
            es_spectrum ring = {0};
            for (const azimuth *turn = azimuths; turn < azimuths + CROSSING_AZIMUTHS; turn++)
                es_spectrum_gain(&ring,
                                 gather_crossing(s, ray, column, sun_cos, cos_between(ray, sun_cos, *turn)),
                                 turn->share[0]);
            gather(&sum, ray, ring, wanted);
        }
        s->rows[row].crossed[column] = sum;
    }
}

static const es_spectrum *unknown_of(const solver *s, const es_diffuse *light, int unknown) {
    return unknown == s->unknowns - 1 ? &light->level : &light->moment[unknown % 3];
}

static int row_of(const solver *s, int unknown) {
    return unknown == s->unknowns - 1 ? 0 : unknown / 3;
}

static void take_product(es_spectrum *from, es_spectrum a, es_spectrum b) {
    ES_EACH_BAND(i) from->band[i] -= a.band[i] * b.band[i];
}

/* Air returns less light than it gets, so the matrix is near the identity and needs no pivoting. */
static void factorise(solver *s) {
    for (int i = 0; i < s->unknowns; i++) {
        for (int j = 0; j < s->unknowns; j++) {
            s->factors[i][j] = es_flat(i == j);
            es_spectrum_gain(&s->factors[i][j], *unknown_of(s, &s->rows[row_of(s, i)].response[j], i), -1);
        }
    }
    for (int k = 0; k < s->unknowns; k++) {
        for (int i = k + 1; i < s->unknowns; i++) {
            ES_EACH_BAND(band) s->factors[i][k].band[band] /= s->factors[k][k].band[band];
            for (int j = k + 1; j < s->unknowns; j++)
                take_product(&s->factors[i][j], s->factors[i][k], s->factors[k][j]);
        }
    }
}

static void solve_column(void *context, int column) {
    solver *s = context;
    es_diffuse given[MOST_ROWS];
    es_spectrum x[MOST_UNKNOWNS];
    for (int row = 0; row < s->shells.count; row++) {
        given[row] = s->rows[row].first[column];
        es_diffuse_gain(&given[row], &s->rows[row].crossed[column], 1);
    }
    for (int i = 0; i < s->unknowns; i++) {
        es_spectrum value = *unknown_of(s, &given[row_of(s, i)], i);
        for (int j = 0; j < i; j++) take_product(&value, s->factors[i][j], x[j]);
        x[i] = value;
    }
    for (int i = s->unknowns - 1; i >= 0; i--) {
        es_spectrum value = x[i];
        for (int j = i + 1; j < s->unknowns; j++) take_product(&value, s->factors[i][j], x[j]);
        ES_EACH_BAND(band) x[i].band[band] = value.band[band] / s->factors[i][i].band[band];
    }
    for (int row = 0; row < s->shells.count; row++) {
        es_diffuse *light = &s->rows[row].light[column];
        *light =
            (es_diffuse){.moment = {x[3 * row], x[3 * row + 1], x[3 * row + 2]}, .level = given[row].level};
        for (int j = 0; j < s->unknowns; j++)
            es_spectrum_gain(&light->level, es_spectrum_mul(s->rows[row].response[j].level, x[j]), 1);
    }
}

/* Only the first order's leans are gathered. Each later order is taken to keep the share of them that the
 * phase function's moment at that height would. */
static void lean_row(solver *s, int row) {
    const es_medium *medium = s->medium;
    const es_columns density = es_density(medium, s->shells.height_m[row]);
    es_spectrum kept[3] = {0};
    for (int kind = 0; kind < ES_CONSTITUENTS; kind++)
        for (int order = 0; order < 3; order++)
            es_spectrum_gain(
                &kept[order],
                es_spectrum_mul(medium->scattering[kind], es_phase_moment(medium->anisotropy[kind], order)),
                density.of[kind]);
    for (int column = 0; column < ES_SUN_ANGLES; column++) {
        const es_diffuse *first = &s->rows[row].first[column];
        es_diffuse *light = &s->rows[row].light[column];
        ES_EACH_BAND(i) {
            const double later =
                es_clamp(1 - first->moment[0].band[i] / fmax(light->moment[0].band[i], 1e-30), 0, 1);
            for (int lean = 0; lean < 3; lean++) {
                const double share = kept[lean ? 2 : 1].band[i] / fmax(kept[0].band[i], 1e-30);
                light->lean[lean].band[i] = first->lean[lean].band[i] / (float)(1 - later * share);
            }
        }
    }
}

es_diffusion *es_diffusion_solve(const es_air_tables *tables) {
    const es_shells shells = es_shells_of(&tables->air.medium);
    solver *s = calloc(1, sizeof *s + shells.count * sizeof *s->rows);
    es_diffusion *result = s ? malloc(sizeof *result) : NULL;
    if (result) {
        s->tables = tables;
        s->medium = &tables->air.medium;
        s->scale = es_sun_scale_of(s->medium);
        s->shells = shells;
        s->unknowns = 3 * shells.count + 1;
        divide_azimuths(s->beam_azimuths, BEAM_AZIMUTHS);
        divide_azimuths(s->crossing_azimuths, CROSSING_AZIMUTHS);
        es_parallel_for(s->shells.count, prepare_row, s);
        es_parallel_for(s->shells.count, light_row, s);
        factorise(s);
        es_parallel_for(COLUMNS, solve_column, s);
        for (int round = 0; round < CROSSINGS; round++) {
            es_parallel_for(s->shells.count, cross_row, s);
            es_parallel_for(ES_SUN_ANGLES, solve_column, s);
        }
        for (int row = 0; row < ES_DIFFUSE_HEIGHTS; row++) {
            lean_row(s, shells.of_table_row[row]);
            memcpy(result->light[row], s->rows[shells.of_table_row[row]].light, sizeof result->light[row]);
        }
    }
    free(s);
    return result;
}
