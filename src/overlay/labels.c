#include "overlay/labels.h"

#include "base/number.h"
#include "scene/scene_clouds.h"

/* Pixels, at a scale of 1. */
static const double BODY_EM_PX = 13, STAR_EM_PX = 12, REGION_EM_PX = 11, NOTE_EM_PX = 11, POINT_RADIUS_PX = 4,
                    CLEARANCE_PX = 3;
static const double LEADERS_PX[] = {8, 26, 70, 160};
static const double DAZZLING_VMAG = -18;
static const double SEEN_THROUGH_CLOUD = 0.1; /* of its light */
static const es_ink BODY_INK = {1, 0.97F, 0.92F, 0.95F}, STAR_INK = {0.78F, 0.84F, 0.94F, 0.85F};
/* Ems. */
static const double ASCENT = 0.8, DESCENT = 0.25, MIDDLE = 0.35, REGION_SPACING = 0.16;

typedef struct box {
    double left, bottom, right, top;
} box;

static box box_of(const es_label *label, double margin_px) {
    return (box){label->x - margin_px, label->y - DESCENT * label->em_px - margin_px,
                 label->x + label->width + margin_px, label->y + ASCENT * label->em_px + margin_px};
}

static bool overlap(box a, box b) {
    return a.left < b.right && b.left < a.right && a.bottom < b.top && b.bottom < a.top;
}

static box dot_of(const es_landmark *landmark, double scale) {
    const double reach_px = POINT_RADIUS_PX * scale;
    return (box){landmark->x - reach_px, landmark->y - reach_px, landmark->x + reach_px,
                 landmark->y + reach_px};
}

es_label es_label_of(const es_labels *labels, const char *text, double em_px, double spacing, es_ink ink) {
    es_label label = {.em_px = em_px, .spacing = spacing, .ink = ink};
    es_format(label.text, sizeof label.text, "%s", text);
    label.width = es_font_width(&labels->font, label.text, spacing) * em_px;
    return label;
}

void es_label_centre(es_label *label, double x, double y) {
    label->x = round(x - label->width / 2);
    label->y = round(y - MIDDLE * label->em_px);
}

/* Seen from the ground, a dome's rim is the horizon. From anywhere, a fisheye ends straight behind. */
static bool is_in_dome(const es_scene *scene, double x, double y) {
    const es_projection *frame = &scene->projection;
    if (frame->kind == ES_RECTILINEAR || frame->kind == ES_EQUIRECT) return true;
    if (frame->kind == ES_FISHEYE &&
        hypot(x - frame->axis_x, y - frame->axis_y) > ES_PI * frame->y_per_radian)
        return false;
    const bool looks_up =
        scene->pose.on_ground && es_dot(scene->pose.icrf_to_camera.row[2], es_scene_up(scene)) < 0;
    return !looks_up ||
           es_dot(es_scene_ray(scene, x, y), es_scene_up(scene)) > sin(es_scene_lowest_sky(scene));
}

bool es_labels_name(const es_labels *labels, es_object object) {
    for (const es_label *label = labels->items; label < labels->items + labels->count; label++)
        if (label->has_landmark && es_same_object(label->landmark.object, object)) return true;
    return false;
}

bool es_labels_have_room(const es_labels *labels, const es_canvas *canvas, const es_label *label) {
    const double scale = canvas->layers.scale;
    const box text = box_of(label, CLEARANCE_PX * scale);
    if (labels->count == ES_MOST_LABELS || !es_canvas_holds(canvas, text.left, text.bottom) ||
        !es_canvas_holds(canvas, text.right, text.top))
        return false;
    for (int corner = 0; corner < 4; corner++)
        if (!is_in_dome(canvas->scene, corner % 2 ? text.left : text.right,
                        corner < 2 ? text.top : text.bottom))
            return false;
    for (const es_label *other = labels->items; other < labels->items + labels->count; other++)
        if (overlap(text, box_of(other, 0)) ||
            (other->has_landmark && overlap(text, dot_of(&other->landmark, scale))))
            return false;
    return true;
}

/* A dot under a name, or against a named dot, would seem to be what that name means. */
static bool is_crowded(const es_labels *labels, const es_landmark *landmark, double scale) {
    if (landmark->radius_px > POINT_RADIUS_PX * scale) return false;
    const box dot = dot_of(landmark, scale);
    for (const es_label *other = labels->items; other < labels->items + labels->count; other++)
        if (overlap(dot, box_of(other, 0)) ||
            (other->has_landmark && overlap(dot, dot_of(&other->landmark, scale))))
            return true;
    return false;
}

/* A moon's name may lie over its planet, as the moon does. The sky's names keep to the sky. */
static bool covers_a_body(const es_canvas *canvas, const es_label *label) {
    const box text = box_of(label, 0);
    const bool on_a_disc =
        label->landmark.body && es_canvas_occupied(canvas, label->landmark.x, label->landmark.y);
    for (int step = 0; step < 10; step++) {
        const double x = es_mix(text.left, text.right, (step % 5) / 4.0),
                     y = step < 5 ? text.bottom : text.top;
        if (on_a_disc ? es_canvas_covered(canvas, es_landmark_slot(&label->landmark, canvas), true, x, y)
                      : es_canvas_occupied(canvas, x, y))
            return true;
    }
    return false;
}

static double limb_px(const es_canvas *canvas, const es_landmark *landmark, es_vec3 outward) {
    const double point_px = POINT_RADIUS_PX * canvas->layers.scale;
    if (landmark->radius_px < point_px / 2) return point_px;
    /* Far from the lens's axis a disc is several times its size on it. */
    double inside = 0, outside = 8 * landmark->radius_px;
    while (outside - inside > 0.1 && outside < 1e9) {
        const double middle = (inside + outside) / 2;
        if (es_canvas_covered(canvas, es_landmark_slot(landmark, canvas), false,
                              landmark->x + outward.x * middle, landmark->y + outward.y * middle))
            inside = middle;
        else
            outside = middle;
    }
    return outside;
}

static void lead_out(es_label *label, es_vec3 outward, double from_px, double length_px, double scale) {
    const es_vec3 centre = {label->landmark.x, label->landmark.y, 0};
    const es_vec3 limb = es_add_scaled(centre, outward, from_px),
                  end = es_add_scaled(limb, outward, length_px);
    label->leader = (es_stroke){(float)limb.x, (float)limb.y, (float)end.x, (float)end.y, label->ink};
    label->leader.ink.opacity *= 0.6F;
    label->x =
        round(outward.x > 0 ? end.x + CLEARANCE_PX * scale : end.x - CLEARANCE_PX * scale - label->width);
    label->y = round(end.y + (0.3 * outward.y - MIDDLE) * label->em_px);
}

static bool place(const es_labels *labels, const es_canvas *canvas, es_label *label, bool chosen) {
    static const es_vec3 ways[] = {{0.8, 0.6, 0},   {0.8, -0.6, 0}, {-0.8, 0.6, 0},
                                   {-0.8, -0.6, 0}, {1, 0, 0},      {-1, 0, 0}};
    const double scale = canvas->layers.scale;
    const es_scene_body *body = label->landmark.body;
    const int lengths =
        body && body->body->rings != ES_RINGS_NONE && body->resolved ? ES_COUNT(LEADERS_PX) : 1;
    const int shortest = (chosen && canvas->layers.marker) ||
                         (label->landmark.vmag < DAZZLING_VMAG && body &&
                          body->body->kind == ES_STAR); /* out of its marker or its glare */
    for (int length = shortest; length < lengths + shortest && length < ES_COUNT(LEADERS_PX); length++)
        for (int way = 0; way < ES_COUNT(ways); way++) {
            lead_out(label, ways[way], limb_px(canvas, &label->landmark, ways[way]),
                     LEADERS_PX[length] * scale, scale);
            if (es_labels_have_room(labels, canvas, label) && !covers_a_body(canvas, label)) return true;
        }
    return false;
}

static bool is_named(const es_canvas *canvas, const es_landmark *landmark) {
    if (!landmark->body) return !es_canvas_occupied(canvas, landmark->x, landmark->y);
    if (!es_is_minor(landmark->body->body)) return true;
    return canvas->layers.minor_bodies || es_canvas_in_context(canvas, es_landmark_slot(landmark, canvas));
}

int es_labels_wanted(const es_canvas *canvas) {
    static const int most[] = {0, 8, 18, 40};
    return most[canvas->layers.labels];
}

static bool is_behind_cloud(const es_landmark *landmark, const es_scene *scene) {
    return es_scene_past_clouds(scene, es_scene_ray(scene, landmark->x, landmark->y)) < SEEN_THROUGH_CLOUD;
}

/* What was chosen is named even behind cloud or a hill, since that says where it is. */
static es_status add_landmark(es_labels *labels, const es_canvas *canvas, const es_landmark *landmark,
                              bool chosen, es_error *error) {
    char name[ES_NAME_TEXT], text[sizeof labels->items->text];
    ES_TRY(es_landmark_name(landmark, canvas, name, error));
    es_format(text, sizeof text, "%s%s", name, es_landmark_is_projected(landmark) ? ES_PROJECTED_MARK : "");
    es_label label =
        es_label_of(labels, text, (landmark->body ? BODY_EM_PX : STAR_EM_PX) * canvas->layers.scale, 0.02,
                    landmark->body ? BODY_INK : STAR_INK);
    label.has_landmark = true;
    label.landmark = *landmark;
    if (place(labels, canvas, &label, chosen) && (chosen || !(es_landmark_behind_relief(landmark, canvas) ||
                                                              is_behind_cloud(landmark, canvas->scene))))
        labels->items[labels->count++] = label;
    return ES_OK;
}

es_status es_labels_add_landmarks(es_labels *labels, const es_canvas *canvas, const es_landmark *chosen,
                                  es_error *error) {
    const int wanted = es_labels_wanted(canvas), most = labels->count + wanted;
    es_landmarks landmarks;
    if (!wanted) return ES_OK;
    es_status status = es_landmarks_gather(&landmarks, canvas, 2 * wanted, error);
    for (int i = chosen ? -1 : 0;
         i < landmarks.count && labels->count < most && (status == ES_OK || status == ES_PENDING); i++) {
        const es_landmark *landmark = i < 0 ? chosen : &landmarks.items[i];
        if (i >= 0 && (es_labels_name(labels, landmark->object) || !is_named(canvas, landmark) ||
                       is_crowded(labels, landmark, canvas->layers.scale)))
            continue;
        const es_status added = add_landmark(labels, canvas, landmark, i < 0, error);
        if (added != ES_OK) status = added;
    }
    return status;
}

void es_labels_add_note(es_labels *labels, const es_canvas *canvas, const char *text, es_ink ink, double x,
                        double y) {
    es_label label = es_label_of(labels, text, NOTE_EM_PX * canvas->layers.scale, 0.02, ink);
    label.is_note = true;
    const double gap_px = (CLEARANCE_PX + 2) * canvas->layers.scale;
    for (int corner = 0; corner < 4; corner++) {
        es_label_centre(&label, x + (corner < 2 ? 1 : -1) * (label.width / 2 + gap_px),
                        y + (corner % 2 ? -1 : 1) * (MIDDLE * label.em_px + gap_px));
        if (!es_labels_have_room(labels, canvas, &label) || covers_a_body(canvas, &label)) continue;
        labels->items[labels->count++] = label;
        return;
    }
}

void es_labels_add_region(es_labels *labels, const es_canvas *canvas, const char *name, es_ink ink, double x,
                          double y) {
    char text[ES_NAME_TEXT];
    es_format(text, sizeof text, "%s", name);
    /* In capitals. Those of Latin-1, as in Boötes, are 32 lower too. */
    for (unsigned char *at = (unsigned char *)text; *at; at++)
        if ((*at >= 'a' && *at <= 'z') || (*at >= 0xa0 && at > (unsigned char *)text && at[-1] == 0xc3))
            *at -= 32;
    es_label label = es_label_of(labels, text, REGION_EM_PX * canvas->layers.scale, REGION_SPACING, ink);
    static const double lines[] = {0, -1.5, 1.5, -3, 3};
    for (int i = 0; i < ES_COUNT(lines); i++) {
        es_label_centre(&label, x, y + lines[i] * label.em_px);
        if (!es_labels_have_room(labels, canvas, &label) || covers_a_body(canvas, &label)) continue;
        labels->items[labels->count++] = label;
        return;
    }
}
