#include <sconce/unwrap.hpp>

#include <algorithm>
#include <numbers>

namespace sconce {
namespace {

constexpr uint32_t texels_in_a_square = 8;
constexpr uint32_t largest_board = 2048;

/// Irradiance, such that a white surface shows these colours.
Image checkerboard(uint32_t atlas_size) {
    constexpr glm::vec3 colors[] = {{0.04f, 0.1f, 0.25f}, {0.8f, 0.7f, 0.5f}};
    const uint32_t side = std::min(atlas_size, largest_board);
    const auto square = [&](uint32_t pixel) { return (2 * pixel + 1) * atlas_size / (2 * side * texels_in_a_square); };
    Image board{{side, side}};
    for (uint32_t y = 0; y < side; ++y) {
        for (uint32_t x = 0; x < side; ++x) {
            board.at(x, y) = {std::numbers::pi_v<float> * colors[(square(x) + square(y)) % 2], 1};
        }
    }
    return board;
}

glm::mat3x2 to_matrix(const AtlasRegion& region) { return {{region.scale.x, 0}, {0, region.scale.y}, region.offset}; }

}  // namespace

void show_texel_density(Scene& scene) {
    if (scene.atlas_size == 0) throw Error{"the scene has no atlas: unwrap it first"};
    scene.lightmap_images = {checkerboard(scene.atlas_size)};
    for (Material& material : scene.materials)
        material = {.metallic = 0, .double_sided = material.double_sided, .unlit = true};
    for (Mesh& mesh : scene.meshes) {
        for (Primitive& primitive : mesh.primitives) primitive.colors.clear();
    }
    for (Node& node : scene.nodes) {
        node.lightmaps.assign(node.atlas.size(), std::nullopt);
        for (size_t i = 0; i < node.atlas.size(); ++i) {
            if (!node.atlas[i]) continue;
            const std::vector<AtlasRegion>& regions = node.atlas[i]->regions;
            node.lightmaps[i] = Lightmap{{.texcoord = node.atlas[i]->texcoord}};
            if (node.instances.empty()) node.lightmaps[i]->texture.transform = to_matrix(regions.at(0));
            for (size_t k = 0; k < node.instances.size(); ++k) {
                node.instances[k] = {node.instances[k].transform, to_matrix(regions.at(k))};
            }
        }
    }
}

}  // namespace sconce
