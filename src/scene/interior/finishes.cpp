#include "scene/interior/finishes.hpp"

#include "scene/interior/patterns.hpp"

#include <glm/geometric.hpp>

#include <cmath>

namespace sconce::interior {
namespace {

using glm::vec2;
using glm::vec3;

struct Pattern {
    Texel (*texel)(vec2 uv);
    Size size;
    float metres;       ///< the width of one repeat
    bool tiles = true;  ///< on coordinates in metres; else they span the texture once
    float radians = 0;
};

/// Colour, roughness and normal maps.
std::array<ByteImage, 3> paint(const Pattern& pattern) {
    const auto [width, height] = pattern.size;
    BasicImage<Texel> texels{pattern.size};
    parallel_for(height, [&](size_t y) {
        for (uint32_t x = 0; x < width; ++x) texels.at(x, y) = pattern.texel((vec2{x, y} + 0.5f) / vec2{width, height});
    });

    Image color{pattern.size}, roughness{pattern.size}, normal{pattern.size};
    const float two_texels = 2 * pattern.metres / float(width);
    parallel_for(height, [&](size_t y) {
        for (uint32_t x = 0; x < width; ++x) {
            const auto relief = [&](int dx, int dy) {
                return texels.at((x + width + dx) % width, (y + height + dy) % height).height;
            };
            const vec3 slope{relief(-1, 0) - relief(1, 0), relief(0, 1) - relief(0, -1), two_texels};
            color.at(x, y) = {texels.at(x, y).color, 1};
            roughness.at(x, y) = {1, texels.at(x, y).roughness, 0, 1};
            normal.at(x, y) = {glm::normalize(slope) * 0.5f + 0.5f, 1};
        }
    });
    return {to_bytes(color, Encoding::srgb), to_bytes(roughness, Encoding::linear), to_bytes(normal, Encoding::linear)};
}

Material textured(Scene& scene, const Pattern& pattern) {
    const vec2 axis = vec2{std::cos(pattern.radians), std::sin(pattern.radians)} / (pattern.tiles ? pattern.metres : 1);
    const auto slot = [&](ByteImage& image) {
        scene.images.push_back(std::move(image));
        return TextureSlot{.image = Index(scene.images.size() - 1),
                           .transform = {axis, vec2{-axis.y, axis.x}, vec2{0}}};
    };
    auto [color, roughness, normal] = paint(pattern);
    return {.metallic = 0,
            .base_color_texture = slot(color),
            .metallic_roughness_texture = slot(roughness),
            .normal_texture = slot(normal)};
}

Material tinted(Material material, uint32_t color) {
    material.base_color = {rgb(color), 1};
    return material;
}

Material plain(uint32_t color, float roughness) { return tinted({.metallic = 0, .roughness = roughness}, color); }
Material metal(uint32_t color, float roughness) { return tinted({.roughness = roughness}, color); }

Material glowing(uint32_t color, float nits) {
    return {.base_color = {0.1f, 0.08f, 0.05f, 1}, .metallic = 0, .emissive = nits * rgb(color)};
}

Material two_sided(Material material) {
    material.double_sided = true;
    return material;
}

}  // namespace

void add_finishes(Scene& scene) {
    scene.materials.resize(size_t(Finish::count));
    const auto set = [&](Finish finish, const char* name, const Material& material) {
        (scene.materials[size_t(finish)] = material).name = name;
    };
    constexpr float diagonal = 0.7853982f;
    const Material paper = textured(scene, {damask, {256, 256}, 0.5f});
    const Material cloth = two_sided(textured(scene, {weave, {128, 128}, 0.14f}));

    set(Finish::parquet, "parquet", textured(scene, {herringbone, {1024, 1024}, 2.4f, true, diagonal}));
    set(Finish::chequered_marble, "chequered marble",
        textured(scene, {chequered_marble, {512, 512}, 1.6f, true, diagonal}));
    set(Finish::marble, "marble", textured(scene, {marble, {256, 256}, 0.9f}));
    set(Finish::walnut, "walnut", textured(scene, {wood_grain, {256, 256}, 0.7f}));
    set(Finish::green_damask, "green damask", tinted(paper, 0x4f8577));
    set(Finish::red_damask, "red damask", tinted(paper, 0xb5402f));
    set(Finish::mustard_cloth, "mustard cloth", tinted(cloth, 0xd9a23c));
    set(Finish::blue_cloth, "blue cloth", tinted(cloth, 0x35597d));
    set(Finish::rust_cloth, "rust cloth", tinted(cloth, 0xb0532f));
    set(Finish::linen, "linen", tinted(cloth, 0xeadfc8));
    set(Finish::carpet, "carpet", textured(scene, {carpet, {768, 512}, 3.6f, false}));
    set(Finish::books, "books", textured(scene, {book_spines, {1024, 256}, 1.3f, false}));
    set(Finish::dusk_painting, "dusk", textured(scene, {mountains_at_dusk, {384, 256}, 1.5f, false}));
    set(Finish::mist_painting, "mist", textured(scene, {mountains_in_mist, {384, 256}, 1.5f, false}));
    set(Finish::plaster, "plaster", plain(0xdfd2b8, 0.9f));
    set(Finish::stucco, "stucco", plain(0xdfd2b8, 0.9f));
    set(Finish::ivory_paint, "ivory paint", plain(0xe4dccb, 0.42f));
    set(Finish::leather, "leather", plain(0x7c3a1c, 0.4f));
    set(Finish::porcelain, "porcelain", plain(0x1f4a8c, 0.12f));
    set(Finish::leaf, "leaf", two_sided(plain(0x44722c, 0.45f)));
    set(Finish::soot, "soot", plain(0x24201d, 0.95f));
    set(Finish::brass, "brass", metal(0xe9c277, 0.3f));
    set(Finish::iron, "iron", plain(0x1b1c1e, 0.4f));
    set(Finish::glass, "glass", two_sided({.metallic = 0, .roughness = 0.05f, .transmission = 1}));
    set(Finish::lampshade, "lampshade", two_sided(glowing(0xffb866, 26)));
    set(Finish::bulb, "bulb", glowing(0xffd9a0, 120));
    set(Finish::embers, "embers", glowing(0xff6a1a, 22));
}

}  // namespace sconce::interior
