#include "planner.h"

static void write_skyline(FILE *out, const cJSON *skyline) {
    static const char *const points[] = {"N", "NNE", "NE", "ENE", "E", "ESE", "SE", "SSE",
                                         "S", "SSW", "SW", "WSW", "W", "WNW", "NW", "NNW"};
    enum { POINTS = ES_COUNT(points) };
    double highest[POINTS];
    for (int i = 0; i < POINTS; i++) highest[i] = -90, fprintf(out, "%6s", points[i]);
    for (const cJSON *step = skyline->child; step; step = step->next) {
        double *of_point = &highest[(int)(answer_number(step, "az_deg") / 360 * POINTS + 0.5) % POINTS];
        if (answer_number(step, "alt_deg") > *of_point) *of_point = answer_number(step, "alt_deg");
    }
    fputc('\n', out);
    for (int i = 0; i < POINTS; i++) fprintf(out, "%6.1f", highest[i]);
    fputc('\n', out);
}

static void write_table(FILE *out, const cJSON *list, bool is_list) {
    (void)is_list;
    const cJSON *site = list->child;
    fprintf(out, "place      %.5f, %.5f\n", answer_number(site, "lat_deg"), answer_number(site, "lon_deg"));
    fprintf(out, "ground     %s at %.0f m\n", answer_text(site, "surface"),
            answer_number(site, "elevation_m"));
    fprintf(out, "zone       %s\n", answer_text(site, "zone"));
    fprintf(out, "night sky  %.1f mag/arcsec2 overhead, with no Moon\n",
            answer_number(site, "skyglow_mag_arcsec2"));
    fprintf(out, "skyline    from %s; its highest toward each point, in degrees\n\n",
            answer_text(site, "skyline_from"));
    write_skyline(out, cJSON_GetObjectItem(site, "skyline"));
}

/* --horizon reads it back. */
static es_status write_csv(FILE *out, const cJSON *list, es_error *error) {
    (void)error;
    static const char *const columns[] = {"az_deg", "alt_deg", "distance_km"};
    answer_write_rows(out, cJSON_GetObjectItem(list->child, "skyline"), columns, ES_COUNT(columns));
    return ES_OK;
}

static es_status run(invocation *call, es_error *error) {
    static const planner_forms forms = {"site", write_table, write_csv, .formats = "table|json|csv"};
    return planner_run(call, &forms, error);
}

const command site_command = {
    .name = "site",
    .summary = "A place's elevation, time zone, surface, night sky and skyline",
    .usage = "SITE [--time TIME] [--height M]",
    .details = "  earthshine site Zermatt\n"
               "  earthshine site 44.27,-71.3 --dem N44W072.hgt --json\n"
               "  earthshine site Zermatt --online -o skyline.csv",
    .takes_operand = true,
    .operand_field = "site",
    .fields = PLANNER_FIELDS,
    .options = (const command_option[]){PLANNER_OPTIONS("table, json, or csv for the skyline"), {0}},
    .run = run};
