sconce_add_layer(trace PUBLIC sconce::gpu_scene sconce::lighting)
