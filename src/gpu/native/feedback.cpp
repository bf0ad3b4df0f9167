#include "gpu/feedback.hpp"

#include "gpu/resources.hpp"

namespace sconce::gpu {

Feedback::Feedback(const Context& context)
    : staging_(create_buffer(context, "feedback", sizeof(uint32_t), WGPUBufferUsage_MapRead)),
      stage_(std::make_shared<std::atomic<Stage>>(Stage::idle)) {}

void Feedback::request(WGPUCommandEncoder encoder, WGPUBuffer source) {
    wgpuCommandEncoderCopyBufferToBuffer(encoder, source, 0, staging_, 0, sizeof(uint32_t));
    *stage_ = Stage::copying;
}

std::optional<uint32_t> Feedback::poll() {
    using SharedStage = decltype(stage_);
    if (*stage_ == Stage::copying) {
        *stage_ = Stage::mapping;
        const auto on_mapped = [](WGPUMapAsyncStatus status, WGPUStringView, void* owned, void*) {
            const std::unique_ptr<SharedStage> stage{static_cast<SharedStage*>(owned)};
            **stage = status == WGPUMapAsyncStatus_Success ? Stage::mapped : Stage::idle;
        };
        wgpuBufferMapAsync(
            staging_, WGPUMapMode_Read, 0, sizeof(uint32_t),
            {.mode = WGPUCallbackMode_AllowSpontaneous, .callback = on_mapped, .userdata1 = new SharedStage{stage_}});
    }
    if (*stage_ != Stage::mapped) return std::nullopt;
    const uint32_t word = *static_cast<const uint32_t*>(wgpuBufferGetConstMappedRange(staging_, 0, sizeof word));
    wgpuBufferUnmap(staging_);
    *stage_ = Stage::idle;
    return word;
}

}  // namespace sconce::gpu
