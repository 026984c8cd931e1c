/* The elements are the Minor Planet Center's for C/2023 A3 and for Ceres. Ceres goes under another name, so
 * that the pack's own ephemeris of it can be the judge. */
#include "support/data.h"
#include "support/expect.h"
#include "support/orbits.h"
#include "support/program.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "astro/address.h"
#include "astro/orbit_files/designation.h"
#include "astro/world.h"

#define COMET                                                                                                \
    "CK23A030  2024 09 27.7405  0.391423  1.000093  308.4925   21.5596  139.1109  20240702   8.0  3.2  "     \
    "C/2023 A3 (Tsuchinshan-ATLAS)                            MPEC 2024-MB8"
#define COMET_CELLS "C/2023 A3 (Tsuchinshan-ATLAS),1.000093,.391423,139.1109,21.5596,308.4925,"
#define COMET_REPLY                                                                                          \
    "*******\nJPL/HORIZONS      Tsuchinshan-ATLAS (C/2023 A3)     2026-May-01 04:39:10\n"                    \
    "  EPOCH=  2460493.5 ! 2024-Jul-02.0000000 (TDB)    RMSW= n.a.\n   EC= 1.000093   QR= .391423   TP= "    \
    "2460581.2405\n"                                                                                         \
    "   OM= 21.5596   W=  308.4925   IN= 139.1109\n   PER= 9.999999E99   ANGMOM= .01522\n   MOID= .275   "   \
    "TP= 2024-Sep-27.7405\n"                                                                                 \
    "   GM= n.a.   RAD= n.a.\n   M1=  8.   M2=  n.a.   k1=  8.   k2=  n.a.\n"                                \
    "Target body name: Tsuchinshan-ATLAS (C/2023 A3)   {source: JPL#66}\n$$SOE\n EC= 3.1E+00 QR= 7.0E+07 "   \
    "IN= 1.0E+01\n$$EOE\n"
#define ASTEROID_TO(name)                                                                                    \
    "00001    3.34  0.15 K2555 188.70269   73.27343   80.25221   10.58780  0.0794013  0.21424651   "         \
    "2.7660512  0 E2024-V47  7330 125 1801-2024 0.80 M-v 30k MPCLINUX   4000" name "20241101"
#define ASTEROID ASTEROID_TO("  (99999) Twin               ")

static const double comet_nearest_unix_s = 1728745200, ceres_epoch_unix_s = 1746403200;

static es_position position_with(const char *text, const char *name, double unix_s) {
    es_world *world = world_with_orbits(text);
    es_position position = {.size = sizeof position};
    expect_ok(es_where(world, name, (es_location){0, 0, 0}, unix_s, &position, &error));
    es_world_close(world);
    return position;
}

static double degrees_apart(es_position a, es_position b) {
    return es_angle(es_direction(a.ra_icrs_deg * ES_DEGREE, a.dec_icrs_deg * ES_DEGREE),
                    es_direction(b.ra_icrs_deg * ES_DEGREE, b.dec_icrs_deg * ES_DEGREE)) /
           ES_DEGREE;
}

/* Its address's path, or the error. */
static const char *path_at(const es_world *world, const char *name, double jd) {
    static es_error error;
    es_object object;
    if (es_resolve_at(world, (es_seed){0, ES_GENERATOR_VERSION}, (es_instant){jd, 0}, name, &object,
                      &error) != ES_OK)
        return error.message;
    es_object_identify(world, es_world_seed(world), object, NULL, error.message, NULL);
    return strrchr(error.message, ':') + 1;
}

static const char *path_of(const es_world *world, const char *name) {
    return path_at(world, name, 2460596);
}

/* It passed 0.472 au from the Earth on 12 October 2024, and 0.556 au from the Sun. */
static void a_comet_is_read_from_each_format(void **state) {
    static const char *const files[] = {
        "    " COMET "\n",
        COMET,
        "\xef\xbb\xbfMy comets\r\n\r\n    " COMET "\r\n\r\n",
        "full_name,e,q,i,om,w,tp,M1,K1\n\"     C/2023 A3 "
        "(Tsuchinshan-ATLAS)\",1.000093,.391423,139.1109,21.5596,308.4925,2460581.2405,8,8\n",
        "Small bodies\nPREFIX;PDES;NAME;E;Q;I;OM;W;TP;m1;k1\nC;2023 "
        "A3;Tsuchinshan-ATLAS;1,000093;0,391423;139,1109;21,5596;308,4925;2460581,2405;8;8\n",
        "full_name,e,q,i,om,w,tp_cal,M1,K1\n" COMET_CELLS "2024-09-27.7405,8,8\n",
        "full_name,e,q,i,om,w,tp.cal,M1,K1\r" COMET_CELLS "20240927.7405,8,8\r",
        "full_name,e,q,i,node,peri,tp,M1,K1,Q\n" COMET_CELLS "2024-Sep-27.7405,8,8,\n",
        "FULL_NAME,E,Q,I,OM,W,TP,M1,K1,q\n" COMET_CELLS "2460581.2405,8,8,-8418\n",
        "full_name;e;q;i;om;w;tp_cal;M1;K1\nC/2023 A3 "
        "(Tsuchinshan-ATLAS);1,000093;0,391423;139,1109;21,5596;308,4925;2024-09-27.7405;8,000;8\n",
        "API VERSION: 1.2\n\n" COMET_REPLY};
    const es_position first = position_with(files[0], "C/2023 A3", comet_nearest_unix_s);
    expect_near(first.distance_km * 1e3 / ES_AU_M, 0.472, 0.001);
    expect_near(first.vmag, 8 + 5 * log10(0.472) + 2.5 * 3.2 * log10(0.56), 0.08);
    /* The tables have no epoch, and so leave out the planets' pull for the three months up to perihelion. */
    const es_position first_table = position_with(files[3], "C/2023 A3", comet_nearest_unix_s);
    expect_between(degrees_apart(first_table, first), 0, 0.01);
    for (int i = 1; i < ES_COUNT(files); i++) {
        const es_position same = position_with(files[i], "tsuchinshan atlas", comet_nearest_unix_s);
        const es_position wanted = i < 3 || i == ES_COUNT(files) - 1 ? first : first_table;
        expect_near(same.ra_icrs_deg, wanted.ra_icrs_deg, 1e-6);
        expect_near(same.vmag, wanted.vmag, 1e-6);
    }
}

static void an_asteroid_is_read_from_each_format(void **state) {
    static const char *const files[][2] = {
        {"MINOR PLANET CENTER ORBIT DATABASE (MPCORB)\n\nDes'n     H     G   Epoch     M        "
         "Peri.\n------------\n" ASTEROID "\n",
         "Twin"},
        {ASTEROID_TO("          2099 YR4           ") "\n    " COMET "\n", "2099 YR4"},
        {"full_name,a,e,i,om,w,ma,epoch,H,G\n 99999 Twin (2099 "
         "AA),2.7660512,.0794013,10.5878,80.25221,73.27343,188.70269,2460800.5,3.34,.15\n",
         "99999"},
        {"full_name,a,e,i,om,w,ma,epoch_mjd,H\n  (2099 "
         "YR4),2.7660512,.0794013,10.5878,80.25221,73.27343,188.70269,60800,3.34\n",
         "b:2099YR4"},
        {"full_name,e,q,Q,i,node,peri,M,epoch_cal,H\n99999 "
         "Twin,.0794013,2.5464231,2.9856793,10.5878,80.25221,73.27343,188.70269,2025-05-05.0,3.34\n",
         "Twin 99999"},
        {"NAME,E,Q,q,I,OM,W,MA,EPOCH,H\nДвойник,.0794013,2.5464231,2.9856793,10.5878,80.25221,73.27343,188."
         "70269,2460800.5,3.34\n",
         "двойник"},
        {"full_name,e,Q,i,om,w,ma,epoch,H\n99999 "
         "Twin,.0794013,2.9856793,10.5878,80.25221,73.27343,188.70269,2460800.5,3.34\n",
         "Twin"},
        {"K99Y04R  3.34  0.15 K2555 188.70269   73.27343   80.25221   10.58780  0.0794013  0.21424651   "
         "2.7660512",
         "2099 YR4"},
        {"K99Y04R  3.34  0.15 K2555 188.70269   73.27343   80.25221   10.58780  0.0794013  0.21424651   "
         "2.7660512",
         "b:K99Y04R"},
        {COMET_REPLY
         "Target body name: 99999 (2099 AA)   {source: JPL#1}\n EPOCH= 2460800.5 EC= .0794013 A= 2.7660512\n"
         " OM= 80.25221 W= 73.27343 IN= 10.5878 MA= 188.70269\n H= 3.34  G= .150  B-V= n.a.\n",
         "2099 AA"}};
    for (int i = 0; i < ES_COUNT(files); i++) {
        const es_position twin = position_with(files[i][0], files[i][1], ceres_epoch_unix_s),
                          ceres = position_with(COMET, "Ceres", ceres_epoch_unix_s);
        expect_between(
            3600 * hypot(twin.ra_icrs_deg - ceres.ra_icrs_deg, twin.dec_icrs_deg - ceres.dec_icrs_deg), 0, 2);
        expect_near(twin.vmag, ceres.vmag, 0.15);
    }
}

static void a_known_body_takes_the_new_orbit(void **state) {
    static const char moved[] =
        "full_name,e,q,i,om,w,tp\n1P/Halley,1.000093,.391423,139.1109,21.5596,308.4925,2460581.2405\n";
    expect_near(position_with(moved, "Halley", comet_nearest_unix_s).distance_km * 1e3 / ES_AU_M, 0.472,
                0.001);
}

static void a_known_asteroid_is_one_body_with_or_without_its_number(void **state) {
    es_world *world =
        world_with_orbits("full_name,e,q,i,om,w,tp\n706765 (2010 TK7),.19,.81,21,96,46,2460000\n"
                          "Apophis,.19,.75,3,204,127,2460000\n307261 Mani,.15,36,18,216,214,2500000\n");
    assert_string_equal(path_of(world, "706765"), "2010TK7");
    assert_string_equal(path_of(world, "b:MP706765"), "2010TK7");
    assert_string_equal(path_of(world, "b:Apophis"), "MP99942");
    assert_string_equal(path_of(world, "Mani"), "MP307261");
    es_world_close(world);
}

/* Halley stood at 297.7, -24.7 degrees on 18 March 1986. */
static void a_comets_new_elements_leave_its_earlier_returns_right(void **state) {
    static const char next[] =
        "full_name,e,q,i,om,w,tp,epoch\n1P/Halley,.968,.572,162.2,59.5,112.4,2474048.8,2461043.5\n";
    const es_position then = {.ra_icrs_deg = 297.712, .dec_icrs_deg = -24.651};
    expect_between(degrees_apart(position_with(next, "Halley", 511524000), then), 0, 0.5);
    const double in_2026_unix_s = 1.77e9;
    expect_between(degrees_apart(position_with(next, "Halley", in_2026_unix_s),
                                 position_with(NULL, "Halley", in_2026_unix_s)),
                   0.01, 5);
}

static void a_bad_row_is_skipped_and_its_body_is_an_error(void **state) {
    static const char *const cases[][3] = {
        {COMET "\n\nCK24G030  2025 01 13.4265  0.09x502  1.000012  108.1232  220.3292  116.8529\n",
         "line 3: columns 31 to 39", "C/2024 G3"},
        {COMET "\nCK24G030  2025 01 13.4265  0.093502  1.000012  108.1232  220.3292  116.8",
         "line 2: columns 72 to 79", "b:C2024G3"},
        {"0002P         **** 10 22.5289  0.339596  0.846942  187.2873  334.0194   11.3368  20230913  11.5  "
         "6.0  2P/Encke\n" COMET,
         "line 1: it is not laid out", "Encke"},
        {COMET "\n0002P  2023 10", "line 2: it is not laid out", "b:2P"},
        {"00001 3.34 0.15 K2555 188.70269 73.27343 80.25221 10.58780 0.0794013\n" COMET,
         "line 1: it is not laid out", "Ceres"},
        {ASTEROID "\n" COMET "\n99999 3.34 ? 2.76 (99999) Twin     20241101\n", "line 3: it is not laid out",
         "Twin"},
        {"full_name,e,q,i,om,w,tp\nEros,-0.1,1,1,1,1,2460000\n" COMET_CELLS "2460581\n",
         "line 2: the eccentricity", "433"},
        {"full_name,e,q,i,om,w,tp\n85 Io,0.1,1,1,1,1,soon\n" COMET_CELLS "2460581\n", "line 2: tp:", "Io"},
        {"full_name,e,q,i,om,w,tp\n\"Rock,0.1,1,1,1,1,2460000\n" COMET_CELLS "2460581\n",
         "line 2: a quotation mark", "Rock"},
        {"full_name,e,q,i,om,w,tp\nRock,0,1,1,1,1,1,2460000\n" COMET_CELLS "2460581\n",
         "line 2: it has more cells", "Rock"},
        {COMET_REPLY
         "JPL/HORIZONS  433 Eros (A898 PA)  2026-May-01 04:39:10\n EC= .22 QR= 1.1x TP= 2460000\n",
         "line 14: this Horizons reply", "Eros"}};
    for (int i = 0; i < ES_COUNT(cases); i++) {
        take_warnings();
        es_world *world = world_with_orbits(cases[i][0]);
        expect_contains(take_warnings(), cases[i][1]);
        assert_string_equal(path_of(world, "C/2023 A3"), "C2023A3");
        expect_contains(path_of(world, cases[i][2]), cases[i][1]);
        es_world_close(world);
    }
}

static void a_later_file_replaces_and_mends_an_earlier_one(void **state) {
    const char *first =
        scratch_file("first.csv", "full_name,e,q,i,om,w,tp\nRock,x,1,1,1,1,2460000\n2P/Encke,x,1,1,1,1,1\n"
                                  "Stone,0,5,1,1,1,2460000\nPebble,0,7,1,1,1,2460000\n");
    const char *second = scratch_file("second.csv", "full_name,e,q,i,om,w,tp\nRock,0,3,1,1,1,2460000\n"
                                                    "2P/Encke,0,4,1,1,1,2460000\nStone,0,6,1,1,1,2460000\n");
    static const char *const names[] = {"Rock", "Encke", "Stone", "Pebble"};
    static const double distances_au[] = {3, 4, 6, 7};
    for (int i = 0; i < ES_COUNT(names); i++) {
        const cJSON *answer = ask_program("where %s --at Sun --time 2025 --orbits-file %s --orbits-file %s",
                                          names[i], first, second);
        expect_close(json_number(answer, "distance_km") * 1e3 / ES_AU_M, distances_au[i],
                     0.03); /* Jupiter pulls */
    }
    expect_refused("line 2", "where Rock --orbits-file %s --orbits-file %s", second, first);
}

static void a_file_with_no_good_row_is_refused_and_changes_nothing(void **state) {
    static const char *const cases[][2] = {
        {"full_name,e,q,i,om,w\n2P/Encke,0.1,1,1,1,1\n", "line 2: an orbit needs"},
        {"e,q,i,om,w,tp\n0.1,1,1,1,1,2460000\n", "needs a name"},
        {"full_name,e,q,i,om,w,tp\n", "a header and no orbit"},
        {"", "no orbit"}};
    es_world *world = world_with_orbits(NULL);
    const uint64_t before = es_world_hash(world);
    es_error error;
    for (int i = 0; i < ES_COUNT(cases); i++) {
        assert_int_equal(
            read_orbits(world, (es_bytes){(const uint8_t *)cases[i][0], strlen(cases[i][0])}, &error),
            ES_BAD_INPUT);
        expect_contains(error.message, cases[i][1]);
    }
    static const uint8_t binary[] = COMET "\n\0";
    assert_int_equal(read_orbits(world, (es_bytes){binary, sizeof binary}, NULL), ES_BAD_INPUT);
    assert_int_equal(es_world_hash(world), before);
    assert_string_equal(path_of(world, "Encke"), "2P");
    es_world_close(world);
}

static void a_name_in_any_script_has_an_address(void **state) {
    es_world *world = world_with_orbits("name,e,q,i,om,w,tp\nКамень 1,0,2,1,1,1,2460000\nСкала "
                                        "1,0,2,1,1,1,2460000\nCaf\xe9,0,2,1,1,1,2460000\n");
    assert_string_equal(path_of(world, "камень 1"), "Камень1");
    assert_string_equal(path_of(world, "b:Скала1"), "Скала1");
    assert_string_equal(path_of(world, "Caf?"), "Caf");
    es_world_close(world);
}

static void a_designation_is_matched_exactly(void **state) {
    es_world *world = world_with_orbits("full_name,e,q,i,om,w,tp\nP/2011 C2 (Gibbs),.3,5,11,12,160,2463000\n"
                                        "73P-B/Schwassmann-Wachmann,.7,1,11,70,199,2460000\n73P/"
                                        "Schwassmann-Wachmann,.7,1,11,70,199,2460100\n");
    assert_string_equal(path_of(world, "gibbs p/2011 c2"), "P2011C2");
    expect_contains(path_of(world, "C/2011 P2"), "nothing is called");
    assert_string_equal(path_of(world, "73P"), "73P");
    assert_string_equal(path_of(world, "73p-b"), "73P-B");
    es_world_close(world);
}

static void a_shared_name_is_the_comet_that_is_bright_then(void **state) {
    es_world *world = world_with_orbits("full_name,e,q,i,om,w,tp\nC/2008 A1 "
                                        "(Twin),1,1,10,0,0,2454500\nC/2025 A1 (Twin),1,1,10,0,0,2460700\n");
    take_warnings();
    assert_string_equal(path_at(world, "Twin", 2460690), "C2025A1");
    expect_contains(take_warnings(), "also the name of C/2008 A1 (Twin)");
    assert_string_equal(path_at(world, "Twin", 2454510), "C2008A1");
    es_world_close(world);
    const char *orbits =
        scratch_file("twins.csv", "full_name,e,q,i,om,w,tp\nC/2008 A1 (Twin),1,1,10,0,0,2454500\nC/2025 A1 "
                                  "(Twin),1,1,10,0,0,2460700\n");
    const char *rows =
        run_program("where --batch %s --orbits-file %s",
                    scratch_file("rows.csv", "utc,body\n2025-01-01,Twin\n2008-01-01,Twin\n"), orbits)
            .out;
    expect_contains(strstr(rows, "C/2025 A1"), "C/2008 A1");
    expect_contains(run_program("link --at Twin --time 2008-01-01 --orbits-file %s", orbits).out,
                    "b:C2008A1");
}

static void a_batch_of_names_alone_is_answered_as_each_would_be(void **state) {
    const char *orbits = scratch_file("comet.txt", COMET),
               *rows = scratch_file("names.csv", "body\nMars\nC/2023 A3\n");
    const double alone =
        json_number(ask_program("where C/2023 A3 --time 2024-10-12 --orbits-file %s", orbits), "ra_icrs_deg");
    const cJSON *row = cJSON_GetArrayItem(
        ask_program("where --batch %s --time 2024-10-12 --orbits-file %s", rows, orbits), 1);
    expect_near(json_number(row, "ra_icrs_deg"), alone, 0);
    assert_true(cJSON_IsNull(cJSON_GetObjectItem(row, "alt_deg")));
    expect_refused("no column lat_deg", "where --batch %s",
                   scratch_file("typo.csv", "utc,body,ciyt\n2025,Mars,Graz\n"));
}

/* The examples of the Minor Planet Center's description of packed designations. */
static void packed_designations_are_read(void **state) {
    static const char *const cases[][2] = {
        {"03202", "(3202)"},        {"A0345", "(100345)"},     {"a0017", "(360017)"},
        {"~0000", "(620000)"},      {"~AZaz", "(3140113)"},    {"J95X00A", "1995 XA"},
        {"J98SA8Q", "1998 SQ108"},  {"K07Tf8A", "2007 TA418"}, {"PLS2040", "2040 P-L"},
        {"T1S3138", "3138 T-1"},    {"0002P", "2P"},           {"CJ95A010", "C/1995 A1"},
        {"PJ94P01b", "P/1994 P1-B"}};
    char name[ES_NAME_TEXT];
    for (int i = 0; i < ES_COUNT(cases); i++) {
        assert_true(es_unpack_designation(cases[i][0], name));
        assert_string_equal(name, cases[i][1]);
    }
    assert_false(es_unpack_designation("Ceres", name));
}

static void a_comets_name_survives_a_link(void **state) {
    const char *path = scratch_file("comet.txt", COMET);
    char *link = strdup(
        run_program("link --at 'C/2023 A3 (Tsuchinshan-ATLAS)' --time 2024-10-12 --orbits-file %s", path)
            .out);
    link[strcspn(link, "\n")] = '\0';
    expect_contains(link, "b:C2023A3");
    assert_memory_equal(run_program("link --picture '%s' --orbits-file %s", link, path).out, link,
                        strlen(link));
    free(link);
    expect_contains(run_program("link --picture '?at=C%%2F2020%%20F3%%20(NEOWISE)'").out, "b:C2020F3");
}

static void a_host_adds_a_body_and_the_hash_shows_it(void **state) {
    es_minor_body body = {.size = sizeof body,
                          .name = "Probe",
                          .perihelion_jd = 2460000,
                          .perihelion_au = 1.5,
                          .magnitude = NAN,
                          .slope = NAN};
    es_world *world;
    es_object object;
    expect_ok(es_world_open(test_host(), &world, &error));
    const uint64_t before = es_world_hash(world);
    expect_ok(es_world_add_minor_body(world, &body, &error));
    expect_ok(es_resolve(world, "probe", &object, &error));
    assert_int_not_equal(es_world_hash(world), before);
    body.perihelion_au = NAN;
    assert_int_equal(es_world_add_minor_body(world, &body, NULL), ES_BAD_INPUT);
    es_world_close(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_comet_is_read_from_each_format),
        cmocka_unit_test(an_asteroid_is_read_from_each_format),
        cmocka_unit_test(a_known_body_takes_the_new_orbit),
        cmocka_unit_test(a_known_asteroid_is_one_body_with_or_without_its_number),
        cmocka_unit_test(a_comets_new_elements_leave_its_earlier_returns_right),
        cmocka_unit_test(a_bad_row_is_skipped_and_its_body_is_an_error),
        cmocka_unit_test(a_later_file_replaces_and_mends_an_earlier_one),
        cmocka_unit_test(a_file_with_no_good_row_is_refused_and_changes_nothing),
        cmocka_unit_test(a_name_in_any_script_has_an_address),
        cmocka_unit_test(a_designation_is_matched_exactly),
        cmocka_unit_test(a_shared_name_is_the_comet_that_is_bright_then),
        cmocka_unit_test(a_batch_of_names_alone_is_answered_as_each_would_be),
        cmocka_unit_test(packed_designations_are_read),
        cmocka_unit_test(a_comets_name_survives_a_link),
        cmocka_unit_test(a_host_adds_a_body_and_the_hash_shows_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
