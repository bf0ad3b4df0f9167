sconce_add_layer(bake PUBLIC sconce::trace sconce::unwrap)
