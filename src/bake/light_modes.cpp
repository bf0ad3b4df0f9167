#include "bake/light_modes.hpp"

#include <glm/geometric.hpp>

#include <algorithm>

namespace sconce::baking {
namespace {

/// Each light that stays real-time costs a shadow map and its share of every pixel.
constexpr size_t most_real_time = 4;

struct Candidate {
    LightMode* mode;
    double strength;
};

/// The light that it pours into a scene of that size, in lumens over 4 pi.
double strength_of(const Light& light, double scene_radius) {
    const double intensity = luminance(light.color) * light.intensity;
    if (light.type == LightType::directional) return intensity * scene_radius * scene_radius / 4;
    if (light.type == LightType::point) return intensity;
    return intensity * (1 - std::cos((light.inner_cone_angle + light.outer_cone_angle) / 2)) / 2;
}

/// Such a surface shows no real-time light.
bool has_unlit_lightmaps(const Scene& scene) {
    return std::ranges::any_of(scene.nodes, [&](const Node& node) {
        const auto is_unlit = [&](const Primitive& primitive) { return scene.materials[primitive.material].unlit; };
        return node.mesh && node.settings.role == MeshRole::lightmapped &&
               std::ranges::any_of(scene.meshes[*node.mesh].primitives, is_unlit);
    });
}

}  // namespace

void choose_light_modes(Scene& scene, LightMode wanted) {
    if (wanted == LightMode::automatic && has_unlit_lightmaps(scene)) wanted = LightMode::baked;
    const double radius = glm::length(bounds(scene, rest_pose(scene)).extent()) / 2;
    const std::vector<bool> moving = moving_nodes(scene);
    std::vector<Candidate> candidates;
    scene.baked->sun_mode = wanted == LightMode::automatic ? LightMode::indirect : wanted;
    for (Index i = 0; i < scene.nodes.size(); ++i) {
        Node& node = scene.nodes[i];
        if (!node.light) continue;
        node.baked_mode = node.settings.mode;
        if (node.baked_mode == LightMode::automatic) node.baked_mode = moving[i] ? LightMode::realtime : wanted;
        if (node.baked_mode != LightMode::automatic) continue;
        candidates.push_back({&node.baked_mode, strength_of(scene.lights[*node.light], radius)});
    }

    // Lights of about the same strength are treated alike, or a few in a row of downlights would stand out.
    std::ranges::stable_sort(candidates, std::greater{}, &Candidate::strength);
    const double limit = candidates.size() > most_real_time ? 1.05 * candidates[most_real_time].strength : -1;
    for (const Candidate& light : candidates) {
        *light.mode = light.strength > limit ? LightMode::indirect : LightMode::baked;
    }
}

}  // namespace sconce::baking
