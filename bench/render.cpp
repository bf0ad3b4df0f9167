// Whole frames of the renderer, with the camera turning and animations playing.
#include <chrono>

#include "bench.hpp"
#include "camera.hpp"
#include "scene/interior/model.hpp"
#include "stage.hpp"

namespace sconce::bench {
namespace {

using Clock = std::chrono::steady_clock;

constexpr Size preview{640, 360};

double seconds_since(Clock::time_point start) { return std::chrono::duration<double>(Clock::now() - start).count(); }

/// Boxes on a floor, each a node of its own, with lamps spread evenly among them.
Scene field_of_boxes(int boxes, int lamps) {
    using namespace interior;
    constexpr float width = 60;
    const auto grid = [](int count, float height) {
        const int side = int(std::ceil(std::sqrt(count)));
        std::vector<mat4> places(count);
        for (int i = 0; i < count; ++i) {
            const vec2 spot = width * ((vec2{i % side, i / side} + 0.5f) / float(side) - 0.5f);
            places[i] = at({spot.x, height, spot.y}, float(37 * i));
        }
        return places;
    };
    Scene scene;
    add_finishes(scene);
    Model{}.add(Finish::parquet, canvas(vec2{width}), pitched(-90)).place(scene, "floor");
    Model{}.add(Finish::walnut, box({-0.15f, 0, -0.15f}, {0.15f, 0.8f, 0.15f})).place(scene, "box", grid(boxes, 0));
    Model{}
        .add(Finish::bulb, sphere(0.05f, 6), at({0, 0.1f, 0}))
        .add_lamp({}, 10)
        .place(scene, "lamp", grid(lamps, 1.5f));
    scene.nodes.push_back({.matrix = look_at({0, 4, width / 2}, {}, 1).world, .camera = 0});
    scene.cameras.resize(1);
    return scene;
}

void time_scene(measure::Run& run, const Options& options, const std::string& name, const Scene& scene, Size output) {
    Renderer renderer{
        run.context(), scene, {.output = output, .max_input = full_hd, .sun = measure::sun_for(scene, 0)}};
    const measure::Shot shot{
        {default_viewpoint(scene, pose_at(scene, 0), output)}, measure::Motion::yaw, output, options.frames, 0};
    std::vector<double> recording_seconds;
    const auto record = [&](WGPUCommandEncoder encoder, size_t index) {
        const auto start = Clock::now();
        renderer.encode(encoder, {.camera = shot.frame(index).camera, .time_seconds = double(index) / 60});
        recording_seconds.push_back(seconds_since(start));
    };
    report(run, name, time_frames(run.context(), options, {record, 1}));
    run.add({name + "/cpu", 1000 * cli::median(recording_seconds), "ms"});
}

void time_first_frame(measure::Run& run, const std::string& name, const std::filesystem::path& path) {
    const auto start = Clock::now();
    const Scene scene = measure::open_scene(path);
    const Viewpoint viewpoint = default_viewpoint(scene, pose_at(scene, 0), preview);
    Renderer{run.context(), scene, {.output = preview}}.draw({cli::camera_of(viewpoint, preview)});
    run.add({name, seconds_since(start), "s"});
}

}  // namespace

void render(measure::Run& run, const Options& options) {
    for (const std::filesystem::path& path : measure::find_scenes(options.scene)) {
        const std::string prefix = "render/" + measure::scene_name(path);
        if (const auto name = prefix + "/first-frame"; run.wants(name)) time_first_frame(run, name, path);
        for (const auto& [suffix, output] : {std::pair{"/1080p-native", full_hd}, std::pair{"/1080p-4k", ultra_hd}}) {
            if (run.wants(prefix + suffix))
                time_scene(run, options, prefix + suffix, measure::open_scene(path), output);
        }
    }
    if (const char* name = "render/nodes-10000"; run.wants(name))
        time_scene(run, options, name, field_of_boxes(10'000, 0), full_hd);
    if (const char* name = "render/lights-500"; run.wants(name))
        time_scene(run, options, name, field_of_boxes(1000, 500), full_hd);
}

}  // namespace sconce::bench
