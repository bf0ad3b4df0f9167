#include "unwrap/scene/inspection.hpp"

#include "unwrap/scene/claims.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <map>
#include <numeric>

namespace sconce {

using namespace unwrapping;

namespace {

constexpr uint32_t largest_raster = 4096;  // a larger page is inspected at this size

/// Triangles are in one chart if they share a corner, both in space and in the atlas.
struct Charts {
    std::vector<uint32_t> of_vertex;
    uint32_t count = 0;

    Charts(const Primitive& primitive, const std::vector<glm::vec2>& coordinates);
};

Charts::Charts(const Primitive& primitive, const std::vector<glm::vec2>& coordinates) : of_vertex(coordinates.size()) {
    std::vector<std::pair<std::array<float, 5>, uint32_t>> sorted(coordinates.size());
    for (uint32_t i = 0; i < sorted.size(); ++i) {
        const glm::vec3 position = primitive.positions[i];
        sorted[i] = {{coordinates[i].x, coordinates[i].y, position.x, position.y, position.z}, i};
    }
    std::ranges::sort(sorted);
    std::vector<uint32_t> parents(sorted.size());
    for (size_t i = 0; i < sorted.size(); ++i) {
        const bool repeats = i > 0 && sorted[i].first == sorted[i - 1].first;
        parents[sorted[i].second] = repeats ? parents[sorted[i - 1].second] : sorted[i].second;
    }
    const auto root = [&](uint32_t vertex) {
        while (parents[vertex] != vertex) vertex = parents[vertex] = parents[parents[vertex]];
        return vertex;
    };

    std::vector<uint32_t> members;
    for (size_t i = 0; i < primitive.indices.size(); i += 3) {
        const uint32_t* corners = &primitive.indices[i];
        const glm::vec2 first = coordinates[corners[0]];
        if (coordinates[corners[1]] == first && coordinates[corners[2]] == first) continue;
        for (int k = 1; k < 3; ++k) parents[root(corners[k])] = root(corners[0]);
        members.push_back(corners[0]);
    }
    std::vector<uint32_t> numbers(parents.size());  // from 1
    for (const uint32_t vertex : members) {
        if (numbers[root(vertex)] == 0) numbers[root(vertex)] = ++count;
    }
    for (uint32_t vertex = 0; vertex < of_vertex.size(); ++vertex) of_vertex[vertex] = numbers[root(vertex)];
}

/// One instance of a primitive.
struct Copy {
    const Primitive* primitive;
    const std::vector<glm::vec2>* coordinates;
    const Charts* charts;
    glm::dmat3 to_world;
    AtlasRegion region;
};

/// Sums over triangles. In the atlas, the unit of length is a page's side.
struct Totals {
    double world_area = 0;
    double atlas_area = 0;
    double collapsed_area = 0;
    double squared_stretch = 0;

    /// Returns whether the triangle has area in the atlas.
    bool add(glm::dvec3 side, glm::dvec3 other_side, const Triangle& flat) {
        const glm::dvec2 u = flat[1] - flat[0];
        const glm::dvec2 v = flat[2] - flat[0];
        const double area = glm::length(glm::cross(side, other_side)) / 2;
        const double determinant = cross(u, v);
        (determinant == 0 ? collapsed_area : world_area) += area;
        if (determinant == 0) return false;
        const glm::dvec3 dx = (side * v.y - other_side * u.y) / determinant;
        const glm::dvec3 dy = (other_side * u.x - side * v.x) / determinant;
        atlas_area += std::abs(determinant) / 2;
        squared_stretch += area * (glm::dot(dx, dx) + glm::dot(dy, dy)) / 2;
        return true;
    }
};

void add_copy(const Copy& copy, uint32_t first_chart, Totals& totals, Claims& claims) {
    const std::vector<uint32_t>& indices = copy.primitive->indices;
    for (size_t i = 0; i < indices.size(); i += 3) {
        Triangle flat;
        std::array<glm::dvec3, 3> face;
        for (size_t k = 0; k < 3; ++k) {
            face[k] = copy.to_world * glm::dvec3{copy.primitive->positions[indices[i + k]]};
            flat[k] = glm::dvec2{copy.region.offset} +
                      glm::dvec2{copy.region.scale} * glm::dvec2{(*copy.coordinates)[indices[i + k]]};
        }
        if (totals.add(face[1] - face[0], face[2] - face[0], flat)) {
            claims.add(flat, first_chart + copy.charts->of_vertex[indices[i]]);
        }
    }
}

}  // namespace

AtlasInspection unwrapping::inspect(const Scene& scene, std::span<const NodeBindings> bindings, uint32_t size,
                                    uint32_t padding) {
    const Pose pose = rest_pose(scene);
    std::map<const std::vector<glm::vec2>*, Charts> charts;
    std::map<uint32_t, std::vector<Copy>> pages;
    for (Index node = 0; node < bindings.size(); ++node) {
        if (bindings[node].empty()) continue;
        const std::vector<glm::dmat4> transforms = copies_of(scene, pose, node);
        for (size_t i = 0; i < bindings[node].size(); ++i) {
            const std::optional<AtlasBinding>& binding = bindings[node][i];
            if (!binding) continue;
            const Primitive& primitive = scene.meshes[*scene.nodes[node].mesh].primitives[i];
            const std::vector<glm::vec2>& coordinates = primitive.texcoords.at(binding->texcoord);
            const Charts& own = charts.try_emplace(&coordinates, primitive, coordinates).first->second;
            for (size_t k = 0; k < transforms.size(); ++k) {
                const AtlasRegion& region = binding->regions.at(k);
                pages[region.page].push_back({&primitive, &coordinates, &own, transforms[k], region});
            }
        }
    }

    AtlasInspection result{{.size = size, .pages = static_cast<uint32_t>(pages.size())}};
    Totals totals;
    size_t claimed = 0;
    size_t contested = 0;
    for (const auto& [page, copies] : pages) {
        const uint32_t side = std::min(size, largest_raster);
        Claims claims{static_cast<int>(side), static_cast<double>(padding) * side / size};
        for (const Copy& copy : copies) {
            add_copy(copy, static_cast<uint32_t>(result.charts), totals, claims);
            result.charts += copy.charts->count;
        }
        result.overlaps |= claims.overlaps;
        claimed += claims.claimed;
        contested += claims.contested;
    }
    if (totals.collapsed_area > 0)
        result.collapsed = totals.collapsed_area / (totals.collapsed_area + totals.world_area);
    if (totals.world_area == 0) return result;
    result.utilization = totals.atlas_area / result.pages;
    result.texels_per_metre = size * std::sqrt(totals.atlas_area / totals.world_area);
    result.crowded = static_cast<double>(contested) / static_cast<double>(std::max<size_t>(claimed, 1));
    result.stretch = std::sqrt(totals.squared_stretch * totals.atlas_area) / totals.world_area;
    return result;
}

AtlasInspection inspect_atlas(const Scene& scene, uint32_t padding) {
    if (scene.atlas_size == 0) throw Error{"the scene has no atlas: unwrap it first"};
    std::vector<NodeBindings> bindings(scene.nodes.size());
    std::ranges::transform(scene.nodes, bindings.begin(), &Node::atlas);
    return inspect(scene, bindings, scene.atlas_size, padding);
}

}  // namespace sconce
