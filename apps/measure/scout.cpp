#include "scout.hpp"

#include <glm/geometric.hpp>

#include <cmath>
#include <numbers>

#include "camera.hpp"

namespace sconce::measure {
namespace {

constexpr uint32_t scouting_stream = 100;
constexpr int walks = 3;
constexpr int turns = 5;
constexpr float middle_grey = 0.18f;

struct Sight {
    Setup setup;
    double interest = 0;
};

/// Shots need a perspective lens. With no far plane, depth is the near plane's distance over the surface's.
Viewpoint with_plain_lens(Viewpoint viewpoint) {
    viewpoint.lens = {.vertical_fov = viewpoint.lens.vertical_fov,
                      .near_plane = std::max(viewpoint.lens.near_plane, 1e-6f)};
    return viewpoint;
}

Sight look(Renderer& renderer, const Viewpoint& viewpoint) {
    renderer.reset_history();
    renderer.draw({.camera = cli::camera_of(viewpoint, scouting_size), .input = scouting_size});
    const Image depth = renderer.read(RenderBuffer::depth), color = renderer.read(RenderBuffer::color);

    std::vector<double> distances;
    double stops = 0, contrast = 0, lit = 0;
    for (size_t i = 1; i < depth.pixels.size(); ++i) {
        const float light = luminance(color.pixels[i]), neighbour = luminance(color.pixels[i - 1]);
        if (depth.pixels[i].r > 0) distances.push_back(viewpoint.lens.near_plane / depth.pixels[i].r);
        if (!(light > 0)) continue;
        ++lit;
        stops += std::log2(light / renderer.targets().pre_exposure);
        contrast += std::abs(light - neighbour) / (light + neighbour);
    }
    if (distances.empty() || lit == 0) return {{viewpoint}};
    std::ranges::sort(distances);
    const Setup setup{viewpoint, distances[distances.size() / 2], distances[distances.size() / 50],
                      middle_grey * float(std::exp2(-stops / lit))};
    return {setup, contrast * double(distances.size()) * std::sqrt(setup.clearance)};
}

std::vector<Viewpoint> starting_points(const Scene& scene) {
    const Pose pose = pose_at(scene, 0);
    std::vector<Viewpoint> points{default_viewpoint(scene, pose, scouting_size)};
    for (const Node& node : scene.nodes) {
        if (node.camera > 0u) points.push_back(named_viewpoint(scene, pose, std::to_string(*node.camera)));
    }
    return points;
}

Viewpoint turned(Viewpoint viewpoint, Random& random) {
    const double yaw = random.between(-std::numbers::pi, std::numbers::pi), rise = random.between(-0.45, 0.3);
    const glm::dvec3 eye{viewpoint.world[3]};
    viewpoint.world = look_at(eye, eye + glm::dvec3{std::sin(yaw), rise, std::cos(yaw)}, 1).world;
    return viewpoint;
}

/// Forwards, by a part of the distance that a narrow lens shows to be free.
Viewpoint walked(Renderer& renderer, Viewpoint viewpoint, Random& random) {
    Viewpoint narrow = viewpoint;
    narrow.lens.vertical_fov = 0.15f;
    const Sight ahead = look(renderer, narrow);
    const double share = random.between(0.1, 0.6);
    if (ahead.interest > 0) viewpoint.world[3] -= viewpoint.world[2] * share * ahead.setup.clearance;
    return viewpoint;
}

}  // namespace

Setup scout(Renderer& renderer, const Scene& scene, uint32_t seed) {
    const std::vector<Viewpoint> starts = starting_points(scene);
    if (seed == 0) return look(renderer, with_plain_lens(starts[0])).setup;

    Random random{seed, scouting_stream};
    Viewpoint place = with_plain_lens(starts[size_t(random.between(0, double(starts.size())))]);
    place.lens.vertical_fov = float(random.between(0.7, 1.25));
    place = walked(renderer, place, random);
    Sight best = look(renderer, place);
    best.interest /= 3;  // the fallback, for a lone object that every turn loses
    for (int walk = 1; walk < walks; ++walk) place = walked(renderer, turned(place, random), random);
    for (int turn = 0; turn < turns; ++turn) {
        const Sight sight = look(renderer, turned(place, random));
        if (sight.interest > best.interest) best = sight;
    }
    best.setup.exposure *= float(std::exp2(random.between(-1, 1.5)));
    return best.setup;
}

}  // namespace sconce::measure
