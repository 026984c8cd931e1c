# Each tests/FOLDER/NAME_test.c is one cmocka program. `ninja tests` builds them all.
enable_testing()
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

file(GLOB support_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tests/support/*.c)
add_library(test_support STATIC EXCLUDE_FROM_ALL ${support_sources})
target_include_directories(test_support PUBLIC tests)
target_compile_definitions(test_support PUBLIC _GNU_SOURCE TEST_PACK="${EARTHSHINE_PACK}"
  TEST_PROGRAM="$<TARGET_FILE:earthshine>" TEST_SOURCE="${PROJECT_SOURCE_DIR}")
target_link_libraries(test_support PUBLIC earthshine_host PkgConfig::CMOCKA)

set(leaks LSAN_OPTIONS=print_suppressions=0:suppressions=${PROJECT_SOURCE_DIR}/tests/support/leaks.supp)
# Whatever the developer has fetched or allowed, tests begin offline and with nothing in the cache.
set(offline "EARTHSHINE_ONLINE=0;EARTHSHINE_CACHE=${PROJECT_BINARY_DIR}/no-cache")

add_custom_target(tests DEPENDS earthshine)
file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tests/*_test.c)
foreach(source IN LISTS test_sources)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} EXCLUDE_FROM_ALL ${source})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  target_link_libraries(${name} PRIVATE test_support)
  add_dependencies(tests ${name})
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES TIMEOUT 600
    ENVIRONMENT "EARTHSHINE_DATA=${EARTHSHINE_PACK};${offline};${leaks};UBSAN_OPTIONS=print_stacktrace=1")
endforeach()
# These spend their time on many pixels, five times as slowly under the sanitizers, so `make test` runs them without.
set(slow_tests air_picture_test air_test camera_test clouds_test draft_test height_tiles_test host_state_test image_test
  landscape_test lighting_test live_test output_test skybox_test terrain_picture_test timelapse_test weather_test)
set_tests_properties(${slow_tests} PROPERTIES LABELS slow)
add_custom_target(slow_tests DEPENDS earthshine ${slow_tests})
# These cut their writes short on purpose, which would leave half a shader for the linter.
set_tests_properties(mishap_test output_test timelapse_test PROPERTIES ENVIRONMENT_MODIFICATION MESA_SHADER_DUMP_PATH=unset:)
target_link_libraries(calendar_test PRIVATE ical)
target_link_options(allocation_test PRIVATE
  LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=strdup,--wrap=open_memstream)

# The fuzz targets: one test replays their corpus, and the `fuzz` preset links them to libFuzzer.
set(fuzz_sources tests/fuzz/targets.c tests/fuzz/text_targets.c tests/fuzz/file_targets.c)
target_sources(fuzz_corpus_test PRIVATE ${fuzz_sources})
if(CMAKE_C_FLAGS MATCHES fuzzer-no-link)
  add_executable(fuzz tests/fuzz/main.c ${fuzz_sources})
  target_link_libraries(fuzz PRIVATE test_support)
  target_link_options(fuzz PRIVATE -fsanitize=fuzzer)
endif()

# A program of the first release's time, which sees only the public headers and the shared library.
add_executable(library_user EXCLUDE_FROM_ALL tests/released/library_user.c tests/support/expect.c)
set_target_properties(library_user PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
target_include_directories(library_user PRIVATE tests)
target_link_libraries(library_user PRIVATE earthshine::earthshine PkgConfig::CMOCKA EGL GLESv2 m)
add_dependencies(tests library_user)
add_test(NAME library_user COMMAND library_user)
set_tests_properties(library_user PROPERTIES ENVIRONMENT "EARTHSHINE_DATA=${EARTHSHINE_PACK};${offline};${leaks}")

target_sources(calendar_test PRIVATE apps/cli/text/cell.c apps/cli/text/icalendar.c)
target_include_directories(calendar_test PRIVATE apps/cli)
