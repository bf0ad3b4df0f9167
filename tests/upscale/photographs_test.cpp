#include <sconce/io.hpp>

#include "spatial/trial.hpp"
#include "support/data.hpp"
#include "support/gpu.hpp"

namespace sconce::test {
namespace {

ON_BOTH_DEVICES(Photographs);

TEST_P(Photographs, UpscaleBetterThanWithPlainEasuAndRcas) {
    SKIP_WITHOUT_DATA();
    for (const auto& [name, ratio] : {std::pair{"kodim05.png", 1.5f}, {"kodim19.png", 2.0f}, {"kodim23.png", 3.0f}}) {
        const auto trial = harness::try_spatial_upscaler(gpu, read_image(data_path("images") / name), ratio);
        EXPECT_GT(trial.plain.psnr, 27) << name;
        EXPECT_GT(trial.ours.psnr, trial.plain.psnr) << name;
        EXPECT_GT(trial.ours.ssim, trial.plain.ssim) << name;
    }
}

}  // namespace
}  // namespace sconce::test
