// The ray tracer alone, and whole bakes.
#include <sconce/bake.hpp>

#include <fmt/format.h>
#include <glm/gtc/type_ptr.hpp>

#include <chrono>

#include "bench.hpp"
#include "bench/shaders.hpp"
#include "gpu/commands.hpp"
#include "gpu/kernel.hpp"
#include "gpu/readback.hpp"
#include "setting.hpp"
#include "stage.hpp"
#include "trace/traced_scene.hpp"

namespace sconce::bench {
namespace {

// As in bounce.wgsl.
struct BounceParams {
    glm::mat4 to_scene;
    glm::vec3 eye;
    float clearance;
    Size size;
};
struct BouncePixel {
    glm::vec3 position;
    uint32_t rays;
    glm::vec4 normal;
};

/// Of several runs after a first, which compiles the shaders.
double median_seconds(const Options& options, const std::function<void()>& work) {
    std::vector<double> seconds;
    work();
    while (seconds.size() < std::min(options.frames, 5u)) {
        const auto start = std::chrono::steady_clock::now();
        work();
        seconds.push_back(std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
    }
    return cli::median(seconds);
}

void time_bounces(measure::Run& run, const Options& options, const std::string& name, const Scene& scene,
                  const Camera& camera) {
    Context& context = run.context();
    std::vector<std::string> notices;
    const trace::TracedScene traced{context, scene, {}, notices};
    glm::dmat4 from_view = glm::inverse(glm::make_mat4(camera.view.values.data()));
    from_view[3] -= glm::dvec4{traced.origin(), 0};
    const BounceParams params{from_view * glm::inverse(glm::make_mat4(camera.projection.values.data())), from_view[3],
                              float(1e-5 * glm::length(bounds(scene, rest_pose(scene)).extent())), full_hd};
    const gpu::Buffer pixels = gpu::create_buffer(context, "pixels", full_hd.area() * sizeof(BouncePixel),
                                                  WGPUBufferUsage_Storage | WGPUBufferUsage_CopySrc);
    gpu::Kernel primary{context, "primary", shaders::bounce, "primary"};
    gpu::Kernel bounce{context, "bounce", shaders::bounce, "bounce"};
    const auto record = [&](gpu::Kernel& kernel, WGPUCommandEncoder encoder) {
        kernel.dispatch(encoder, {.params = params,
                                  .bindings = {{"pixels", pixels.get()}},
                                  .more_bindings = traced.bindings(),
                                  .groups = gpu::groups_covering(full_hd, {8, 8})});
    };
    gpu::submit(context, [&](WGPUCommandEncoder encoder) { record(primary, encoder); });
    const double ms =
        time_frames(context, options, {[&](WGPUCommandEncoder encoder, size_t) { record(bounce, encoder); }, 4})
            .total();
    double rays = 0;
    for (const BouncePixel& pixel : gpu::read<BouncePixel>(context, pixels.get())) rays += pixel.rays & 0xff;
    run.add({name, rays / ms / 1000, "Mrays/s", {}, fmt::format("{:.2f} million rays", rays / 1e6)});
}

}  // namespace

void trace(measure::Run& run, const Options& options) {
    for (const std::filesystem::path& path : measure::find_scenes(options.scene)) {
        const std::string prefix = "trace/" + measure::scene_name(path);
        const bool wants_bounces = run.wants(prefix + "/bounce");
        const bool wants_build = run.wants(prefix + "/build");
        if (!wants_bounces && !wants_build) continue;
        const Scene scene = measure::open_scene(path);
        if (wants_bounces)
            time_bounces(run, options, prefix + "/bounce", scene, measure::setting_of(path, scene, full_hd).camera);
        if (!wants_build) continue;
        const auto build = [&] {
            std::vector<std::string> notices;
            const trace::TracedScene traced{run.context(), scene, {}, notices};
            gpu::wait(run.context());
        };
        run.add({prefix + "/build", median_seconds(options, build), "s", {}, "tree, textures and lights"});
    }
}

void bake(measure::Run& run, const Options& options) {
    for (const std::filesystem::path& path : measure::find_scenes(options.scene)) {
        const bool is_cornell = measure::scene_name(path) == "cornell_box";
        const std::string name = is_cornell ? "bake/cornell" : "bake/" + measure::scene_name(path) + "/lightmap-512";
        if (!run.wants(name)) continue;
        const Scene scene = measure::open_scene(path);
        const BakeOptions settings{.atlas = {.atlas = 512},
                                   .environment = measure::setting_of(path, scene, full_hd).environment,
                                   .probe_grid = false,
                                   .reflection_probes = false};
        run.add({name, median_seconds(options, [&] { sconce::bake(run.context(), scene, settings); }), "s",
                 is_cornell ? std::optional{0.1} : std::nullopt, "from unwrapping to the denoised map"});
    }
}

}  // namespace sconce::bench
