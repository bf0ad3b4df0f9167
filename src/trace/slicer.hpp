// Cuts GPU work into submits that are short on any adapter, so that no watchdog ends them and a job stays responsive.
#pragma once

#include <chrono>

#include "gpu/commands.hpp"
#include "gpu/readback.hpp"

namespace sconce::trace {

class Slicer {
public:
    /// Calls `record(encoder, paths)`, which records at most that many paths and returns how many it did. Submits
    /// them, waits, and sizes the next slice by the time that they took.
    template <class Record>
    void run(const Context& context, Record&& record) {
        uint64_t recorded = 0;
        gpu::submit(context, [&](WGPUCommandEncoder encoder) { recorded = record(encoder, paths_); });
        const auto start = std::chrono::steady_clock::now();
        gpu::wait(context);
        adapt(recorded, std::chrono::steady_clock::now() - start);
    }

private:
    static constexpr uint64_t fewest_paths = 1 << 14;

    void adapt(uint64_t recorded, std::chrono::duration<double> taken);

    uint64_t paths_ = fewest_paths;
};

}  // namespace sconce::trace
