find_package(CLI11 REQUIRED GLOBAL)
find_package(indicators REQUIRED GLOBAL)

# Options and reports, which the benchmark and the harness share.
set(shared arguments.cpp command.cpp report.cpp)
add_library(sconce_cli STATIC ${shared})
target_include_directories(sconce_cli PUBLIC .)
target_link_libraries(sconce_cli PUBLIC sconce::gpu sconce::io CLI11::CLI11 PRIVATE indicators::indicators)

file(GLOB sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.cpp)
list(REMOVE_ITEM sources ${shared})
add_executable(sconce ${sources})
target_compile_definitions(sconce PRIVATE SCONCE_VERSION="${PROJECT_VERSION}")
target_link_libraries(sconce PRIVATE sconce_cli)

# Optimizing the parser and the printer would take longer than they will ever run.
set_source_files_properties(arguments.cpp main.cpp report.cpp PROPERTIES COMPILE_OPTIONS -O0)
