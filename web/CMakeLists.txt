if(NOT EMSCRIPTEN)
    add_executable(print-variants tests/print_variants.cpp)
    target_link_libraries(print-variants PRIVATE sconce::gpu)
    return()
endif()

# The whole C API is exported, so that the module's size is what a page would download.
set(header "${PROJECT_SOURCE_DIR}/include/sconce/sconce.h")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${header}")
file(READ "${header}" declarations)
string(REGEX MATCHALL "sconce_[a-z_]+\\(" functions "${declarations}")
list(TRANSFORM functions REPLACE "(.+)\\(" "_\\1")
list(JOIN functions "," functions)

enable_language(C)
add_executable(sconce-web tests/host.c)
set_target_properties(sconce-web PROPERTIES OUTPUT_NAME sconce SUFFIX .mjs C_STANDARD 99)
target_compile_options(sconce-web PRIVATE -Wall -Wextra -Werror=strict-prototypes)
target_link_libraries(sconce-web PRIVATE sconce::capi)
target_link_options(sconce-web PRIVATE -Wno-version-check -sENVIRONMENT=web -sFILESYSTEM=0 -sMALLOC=emmalloc -sALLOW_MEMORY_GROWTH
                    -sEXPORTED_FUNCTIONS=${functions} -sEXPORTED_RUNTIME_METHODS=JsValStore,UTF8ToString)
