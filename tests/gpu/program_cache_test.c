/* The driver's memory must not grow with every world that is visited, and no uniform may go stale. */
#include <stdio.h>

#include <GLES3/gl3.h>

#include "support/expect.h"
#include "support/light_table.h"

enum { VARIANTS = 24 };

static GLuint use_variant(es_gpu *gpu, int variant) {
    char defines[32];
    snprintf(defines, sizeof defines, "VARIANT=%d", variant);
    es_gpu_use(gpu, NULL, "enlarge.frag.glsl", defines);
    GLint program = 0;
    glGetIntegerv(GL_CURRENT_PROGRAM, &program);
    assert_int_not_equal(program, 0);
    return (GLuint)program;
}

/* The driver may give a deleted program's name to a new one, so names are counted once. */
static int count_alive(const GLuint programs[VARIANTS]) {
    int alive = 0;
    for (int index = 0; index < VARIANTS; index++) {
        int first = 0;
        while (programs[first] != programs[index]) first++;
        alive += first == index && glIsProgram(programs[index]);
    }
    return alive;
}

static void variants_long_unused_are_dropped(void **state) {
    es_gpu *gpu = &((light_table *)*state)->gpu;
    const GLuint constant = use_variant(gpu, -1);
    GLuint programs[VARIANTS];
    for (int variant = 0; variant < VARIANTS; variant++) {
        programs[variant] = use_variant(gpu, variant);
        assert_int_equal(use_variant(gpu, -1), constant);
        expect_ok(es_gpu_finish_frame(gpu, &error));
    }
    assert_in_range(count_alive(programs), 2, VARIANTS / 2);
    use_variant(gpu, 0);
    expect_ok(es_gpu_finish_frame(gpu, &error));
}

static void a_frame_keeps_all_that_it_needs(void **state) {
    es_gpu *gpu = &((light_table *)*state)->gpu;
    GLuint programs[VARIANTS];
    for (int variant = 0; variant < VARIANTS; variant++) programs[variant] = use_variant(gpu, 100 + variant);
    expect_ok(es_gpu_finish_frame(gpu, &error));
    assert_int_equal(count_alive(programs), VARIANTS);
}

static void each_variant_gets_every_value_that_is_set(void **state) {
    es_gpu *gpu = &((light_table *)*state)->gpu;
    static const float values[] = {0, 2, 2, 0, 3, 3, 2};
    for (int step = 0; step < ES_COUNT(values); step++)
        for (int variant = 200; variant < 202; variant++) {
            const GLuint program = use_variant(gpu, variant);
            if (step % 3 == 1)
                es_set_vec4s(gpu, "placing", (const float[]){0, 0, 0, values[step]}, 1);
            else
                es_set_vec4(gpu, "placing", 0, 0, 0, values[step]);
            float held[4] = {NAN, NAN, NAN, NAN};
            glGetUniformfv(program, glGetUniformLocation(program, "placing"), held);
            expect_near(held[3], values[step], 0);
        }
    expect_ok(es_gpu_finish_frame(gpu, &error));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(variants_long_unused_are_dropped),
        cmocka_unit_test(a_frame_keeps_all_that_it_needs),
        cmocka_unit_test(each_variant_gets_every_value_that_is_set),
    };
    return cmocka_run_group_tests(tests, light_table_open, light_table_close);
}
