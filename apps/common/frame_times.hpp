// The GPU time of frames, pass by pass.
#pragma once

#include <span>

#include "gpu/timer.hpp"

namespace sconce::cli {

double median(std::vector<double> values);

/// Medians over the frames added, in milliseconds.
class FrameTimes {
public:
    /// One frame's passes. Those with one label count as one pass. Returns the frame's total, or 0 if it is empty.
    double add(std::span<const gpu::PassTime> passes);

    [[nodiscard]] bool empty() const { return totals_.empty(); }
    /// From a frame's first timestamp to its last, with the gaps between passes.
    [[nodiscard]] double total() const;
    /// In the order of their first use. A pass counts as 0 in the frames that skip it.
    [[nodiscard]] std::vector<std::pair<std::string, double>> passes() const;

private:
    struct Pass {
        std::string label;
        std::vector<double> by_frame;
    };

    std::vector<Pass> passes_;
    std::vector<double> totals_;
};

}  // namespace sconce::cli
