#include <sconce/scene.hpp>

#include <glm/common.hpp>

namespace sconce {
namespace {

glm::vec3 morphed_position(const Primitive& primitive, size_t vertex, const std::vector<float>& weights) {
    glm::vec3 position = primitive.positions[vertex];
    for (size_t i = 0; i < primitive.targets.size() && i < weights.size(); ++i) {
        const std::vector<glm::vec3>& offsets = primitive.targets[i].positions;
        if (!offsets.empty()) position += weights[i] * offsets[vertex];
    }
    return position;
}

Bounds morphed_bounds(const Mesh& mesh, const std::vector<float>& weights) {
    Bounds box;
    for (const Primitive& primitive : mesh.primitives) {
        for (size_t i = 0; i < primitive.positions.size(); ++i) box.add(morphed_position(primitive, i, weights));
    }
    return box;
}

/// A skinned vertex lies between the places that its joints would each take it to.
Bounds skinned_bounds(const Mesh& mesh, const std::vector<float>& weights, const std::vector<glm::dmat4>& joints) {
    std::vector<Bounds> influenced(joints.size());
    for (const Primitive& primitive : mesh.primitives) {
        for (size_t i = 0; i < primitive.joints.size(); ++i) {
            const glm::vec3 position = morphed_position(primitive, i, weights);
            for (int slot = 0; slot < 4; ++slot) {
                if (primitive.weights[i][slot] > 0) influenced[primitive.joints[i][slot]].add(position);
            }
        }
    }
    Bounds box;
    for (size_t joint = 0; joint < joints.size(); ++joint) box.add(influenced[joint].transformed(joints[joint]));
    return box;
}

Bounds placed_bounds(const Bounds& local, const Node& node, const glm::dmat4& world) {
    if (node.instances.empty()) return local.transformed(world);
    Bounds box;
    for (const Instance& instance : node.instances) box.add(local.transformed(world * glm::dmat4{instance.transform}));
    return box;
}

}  // namespace

void Bounds::add(glm::dvec3 point) {
    min = glm::min(min, point);
    max = glm::max(max, point);
}

void Bounds::add(const Bounds& other) {
    min = glm::min(min, other.min);
    max = glm::max(max, other.max);
}

Bounds Bounds::transformed(const glm::dmat4& matrix) const {
    if (empty()) return {};
    const glm::dvec3 middle = matrix * glm::dvec4{center(), 1};
    glm::dvec3 reach{0};
    for (int axis = 0; axis < 3; ++axis) reach += glm::abs(glm::dvec3{matrix[axis]}) * (extent()[axis] / 2);
    return {middle - reach, middle + reach};
}

Bounds bounds(const Primitive& primitive) {
    Bounds box;
    for (const glm::vec3& position : primitive.positions) box.add(position);
    return box;
}

std::vector<Bounds> node_bounds(const Scene& scene, const Pose& pose) {
    std::vector<Bounds> rigid(scene.meshes.size());
    for (size_t i = 0; i < rigid.size(); ++i) rigid[i] = morphed_bounds(scene.meshes[i], {});

    std::vector<Bounds> boxes(scene.nodes.size());
    for (size_t i = 0; i < boxes.size(); ++i) {
        const Node& node = scene.nodes[i];
        if (!node.mesh) continue;
        const Mesh& mesh = scene.meshes[*node.mesh];
        const std::vector<float>& weights = pose.morph_weights[i];
        if (node.skin) {
            boxes[i] = skinned_bounds(mesh, weights, joint_matrices(scene.skins[*node.skin], pose));
        } else {
            const Bounds local = weights.empty() ? rigid[*node.mesh] : morphed_bounds(mesh, weights);
            boxes[i] = placed_bounds(local, node, pose.world[i]);
        }
    }
    return boxes;
}

Bounds bounds(const Scene& scene, const Pose& pose) {
    Bounds all;
    for (const Bounds& box : node_bounds(scene, pose)) all.add(box);
    return all;
}

}  // namespace sconce
