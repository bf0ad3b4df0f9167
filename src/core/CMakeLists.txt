find_package(Threads REQUIRED GLOBAL)
sconce_add_layer(core PUBLIC $<$<NOT:$<PLATFORM_ID:Emscripten>>:Threads::Threads>)
target_compile_features(sconce_core PUBLIC cxx_std_20)
