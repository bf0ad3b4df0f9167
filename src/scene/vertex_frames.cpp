// Normals and tangents for files that have none. Tangents are weighted and split as in Mikkelsen, "Simulation of
// Wrinkled Surfaces Revisited" (2008), which glTF asks for; vertices that the file keeps apart are not welded.
#include <sconce/scene.hpp>

#include <glm/geometric.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace sconce {
namespace {

/// In doubles, so that neither tiny nor huge triangles lose their direction.
glm::vec3 unit_or(glm::dvec3 vector, glm::vec3 fallback) {
    const double length = glm::length(vector);
    return length > 0 && std::isfinite(length) ? glm::vec3{vector / length} : fallback;
}

template <typename T>
void gather(std::vector<T>& values, const std::vector<uint32_t>& sources) {
    if (values.empty()) return;
    std::vector<T> gathered(sources.size());
    for (size_t i = 0; i < sources.size(); ++i) gathered[i] = values[sources[i]];
    values = std::move(gathered);
}

/// Makes vertex i a copy of the former vertex `sources[i]`.
void gather_vertices(Primitive& primitive, const std::vector<uint32_t>& sources) {
    const auto gather_all = [&](auto&... lists) { (gather(lists, sources), ...); };
    gather_all(primitive.positions, primitive.normals, primitive.tangents, primitive.colors, primitive.joints,
               primitive.weights);
    for (auto& set : primitive.texcoords) gather_all(set);
    for (MorphTarget& target : primitive.targets) gather_all(target.positions, target.normals, target.tangents);
}

/// For each of `positions`, three to a triangle, the normal of its face.
std::vector<glm::vec3> face_normals(const std::vector<glm::vec3>& positions) {
    std::vector<glm::vec3> normals(positions.size());
    for (size_t i = 0; i + 2 < positions.size(); i += 3) {
        const glm::dvec3 first = positions[i];
        const glm::dvec3 area = glm::cross(glm::dvec3{positions[i + 1]} - first, glm::dvec3{positions[i + 2]} - first);
        std::fill_n(&normals[i], 3, unit_or(area, {0, 1, 0}));
    }
    return normals;
}

glm::vec3 direction_in_plane(glm::dvec3 vector, glm::dvec3 normal) {
    return unit_or(vector - normal * glm::dot(vector, normal), glm::vec3{0});
}

glm::vec3 any_perpendicular(glm::vec3 normal) {
    return direction_in_plane(std::abs(normal.x) < 0.7f ? glm::dvec3{1, 0, 0} : glm::dvec3{0, 0, 1}, normal);
}

/// A triangle's share of the tangent at each corner, weighted by the corner's angle. w is the handedness, or 0 where
/// the map has no area.
std::array<glm::vec4, 3> corner_tangents(const Primitive& primitive, const uint32_t* corners, const TextureSlot& map) {
    std::array<glm::vec4, 3> tangents{};
    if (map.texcoord >= primitive.texcoords.size() || primitive.texcoords[map.texcoord].empty()) return tangents;
    const auto edge = [&](int from, int to) {
        return glm::dvec3{primitive.positions[corners[to % 3]]} - glm::dvec3{primitive.positions[corners[from]]};
    };
    const auto uv_edge = [&](int to) -> glm::dvec2 {
        const std::vector<glm::vec2>& uvs = primitive.texcoords[map.texcoord];
        return map.transform * glm::vec3{uvs[corners[to]] - uvs[corners[0]], 0};
    };
    const glm::dvec2 uv1 = uv_edge(1);
    const glm::dvec2 uv2 = uv_edge(2);
    const double area = uv1.x * uv2.y - uv1.y * uv2.x;
    if (area == 0) return tangents;
    const glm::dvec3 along_u = (edge(0, 1) * uv2.y - edge(0, 2) * uv1.y) / area;
    const glm::dvec3 along_v = (edge(0, 2) * uv1.x - edge(0, 1) * uv2.x) / area;

    for (int i = 0; i < 3; ++i) {
        const glm::dvec3 normal = primitive.normals[corners[i]];
        const float cosine =
            glm::dot(direction_in_plane(edge(i, i + 1), normal), direction_in_plane(edge(i, i + 2), normal));
        // A normal map's green points up the image, which is against v.
        const float handedness = glm::dot(glm::cross(normal, along_u), along_v) > 0 ? -1 : 1;
        tangents[i] = {direction_in_plane(along_u, normal) * std::acos(std::clamp(cosine, -1.0f, 1.0f)), handedness};
    }
    return tangents;
}

}  // namespace

void generate_flat_normals(Primitive& primitive) {
    if (primitive.topology != Topology::triangles) return;
    gather_vertices(primitive, primitive.indices);
    std::iota(primitive.indices.begin(), primitive.indices.end(), 0);
    primitive.normals = face_normals(primitive.positions);

    for (MorphTarget& target : primitive.targets) {
        std::vector<glm::vec3> moved = target.positions;
        for (size_t i = 0; i < moved.size(); ++i) moved[i] += primitive.positions[i];
        target.normals = face_normals(moved);
        for (size_t i = 0; i < moved.size(); ++i) target.normals[i] -= primitive.normals[i];
    }
}

void generate_tangents(Primitive& primitive, const TextureSlot& normal_map) {
    if (primitive.topology != Topology::triangles) return;
    const size_t vertex_count = primitive.positions.size();
    if (primitive.normals.size() != vertex_count) throw Error{"tangents need normals: generate those first"};

    std::vector<glm::vec4> sums(vertex_count, glm::vec4{0});
    std::vector<uint32_t> sources(vertex_count);
    std::iota(sources.begin(), sources.end(), 0);
    std::vector<uint32_t> mirrored_copy = sources;
    for (size_t first = 0; first + 2 < primitive.indices.size(); first += 3) {
        uint32_t* corner = &primitive.indices[first];
        for (const glm::vec4& tangent : corner_tangents(primitive, corner, normal_map)) {
            uint32_t& vertex = *corner++;
            if (tangent.w == 0) continue;
            if (sums[vertex].w == -tangent.w) {
                if (mirrored_copy[vertex] == vertex) {
                    mirrored_copy[vertex] = sources.size();
                    sources.push_back(vertex);
                    sums.emplace_back(0);
                }
                vertex = mirrored_copy[vertex];
            }
            sums[vertex] = {glm::vec3{sums[vertex] + tangent}, tangent.w};
        }
    }

    if (sources.size() > vertex_count) gather_vertices(primitive, sources);
    for (size_t i = 0; i < sums.size(); ++i) {
        sums[i] = {unit_or(glm::vec3{sums[i]}, any_perpendicular(primitive.normals[i])), sums[i].w < 0 ? -1 : 1};
    }
    primitive.tangents = std::move(sums);
}

}  // namespace sconce
