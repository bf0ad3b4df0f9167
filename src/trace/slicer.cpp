#include "trace/slicer.hpp"

namespace sconce::trace {

void Slicer::adapt(uint64_t recorded, std::chrono::duration<double> taken) {
    constexpr double slice_seconds = 0.04;
    // The next paths may cost far more than the last, as when a picture turns from sky to foliage.
    constexpr uint64_t most_paths = 1 << 23;
    if (recorded == 0) return;
    const double fitting = double(recorded) * slice_seconds / std::max(taken.count(), 1e-6);
    if (recorded < paths_ / 2 && fitting > double(recorded)) return;
    paths_ = uint64_t(std::clamp(fitting, double{fewest_paths}, double(std::min(8 * paths_, most_paths))));
}

}  // namespace sconce::trace
