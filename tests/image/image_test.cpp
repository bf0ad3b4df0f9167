#include <sconce/image.hpp>

#include <gtest/gtest.h>

#include <cmath>
#include <limits>
#include <random>

namespace sconce {
namespace {

constexpr float nan = std::numeric_limits<float>::quiet_NaN();
constexpr float infinity = std::numeric_limits<float>::infinity();

Image grey(Size size, float value) { return Image{size, {value, value, value, 1}}; }

TEST(Encoding, SrgbHasItsKnownPoints) {
    EXPECT_NEAR(srgb_to_linear(0.5f), 0.214041, 1e-6);
    EXPECT_NEAR(linear_to_srgb(0.18f), 0.461356, 1e-6);
    EXPECT_EQ(srgb_to_linear(1), 1);
}

TEST(Encoding, EveryCodeComesBack) {
    ByteImage codes{{256, 1}};
    for (uint32_t x = 0; x < 256; ++x) codes.at(x, 0) = glm::u8vec4{x, 255 - x, x, x};
    for (const Encoding encoding : {Encoding::linear, Encoding::srgb}) {
        EXPECT_EQ(to_bytes(to_image(codes, encoding), encoding), codes);
    }
}

TEST(Encoding, PicksTheNearestSrgbCode) {
    std::mt19937 random{1};
    Image image{{20000, 1}};
    for (glm::vec4& pixel : image.pixels) pixel.r = std::pow(std::generate_canonical<float, 24>(random), 3.0f);
    const ByteImage codes = to_bytes(image, Encoding::srgb);
    for (uint32_t x = 0; x < image.size.width; ++x) {
        ASSERT_NEAR(codes.at(x, 0).r, linear_to_srgb(image.at(x, 0).r) * 255, 0.5001);
    }
}

TEST(Encoding, ClipsWhatNoCodeHolds) {
    EXPECT_EQ(to_bytes(Image{{1, 1}, {nan, infinity, -1, 2}}, Encoding::srgb).at(0, 0), glm::u8vec4(0, 255, 0, 255));
}

TEST(Half, EveryValueComesBack) {
    for (uint32_t bits = 0; bits <= 0xffff; ++bits) {
        const bool is_nan = (bits & 0x7fff) > 0x7c00;
        ASSERT_EQ(std::isnan(from_half(bits)), is_nan);
        ASSERT_TRUE(is_nan || to_half(from_half(bits)) == bits) << bits;
    }
}

TEST(Half, RoundsTiesToEvenAndSaturates) {
    EXPECT_EQ(to_half(1), 0x3c00);
    EXPECT_EQ(to_half(1 + 0x1p-11f), 0x3c00);
    EXPECT_EQ(to_half(1 + 0x3p-11f), 0x3c02);
    EXPECT_EQ(to_half(0x3p-25f), 2);
    EXPECT_EQ(from_half(to_half(-1e9f)), -max_half);
    EXPECT_EQ(from_half(to_half(infinity)), infinity);
}

TEST(Metrics, PsnrOfOneCodeIsTwentyLog255) {
    const Size size{5, 3};
    EXPECT_NEAR(psnr(grey(size, srgb_to_linear(100 / 255.0f)), grey(size, srgb_to_linear(101 / 255.0f))), 48.131, 0.01);
    EXPECT_EQ(psnr(grey(size, 2), grey(size, 3)), 100);
    // 1 and 3 are compared as 1/2 and 3/4.
    EXPECT_NEAR(psnr(grey(size, 1), grey(size, 3), Range::high), -20 * std::log10(0.880825 - 0.735357), 0.01);
}

TEST(Metrics, SsimOfFlatPicturesIsItsLuminanceTerm) {
    const double expected = (2 * 0.25 * 0.5 + 1e-4) / (0.25 * 0.25 + 0.5 * 0.5 + 1e-4);
    for (const Size size : {Size{1, 1}, Size{30, 20}}) {
        EXPECT_NEAR(ssim(grey(size, srgb_to_linear(0.25f)), grey(size, srgb_to_linear(0.5f))), expected, 1e-5);
    }
}

TEST(Metrics, SsimOfACheckerAgainstItsInverseIsNearMinusOne) {
    Image checker{{24, 24}};
    Image inverse{{24, 24}};
    for (uint32_t i = 0; i < 24 * 24; ++i) ((i + i / 24) % 2 == 0 ? checker : inverse).pixels[i] = glm::vec4{1};
    EXPECT_NEAR(ssim(checker, inverse), (-0.5 + 9e-4) / (0.5 + 9e-4), 1e-4);
}

TEST(Metrics, ErrorIsRelativeAndBlindWithinABlock) {
    EXPECT_NEAR(relative_error(grey({20, 9}, 3), grey({20, 9}, 2)), 1 / 2.1, 1e-9);
    Image noisy = grey({8, 8}, 2);
    noisy.at(0, 0).r = 3;
    noisy.at(7, 7).r = 1;
    EXPECT_EQ(relative_error(noisy, grey({8, 8}, 2)), 0);
    EXPECT_NEAR(relative_error(noisy, grey({8, 8}, 2), 1), 2 / 2.1 / (64 * 3), 1e-9);
}

TEST(Metrics, NeverHideANanOrAWrongSize) {
    const Image reference = grey({12, 12}, 0.5f);
    Image image = reference;
    image.at(5, 5).g = nan;
    EXPECT_TRUE(std::isnan(psnr(image, reference)));
    EXPECT_TRUE(std::isnan(ssim(image, reference)));
    EXPECT_TRUE(std::isnan(relative_error(image, reference)));
    EXPECT_THROW(psnr(grey({12, 11}, 0), reference), Error);
}

}  // namespace
}  // namespace sconce
