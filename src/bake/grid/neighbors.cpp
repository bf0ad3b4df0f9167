#include "bake/grid/neighbors.hpp"

#include <cmath>

#include "bake/grid/layout.hpp"

namespace sconce::baking {
namespace {

float brightness(const Estimate& estimate) { return luminance(estimate.light[0]); }

/// Of one path, over the light. A probe that has missed a small bright patch learns of it from the others.
float relative_spread(std::span<const Estimate> estimates, const Neighbors& neighbors, size_t probe) {
    const auto square = [](const Estimate& estimate) {
        const float ratio = estimate.spread / std::max(brightness(estimate), 1e-30f);
        return ratio * ratio;
    };
    float sum = square(estimates[probe]);
    for (const uint32_t next : neighbors[probe]) sum += square(estimates[next]);
    return std::sqrt(sum / 7);
}

}  // namespace

Neighbors find_neighbors(const ProbeGrid& grid, size_t probes) {
    Neighbors neighbors(probes);
    for (uint32_t probe = 0; probe < probes; ++probe) neighbors[probe].fill(probe);
    for (const ProbeCorners& part : grid.parts) {
        if (part[0] == Layout::no_probe) continue;
        for (uint32_t corner = 0; corner < 8; ++corner) {
            for (uint32_t axis = 0; axis < 3; ++axis)
                neighbors[part[corner]][2 * axis + (corner >> axis & 1)] = part[corner ^ 1 << axis];
        }
    }
    return neighbors;
}

std::vector<uint32_t> share_paths(std::span<const Estimate> estimates, const Neighbors& neighbors) {
    constexpr double tolerance = 0.02, most_a_probe = 16384;
    const double budget = std::clamp(3e6, 256.0 * double(estimates.size()), 1024.0 * double(estimates.size()));
    std::vector<double> needs(estimates.size());
    double all = 0;
    for (size_t probe = 0; probe < needs.size(); ++probe)
        all += needs[probe] = relative_spread(estimates, neighbors, probe);
    std::vector<uint32_t> paths;
    for (const double spread : needs) {
        const double enough = spread * spread / (tolerance * tolerance), share = budget * spread / std::max(all, 1e-9);
        paths.push_back(uint32_t(std::min({enough, share, most_a_probe})));
    }
    return paths;
}

std::vector<Harmonics> smoothed(std::span<const Estimate> estimates, const Neighbors& neighbors) {
    // A probe that happens to touch a lamp would spread that light over eight cells.
    constexpr float highest_peak = 2;
    std::vector<Harmonics> probes;
    for (size_t probe = 0; probe < estimates.size(); ++probe) {
        Harmonics& light = probes.emplace_back(estimates[probe].light);
        float around = 0;
        for (const uint32_t next : neighbors[probe]) {
            if (next != probe) around = std::max(around, brightness(estimates[next]));
        }
        const float own = brightness(estimates[probe]);
        if (own <= highest_peak * around || around == 0) continue;
        for (glm::vec3& factor : light) factor *= highest_peak * around / own;
    }
    return probes;
}

}  // namespace sconce::baking
