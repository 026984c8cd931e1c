#include <stdarg.h>
#include <string.h>

#include "planner.h"

enum { LINE_TEXT = 512, MOST_OWN_COLUMNS = 64 };

static void append(char text[LINE_TEXT], const char *format, ...) __attribute__((format(printf, 2, 3)));
static void append(char text[LINE_TEXT], const char *format, ...) {
    if (text[0]) snprintf(text + strlen(text), LINE_TEXT - strlen(text), ", ");
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text + strlen(text), LINE_TEXT - strlen(text), format, arguments);
    va_end(arguments);
}

static const cJSON *first_contact(const cJSON *event) {
    return cJSON_GetObjectItem(event, "contacts")->child;
}

static const char *details_of(const cJSON *event, char text[LINE_TEXT]) {
    const char *peak = answer_text(event, "local"), *best = answer_text(event, "best_local");
    char clock[CLOCK_TEXT];
    snprintf(text, LINE_TEXT, "%s", answer_text(event, "summary"));
    if (strcmp(best, peak) != 0) append(text, "best at %s", answer_clock(best, peak, false, clock));
    return text;
}

static const char *contacts_of(const cJSON *event, char text[LINE_TEXT]) {
    char clock[CLOCK_TEXT];
    text[0] = '\0';
    for (const cJSON *contact = first_contact(event); contact; contact = contact->next)
        append(text, "%s %s%s", answer_text(contact, "name"),
               answer_clock(answer_text(contact, "local"), answer_text(event, "local"), true, clock),
               answer_number(contact, "alt_deg") < -0.8 ? " (down)" : "");
    return text;
}

static void write_event(FILE *out, const cJSON *event, int number, bool with_place) {
    const char *local = answer_text(event, "local"), *clock = strchr(local, 'T') + 1;
    char text[LINE_TEXT];
    const int indent = fprintf(out, "%3d  %.*s %.8s  ", number, (int)(clock - 1 - local), local, clock);
    fprintf(out, "%-30s %5.1f %6.1f  %s\n", answer_text(event, "title"),
            answer_number(event, "refracted_alt_deg"), answer_number(event, "az_deg"),
            details_of(event, text));
    if (answer_text(event, "calendar"))
        fprintf(out, "%*s%s\n", indent + 2, "", answer_text(event, "calendar"));
    if (with_place)
        fprintf(out, "%*sat %.2f, %.2f\n", indent + 2, "", answer_number(event, "lat_deg"),
                answer_number(event, "lon_deg"));
    if (first_contact(event)) fprintf(out, "%*s%s\n", indent + 2, "", contacts_of(event, text));
}

static void write_table(FILE *out, const cJSON *list, bool is_list) {
    (void)is_list;
    if (!list->child) {
        fputs("none\n", out);
        return;
    }
    fprintf(out, "Times in %s; --link N prints an event's link\n\n%3s  %-19s  %-30s %5s %6s\n",
            answer_text(list->child, "zone"), "N", "peak", "event", "alt", "az");
    int number = 1;
    for (const cJSON *event = list->child; event; event = event->next)
        write_event(out, event, number++, cJSON_IsTrue(cJSON_GetObjectItem(event, "place_is_greatest")));
}

// clang-format off
static const char *const usual_columns[] = {
    "kind", "type", "title", "object", "other", "peak", "local", "zone", "lat_deg", "lon_deg", "az_deg",
    "alt_deg", "refracted_alt_deg", "sun_alt_deg", "moon_illuminated", "separation_deg", "magnitude",
    "obscuration", "duration_s", "visible", "best", "best_obscuration",
    "c1", "c2", "c3", "c4", "p1", "u1", "u2", "u3", "u4", "p4", "link"};
// clang-format on

typedef struct columns {
    int count;
    const char *names[ES_COUNT(usual_columns) + MOST_OWN_COLUMNS];
} columns;

static void add_column(columns *all, const char *name) {
    for (int i = 0; i < all->count; i++)
        if (strcmp(all->names[i], name) == 0) return;
    if (all->count < ES_COUNT(all->names)) all->names[all->count++] = name;
}

/* The contacts and figures that only some kinds have come last, so that the others keep their places. */
static columns columns_of(const cJSON *list) {
    columns all = {0};
    for (int i = 0; i < ES_COUNT(usual_columns); i++) add_column(&all, usual_columns[i]);
    for (const cJSON *event = list->child; event; event = event->next) {
        for (const cJSON *contact = first_contact(event); contact; contact = contact->next)
            add_column(&all, answer_text(contact, "name"));
        for (const cJSON *member = event->child; member; member = member->next)
            if (cJSON_IsNumber(member)) add_column(&all, member->string);
    }
    return all;
}

static const cJSON *value_in(const cJSON *event, const char *column) {
    for (const cJSON *contact = first_contact(event); contact; contact = contact->next)
        if (strcmp(answer_text(contact, "name"), column) == 0) return cJSON_GetObjectItem(contact, "utc");
    return cJSON_GetObjectItem(event, column);
}

static es_status write_csv(FILE *out, const cJSON *list, es_error *error) {
    (void)error;
    const columns all = columns_of(list);
    for (int i = 0; i < all.count; i++) fprintf(out, "%s%c", all.names[i], i + 1 < all.count ? ',' : '\n');
    for (const cJSON *event = list->child; event; event = event->next)
        for (int i = 0; i < all.count; i++)
            answer_write_cell(out, value_in(event, all.names[i])), fputc(i + 1 < all.count ? ',' : '\n', out);
    return ES_OK;
}

static es_status write_entry(icalendar *calendar, const cJSON *event, es_error *error) {
    const cJSON *first = first_contact(event);
    char details[LINE_TEXT], contacts[LINE_TEXT], description[8 * LINE_TEXT];
    snprintf(description, sizeof description, "Peak at %s\n%s\n%s\n%s", answer_text(event, "local"),
             details_of(event, details), contacts_of(event, contacts), answer_text(event, "link"));
    const icalendar_entry entry = {
        .summary = answer_text(event, "title"),
        .description = description,
        .start = first ? answer_text(first, "utc")
                       : answer_text(event, strcmp(answer_text(event, "kind"), "conjunction") == 0 ? "best"
                                                                                                   : "peak"),
        .end = first ? answer_text(first->prev, "utc") : NULL,
        .latitude_deg = answer_number(event, "lat_deg"),
        .longitude_deg = answer_number(event, "lon_deg")};
    return icalendar_add(calendar, &entry, error);
}

static es_status run(invocation *call, es_error *error) {
    static const planner_forms forms = {"events",    write_table,           write_csv,
                                        write_entry, planner_numbered_link, "table|json|csv|ics"};
    return planner_run(call, &forms, error);
}

const command events_command = {
    .name = "events",
    .summary = "Eclipses, transits, occultations, conjunctions, oppositions and alignments",
    .usage = "[NAME] [--site SITE] [--from TIME] [--to TIME] [--kind KINDS]",
    .details =
        "With no site, it lists every eclipse and transit with the place where it is greatest.\n\n"
        "  earthshine events --site Madrid --from 2026 --to 2028 --kind eclipse\n"
        "  earthshine events Sun --site \"New York\" --azimuth 299.1 --altitude 0.75\n"
        "  earthshine render --picture \"$(earthshine events --kind solar_eclipse --link 1)\" -o next.png",
    .takes_operand = true,
    .fields = PLANNER_FIELDS " red_spot",
    .options =
        (const command_option[]){
            {"from", 0, "TIME", "Where the search begins; by default now"},
            {"to", 0, "TIME", "Where it ends, by default a year on; a day, month or year is included"},
            {"date", 0, "DATE", "Search one day, month or year"},
            {"days", 0, "N", "Search this many days"},
            {"kind", 0, "KINDS",
             "Such as eclipse, transit, occultation, conjunction, opposition, moon_phase, season, apsis, "
             "satellite_event or red_spot, split by commas"},
            {"object", 0, "NAME", "The same as NAME: only events that this takes part in"},
            {"azimuth", 0, "DEG", "Find when the Sun, the Moon or the object stands at this azimuth"},
            {"altitude", 0, "DEG", "and at this altitude as seen; by default 0"},
            {"within", 0, "DEG", "The widest conjunction (3), or the widest miss of that mark (0.5)"},
            {"magnitude", 0, "V", "The faintest occulted star, up to 6; by default 3"},
            {"all", 0, NULL, "Also list what the horizon or the daylight hides"},
            {"link", 0, "N", "Print only the link of the Nth event"},
            PLANNER_OPTIONS("table, json, csv or ics"),
            {0}},
    .run = run};
