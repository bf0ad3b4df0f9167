sconce_add_layer(frame PUBLIC sconce::gpu glm::glm-header-only)
