#include <string.h>

#include "planner.h"

enum { LINE_TEXT = 512 };

static void write_spot(FILE *out, const cJSON *spot, int number) {
    const char *local = answer_text(spot, "local"), *clock = strchr(local, 'T') + 1;
    char place[LINE_TEXT];
    snprintf(place, sizeof place, "%.5f,%.5f", answer_number(spot, "lat_deg"),
             answer_number(spot, "lon_deg"));
    fprintf(out, "%3d  %.*s %.8s  %-7s  %-20s %6.2f %6.1f %5.1f %5.0f  %s\n", number,
            (int)(clock - 1 - local), local, clock, answer_text(spot, "type"), place,
            answer_number(spot, "distance_km"), answer_number(spot, "az_deg"), answer_number(spot, "alt_deg"),
            answer_number(spot, "focal_mm"), answer_text(spot, "summary"));
}

static void write_table(FILE *out, const cJSON *list, bool is_list) {
    (void)is_list;
    if (!list->child) {
        fputs("none\n", out);
        return;
    }
    fprintf(out, "Times in %s; --link N prints a picture's link\n\n%3s  %-19s  %-7s  %-20s %6s %6s %5s %5s\n",
            answer_text(list->child, "zone"), "N", "when", "", "stand at", "km", "az", "alt", "mm");
    int number = 1;
    for (const cJSON *spot = list->child; spot; spot = spot->next) write_spot(out, spot, number++);
    if (!cJSON_IsTrue(cJSON_GetObjectItem(list->child, "real_heights")))
        fputs("\nThe built-in heights are coarse: each 10 m of error under your feet moves the spot by about "
              "200 "
              "m.\n--online or --dem gives the real ground. Buildings and trees are never known.\n",
              out);
}

static es_status write_csv(FILE *out, const cJSON *list, es_error *error) {
    (void)error;
    // clang-format off
    static const char *const columns[] = {
        "utc", "local", "zone", "object", "type", "landmark", "lat_deg", "lon_deg", "elevation_m", "distance_km",
        "az_deg", "alt_deg", "focal_mm", "disc_m", "water", "blocked", "landmark_shown", "real_heights",
        "sun_alt_deg", "moon_illuminated", "visible", "link"};
    // clang-format on
    answer_write_rows(out, list, columns, ES_COUNT(columns));
    return ES_OK;
}

static es_status write_entry(icalendar *calendar, const cJSON *spot, es_error *error) {
    char description[8 * LINE_TEXT];
    snprintf(description, sizeof description,
             "Stand at %.5f, %.5f, %.2f km away, with a %.0f mm lens\n%s\n%s", answer_number(spot, "lat_deg"),
             answer_number(spot, "lon_deg"), answer_number(spot, "distance_km"),
             answer_number(spot, "focal_mm"), answer_text(spot, "summary"), answer_text(spot, "link"));
    const icalendar_entry entry = {.summary = answer_text(spot, "title"),
                                   .description = description,
                                   .start = answer_text(spot, "utc"),
                                   .latitude_deg = answer_number(spot, "lat_deg"),
                                   .longitude_deg = answer_number(spot, "lon_deg")};
    return icalendar_add(calendar, &entry, error);
}

static es_status run(invocation *call, es_error *error) {
    static const planner_forms forms = {"stand",     write_table,           write_csv,
                                        write_entry, planner_numbered_link, "table|json|csv|ics|gpx|geojson"};
    return planner_run(call, &forms, error);
}

const command stand_command = {
    .name = "stand",
    .summary = "Where and when to stand for the Sun or the Moon to sit on a landmark",
    .usage = "[Sun|Moon] --landmark PLACE [--landmark.height M] [--from TIME] [--to TIME]",
    .details =
        "  earthshine stand Moon --landmark \"Eiffel Tower\" --date \"May 2026\"\n"
        "  earthshine stand Sun --landmark 51.0647,-1.7975 --landmark.height 123 --away 2km -o spire.gpx\n"
        "  earthshine stand Sun --landmark \"Mount Fuji\" --near Tokyo --date 2027",
    .takes_operand = true,
    .fields = "landmark time zone height terrain dem lens fov mode bortle skyglow ephemeris",
    .options =
        (const command_option[]){
            {"from", 0, "TIME", "Where the search begins; by default now"},
            {"to", 0, "TIME", "Where it ends, by default 30 days on; a day, month or year is included"},
            {"date", 0, "DATE", "Search one day, month or year"},
            {"days", 0, "N", "Search this many days"},
            {"object", 0, "NAME", "The same as NAME: the Sun, or by default the Moon"},
            {"away", 0, "DISTANCE",
             "Stand about this far from the landmark; by default, where it is 3 degrees up"},
            {"near", 0, "SITE", "Only spots close to this place"},
            {"reach", 0, "DISTANCE", "How close; by default a tenth of its distance from the landmark"},
            {"centred", 0, NULL, "Put the disc's centre on the landmark's top, and not its lower edge"},
            {"all", 0, NULL, "Also list a Moon that the daylight hides"},
            {"link", 0, "N", "Print only the link of the Nth"},
            PLANNER_OPTIONS("table, json, csv, ics, or for a map gpx or geojson"),
            {0}},
    .run = run};
