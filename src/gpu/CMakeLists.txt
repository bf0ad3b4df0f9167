if(EMSCRIPTEN)
    add_library(sconce::webgpu INTERFACE IMPORTED GLOBAL)
    target_link_options(sconce::webgpu INTERFACE -sUSE_WEBGPU)
else()
    # wgpu-native ships with no CMake configuration and no SONAME.
    find_library(WGPU_LIBRARY wgpu_native REQUIRED)
    find_path(WGPU_INCLUDE_DIR webgpu.h REQUIRED)
    add_library(sconce::webgpu SHARED IMPORTED GLOBAL)
    set_target_properties(sconce::webgpu PROPERTIES IMPORTED_LOCATION "${WGPU_LIBRARY}" IMPORTED_NO_SONAME ON
                          INTERFACE_INCLUDE_DIRECTORIES "${WGPU_INCLUDE_DIR}")
endif()

sconce_add_layer(gpu PUBLIC sconce::core sconce::webgpu)
