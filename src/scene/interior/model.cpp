#include "scene/interior/model.hpp"

#include <glm/ext/matrix_transform.hpp>

#include <cmath>

namespace sconce::interior {
namespace {

constexpr vec3 lamp_color{1, 0.66f, 0.36f};
constexpr float faintest_lux = 0.6f;  // where a lamp's range ends
constexpr float loop_seconds = 24;

Index add_node(Scene& scene, Node node) {
    scene.nodes.push_back(std::move(node));
    return Index(scene.nodes.size() - 1);
}

}  // namespace

mat4 at(vec3 position, float yaw_degrees) {
    return glm::rotate(glm::translate(mat4{1}, position), glm::radians(yaw_degrees), {0, 1, 0});
}
mat4 pitched(float degrees) { return glm::rotate(mat4{1}, glm::radians(degrees), {1, 0, 0}); }
mat4 rolled(float degrees) { return glm::rotate(mat4{1}, glm::radians(degrees), {0, 0, 1}); }
mat4 scaled(float factor) { return glm::scale(mat4{1}, vec3{factor}); }

Model& Model::add(Finish finish, const Primitive& shape, const mat4& place) {
    Primitive& all = shapes_[finish];
    all.material = Index(finish);
    all.texcoords.resize(1);
    for (const uint32_t index : shape.indices) all.indices.push_back(uint32_t(all.positions.size()) + index);
    for (const vec3 position : shape.positions) all.positions.emplace_back(place * glm::vec4{position, 1});
    for (const vec3 normal : shape.normals) all.normals.push_back(glm::normalize(glm::mat3{place} * normal));
    all.texcoords[0].insert(all.texcoords[0].end(), shape.texcoords[0].begin(), shape.texcoords[0].end());
    return *this;
}

Model& Model::add(const Model& part, const mat4& place) {
    for (const auto& [finish, shape] : part.shapes_) add(finish, shape, place);
    for (const Lamp& lamp : part.lamps_) add_lamp(place * glm::vec4{lamp.position, 1}, lamp.candela);
    return *this;
}

Model& Model::add_lamp(vec3 position, float candela) {
    lamps_.push_back({position, candela});
    return *this;
}

Model& Model::without_lightmap() {
    role_ = MeshRole::occluder;
    return *this;
}

Model Model::take(Finish finish) {
    Model taken;
    taken.shapes_.insert(shapes_.extract(finish));
    return taken;
}

Index Model::place(Scene& scene, const std::string& name, const std::vector<mat4>& places,
                   std::optional<Index> parent) const {
    Mesh& mesh = scene.meshes.emplace_back(Mesh{.name = name});
    for (const auto& [finish, shape] : shapes_) {
        Primitive& primitive = mesh.primitives.emplace_back(shape);
        if (const auto& map = scene.materials[shape.material].normal_texture) generate_tangents(primitive, *map);
    }
    Index node = 0;
    for (const mat4& matrix : places) {
        node =
            add_node(scene, {.name = name, .parent = parent, .matrix = matrix, .mesh = Index(scene.meshes.size() - 1)});
        scene.nodes[node].settings.role = role_;
        for (const Lamp& lamp : lamps_) {
            add_node(scene, {.parent = node, .matrix = at(lamp.position), .light = Index(scene.lights.size())});
            scene.lights.push_back({.name = name,
                                    .color = lamp_color,
                                    .intensity = lamp.candela,
                                    .range = std::sqrt(lamp.candela / faintest_lux)});
        }
    }
    return node;
}

void spin(Scene& scene, Index node, int turns) {
    Channel channel{.node = node, .property = AnimatedProperty::rotation};
    const int quarters = 4 * std::abs(turns);
    for (int key = 0; key <= quarters; ++key) {
        const float t = float(key) / float(quarters), half_angle = pi * t * float(turns);
        channel.times.push_back(t * loop_seconds);
        channel.values.insert(channel.values.end(), {0, std::sin(half_angle), 0, std::cos(half_angle)});
    }
    scene.animations.resize(1);
    scene.animations[0].channels.push_back(std::move(channel));
}

}  // namespace sconce::interior
