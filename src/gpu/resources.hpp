// Making and filling textures and buffers.
#pragma once

#include <cstddef>
#include <ranges>
#include <span>

#include "gpu/handle.hpp"

namespace sconce::gpu {

/// A borrowed value or array, as bytes.
struct Bytes : std::span<const std::byte> {
    Bytes() = default;
    template <class T>
    Bytes(const T& value) {
        if constexpr (std::ranges::contiguous_range<T>) {
            span::operator=(std::as_bytes(std::span{std::ranges::data(value), std::ranges::size(value)}));
        } else {
            span::operator=(std::as_bytes(std::span{&value, 1}));
        }
    }
};

struct TextureOptions {
    const char* label;
    Size size;
    WGPUTextureFormat format;
    /// Sampling and copying are always allowed.
    TextureUsages usage = WGPUTextureUsage_StorageBinding;
    uint32_t mips = 1;
    uint32_t layers = 1;
};

/// Throws for a size that is empty or past the device's limit.
Texture create_texture(const Context& context, const TextureOptions& options);
/// A 2D view of the one mip and layer.
TextureView create_view(const TextureRef& texture);
/// A 2D array view of all layers, even if there is only one.
TextureView create_array_view(WGPUTexture texture);
inline WGPUTexelCopyTextureInfo copy_location(const TextureRef& texture) {
    return {.texture = texture.texture,
            .mipLevel = texture.mip,
            .origin = {texture.viewport.x, texture.viewport.y, texture.layer},
            .aspect = WGPUTextureAspect_All};
}
/// Fills the viewport from tightly packed rows in the texture's own format.
void write_texture(const Context& context, const TextureRef& texture, Bytes texels);

/// Copying to the buffer is always allowed.
Buffer create_buffer(const Context& context, const char* label, size_t size, BufferUsages usage);
Buffer create_filled_buffer(const Context& context, const char* label, Bytes contents, BufferUsages usage);
/// A storage buffer that can be bound even if `contents` is empty. Throws if it is too large for one binding.
Buffer create_storage(const Context& context, const char* label, Bytes contents);
void write_buffer(const Context& context, WGPUBuffer buffer, Bytes contents, size_t offset = 0);

/// 0 for a null handle.
size_t memory_bytes(WGPUTexture texture);
size_t memory_bytes(WGPUBuffer buffer);

}  // namespace sconce::gpu
