find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)

# Tests are many and short: compiling them costs more than running them.
add_compile_options($<$<CXX_COMPILER_ID:GNU,Clang>:-Og>)

# sconce_add_tests(FOLDER libraries...) makes the program test-FOLDER from the sources in that folder.
function(sconce_add_tests folder)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    add_executable(test-${folder} ${sources})
    target_include_directories(test-${folder} PRIVATE .)
    target_link_libraries(test-${folder} PRIVATE ${ARGN} GTest::gtest_main rapidcheck)
    add_test(NAME ${folder} COMMAND test-${folder})
    set_tests_properties(${folder} PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1")
endfunction()

add_test(NAME scripts COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/scripts/environment_test.sh")
sconce_add_tests(gpu sconce::gpu)
sconce_add_tests(image sconce::image)
sconce_add_tests(scene sconce::scene)
sconce_add_tests(io sconce::io)
target_compile_definitions(test-io PRIVATE SCONCE_TESTS="${CMAKE_CURRENT_SOURCE_DIR}")
sconce_add_tests(frame sconce::frame)
sconce_add_tests(upscale sconce::upscale sconce::io)
target_sources(test-upscale PRIVATE ../harness/spatial/plain.cpp ../harness/spatial/trial.cpp)
target_include_directories(test-upscale PRIVATE ../harness)
sconce_add_tests(capi sconce::capi)
sconce_add_tests(render sconce::render sconce::io)
