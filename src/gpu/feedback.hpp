// One word read back from the GPU without waiting for it. Native only.
#pragma once

#include <atomic>
#include <optional>

#include "gpu/handle.hpp"

namespace sconce::gpu {

class Feedback {
public:
    explicit Feedback(const Context& context);

    /// Whether no word is on its way.
    [[nodiscard]] bool is_idle() const { return *stage_ == Stage::idle; }
    /// Records a copy of the start of `source`. Only when idle.
    void request(WGPUCommandEncoder encoder, WGPUBuffer source);
    /// Call once the request has been submitted. It returns the word at the latest when called again after a `wait`.
    std::optional<uint32_t> poll();

private:
    enum class Stage { idle, copying, mapping, mapped };

    Buffer staging_;
    std::shared_ptr<std::atomic<Stage>> stage_;  ///< shared with a callback, which may outlive this
};

}  // namespace sconce::gpu
