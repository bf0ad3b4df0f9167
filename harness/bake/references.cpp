// The path tracer against another renderer's pictures.
#include <sconce/io.hpp>
#include <sconce/reference.hpp>

#include <fmt/format.h>

#include "harness.hpp"
#include "setting.hpp"
#include "stage.hpp"

namespace sconce::harness {

void references(measure::Run& run, const Options& options) {
    for (const std::filesystem::path& path : measure::find_scenes(options.scene)) {
        const std::string name = measure::scene_name(path);
        if (path.empty() || !run.wants("reference/" + name)) continue;
        const Scene scene = load_scene(path);
        const std::filesystem::path truth = measure::setting_of(path, scene, options.size).truth;
        if (truth.empty()) continue;

        const Image expected = read_image(truth);
        const measure::Setting setting = measure::setting_of(path, scene, expected.size);
        const Image traced = render_reference(run.context(), scene,
                                              {.size = expected.size,
                                               .camera = setting.camera,
                                               .samples = options.samples,
                                               .environment = setting.environment,
                                               .seed = options.seed});
        run.add({"reference/" + name, 100 * relative_error(traced, expected), "%", 5});
        if (!options.pictures.empty()) write_image(options.pictures / fmt::format("reference-{}.exr", name), traced);
    }
}

}  // namespace sconce::harness
