#include <sconce/moments.hpp>

#include <cmath>

#include "support/gpu.hpp"

namespace sconce::test {
namespace {

ON_BOTH_DEVICES(TwoMoments);

void measure(Context& gpu, Moments& moments, const TextureRef& source, MomentsOf scalar = MomentsOf::luma) {
    gpu::submit(gpu, [&](WGPUCommandEncoder encoder) { moments.encode(encoder, source, scalar); });
}

TEST_P(TwoMoments, ReduceColourToTheChosenScalar) {
    const gpu::Texture source = paint(gpu, {3, 2}, [](int, int) { return Rgba{1000, -200, 40, 7}; });
    Moments moments{gpu, {8, 8}};
    for (const auto& [scalar, x] : {std::pair{MomentsOf::luma, 72.448}, {MomentsOf::ycocg_y, 160}}) {
        measure(gpu, moments, source, scalar);
        const Pixels fine{gpu, moments.fine()};
        EXPECT_EQ(fine.size, (Size{3, 2}));
        EXPECT_NEAR(fine.at(2, 1, 0), x, 1e-3);
        EXPECT_NEAR(fine.at(2, 1, 1), x * x, 0.1);
    }
}

TEST_P(TwoMoments, CoarseLevelAveragesOnlyPixelsInTheViewport) {
    const gpu::Texture source = paint(gpu, {64, 64}, [](int x, int y) {
        const float value = x >= 3 && x < 41 && y >= 5 && y < 24 ? static_cast<float>(x - 3 - 2 * (y - 5)) : 1e6f;
        return Rgba{value, value, value, 1};
    });
    Moments moments{gpu, {64, 64}};
    measure(gpu, moments, {source, {3, 5, {38, 19}}}, MomentsOf::ycocg_y);
    const Pixels coarse{gpu, moments.coarse()};
    ASSERT_EQ(coarse.size, (Size{10, 5}));
    for (int y = 0; y < 5; ++y) {
        for (int x = 0; x < 10; ++x) {
            // A run of n whole numbers has the variance (n^2 - 1) / 12.
            const double columns = x == 9 ? 2 : 4;
            const double rows = y == 4 ? 3 : 4;
            const double mean = 4 * x + (columns - 1) / 2 - 2 * (4 * y + (rows - 1) / 2);
            const double variance = (columns * columns - 1) / 12 + 4 * (rows * rows - 1) / 12;
            EXPECT_NEAR(coarse.at(x, y, 0), mean, 1e-4);
            EXPECT_NEAR(coarse.at(x, y, 1), mean * mean + variance, 1e-3);
        }
    }
}

TEST_P(TwoMoments, StayFinite) {
    const gpu::Texture source = paint(gpu, {8, 4}, [](int x, int) {
        const float value = std::array{NAN, INFINITY, 2.0f, 2.0f, 1e38f}[std::min(x, 4)];
        return Rgba{value, value, value, 1};
    });
    Moments moments{gpu, {8, 4}};
    measure(gpu, moments, source);
    const Pixels coarse{gpu, moments.coarse()};
    EXPECT_NEAR(coarse.at(0, 0, 0), 1, 1e-5);
    EXPECT_NEAR(coarse.at(0, 0, 1), 2, 1e-5);
    EXPECT_TRUE(std::isfinite(coarse.at(1, 0, 1)));
}

TEST(MomentsMisuse, ASourceThatIsTooLargeIsRefused) {
    Context& gpu = context();
    Moments moments{gpu, {4, 4}};
    const gpu::Texture source = paint(gpu, {5, 4}, [](int, int) { return Rgba{}; });
    EXPECT_EQ(refusal([&] { measure(gpu, moments, source); }), "source is 5x4, but must fit in max_input, 4x4");
}

}  // namespace
}  // namespace sconce::test
