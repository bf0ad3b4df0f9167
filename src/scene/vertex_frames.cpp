// Normals and tangents for files that have none. Tangents are weighted and split as in Mikkelsen, "Simulation of
// Wrinkled Surfaces Revisited" (2008), which glTF asks for.
#include <sconce/scene.hpp>

#include <glm/geometric.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numeric>
#include <string_view>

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

/// For each vertex, the first with the same position, normal and coordinates. Tangents then do not depend on how a
/// file, or unwrapping, has split the vertices.
std::vector<uint32_t> weld(const Primitive& primitive, const std::vector<glm::vec2>& uvs) {
    struct Key {
        glm::vec3 position;
        glm::vec3 normal;
        glm::vec2 uv;
        bool operator==(const Key&) const = default;
    };
    const auto key_of = [&](size_t i) {  // Adding 0 turns -0 into 0, which has other bits.
        return Key{primitive.positions[i] + 0.0f, primitive.normals[i] + 0.0f,
                   uvs.empty() ? glm::vec2{0} : uvs[i] + 0.0f};
    };
    constexpr uint32_t vacant = ~0u;
    std::vector<uint32_t> welded(primitive.positions.size());
    std::vector<uint32_t> table(std::bit_ceil(2 * welded.size()), vacant);
    const size_t mask = table.size() - 1;
    for (uint32_t i = 0; i < welded.size(); ++i) {
        const Key key = key_of(i);
        size_t slot = std::hash<std::string_view>{}({reinterpret_cast<const char*>(&key), sizeof key}) & mask;
        while (table[slot] != vacant && key_of(table[slot]) != key) slot = (slot + 1) & mask;
        if (table[slot] == vacant) table[slot] = i;
        welded[i] = table[slot];
    }
    return welded;
}

/// A triangle's share of the tangent at each corner, weighted by the corner's angle. w is the handedness, or 0 where
/// the map has no area.
std::array<glm::vec4, 3> corner_tangents(const Primitive& primitive, const uint32_t* corners,
                                         const std::vector<glm::vec2>& uvs, const glm::mat3x2& transform) {
    std::array<glm::vec4, 3> tangents{};
    if (uvs.empty()) return tangents;
    const auto edge = [&](int from, int to) {
        return glm::dvec3{primitive.positions[corners[to % 3]]} - glm::dvec3{primitive.positions[corners[from]]};
    };
    const auto uv_edge = [&](int to) -> glm::dvec2 {
        return transform * glm::vec3{uvs[corners[to]] - uvs[corners[0]], 0};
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

void gather_vertices(Primitive& primitive, const std::vector<uint32_t>& sources) {
    const auto gather_all = [&](auto&... lists) { (gather(lists, sources), ...); };
    gather_all(primitive.positions, primitive.normals, primitive.tangents, primitive.colors, primitive.joints,
               primitive.weights);
    for (auto& set : primitive.texcoords) gather_all(set);
    for (MorphTarget& target : primitive.targets) gather_all(target.positions, target.normals, target.tangents);
}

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
    const std::vector<glm::vec2> no_uvs;
    const auto& uvs =
        normal_map.texcoord < primitive.texcoords.size() ? primitive.texcoords[normal_map.texcoord] : no_uvs;
    const std::vector<uint32_t> welded = weld(primitive, uvs);

    // One sum for each welded vertex and handedness.
    std::vector<glm::vec3> sums(2 * vertex_count, glm::vec3{0});
    const auto sum_of = [&](uint32_t vertex, float handedness) -> glm::vec3& {
        return sums[2 * size_t{welded[vertex]} + (handedness < 0 ? 1 : 0)];
    };
    std::vector<float> handedness(vertex_count, 0);
    std::vector<uint32_t> sources(vertex_count);
    std::iota(sources.begin(), sources.end(), 0);
    std::vector<uint32_t> mirrored_copy = sources;
    for (size_t first = 0; first + 2 < primitive.indices.size(); first += 3) {
        uint32_t* corner = &primitive.indices[first];
        for (const glm::vec4& tangent : corner_tangents(primitive, corner, uvs, normal_map.transform)) {
            uint32_t& vertex = *corner++;
            if (tangent.w == 0) continue;
            sum_of(vertex, tangent.w) += glm::vec3{tangent};
            if (handedness[vertex] == 0) handedness[vertex] = tangent.w;
            if (handedness[vertex] == tangent.w) continue;
            if (mirrored_copy[vertex] == vertex) {
                mirrored_copy[vertex] = sources.size();
                sources.push_back(vertex);
                handedness.push_back(tangent.w);
            }
            vertex = mirrored_copy[vertex];
        }
    }

    if (sources.size() > vertex_count) gather_vertices(primitive, sources);
    primitive.tangents.resize(sources.size());
    for (size_t i = 0; i < sources.size(); ++i) {
        const glm::vec3 direction = unit_or(sum_of(sources[i], handedness[i]), any_perpendicular(primitive.normals[i]));
        primitive.tangents[i] = {direction, handedness[i] < 0 ? -1 : 1};
    }
}

}  // namespace sconce
