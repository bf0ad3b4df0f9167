// Compresses a 4096x4096 picture: env_sun.hdr tiled, if SCONCE_DATA holds it. The work does not depend on the content.
#include <sconce/hdr_compressor.hpp>
#include <sconce/io.hpp>

#include <random>

#include "bench.hpp"
#include "gpu/kernel.hpp"

namespace sconce::bench {
namespace {

Image tile() {
    if (const char* data = std::getenv("SCONCE_DATA"))
        return read_image(data / std::filesystem::path{"images/env_sun.hdr"});
    Image noise{{512, 512}};
    std::mt19937 random;
    std::lognormal_distribution<float> radiance;
    for (glm::vec4& pixel : noise.pixels) pixel = {radiance(random), radiance(random), radiance(random), 1};
    return noise;
}

}  // namespace

void bc6h(measure::Run& run, const Options& options) {
    constexpr Size size{4096, 4096};
    if (!run.wants("bc6h/4096")) return;
    Context& context = run.context();
    HdrCompressor compressor{context};
    if (!wgpuDeviceHasFeature(context.device(), WGPUFeatureName_TextureCompressionBC)) return;

    const gpu::Texture source = gpu::create_texture(context, {"source", size, WGPUTextureFormat_RGBA16Float});
    const gpu::Texture target =
        gpu::create_texture(context, {"blocks", size, WGPUTextureFormat_BC6HRGBUfloat, WGPUTextureUsage_None});
    const Image part = tile();
    Image tiled{size};
    for (uint32_t y = 0; y < size.height; ++y) {
        for (uint32_t x = 0; x < size.width; ++x) tiled.at(x, y) = part.at(x % part.size.width, y % part.size.height);
    }
    gpu::write_texture(context, source, to_halves(tiled));

    const auto record = [&](WGPUCommandEncoder encoder, size_t /*index*/) {
        compressor.encode(encoder, source, target);
        // Only passes have timestamps, so an empty one marks the end of the copy into the texture.
        gpu::ComputePass{context, encoder, "end"}.get();
    };
    run.add(
        {"bc6h/4096", time_frames(context, options, {record}).total(), "ms", 0.58, "Narkowicz's quality mode 1.17"});
}

}  // namespace sconce::bench
