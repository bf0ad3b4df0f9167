#include "gpu/bindings.hpp"

#include "gpu/resources.hpp"
#include "gpu/shared.hpp"

namespace sconce::gpu {
namespace {

constexpr uint64_t calls_before_eviction = 32;

Binding::Resource resource_named(std::string_view name, const Shared& shared, std::span<const Binding> bindings) {
    const auto found = std::ranges::find(bindings, name, &Binding::name);
    if (found != bindings.end() && found->resource != Binding::Resource{}) return found->resource;
    if (name == params_name) return {.buffer = shared.uniforms.buffer()};
    if (name == "linear_clamp") return {.sampler = shared.linear_clamp};
    if (name == "nearest_clamp") return {.sampler = shared.nearest_clamp};
    throw Error{"nothing is bound to the shader variable " + std::string{name}};
}

template <class Owner, class Raw>
Owner retain(Raw raw, void (*add_reference)(Raw)) {
    if (raw) add_reference(raw);
    return Owner{raw};
}

}  // namespace

BindGroupCache::Retained::Retained(const Binding::Resource& resource)
    : texture(retain<Texture>(resource.texture, wgpuTextureAddRef)),
      view(resource.texture ? create_view({resource.texture, {}, resource.mip, resource.layer})
                            : retain<TextureView>(resource.view, wgpuTextureViewAddRef)),
      buffer(retain<Buffer>(resource.buffer, wgpuBufferAddRef)),
      sampler(retain<Sampler>(resource.sampler, wgpuSamplerAddRef)) {}

WGPUBindGroup BindGroupCache::get(const Context& context, const GroupLayout& layout,
                                  std::span<const Binding> bindings) {
    key_.clear();
    for (const DeclaredBinding& declared : layout.bindings) {
        key_.push_back(resource_named(declared.name, context.shared(), bindings));
    }
    std::erase_if(entries_, [&](const Entry& entry) { return calls_ - entry.last_call > calls_before_eviction; });
    auto found = std::ranges::find_if(
        entries_, [&](const Entry& entry) { return entry.layout == layout.handle && entry.key == key_; });
    if (found == entries_.end()) found = entries_.insert(found, create_entry(context, layout));
    found->last_call = ++calls_;
    return found->group;
}

BindGroupCache::Entry BindGroupCache::create_entry(const Context& context, const GroupLayout& layout) const {
    Entry entry{.layout = layout.handle, .key = key_};
    std::vector<WGPUBindGroupEntry> slots;
    for (size_t i = 0; i < key_.size(); ++i) {
        const WGPUBindGroupLayoutEntry& declared = layout.bindings[i].entry;
        const Retained& resource = entry.retained.emplace_back(key_[i]);
        slots.push_back({
            .binding = declared.binding,
            .buffer = resource.buffer,
            .size = declared.buffer.hasDynamicOffset ? UniformRing::max_bytes : memory_bytes(resource.buffer),
            .sampler = resource.sampler,
            .textureView = resource.view,
        });
    }
    const WGPUBindGroupDescriptor descriptor{
        .layout = layout.handle, .entryCount = slots.size(), .entries = slots.data()};
    entry.group = BindGroup{wgpuDeviceCreateBindGroup(context.device(), &descriptor)};
    return entry;
}

}  // namespace sconce::gpu
