#include "image/block_fit.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>
#include <numeric>

namespace sconce {
namespace {

constexpr float middle_code = 128;
constexpr float largest_coefficient = 1023;

// Fitted to baked pages. More rounds or sweeps save under 1%.
constexpr int relaxing_rounds = 8;
constexpr float last_threshold = 0.5f;  // in steps
constexpr float cooling = 0.7f;
constexpr float momentum = 0.6f;
constexpr int refining_sweeps = 3;

/// The orthonormal DCT-II, which is JPEG's.
struct Basis {
    Block forward;
    Block inverse;
    Block squared;
    std::array<Block, block_area> waves;  ///< by frequency

    Basis() {
        for (uint32_t i = 0; i < block_area; ++i) {
            const uint32_t frequency = i / block_side, pixel = i % block_side;
            const double wave = std::cos((2 * pixel + 1) * frequency * std::numbers::pi / 16);
            forward[i] = inverse[pixel * block_side + frequency] = wave * (frequency == 0 ? std::sqrt(0.125) : 0.5);
            squared[i] = forward[i] * forward[i];
        }
        for (uint32_t k = 0; k < block_area; ++k) {
            for (uint32_t i = 0; i < block_area; ++i)
                waves[k][i] = forward[k / 8 * 8 + i / 8] * forward[k % 8 * 8 + i % 8];
        }
    }
};
const Basis basis;

/// (matrix * block), transposed.
Block transform_columns(const Block& matrix, const Block& block) {
    Block result;
    for (uint32_t row = 0; row < block_side; ++row) {
        std::array<float, block_side> sum{};
#pragma GCC unroll 8
        for (uint32_t k = 0; k < block_side; ++k) {
#pragma GCC unroll 8
            for (uint32_t x = 0; x < block_side; ++x)
                sum[x] += matrix[row * block_side + k] * block[k * block_side + x];
        }
#pragma GCC unroll 8
        for (uint32_t x = 0; x < block_side; ++x) result[x * block_side + row] = sum[x];
    }
    return result;
}

Block transform(const Block& matrix, const Block& block) {
    return transform_columns(matrix, transform_columns(matrix, block));
}

template <typename Operation>
Block each(const Operation& operation) {
    Block result;
    for (uint32_t i = 0; i < block_area; ++i) result[i] = operation(i);
    return result;
}

int nearest(float value) { return static_cast<int>(value + std::copysign(0.5f, value)); }

/// Near what optimal Huffman tables charge for a coefficient, with its share of the zeros before it.
float bits_for(int value) {
    return value == 0 ? 0 : 3.5f + 1.5f * static_cast<float>(std::bit_width(static_cast<uint32_t>(std::abs(value))));
}

/// Moves the pixels that matter less to where they need few frequencies, by iterative soft thresholding with momentum
/// (Beck and Teboulle 2009).
Block relaxed(const Block& target, const Block& weights, const Block& steps) {
    const float total = std::reduce(weights.begin(), weights.end());
    const float usual = std::transform_reduce(weights.begin(), weights.end(), weights.begin(), 0.0f) / total;
    const Block pulls = each([&](uint32_t i) { return std::min(weights[i] / usual, 1.0f); });
    if (std::ranges::min(pulls) > 0.4f) return target;

    const float mean = std::transform_reduce(weights.begin(), weights.end(), target.begin(), 0.0f) / total;
    Block guess = each([&](uint32_t i) { return weights[i] > 0 ? target[i] : mean; });
    Block previous = guess;
    float threshold = last_threshold * std::pow(cooling, 1 - relaxing_rounds);
    for (int round = 0; round < relaxing_rounds; ++round, threshold *= cooling) {
        const Block all = transform(basis.forward, guess);
        Block few = each([&](uint32_t k) {
            const float limit = threshold * steps[k];
            return all[k] - std::min(std::max(all[k], -limit), limit);
        });
        few[0] = all[0];
        const Block smooth = transform(basis.inverse, few);
        const float push = round == 0 || round + 1 == relaxing_rounds ? 0 : momentum;
        guess = each([&](uint32_t i) {
            const float ahead = smooth[i] + push * (smooth[i] - previous[i]);
            return ahead + pulls[i] * (target[i] - ahead);
        });
        previous = smooth;
    }
    return guess;
}

/// Changes one coefficient at a time, for as long as that pays.
void refine(BlockFit& fit, const Block& target, const Block& weights, const Block& steps) {
    const Block stiffness = transform(basis.squared, weights);
    for (int sweep = 0; sweep < refining_sweeps; ++sweep) {
        Block pulls = each([&](uint32_t i) { return weights[i] * (target[i] - fit.codes[i]); });
        const Block slopes = transform(basis.forward, pulls);
        bool has_changed = false;
        for (uint32_t k = block_area; k-- > 0;) {
            const int old = fit.coefficients[k];
            const float step = steps[k];
            const auto best_change = [&](float slope) {
                const auto gain = [&](int value) {
                    const float change = static_cast<float>(value - old) * step;
                    return change * (2 * slope - change * stiffness[k]) +
                           (k == 0 ? 0 : bits_for(old) - bits_for(value));
                };
                const float ideal = static_cast<float>(old) + slope / (stiffness[k] * step);
                const int first = nearest(std::clamp(ideal * step, -largest_coefficient, largest_coefficient) / step);
                int best = old;
                for (const int value : {first, first - (first > 0) + (first < 0), 0}) {
                    if (gain(value) > gain(best)) best = value;
                }
                return best - old;
            };
            if (old == 0 && slopes[k] * slopes[k] < bits_for(1) * stiffness[k]) continue;
            if (best_change(slopes[k]) == 0) continue;
            const Block& wave = basis.waves[k];
            const int change = best_change(std::transform_reduce(wave.begin(), wave.end(), pulls.begin(), 0.0f));
            if (change == 0) continue;
            has_changed = true;
            fit.coefficients[k] += change;
            const float amount = static_cast<float>(change) * step;
            fit.codes = each([&](uint32_t i) { return fit.codes[i] + amount * wave[i]; });
            pulls = each([&](uint32_t i) { return weights[i] * (target[i] - fit.codes[i]); });
        }
        if (!has_changed) break;
    }
}

}  // namespace

BlockFit fit_block(const Block& codes, const Block& weights, const Block& steps) {
    const Block target = each([&](uint32_t i) { return codes[i] - middle_code; });
    const Block frequencies = transform(basis.forward, relaxed(target, weights, steps));
    BlockFit fit;
    for (uint32_t k = 0; k < block_area; ++k)
        fit.coefficients[k] = nearest(std::clamp(frequencies[k], -largest_coefficient, largest_coefficient) / steps[k]);
    fit.codes = transform(basis.inverse, each([&](uint32_t k) { return fit.coefficients[k] * steps[k]; }));
    refine(fit, target, weights, steps);
    for (float& code : fit.codes) code += middle_code;
    return fit;
}

}  // namespace sconce
