// The interior's textures, each a function of uv in the unit square. Those of building materials tile.
#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <cstdint>

namespace sconce::interior {

struct Texel {
    glm::vec3 color{1};  ///< linear
    float roughness = 1;
    float height = 0;  ///< metres
};

/// The linear colour of 0xRRGGBB in sRGB.
glm::vec3 rgb(uint32_t code);
/// A number in [0, 1) that depends only on the arguments, on every platform.
float random(int a, int b = 0, int c = 0);

Texel herringbone(glm::vec2 uv);
Texel marble(glm::vec2 uv);
Texel chequered_marble(glm::vec2 uv);
Texel wood_grain(glm::vec2 uv);
/// These two are grey, to be tinted.
Texel damask(glm::vec2 uv);
Texel weave(glm::vec2 uv);
/// For a rug that is half as long again as it is wide.
Texel carpet(glm::vec2 uv);

/// Spines side by side, under a strip of page edges.
Texel book_spines(glm::vec2 uv);
inline constexpr int spine_count = 32;
inline constexpr float page_strip = 1.0f / 16;

Texel mountains_at_dusk(glm::vec2 uv);
Texel mountains_in_mist(glm::vec2 uv);

}  // namespace sconce::interior
