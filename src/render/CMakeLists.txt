sconce_add_layer(render PUBLIC sconce::gpu_scene sconce::lighting sconce::upscale)
