// Vertices and indices, packed into few buffers.
#pragma once

#include <sconce/scene.hpp>

#include "gpu/handle.hpp"

namespace sconce::gpu_scene {

/// PackedVertex in geometry.wgsl, which describes the fields.
struct Vertex {
    glm::vec3 position;
    uint32_t normal;
    glm::vec4 uvs;
    glm::vec2 lightmap_uv;
    uint32_t tangent;
    uint32_t color;
};
static_assert(sizeof(Vertex) == 48);

/// As snorm16x2, for `from_octahedral` in packing.wgsl.
uint32_t pack_direction(glm::vec3 direction);

/// `texcoords` are the sets for `Vertex::uvs`. A set that the primitive lacks reads (0, 0).
std::vector<Vertex> pack_vertices(const Primitive& primitive, std::span<const uint32_t> texcoords,
                                  uint32_t lightmap_texcoord);

/// Where one primitive lies in a GeometryPool.
struct GeometryRange {
    uint32_t page = 0;
    uint32_t first_vertex = 0;
    uint32_t first_index = 0;
    uint32_t index_count = 0;
};

/// Pages that each fit one storage binding, unless a single primitive is larger.
class GeometryPool {
public:
    struct Page {
        gpu::Buffer vertices;
        gpu::Buffer indices;
    };

    explicit GeometryPool(const Context& context) : context_(&context) {}

    GeometryRange add(std::span<const Vertex> vertices, std::span<const uint32_t> indices);
    /// Uploads what has been added, and starts a new page.
    void flush();
    [[nodiscard]] const Page& page(uint32_t index) const { return pages_[index]; }

private:
    const Context* context_;
    std::vector<Page> pages_;
    std::vector<Vertex> vertices_;
    std::vector<uint32_t> indices_;
};

}  // namespace sconce::gpu_scene
