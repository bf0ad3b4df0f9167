#include <sconce/spatial_upscaler.hpp>

#include <cmath>
#include <random>

#include "support/gpu.hpp"

namespace sconce::test {
namespace {

ON_BOTH_DEVICES(Spatial);

constexpr std::array encodings{ColorEncoding::hdr, ColorEncoding::linear, ColorEncoding::display};

Rgba flat_grey(float value) { return {value, value, value, 1}; }

/// The same values at the same coordinates, on every call.
Rgba speckle(int x, int y) {
    std::mt19937 random(x + 1000 * y);
    std::uniform_real_distribution<float> unit;
    return {unit(random), unit(random), unit(random), unit(random)};
}

/// At the input's own size, this is the Sharpener.
Pixels upscaled(Context& gpu, const SpatialInputs& inputs, Size size,
                WGPUTextureFormat format = WGPUTextureFormat_RGBA32Float) {
    const gpu::Texture output = gpu::create_texture(gpu, {"output", size, format});
    gpu::submit(gpu, [&](WGPUCommandEncoder encoder) { SpatialUpscaler{gpu}.encode(encoder, inputs, output); });
    return {gpu, output};
}

template <class Expected>
float largest_error(const Pixels& pixels, const Expected& expected, int border = 0) {
    float largest = 0;
    for (int y = border; y < static_cast<int>(pixels.size.height) - border; ++y) {
        for (int x = border; x < static_cast<int>(pixels.size.width) - border; ++x) {
            const Rgba wanted = expected(x, y);
            for (int c = 0; c < 4; ++c) {
                const float error = std::abs(pixels.at(x, y, c) - wanted[c]);
                largest = std::max(largest, std::isnan(error) ? INFINITY : error);
            }
        }
    }
    return largest;
}

Rgba texel(const Pixels& p, int x, int y) { return {p.at(x, y, 0), p.at(x, y, 1), p.at(x, y, 2), p.at(x, y, 3)}; }

TEST_P(Spatial, ConstantPictureStaysConstantUpToTheBorder) {
    const auto constant = [](int, int) { return Rgba{0.8f, 0.3f, 0, 0.6f}; };
    const gpu::Texture color = paint(gpu, {21, 13}, constant);
    for (const ColorEncoding encoding : encodings) {
        for (const Size size : {Size{21, 13}, {22, 13}, {42, 26}, {67, 99}}) {
            EXPECT_LT(largest_error(upscaled(gpu, {color, encoding, 1}, size), constant), 2e-3) << to_string(size);
        }
    }
}

TEST_P(Spatial, CentredDotStaysMirrorSymmetric) {
    const gpu::Texture color = paint(
        gpu, {18, 18}, [](int x, int y) { return flat_grey(0.2f + 0.6f * std::exp(-std::hypot(x - 8.5f, y - 8.5f))); });
    for (const int side : {18, 27, 36, 72}) {
        const Pixels out = upscaled(gpu, {color}, {uint32_t(side), uint32_t(side)});
        EXPECT_GT(out.at(side / 2, side / 2), 0.45);
        EXPECT_LT(largest_error(out, [&](int x, int y) { return texel(out, side - 1 - x, y); }), 4e-3) << side;
        EXPECT_LT(largest_error(out, [&](int x, int y) { return texel(out, x, side - 1 - y); }), 4e-3) << side;
        EXPECT_LT(largest_error(out, [&](int x, int y) { return texel(out, y, x); }), 4e-3) << side;
    }
}

// Sizes are random, so that tiles and their windows meet at every phase.
TEST_P(Spatial, SmoothWaveIsReconstructedAtAnyRatio) {
    std::mt19937 random(1);
    for (int trial = 0; trial < 20; ++trial) {
        const Size from{20 + uint32_t(random() % 60), 20 + uint32_t(random() % 100)};
        const Size to{from.width + uint32_t(random() % (2 * from.width)),
                      from.height + uint32_t(random() % (2 * from.height))};
        const auto wave_over = [&](Size size) {
            return [=](int x, int y) {
                const float u = (x + 0.5f) * from.width / size.width;
                const float v = (y + 0.5f) * from.height / size.height;
                const float wave = 0.2f * (std::sin(0.3f * u) + std::sin(0.3f * v));
                return Rgba{0.5f + wave, 0.4f + 0.5f * wave, 0.5f - 0.5f * wave, 0.5f - wave};
            };
        };
        const gpu::Texture color = paint(gpu, from, wave_over(from));
        // The steepest slope is 0.06 a texel, so a shift of a fifth of one fails.
        EXPECT_LT(largest_error(upscaled(gpu, {color, ColorEncoding::display, 0}, to), wave_over(to), 6), 0.012)
            << to_string(from) << " to " << to_string(to);
    }
}

TEST_P(Spatial, SlantedEdgeIsCloserToTheTruthThanBilinear) {
    const auto coverage = [](float left, float top, float side) {
        int inside = 0;
        for (int y = 0; y < 16; ++y) {
            for (int x = 0; x < 16; ++x)
                inside += top + side * (y + 0.5f) / 16 > 5 + 0.6f * (left + side * (x + 0.5f) / 16);
        }
        return 0.2f + 0.6f * inside / 256;
    };
    const gpu::Texture color = paint(gpu, {32, 32}, [&](int x, int y) { return flat_grey(coverage(x, y, 1)); });
    const Pixels out = upscaled(gpu, {color, ColorEncoding::display, 0}, {64, 64});
    const Pixels input{gpu, color};
    double ours = 0;
    double bilinear = 0;
    for (int y = 4; y < 60; ++y) {
        for (int x = 4; x < 60; ++x) {
            const auto near = [&](int dx, int dy) { return input.at((x + dx) / 2, (y + dy) / 2); };
            const float blended = (9 * near(0, 0) + 3 * near(x % 2 ? 1 : -1, 0) + 3 * near(0, y % 2 ? 1 : -1) +
                                   near(x % 2 ? 1 : -1, y % 2 ? 1 : -1)) /
                                  16;
            const float truth = coverage(x / 2.0f, y / 2.0f, 0.5f);
            ours += std::pow(out.at(x, y) - truth, 2);
            bilinear += std::pow(blended - truth, 2);
            ASSERT_NEAR(out.at(x, y), 0.5, 0.301) << "it rings";
        }
    }
    EXPECT_LT(ours, 0.6 * bilinear);
}

TEST_P(Spatial, ViewportsEqualTightTextures) {
    const Size view{101, 57};
    const gpu::Texture tight = paint(gpu, view, speckle);
    const gpu::Texture padded = paint(gpu, {256, 256}, [](int x, int y) {
        return x >= 9 && x < 110 && y >= 30 && y < 87 ? speckle(x - 9, y - 30) : Rgba{1, 0, 1, 1};
    });
    SpatialUpscaler upscaler{gpu};
    for (const Size size : {view, {150, 91}, {202, 114}}) {
        const gpu::Texture output = paint(gpu, {256, 128}, [](int, int) { return flat_grey(-1); });
        gpu::submit(gpu, [&](WGPUCommandEncoder encoder) {
            upscaler.encode(encoder, {{padded, {9, 30, view}}}, {output, {5, 3, size}});
        });
        const Pixels expected = upscaled(gpu, {tight}, size);
        const auto framed = [&](int x, int y) {
            const bool is_inside = uint32_t(x - 5) < size.width && uint32_t(y - 3) < size.height;
            return is_inside ? texel(expected, x - 5, y - 3) : flat_grey(-1);
        };
        EXPECT_EQ(largest_error(Pixels{gpu, output}, framed), 0) << to_string(size);
    }
}

TEST_P(Spatial, BadPixelsCountAsBlack) {
    const auto with_dots = [&](std::array<float, 4> bad) {
        return paint(gpu, {24, 8}, [&](int x, int y) {
            const float value = bad[x / 6];
            return x % 6 == 3 && y == 4 ? Rgba{value, value, value, value} : speckle(x, y);
        });
    };
    const gpu::Texture broken = with_dots({NAN, INFINITY, -INFINITY, -3});
    const gpu::Texture black = with_dots({});
    for (const Size size : {Size{24, 8}, {48, 16}}) {
        EXPECT_EQ(upscaled(gpu, {broken}, size).rgba, upscaled(gpu, {black}, size).rgba);
    }
}

TEST_P(Spatial, HdrResultScalesWithTheInput) {
    for (const Size size : {Size{16, 16}, {29, 29}}) {
        const auto unscaled_result = [&](float scale) {
            const gpu::Texture color = paint(gpu, {16, 16}, [&](int x, int y) {
                const Rgba s = speckle(x, y);
                return Rgba{s[0] * scale, s[1] * scale, s[2] * scale, 1};
            });
            Pixels out = upscaled(gpu, {color}, size);
            for (size_t i = 0; i < out.rgba.size(); ++i) out.rgba[i] /= i % 4 == 3 ? 1 : scale;
            return out;
        };
        const Pixels plain = unscaled_result(1);
        for (const float scale : {1e-5f, 1e8f}) {
            EXPECT_LT(largest_error(unscaled_result(scale), [&](int x, int y) { return texel(plain, x, y); }), 0.02);
        }
    }
}

TEST_P(Spatial, HalfFloatOutputNeverOverflows) {
    const gpu::Texture color = paint(gpu, {8, 8}, [](int x, int) { return flat_grey(x < 4 ? 30000 : 65000); });
    for (const Size size : {Size{8, 8}, {16, 16}}) {
        const Pixels out = upscaled(gpu, {color, ColorEncoding::hdr, 1}, size, WGPUTextureFormat_RGBA16Float);
        EXPECT_EQ(std::ranges::max(out.rgba), 65504);
    }
}

TEST_P(Spatial, SharpeningFollowsRcas) {
    const gpu::Texture color =
        paint(gpu, {5, 5}, [](int x, int y) { return flat_grey(x == 2 && y == 2 ? 0.52f : 0.5f); });
    const auto dot = [&](float sharpness, bool denoise) {
        return upscaled(gpu, {color, ColorEncoding::display, sharpness, denoise}, {5, 5}).at(2, 2);
    };
    const auto filtered = [](float lobe) { return (0.52 + 4 * lobe * 0.5) / (1 + 4 * lobe); };
    EXPECT_FLOAT_EQ(dot(0, false), 0.52f);
    EXPECT_NEAR(dot(0.5f, false), filtered(-3.0f / 32), 1e-5);
    EXPECT_NEAR(dot(1, false), filtered(-3.0f / 16), 1e-5);
    EXPECT_NEAR(dot(1, true), filtered(-3.0f / 32), 1e-5);  // a lone pixel gets half the lobe
}

TEST_P(Spatial, FullSharpnessNeverClips) {
    const gpu::Texture color = paint(gpu, {40, 40}, speckle);
    for (const ColorEncoding encoding : {ColorEncoding::linear, ColorEncoding::display}) {
        for (const Size size : {Size{40, 40}, {41, 41}}) {
            EXPECT_LT(largest_error(upscaled(gpu, {color, encoding, 1}, size),
                                    [](int, int) { return Rgba{0.5f, 0.5f, 0.5f, 0.5f}; }),
                      0.501);
        }
    }
}

TEST_P(Spatial, EightBitPicturesKeepTheirCodes) {
    const gpu::Texture color = paint(gpu, {256, 4}, [](int x, int) { return flat_grey(x / 255.0f); });
    const Pixels out = upscaled(gpu, {color, ColorEncoding::display}, {256, 8}, WGPUTextureFormat_RGBA8Unorm);
    EXPECT_LT(largest_error(out, [](int x, int) { return flat_grey(x / 255.0f); }, 2), 1e-6);
}

TEST(SpatialMisuse, IsRefusedByName) {
    Context& gpu = context();
    const gpu::Texture color = paint(gpu, {8, 8}, speckle);
    const gpu::Texture larger = paint(gpu, {9, 8}, speckle);
    EXPECT_EQ(refusal([&] { upscaled(gpu, {color}, {16, 7}); }),
              "output is 16x7, but must be no smaller than color, 8x8");
    EXPECT_EQ(refusal([&] { upscaled(gpu, {.color = color, .sharpness = 2}, {16, 16}); }),
              "sharpness is 2, but must be from 0 to 1");
    EXPECT_EQ(refusal([&] { upscaled(gpu, {}, {16, 16}); }), "color is missing");
    EXPECT_EQ(refusal([&] { Sharpener{gpu}.encode(nullptr, {color}, larger); }), "output is 9x8, but must be 8x8");
    EXPECT_TRUE(
        refusal([&] { Sharpener{gpu}.encode(nullptr, {color}, color); }).starts_with("color is also the output"));
}

}  // namespace
}  // namespace sconce::test
