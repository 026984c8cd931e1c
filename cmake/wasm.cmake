# The engine for the browser: engine.mjs and engine.wasm, which apps/web bundles. apps/web/web.mk configures this.
set(EARTHSHINE_SOURCES "" CACHE PATH "Where apps/web/fetch-sources.sh unpacked the libraries")
add_compile_options(-msimd128 -mnontrapping-fptoint -msign-ext)
set(CMAKE_POSITION_INDEPENDENT_CODE OFF)

file(GLOB erfa_sources ${EARTHSHINE_SOURCES}/erfa/src/*.c)
list(FILTER erfa_sources EXCLUDE REGEX "/(t_erfa_c.*|erfaversion)\\.c$")
add_library(wasm_libraries STATIC ${erfa_sources} ${EARTHSHINE_SOURCES}/cjson/cJSON.c
  ${EARTHSHINE_SOURCES}/libcsv/libcsv.c ${EARTHSHINE_SOURCES}/utf8proc/utf8proc.c)
# emcc takes longer to start than to compile one of ERFA's 240 files.
set_target_properties(wasm_libraries PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_compile_options(wasm_libraries PRIVATE -ffp-contract=off -w)
target_compile_definitions(wasm_libraries PUBLIC UTF8PROC_STATIC) # or its functions are exported

# The system's include folder must stay off emcc's path, so the one other header is linked in.
find_file(STB_IMAGE stb_image.h PATHS /usr/include/stb NO_CMAKE_FIND_ROOT_PATH REQUIRED)
get_filename_component(stb_folder ${STB_IMAGE} DIRECTORY)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/include)
file(CREATE_LINK ${stb_folder} ${PROJECT_BINARY_DIR}/include/stb SYMBOLIC)
target_include_directories(wasm_libraries SYSTEM PUBLIC ${EARTHSHINE_SOURCES} ${EARTHSHINE_SOURCES}/cjson
  ${EARTHSHINE_SOURCES}/libcsv ${EARTHSHINE_SOURCES}/utf8proc ${EARTHSHINE_SOURCES}/erfa/src
  ${PROJECT_BINARY_DIR}/include ${PROJECT_BINARY_DIR}/include/stb)

include(cmake/engine.cmake)
write_export_header(earthshine_core)
target_link_libraries(earthshine_core PUBLIC wasm_libraries)

file(GLOB bridge_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/apps/web/bridge/*.c)
set(bridge_imports ${PROJECT_SOURCE_DIR}/apps/web/bridge/imports.js)
add_executable(engine ${bridge_sources})
set_target_properties(engine PROPERTIES SUFFIX .mjs LINK_DEPENDS ${bridge_imports})
target_link_libraries(engine PRIVATE earthshine_engine earthshine_flags)
target_link_options(engine PRIVATE --no-entry --js-library ${bridge_imports}
  -sMODULARIZE=1 -sEXPORT_ES6=1 -sUSE_ES6_IMPORT_META=0 -sENVIRONMENT=web,worker -sFILESYSTEM=0
  -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sALLOW_MEMORY_GROWTH=1 -sTOTAL_STACK=2MB
  -sEXPORTED_FUNCTIONS=_malloc,_free -sEXPORTED_RUNTIME_METHODS=GL)
