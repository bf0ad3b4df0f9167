// A diffuse sphere wanders through a baked scene, lit by the probe grid, and is scored against the path tracer.
#include <sconce/bake.hpp>
#include <sconce/io.hpp>
#include <sconce/reference.hpp>

#include <random>

#include "camera.hpp"
#include "harness.hpp"
#include "lighting/probe_grid_points.hpp"
#include "scene/interior/shapes.hpp"
#include "scene/parts.hpp"
#include "stage.hpp"

namespace sconce::harness {
namespace {

constexpr int steps_a_radius = 20, steps_a_walk = 3000, stops_a_walk = 6;
/// In radii. Any nearer, the sphere darkens the surface that lights it, which no baked light can know.
constexpr double clearance = 2;
constexpr Size view_size{16, 16};

using Walk = std::vector<glm::dvec3>;

/// Tells where a sphere touches nothing, by the boxes of triangles.
class Obstacles {
public:
    Obstacles(const Scene& scene, const Pose& pose) {
        for (const Part& part : parts_of(scene, pose)) {
            std::vector<Bounds>& boxes = parts_.emplace_back(part.bounds, std::vector<Bounds>{}).second;
            if (!part.primitive) boxes.push_back(part.bounds);
            for (size_t i = 0; part.primitive && i < part.primitive->indices.size(); ++i) {
                if (i % 3 == 0) boxes.emplace_back();
                const glm::vec3 corner = part.primitive->positions[part.primitive->indices[i]];
                boxes.back().add(pose.world[part.node] * glm::dvec4{corner, 1});
            }
        }
    }

    [[nodiscard]] bool touch(glm::dvec3 center, double radius) const {
        const auto is_near = [&](const Bounds& box) {
            return glm::distance(center, glm::clamp(center, box.min, box.max)) < radius;
        };
        return std::ranges::any_of(
            parts_, [&](const auto& part) { return is_near(part.first) && std::ranges::any_of(part.second, is_near); });
    }

private:
    std::vector<std::pair<Bounds, std::vector<Bounds>>> parts_;
};

glm::dvec3 any_direction(std::mt19937& random) {
    std::normal_distribution<double> normal;
    return glm::normalize(glm::dvec3{normal(random), 0.6 * normal(random), normal(random)});
}

/// Straight ahead from a viewpoint, and off in a new direction at each obstacle.
Walk walk_from(const Viewpoint& start, const Obstacles& obstacles, const Bounds& limits, double radius,
               std::mt19937& random) {
    Walk walk;
    glm::dvec3 position{start.world[3]}, direction{-start.world[2]};
    for (int tries = 0; walk.size() < steps_a_walk && tries < 4 * steps_a_walk; ++tries) {
        const glm::dvec3 next = position + direction * (radius / steps_a_radius);
        if (obstacles.touch(next, clearance * radius) || glm::clamp(next, limits.min, limits.max) != next) {
            if (walk.empty()) position = next;  // a camera may stand nearer to a wall
            if (!walk.empty()) direction = any_direction(random);
        } else {
            walk.push_back(position = next);
        }
    }
    return walk;
}

/// The most that the light on the sphere changes in one step, over that light.
double largest_step(Context& context, const Scene& scene, const Walk& walk, double radius) {
    std::vector<lighting::SurfacePoint> points;
    for (const glm::dvec3& center : walk) {
        for (int side = 0; side < 6; ++side) {
            glm::dvec3 normal{0};
            normal[side / 2] = side % 2 == 0 ? 1 : -1;
            points.push_back({center + radius * normal, normal});
        }
    }
    const std::vector<glm::vec4> light = lighting::sample_probe_grids(context, scene.probe_grids, points);
    double largest = 0;
    for (size_t step = 1; step < walk.size(); ++step) {
        double change = 0, sum = 1e-30;
        for (size_t i = 6 * step; i < 6 * step + 6; ++i) {
            change += std::abs(luminance(light[i]) - luminance(light[i - 6]));
            sum += luminance(light[i]);
        }
        largest = std::max(largest, change / sum);
    }
    return largest;
}

/// It is at stop i after i microseconds, in which nothing else moves far.
void add_sphere(Scene& scene, const Walk& stops, double radius) {
    Primitive ball = interior::sphere(1, 48);
    ball.material = Index(scene.materials.size());
    scene.materials.push_back({.base_color = {0.8f, 0.8f, 0.8f, 1}, .metallic = 0, .specular = 0});
    Channel channel{.node = Index(scene.nodes.size()), .interpolation = Interpolation::step};
    for (const glm::vec3 stop : stops) {
        channel.times.push_back(1e-6f * float(channel.times.size()));
        channel.values.insert(channel.values.end(), {stop.x, stop.y, stop.z});
    }
    scene.nodes.push_back({.transform = {.scale = glm::dvec3{radius}}, .mesh = Index(scene.meshes.size())});
    scene.meshes.push_back({.primitives = {std::move(ball)}});
    scene.animations.push_back({.channels = {std::move(channel)}});
}

/// The sphere fills the picture.
Camera close_up(glm::dvec3 center, double radius, glm::dvec3 side) {
    Viewpoint viewpoint = look_at(center + 1.08 * radius * side, center, 1);
    viewpoint.lens = {.orthographic = true,
                      .half_extent = glm::vec2{float(0.7 * radius)},
                      .near_plane = float(0.01 * radius),
                      .far_plane = float(2 * radius)};
    return cli::camera_of(viewpoint, view_size);
}

std::vector<double> errors_at(Context& context, Scene scene, Walk stops, double radius, const Options& options) {
    const size_t count = stops.size();
    stops.push_back(stops.back());  // an animation starts again at its last key
    add_sphere(scene, stops, radius);
    Renderer renderer{context, scene, {.output = view_size, .upscaler = Upscaler::none, .shadow_atlas_size = 1024}};
    std::mt19937 random{options.seed};
    std::vector<double> errors;
    for (size_t i = 0; i < count; ++i) {
        const Camera camera = close_up(stops[i], radius, any_direction(random));
        const double time = 1e-6 * (double(i) + 0.5);
        renderer.reset_history();
        renderer.draw({.camera = camera, .time_seconds = time});
        const Image reference = render_reference(
            context, scene,
            {.size = view_size, .camera = camera, .samples = 8 * options.samples, .time_seconds = time});
        errors.push_back(100 * relative_error(renderer.read_radiance(), reference));
    }
    return errors;
}

void score(measure::Run& run, const Options& options, const std::string& name, const Scene& source) {
    const Scene scene =
        source.probe_grids.empty() ? bake(run.context(), source, {.reflection_probes = false}).scene : source;
    const Pose pose = pose_at(scene, 0);
    const Obstacles obstacles{scene, pose};
    const ProbeGrid& grid = scene.probe_grids.at(0);
    const Bounds limits = Bounds{glm::dvec3{1}, glm::dvec3{grid.size} - 1.0}.transformed(grid.to_world);
    const double radius = 0.035 * limits.extent().y;

    std::mt19937 random{options.seed};
    Walk stops;
    double largest = 0;
    for (size_t camera = 0; camera < std::max<size_t>(scene.cameras.size(), 1); ++camera) {
        const Viewpoint start = camera == 0 ? default_viewpoint(scene, pose, options.size)
                                            : named_viewpoint(scene, pose, std::to_string(camera));
        const Walk walk = walk_from(start, obstacles, limits, radius, random);
        if (walk.empty()) continue;
        largest = std::max(largest, largest_step(run.context(), scene, walk, radius));
        for (size_t stop = 0; stop < stops_a_walk; ++stop)
            stops.push_back(walk[(2 * stop + 1) * walk.size() / (2 * stops_a_walk)]);
    }
    if (stops.empty()) return;
    const std::vector<double> errors = errors_at(run.context(), scene, stops, radius, options);
    const double mean = std::accumulate(errors.begin(), errors.end(), 0.0) / double(errors.size());
    run.add({name + "/mean", mean, "%", {}, std::to_string(errors.size()) + " places"});
    run.add({name + "/worst", std::ranges::max(errors), "%", 10});
    run.add({name + "/step", 100 * largest, "%", {}, "the largest change in a twentieth of its radius"});
}

}  // namespace

void probe_grid(measure::Run& run, const Options& options) {
    for (const std::filesystem::path& path : measure::find_scenes(options.scene)) {
        const std::string name = "probes/sphere/" + measure::scene_name(path);
        if (run.wants(name)) score(run, options, name, measure::open_scene(path));
    }
}

}  // namespace sconce::harness
