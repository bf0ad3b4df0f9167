#include "bake/grid/neighbors.hpp"

#include <sconce/image.hpp>

#include <cmath>

#include "bake/grid/layout.hpp"

namespace sconce::baking {
namespace {

double square(double value) { return value * value; }
float brightness(const ProbeEstimate& probe) { return luminance(probe.direct.light[0] + probe.bounced.light[0]); }

/// Over a probe and its neighbours, since a few paths may well miss a small bright patch.
template <class Value>
double mean_around(const Neighbors& neighbors, uint32_t probe, const Value& value) {
    double sum = value(probe);
    for (const uint32_t next : neighbors[probe]) sum += value(next);
    return sum / 7;
}

/// Blends a probe's bounced light with the mean of each pair of opposite neighbours, by the inverse of their variances.
/// Direct light has shadows, and filtering it does more harm than good.
Harmonics filtered_bounce(std::span<const ProbeEstimate> estimates, const Neighbors& neighbors, uint32_t probe) {
    constexpr double curvature = 0.1;  // how far light strays from a straight line between two probes, over the light
    const Harmonics& own = estimates[probe].bounced.light;
    const double per_path = mean_around(neighbors, probe, [&](uint32_t i) {
        const Estimate& bounced = estimates[i].bounced;
        return square(bounced.spread / std::max(luminance(bounced.light[0]), 1e-30f));
    });
    const auto noise_of = [&](uint32_t i) {
        return per_path * square(luminance(estimates[i].bounced.light[0])) / estimates[i].paths;
    };
    Harmonics sum = own;
    float weights = 1;
    for (size_t axis = 0; axis < 3; ++axis) {
        const uint32_t high = neighbors[probe][2 * axis], low = neighbors[probe][2 * axis + 1];
        const uint32_t a = high == probe ? low : high, b = low == probe ? high : low;
        if (a == probe) continue;
        Harmonics between;
        std::ranges::transform(estimates[a].bounced.light, estimates[b].bounced.light, between.begin(),
                               [](glm::vec3 x, glm::vec3 y) { return (x + y) / 2.0f; });
        double difference = 0;
        for (size_t i = 0; i < 4; ++i) difference += square(luminance(between[i] - own[i])) / 5;
        // A lone neighbour has all of its noise, and does not cancel the slope.
        const double noise = (noise_of(a) + noise_of(b)) / (a == b ? 2 : 4);
        const double straying = square(curvature * luminance(between[0] + own[0]) / (a == b ? 1 : 2));
        const double surprise = std::max(difference - noise_of(probe) - noise, 0.0);
        const auto weight = float(noise_of(probe) / std::max(noise + straying + 2 * surprise, 1e-60));
        for (size_t i = 0; i < sum.size(); ++i) sum[i] += weight * between[i];
        weights += weight;
    }
    for (glm::vec3& factor : sum) factor /= weights;
    return sum;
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

std::vector<uint32_t> share_paths(std::span<const ProbeEstimate> estimates, const Neighbors& neighbors,
                                  std::span<const float> importances, std::optional<uint32_t> mean_paths) {
    constexpr double tolerance = 0.12;  // the mean standard error, before stratification and filtering lower it
    constexpr double fewest_in_all = 1.5e6, most_in_all = 16e6, most_a_probe = 1 << 22;
    const auto relative_variance = [&](uint32_t i) {
        return (square(estimates[i].direct.spread) + square(estimates[i].bounced.spread)) /
               std::max(square(brightness(estimates[i])), 1e-60);
    };
    // These shares make the least of the sum of errors, each weighed by its importance.
    std::vector<double> shares(estimates.size());
    double all_shares = 1e-9, all_importance = 1e-9;
    for (uint32_t probe = 0; probe < shares.size(); ++probe) {
        shares[probe] = std::cbrt(square(importances[probe]) * mean_around(neighbors, probe, relative_variance));
        all_shares += shares[probe];
        all_importance += importances[probe];
    }
    const double needed = std::pow(all_shares, 3) / square(tolerance * all_importance);
    const auto probes = double(estimates.size());
    const double paths =
        mean_paths ? *mean_paths * probes : std::clamp(needed, std::min(fewest_in_all, 512 * probes), most_in_all);
    std::vector<uint32_t> shared(shares.size());
    for (size_t probe = 0; probe < shares.size(); ++probe)
        shared[probe] = uint32_t(std::min(paths * shares[probe] / all_shares, most_a_probe));
    return shared;
}

Harmonics smoothed(std::span<const ProbeEstimate> estimates, const Neighbors& neighbors, uint32_t probe) {
    Harmonics light = filtered_bounce(estimates, neighbors, probe);
    std::ranges::transform(light, estimates[probe].direct.light, light.begin(), std::plus{});

    // A probe that happens to touch a lamp would spread that light over eight cells.
    constexpr float highest_peak = 2;
    float limit = 0;
    for (const uint32_t next : neighbors[probe])
        limit = std::max(limit, next == probe ? 0 : highest_peak * brightness(estimates[next]));
    const float own = luminance(light[0]);
    if (limit > 0 && own > limit) {
        for (glm::vec3& factor : light) factor *= limit / own;
    }
    return light;
}

}  // namespace sconce::baking
