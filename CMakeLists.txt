cmake_minimum_required(VERSION 3.25)
project(sconce VERSION 0.1.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
add_compile_options("$<$<CXX_COMPILER_ID:GNU,Clang>:-Wall;-Wextra;-Wno-missing-field-initializers>")

option(SCONCE_UNITY "Compile the sources of each folder together" OFF)
if(SCONCE_UNITY)
    # GCC takes an included source for a header.
    add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
endif()

include(cmake/layers.cmake)
if(EMSCRIPTEN)
    add_compile_options(-fwasm-exceptions)
    add_link_options(-fwasm-exceptions)
    # glm's package refuses a 32-bit target, though only its headers are used.
    find_path(GLM_INCLUDE_DIR glm/glm.hpp NO_CMAKE_FIND_ROOT_PATH REQUIRED)
    add_library(glm::glm-header-only INTERFACE IMPORTED GLOBAL)
    target_include_directories(glm::glm-header-only INTERFACE "${GLM_INCLUDE_DIR}")
else()
    find_package(glm REQUIRED GLOBAL)
endif()

# The effects, which need only WebGPU and glm. A project that adds this folder gets only these.
add_subdirectory(src/core)
add_subdirectory(src/gpu)
add_subdirectory(src/frame)
add_subdirectory(src/upscale)
add_subdirectory(src/capi)
if(NOT PROJECT_IS_TOP_LEVEL)
    return()
endif()

add_subdirectory(web)
if(EMSCRIPTEN)
    return()
endif()

add_subdirectory(src/image)
add_subdirectory(src/scene)
add_subdirectory(src/unwrap)
add_subdirectory(src/io)
add_subdirectory(src/lighting)
add_subdirectory(src/gpu_scene)
add_subdirectory(src/trace)
add_subdirectory(src/bake)
add_subdirectory(src/render)

# Programs
add_subdirectory(apps/common)
add_subdirectory(apps/cli)
add_subdirectory(apps/measure)
add_subdirectory(bench)
add_subdirectory(harness)

enable_testing()
add_subdirectory(tests)

if(SCONCE_UNITY)
    include(cmake/unity.cmake)
endif()
