#include <sconce/hdr_compressor.hpp>

#include "gpu/checks.hpp"
#include "gpu/kernel.hpp"
#include "gpu/shared.hpp"
#include "lighting/shaders.hpp"

namespace sconce {
namespace {

constexpr uint32_t row_alignment = 256;
/// A larger texture passes through the buffer in strips.
constexpr uint32_t max_strip_bytes = 32 << 20;
constexpr Size workgroup{16, 8};

struct BlockFormat {
    uint32_t side;  ///< in texels
    uint32_t bytes;
};
constexpr BlockFormat bc6h{4, 16}, shared_exponent{1, 4};

/// Params in strip.wgsl.
struct Params {
    gpu::Rect source;
    Size blocks;
    uint32_t first_row;
    uint32_t row_blocks;
};

void check(const TextureRef& source, const TextureRef& target) {
    gpu::check_input("source", source);
    gpu::check_input("target", target, source.size());
    if (target.format() != WGPUTextureFormat_BC6HRGBUfloat && target.format() != WGPUTextureFormat_RGB9E5Ufloat) {
        throw Error{"target needs the format bc6h-rgb-ufloat or rgb9e5ufloat"};
    }
    if (!(wgpuTextureGetUsage(target.texture) & WGPUTextureUsage_CopyDst))
        throw Error{"target needs the usage CopyDst"};
    if (target.size() != target.mip_size()) throw Error{"target has a viewport, but must be a whole mip"};
}

}  // namespace

struct HdrCompressor::State {
    Context& context;
    gpu::Kernel bc6h{context, "bc6h", shaders::compress_bc6h};
    gpu::Kernel shared_exponent{context, "shared exponent", shaders::compress_shared_exponent};
    gpu::Buffer strip;
};

HdrCompressor::HdrCompressor(Context& context) : state_(std::make_unique<State>(context)) {}
HdrCompressor::~HdrCompressor() = default;
HdrCompressor::HdrCompressor(HdrCompressor&&) noexcept = default;
HdrCompressor& HdrCompressor::operator=(HdrCompressor&&) noexcept = default;

WGPUTextureFormat HdrCompressor::format(Size size) const {
    const bool has_bc = wgpuDeviceHasFeature(state_->context.device(), WGPUFeatureName_TextureCompressionBC);
    const bool is_whole_blocks = size.width % bc6h.side == 0 && size.height % bc6h.side == 0;
    return has_bc && is_whole_blocks && !state_->context.shared().decodes_bc_slowly ? WGPUTextureFormat_BC6HRGBUfloat
                                                                                    : WGPUTextureFormat_RGB9E5Ufloat;
}

void HdrCompressor::encode(WGPUCommandEncoder encoder, const TextureRef& source, const TextureRef& target) {
    check(source, target);
    const bool is_bc6h = target.format() == WGPUTextureFormat_BC6HRGBUfloat;
    const auto [side, block_bytes] = is_bc6h ? bc6h : shared_exponent;
    gpu::Kernel& kernel = is_bc6h ? state_->bc6h : state_->shared_exponent;

    const gpu::Groups blocks = gpu::groups_covering(source.size(), {side, side});
    const uint32_t row_bytes = (blocks.x * block_bytes + row_alignment - 1) / row_alignment * row_alignment;
    const uint32_t strip_rows = std::min(blocks.y, max_strip_bytes / row_bytes);
    gpu::Buffer& strip = state_->strip;
    if (const size_t bytes = size_t{strip_rows} * row_bytes; bytes > gpu::memory_bytes(strip)) {
        strip = gpu::create_buffer(state_->context, "blocks", bytes, WGPUBufferUsage_Storage | WGPUBufferUsage_CopySrc);
    }

    for (uint32_t row = 0; row < blocks.y; row += strip_rows) {
        const Size size{blocks.x, std::min(strip_rows, blocks.y - row)};
        kernel.dispatch(encoder, {.params = Params{source, size, row, row_bytes / block_bytes},
                                  .bindings = {{"source", source}, {"blocks", strip.get()}},
                                  .groups = gpu::groups_covering(size, workgroup)});
        const WGPUTexelCopyBufferInfo from{.layout = {.bytesPerRow = row_bytes, .rowsPerImage = size.height},
                                           .buffer = strip};
        const WGPUTexelCopyTextureInfo to =
            gpu::copy_location({target.texture, {0, row * side}, target.mip, target.layer});
        const WGPUExtent3D extent{size.width * side, size.height * side, 1};
        wgpuCommandEncoderCopyBufferToTexture(encoder, &from, &to, &extent);
    }
}

}  // namespace sconce
