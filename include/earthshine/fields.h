/* The fields, for a program that offers them as flags, keywords or controls. See docs/library.md. */
#ifndef EARTHSHINE_FIELDS_H
#define EARTHSHINE_FIELDS_H

#include "earthshine/earthshine.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum es_field_type {
    ES_FIELD_NUMBER,
    ES_FIELD_INTEGER,
    ES_FIELD_SWITCH,
    ES_FIELD_CHOICE,
    ES_FIELD_COLOUR, /* "R,G,B" or one grey; the range holds for each channel */
    ES_FIELD_STRING,
} es_field_type;

typedef enum es_field_scope {
    ES_SCOPE_PICTURE, /* what is photographed and how: saved in pictures and links */
    ES_SCOPE_VIEWER,  /* left alone when a picture opens */
    ES_SCOPE_HOST,    /* paths and URLs, which the host acts on: no view, link or agent takes them */
} es_field_scope;

enum { ES_FIELD_TEXT = 1024, ES_NUMBER_TEXT = 32, ES_PRESET_ID_TEXT = 64 };

/* Members are only ever appended. Set `size` to sizeof(es_field_info). Its texts last for ever, and are NULL
 * where a field has none. */
typedef struct es_field_info {
    size_t size;
    const char *key, *alias;
    es_field_type type;
    es_field_scope scope;
    const char *unit;
    double low, high;    /* inclusive */
    bool logarithmic;    /* how a slider should travel */
    bool takes_on;       /* a switch, or a choice for which "on" picks the usual one */
    const char *choices; /* "first|second|third" */
    const char *blank;   /* a word, such as "auto", that it takes in place of a value */
    const char *initial; /* the default, as a user would type it */
    const char *help;
    char accepts[256]; /* such as "a number from 1 to 64" */
} es_field_info;

/* Fields count from 0. False past the last. */
ES_API bool es_field_at(int index, es_field_info *info);
/* By key or alias, in any letter case; -1 if there is none. */
ES_API int es_field_index(const char *name);
/* The field that a misspelt name may have meant, or -1. */
ES_API int es_field_suggest(const char *name);

/* These refuse what is wrong in itself, with no world. What is wrong for a world is refused on opening. */
ES_API es_status es_check_field(const char *key, const char *value, es_error *error);
ES_API es_status es_check_picture(const char *picture, es_error *error);

/* Reads a host's own option as a field like `like` is read, with its units and its messages. A number gives
 * itself, a switch 0 or 1, and a choice its place in the list. */
ES_API es_status es_read_value(const es_field_info *like, const char *text, double *value, es_error *error);
/* The shortest text that reads back as exactly `value`, in any locale. Returns `text`. */
ES_API char *es_number_text(double value, char text[ES_NUMBER_TEXT]);

/* The ID of the included picture at `index`, or NULL past the last. */
ES_API const char *es_preset_id(int index, char id[ES_PRESET_ID_TEXT]);
/* An included picture's JSON, which lasts for ever. ES_BAD_INPUT lists the IDs. */
ES_API es_status es_preset_text(const char *id, const char **text, es_error *error);

/* The rest is not in libearthshine-core. In a list of these, a later one overrides an earlier one. */
typedef struct es_setting {
    const char *key, *value;
} es_setting;

/* Opens a view as the command line does: on `picture` (a link or JSON) changed by the settings, or with NULL
 * on a new picture of the settings alone. Its clock is paused, and its quality is high unless they say. */
ES_API es_status es_view_open_with(const es_world *world, const char *picture, const es_setting *settings,
                                   int count, es_view **view, es_error *error);
/* The same in an open view, which keeps its files and the viewer's fields that the settings leave out. */
ES_API es_status es_view_start_over(es_view *view, const char *picture, const es_setting *settings, int count,
                                    es_error *error);
/* es_view_set_json from a list. */
ES_API es_status es_view_set_fields(es_view *view, const es_setting *settings, int count, es_error *error);
/* Lines that say how the last of these calls took what was not plain, such as which Paris it chose. */
ES_API const char *es_view_notes(const es_view *view);

/* What `lens --json` prints for these settings, with no world. Free it with es_answer_free. */
ES_API es_status es_ask_lens(const es_setting *settings, int count, char **answer, es_error *error);

#ifdef __cplusplus
}
#endif

#endif
