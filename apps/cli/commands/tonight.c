#include <math.h>

#include "planner.h"

static void write_showpiece(FILE *out, const cJSON *piece, int number) {
    const char *date = answer_text(piece, "date");
    const double vmag = answer_number(piece, "vmag");
    char best[CLOCK_TEXT], from[CLOCK_TEXT], until[CLOCK_TEXT], magnitude[CLOCK_TEXT] = "";
    if (!isnan(vmag)) snprintf(magnitude, sizeof magnitude, "%.1f", vmag);
    fprintf(out, "%3d  %-28s %-8s  %.5s-%.5s %4.0f %4.0f %5s  %-10s  %s\n", number,
            answer_text(piece, "name"), answer_clock(answer_text(piece, "best_local"), date, false, best),
            answer_clock(answer_text(piece, "from_local"), date, false, from),
            answer_clock(answer_text(piece, "until_local"), date, false, until),
            answer_number(piece, "alt_deg"), answer_number(piece, "az_deg"), magnitude,
            answer_text(piece, "aid"), answer_text(piece, "summary"));
}

static void write_table(FILE *out, const cJSON *list, bool is_list) {
    (void)is_list;
    if (!list->child) {
        fputs("none: the sky does not get dark enough\n", out);
        return;
    }
    fprintf(out, "The night of %s. Times in %s; --link N prints a picture's link\n\n",
            answer_text(list->child, "date"), answer_text(list->child, "zone"));
    fprintf(out, "%3s  %-28s %-8s  %-11s %4s %4s %5s  %s\n", "N", "what", "best", "in sight", "alt", "az",
            "mag", "with");
    int number = 1;
    for (const cJSON *piece = list->child; piece; piece = piece->next) write_showpiece(out, piece, number++);
}

static es_status write_csv(FILE *out, const cJSON *list, es_error *error) {
    (void)error;
    // clang-format off
    static const char *const columns[] = {
        "name", "kind", "best", "best_local", "zone", "from", "until", "az_deg", "alt_deg", "vmag", "aid", "summary",
        "address", "link"};
    // clang-format on
    answer_write_rows(out, list, columns, ES_COUNT(columns));
    return ES_OK;
}

static es_status run(invocation *call, es_error *error) {
    static const planner_forms forms = {"tonight", write_table, write_csv, .find_link = planner_numbered_link,
                                        .formats = "table|json|csv"};
    return planner_run(call, &forms, error);
}

const command tonight_command = {
    .name = "tonight",
    .summary = "What is worth seeing tonight from a site, best first",
    .usage = "--site SITE [--date DATE]",
    .details = "  earthshine tonight --site Leeds\n"
               "  earthshine tonight --site Moab --date 2026-08-12 --json\n"
               "  earthshine render --picture \"$(earthshine tonight --site Perth --link 1)\" -o best.png",
    .fields = PLANNER_FIELDS,
    .options =
        (const command_option[]){
            {"date", 0, "DATE",
             "The night that begins on this date; by default what is left of this one, or the next"},
            {"all", 0, NULL, "List all that can be seen, and not only the best of each kind"},
            {"link", 0, "N", "Print only the link of the Nth"},
            PLANNER_OPTIONS("table, json or csv"),
            {0}},
    .run = run};
