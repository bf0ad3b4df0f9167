#include "gpu/readback.hpp"

#include <wgpu.h>

#include "gpu/commands.hpp"
#include "gpu/formats.hpp"
#include "gpu/kernel.hpp"
#include "gpu/shaders.hpp"

namespace sconce::gpu {
namespace {

constexpr uint32_t row_alignment = 256;
constexpr uint32_t max_staging_bytes = 64 << 20;

/// Waits for the buffer, and returns its contents, which last as long as it does.
const std::byte* map(const Context& context, WGPUBuffer staging) {
    const size_t size = memory_bytes(staging);
    bool is_mapped = false;
    const auto on_mapped = [](WGPUMapAsyncStatus status, WGPUStringView, void* flag, void*) {
        *static_cast<bool*>(flag) = status == WGPUMapAsyncStatus_Success;
    };
    wgpuBufferMapAsync(staging, WGPUMapMode_Read, 0, size,
                       {.mode = WGPUCallbackMode_AllowSpontaneous, .callback = on_mapped, .userdata1 = &is_mapped});
    wait(context);
    if (!is_mapped) throw Error{"the GPU's result could not be read"};
    return static_cast<const std::byte*>(wgpuBufferGetConstMappedRange(staging, 0, size));
}

}  // namespace

void wait(const Context& context) {
    wgpuDevicePoll(context.device(), true, nullptr);
    context.shared().throw_if_failed();
}

std::vector<std::byte> read_bytes(const Context& context, WGPUBuffer buffer) {
    const size_t size = memory_bytes(buffer);
    const Buffer staging = create_buffer(context, "readback", size, WGPUBufferUsage_MapRead);
    submit(context, [&](WGPUCommandEncoder encoder) {
        wgpuCommandEncoderCopyBufferToBuffer(encoder, buffer, 0, staging, 0, size);
    });
    const std::byte* bytes = map(context, staging);
    return {bytes, bytes + size};
}

std::vector<std::byte> read_bytes(const Context& context, const TextureRef& texture) {
    const Size size = texture.size();
    const uint32_t row_bytes = size.width * format_info(texture.format()).texel_bytes;
    const uint32_t stride = (row_bytes + row_alignment - 1) / row_alignment * row_alignment;
    std::vector<std::byte> texels;
    texels.reserve(size_t{row_bytes} * size.height);
    // A large texture comes in bands, as it may not fit one buffer.
    for (uint32_t top = 0; top < size.height;) {
        const WGPUExtent3D band{size.width, std::min(size.height - top, max_staging_bytes / stride), 1};
        const Buffer staging =
            create_buffer(context, "readback", size_t{stride} * band.height, WGPUBufferUsage_MapRead);
        WGPUTexelCopyTextureInfo from = copy_location(texture);
        from.origin.y += top;
        const WGPUTexelCopyBufferInfo to{{.bytesPerRow = stride, .rowsPerImage = band.height}, staging};
        submit(context,
               [&](WGPUCommandEncoder encoder) { wgpuCommandEncoderCopyTextureToBuffer(encoder, &from, &to, &band); });
        const std::byte* row = map(context, staging);
        for (uint32_t y = 0; y < band.height; ++y, row += stride) texels.insert(texels.end(), row, row + row_bytes);
        top += band.height;
    }
    return texels;
}

std::vector<float> read_rgba(Context& context, const TextureRef& texture) {
    if (texture.format() == WGPUTextureFormat_RGBA32Float) return read<float>(context, texture);
    const Texture floats = create_texture(context, {"readback", texture.size(), WGPUTextureFormat_RGBA32Float});
    submit(context, [&](WGPUCommandEncoder encoder) {
        Kernel{context, "readback", shaders::to_float}.dispatch(encoder,
                                                                {.params = Rect{texture},
                                                                 .bindings = {{"source", texture}, {"floats", floats}},
                                                                 .groups = groups_covering(texture.size(), {16, 8})});
    });
    return read<float>(context, TextureRef{floats.get()});
}

}  // namespace sconce::gpu
