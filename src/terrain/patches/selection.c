#include "terrain/patches/selection.h"

#include <limits.h>

#include "base/parallel.h"
#include "base/random.h"

/* Under this a quarter is wider than the band in which it must turn into its parent. */
static const double LEAST_CELLS_AWAY = 72, QUARTER_DIAGONAL_CELLS = 48;
static const double RUNGS_AN_OCTAVE = 4;
static const double FAR_TOO_COARSE = 8;

typedef struct walk {
    es_selection *selection;
    es_patch_cache *cache;
    es_patch_tree *tree;
    const es_ground_view *view;
    double floor_radii, horizon_radii; /* a sphere that is all underground, and the distance to its horizon */
    int reshades_left;
    int left_to_others; /* patches, by this try */
    bool put_off;       /* some patch still has old shadows */
    bool out_of_memory;
} walk;

static double cell_m(const es_terrain *terrain, int level) {
    return es_grid_spacing(level) * es_largest_radius(&terrain->body);
}

void es_morph_range(const es_selection *selection, const es_terrain *terrain, int level, double *from_m,
                    double *to_m) {
    *from_m = (selection->cells_away + QUARTER_DIAGONAL_CELLS) * cell_m(terrain, level);
    *to_m = 2 * selection->cells_away * cell_m(terrain, level);
}

static const es_extent EVERYWHERE = {-INFINITY, -INFINITY, INFINITY, INFINITY},
                       NOWHERE = {INFINITY, INFINITY, -INFINITY, -INFINITY};

/* `point` is in camera axes, in front of a rectilinear lens. */
static void include_point(es_extent *extent, const es_projection *projection, es_vec3 point) {
    const double x = projection->axis_x - point.x / point.z * projection->x_per_radian,
                 y = projection->axis_y - point.y / point.z * projection->y_per_radian;
    if (x < extent->left) extent->left = x;
    if (x > extent->right) extent->right = x;
    if (y < extent->bottom) extent->bottom = y;
    if (y > extent->top) extent->top = y;
}

/* Corners behind the lens are moved along their edges to just in front of it. */
static es_extent box_extent(const es_projection *projection, es_vec3 centre, const es_vec3 edges[3]) {
    es_vec3 corners[8] = {centre};
    for (int axis = 0, made = 1; axis < 3; axis++, made *= 2)
        for (int corner = 0; corner < made; corner++) {
            corners[corner + made] = es_add(corners[corner], edges[axis]);
            corners[corner] = es_sub(corners[corner], edges[axis]);
        }
    const double near = -1e-6 * es_length(edges[0]);
    es_extent extent = NOWHERE;
    const bool all_in_front = centre.z + fabs(edges[0].z) + fabs(edges[1].z) + fabs(edges[2].z) < near;
    for (int corner = 0; corner < 8; corner++) {
        const es_vec3 from = corners[corner];
        if (!(from.z < near)) continue;
        include_point(&extent, projection, from);
        for (int axis = 0; axis < 3 && !all_in_front; axis++) {
            const es_vec3 to = corners[corner ^ 1 << axis];
            if (to.z < near) continue;
            include_point(&extent, projection,
                          es_add_scaled(from, es_sub(to, from), (near - from.z) / (to.z - from.z)));
        }
    }
    return extent;
}

static es_extent sphere_extent(const es_projection *projection, es_vec3 centre, double radius) {
    const double size = asin(fmin(1, radius / es_length(centre)));
    es_image_point middle;
    if (size > 1 || !es_project(projection, es_unit(centre), &middle)) return EVERYWHERE;
    const bool sphere = projection->kind == ES_EQUIRECT;
    const double out =
        sphere ? fabs(asin(es_unit(centre).y)) + size : es_angle(centre, (es_vec3){0, 0, -1}) + size;
    if (!sphere && out >= ES_PI) return EVERYWHERE;
    const double stretch = sphere ? 1 / cos(fmin(out, ES_PI / 2))
                                  : (projection->distortion.held > 0 ? 1.5 : 1) *
                                        es_projection_reach(projection->kind, out) / sin(out);
    const double wide = size * stretch * projection->x_per_radian,
                 tall = size * (sphere ? 1 : stretch) * projection->y_per_radian;
    const bool wraps =
        sphere && fabs(middle.x - projection->axis_x) + wide > ES_PI * projection->x_per_radian;
    return (es_extent){wraps ? -INFINITY : middle.x - wide, middle.y - tall,
                       wraps ? INFINITY : middle.x + wide, middle.y + tall};
}

/* What holds an extent of the plain projection, once the lens has distorted it. */
static es_extent distorted_extent(const es_projection *projection, es_extent plain) {
    enum { STEPS = 4 };
    if (projection->distortion.held == 0 || plain.left > plain.right) return plain;
    const double left = plain.left - projection->axis_x, right = plain.right - projection->axis_x;
    const double bottom = plain.bottom - projection->axis_y, top = plain.top - projection->axis_y;
    const double x = projection->x_per_radian, y = projection->y_per_radian;
    const double nearest = hypot(es_clamp(0, left, right) / x, es_clamp(0, bottom, top) / y);
    const double farthest =
        fmin(hypot(fmax(-left, right) / x, fmax(-bottom, top) / y), sqrt(projection->distortion.held));
    double least = INFINITY, most = 0;
    for (int step = 0; step <= STEPS; step++) {
        const double r = es_mix(nearest, farthest, (double)step / STEPS);
        const double factor = es_distortion_factor(&projection->distortion, r * r);
        least = fmin(least, factor), most = fmax(most, factor);
    }
    return (es_extent){projection->axis_x + fmin(left * least, left * most),
                       projection->axis_y + fmin(bottom * least, bottom * most),
                       projection->axis_x + fmax(right * least, right * most),
                       projection->axis_y + fmax(top * least, top * most)};
}

es_extent es_quarter_extent(const es_quarter *quarter, const es_ground_view *view) {
    const es_vec3 centre = es_apply(view->body_to_camera, es_sub(quarter->centre_m, view->eye_m));
    if (view->projection.kind != ES_RECTILINEAR)
        return sphere_extent(&view->projection, centre, es_length(quarter->half_m));
    const es_vec3 edges[3] = {
        es_apply(view->body_to_camera, es_scale(quarter->axes.row[0], quarter->half_m.x)),
        es_apply(view->body_to_camera, es_scale(quarter->axes.row[1], quarter->half_m.y)),
        es_apply(view->body_to_camera, es_scale(quarter->axes.row[2], quarter->half_m.z))};
    return distorted_extent(&view->projection, box_extent(&view->projection, centre, edges));
}

static double distance_to(const es_quarter *quarter, es_vec3 eye_m) {
    const es_vec3 local = es_apply(quarter->axes, es_sub(eye_m, quarter->centre_m));
    return es_length(es_most(es_sub(es_most(local, es_scale(local, -1)), quarter->half_m), (es_vec3){0}));
}

static double least_radius(const es_body *body) {
    return fmin(body->radii_m.x, fmin(body->radii_m.y, body->radii_m.z));
}

/* Most quarters pass this, and are spared the eight corners. */
static bool is_centred_in_view(const es_quarter *quarter, const es_ground_view *view) {
    const es_projection *projection = &view->projection;
    const es_vec3 centre = es_apply(view->body_to_camera, es_sub(quarter->centre_m, view->eye_m));
    if (projection->kind != ES_RECTILINEAR || centre.z >= 0) return false;
    es_extent extent = NOWHERE;
    include_point(&extent, projection, centre);
    return es_extent_meets(extent, 0, 0, projection->width, projection->height);
}

static bool in_view(const walk *work, const es_quarter *quarter) {
    const es_body *body = &work->tree->terrain.body;
    const es_ground_view *view = work->view;
    const double top =
        1 + quarter->top_m / (quarter->top_m > 0 ? least_radius(body) : es_largest_radius(body));
    const double nearest = es_length(es_div(es_sub(quarter->centre_m, view->eye_m), body->radii_m)) -
                           es_length(quarter->half_m) / least_radius(body);
    if (nearest > work->horizon_radii + sqrt(fmax(0, top * top - es_square(work->floor_radii)))) return false;
    return is_centred_in_view(quarter, view) ||
           es_extent_meets(es_quarter_extent(quarter, view), 0, 0, view->projection.width,
                           view->projection.height);
}

typedef struct batch {
    const walk *work;
    es_patch **patches;
} batch;

static void ready_patch(void *context, int index) {
    const batch *job = context;
    es_patch *patch = job->patches[index];
    const es_terrain *terrain = &job->work->tree->terrain;
    if (patch->built || es_patch_build(patch, terrain, job->work->cache->stride))
        es_patch_shade(patch, terrain, &job->work->tree->casting);
}

/* False when out of memory. */
static bool ready_patches(walk *work, int first, int end) {
    const bool parents_late = work->put_off;
    es_patch *stale[ES_MOST_PATCHES];
    int count = 0;
    for (int index = first; index < end; index++) {
        es_patch *patch = work->selection->patches[index];
        if (patch->light_key == work->tree->casting.key) continue;
        if (patch->light_key && work->reshades_left-- <= 0)
            work->put_off = true;
        else if (work->selection->made + count >= work->view->allowance)
            work->selection->unfinished = true;
        else
            stale[count++] = patch;
    }
    work->selection->made += count;
    if (count) es_parallel_for(count, ready_patch, &(batch){work, stale});
    for (int index = 0; index < count && parents_late; index++) stale[index]->light_key = ES_NO_LIGHTS_KEY;
    while (count > 0 && stale[count - 1]->built) count--;
    return count == 0;
}

static bool is_fine_enough(const walk *work, const es_patch *patch, int index) {
    const es_terrain *terrain = &work->tree->terrain;
    return patch->grid.level == terrain->finest_level ||
           distance_to(&patch->quarters[index], work->view->eye_m) >=
               work->selection->cells_away * cell_m(terrain, patch->grid.level);
}

static bool child_needs_tiles(const es_terrain *terrain, const es_patch *patch, int index) {
    return patch->grid.level < terrain->dem_level && !es_patch_has_child(patch, index);
}

/* What a quarter's child reads, border and all. */
static es_dem_area area_of_child(const es_terrain *terrain, const es_patch *patch, int index) {
    const int level = patch->grid.level + 1, column = 2 * patch->column + index % 2,
              row = 2 * patch->row + index / 2;
    const es_vec3 up = es_level_of_place(&terrain->body, es_grid_place(patch->grid.face, level,
                                                                       (column + 0.5) * ES_PATCH_CELLS,
                                                                       (row + 0.5) * ES_PATCH_CELLS));
    const double spacing_m = es_grid_spacing(level) * terrain->radius_m;
    return (es_dem_area){es_latitude(up), es_longitude(up), 0.75 * ES_PATCH_SIDE * spacing_m, spacing_m};
}

/* A level's tiles are asked for together, which hides most of the network's delay. */
static void expect_tiles(const walk *work, int first, int end) {
    const es_terrain *terrain = &work->tree->terrain;
    es_dem_area areas[256];
    int count = 0;
    for (int at = 4 * first; at < 4 * end; at++) {
        const es_patch *patch = work->selection->patches[at / 4];
        if (child_needs_tiles(terrain, patch, at % 4) && !is_fine_enough(work, patch, at % 4) &&
            in_view(work, &patch->quarters[at % 4]))
            areas[count++] = area_of_child(terrain, patch, at % 4);
        if (count < ES_COUNT(areas) && (at < 4 * end - 1 || !count)) continue;
        es_dem_ready(terrain->settings.dem, areas, count);
        count = 0;
    }
}

bool es_child_has_data(const es_terrain *terrain, const es_patch *patch, int index) {
    if (!es_patch_has_shores(terrain, patch, index)) return false;
    if (!child_needs_tiles(terrain, patch, index)) return true;
    const es_dem_area area = area_of_child(terrain, patch, index);
    return es_dem_ready(terrain->settings.dem, &area, 1);
}

/* A child is not made until its data has come, so none is ever made twice. */
static bool is_child_ready(const walk *work, const es_patch *patch, int index) {
    const bool ready = es_child_has_data(&work->tree->terrain, patch, index);
    work->selection->pending |= !ready;
    return ready;
}

/* True if its child is for another engine to make. */
static bool leave_to_others(walk *work, es_patch *patch, int index) {
    es_selection *selection = work->selection;
    if (!work->view->delegates || es_patch_has_child(patch, index)) return false;
    work->left_to_others++;
    if (selection->lacking_count < ES_COUNT(selection->lacking))
        selection->lacking[selection->lacking_count++] = (es_chosen_quarter){patch, index};
    selection->far_too_coarse |= FAR_TOO_COARSE * distance_to(&patch->quarters[index], work->view->eye_m) <
                                 selection->cells_away * cell_m(&work->tree->terrain, patch->grid.level);
    return true;
}

/* Draws the quarter, or leaves it to a child. False past the budget. */
static bool choose(walk *work, es_patch *patch, int index) {
    es_selection *selection = work->selection;
    const es_quarter *quarter = &patch->quarters[index];
    if (!in_view(work, quarter)) return true;
    selection->wet |= quarter->open_sea;
    if (quarter->open_sea && !quarter->shaded) return true;
    if (is_fine_enough(work, patch, index) || !is_child_ready(work, patch, index)) {
        selection->quarters[selection->count++] = (es_chosen_quarter){patch, index};
        selection->wet |= quarter->wet;
        return true;
    }
    const bool has_to_fit = selection->cells_away > LEAST_CELLS_AWAY;
    const bool full = selection->patch_count + work->left_to_others ==
                      (has_to_fit ? work->view->budget : work->cache->capacity - 6 * ES_PATCH_TREES);
    if (full || leave_to_others(work, patch, index)) {
        selection->quarters[selection->count++] = (es_chosen_quarter){patch, index};
        selection->wet |= quarter->wet;
        return !full || !has_to_fit;
    }
    es_patch *child = es_patch_child(work->cache, patch, index);
    work->out_of_memory |= !child;
    if (child) selection->patches[selection->patch_count++] = child;
    return child;
}

static bool has_stopped(const walk *work) {
    return work->out_of_memory || work->selection->unfinished;
}

/* A level at a time, from the roots down. False past the budget. */
static bool try_detail(walk *work, double cells_away) {
    es_selection *selection = work->selection;
    selection->cells_away = cells_away;
    selection->count = selection->patch_count = 0;
    selection->wet = selection->pending = selection->far_too_coarse = false;
    selection->lacking_count = work->left_to_others = 0;
    work->cache->clock++;
    for (int face = 0; face < 6; face++) {
        selection->patches[selection->patch_count] = es_patch_root(work->cache, work->tree, face);
        work->out_of_memory |= !selection->patches[selection->patch_count++];
    }
    for (int first = 0, end = 6; first < end; first = end, end = selection->patch_count) {
        work->out_of_memory = work->out_of_memory || !ready_patches(work, first, end);
        if (has_stopped(work)) return false;
        if (work->tree->terrain.dem_level >= 0) expect_tiles(work, first, end);
        for (int index = first; index < end; index++)
            for (int quarter = 0; quarter < 4; quarter++)
                if (!choose(work, selection->patches[index], quarter)) return false;
    }
    return true;
}

/* They were chosen from coarse to fine, which is from far to near. */
static void put_near_first(es_selection *selection) {
    for (int low = 0, high = selection->count - 1; low < high; low++, high--) {
        const es_chosen_quarter coarser = selection->quarters[low];
        selection->quarters[low] = selection->quarters[high];
        selection->quarters[high] = coarser;
    }
}

static double rung_cells(int rung) {
    return LEAST_CELLS_AWAY * exp2(rung / RUNGS_AN_OCTAVE);
}

/* Of what decides how many patches a rung needs. */
static uint64_t key_of_view(const es_ground_view *view) {
    const es_projection *frame = &view->projection;
    const double numbers[] = {view->eye_m.x, view->eye_m.y, view->eye_m.z,       view->budget, frame->kind,
                              frame->width,  frame->height, frame->y_per_radian, view->cell_px};
    return es_hash_bytes(es_hash_bytes(1, numbers, sizeof numbers), &view->body_to_camera, sizeof(es_mat3));
}

/* A rung that is past the budget is remembered, since trying it again would evict patches that are needed. */
static bool try_rung(walk *work, int rung, double wanted) {
    es_patch_tree *tree = work->tree;
    const uint64_t key = key_of_view(work->view);
    if (rung > 0 && tree->tight_view == key && rung >= tree->tight_rung) return false;
    if (try_detail(work, fmin(rung_cells(rung), wanted))) return true;
    if (!has_stopped(work)) tree->tight_view = key, tree->tight_rung = rung;
    return false;
}

/* More detail never needs fewer patches, so the highest rung that fits is the same from wherever it is
 * sought. */
static void climb(walk *work, double wanted) {
    const int top = (int)ceil(RUNGS_AN_OCTAVE * log2(wanted / LEAST_CELLS_AWAY));
    int rung = work->tree->rung < top ? work->tree->rung : top;
    bool fits = try_rung(work, rung, wanted);
    const int first = rung;
    while (fits && rung < top && !work->left_to_others) fits = try_rung(work, ++rung, wanted);
    /* A higher rung may yet prove too much, so the last whole one is drawn until its patches have come. */
    const bool unproved = fits && rung > first && work->left_to_others;
    if (unproved && !work->view->ordering) fits = false;
    while (!fits && rung > 0 && !has_stopped(work)) fits = try_rung(work, --rung, wanted);
    work->selection->lacks = unproved || work->left_to_others;
    work->selection->budget_bound = rung < top;
    if (unproved && work->view->ordering) rung--;
    if (work->selection->budget_bound || rung > work->tree->rung) work->tree->rung = rung;
}

bool es_select_patches(es_selection *selection, es_patch_cache *cache, es_patch_tree *tree,
                       const es_ground_view *view) {
    const es_terrain *terrain = &tree->terrain;
    walk work = {.selection = selection,
                 .cache = cache,
                 .tree = tree,
                 .view = view,
                 .reshades_left = view->most_reshaded};
    if (tree->casting.key == tree->cast.key || view->most_reshaded == INT_MAX) tree->casting = view->light;
    const double floor_m = fmax(es_terrain_sea_level_m(&terrain->body, &terrain->settings),
                                -es_terrain_relief_m(&terrain->body, &terrain->settings));
    work.floor_radii = 1 + floor_m / least_radius(&terrain->body);
    const double eye_radii = es_length(es_div(view->eye_m, terrain->body.radii_m));
    work.horizon_radii = sqrt(fmax(0, es_square(eye_radii) - es_square(work.floor_radii)));
    selection->unfinished = false;
    selection->made = 0;
    climb(&work, fmax(LEAST_CELLS_AWAY, view->projection.y_per_radian / view->cell_px));
    tree->overflows = selection->patch_count + work.left_to_others > view->budget;
    selection->shadows_whole = !work.put_off;
    if (!work.put_off && !selection->unfinished) tree->cast = tree->casting;
    if (has_stopped(&work)) selection->count = selection->patch_count = 0;
    put_near_first(selection);
    return !work.out_of_memory;
}
