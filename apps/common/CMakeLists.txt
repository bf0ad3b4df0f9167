# What the command line, the benchmark and the harness share.
find_package(CLI11 REQUIRED GLOBAL)
find_package(indicators REQUIRED GLOBAL)

sconce_add_layer(common PUBLIC sconce::render sconce::bake sconce::io CLI11::CLI11 PRIVATE indicators::indicators)
target_include_directories(sconce_common PUBLIC .)

# Quicker to compile. Not -O0: the linker would hand those copies of the JSON and string code to every other layer.
set_source_files_properties(arguments.cpp report.cpp PROPERTIES COMPILE_OPTIONS -O1)
