# sconce_add_layer(NAME [PUBLIC libraries...] [PRIVATE libraries...])
# Makes the current folder the library sconce::NAME, with its WGSL embedded. A browser gets none of native/.
function(sconce_add_layer name)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
    if(EMSCRIPTEN)
        list(FILTER sources EXCLUDE REGEX "/native/[^/]*$")
    endif()
    add_library(sconce_${name} STATIC ${sources})
    add_library(sconce::${name} ALIAS sconce_${name})
    target_include_directories(sconce_${name} PUBLIC "${PROJECT_SOURCE_DIR}/include"
                               "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src>")
    target_link_libraries(sconce_${name} ${ARGN})
    sconce_embed_shaders(sconce_${name})
endfunction()

# Embeds every WGSL file below the current folder that has an entry point. src/upscale/spatial/easu.wgsl becomes
# sconce::shaders::spatial_easu, declared in "upscale/shaders.hpp".
function(sconce_embed_shaders target)
    get_filename_component(folder "${CMAKE_CURRENT_SOURCE_DIR}" NAME)
    set(generated "${PROJECT_BINARY_DIR}/generated")
    file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.wgsl)
    foreach(file IN LISTS files)
        file(STRINGS "${file}" entry_points REGEX "^@(compute|vertex|fragment)")
        if(NOT entry_points)
            continue()
        endif()
        string(REGEX REPLACE "\\.wgsl$" "" symbol "${file}")
        string(MAKE_C_IDENTIFIER "${symbol}" symbol)
        string(APPEND declarations "extern const gpu::Shader ${symbol};\n")
        set(output "${generated}/${folder}/${symbol}")
        add_custom_command(
            OUTPUT "${output}.cpp" "${output}.wgsl"
            COMMAND "${CMAKE_COMMAND}" "-DSOURCE=${CMAKE_CURRENT_SOURCE_DIR}/${file}" "-DNAME=${folder}/${file}"
                    "-DSYMBOL=${symbol}" "-DROOT=${PROJECT_SOURCE_DIR}/src" "-DOUTPUT=${output}"
                    -P "${PROJECT_SOURCE_DIR}/cmake/embed_shader.cmake"
            DEPENDS "${file}" "${PROJECT_SOURCE_DIR}/cmake/embed_shader.cmake"
            DEPFILE "${output}.d"
            VERBATIM)
        target_sources(${target} PRIVATE "${output}.cpp")
    endforeach()
    if(declarations)
        file(CONFIGURE OUTPUT "${generated}/${folder}/shaders.hpp" CONTENT
             "#pragma once\n#include \"gpu/shader.hpp\"\nnamespace sconce::shaders {\n${declarations}}\n")
        target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${generated}>")
    endif()
endfunction()
