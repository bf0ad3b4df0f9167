#include "bake/lightmap/borders.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>

#include "bake/lightmap/surfaces.hpp"

namespace sconce::baking {
namespace {

/// By its ends on the page, so that it does not matter whether the triangles share their vertices.
struct Edge {
    std::pair<uint64_t, uint64_t> ends;
    size_t corner;  ///< where it starts, among the primitive's indices

    auto operator<=>(const Edge&) const = default;
};

uint64_t key_of(glm::dvec2 texel) {
    const glm::ivec2 fixed = glm::clamp(texel, -1.0, 16385.0) * 65536.0;
    return uint64_t{uint32_t(fixed.x)} << 32 | uint32_t(fixed.y);
}

std::vector<Edge> sorted_edges(const AtlasSurface& surface) {
    const std::vector<uint32_t>& indices = surface.primitive().indices;
    std::vector<Edge> edges;
    edges.reserve(indices.size());
    for (size_t first = 0; first + 2 < indices.size(); first += 3) {
        std::array<uint64_t, 3> keys{};
        for (size_t i = 0; i < 3; ++i) keys[i] = key_of(surface.texel(indices[first + i]));
        if (keys[0] == keys[1] || keys[1] == keys[2] || keys[2] == keys[0]) continue;
        for (size_t i = 0; i < 3; ++i) edges.push_back({std::minmax(keys[i], keys[(i + 1) % 3]), first + i});
    }
    std::ranges::sort(edges);
    return edges;
}

}  // namespace

std::vector<BorderEdge> borders_of(const AtlasSurface& surface) {
    const std::vector<Edge> edges = sorted_edges(surface);
    std::vector<BorderEdge> borders;
    for (size_t i = 0; i < edges.size(); ++i) {
        if (i > 0 && edges[i - 1].ends == edges[i].ends) continue;
        if (i + 1 < edges.size() && edges[i + 1].ends == edges[i].ends) continue;
        const AtlasTriangle triangle = surface.triangle(edges[i].corner / 3);
        if (triangle.area == 0) continue;
        const size_t from = edges[i].corner % 3;
        const size_t to = (from + 1) % 3;
        const glm::dvec3 along = triangle.positions[to] - triangle.positions[from];
        const glm::dvec3 beyond = triangle.positions[(from + 2) % 3] - triangle.positions[from];
        borders.push_back({.positions = {triangle.positions[from], triangle.positions[to]},
                           .normals = {triangle.normals[from], triangle.normals[to]},
                           .texels = {triangle.texels[from], triangle.texels[to]},
                           .inward = glm::normalize(glm::cross(glm::cross(along, beyond), along)),
                           .page = uint16_t(surface.page()),
                           .double_sided = surface.double_sided()});
    }
    return borders;
}

}  // namespace sconce::baking
