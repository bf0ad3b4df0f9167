sconce_add_layer(capi PUBLIC sconce::upscale)
