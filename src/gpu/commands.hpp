// Recording and submitting, for work outside a frame: uploads, jobs, tools and tests.
#pragma once

#include "gpu/shared.hpp"

namespace sconce::gpu {

/// Calls `record(encoder)` and submits what it recorded.
template <class Record>
void submit(const Context& context, Record&& record) {
    const CommandEncoder encoder{wgpuDeviceCreateCommandEncoder(context.device(), nullptr)};
    std::forward<Record>(record)(encoder.get());
    const CommandBuffer commands{wgpuCommandEncoderFinish(encoder, nullptr)};
    context.shared().throw_if_failed();  // wgpu-native aborts when given an invalid command buffer
    WGPUCommandBuffer raw = commands;
    wgpuQueueSubmit(context.queue(), 1, &raw);
}

}  // namespace sconce::gpu
