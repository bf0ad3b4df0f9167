#include "gpu/timer.hpp"

#include <wgpu.h>

#include "gpu/commands.hpp"
#include "gpu/readback.hpp"

namespace sconce::gpu {

Timer::Timer(Context& context) : context_(context), outer_(std::exchange(context.shared().timer, this)) {
    if (!wgpuDeviceHasFeature(context.device(), WGPUFeatureName_TimestampQuery)) return;
    const WGPUQuerySetDescriptor descriptor{.type = WGPUQueryType_Timestamp, .count = 2 * max_passes};
    queries_ = QuerySet{wgpuDeviceCreateQuerySet(context.device(), &descriptor)};
}

Timer::~Timer() { context_.shared().timer = outer_; }

std::vector<PassTime> Timer::collect() {
    const std::vector<const char*> labels = std::exchange(labels_, {});
    if (labels.empty()) return {};
    const auto count = static_cast<uint32_t>(2 * labels.size());
    const Buffer resolved = create_buffer(context_, "timestamps", count * sizeof(uint64_t),
                                          WGPUBufferUsage_QueryResolve | WGPUBufferUsage_CopySrc);
    submit(context_, [&](WGPUCommandEncoder encoder) {
        wgpuCommandEncoderResolveQuerySet(encoder, queries_, 0, count, resolved, 0);
    });
    const std::vector<uint64_t> ticks = read<uint64_t>(context_, resolved.get());

    const double ms_per_tick = wgpuQueueGetTimestampPeriod(context_.queue()) * 1e-6;
    const auto ms_between = [&](size_t from, size_t to) {
        return static_cast<double>(static_cast<int64_t>(ticks[to] - ticks[from])) * ms_per_tick;
    };
    std::vector<PassTime> times(labels.size());
    for (size_t i = 0; i < labels.size(); ++i)
        times[i] = {labels[i], ms_between(0, 2 * i), ms_between(2 * i, 2 * i + 1)};
    return times;
}

}  // namespace sconce::gpu
