#include <string.h>

#include "base/number.h"
#include "planner.h"
#include "text/icalendar.h"

enum { KEY_TEXT = 64, PHRASE_TEXT = 96 };

static const char *key_of(const char *start, const char *end, char key[KEY_TEXT]) {
    es_format(key, KEY_TEXT, "%s%s", start, end);
    return key;
}

static const char *clock_of(const cJSON *day, const char *key, bool with_seconds, char text[CLOCK_TEXT]) {
    return answer_clock(answer_text(day, key), answer_text(day, "date"), with_seconds, text);
}

/* "21:05 to 04:58+1d", from NAME_start and NAME_end. */
static const char *span_of(const cJSON *day, const char *name, char text[PHRASE_TEXT]) {
    char key[KEY_TEXT], start[CLOCK_TEXT], end[CLOCK_TEXT];
    const char *from = clock_of(day, key_of(name, "_start", key), false, start);
    const char *to = clock_of(day, key_of(name, "_end", key), false, end);
    es_format(text, PHRASE_TEXT, *from == '-' && *to == '-' ? "-" : "%s to %s", from, to);
    return text;
}

static const char *degrees_of(const cJSON *day, const char *key, char text[CLOCK_TEXT]) {
    const double degrees = answer_number(day, key);
    es_format(text, CLOCK_TEXT, isnan(degrees) ? "" : "%.2f", degrees);
    return text;
}

static const char *phase_of(const cJSON *day, char text[PHRASE_TEXT]) {
    es_format(text, PHRASE_TEXT, "%s", answer_text(day, "moon_phase"));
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

/* `keys` are those of the rising, the transit, its altitude, the setting and the hours up. */
static void write_course(FILE *out, const cJSON *day, const char *name, const char *const keys[5]) {
    char key[KEY_TEXT], text[6][CLOCK_TEXT];
    if (strlen(name) > 22) fprintf(out, "%s\n", name), name = "";
    fprintf(out, "%-22s %-11s %-7s %-11s %-8s %-11s %-7s %.2f\n", name, clock_of(day, keys[0], true, text[0]),
            degrees_of(day, key_of(keys[0], "_az_deg", key), text[1]), clock_of(day, keys[1], true, text[2]),
            degrees_of(day, keys[2], text[3]), clock_of(day, keys[3], true, text[4]),
            degrees_of(day, key_of(keys[3], "_az_deg", (char[KEY_TEXT]){0}), text[5]),
            answer_number(day, keys[4]));
}

static void write_courses(FILE *out, const cJSON *day) {
    fprintf(out, "%-22s %-11s %-7s %-11s %-8s %-11s %-7s %s\n", "", "rise", "azimuth", "transit", "altitude",
            "set", "azimuth", "hours up");
    write_course(out, day, "Sun",
                 (const char *const[]){"sunrise", "solar_noon", "noon_alt_deg", "sunset", "daylight_hours"});
    write_course(out, day, "Moon",
                 (const char *const[]){"moonrise", "moon_transit", "moon_transit_alt_deg", "moonset",
                                       "moon_up_hours"});
    write_course(out, day, "Galactic centre",
                 (const char *const[]){"galactic_centre_rise", "galactic_centre_transit",
                                       "galactic_centre_transit_alt_deg", "galactic_centre_set",
                                       "galactic_centre_up_hours"});
    if (answer_text(day, "object"))
        write_course(out, day, answer_text(day, "object"),
                     (const char *const[]){"rise", "transit", "transit_alt_deg", "set", "up_hours"});
}

static void write_twilights(FILE *out, const cJSON *day) {
    static const char *const twilights[][2] = {{"Astronomical twilight", "astronomical"},
                                               {"Nautical twilight", "nautical"},
                                               {"Civil twilight", "civil"}};
    static const char *const hours[][2] = {{"Blue hour", "blue_hour"}, {"Golden hour", "golden_hour"}};
    char keys[2][KEY_TEXT], text[2][PHRASE_TEXT];
    fprintf(out, "\n%-22s %-23s %s\n", "", "morning", "evening");
    for (int i = 0; i < ES_COUNT(twilights); i++)
        fprintf(out, "%-22s %-23s %s\n", twilights[i][0],
                clock_of(day, key_of(twilights[i][1], "_dawn", keys[0]), true, text[0]),
                clock_of(day, key_of(twilights[i][1], "_dusk", keys[1]), true, text[1]));
    for (int i = 0; i < ES_COUNT(hours); i++)
        fprintf(out, "%-22s %-23s %s\n", hours[i][0],
                span_of(day, key_of("morning_", hours[i][1], keys[0]), text[0]),
                span_of(day, key_of("evening_", hours[i][1], keys[1]), text[1]));
}

static void write_window(FILE *out, const cJSON *day, const char *title, const char *name) {
    char key[KEY_TEXT], text[PHRASE_TEXT];
    const double hours = answer_number(day, key_of(name, "_hours", key));
    fprintf(out, hours > 0 ? "%-22s %-23s %.1f h\n" : "%-22s none\n", title, span_of(day, name, text), hours);
}

static void write_day(FILE *out, const cJSON *day) {
    char phase[PHRASE_TEXT], clock[CLOCK_TEXT];
    write_courses(out, day);
    write_twilights(out, day);
    fprintf(out, "\n%-22s %s", "Moon's phase", phase_of(day, phase));
    if (answer_text(day, "moon_phase_time"))
        fprintf(out, " at %s", clock_of(day, "moon_phase_time", false, clock));
    fprintf(out, ", %.0f%% lit\n", 100 * answer_number(day, "moon_illuminated"));
    write_window(out, day, "Darkness", "darkness");
    write_window(out, day, "  with no Moon", "moonless");
    write_window(out, day, "  and the centre up", "galactic_centre_window");
    if (answer_text(day, "object")) write_window(out, day, "  and the object up", "window");
}

static void write_days(FILE *out, const cJSON *list) {
    static const char layout[] = "%-11s %-8s %-8s %-8s %-8s %-5s %-20s %s\n";
    const bool has_object = answer_text(list->child, "object");
    fprintf(out, layout, "date", "sunrise", "sunset", has_object ? "rise" : "moonrise",
            has_object ? "set" : "moonset", "Moon", "dark with no Moon",
            has_object ? "and the object up" : "and the galactic centre up");
    for (const cJSON *day = list->child; day; day = day->next) {
        char text[7][PHRASE_TEXT];
        es_format(text[4], PHRASE_TEXT, "%3.0f%%", 100 * answer_number(day, "moon_illuminated"));
        fprintf(out, layout, answer_text(day, "date"), clock_of(day, "sunrise", false, text[0]),
                clock_of(day, "sunset", false, text[1]),
                clock_of(day, has_object ? "rise" : "moonrise", false, text[2]),
                clock_of(day, has_object ? "set" : "moonset", false, text[3]), text[4],
                span_of(day, "moonless", text[5]),
                span_of(day, has_object ? "window" : "galactic_centre_window", text[6]));
    }
}

static void write_table(FILE *out, const cJSON *list, bool is_list) {
    write_heading(out, list->child, is_list);
    if (is_list)
        write_days(out, list);
    else
        write_day(out, list->child);
}

/* The first day's keys are the columns. Links are long, and stay in the JSON. */
static void write_csv(FILE *out, const cJSON *list) {
    const cJSON *first = list->child->child;
    for (const cJSON *column = first; column; column = column->next)
        if (!cJSON_IsObject(column)) fprintf(out, "%s%s", column == first ? "" : ",", column->string);
    for (const cJSON *day = list->child; fputc('\n', out), day; day = day->next)
        for (const cJSON *column = first; column && !cJSON_IsObject(column); column = column->next) {
            if (column != first) fputc(',', out);
            answer_write_cell(out, cJSON_GetObjectItemCaseSensitive(day, column->string));
        }
}

static es_status write_entries(FILE *out, const cJSON *day, es_error *error) {
    static const struct {
        const char *summary, *key, *link;
        bool is_span, of_object;
    } rows[] = {{"Sunrise", "sunrise", "sunrise", false, false},
                {"Sunset", "sunset", "sunset", false, false},
                {"Moonrise", "moonrise", "moonrise", false, false},
                {"Moonset", "moonset", "moonset", false, false},
                {"Blue hour", "morning_blue_hour", "morning_blue_hour", true, false},
                {"Golden hour", "morning_golden_hour", "morning_golden_hour", true, false},
                {"Golden hour", "evening_golden_hour", "evening_golden_hour", true, false},
                {"Blue hour", "evening_blue_hour", "evening_blue_hour", true, false},
                {"Dark with no Moon", "moonless", "", true, false},
                {"Galactic centre up with no Moon", "galactic_centre_window", "galactic_centre", true, false},
                {" rises", "rise", "", false, true},
                {" sets", "set", "", false, true},
                {" up with no Moon", "window", "object", true, true}};
    for (int i = 0; i < ES_COUNT(rows); i++) {
        char key[KEY_TEXT], summary[2 * PHRASE_TEXT];
        const icalendar_entry entry = {
            .summary = summary,
            .description = answer_text(cJSON_GetObjectItem(day, "links"), rows[i].link),
            .start = answer_text(day, key_of(rows[i].key, rows[i].is_span ? "_start" : "", key)),
            .end = answer_text(day, key_of(rows[i].key, "_end", (char[KEY_TEXT]){0})),
            .latitude_deg = answer_number(day, "lat_deg"),
            .longitude_deg = answer_number(day, "lon_deg")};
        if (!entry.start) continue;
        es_format(summary, sizeof summary, "%s%s", rows[i].of_object ? answer_text(day, "object") : "",
                  rows[i].summary);
        ES_TRY(icalendar_add(out, &entry, error));
    }
    return ES_OK;
}

static es_status find_link(const invocation *call, const cJSON *list, const char **link, es_error *error) {
    char name[KEY_TEXT], known[ES_FIELD_TEXT] = "";
    es_format(name, sizeof name, "%s", invocation_text(call, "link"));
    for (char *mark; (mark = strpbrk(name, " -"));) *mark = '_';
    for (const cJSON *day = list->child; day; day = day->next)
        if ((*link = cJSON_GetStringValue(
                 cJSON_GetObjectItem(cJSON_GetObjectItem(day, "links"),
                                     es_is_word(name, "galactic_center") ? "galactic_centre" : name))))
            return ES_OK;
    for (const cJSON *one = cJSON_GetObjectItem(list->child, "links")->child; one; one = one->next)
        es_format(known + strlen(known), sizeof known - strlen(known), "%s%s", known[0] ? ", " : "",
                  one->string);
    return es_fail(error, ES_BAD_INPUT, "link: there is no %s then; that day has %s", name,
                   known[0] ? known : "no links");
}

static es_status run(invocation *call, es_error *error) {
    static const planner_forms forms = {es_plan_almanac, write_table, write_csv, write_entries, find_link};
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
            PLANNER_OPTIONS,
            {0}},
    .run = run};
