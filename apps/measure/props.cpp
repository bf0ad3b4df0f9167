#include "props.hpp"

#include <sconce/interior.hpp>

#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/constants.hpp>

#include <cmath>
#include <map>

namespace sconce::measure {
namespace {

constexpr uint32_t props_stream = 200;
constexpr std::array mesh_names{"chair", "palm",         "chandelier",     "coffee table",
                                "sofa",  "spiral stair", "gallery picture"};
constexpr int keys = 240;
constexpr double loop_seconds = 8;

/// Copies meshes into a scene, with the materials and images that they use.
class Importer {
public:
    Importer(const Scene& from, Scene& to) : from_{from}, to_{to} {}

    Index mesh(const std::string& name) {
        const auto found = std::ranges::find(from_.meshes, name, &Mesh::name);
        if (found == from_.meshes.end()) throw Error{"the built-in interior has no " + name};
        for (Primitive& part : to_.meshes.emplace_back(*found).primitives) part.material = material(part.material);
        return Index(to_.meshes.size() - 1);
    }

private:
    Index material(Index index) {
        Material& copy = to_.materials.emplace_back(from_.materials[index]);
        for (auto* slot : {&copy.base_color_texture, &copy.metallic_roughness_texture, &copy.normal_texture}) {
            if (!*slot) continue;
            const auto [entry, is_new] = images_.emplace((*slot)->image, to_.images.size());
            if (is_new) to_.images.push_back(from_.images[entry->first]);
            (*slot)->image = entry->second;
        }
        return Index(to_.materials.size() - 1);
    }

    const Scene& from_;
    Scene& to_;
    std::map<Index, Index> images_;
};

/// A closed curve that fills `reach` about `center`, and a steady spin.
void fly(Animation& animation, Index node, glm::dvec3 center, glm::dvec3 reach, Random& random) {
    glm::dvec3 laps, phase, axis;
    for (int i = 0; i < 3; ++i) {
        laps[i] = std::floor(random.between(1, 4));
        phase[i] = random.between(0, glm::two_pi<double>());
        axis[i] = random.between(-1, 1);
    }
    const double spins = std::floor(random.between(1, 5));
    Channel path{node, AnimatedProperty::translation}, spin{node, AnimatedProperty::rotation};
    for (int key = 0; key <= keys; ++key) {
        const double angle = glm::two_pi<double>() * key / keys;
        const glm::vec3 point = center + reach * glm::sin(laps * angle + phase);
        const glm::vec4 turn{glm::normalize(axis) * std::sin((spins * angle + phase.x) / 2),
                             std::cos((spins * angle + phase.x) / 2)};
        path.times.push_back(float(loop_seconds * key / keys));
        path.values.insert(path.values.end(), {point.x, point.y, point.z});
        spin.values.insert(spin.values.end(), {turn.x, turn.y, turn.z, turn.w});
    }
    spin.times = path.times;
    animation.channels.insert(animation.channels.end(), {path, spin});
}

}  // namespace

void add_props(Scene& scene, const Setup& setup, uint32_t seed) {
    const Scene interior = interior_scene();
    Importer importer{interior, scene};
    Random random{seed, props_stream};
    Animation flight{.name = "props"};
    for (const char* name : mesh_names) {
        const Index mesh = importer.mesh(name);
        Bounds box;
        for (const Primitive& part : scene.meshes[mesh].primitives) box.add(bounds(part));
        const double depth = random.between(0.3, 0.6) * (setup.distance + setup.clearance) / 2;
        const double half_height = depth * std::tan(setup.viewpoint.lens.vertical_fov / 2);
        const double scale = random.between(0.7, 1.3) * half_height / glm::length(box.extent());

        const auto carrier = Index(scene.nodes.size());
        scene.nodes.push_back({.name = name, .matrix = setup.viewpoint.world});
        scene.nodes.push_back(
            {.parent = carrier, .transform = {-scale * box.center(), {1, 0, 0, 0}, glm::dvec3{scale}}, .mesh = mesh});
        fly(flight, carrier, {0, 0, -depth}, {1.4 * half_height, 0.7 * half_height, 0.2 * depth}, random);
    }
    scene.animations.push_back(std::move(flight));
}

}  // namespace sconce::measure
