# The libraries that other programs link: libearthshine, and libearthshine-core, which has no GL in it.
include(GNUInstallDirs)
pkg_check_modules(NATIVE_LIBS REQUIRED IMPORTED_TARGET libpng libjpeg libwebp libcurl)
pkg_check_modules(IMAGE_LIBS REQUIRED IMPORTED_TARGET egl libpng libjpeg OpenEXR cfitsio lcms2 stb
  libtiff-4 libexif libzip zlib)
find_library(CCTZ cctz REQUIRED)

# cctz and OpenEXR are each reached through one C++ file. Programs are still linked as C.
enable_language(CXX)
set(CMAKE_CXX_LINKER_PREFERENCE_PROPAGATES OFF)

# A folder of hosts/ that the libraries carry. It sees the public headers, and not those of src/.
function(add_host_folder folder engine)
  file(GLOB sources CONFIGURE_DEPENDS hosts/${folder}/*.c hosts/${folder}/*.cpp)
  add_library(earthshine_${folder} STATIC ${sources})
  set_target_properties(earthshine_${folder} PROPERTIES
    CXX_STANDARD 17 CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  target_compile_options(earthshine_${folder} PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-O2>)
  target_include_directories(earthshine_${folder} PUBLIC hosts include ${generated_include})
  target_link_libraries(earthshine_${folder} INTERFACE ${engine} PRIVATE ${ARGN} stdc++ earthshine_flags)
endfunction()
add_host_folder(native earthshine_core PkgConfig::NATIVE_LIBS cctz)
add_host_folder(image "earthshine_native;earthshine_engine" PkgConfig::IMAGE_LIBS)

# libgeotiff, and PROJ with it, is loaded only when a GeoTIFF is read.
find_library(GEOTIFF geotiff REQUIRED)
find_path(GEOTIFF_HEADERS geotiff.h PATH_SUFFIXES geotiff libgeotiff REQUIRED)
file(REAL_PATH ${GEOTIFF} geotiff_file)
string(REGEX MATCH "libgeotiff\\.so\\.[0-9]+" geotiff_soname ${geotiff_file})
target_include_directories(earthshine_image SYSTEM PRIVATE ${GEOTIFF_HEADERS})
target_compile_definitions(earthshine_image PRIVATE GEOTIFF_SONAME="${geotiff_soname}")

set(core_needs ${CORE_LIBS_LIBRARIES} csv ${NATIVE_LIBS_LIBRARIES} cctz stdc++ pthread m)
set(drawing_needs ${GLES_LIBRARIES} ${IMAGE_LIBS_LIBRARIES} ${core_needs})
list(REMOVE_DUPLICATES core_needs)
list(REMOVE_DUPLICATES drawing_needs)
set(public_libraries "")

# ES_API decides what is exported, but the templates of C++ headers ask for export themselves.
set(only_ours ${PROJECT_BINARY_DIR}/generated/only_ours.map)
file(CONFIGURE OUTPUT ${only_ours} CONTENT "{ global: es_*; local: *; };\n")

function(add_public_library name kind file needs)
  set(target earthshine_library_${name})
  list(TRANSFORM ARGN REPLACE "(.+)" "$<TARGET_OBJECTS:\\1>" OUTPUT_VARIABLE objects)
  add_library(${target} ${kind} ${objects})
  add_library(earthshine::${name} ALIAS ${target})
  add_dependencies(${target} ${ARGN})
  target_include_directories(${target} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
    $<BUILD_INTERFACE:${generated_include}> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  target_link_libraries(${target} PRIVATE ${needs})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name} OUTPUT_NAME ${file} LINKER_LANGUAGE C
    ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
  if(kind STREQUAL SHARED)
    set_target_properties(${target} PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
    target_link_options(${target} PRIVATE LINKER:--no-undefined LINKER:--version-script=${only_ours})
  endif()
  set(public_libraries ${public_libraries} ${target} PARENT_SCOPE)
endfunction()

set(core_parts earthshine_native earthshine_core)
set(all_parts earthshine_image earthshine_engine ${core_parts})
add_public_library(earthshine SHARED earthshine "${drawing_needs}" ${all_parts})
add_public_library(static STATIC earthshine "${drawing_needs}" ${all_parts})
add_public_library(core SHARED earthshine-core "${core_needs}" ${core_parts})
add_public_library(core_static STATIC earthshine-core "${core_needs}" ${core_parts})
write_export_header(earthshine_library_earthshine)
