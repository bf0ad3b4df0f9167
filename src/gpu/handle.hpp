// Owning references to WebGPU objects.
#pragma once

#include <string_view>
#include <utility>

#include "gpu/dialect.hpp"

namespace sconce::gpu {

/// Takes over one reference, and converts to the raw handle.
template <class Raw, void (*release)(Raw)>
class Handle {
public:
    Handle() = default;
    explicit Handle(Raw raw) : raw_(raw) {}
    Handle(Handle&& other) noexcept : raw_(std::exchange(other.raw_, nullptr)) {}
    Handle& operator=(Handle&& other) noexcept {
        std::swap(raw_, other.raw_);
        return *this;
    }
    ~Handle() {
        if (raw_) release(raw_);
    }

    operator Raw() const { return raw_; }
    [[nodiscard]] Raw get() const { return raw_; }

private:
    Raw raw_ = nullptr;
};

using BindGroup = Handle<WGPUBindGroup, wgpuBindGroupRelease>;
using BindGroupLayout = Handle<WGPUBindGroupLayout, wgpuBindGroupLayoutRelease>;
using Buffer = Handle<WGPUBuffer, wgpuBufferRelease>;
using CommandBuffer = Handle<WGPUCommandBuffer, wgpuCommandBufferRelease>;
using CommandEncoder = Handle<WGPUCommandEncoder, wgpuCommandEncoderRelease>;
using ComputePassEncoder = Handle<WGPUComputePassEncoder, wgpuComputePassEncoderRelease>;
using ComputePipeline = Handle<WGPUComputePipeline, wgpuComputePipelineRelease>;
using PipelineLayout = Handle<WGPUPipelineLayout, wgpuPipelineLayoutRelease>;
using QuerySet = Handle<WGPUQuerySet, wgpuQuerySetRelease>;
using Queue = Handle<WGPUQueue, wgpuQueueRelease>;
using RenderPassEncoder = Handle<WGPURenderPassEncoder, wgpuRenderPassEncoderRelease>;
using RenderPipeline = Handle<WGPURenderPipeline, wgpuRenderPipelineRelease>;
using Sampler = Handle<WGPUSampler, wgpuSamplerRelease>;
using ShaderModule = Handle<WGPUShaderModule, wgpuShaderModuleRelease>;
using TextureView = Handle<WGPUTextureView, wgpuTextureViewRelease>;

class Texture : public Handle<WGPUTexture, wgpuTextureRelease> {
public:
    using Handle::Handle;
    operator TextureRef() const { return get(); }
    /// The top left corner, of this size.
    [[nodiscard]] TextureRef corner(Size size) const { return {get(), {.size = size}}; }
};

}  // namespace sconce::gpu
