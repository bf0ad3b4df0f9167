sconce_add_layer(lighting PUBLIC sconce::gpu)
