#include "overlay/labels.h"

#include "base/number.h"

/* Pixels, at a scale of 1. */
static const double BODY_EM_PX = 13, STAR_EM_PX = 12, REGION_EM_PX = 11, POINT_RADIUS_PX = 4,
                    CLEARANCE_PX = 3;
static const double LEADERS_PX[] = {8, 26, 70, 160};
static const double DAZZLING_VMAG = -18;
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

bool es_labels_have_room(const es_labels *labels, const es_canvas *canvas, const es_label *label) {
    const double scale = canvas->layers.scale;
    const box text = box_of(label, CLEARANCE_PX * scale);
    if (!es_canvas_holds(canvas, text.left, text.bottom) || !es_canvas_holds(canvas, text.right, text.top))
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
        if (overlap(dot, box_of(other, 0)) || overlap(dot, dot_of(&other->landmark, scale))) return true;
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

static bool place(const es_labels *labels, const es_canvas *canvas, es_label *label) {
    static const es_vec3 ways[] = {{0.8, 0.6, 0},   {0.8, -0.6, 0}, {-0.8, 0.6, 0},
                                   {-0.8, -0.6, 0}, {1, 0, 0},      {-1, 0, 0}};
    const double scale = canvas->layers.scale;
    const es_scene_body *body = label->landmark.body;
    const int lengths =
        body && body->body->rings != ES_RINGS_NONE && body->resolved ? ES_COUNT(LEADERS_PX) : 1;
    const int shortest =
        label->landmark.vmag < DAZZLING_VMAG && body && body->body->kind == ES_STAR; /* out of its glare */
    for (int length = shortest; length < lengths + shortest; length++)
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

es_status es_labels_add_landmarks(es_labels *labels, const es_canvas *canvas, es_error *error) {
    const int wanted = es_labels_wanted(canvas);
    es_landmarks landmarks;
    if (!wanted) return ES_OK;
    es_status status = es_landmarks_gather(&landmarks, canvas, 2 * wanted, error);
    for (int i = 0;
         i < landmarks.count && labels->count < wanted && (status == ES_OK || status == ES_PENDING); i++) {
        const es_landmark *landmark = &landmarks.items[i];
        if (!is_named(canvas, landmark) || is_crowded(labels, landmark, canvas->layers.scale)) continue;
        es_label label = {.em_px = (landmark->body ? BODY_EM_PX : STAR_EM_PX) * canvas->layers.scale,
                          .spacing = 0.02,
                          .ink = landmark->body ? (es_ink){1, 0.97F, 0.92F, 0.95F}
                                                : (es_ink){0.78F, 0.84F, 0.94F, 0.85F},
                          .has_landmark = true,
                          .landmark = *landmark};
        char name[ES_NAME_TEXT];
        const es_status named = es_landmark_name(landmark, canvas, name, error);
        if (named != ES_OK) {
            status = named;
            continue;
        }
        es_format(label.text, sizeof label.text, "%s%s", name,
                  es_landmark_is_projected(landmark) ? ES_PROJECTED_MARK : "");
        label.width = es_font_width(&labels->font, label.text, label.spacing) * label.em_px;
        if (place(labels, canvas, &label) && !es_landmark_behind_relief(landmark, canvas))
            labels->items[labels->count++] = label;
    }
    return status;
}

void es_labels_add_region(es_labels *labels, const es_canvas *canvas, const char *name, es_ink ink, double x,
                          double y) {
    es_label label = {.em_px = REGION_EM_PX * canvas->layers.scale, .spacing = REGION_SPACING, .ink = ink};
    es_format(label.text, sizeof label.text, "%s", name);
    /* In capitals. Those of Latin-1, as in Boötes, are 32 lower too. */
    for (unsigned char *at = (unsigned char *)label.text; *at; at++)
        if ((*at >= 'a' && *at <= 'z') || (*at >= 0xa0 && at > (unsigned char *)label.text && at[-1] == 0xc3))
            *at -= 32;
    label.width = es_font_width(&labels->font, label.text, label.spacing) * label.em_px;
    label.x = round(x - label.width / 2);
    static const double lines[] = {0, -1.5, 1.5, -3, 3};
    for (int i = 0; i < ES_COUNT(lines) && labels->count < ES_MOST_LABELS; i++) {
        label.y = round(y + (lines[i] - MIDDLE) * label.em_px);
        if (!es_labels_have_room(labels, canvas, &label) || covers_a_body(canvas, &label)) continue;
        labels->items[labels->count++] = label;
        return;
    }
}
