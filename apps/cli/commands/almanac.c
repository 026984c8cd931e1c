#include <math.h>
#include <string.h>
#include <strings.h>

#include "planner.h"

enum { KEY_TEXT = 64, PHRASE_TEXT = 96 };

static const char *key_of(const char *start, const char *end, char key[KEY_TEXT]) {
    snprintf(key, KEY_TEXT, "%.48s%.15s", start, end);
    return key;
}

static const cJSON *first_moment(const cJSON *day) {
    return cJSON_GetObjectItem(day, "moments")->child;
}

static int nth_of(const cJSON *moment) {
    return (int)fmax(1, answer_number(moment, "nth"));
}

/* "sunset", and for a day's second "sunset_2". */
static const char *numbered(const char *name, int nth, char key[KEY_TEXT]) {
    snprintf(key, KEY_TEXT, nth > 1 ? "%s_%d" : "%s", name, nth);
    return key;
}

/* A table has a line for a day's first moments, and another for each further set that has something in it. */
typedef struct line {
    const cJSON *day;
    int nth;
    bool filled;
} line;

static bool is_shown(const line *l) {
    return l->nth == 1 || l->filled;
}

static const cJSON *moment_of(line *l, const char *key) {
    const cJSON *moment = first_moment(l->day);
    while (moment && (strcmp(answer_text(moment, "key"), key) != 0 || nth_of(moment) != l->nth))
        moment = moment->next;
    l->filled |= moment != NULL;
    return moment;
}

static const char *clock_of(line *l, const char *key, bool with_seconds, char text[CLOCK_TEXT]) {
    const char *time = answer_text(moment_of(l, key), "time");
    return time || l->nth == 1 ? answer_clock(time, answer_text(l->day, "date"), with_seconds, text) : "";
}

/* "21:05 to 04:58+1d", from NAME_start and NAME_end. */
static const char *span_of(line *l, const char *name, char text[PHRASE_TEXT]) {
    char key[KEY_TEXT], start[CLOCK_TEXT], end[CLOCK_TEXT];
    const char *from = clock_of(l, key_of(name, "_start", key), false, start);
    const char *to = clock_of(l, key_of(name, "_end", key), false, end);
    if (strcmp(from, to) == 0 && !strchr(from, ':')) return from;
    snprintf(text, PHRASE_TEXT, "%s to %s", *from ? from : "-", *to ? to : "-");
    return text;
}

static const char *degrees_of(line *l, const char *key, const char *angle, char text[CLOCK_TEXT]) {
    const double degrees = answer_number(moment_of(l, key), angle);
    snprintf(text, CLOCK_TEXT, isnan(degrees) ? "" : "%.2f", degrees);
    return text;
}

static const char *phase_of(const cJSON *day, char text[PHRASE_TEXT]) {
    snprintf(text, PHRASE_TEXT, "%s", answer_text(day, "moon_phase"));
    if (strchr(text, '_')) *strchr(text, '_') = ' ';
    return text;
}

static void write_heading(FILE *out, const cJSON *day, bool is_list) {
    const char *calendar = answer_text(day, "calendar"), *zone = answer_text(day, "zone");
    if (!is_list || calendar)
        fprintf(out, "%s%s at ", is_list ? "From " : "", calendar ? calendar : answer_text(day, "date"));
    fprintf(out, "%.7g, %.7g; times in %s\n", answer_number(day, "lat_deg"), answer_number(day, "lon_deg"),
            zone);
    if (!is_list && !strstr(answer_text(day, "from"), "T00:00:00"))
        fprintf(out, "The 24 hours from %s\n", answer_text(day, "from"));
    if (strcmp(answer_text(day, "horizon"), "skyline") == 0)
        fputs("Rising and setting are over the skyline\n", out);
    else if (answer_number(day, "dip_deg") > 0)
        fprintf(out, "The horizon dips %.3f degrees\n", answer_number(day, "dip_deg"));
    fputc('\n', out);
}

/* `keys` are those of the rising, the transit, the setting and the hours up. */
static void write_course(FILE *out, const cJSON *day, const char *name, const char *const keys[4]) {
    if (strlen(name) > 22) fprintf(out, "%s\n", name), name = "";
    for (line l = {day, 1, false};; l = (line){day, l.nth + 1, false}) {
        char text[6][CLOCK_TEXT];
        const char *rise = clock_of(&l, keys[0], true, text[0]),
                   *transit = clock_of(&l, keys[1], true, text[1]);
        const char *set = clock_of(&l, keys[2], true, text[2]);
        if (!is_shown(&l)) return;
        fprintf(out, "%-22s %-11s %-7s %-11s %-8s %-11s %-7s", l.nth == 1 ? name : "  and again", rise,
                degrees_of(&l, keys[0], "az_deg", text[3]), transit,
                degrees_of(&l, keys[1], "alt_deg", text[4]), set, degrees_of(&l, keys[2], "az_deg", text[5]));
        fprintf(out, l.nth == 1 ? " %.2f\n" : "\n", answer_number(day, keys[3]));
    }
}

static void write_courses(FILE *out, const cJSON *day) {
    fprintf(out, "%-22s %-11s %-7s %-11s %-8s %-11s %-7s %s\n", "", "rise", "azimuth", "transit", "altitude",
            "set", "azimuth", "hours up");
    write_course(out, day, "Sun", (const char *const[]){"sunrise", "solar_noon", "sunset", "daylight_hours"});
    write_course(out, day, "Moon",
                 (const char *const[]){"moonrise", "moon_transit", "moonset", "moon_up_hours"});
    write_course(out, day, "Galactic centre",
                 (const char *const[]){"galactic_centre_rise", "galactic_centre_transit",
                                       "galactic_centre_set", "galactic_centre_up_hours"});
    if (answer_text(day, "object"))
        write_course(out, day, answer_text(day, "object"),
                     (const char *const[]){"rise", "transit", "set", "up_hours"});
}

static void write_twilights(FILE *out, const cJSON *day) {
    static const struct {
        const char *title, *morning, *evening;
        bool is_span;
    } rows[] = {{"Astronomical twilight", "astronomical_dawn", "astronomical_dusk", false},
                {"Nautical twilight", "nautical_dawn", "nautical_dusk", false},
                {"Civil twilight", "civil_dawn", "civil_dusk", false},
                {"Blue hour", "morning_blue_hour", "evening_blue_hour", true},
                {"Golden hour", "morning_golden_hour", "evening_golden_hour", true}};
    fprintf(out, "\n%-22s %-23s %s\n", "", "morning", "evening");
    for (int i = 0; i < ES_COUNT(rows); i++)
        for (line l = {day, 1, false};; l = (line){day, l.nth + 1, false}) {
            char text[2][PHRASE_TEXT];
            const char *morning = rows[i].is_span ? span_of(&l, rows[i].morning, text[0])
                                                  : clock_of(&l, rows[i].morning, true, text[0]);
            const char *evening = rows[i].is_span ? span_of(&l, rows[i].evening, text[1])
                                                  : clock_of(&l, rows[i].evening, true, text[1]);
            if (!is_shown(&l)) break;
            fprintf(out, "%-22s %-23s %s\n", l.nth == 1 ? rows[i].title : "  and again", morning, evening);
        }
}

static void write_window(FILE *out, const cJSON *day, const char *title, const char *name) {
    char key[KEY_TEXT], text[PHRASE_TEXT];
    const double hours = answer_number(day, key_of(name, "_hours", key));
    fprintf(out, hours > 0 ? "%-22s %-23s %.1f h\n" : "%-22s none\n", title,
            span_of(&(line){day, 1, false}, name, text), hours);
    for (line l = {day, 2, false}; *span_of(&l, name, text); l.nth++)
        fprintf(out, "%-22s %s\n", "    and again", text);
}

static void write_day(FILE *out, const cJSON *day) {
    char phase[PHRASE_TEXT], clock[CLOCK_TEXT];
    const char *phase_time = answer_text(day, "moon_phase_time");
    write_courses(out, day);
    write_twilights(out, day);
    fprintf(out, "\n%-22s %s", "Moon's phase", phase_of(day, phase));
    if (phase_time) fprintf(out, " at %s", answer_clock(phase_time, answer_text(day, "date"), false, clock));
    fprintf(out, ", %.0f%% lit\n", 100 * answer_number(day, "moon_illuminated"));
    write_window(out, day, "Darkness", "darkness");
    write_window(out, day, "  with no Moon", "moonless");
    write_window(out, day, "  and the centre up", "galactic_centre_window");
    if (answer_text(day, "object")) write_window(out, day, "  and the object up", "window");
}

static void write_days(FILE *out, const cJSON *list) {
    static const char layout[] = "%-11s %-8s %-8s %-8s %-8s %-5s %-20s %s\n";
    const bool has_object = answer_text(list->child, "object");
    const char *rise = has_object ? "rise" : "moonrise", *set = has_object ? "set" : "moonset";
    fprintf(out, layout, "date", "sunrise", "sunset", rise, set, "Moon", "dark with no Moon",
            has_object ? "and the object up" : "and the galactic centre up");
    for (const cJSON *day = list->child; day; day = day->next)
        for (line l = {day, 1, false};; l = (line){day, l.nth + 1, false}) {
            char text[7][PHRASE_TEXT];
            const char *cells[] = {clock_of(&l, "sunrise", false, text[0]),
                                   clock_of(&l, "sunset", false, text[1]),
                                   clock_of(&l, rise, false, text[2]),
                                   clock_of(&l, set, false, text[3]),
                                   span_of(&l, "moonless", text[4]),
                                   span_of(&l, has_object ? "window" : "galactic_centre_window", text[5])};
            if (!is_shown(&l)) break;
            snprintf(text[6], PHRASE_TEXT, l.nth == 1 ? "%3.0f%%" : "",
                     100 * answer_number(day, "moon_illuminated"));
            fprintf(out, layout, l.nth == 1 ? answer_text(day, "date") : "  and again", cells[0], cells[1],
                    cells[2], cells[3], text[6], cells[4], cells[5]);
        }
}

static void write_table(FILE *out, const cJSON *list, bool is_list) {
    write_heading(out, list->child, is_list);
    if (is_list)
        write_days(out, list);
    else
        write_day(out, list->child);
}

/* A day's plain members, and then each further moment as "sunset_2" with its "sunset_2_az_deg". */
static cJSON *cells_of(const cJSON *day) {
    cJSON *cells = cJSON_CreateObject();
    for (const cJSON *member = day->child; member; member = member->next)
        if (!cJSON_IsObject(member) && !cJSON_IsArray(member))
            cJSON_AddItemReferenceToObject(cells, member->string, (cJSON *)member);
    for (const cJSON *moment = first_moment(day); moment; moment = moment->next) {
        static const char *const parts[][2] = {{"time", ""}, {"az_deg", "_az_deg"}, {"alt_deg", "_alt_deg"}};
        for (int i = 0; i < ES_COUNT(parts) && nth_of(moment) > 1; i++) {
            char name[KEY_TEXT], key[KEY_TEXT];
            cJSON *part = cJSON_GetObjectItem(moment, parts[i][0]);
            numbered(answer_text(moment, "key"), nth_of(moment), name);
            if (part) cJSON_AddItemReferenceToObject(cells, key_of(name, parts[i][1], key), part);
        }
    }
    return cells;
}

/* Each key that any day has is a column. Links are long, and stay in the JSON. */
static es_status write_csv(FILE *out, const cJSON *list, es_error *error) {
    cJSON *columns = cJSON_CreateObject(), *rows = cJSON_CreateArray();
    bool whole = columns && rows;
    for (const cJSON *day = list->child; day && whole; day = day->next) {
        cJSON *cells = cells_of(day);
        whole = cJSON_AddItemToArray(rows, cells);
        for (const cJSON *cell = whole ? cells->child : NULL; cell; cell = cell->next)
            if (!cJSON_GetObjectItemCaseSensitive(columns, cell->string))
                whole &= cJSON_AddNullToObject(columns, cell->string) != NULL;
    }
    for (const cJSON *column = whole ? columns->child : NULL; column; column = column->next)
        fprintf(out, "%s%c", column->string, column->next ? ',' : '\n');
    for (const cJSON *row = whole ? rows->child : NULL; row; row = row->next)
        for (const cJSON *column = columns->child; column; column = column->next) {
            answer_write_cell(out, cJSON_GetObjectItemCaseSensitive(row, column->string));
            fputc(column->next ? ',' : '\n', out);
        }
    cJSON_Delete(columns);
    cJSON_Delete(rows);
    return whole ? ES_OK : es_out_of_memory(error);
}

static es_status write_entries(icalendar *calendar, const cJSON *day, es_error *error) {
    static const struct {
        const char *summary, *key, *link;
        bool of_object;
    } rows[] = {{"Sunrise", "sunrise", "sunrise", false},
                {"Sunset", "sunset", "sunset", false},
                {"Moonrise", "moonrise", "moonrise", false},
                {"Moonset", "moonset", "moonset", false},
                {"Blue hour", "morning_blue_hour_start", "morning_blue_hour", false},
                {"Golden hour", "morning_golden_hour_start", "morning_golden_hour", false},
                {"Golden hour", "evening_golden_hour_start", "evening_golden_hour", false},
                {"Blue hour", "evening_blue_hour_start", "evening_blue_hour", false},
                {"Dark with no Moon", "moonless_start", "", false},
                {"Galactic centre up with no Moon", "galactic_centre_window_start", "galactic_centre", false},
                {" rises", "rise", "", true},
                {" sets", "set", "", true},
                {" up with no Moon", "window_start", "object", true}};
    for (int i = 0; i < ES_COUNT(rows); i++)
        for (const cJSON *moment = first_moment(day); moment; moment = moment->next) {
            if (strcmp(answer_text(moment, "key"), rows[i].key) != 0) continue;
            char link[KEY_TEXT], summary[2 * PHRASE_TEXT];
            snprintf(summary, sizeof summary, "%s%s", rows[i].of_object ? answer_text(day, "object") : "",
                     rows[i].summary);
            const icalendar_entry entry = {.summary = summary,
                                           .description =
                                               answer_text(cJSON_GetObjectItem(day, "links"),
                                                           numbered(rows[i].link, nth_of(moment), link)),
                                           .start = answer_text(moment, "time"),
                                           .end = answer_text(moment, "end"),
                                           .latitude_deg = answer_number(day, "lat_deg"),
                                           .longitude_deg = answer_number(day, "lon_deg")};
            ES_TRY(icalendar_add(calendar, &entry, error));
        }
    return ES_OK;
}

static es_status find_link(const invocation *call, const cJSON *list, const char **link, es_error *error) {
    char name[KEY_TEXT], known[sizeof error->message / 2] = "";
    snprintf(name, sizeof name, "%s", invocation_text(call, "link"));
    for (char *mark; (mark = strpbrk(name, " -"));) *mark = '_';
    for (const cJSON *day = list->child; day; day = day->next)
        if ((*link = cJSON_GetStringValue(
                 cJSON_GetObjectItem(cJSON_GetObjectItem(day, "links"),
                                     strcasecmp(name, "galactic_center") == 0 ? "galactic_centre" : name))))
            return ES_OK;
    for (const cJSON *one = cJSON_GetObjectItem(list->child, "links")->child; one; one = one->next)
        snprintf(known + strlen(known), sizeof known - strlen(known), "%s%s", known[0] ? ", " : "",
                 one->string);
    return es_fail(error, ES_BAD_INPUT, "link: there is no %s then; that day has %s", name,
                   known[0] ? known : "no links");
}

static es_status run(invocation *call, es_error *error) {
    static const planner_forms forms = {"almanac",     write_table, write_csv,
                                        write_entries, find_link,   "table|json|csv|ics"};
    return planner_run(call, &forms, error);
}

const command almanac_command = {
    .name = "almanac",
    .summary = "Rising and setting, twilight, the Moon, and when it is dark",
    .usage = "[NAME] --site SITE [--date DATE | --from TIME] [--to DATE | --days N]",
    .details =
        "  earthshine almanac --site Graz --date 2026-06-14\n"
        "  earthshine almanac M31 --site \"47.07, 15.44\" --zone Europe/Vienna --date \"October 2026\"\n"
        "  earthshine almanac --site Moab --date 2026 -o moab.ics\n"
        "  earthshine render --picture \"$(earthshine almanac --site Moab --link sunset)\" -o sunset.png",
    .takes_operand = true,
    .fields = PLANNER_FIELDS,
    .options =
        (const command_option[]){
            {"date", 0, "DATE", "A day on the site's clock, or a whole month or year; by default today"},
            {"from", 0, "TIME", "The 24 hours from this time"},
            {"to", 0, "DATE", "Every day up to this one"},
            {"days", 0, "N", "This many days"},
            {"object", 0, "NAME", "The same as NAME: one more object to follow"},
            {"altitude", 0, "DEG", "How high the galactic centre or the object must be for its window"},
            {"link", 0, "MOMENT",
             "Print only the link to sunrise, sunset, moonrise, moonset, galactic_centre, object, "
             "evening_blue_hour and the like"},
            PLANNER_OPTIONS("table, json, csv or ics"),
            {0}},
    .run = run};
