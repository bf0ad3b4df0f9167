#include "stage.hpp"

#include <sconce/interior.hpp>
#include <sconce/io.hpp>

#include "props.hpp"
#include "scout.hpp"
#include "suite.hpp"

namespace sconce::measure {
namespace {

constexpr uint32_t sun_stream = 300;

}  // namespace

std::optional<Sun> sun_for(const Scene& scene, uint32_t seed) {
    if (!scene.lights.empty()) return std::nullopt;
    Random random{seed, sun_stream};
    return Sun{.direction = {float(random.between(-0.6, 0.6)), 1, float(random.between(-0.4, 0.4))}, .lux = 10};
}

Stage::Stage(Context& context, Scene scene, Size largest, uint32_t seed)
    : context_{context},
      scene_{std::move(scene)},
      seed_{seed},
      options_{.output = largest, .upscaler = Upscaler::none} {
    options_.sun = sun_for(scene_, seed);
    setup_ = scout(renderer_.emplace(context_, scene_, options_), scene_, seed);
}

void Stage::add_props() {
    renderer_.reset();
    measure::add_props(scene_, setup_, seed_);
    renderer_.emplace(context_, scene_, options_);
}

TemporalInputs upscaler_inputs(const RenderTargets& targets) {
    return {.color = targets.color,
            .geometry = {targets.depth, targets.motion, targets.camera},
            .reactive = targets.reactive,
            .jitter = targets.jitter};
}

std::vector<std::filesystem::path> find_scenes(const std::filesystem::path& path) {
    return is_directory(path) ? find_files(path, "glTF file", is_gltf_path) : std::vector{path};
}

std::string scene_name(const std::filesystem::path& path) { return path.empty() ? "interior" : path.stem().string(); }

Scene open_scene(const std::filesystem::path& path) { return path.empty() ? interior_scene() : load_scene(path); }

}  // namespace sconce::measure
