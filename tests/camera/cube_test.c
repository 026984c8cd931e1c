#include "support/expect.h"

#include <stdlib.h>
#include <string.h>

#include "camera/cube.h"

static es_cube *parsed(const char *text) {
    es_cube *cube = NULL;
    expect_ok(es_cube_parse("look.cube", text, strlen(text), &cube, &error));
    return cube;
}

#define ROWS "0 0 0\n0.5 0 0\n0 1 0\n0.5 1 0\n0 0 1\n0.5 0 1\n0 1 1\n0.5 1 1\n"

static void a_table_reads_the_same_however_it_was_saved(void **state) {
    static const char *const VARIANTS[] = {
        "\xef\xbb\xbfLUT_3D_SIZE 2\n" ROWS,
        "# made by hand\nTITLE \"Half red\"\n\nlut_3d_size\t2 \nDOMAIN_MIN 0 0 0\nDOMAIN_MAX 1.0 1.0 "
        "1.0\n\n" ROWS "\n\n",
        "Half red, 2025\nLUT_3D_SIZE 2 # small\nLUT_3D_INPUT_RANGE 0 1\n" ROWS,
        "2025 export\nLUT_3D_SIZE 2\n" ROWS,
        "LUT_3D_SIZE 2\r\n0 0 0\r\n.5 0 0\r\n0 1 0\r\n5e-1 1 0\r\n0 0 1\r\n0.5\t0\t1\r\n 0 1 1 \r\n0.5 1 1",
        "LUT_3D_SIZE 2\r0 0 0\r0,5 0 0\r0 1 0\r0,5 1 0\r0 0 1\r0,5 0 1\r0 1 1\r0,5 1 1\r",
        "LUT_3D_SIZE;2;\n;;\n0;0;0\n0,5;0;0\n0;1;0\n0,5;1;0\n0;0;1\n0,5;0;1\n0;1;1\n0,5;1,0;1\n",
        "LUT_3D_SIZE,2,\n,,\n0,0,0\n0.5,0,0\n0,1,0\n0.5, 1, 0\n0, 0, 1\n0.5,0,1\n0,1,1\n0.5,1,1\n",
        "LUT_1D_SIZE 2\n0 0 0\n0.5 1 1\n",
    };
    es_cube *clean = parsed("LUT_3D_SIZE 2\n" ROWS);
    expect_near(clean->values[3], 0.5, 0);
    for (int index = 0; index < ES_COUNT(VARIANTS); index++) {
        es_cube *cube = parsed(VARIANTS[index]);
        assert_memory_equal(cube, clean, offsetof(es_cube, record));
        assert_memory_equal(cube->values, clean->values, 24 * sizeof(float));
        free(cube);
    }
    free(clean);
}

/* The shaper takes 0, 1 and 2 to 0, 3 and 4. The cube spans 0 to 4, halves red and swaps green with blue. */
static void a_shaper_comes_before_the_cube(void **state) {
    es_cube *cube = parsed("LUT_1D_SIZE 3\nLUT_1D_INPUT_RANGE 0 2\nLUT_3D_SIZE 2\nLUT_3D_INPUT_RANGE 0 4\n"
                           "0 0 0\n3 3 3\n4 4 4\n\n"
                           "0 0 0\n0.5 0 0\n0 0 1\n0.5 0 1\n0 1 0\n0.5 1 0\n0 1 1\n0.5 1 1\n");
    const int side = cube->side;
    expect_near(cube->domain_max.g - cube->domain_min.g, 1, 0);
    for (int row = 0; row < side * side * side; row += 97) {
        const int place[] = {row % side, row / side % side, row / side / side};
        expect_near(cube->values[3 * row], 0.5 * 0.75 * place[0] / (side - 1), 1e-6);
        expect_near(cube->values[3 * row + 1], 0.75 * place[2] / (side - 1), 1e-6);
        expect_near(cube->values[3 * row + 2], 0.75 * place[1] / (side - 1), 1e-6);
    }
    free(cube);
}

static void a_bad_table_is_refused_with_its_line(void **state) {
    static const char *const CASES[][2] = {
        {"", "no LUT_3D_SIZE"},
        {ROWS, "line 1"},
        {"LUT_3D_SIZE 2\n0 0 0\n", "ends after 1 rows"},
        {"LUT_3D_SIZE 2\n" ROWS "1 1 1\n", "line 10"},
        {"LUT_3D_SIZE 2\r\n0 0 0\r\n0 nan 0\r\n", "line 3"},
        {"LUT_3D_SIZE 2\n0 0 0\nnan 0 0\n", "line 3"},
        {"LUT_3D_SIZE 2\n0 0\n", "three finite numbers"},
        {"LUT_3D_SIZE 4096\n", "from 2 to 129"},
        {"LUT_3D_SIZE 2.5\n", "a whole size"},
        {"LUT_3D_SIZE 2\nLUT_3D_SIZE 2\n", "each size once"},
        {"LUT_1D_SIZE 2\nLUT_3D_SIZE 2\n" ROWS, "needs 10"},
        {"DOMAIN_MAX 1 0 1\nLUT_3D_SIZE 2\n" ROWS, "DOMAIN_MAX must be above"},
    };
    for (int index = 0; index < ES_COUNT(CASES); index++) {
        es_cube *cube = NULL;
        es_error error;
        assert_int_equal(es_cube_parse("look.cube", CASES[index][0], strlen(CASES[index][0]), &cube, &error),
                         ES_BAD_INPUT);
        assert_null(cube);
        expect_contains(error.message, "look.cube");
        expect_contains(error.message, CASES[index][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_table_reads_the_same_however_it_was_saved),
        cmocka_unit_test(a_shaper_comes_before_the_cube),
        cmocka_unit_test(a_bad_table_is_refused_with_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
