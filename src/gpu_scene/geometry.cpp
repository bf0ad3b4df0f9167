#include "gpu_scene/geometry.hpp"

#include <glm/common.hpp>
#include <glm/exponential.hpp>
#include <glm/packing.hpp>

#include "gpu/resources.hpp"

namespace sconce::gpu_scene {
namespace {

constexpr size_t page_bytes = 128 << 20;

}  // namespace

uint32_t pack_direction(glm::vec3 direction) {
    const float size = std::abs(direction.x) + std::abs(direction.y) + std::abs(direction.z);
    const glm::vec2 p = size > 0 ? glm::vec2{direction} / size : glm::vec2{0};
    const glm::vec2 folded{std::copysign(1 - std::abs(p.y), p.x), std::copysign(1 - std::abs(p.x), p.y)};
    return glm::packSnorm2x16(direction.z < 0 ? folded : p);
}

std::vector<Vertex> pack_vertices(const Primitive& primitive, std::span<const uint32_t> texcoords,
                                  uint32_t lightmap_texcoord) {
    const auto uv = [&](uint32_t set, size_t vertex) {
        const bool exists = set < primitive.texcoords.size() && !primitive.texcoords[set].empty();
        return exists ? primitive.texcoords[set][vertex] : glm::vec2{0};
    };
    const uint32_t first_set = texcoords.empty() ? 0 : texcoords.front();
    const uint32_t second_set = texcoords.empty() ? 0 : texcoords.back();

    std::vector<Vertex> vertices(primitive.positions.size());
    for (size_t i = 0; i < vertices.size(); ++i) {
        const glm::vec4 color = primitive.colors.empty() ? glm::vec4{1} : glm::max(primitive.colors[i], 0.0f);
        vertices[i] = {
            .position = primitive.positions[i],
            .normal = primitive.normals.empty() ? 0 : pack_direction(primitive.normals[i]),
            .uvs = {uv(first_set, i), uv(second_set, i)},
            .lightmap_uv = uv(lightmap_texcoord, i),
            .tangent = primitive.tangents.empty() ? 0 : glm::packSnorm4x8(primitive.tangents[i]),
            .color = glm::packUnorm4x8({glm::sqrt(glm::vec3{color}), color.a}),
        };
    }
    return vertices;
}

GeometryRange GeometryPool::add(std::span<const Vertex> vertices, std::span<const uint32_t> indices) {
    if ((vertices_.size() + vertices.size()) * sizeof(Vertex) > page_bytes ||
        (indices_.size() + indices.size()) * sizeof(uint32_t) > page_bytes) {
        flush();
    }
    const GeometryRange range{uint32_t(pages_.size()), uint32_t(vertices_.size()), uint32_t(indices_.size()),
                              uint32_t(indices.size())};
    vertices_.insert(vertices_.end(), vertices.begin(), vertices.end());
    indices_.insert(indices_.end(), indices.begin(), indices.end());
    return range;
}

void GeometryPool::flush() {
    if (indices_.empty()) return;
    pages_.push_back({
        gpu::create_filled_buffer(*context_, "a primitive's vertices", std::exchange(vertices_, {}),
                                  WGPUBufferUsage_Vertex | WGPUBufferUsage_Storage),
        gpu::create_filled_buffer(*context_, "a primitive's indices", std::exchange(indices_, {}),
                                  WGPUBufferUsage_Index | WGPUBufferUsage_Storage),
    });
}

}  // namespace sconce::gpu_scene
