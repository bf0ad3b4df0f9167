sconce_add_layer(frame PUBLIC sconce::gpu)
