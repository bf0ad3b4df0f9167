sconce_add_layer(core PUBLIC Threads::Threads)
