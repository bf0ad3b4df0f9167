// GPU time per pass, from timestamp queries.
#pragma once

#include <string>
#include <vector>

#include "gpu/shared.hpp"

namespace sconce::gpu {

struct PassTime {
    std::string label;
    double start_ms;  ///< from the start of the first pass collected
    double ms;
};

/// While it lives, every pass that is recorded through the context is timed, up to `max_passes` between collections.
/// On a device without timestamps it collects nothing.
class Timer {
public:
    static constexpr uint32_t max_passes = 2048;

    explicit Timer(Context& context);
    ~Timer();
    Timer(const Timer&) = delete;
    Timer& operator=(const Timer&) = delete;

    /// Waits for the passes recorded since the last call, which must have been submitted, and lists them in order.
    std::vector<PassTime> collect();

    /// How many passes the next `collect` will list.
    [[nodiscard]] size_t pending() const { return labels_.size(); }

    template <class TimestampWrites>
    TimestampWrites reserve(const char* label) {
        if (!queries_ || labels_.size() == max_passes) return {};
        const auto first = static_cast<uint32_t>(2 * labels_.size());
        labels_.push_back(label);
        return {queries_, first, first + 1};
    }

private:
    Context& context_;
    Timer* outer_;
    QuerySet queries_;
    std::vector<const char*> labels_;
};

/// The timestamps for a compute or render pass. Their querySet is null when nothing is being timed.
template <class TimestampWrites>
TimestampWrites timestamp_writes(const Context& context, const char* label) {
    Timer* timer = context.shared().timer;
    return timer ? timer->reserve<TimestampWrites>(label) : TimestampWrites{};
}

}  // namespace sconce::gpu
