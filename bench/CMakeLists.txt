file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(sconce-bench ${sources})
target_link_libraries(sconce-bench PRIVATE sconce::measure)
sconce_embed_shaders(sconce-bench)
