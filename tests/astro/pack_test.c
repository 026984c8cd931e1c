#include "support/expect.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "earthshine/native.h"
#include "native/decode.h"
#include "support/data.h"

/* A pack of one file, in memory. */
typedef struct tiny_pack {
    char manifest[256];
    uint8_t file[77];
    size_t size;
    bool pending;
} tiny_pack;

static es_status read_tiny(void *user, const char *name, es_bytes *bytes, es_error *error) {
    const tiny_pack *tiny = user;
    const bool is_manifest = strcmp(name, ES_PACK_MANIFEST) == 0;
    *bytes = is_manifest ? (es_bytes){(const uint8_t *)tiny->manifest, strlen(tiny->manifest)}
                         : (es_bytes){tiny->file, tiny->size};
    return tiny->pending && !is_manifest ? ES_PENDING : ES_OK;
}

static tiny_pack tiny_of(void) {
    tiny_pack tiny = {.file = "the quick brown fox", .size = sizeof tiny.file};
    snprintf(tiny.manifest, sizeof tiny.manifest, ES_PACK_FORMAT "%016" PRIx64 " %zu later a/b.bin\n",
             es_pack_checksum((es_bytes){tiny.file, tiny.size}), tiny.size);
    return tiny;
}

static es_status open_and_read(tiny_pack *tiny, const char *name, es_error *error) {
    es_pack *pack;
    ES_TRY(es_pack_open(&(es_host){.size = sizeof(es_host), .user = tiny, .read = read_tiny}, &pack, error));
    es_bytes bytes;
    const es_status status = es_pack_read(pack, name, &bytes, error);
    es_pack_close(pack);
    return status;
}

static void expect_advice(tiny_pack *tiny, const char *name, const char *naming) {
    es_error error;
    assert_int_equal(open_and_read(tiny, name, &error), ES_BAD_DATA);
    expect_contains(error.message, naming);
    expect_contains(error.message, "make repack");
}

static void every_flipped_bit_and_a_short_file_are_noticed(void **state) {
    tiny_pack tiny = tiny_of();
    expect_ok(open_and_read(&tiny, "a/b.bin", &error));
    for (size_t bit = 0; bit < 8 * tiny.size; bit++) {
        tiny.file[bit / 8] ^= 1 << bit % 8;
        expect_advice(&tiny, "a/b.bin", "a/b.bin");
        tiny.file[bit / 8] ^= 1 << bit % 8;
    }
    expect_advice(&tiny, "other.bin", "other.bin");
    tiny.size--;
    expect_advice(&tiny, "a/b.bin", "a/b.bin");
}

static void a_download_in_progress_is_not_damage(void **state) {
    tiny_pack tiny = tiny_of();
    tiny.pending = true;
    assert_int_equal(open_and_read(&tiny, "a/b.bin", NULL), ES_PENDING);
}

static void a_bad_manifest_says_how_to_rebuild(void **state) {
    static const char *const manifests[] = {"",
                                            "earthshine-pack 2\n",
                                            ES_PACK_FORMAT "00 5 later a/b.b",
                                            ES_PACK_FORMAT "00 5 later ../secret\n",
                                            ES_PACK_FORMAT "nonsense\n",
                                            ES_PACK_FORMAT "0 1 core b\n0 1 core a\n"};
    for (int index = 0; index < ES_COUNT(manifests); index++) {
        tiny_pack tiny = {0};
        snprintf(tiny.manifest, sizeof tiny.manifest, "%s", manifests[index]);
        expect_advice(&tiny, "a/b.bin", "damaged");
    }
}

static void a_missing_pack_names_the_folder(void **state) {
    es_host *native = NULL;
    es_native_host_open("/no/such/pack", &native, NULL);
    es_pack *pack;
    es_error error;
    assert_int_equal(es_pack_open(native, &pack, &error), ES_BAD_DATA);
    expect_contains(error.message, "/no/such/pack");
    expect_contains(error.message, "make repack");
    es_native_host_close(native);
}

static void a_cut_or_missized_picture_does_not_decode(void **state) {
    static uint8_t pixels[512 * 256];
    static const char *const names[] = {"maps/399/clouds-0-0-0.jpg", "maps/399/sea-0-0-0.png"};
    for (int index = 0; index < ES_COUNT(names); index++) {
        es_bytes file;
        expect_ok(es_pack_read(test_pack(), names[index], &file, &error));
        assert_true(es_decode_picture(file, 512, 256, 1, pixels));
        assert_false(es_decode_picture(file, 256, 256, 1, pixels));
        assert_false(es_decode_picture((es_bytes){file.data, file.size / 2}, 512, 256, 1, pixels));
        assert_false(es_decode_picture((es_bytes){file.data, 0}, 512, 256, 1, pixels));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_flipped_bit_and_a_short_file_are_noticed),
        cmocka_unit_test(a_download_in_progress_is_not_damage),
        cmocka_unit_test(a_bad_manifest_says_how_to_rebuild),
        cmocka_unit_test(a_missing_pack_names_the_folder),
        cmocka_unit_test(a_cut_or_missized_picture_does_not_decode),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
