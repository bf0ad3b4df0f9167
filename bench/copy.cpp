// The yardstick that makes figures from different GPUs comparable. It is part of every run.
#include <random>

#include "bench.hpp"
#include "bench/shaders.hpp"
#include "gpu/kernel.hpp"

namespace sconce::bench {

void copy(measure::Run& run, const Options& options) {
    constexpr Size size{3840, 2160};
    Context& context = run.context();
    run.wants("copy/4k");
    const gpu::Texture source = gpu::create_texture(context, {"source", size, WGPUTextureFormat_RGBA16Float});
    const gpu::Texture copied = gpu::create_texture(context, {"copy", size, WGPUTextureFormat_RGBA16Float});

    // Noise, because a GPU compresses a flat image. The mask keeps each half float below 2.
    std::vector<uint64_t> texels(size.area());
    std::ranges::generate(texels, [random = std::mt19937_64{}]() mutable { return random() & 0x3fff'3fff'3fff'3fff; });
    gpu::write_texture(context, source, texels);

    gpu::Kernel kernel{context, "copy", shaders::copy};
    const auto record = [&](WGPUCommandEncoder encoder, size_t /*index*/) {
        kernel.dispatch(encoder, {.bindings = {{"source", source}, {"copied", copied}},
                                  .groups = gpu::groups_covering(size, {16, 16})});
    };
    report(run, "copy/4k", time_frames(context, options, {record}), {}, "H200 0.038");
}

}  // namespace sconce::bench
