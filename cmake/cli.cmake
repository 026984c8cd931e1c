# The program and the servers that it runs. They see the public headers, and not those of src/.
pkg_check_modules(HOST_LIBS REQUIRED IMPORTED_TARGET libcjson libpng libjpeg cfitsio stb libcurl zlib)

file(GLOB_RECURSE host_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/hosts/*.c)
list(FILTER host_sources EXCLUDE REGEX "/hosts/(native|image)/")
add_library(earthshine_servers STATIC ${host_sources})
target_include_directories(earthshine_servers PUBLIC hosts include ${generated_include})
target_link_libraries(earthshine_servers PUBLIC PkgConfig::HOST_LIBS civetweb
  INTERFACE $<LINK_ONLY:earthshine_image> PRIVATE earthshine_flags)

# Each apps/cli/commands/NAME.c defines NAME_command; commands.def lists them for main.c.
file(GLOB command_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/apps/cli/commands/*.c)
set(command_rows "")
foreach(source IN LISTS command_sources)
  get_filename_component(command ${source} NAME_WE)
  string(APPEND command_rows "COMMAND(${command})\n")
endforeach()
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/commands.def CONTENT "${command_rows}")

file(GLOB_RECURSE program_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/apps/cli/*.c)
add_executable(earthshine ${program_sources})
target_include_directories(earthshine PRIVATE apps/cli ${PROJECT_BINARY_DIR}/generated)
target_link_libraries(earthshine PRIVATE earthshine_servers resolv earthshine_flags)

# For the tests, the benchmarks and the baker, which reach inside the engine too.
add_library(earthshine_host INTERFACE)
target_link_libraries(earthshine_host INTERFACE earthshine_servers earthshine_image)
