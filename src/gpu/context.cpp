#include "gpu/shared.hpp"

namespace sconce {
namespace gpu {
namespace {

constexpr uint32_t ring_bytes = 4 << 20;
constexpr uint32_t uniform_alignment = 256;

Sampler create_clamping_sampler(WGPUDevice device, WGPUFilterMode filter, WGPUMipmapFilterMode mip_filter) {
    const WGPUSamplerDescriptor descriptor{
        .addressModeU = WGPUAddressMode_ClampToEdge,
        .addressModeV = WGPUAddressMode_ClampToEdge,
        .addressModeW = WGPUAddressMode_ClampToEdge,
        .magFilter = filter,
        .minFilter = filter,
        .mipmapFilter = mip_filter,
        .lodMaxClamp = 32,
        .maxAnisotropy = 1,
    };
    return Sampler{wgpuDeviceCreateSampler(device, &descriptor)};
}

}  // namespace

UniformRing::UniformRing(WGPUDevice device) {
    const WGPUBufferDescriptor descriptor{
        .label = text("uniform ring"), .usage = WGPUBufferUsage_Uniform | WGPUBufferUsage_CopyDst, .size = ring_bytes};
    buffer_ = Buffer{wgpuDeviceCreateBuffer(device, &descriptor)};
}

uint32_t UniformRing::push(WGPUQueue queue, Bytes params) {
    if (params.size() > max_bytes) throw Error{"a shader's params hold at most 1024 bytes"};
    const uint32_t offset = next_ + max_bytes > ring_bytes ? 0 : next_;
    next_ = offset + (params.size() + uniform_alignment - 1) / uniform_alignment * uniform_alignment;
    wgpuQueueWriteBuffer(queue, buffer_, offset, params.data(), params.size());
    return offset;
}

Shared::Shared(WGPUDevice device)
    : device(device),
      queue(wgpuDeviceGetQueue(device)),
      limits(limits_of(device)),
      has_f16(wgpuDeviceHasFeature(device, WGPUFeatureName_ShaderF16)),
      linear_clamp(create_clamping_sampler(device, WGPUFilterMode_Linear, WGPUMipmapFilterMode_Linear)),
      nearest_clamp(create_clamping_sampler(device, WGPUFilterMode_Nearest, WGPUMipmapFilterMode_Nearest)),
      uniforms(device) {}

void Shared::throw_if_failed() {
    if (!error.empty()) throw Error{std::exchange(error, {})};
}

}  // namespace gpu

Context::Context(WGPUDevice device) {
    if (!device) throw Error{"device is missing"};
    shared_ = std::make_unique<gpu::Shared>(device);
}

Context::~Context() = default;

WGPUDevice Context::device() const { return shared_->device; }

WGPUQueue Context::queue() const { return shared_->queue; }

}  // namespace sconce
