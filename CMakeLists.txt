cmake_minimum_required(VERSION 3.21)
project(earthshine VERSION 0.2.0 LANGUAGES C DESCRIPTION "A planetarium that you photograph")

option(EARTHSHINE_WERROR "Treat compiler warnings in the source as errors" OFF)
option(EARTHSHINE_BAKE "Bake the data pack as part of the build" ${PROJECT_IS_TOP_LEVEL})
set(EARTHSHINE_PACK "${PROJECT_BINARY_DIR}/pack" CACHE PATH "Where the data pack is baked")

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)

# No fused multiply-add, so that native and wasm builds compute the same doubles.
add_library(earthshine_flags INTERFACE)
target_compile_definitions(earthshine_flags INTERFACE _GNU_SOURCE EARTHSHINE_VERSION="${PROJECT_VERSION}")
target_compile_options(earthshine_flags INTERFACE -ffp-contract=off -fno-math-errno
  $<$<NOT:$<BOOL:${EMSCRIPTEN}>>:-fno-semantic-interposition>
  -Wall -Wextra -Wshadow -Wvla "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>"
  $<$<BOOL:${EARTHSHINE_WERROR}>:-Werror>)

if(EMSCRIPTEN)
  include(cmake/wasm.cmake)
  return()
endif()

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(CORE_LIBS REQUIRED IMPORTED_TARGET erfa libcjson libutf8proc)
pkg_check_modules(GLES REQUIRED IMPORTED_TARGET glesv2)

include(cmake/engine.cmake)
target_link_libraries(earthshine_core PUBLIC PkgConfig::CORE_LIBS csv Threads::Threads m)
target_link_libraries(earthshine_engine PUBLIC PkgConfig::GLES)

include(cmake/libraries.cmake)
if(PROJECT_IS_TOP_LEVEL OR EARTHSHINE_BAKE)
  include(cmake/cli.cmake)
  include(cmake/bake.cmake)
endif()
if(PROJECT_IS_TOP_LEVEL)
  include(cmake/install.cmake)
  include(cmake/tests.cmake)
  include(cmake/examples.cmake)
  include(cmake/bench.cmake)
  include(cmake/tools.cmake OPTIONAL)
endif()
