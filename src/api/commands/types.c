#include "api/commands/types.h"

// clang-format off
#define MEMBERS(...) .members = (const es_member[]){__VA_ARGS__, {0}}
#define HAS(key, notation) {.name = (key), .type = (notation)}

const es_type es_types[] = {
    {"Value", .base = "string | number | boolean"},
    {"Values", .base = "Record<string, Value>", .help = "Fields, by their keys"},
    {"Pair", .base = "[number, number]"},
    {"Names", MEMBERS(HAS("names", "string[]"))},
    {"Named", MEMBERS(HAS("name", "string"), HAS("address", "string"))},
    {"Field", MEMBERS(
        HAS("key", "string"),
        HAS("type", "\"number\" | \"integer\" | \"switch\" | \"choice\" | \"colour\" | \"text\""),
        HAS("scope", "\"picture\" | \"viewer\" | \"host\""), HAS("unit?", "string"), HAS("min?", "Reading"),
        HAS("max?", "Reading"), HAS("log?", "boolean"), HAS("choices?", "string[]"),
        {"blank?", "string", "The word, such as auto, that stands for no value"}, HAS("help", "string"))},
    {"Service", .help = "A row of the table of services", MEMBERS(
        HAS("id", "string"), HAS("group", "string"), HAS("owner", "string"), HAS("gives", "string"),
        {"address", "string", "Empty where a page may not ask it"}, HAS("tiles", "boolean"),
        HAS("fresh_s", "number"), HAS("pause_s", "number"), HAS("per_s", "number"), HAS("at_once", "number"))},
    {"Verb", MEMBERS(
        HAS("name", "string"), HAS("moves", "boolean"), HAS("reads_only", "boolean"),
        HAS("inputSchema", "Schema"))},
    {"Schema", MEMBERS(HAS("properties", "Record<string, object>"))},
    {"Picture", MEMBERS(
        HAS("id", "string"), HAS("label", "string"), HAS("link", "string"), HAS("picture", "object"))},
    {"Reading", .base = "number | null", .help = "Null stands for a number that is infinite or does not apply"},
    {"Body", .base = "Named", MEMBERS(
        HAS("projected", "boolean"), HAS("has_ground", "boolean"), HAS("radius_m", "number"))},
    {"Readings", MEMBERS(
        HAS("subject", "Body"), HAS("target", "Body | null"), HAS("arm", "\"orbit\" | \"ground\""),
        HAS("range_m", "number"), HAS("altitude_m", "number"), HAS("latitude_deg", "number"),
        HAS("longitude_deg", "number"), HAS("floor_m", "number"), HAS("fill", "Reading"),
        HAS("phase_deg", "Reading"), HAS("ground_m", "Reading"), HAS("ceiling_m", "Reading"),
        HAS("pitch_deg", "Reading"), HAS("solar_hour", "Reading"), HAS("utc", "string"),
        HAS("zone", "string"), HAS("zone_chosen", "boolean"), HAS("local_time", "string | null"))},
    {"Exposure", MEMBERS(HAS("text", "string"))},
    {"ViewStatus", .base = "Readings", .help = "During a journey its own readings are those of the journey's end", MEMBERS(
        HAS("lens", "Record<string, Reading>"), HAS("exposure", "Exposure | null"),
        HAS("terrain_limited", "boolean"), HAS("clock_rate", "number"), HAS("moving", "boolean"),
        HAS("given_skyglow", "Reading"), HAS("given_bortle", "Reading"),
        HAS("overlay_opacity", "number"), HAS("progress", "Reading"), HAS("on_the_way", "Readings | null"))},
    {"Description", .base = "Readings", .help = "What is on screen. The last three are absent while data is on its way", MEMBERS(
        HAS("moving?", "boolean"), HAS("on_screen?", "Named[]"), HAS("link?", "string"))},
    {"Departure", .help = "A move that has begun", MEMBERS(
        HAS("moving", "boolean"), HAS("seconds", "number"), HAS("destination", "Readings"))},
    {"Changes", MEMBERS(HAS("changed", "Values"), HAS("notes?", "string"), HAS("can_undo", "boolean"))},
    {"Operation", MEMBERS(HAS("field", "string"), HAS("value", "Value"))},
    {"Line", MEMBERS(HAS("x1", "number"), HAS("y1", "number"), HAS("x2", "number"), HAS("y2", "number"))},
    {"Label", .help = "In display pixels", MEMBERS(
        HAS("name", "string"), HAS("kind", "string"), HAS("text", "string"), HAS("left", "number"),
        HAS("baseline", "number"), HAS("width", "number"), HAS("em", "number"), HAS("leader?", "Line"), HAS("colour?", "string"))},
    {"Selection", .base = "Named", .help = "Times are on the site's clock, with its offset", MEMBERS(
        HAS("summary", "string"), HAS("projected", "boolean"), HAS("can_visit", "boolean"),
        HAS("vmag", "Reading"), HAS("constellation", "string"), HAS("ra_deg", "number"), HAS("dec_deg", "number"),
        HAS("az_deg", "Reading"), HAS("alt_deg", "Reading"), HAS("under_horizon", "boolean"),
        {"timed", "boolean", "Whether the next two were looked for"}, HAS("rise?", "string"), HAS("set?", "string"))},
    {"Aim", MEMBERS(
        HAS("site", "string"), HAS("latitude_deg", "number"), HAS("longitude_deg", "number"),
        {"curve", "Pair[]", "From the hand to the landing marker, in display pixels"})},
    {"Transport", MEMBERS(
        {"reason?", "string", "Why there is no day to preview"}, HAS("armed", "boolean"),
        HAS("playing", "boolean"), HAS("loop", "boolean"), HAS("hour", "number"), HAS("speed", "number"),
        HAS("phase", "string"))},
    {"Match", .base = "Named", MEMBERS(
        HAS("kind", "string"), {"matched", "string", "The name or designation that fitted"},
        {"marks", "Pair[]", "The start and end of each run of its code points that did"},
        HAS("projected?", "boolean"), HAS("discovered?", "boolean"),
        {"detail?", "string", "Where it is, such as Jupiter or 8.6 ly"},
        {"site?", "string", "Of a city or a landmark: text for the site field"})},
    {"RecordRow", .help = "With a text and its basis, or else the reason why there is no data", MEMBERS(
        HAS("key", "string"), HAS("label", "string"), HAS("text?", "string"),
        HAS("basis?", "\"measured\" | \"estimated\" | \"projected\""), HAS("reason?", "string"))},
    {"RecordGroup", MEMBERS(HAS("title", "string"), HAS("rows", "RecordRow[]"))},
    {"ObjectRecord", .base = "Named", MEMBERS(
        HAS("projected", "boolean"), HAS("summary", "string"), HAS("names", "string[]"),
        HAS("discovered?", "boolean"), HAS("no_data", "number"), HAS("groups", "RecordGroup[]"))},
    {"NavigatorRow", .base = "Named", MEMBERS(
        HAS("kind", "string"), HAS("depth", "number"), HAS("expandable", "boolean"),
        HAS("expanded", "boolean"), HAS("projected", "boolean"), HAS("distance_ly?", "number"),
        HAS("colour?", "string"), HAS("discovered?", "boolean"))},
    {"RailStar", .base = "Named", MEMBERS(
        HAS("position", "number"), HAS("colour", "string"), HAS("distance_ly", "number"))},
    {"SurveyRow", .base = "Named", MEMBERS(
        HAS("kind", "string"), HAS("class", "string"), HAS("spectral", "string"),
        HAS("distance_ly", "number"), HAS("air", "boolean"), HAS("sea", "boolean"), HAS("rings", "boolean"),
        HAS("projected", "boolean"), HAS("discovered?", "boolean"))},
    {"SurveyReport", MEMBERS(
        HAS("total", "number"), HAS("systems", "number"), HAS("matches", "number"),
        HAS("complete", "boolean"), HAS("nearest", "SurveyRow[]"))},
    {"TourStop", .base = "Named", MEMBERS(HAS("words", "string"), HAS("linger_s", "number"))},
    {"NightStep", MEMBERS(HAS("utc", "string"), HAS("clock", "string"))},
    {"Curve", MEMBERS(
        HAS("key", "string"), HAS("name", "string"),
        {"alt_deg", "number[]", "One for each step, and one for the night's end"})},
    {"Stretch", .help = "Its ends are shares of the night's length, and again clock times", MEMBERS(
        HAS("key", "string"), HAS("from", "number"), HAS("to", "number"), HAS("start", "string"),
        HAS("end", "string"))},
    {"Moment", MEMBERS(
        HAS("key", "string"), HAS("title", "string"), HAS("clock", "string"), HAS("link", "string"))},
    {"Night", .help = "From noon to noon", MEMBERS(
        HAS("date", "string"), HAS("previous", "string"), HAS("next", "string"), HAS("end", "string"),
        HAS("zone", "string"), HAS("moon_phase", "string"), HAS("moon_illuminated", "number"),
        HAS("steps", "NightStep[]"), HAS("curves", "Curve[]"), HAS("bands", "Stretch[]"),
        HAS("windows", "Stretch[]"), HAS("moments", "Moment[]"))},
    {"Showpiece", .base = "Named", .help = "It can be seen from `from` to `until`", MEMBERS(
        HAS("kind", "string"), HAS("summary", "string"), HAS("aid", "\"eye\" | \"binoculars\" | \"telescope\""),
        {"date", "string", "On which the night begins"}, HAS("zone", "string"), HAS("best", "string"),
        HAS("best_local", "string"), HAS("from", "string"), HAS("until", "string"), HAS("az_deg", "number"),
        HAS("alt_deg", "number"), HAS("vmag", "Reading"), HAS("link", "string"))},
    {"Crest", MEMBERS(HAS("az_deg", "number"), HAS("alt_deg", "number"))},
    {"Site", MEMBERS(
        HAS("elevation_m", "number"), HAS("zone", "string"), HAS("surface", "string"),
        HAS("skyglow_mag_arcsec2", "number"), HAS("skyline_from", "string"), HAS("skyline", "Crest[]"))},
    {"Spot", MEMBERS(
        HAS("summary", "string"), HAS("type", "string"), HAS("landmark", "string"), HAS("utc", "string"),
        HAS("local", "string"), HAS("zone", "string"), HAS("lat_deg", "number"), HAS("lon_deg", "number"),
        HAS("distance_km", "number"), HAS("focal_mm", "number"), HAS("real_heights", "boolean"),
        HAS("link", "string"))},
    {"MapFile", MEMBERS(HAS("text", "string"))},
    {"Contact", MEMBERS(
        HAS("name", "string"), HAS("utc", "string"), HAS("local", "string"), HAS("alt_deg", "number"))},
    {"SkyEvent", MEMBERS(
        HAS("kind", "string"), HAS("title", "string"), HAS("summary", "string"), HAS("peak", "string"),
        HAS("local", "string"), HAS("best", "string"), HAS("best_local", "string"), HAS("contacts", "Contact[]"),
        HAS("lat_deg", "number"), HAS("lon_deg", "number"), HAS("place_is_greatest", "boolean"),
        HAS("link", "string"))},
    {0}};
// clang-format on
