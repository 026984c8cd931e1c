# The data pack. Each bake/steps/NAME.c, with any bake/steps/NAME/*.c, is the program build/bake/NAME.
# A step runs again when its own objects or the pinned data change, not whenever the engine is relinked.

# Steps that read what other steps have baked.
set(bake_after_cities zones coasts)
set(bake_after_shapes ephemeris)
set(bake_after_landforms maps shapes)
set(bake_after_features landforms)
set(bake_after_minor_bodies ephemeris)
set(bake_after_maps coasts)
set(bake_after_stars deep_sky)
set(bake_after_tycho stars)
set(bake_after_star_systems tycho ephemeris)
# The sky finds its pictures by name, and a search reads every list of names.
set(bake_after_sky star_systems features minor_bodies satellites cities)
set(bake_after_field_stars sky)

file(GLOB frame_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/bake/*.c)
add_library(bake_frame STATIC EXCLUDE_FROM_ALL ${frame_sources})
target_include_directories(bake_frame PUBLIC bake)
target_link_libraries(bake_frame PUBLIC earthshine_host earthshine_flags)

set(baked "")
file(GLOB step_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/bake/steps/*.c)
foreach(source IN LISTS step_sources)
  get_filename_component(step ${source} NAME_WE)
  file(GLOB parts CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/bake/steps/${step}/*.c)
  add_executable(bake_${step} EXCLUDE_FROM_ALL ${source} ${parts})
  set_target_properties(bake_${step} PROPERTIES
    OUTPUT_NAME ${step} RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bake)
  target_link_libraries(bake_${step} PRIVATE bake_frame)

  if(EARTHSHINE_BAKE)
    list(TRANSFORM bake_after_${step} PREPEND ${EARTHSHINE_PACK}/.steps/ OUTPUT_VARIABLE earlier)
    add_custom_command(OUTPUT ${EARTHSHINE_PACK}/.steps/${step}
      COMMAND bake_${step} ${EARTHSHINE_PACK}
      DEPENDS $<TARGET_OBJECTS:bake_${step}> $<TARGET_OBJECTS:bake_frame> ${earlier}
        ${PROJECT_SOURCE_DIR}/setup/data.list
      COMMENT "Baking ${step}")
    list(APPEND baked ${EARTHSHINE_PACK}/.steps/${step})
  endif()
endforeach()

find_package(SQLite3 REQUIRED)
target_link_libraries(bake_deep_sky PRIVATE SQLite::SQLite3)
pkg_check_modules(NETCDF REQUIRED IMPORTED_TARGET netcdf)
target_link_libraries(bake_coasts PRIVATE PkgConfig::NETCDF)
# Its pkg-config file asks for GLib's headers, which its own do not use.
find_library(LENSFUN lensfun REQUIRED)
target_link_libraries(bake_equipment PRIVATE ${LENSFUN})

if(EARTHSHINE_BAKE)
  add_custom_target(data_pack ALL DEPENDS ${baked})
endif()
