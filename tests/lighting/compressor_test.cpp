// Every result is decoded by the device itself.
#include <sconce/hdr_compressor.hpp>
#include <sconce/io.hpp>

#include <glm/glm.hpp>

#include <random>

#include "support/data.hpp"
#include "support/gpu.hpp"

namespace sconce::test {
namespace {

#define SKIP_WITHOUT_BC() \
    if (HdrCompressor{context()}.format() != WGPUTextureFormat_BC6HRGBUfloat) GTEST_SKIP() << "no BC textures"

gpu::Texture upload(Context& gpu, const Image& image) {
    gpu::Texture texture = gpu::create_texture(gpu, {"source", image.size, WGPUTextureFormat_RGBA32Float});
    gpu::write_texture(gpu, texture, image.pixels);
    return texture;
}

Image download(Context& gpu, const TextureRef& texture) {
    const Pixels pixels{gpu, texture};
    Image image{pixels.size};
    std::memcpy(static_cast<void*>(image.pixels.data()), pixels.rgba.data(), pixels.rgba.size() * sizeof(float));
    return image;
}

Image round_trip(Context& gpu, const Image& image) {
    HdrCompressor compressor{gpu};
    const gpu::Texture source = upload(gpu, image);
    const gpu::Texture target =
        gpu::create_texture(gpu, {"target", image.size, compressor.format(image.size), WGPUTextureUsage_None});
    gpu::submit(gpu, [&](WGPUCommandEncoder encoder) { compressor.encode(encoder, source, target); });
    return download(gpu, target);
}

Image painted(Size size, const std::function<glm::vec4(uint32_t, uint32_t)>& texel) {
    Image image{size};
    for (uint32_t i = 0; i < size.area(); ++i) image.pixels[i] = texel(i % size.width, i / size.width);
    return image;
}

/// Over the texels that count, as a share of each one's brightest channel.
float worst_error(const Image& image, const Image& source) {
    float worst = 0;
    for (size_t i = 0; i < source.pixels.size(); ++i) {
        const glm::vec4 wanted = source.pixels[i], error = glm::abs(image.pixels[i] - wanted);
        if (wanted.a == 0) continue;
        worst = std::max(worst, std::max({error.r, error.g, error.b}) / std::max({wanted.r, wanted.g, wanted.b}));
    }
    return worst;
}

ON_BOTH_DEVICES(Compressor);

TEST_P(Compressor, KeepsRampsOfEverySlopeAndBrightness) {
    // Each block is a shuffled ramp of 16 steps. These spans reach every mode.
    std::mt19937 random{1};
    std::uniform_real_distribution<float> unit;
    for (const float stops : {0.0f, 0.1f, 0.9f, 3.0f, 8.0f}) {
        Image image{{256, 4}};
        for (uint32_t block = 0; block < 64; ++block) {
            const glm::vec3 color =
                (0.5f + glm::vec3{unit(random), unit(random), unit(random)}) * std::exp2(18 * unit(random) - 11);
            const uint32_t shuffle = random() % 16;
            for (uint32_t i = 0; i < 16; ++i) {
                image.at(4 * block + i % 4, i / 4) = {color * std::exp2(stops * float(i ^ shuffle) / 15), 1};
            }
        }
        // A half float's bits stray from its logarithm by up to 6%.
        EXPECT_LT(worst_error(round_trip(gpu, image), image), 0.003 + std::min(0.1 * stops, 0.1)) << stops;
    }
}

TEST_P(Compressor, BlackStaysBlackAndBadValuesAreClipped) {
    const float values[] = {0, -1, NAN, INFINITY, 1e9f};
    const Image image =
        round_trip(gpu, painted({20, 4}, [&](uint32_t x, uint32_t) { return glm::vec4{glm::vec3{values[x / 4]}, 1}; }));
    for (uint32_t x = 0; x < 20; ++x) EXPECT_NEAR(image.at(x, 1).g, x < 12 ? 0 : max_half, x < 12 ? 0 : 100) << x;
}

TEST_P(Compressor, TexelsOfNoChartDoNotCount) {
    const Image image = painted({16, 16}, [](uint32_t x, uint32_t y) {
        if ((x + 2 * y) % 3 == 0) return glm::vec4{6e4f * float(x % 2), 0, 500, 0};
        return glm::vec4{glm::vec3{3, 2, 1} * (1 + 0.01f * float(x + y)), 1};
    });
    EXPECT_LT(worst_error(round_trip(gpu, image), image), 0.01);
}

TEST_P(Compressor, ADarkChartBesideABrightOneGetsNoneOfItsLight) {
    for (const float dark : {1e-3f, 1e-6f}) {
        const Image image = painted({16, 16}, [&](uint32_t x, uint32_t y) {
            return x + y / 3 < 9 ? glm::vec4{1e4f, 9e3f, 5e3f, 1} : glm::vec4{dark * glm::vec3{3e3f, 5e3f, 1e4f}, 1};
        });
        EXPECT_LT(worst_error(round_trip(gpu, image), image), 0.02) << dark;
    }
}

TEST_P(Compressor, FillsEveryMipAndLayerOfAnySize) {
    HdrCompressor compressor{gpu};
    EXPECT_EQ(compressor.format({10, 8}), WGPUTextureFormat_RGB9E5Ufloat);
    constexpr Size size{68, 20};
    const gpu::Texture target =
        gpu::create_texture(gpu, {"target", size, compressor.format(size), WGPUTextureUsage_None, 7, 2});
    const Image image = painted({80, 40}, [](uint32_t x, uint32_t y) {
        return glm::vec4{glm::vec3{std::exp2(float(x) / 20 + float(y) / 30)}, 1};
    });
    const gpu::Texture source = upload(gpu, image);
    const auto for_each_part = [&](const auto& visit) {
        for (uint32_t i = 0; i < 14; ++i) {
            const TextureRef part{target, {}, i / 2, i % 2};
            visit(TextureRef{source, {i / 2, 9 * (i % 2), part.size()}}, part);
        }
    };
    gpu::submit(gpu, [&](WGPUCommandEncoder encoder) {
        for_each_part([&](const TextureRef& from, const TextureRef& to) { compressor.encode(encoder, from, to); });
    });
    for_each_part([&](const TextureRef& from, const TextureRef& to) {
        EXPECT_LT(worst_error(download(gpu, to), download(gpu, from)), 0.02) << to.mip;
    });
    EXPECT_EQ(refusal([&] { compressor.encode(nullptr, source, target); }), "target is 68x20, but must be 80x40");
    EXPECT_EQ(refusal([&] { compressor.encode(nullptr, source, source); }),
              "target needs the format bc6h-rgb-ufloat or rgb9e5ufloat");
}

TEST(Bc6h, IsAsGoodAsNarkowiczsQualityMode) {
    SKIP_WITHOUT_DATA();
    SKIP_WITHOUT_BC();
    for (const auto& [name, peer] : {std::pair{"env_sun.hdr", 0.00918}, {"env_studio.exr", 0.00783}}) {
        Image source = read_image(data_path("images") / name);
        for (glm::vec4& texel : source.pixels) texel = {glm::max(glm::vec3{texel}, 0.0f), 1};
        source = from_halves(source.size, to_halves(source));
        const Image decoded = round_trip(context(), source);
        double sum = 0;
        for (size_t i = 0; i < source.pixels.size(); ++i) {
            const glm::vec3 error = glm::log((1.0f + decoded.pixels[i]) / (1.0f + source.pixels[i]));
            sum += glm::dot(error, error);
        }
        const double rmsle = std::sqrt(sum / (3.0 * double(source.pixels.size())));
        std::printf("%s: RMSLE %.5f\n", name, rmsle);
        EXPECT_LE(rmsle, peer) << name;
    }
}

}  // namespace
}  // namespace sconce::test
