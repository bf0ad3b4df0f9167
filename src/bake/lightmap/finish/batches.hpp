// Long loops, on threads and in slices.
#pragma once

#include <algorithm>

#include "unwrap/task.hpp"

namespace sconce::baking {

using unwrapping::Pause;
using unwrapping::Task;

/// Calls `body(i)` for each i below `count`, `grain` at a time on each thread. Pauses after about a slice's worth.
template <class Body>
Task for_each(const ParallelFor& threads, size_t count, size_t grain, Body body) {
    using namespace std::chrono_literals;
    size_t grains = 64;
    for (size_t first = 0; first < count;) {
        const size_t end = std::min(count, first + grains * grain);
        const auto start = std::chrono::steady_clock::now();
        threads((end - first + grain - 1) / grain, [&](size_t g) {
            for (size_t i = first + g * grain; i < std::min(end, first + (g + 1) * grain); ++i) body(i);
        });
        first = end;
        const auto taken = std::chrono::steady_clock::now() - start;
        if (taken < 10ms) grains *= 4;
        if (taken > 40ms) grains = std::max<size_t>(grains / 2, 64);
        co_await Pause{};
    }
}

}  // namespace sconce::baking
