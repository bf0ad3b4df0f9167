// The spatial upscaler on photographs, beside plain EASU and RCAS.
#include <fmt/format.h>
#include <sconce/io.hpp>

#include "harness.hpp"
#include "trial.hpp"

namespace sconce::harness {

void upscale_photographs(measure::Run& run, const Options& options) {
    if (options.photos.empty()) return;
    const auto is_image = [](const std::filesystem::path& path) { return image_format_of(path).has_value(); };
    const std::vector paths = is_directory(options.photos) ? measure::find_files(options.photos, "image", is_image)
                                                           : std::vector{options.photos};
    for (const std::filesystem::path& path : paths) {
        for (const float ratio : {1.5f, 2.0f, 3.0f}) {
            const std::string name = fmt::format("upscale/spatial/{}/{}x", path.stem().string(), ratio);
            if (!run.wants(name)) continue;
            const Image photo = read_image(path);
            const SpatialTrial trial = try_spatial_upscaler(run.context(), photo, ratio);
            run.add({name + "/psnr", trial.ours.psnr, "dB"});
            run.add({name + "/plain-psnr", trial.plain.psnr, "dB"});
            run.add({name + "/ssim", trial.ours.ssim});
            run.add({name + "/plain-ssim", trial.plain.ssim});
            if (options.pictures.empty()) continue;
            write_image(options.pictures / (name + "-difference.png"), difference(trial.upscaled, photo));
        }
    }
}

}  // namespace sconce::harness
