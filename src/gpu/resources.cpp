#include "gpu/resources.hpp"

#include "gpu/formats.hpp"
#include "gpu/shared.hpp"

namespace sconce {

Size TextureRef::mip_size() const {
    return {std::max(wgpuTextureGetWidth(texture) >> mip, 1u), std::max(wgpuTextureGetHeight(texture) >> mip, 1u)};
}

Size TextureRef::size() const {
    if (!viewport.size.empty()) return viewport.size;
    const Size whole = mip_size();
    return {whole.width - std::min(viewport.x, whole.width), whole.height - std::min(viewport.y, whole.height)};
}

namespace gpu {

Texture create_texture(const Context& context, const TextureOptions& options) {
    const uint32_t limit = context.shared().limits.maxTextureDimension2D;
    if (options.size.empty() || std::max(options.size.width, options.size.height) > limit) {
        throw Error{std::string{options.label} + " would be " + to_string(options.size) +
                    ", but each side must be 1 to " + std::to_string(limit) + " pixels"};
    }
    if (const uint32_t most = context.shared().limits.maxTextureArrayLayers; options.layers > most) {
        throw Error{std::string{options.label} + " would have " + std::to_string(options.layers) +
                    " layers, but the adapter allows " + std::to_string(most)};
    }
    const WGPUTextureDescriptor descriptor{
        .label = text(options.label),
        .usage = options.usage | WGPUTextureUsage_TextureBinding | WGPUTextureUsage_CopySrc | WGPUTextureUsage_CopyDst,
        .dimension = WGPUTextureDimension_2D,
        .size = {options.size.width, options.size.height, options.layers},
        .format = options.format,
        .mipLevelCount = options.mips,
        .sampleCount = 1,
    };
    return Texture{wgpuDeviceCreateTexture(context.device(), &descriptor)};
}

TextureView create_view(const TextureRef& texture) {
    const WGPUTextureViewDescriptor descriptor{
        .dimension = WGPUTextureViewDimension_2D,
        .baseMipLevel = texture.mip,
        .mipLevelCount = 1,
        .baseArrayLayer = texture.layer,
        .arrayLayerCount = 1,
        .aspect = is_depth_format(texture.format()) ? WGPUTextureAspect_DepthOnly : WGPUTextureAspect_All,
    };
    return TextureView{wgpuTextureCreateView(texture.texture, &descriptor)};
}

TextureView create_array_view(WGPUTexture texture) {
    const WGPUTextureViewDescriptor descriptor{
        .dimension = WGPUTextureViewDimension_2DArray,
        .mipLevelCount = wgpuTextureGetMipLevelCount(texture),
        .arrayLayerCount = wgpuTextureGetDepthOrArrayLayers(texture),
        .aspect = WGPUTextureAspect_All,
    };
    return TextureView{wgpuTextureCreateView(texture, &descriptor)};
}

void write_texture(const Context& context, const TextureRef& texture, Bytes texels) {
    const Size size = texture.size();
    const WGPUTexelCopyTextureInfo target = copy_location(texture);
    const WGPUTexelCopyBufferLayout layout{.bytesPerRow = size.width * format_info(texture.format()).texel_bytes,
                                           .rowsPerImage = size.height};
    const WGPUExtent3D extent{size.width, size.height, 1};
    wgpuQueueWriteTexture(context.queue(), &target, texels.data(), texels.size(), &layout, &extent);
}

Buffer create_buffer(const Context& context, const char* label, size_t size, BufferUsages usage) {
    const uint64_t limit = context.shared().limits.maxBufferSize;
    if (size > limit) {
        throw Error{std::string{label} + " would take " + std::to_string(size >> 20) +
                    " MiB, but a buffer holds at most " + std::to_string(limit >> 20)};
    }
    const WGPUBufferDescriptor descriptor{.label = text(label), .usage = usage | WGPUBufferUsage_CopyDst, .size = size};
    return Buffer{wgpuDeviceCreateBuffer(context.device(), &descriptor)};
}

Buffer create_filled_buffer(const Context& context, const char* label, Bytes contents, BufferUsages usage) {
    Buffer buffer = create_buffer(context, label, contents.size(), usage);
    write_buffer(context, buffer, contents);
    return buffer;
}

Buffer create_storage(const Context& context, const char* label, Bytes contents) {
    constexpr size_t min_bytes = 256;  // a binding must hold one element of its array
    const uint64_t limit = context.shared().limits.maxStorageBufferBindingSize;
    if (contents.size() > limit) {
        throw Error{std::string{label} + " would take " + std::to_string(contents.size() >> 20) +
                    " MiB, but a shader can read at most " + std::to_string(limit >> 20)};
    }
    Buffer buffer = create_buffer(context, label, std::max(contents.size(), min_bytes), WGPUBufferUsage_Storage);
    write_buffer(context, buffer, contents);
    return buffer;
}

void write_buffer(const Context& context, WGPUBuffer buffer, Bytes contents, size_t offset) {
    if (!contents.empty()) wgpuQueueWriteBuffer(context.queue(), buffer, offset, contents.data(), contents.size());
}

size_t memory_bytes(WGPUTexture texture) {
    if (!texture) return 0;
    size_t texels = 0;
    for (uint32_t mip = 0; mip < wgpuTextureGetMipLevelCount(texture); ++mip) {
        texels += TextureRef{texture, {}, mip}.mip_size().area();
    }
    return texels * wgpuTextureGetDepthOrArrayLayers(texture) * format_info(wgpuTextureGetFormat(texture)).texel_bytes;
}

size_t memory_bytes(WGPUBuffer buffer) { return buffer ? wgpuBufferGetSize(buffer) : 0; }

}  // namespace gpu
}  // namespace sconce
