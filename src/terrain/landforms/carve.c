#include "terrain/landforms/carve.h"

#include "base/noise.h"
#include "base/random.h"

enum { MOST_STRETCHES = 128, BATCH = 128, MOST_OCTAVES = 7 };

/* The half-width of a level's blur. Narrower, and the next level's interpolation would ring. */
static const double BLUR_CELLS = 2.2;
static const double ERASED_RADII = 4; /* es_landform_rise leaves nothing under a wider blur */

/* An outline's wobble: each octave's wavelength and size over the last's. By eye, against Valles Marineris.
 */
static const double WOBBLE_STEP = 1 / 2.3, WOBBLE_GAIN = 0.56;

/* Invented craters: under the first radius they are in equilibrium on any ground, and over the second they
 * count its age (Gault 1970). */
static const double SATURATED_M = 150, COUNTED_M = 600;
/* The largest that a colour map 512 texels wide would hardly show. */
static const double UNMAPPED_RADII = 0.03;
/* The impacts that round a landform's edges are those that lie on it, so one whose radius is more than this
 * share of its softness is out of place. By eye, on Tycho and Clavius. */
static const double WEARING_SHARE = 0.5;

typedef struct carving {
    const es_terrain *terrain;
    es_terrain_grid *grid;
    const es_vec3 *places;
    es_vec3 shape, middle;
    double span;         /* the grid lies within this chord of its middle */
    double fine, coarse; /* the blurs of this level and of what it adds to */
    double widest;       /* larger landforms are left to the measured heights */
    double least_shape;

    /* Of one landform. */
    const es_landform *form;
    double sharp, soft; /* those blurs, no less than its own softness */
    int stretch_count, octave_count;
    const es_landform_node *stretches[MOST_STRETCHES];
    es_noise octaves[MOST_OCTAVES];
    double sharp_wobble[MOST_OCTAVES], soft_wobble[MOST_OCTAVES];
} carving;

static double outmost(const carving *work) {
    const es_landform_profile *profile = &work->terrain->landforms.profiles[work->form->profile];
    return profile->knots[profile->count - 1].out * (1 + work->form->wobble);
}

/* How far the coarser blur spreads a landform. */
static double spread(const carving *work) {
    return work->soft < ERASED_RADII * work->form->widest ? work->soft : work->sharp;
}

static void choose_stretches(carving *work) {
    const es_landform_node *first = work->terrain->landforms.nodes + work->form->first_node,
                           *end = first + work->form->node_count;
    work->stretch_count = 0;
    for (const es_landform_node *node = first; node < end && work->stretch_count < MOST_STRETCHES; node++) {
        if (node + 1 < end && node[1].joined && !node->joined) continue;
        const double radius = node->joined ? fmaxf(node->radius, node[-1].radius) : node->radius;
        if (es_landform_beside(node, work->middle, (es_vec3){1, 1, 1}).distance <
            work->span + (outmost(work) * radius + spread(work)) / work->least_shape)
            work->stretches[work->stretch_count++] = node;
    }
}

/* An octave comes in as the blur grows narrow enough to hold it. */
static void choose_wobble(carving *work) {
    const es_landform *form = work->form;
    double wavelength = form->widest, size = form->wobble;
    for (work->octave_count = 0; work->octave_count < MOST_OCTAVES && wavelength > work->sharp;
         work->octave_count++) {
        const int octave = work->octave_count;
        work->octaves[octave] = es_noise_of(es_hash(form->first_node, octave), 1 / wavelength);
        work->sharp_wobble[octave] = size * es_smoothstep(1, 2, wavelength / work->sharp);
        work->soft_wobble[octave] = size * es_smoothstep(1, 2, wavelength / work->soft);
        wavelength *= WOBBLE_STEP, size *= WOBBLE_GAIN;
    }
}

typedef struct relief {
    double height_m, slope;
    double inside; /* from 0 outside the landform to about 1 on its floor or its top */
} relief;

/* The middle stays where it is, and the outline moves by all of the wobble. */
static void take_greater(relief *greatest, const carving *work, es_beside beside, double blur,
                         double wobble) {
    const double plain = beside.distance / beside.radius,
                 out = plain * (1 + wobble * (plain < 1 ? plain : 1));
    const es_rise own = es_landform_rise(&work->terrain->landforms.profiles[work->form->profile], out,
                                         blur / beside.radius, work->form->node_count == 1);
    if (fabs(own.rise * beside.height_m) > fabs(greatest->height_m))
        *greatest = (relief){own.rise * beside.height_m,
                             own.slope * beside.height_m / (beside.radius * work->terrain->radius_m),
                             own.rise * own.rise};
}

/* Walls break up, and gentle flanks stay smooth. */
static double steepness(double slope) {
    return slope * slope / (fabs(slope) + 0.15);
}

static void carve_batch(const carving *work, const int *indices, const es_vec3 *places, int count) {
    float values[BATCH];
    double sharp_wobble[BATCH] = {0}, soft_wobble[BATCH] = {0};
    for (int octave = 0; octave < work->octave_count; octave++) {
        es_noise_fill(&work->octaves[octave], places, count, values);
        for (int i = 0; i < count; i++) {
            sharp_wobble[i] += work->sharp_wobble[octave] * values[i];
            soft_wobble[i] += work->soft_wobble[octave] * values[i];
        }
    }
    /* So that nothing is moved past the landform's reach. */
    const double least = 1 / (1 + work->form->wobble) - 1;
    for (int i = 0; i < count; i++) {
        relief sharp = {0}, soft = {0};
        for (int stretch = 0; stretch < work->stretch_count; stretch++) {
            const es_beside beside = es_landform_beside(work->stretches[stretch], places[i], work->shape);
            take_greater(&sharp, work, beside, work->sharp, fmax(sharp_wobble[i], least));
            take_greater(&soft, work, beside, work->soft, fmax(soft_wobble[i], least));
        }
        es_terrain_sample *sample = &work->grid->samples[indices[i]];
        sample->height_m += (float)(sharp.height_m - soft.height_m);
        const float rugged =
            sample->rugged / (1 + work->form->calm * (float)fmax(sharp.inside - soft.inside, 0)) +
            work->form->roughness * (float)(steepness(sharp.slope) - steepness(soft.slope));
        sample->rugged = rugged > 0.5F * sample->rugged ? rugged : 0.5F * sample->rugged;
    }
}

/* The cells that a chord round a place can touch, as the first and last along each axis. */
static void bound_cells(const es_terrain_grid *grid, es_vec3 place, double reach, int low[2], int high[2]) {
    double at[2] = {0};
    const bool local = es_grid_locate(grid->face, grid->level, place, &at[0], &at[1]) && reach < 0.2;
    const double cells = 1.6 * reach / es_grid_spacing(grid->level); /* they shrink toward a face's corners */
    for (int axis = 0; axis < 2; axis++) {
        const double from_first = at[axis] - (axis ? grid->y : grid->x);
        low[axis] = local ? (int)es_clamp(from_first - cells, 0, grid->side) : 0;
        high[axis] = local ? (int)es_clamp(from_first + cells + 1, -1, grid->side - 1) : grid->side - 1;
    }
}

static void carve(void *user, const es_landform *form) {
    carving *work = user;
    work->form = form;
    work->sharp = fmax(work->fine, form->softness), work->soft = fmax(work->coarse, form->softness);
    if (work->sharp >= work->soft || work->sharp >= ERASED_RADII * form->widest ||
        form->widest > work->widest)
        return;
    choose_stretches(work);
    if (!work->stretch_count) return;
    choose_wobble(work);
    const es_vec3 centre = es_landform_place(form->centre);
    const double reach = form->reach + spread(work) * (1 + form->wobble) / work->least_shape;
    int low[2], high[2], indices[BATCH], count = 0;
    es_vec3 places[BATCH];
    bound_cells(work->grid, centre, reach, low, high);
    for (int row = low[1]; row <= high[1]; row++)
        for (int index = row * work->grid->side + low[0]; index <= row * work->grid->side + high[0];
             index++) {
            const es_vec3 apart = es_sub(work->places[index], centre);
            if (es_dot(apart, apart) >= reach * reach) continue;
            indices[count] = index, places[count++] = work->places[index];
            if (count == BATCH) carve_batch(work, indices, places, count), count = 0;
        }
    carve_batch(work, indices, places, count);
}

static void lay_out_regions(const es_terrain *terrain, es_terrain_grid *grid, const es_vec3 *places) {
    for (int index = 0; index < grid->side * grid->side; index++) {
        const es_regional region =
            es_regional_at(&terrain->landforms, es_level_of_place(&terrain->body, places[index]));
        grid->samples[index].height_m += (float)region.height_m;
        grid->samples[index].rugged = (float)region.rugged;
    }
}

static es_vec3 shape_of(const es_terrain *terrain) {
    return es_scale(terrain->body.radii_m, 1 / terrain->radius_m);
}

void es_terrain_add_landforms(const es_terrain *terrain, es_terrain_grid *grid, const es_vec3 *places,
                              int level) {
    const es_landforms *landforms = &terrain->landforms;
    const int width = terrain->measured.width, last = grid->side - 1;
    if (!landforms->header) return;
    if (level == 0 && landforms->regions && !width) lay_out_regions(terrain, grid, places);
    const double measured = width ? ES_MEASURED_BLUR_TEXELS * ES_TAU / width : INFINITY;
    carving work = {.terrain = terrain,
                    .grid = grid,
                    .places = places,
                    .shape = shape_of(terrain),
                    .middle = places[last / 2 * grid->side + last / 2],
                    .fine = BLUR_CELLS * es_grid_spacing(level),
                    /* A model's outline would leave ghosts on heights that it was not fitted to. */
                    .widest =
                        width && (uint32_t)width != landforms->header->fitted_width ? measured : INFINITY};
    work.coarse = level > 0 && level > terrain->measured_level ? fmin(2 * work.fine, measured) : measured;
    work.least_shape = fmin(work.shape.x, fmin(work.shape.y, work.shape.z));
    for (int corner = 0; corner < 4; corner++)
        work.span =
            fmax(work.span,
                 es_length(es_sub(places[corner / 2 * last * grid->side + corner % 2 * last], work.middle)));
    if (work.fine < work.coarse)
        es_landforms_near(landforms, work.middle, work.span + 3 * work.fine / work.least_shape,
                          work.fine / ERASED_RADII, carve, &work);
}

void es_landforms_limit_craters(es_terrain *terrain) {
    const es_landforms_header *header = terrain->landforms.header;
    es_geology *geology = &terrain->geology;
    if (!header) return;
    geology->complex_crater_m = header->complex_m;
    if (header->complete_m > 0)
        geology->largest_crater_m =
            fmin(header->complete_m, fmax(geology->largest_crater_m, UNMAPPED_RADII * terrain->radius_m));
}

double es_landforms_cratering(const es_terrain *terrain, es_vec3 place, double radius_m) {
    if (!terrain->landforms.regions || radius_m <= SATURATED_M) return 1;
    const double counted =
        es_regional_at(&terrain->landforms, es_level_of_place(&terrain->body, place)).craters;
    return pow(counted + 1e-6, es_smoothstep(log(SATURATED_M), log(COUNTED_M), log(radius_m)));
}

typedef struct trespass {
    const es_terrain *terrain;
    es_vec3 place;
    double radius;
    bool found;
} trespass;

static void check_trespass(void *user, const es_landform *form) {
    trespass *crater = user;
    const es_landform_node *first = crater->terrain->landforms.nodes + form->first_node;
    for (const es_landform_node *node = first; node < first + form->node_count && !crater->found; node++) {
        const es_beside beside = es_landform_beside(node, crater->place, shape_of(crater->terrain));
        crater->found = beside.distance < 1.1 * (beside.radius + crater->radius) &&
                        crater->radius > WEARING_SHARE * form->softness && crater->radius < 8 * beside.radius;
    }
}

bool es_landforms_forbid_crater(const es_terrain *terrain, es_vec3 place, double radius_m) {
    trespass crater = {terrain, place, radius_m / terrain->radius_m, false};
    if (terrain->landforms.header && radius_m > fmin(SATURATED_M, 0.01 * terrain->radius_m))
        es_landforms_near(&terrain->landforms, place, crater.radius, crater.radius / 8, check_trespass,
                          &crater);
    return crater.found;
}
