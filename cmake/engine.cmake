# The engine, in two libraries: earthshine_core links and runs without GL, earthshine_engine draws.
file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/*.c)
set(drawing_sources ${core_sources})
list(FILTER core_sources EXCLUDE REGEX "/src/(gpu|render|api)/")
list(FILTER drawing_sources INCLUDE REGEX "/src/(gpu|render|api)/")

# earthshine/export.h defines ES_API, which marks the functions that a shared library exports.
include(GenerateExportHeader)
set(generated_include ${PROJECT_BINARY_DIR}/generated/include)
function(write_export_header target)
  generate_export_header(${target} BASE_NAME ES EXPORT_MACRO_NAME ES_API INCLUDE_GUARD_NAME EARTHSHINE_EXPORT_H
    EXPORT_FILE_NAME ${generated_include}/earthshine/export.h)
endfunction()

add_library(earthshine_core STATIC ${core_sources})
target_include_directories(earthshine_core PUBLIC include ${generated_include} src)
target_link_libraries(earthshine_core PRIVATE earthshine_flags)

# Shaders and the included pictures are compiled in, since the engine reads no files.
file(GLOB_RECURSE embedded CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
  ${PROJECT_SOURCE_DIR}/src/*.glsl ${PROJECT_SOURCE_DIR}/presets/*.json)
set(embedded_list ${PROJECT_BINARY_DIR}/generated/embedded.txt)
set(embedded_source ${PROJECT_BINARY_DIR}/generated/embedded.c)
file(CONFIGURE OUTPUT ${embedded_list} CONTENT "${embedded}")
add_custom_command(OUTPUT ${embedded_source}
  COMMAND ${CMAKE_COMMAND} -DLIST=${embedded_list} -DOUTPUT=${embedded_source} -P cmake/embed.cmake
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  DEPENDS ${embedded} ${embedded_list} cmake/embed.cmake
  COMMENT "Embedding shaders and presets")
target_sources(earthshine_core PRIVATE ${embedded_source})

add_library(earthshine_engine STATIC ${drawing_sources})
target_link_libraries(earthshine_engine PUBLIC earthshine_core PRIVATE earthshine_flags)
