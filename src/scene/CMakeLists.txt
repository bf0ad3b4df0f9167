sconce_add_layer(scene PUBLIC sconce::image)
