#include "trial.hpp"

#include <sconce/spatial_upscaler.hpp>

#include <cmath>

#include "gpu/commands.hpp"
#include "gpu/readback.hpp"
#include "plain.hpp"

namespace sconce::harness {
namespace {

/// Area-averages each row to `width` pixels and transposes, so that two calls shrink both axes.
Image shrink_and_transpose(const Image& image, uint32_t width) {
    const double step = static_cast<double>(image.size.width) / width;
    Image result{{image.size.height, width}};
    for (uint32_t x = 0; x < width; ++x) {
        const double left = x * step;
        const double right = std::min<double>(left + step, image.size.width);
        for (auto source = static_cast<uint32_t>(left); source < right; ++source) {
            const float share = (std::min(right, source + 1.0) - std::max<double>(left, source)) / step;
            for (uint32_t y = 0; y < image.size.height; ++y) result.at(y, x) += share * image.at(source, y);
        }
    }
    return result;
}

Image decoded(const Image& display) { return to_image(to_bytes(display, Encoding::linear), Encoding::srgb); }

Image upscale(Context& context, const Image& display, Size size) {
    const gpu::Texture input = gpu::create_texture(context, {"input", display.size, WGPUTextureFormat_RGBA32Float});
    const gpu::Texture output = gpu::create_texture(context, {"output", size, WGPUTextureFormat_RGBA32Float});
    gpu::write_texture(context, input, display.pixels);
    gpu::submit(context, [&](WGPUCommandEncoder encoder) {
        SpatialUpscaler{context}.encode(encoder, {input, ColorEncoding::display}, output);
    });
    Image result{size};
    result.pixels = gpu::read<glm::vec4>(context, TextureRef{output});
    return result;
}

}  // namespace

SpatialTrial try_spatial_upscaler(Context& context, const Image& photo, float ratio) {
    const auto shrunk = [&](uint32_t side) { return std::max<uint32_t>(std::lround(side / ratio), 1); };
    const Image codes = to_image(to_bytes(photo, Encoding::srgb), Encoding::linear);
    const Image input =
        shrink_and_transpose(shrink_and_transpose(codes, shrunk(photo.size.width)), shrunk(photo.size.height));

    SpatialTrial trial{decoded(upscale(context, input, photo.size))};
    trial.ours = {psnr(trial.upscaled, photo), ssim(trial.upscaled, photo)};
    const Image upsampled = plain_easu(input, photo.size);
    for (const float stops : {0.2f, 1.0f}) {
        const Image plain = decoded(plain_rcas(upsampled, stops));
        trial.plain = {std::max(trial.plain.psnr, psnr(plain, photo)), std::max(trial.plain.ssim, ssim(plain, photo))};
    }
    return trial;
}

}  // namespace sconce::harness
