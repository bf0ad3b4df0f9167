// Reflection probes: a frame with 64 of them against one with none, loading them, and capturing them.
#include <sconce/reflection_capture.hpp>
#include <sconce/reflection_probe_set.hpp>

#include <chrono>

#include "bench.hpp"
#include "camera.hpp"
#include "gpu/readback.hpp"
#include "stage.hpp"

namespace sconce::bench {
namespace {

/// 4 by 4 by 4 probes that fill the scene, so that pixels near their borders mix several.
std::vector<ReflectionProbe> probes_filling(const Scene& scene, const Image& picture) {
    const Bounds whole = bounds(scene, rest_pose(scene));
    const glm::vec3 half = whole.extent() / 8.0;
    std::vector<ReflectionProbe> probes(64);
    for (size_t i = 0; i < probes.size(); ++i) {
        probes[i] = {.position = whole.min + whole.extent() * (glm::dvec3{i % 4, i / 4 % 4, i / 16} + 0.5) / 4.0,
                     .box = {-half, half},
                     .influence = {-half, half},
                     .blend_distance = half.y / 5,
                     .picture = picture};
    }
    return probes;
}

/// Of the second call, when shaders have been compiled.
double warm_milliseconds(const Context& context, const std::function<void()>& work) {
    std::chrono::duration<double, std::milli> taken{};
    for (int call = 0; call < 2; ++call) {
        const auto start = std::chrono::steady_clock::now();
        work();
        gpu::wait(context);
        taken = std::chrono::steady_clock::now() - start;
    }
    return taken.count();
}

}  // namespace

void reflections(measure::Run& run, const Options& options) {
    const bool wants_capture = run.wants("reflections/capture"), wants_load = run.wants("reflections/load"),
               wants_frames = run.wants("reflections/frame");
    if (!wants_capture && !wants_load && !wants_frames) return;
    Context& context = run.context();
    Scene scene = measure::open_scene({});
    const Viewpoint viewpoint = default_viewpoint(scene, rest_pose(scene), full_hd);

    ReflectionCapturer capturer{context, scene};
    ReflectionProbe probe{.position = viewpoint.world[3]};
    const double capture = warm_milliseconds(context, [&] { probe.picture = capturer.capture(probe); });
    if (wants_capture) run.add({"reflections/capture", capture, "ms", {}, "one probe, without lightmaps"});
    if (wants_load) {
        ReflectionProbeSet set{context, {&probe, 1}};
        run.add({"reflections/load", warm_milliseconds(context, [&] { set.update(0, probe); }), "ms", {}, "one probe"});
    }
    if (!wants_frames) return;

    scene.reflection_probes = probes_filling(scene, probe.picture);
    Renderer renderer{context, scene, {.output = full_hd}};
    const auto record = [&](WGPUCommandEncoder encoder, size_t index) {
        renderer.encode(encoder, {.camera = cli::camera_of(viewpoint, full_hd), .time_seconds = double(index) / 60});
    };
    for (const bool with_probes : {false, true}) {
        renderer.settings().features.reflection_probes = with_probes;
        run.add({with_probes ? "reflections/frame/64-probes" : "reflections/frame/no-probes",
                 time_frames(context, options, {record, 1}).total(), "ms"});
    }
}

}  // namespace sconce::bench
