/* The stars' names and designations. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "astro/catalogue/constellations.h"
#include "base/text/match.h"
#include "stars.h"

/* Added to a star's magnitude, to rank its lesser names. */
enum { OLD_NAME = 2, DESIGNATION = 1, VARIABLE = 4 };

/* NULL unless `digits` begins with the number of a star. */
static const star *numbered(const star_list *stars, const char *digits) {
    const unsigned long hip = strtoul(digits, NULL, 10);
    return hip < ES_HIPPARCOS_NUMBERS && stars->stars[hip].id ? &stars->stars[hip] : NULL;
}

/* "α1" of "Cen" gives "Alpha1 Centauri" and "α1 Cen", and then both without the number. */
static void add_designation(table_writer *names, const star *s, const char *mark, const char *abbreviation,
                            const char *component, double rank) {
    const es_constellation *constellation = es_constellation_abbreviated(abbreviation);
    if (!constellation || !*mark || !strcmp(mark, "undefined")) return;
    const bool greek = (unsigned char)mark[0] >= 0x80;
    const int letters = (int)strcspn(mark, "0123456789");
    const bool superscript = letters > 0 && strlen(mark + letters) == 1;
    char word[ES_NAME_TEXT], text[3 * ES_NAME_TEXT];
    snprintf(word, sizeof word, "%.*s", letters, mark);
    if (greek) {
        const es_key spelled = es_fold(word);
        snprintf(word, sizeof word, "%c%.16s", spelled.text[0] - 'a' + 'A', spelled.text + 1);
    }
    for (int bare = 0; bare <= superscript; bare++) {
        const char *number = bare ? "" : mark + letters, *space = *component ? " " : "";
        snprintf(text, sizeof text, "%s%s %s%s%s", word, number, constellation->genitive, space, component);
        add_name(names, s->id, text, s->vmag + rank);
        snprintf(text, sizeof text, "%.*s%s %s%s%s", letters, mark, number, abbreviation, space, component);
        add_name(names, s->id, text, s->vmag + rank);
    }
}

/* "GJ 559A" answers to "GJ 559" too. The "NN" and "Wo" numbers are in the same series. */
static void add_gliese(table_writer *names, const star *s, const char *designation) {
    const char *number = designation + strcspn(designation, "0123456789");
    if (!*number) return;
    char text[ES_NAME_TEXT];
    snprintf(text, sizeof text, "GJ %s", number);
    add_name(names, s->id, text, s->vmag + VARIABLE);
    snprintf(text, sizeof text, "GJ %.*s", (int)strspn(number, "0123456789."), number);
    add_name(names, s->id, text, s->vmag + VARIABLE);
}

static void add_celestial_names(table_writer *names, const star_list *stars) {
    cJSON *json = bake_read_json(CELESTIAL "starnames.json");
    const cJSON *entry;
    cJSON_ArrayForEach(entry, json) {
        const star *s = numbered(stars, entry->string);
        if (!s) continue;
        const char *constellation = json_member_text(entry, "c");
        add_name(names, s->id, json_member_text(entry, "name"), s->vmag);
        const char *bayer = json_member_text(entry, "bayer");
        const bool greek = (unsigned char)bayer[0] >= 0x80; /* few know a star by its Latin letter */
        if (greek) add_designation(names, s, bayer, constellation, "", DESIGNATION);
        add_designation(names, s, json_member_text(entry, "flam"), constellation, "", DESIGNATION);
        if (!greek) add_designation(names, s, bayer, constellation, "", DESIGNATION);
        add_gliese(names, s, json_member_text(entry, "gl"));
    }
    cJSON_Delete(json);
}

/* Lines such as "104214|61_Cyg_A". */
static void add_designation_line(table_writer *names, const star *s, char *rest) {
    const char *mark = strsep(&rest, "_"), *constellation = strsep(&rest, "_");
    if (constellation) add_designation(names, s, mark, constellation, rest ? rest : "", DESIGNATION);
}

/* Lines such as `71683|_("Bungula") 23`. */
static void add_old_name_line(table_writer *names, const star *s, char *rest) {
    strsep(&rest, "\"");
    if (rest) add_name(names, s->id, strsep(&rest, "\""), s->vmag + OLD_NAME);
}

/* Lines such as "113715<tab>VY And<tab>SRB". Those that are also Bayer letters are spelled in lower case. */
static void add_variable_line(table_writer *names, const star *s, char *rest) {
    char *name = strsep(&rest, "\t");
    const char *mark = strsep(&name, " ");
    if (name && mark[0] >= 'A' && mark[0] <= 'Z') add_designation(names, s, mark, name, "", VARIABLE);
}

static void add_lines(table_writer *names, const star_list *stars, const char *source,
                      void (*add)(table_writer *names, const star *s, char *rest)) {
    char *text = bake_read_text(source), *cursor = text;
    for (char *line; (line = next_line(&cursor));) {
        const star *s = numbered(stars, strsep(&line, "|\t"));
        if (s && line) add(names, s, line);
    }
    free(text);
}

void add_star_names(table_writer *names, const star_list *stars) {
    const char *texts;
    for (int i = 0; i < neighbour_count(); i++) {
        const star s = neighbour(i, &texts);
        add_names(names, s.id, texts, s.vmag / 2);
    }
    uint32_t hip;
    for (int i = 0; (texts = extra_names(i, &hip)); i++)
        add_names(names, stars->stars[hip].id, texts,
                  fmin(stars->stars[hip].vmag, stars->stars[hip].vmag / 2));
    add_celestial_names(names, stars);
    add_lines(names, stars, STELLARIUM_STARS "name.fab", add_designation_line);
    add_lines(names, stars, "stellarium-data/skycultures/western/star_names.fab", add_old_name_line);
    add_lines(names, stars, STELLARIUM_STARS "gcvs_hip_part.dat", add_variable_line);
}
