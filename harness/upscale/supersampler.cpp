#include "upscale/supersampler.hpp"

#include <cmath>
#include <numbers>
#include <numeric>

#include "download.hpp"
#include "gpu/commands.hpp"
#include "harness/shaders.hpp"

namespace sconce::harness {
namespace {

/// At output size this reads the mip levels that the upscaler asks for at any ratio, so both see the same signal.
constexpr float mip_bias = -1;

struct Params {  // Params in accumulate.wgsl
    Size size;
    float weight;
    float padding = 0;
};

/// A lattice with one point in each of `count` rows and columns, which the golden ratio spreads evenly.
std::vector<Jitter> lattice(uint32_t count) {
    auto stride = uint32_t(std::lround(count / std::numbers::phi));
    while (std::gcd(stride, count) != 1) ++stride;
    const auto centred = [&](uint32_t cell) { return (float(cell) + 0.5f) / float(count) - 0.5f; };
    std::vector<Jitter> points(count);
    for (uint32_t i = 0; i < count; ++i) points[i] = {centred(i), centred(i * stride % count)};
    return points;
}

}  // namespace

Supersampler::Supersampler(Context& context, Size size, uint32_t samples)
    : context_{context},
      size_{size},
      offsets_{lattice(samples)},
      accumulate_{context, "accumulate", shaders::upscale_accumulate},
      mean_{gpu::create_texture(context, {"reference", size, WGPUTextureFormat_RGBA32Float})},
      earlier_mean_{gpu::create_texture(context, {"reference", size, WGPUTextureFormat_RGBA32Float})} {}

Image Supersampler::render(Renderer& renderer, RenderFrame frame) {
    frame.input = size_;
    frame.mip_bias = mip_bias;
    for (size_t i = 0; i < offsets_.size(); ++i) {
        frame.jitter = offsets_[i];
        std::swap(mean_, earlier_mean_);
        gpu::submit(context_, [&](WGPUCommandEncoder encoder) {
            renderer.encode(encoder, frame);
            accumulate_.dispatch(encoder, {
                                              .params = Params{size_, 1 / float(i + 1)},
                                              .bindings = {{"picture", renderer.targets().color},
                                                           {"earlier_mean", earlier_mean_},
                                                           {"mean", mean_}},
                                              .groups = gpu::groups_covering(size_, {16, 16}),
                                          });
        });
    }
    return cli::download(context_, mean_);
}

}  // namespace sconce::harness
