#include "audit.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <array>
#include <map>
#include <numeric>

namespace sconce::test {
namespace {

constexpr double rounding = 2e-3;  // texels

struct Placed {
    std::array<glm::dvec2, 3> corners;  ///< in texels
    uint32_t page;
    size_t chart;
    glm::dvec2 low = glm::min(glm::min(corners[0], corners[1]), corners[2]);
    glm::dvec2 high = glm::max(glm::max(corners[0], corners[1]), corners[2]);
};

/// Whether some axis shows the two at least `gap` apart, measured as the larger of the distances along x and y.
bool apart(const Placed& a, const Placed& b, double gap) {
    const glm::dvec2 between = glm::max(a.low - b.high, b.low - a.high);
    if (std::max(between.x, between.y) >= gap - rounding) return true;
    for (const auto& [own, other] : {std::pair{&a, &b}, std::pair{&b, &a}}) {
        for (size_t k = 0; k < 3; ++k) {
            const glm::dvec2 side = own->corners[(k + 1) % 3] - own->corners[k];
            const auto beyond = [&](glm::dvec2 point) {
                const double outward = glm::dot(point - own->corners[k], {side.y, -side.x});
                return outward >= (gap - rounding) * (std::abs(side.x) + std::abs(side.y));
            };
            if (std::ranges::all_of(other->corners, beyond)) return true;
        }
    }
    return false;
}

std::string find_collision(const std::vector<Placed>& triangles, uint32_t size, uint32_t pages, double padding) {
    const double cell = std::max(2.0, size * std::sqrt(4.0 * pages / static_cast<double>(triangles.size())));
    const auto index = [&](double position) { return static_cast<size_t>((position + padding + 1) / cell); };
    const size_t across = index(size + padding + 1) + 1;
    std::vector<std::vector<const Placed*>> cells(pages * across * across);
    for (const Placed& triangle : triangles) {
        for (size_t y = index(triangle.low.y - padding); y <= index(triangle.high.y + padding); ++y) {
            for (size_t x = index(triangle.low.x - padding); x <= index(triangle.high.x + padding); ++x) {
                std::vector<const Placed*>& others = cells[(triangle.page * across + y) * across + x];
                for (const Placed* other : others) {
                    const bool same_chart = other->chart == triangle.chart;
                    if (apart(triangle, *other, same_chart ? 0 : 2 * padding)) continue;
                    return apart(triangle, *other, 0) ? "two charts are too near" : "two triangles overlap";
                }
                others.push_back(&triangle);
            }
        }
    }
    return "";
}

/// For each vertex, one that stands for all that are joined to it by triangles or by equal coordinates.
std::vector<size_t> find_charts(const UnwrappedPiece& piece) {
    std::map<std::pair<float, float>, size_t> first;
    std::vector<size_t> parents;
    parents.reserve(piece.coordinates.size());
    for (const glm::vec2 uv : piece.coordinates)
        parents.push_back(first.try_emplace({uv.x, uv.y}, parents.size()).first->second);
    const auto root = [&](size_t i) {
        while (parents[i] != i) i = parents[i] = parents[parents[i]];
        return i;
    };
    for (size_t i = 0; i < piece.indices.size(); ++i) parents[root(piece.indices[i])] = root(piece.indices[i - i % 3]);
    for (size_t i = 0; i < parents.size(); ++i) parents[i] = root(i);
    return parents;
}

bool keeps_the_triangles(const UnwrapMesh& mesh, const std::vector<UnwrappedPiece>& pieces) {
    std::vector<std::array<uint32_t, 4>> before, after;
    for (uint32_t surface = 0; surface < mesh.surfaces.size(); ++surface) {
        const std::span indices = mesh.surfaces[surface].indices;
        for (size_t i = 0; i < indices.size(); i += 3)
            before.push_back({surface, indices[i], indices[i + 1], indices[i + 2]});
    }
    for (const UnwrappedPiece& piece : pieces) {
        const auto source = [&](size_t i) { return piece.source_vertices.at(piece.indices[i]); };
        for (size_t i = 0; i < piece.indices.size(); i += 3)
            after.push_back({piece.surface, source(i), source(i + 1), source(i + 2)});
    }
    if (pieces.size() > mesh.surfaces.size()) {  // a surface that spans pages loses its order
        std::ranges::sort(before);
        std::ranges::sort(after);
    }
    return before == after;
}

struct Auditor {
    const Atlas& atlas;
    Audit result;
    std::vector<Placed> triangles;
    double world_area = 0;
    double texel_area = 0;
    double squared_stretch = 0;
    size_t vertices = 0;

    void add(const std::array<glm::dvec3, 3>& face, const Placed& placed) {
        if (!(std::min(placed.low.x, placed.low.y) >= 0 && std::max(placed.high.x, placed.high.y) <= atlas.size) ||
            placed.page >= atlas.pages) {
            result.fault = "a triangle is off its page";
            return;
        }
        const glm::dvec2 u = placed.corners[1] - placed.corners[0];
        const glm::dvec2 v = placed.corners[2] - placed.corners[0];
        const double determinant = u.x * v.y - u.y * v.x;
        if (determinant < -rounding * glm::length(placed.high - placed.low)) result.fault = "a triangle is flipped";
        result.collapsed += determinant <= 0;
        if (determinant <= 0) return;
        triangles.push_back(placed);

        const glm::dvec3 dx = ((face[1] - face[0]) * v.y - (face[2] - face[0]) * u.y) / determinant;
        const glm::dvec3 dy = ((face[2] - face[0]) * u.x - (face[1] - face[0]) * v.x) / determinant;
        const double mean = (glm::dot(dx, dx) + glm::dot(dy, dy)) / 2;
        const double spread = std::hypot(glm::dot(dx, dx) - mean, glm::dot(dx, dy));
        Audit::Density& density = result.densities.back();
        density = {std::min(density.least, 1 / std::sqrt(mean + spread)),
                   std::max(density.most, 1 / std::sqrt(mean - spread))};
        const double area = glm::length(glm::cross(face[1] - face[0], face[2] - face[0])) / 2;
        world_area += area;
        texel_area += determinant / 2;
        squared_stretch += area * mean;
    }

    void add(const UnwrapMesh& mesh, const UnwrappedPiece& piece) {
        const std::vector<size_t> charts = find_charts(piece);
        for (size_t instance = 0; instance < mesh.instances.size(); ++instance, vertices += charts.size()) {
            const AtlasRegion& region = piece.regions.at(instance);
            for (size_t i = 0; i < piece.indices.size(); i += 3) {
                std::array<glm::dvec3, 3> face;
                std::array<glm::dvec2, 3> corners;
                for (size_t k = 0; k < 3; ++k) {
                    const uint32_t vertex = piece.indices[i + k];
                    const glm::vec3 position = mesh.surfaces[piece.surface].positions[piece.source_vertices[vertex]];
                    face[k] = mesh.instances[instance].transform * glm::dvec4{position, 1};
                    corners[k] =
                        glm::dvec2{region.offset} + glm::dvec2{region.scale} * glm::dvec2{piece.coordinates[vertex]};
                    corners[k] *= atlas.size;
                }
                add(face, {corners, region.page, vertices + charts[piece.indices[i]]});
            }
        }
    }
};

}  // namespace

Audit audit(const std::vector<UnwrapMesh>& meshes, const Atlas& atlas, double padding) {
    Auditor auditor{atlas};
    Audit& result = auditor.result;
    for (size_t i = 0; i < meshes.size(); ++i) {
        if (!keeps_the_triangles(meshes[i], atlas.meshes.at(i))) return {.fault = "the triangles have changed"};
        result.densities.emplace_back();
        for (const UnwrappedPiece& piece : atlas.meshes[i]) auditor.add(meshes[i], piece);
    }
    if (auditor.triangles.empty()) return result;
    if (result.fault.empty()) result.fault = find_collision(auditor.triangles, atlas.size, atlas.pages, padding);
    std::vector<bool> seen(auditor.vertices);
    for (const Placed& triangle : auditor.triangles) seen[triangle.chart] = true;
    result.charts = std::ranges::count(seen, true);
    result.utilization = auditor.texel_area / atlas.size / atlas.size / atlas.pages;
    result.stretch = std::sqrt(auditor.squared_stretch * auditor.texel_area) / auditor.world_area;
    return result;
}

}  // namespace sconce::test
