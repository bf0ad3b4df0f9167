// Lightmaps against a path-traced bake with many samples and no denoising, texel by texel.
#include <sconce/bake.hpp>

#include <fmt/format.h>

#include "harness.hpp"
#include "setting.hpp"
#include "stage.hpp"

namespace sconce::harness {
namespace {

/// In one row: the texels that triangles touch, on the front of each page.
Image covered_texels(const BakeResult& baked, const BakeResult& mask) {
    Image texels;
    for (uint32_t page = 0; page < mask.atlas.pages; ++page) {
        const std::vector<glm::vec4>& coverage = mask.scene.lightmap_images.at(page).pixels;
        for (size_t i = 0; i < coverage.size(); ++i) {
            if (coverage[i].a == 1) texels.pixels.push_back(baked.scene.lightmap_images[page].pixels[i]);
        }
    }
    texels.size = {uint32_t(texels.pixels.size()), 1};
    return texels;
}

}  // namespace

void lightmaps(measure::Run& run, const Options& options) {
    constexpr uint32_t paths_per_sample = 16;  // a picture's error is averaged in blocks, and a lightmap's is not
    for (const std::filesystem::path& path : measure::find_scenes(options.scene)) {
        const std::string name = "lightmap/" + measure::scene_name(path);
        if (!run.wants(name)) continue;
        const Scene scene = measure::open_scene(path);
        BakeOptions settings{.atlas = {.atlas = 512},
                             .environment = measure::setting_of(path, scene, options.size).environment,
                             .probe_grid = false,
                             .reflection_probes = false};
        const BakeResult baked = bake(run.context(), scene, settings);
        settings.samples = paths_per_sample * options.samples;
        settings.solver = path_solver();
        settings.denoise = false;
        const BakeResult expected = bake(run.context(), scene, settings);
        const double error = relative_error(covered_texels(baked, expected), covered_texels(expected, expected), 1);
        run.add({name,
                 100 * error,
                 "%",
                 {},
                 fmt::format("against {} paths a texel, whose noise counts too", *settings.samples)});
    }
}

}  // namespace sconce::harness
