add_custom_target(
    sconce_commit
    COMMAND "${CMAKE_COMMAND}" "-DSOURCE=${PROJECT_SOURCE_DIR}" "-DOUTPUT=${CMAKE_CURRENT_BINARY_DIR}/commit.cpp"
            -P "${CMAKE_CURRENT_SOURCE_DIR}/commit.cmake"
    BYPRODUCTS commit.cpp
    COMMENT "Naming the commit"
    VERBATIM)

sconce_add_layer(measure PUBLIC sconce::common)
target_sources(sconce_measure PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/commit.cpp")
target_include_directories(sconce_measure PUBLIC .)
set_source_files_properties(suite.cpp PROPERTIES COMPILE_OPTIONS -O1)
