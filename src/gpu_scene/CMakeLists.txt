sconce_add_layer(gpu_scene PUBLIC sconce::gpu sconce::scene)
