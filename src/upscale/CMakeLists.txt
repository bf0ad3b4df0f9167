sconce_add_layer(upscale PUBLIC sconce::frame)
