sconce_add_layer(unwrap PUBLIC sconce::scene)
