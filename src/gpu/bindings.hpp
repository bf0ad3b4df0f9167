// Bind groups made from resources named as in the shader, and kept for reuse.
#pragma once

#include <vector>

#include "gpu/module.hpp"

namespace sconce::gpu {

/// A resource for the shader's variable `name`. One that the variant does not declare is ignored.
struct Binding {
    /// Binds the whole mip and layer: the shader applies the viewport.
    Binding(std::string_view name, const TextureRef& ref) : name(name), resource{ref.texture, ref.mip, ref.layer} {}
    Binding(std::string_view name, WGPUTextureView view) : name(name), resource{.view = view} {}
    Binding(std::string_view name, WGPUBuffer buffer) : name(name), resource{.buffer = buffer} {}
    Binding(std::string_view name, WGPUSampler sampler) : name(name), resource{.sampler = sampler} {}
    Binding(std::string_view name, const Texture& texture) : Binding(name, TextureRef{texture.get()}) {}

    struct Resource {
        WGPUTexture texture = nullptr;
        uint32_t mip = 0;
        uint32_t layer = 0;
        WGPUTextureView view = nullptr;
        WGPUBuffer buffer = nullptr;
        WGPUSampler sampler = nullptr;
        bool operator==(const Resource&) const = default;
    };

    std::string_view name;
    Resource resource;
};

/// Keeps the bind groups of its last few dozen calls, and their resources alive with them.
class BindGroupCache {
public:
    /// `params` and the samplers `linear_clamp` and `nearest_clamp` are bound without being listed.
    WGPUBindGroup get(const Context& context, const GroupLayout& layout, std::span<const Binding> bindings);

private:
    /// A reference on a resource, so that no other can take its address while it is part of a key.
    struct Retained {
        explicit Retained(const Binding::Resource& resource);
        Texture texture;
        TextureView view;
        Buffer buffer;
        Sampler sampler;
    };
    struct Entry {
        WGPUBindGroupLayout layout;
        std::vector<Binding::Resource> key;
        std::vector<Retained> retained;
        BindGroup group;
        uint64_t last_call = 0;
    };

    Entry create_entry(const Context& context, const GroupLayout& layout) const;

    std::vector<Entry> entries_;
    std::vector<Binding::Resource> key_;
    uint64_t calls_ = 0;
};

}  // namespace sconce::gpu
