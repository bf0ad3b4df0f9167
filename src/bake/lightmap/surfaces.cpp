#include "bake/lightmap/surfaces.hpp"

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <algorithm>

#include "trace/placement.hpp"
#include "unwrap/scene/contents.hpp"

namespace sconce::baking {
namespace {

/// Turns normals as the inverse transpose does, but for their length and sign, and exists for a flattened node too.
glm::dmat3 cofactors(const glm::dmat3& m) {
    return {glm::cross(m[1], m[2]), glm::cross(m[2], m[0]), glm::cross(m[0], m[1])};
}

void morph(Primitive& primitive, std::span<const float> weights) {
    const auto add = [](std::vector<glm::vec3>& values, const std::vector<glm::vec3>& offsets, float weight) {
        for (size_t i = 0; i < std::min(values.size(), offsets.size()); ++i) values[i] += weight * offsets[i];
    };
    for (size_t i = 0; i < std::min(weights.size(), primitive.targets.size()); ++i) {
        add(primitive.positions, primitive.targets[i].positions, weights[i]);
        add(primitive.normals, primitive.targets[i].normals, weights[i]);
    }
}

void skin(Primitive& primitive, std::span<const glm::dmat4> joints, glm::dvec3 origin) {
    for (size_t i = 0; i < primitive.joints.size(); ++i) {
        glm::dmat4 matrix{0};
        for (int slot = 0; slot < 4; ++slot) {
            const double weight = primitive.weights[i][slot];
            if (weight > 0) matrix += weight * joints[primitive.joints[i][slot]];
        }
        const glm::dvec4 position = matrix * glm::dvec4{primitive.positions[i], 1};
        primitive.positions[i] = glm::dvec3{position} / position.w - origin;
        if (!primitive.normals.empty()) primitive.normals[i] = glm::dmat3{matrix} * glm::dvec3{primitive.normals[i]};
    }
}

/// A node that deforms gets a lightmap only if its role asks for one. If it is skinned, the result is in scene space.
std::shared_ptr<const Primitive> in_pose(const Primitive& primitive, const Scene& scene, const Pose& pose, Index node,
                                         glm::dvec3 origin) {
    const std::optional<Index> skin_index = scene.nodes[node].skin;
    if (!skin_index && primitive.targets.empty()) return {std::shared_ptr<void>{}, &primitive};
    auto posed = std::make_shared<Primitive>(primitive);
    morph(*posed, pose.morph_weights[node]);
    if (skin_index) skin(*posed, joint_matrices(scene.skins[*skin_index], pose), origin);
    return posed;
}

}  // namespace

AtlasSurface::AtlasSurface(std::shared_ptr<const Primitive> primitive, const glm::dmat4& to_scene, uint32_t texcoord,
                           AtlasRegion region, uint32_t page_size, bool double_sided)
    : primitive_(std::move(primitive)),
      coordinates_(primitive_->texcoords[texcoord]),
      to_scene_(to_scene),
      normal_matrix_(cofactors(to_scene)),
      handedness_(glm::determinant(glm::dmat3{to_scene}) < 0 ? -1 : 1),
      offset_(glm::dvec2{region.offset} * double(page_size)),
      scale_(glm::dvec2{region.scale} * double(page_size)),
      page_(region.page),
      double_sided_(double_sided) {}

AtlasTriangle AtlasSurface::triangle(size_t index) const {
    const uint32_t* vertices = &primitive_->indices[3 * index];
    AtlasTriangle result{};
    for (int i = 0; i < 3; ++i) {
        result.positions[i] = to_scene_ * glm::dvec4{primitive_->positions[vertices[i]], 1};
        result.texels[i] = texel(vertices[i]);
    }
    const auto& [a, b, c] = result.positions;
    const glm::dvec3 across = glm::cross(b - a, c - a) * handedness_;
    result.area = glm::length(across) / 2;
    if (result.area == 0) return result;
    result.face_normal = across / (2 * result.area);

    for (int i = 0; i < 3; ++i) {
        result.normals[i] = result.face_normal;
        if (primitive_->normals.empty()) continue;
        const glm::dvec3 normal = normal_matrix_ * glm::dvec3{primitive_->normals[vertices[i]]} * handedness_;
        if (glm::dot(normal, across) > 0) result.normals[i] = glm::normalize(normal);
    }
    return result;
}

std::vector<bool> lightmapped_nodes(const Scene& scene) {
    const std::vector<MeshRole> roles = mesh_roles(scene);
    std::vector<bool> lightmapped(roles.size());
    for (Index n = 0; n < roles.size(); ++n) {
        const Node& node = scene.nodes[n];
        if (!node.mesh || roles[n] != MeshRole::lightmapped) continue;
        for (Index p = 0; p < scene.meshes[*node.mesh].primitives.size(); ++p) {
            if (!trace::is_backdrop(scene, node, p)) lightmapped[n] = true;
        }
    }
    return lightmapped;
}

std::vector<AtlasSurface> atlas_surfaces(const Scene& scene, const Pose& pose, const std::vector<bool>& lightmapped,
                                         glm::dvec3 origin) {
    std::vector<AtlasSurface> surfaces;
    for (Index n = 0; n < scene.nodes.size(); ++n) {
        const Node& node = scene.nodes[n];
        if (!lightmapped[n] || !node.mesh) continue;
        std::vector<glm::dmat4> copies = unwrapping::copies_of(scene, pose, n);
        for (glm::dmat4& copy : copies) {
            copy[3] -= glm::dvec4{origin, 0};
            if (node.skin) copy = glm::dmat4{1};
        }
        const std::vector<Primitive>& primitives = scene.meshes[*node.mesh].primitives;
        for (size_t p = 0; p < std::min(primitives.size(), node.atlas.size()); ++p) {
            const std::optional<AtlasBinding>& binding = node.atlas[p];
            if (!binding || !unwrapping::has_triangles(primitives[p]) || trace::is_backdrop(scene, node, p)) continue;
            if (!unwrapping::has_texcoord(primitives[p], binding->texcoord)) continue;
            const auto posed = in_pose(primitives[p], scene, pose, n, origin);
            for (size_t i = 0; i < std::min(copies.size(), binding->regions.size()); ++i) {
                surfaces.emplace_back(posed, copies[i], binding->texcoord, binding->regions[i], scene.atlas_size,
                                      scene.materials[posed->material].double_sided);
            }
        }
    }
    return surfaces;
}

}  // namespace sconce::baking
