# The libraries that other programs link: libearthshine, and libearthshine-core, which has no GL in it.
include(GNUInstallDirs)
pkg_check_modules(DECODERS REQUIRED IMPORTED_TARGET libpng libjpeg)

# Time zones come from cctz, through one C++ file. Programs are still linked as C.
enable_language(CXX)
set(CMAKE_CXX_LINKER_PREFERENCE_PROPAGATES OFF)
find_library(CCTZ cctz REQUIRED)
add_library(zone_file OBJECT hosts/native/zone_file.cpp)
set_target_properties(zone_file PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
target_compile_options(zone_file PRIVATE -O2 -Wall -Wextra $<$<BOOL:${EARTHSHINE_WERROR}>:-Werror>)
target_include_directories(zone_file PRIVATE hosts include ${generated_include})
target_link_libraries(zone_file INTERFACE cctz stdc++)

# The native host as one object, in which only its es_ names are global.
add_library(native_parts OBJECT
  hosts/native/native_public.c hosts/native/native.c hosts/native/decode.c hosts/native/zones.c
  hosts/native/file_stream.c)
target_include_directories(native_parts PUBLIC hosts)
target_link_libraries(native_parts PUBLIC earthshine_core PRIVATE PkgConfig::DECODERS earthshine_flags)
set(native_object ${PROJECT_BINARY_DIR}/generated/native_host.o)
add_custom_command(OUTPUT ${native_object}
  COMMAND ${CMAKE_LINKER} -r -o ${native_object} $<TARGET_OBJECTS:native_parts>
  COMMAND ${CMAKE_OBJCOPY} --wildcard --keep-global-symbol=es_* ${native_object}
  DEPENDS $<TARGET_OBJECTS:native_parts> COMMAND_EXPAND_LISTS VERBATIM)
add_custom_target(native_object DEPENDS ${native_object})
add_dependencies(native_object native_parts)

set(core_needs ${CORE_LIBS_LIBRARIES} csv ${DECODERS_LIBRARIES} cctz stdc++ pthread m)
list(REMOVE_DUPLICATES core_needs)
set(drawing_needs ${GLES_LIBRARIES} ${core_needs})
set(public_libraries "")

function(add_public_library name kind file needs)
  set(target earthshine_library_${name})
  list(TRANSFORM ARGN REPLACE "(.+)" "$<TARGET_OBJECTS:\\1>" OUTPUT_VARIABLE objects)
  add_library(${target} ${kind} ${objects} ${native_object} $<TARGET_OBJECTS:zone_file>)
  add_library(earthshine::${name} ALIAS ${target})
  add_dependencies(${target} ${ARGN} native_object)
  target_include_directories(${target} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
    $<BUILD_INTERFACE:${generated_include}> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  target_link_libraries(${target} PRIVATE ${needs})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name} OUTPUT_NAME ${file} LINKER_LANGUAGE C
    ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
  if(kind STREQUAL SHARED)
    set_target_properties(${target} PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
    target_link_options(${target} PRIVATE LINKER:--no-undefined)
  endif()
  set(public_libraries ${public_libraries} ${target} PARENT_SCOPE)
endfunction()

add_public_library(earthshine SHARED earthshine "${drawing_needs}" earthshine_engine earthshine_core)
add_public_library(static STATIC earthshine "${drawing_needs}" earthshine_engine earthshine_core)
add_public_library(core SHARED earthshine-core "${core_needs}" earthshine_core)
add_public_library(core_static STATIC earthshine-core "${core_needs}" earthshine_core)
write_export_header(earthshine_library_earthshine)
