# The program. earthshine_host is all of it but the commands, so that tests and the baker can use it.
pkg_check_modules(HOST_LIBS REQUIRED IMPORTED_TARGET libpng libjpeg cfitsio stb libcurl zlib)

file(GLOB_RECURSE host_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/hosts/*.c)
list(FILTER host_sources EXCLUDE REGEX "/hosts/(native|image)/")
add_library(earthshine_host STATIC ${host_sources} hosts/native/progress.c)
target_link_libraries(earthshine_host PUBLIC earthshine_image PkgConfig::HOST_LIBS civetweb
  PRIVATE earthshine_flags)

# Each apps/cli/commands/NAME.c defines NAME_command; commands.def lists them for main.c.
file(GLOB command_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/apps/cli/commands/*.c)
set(command_rows "")
foreach(source IN LISTS command_sources)
  get_filename_component(command ${source} NAME_WE)
  string(APPEND command_rows "COMMAND(${command})\n")
endforeach()
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/commands.def CONTENT "${command_rows}")

file(GLOB main_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/apps/cli/*.c ${PROJECT_SOURCE_DIR}/apps/cli/timelapse/*.c)
add_executable(earthshine ${main_sources} ${command_sources})
target_include_directories(earthshine PRIVATE apps/cli ${PROJECT_BINARY_DIR}/generated)
target_link_libraries(earthshine PRIVATE earthshine_host resolv earthshine_flags)
