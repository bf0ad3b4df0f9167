sconce_add_layer(image PUBLIC sconce::core glm::glm-header-only)
