#include "io/images/weighted_jpeg.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "io/images/jpeg_blocks.hpp"

namespace sconce::io {
namespace {

constexpr size_t sampled_blocks = 1024;
constexpr float least_group_share = 0.05f;
constexpr float step_per_tolerance = 2;
constexpr float step_rise = 0.03f;  // for each frequency across or down
constexpr float mean_step = 3;      // fine, since errors in blocks' means show; odd, so that few round up from a half
constexpr float most_tolerance = 1.7f;  // times the error: a smooth picture would pass with any, and show its blocks
constexpr float most_tolerance_to_fit = 3;
constexpr float tolerance_by_size = 1.6f;  // the power by which it must rise for a file to shrink, with a margin

// JFIF's colour space.
const glm::mat3 to_rgb{1, 1, 1, 0, -0.344136f, 1.772f, 1.402f, -0.714136f, 0};
const glm::mat3 to_planes = glm::inverse(to_rgb);
constexpr glm::vec3 plane_offset{0, 128, 128};

glm::vec3 at(const std::array<Block, 3>& blocks, size_t pixel) {
    return {blocks[0][pixel], blocks[1][pixel], blocks[2][pixel]};
}

/// One setting of the trade between size and error.
class Coder {
public:
    /// `tolerance` is the error that is worth one bit, and `usual_cost` that of one code.
    Coder(float tolerance, float usual_cost) : tolerance_{tolerance}, usual_cost_{usual_cost} {
        for (uint32_t k = 0; k < block_area; ++k) {
            const uint32_t frequency = k / block_side + k % block_side;
            const float step =
                step_per_tolerance * (1 + step_rise * static_cast<float>(frequency)) * tolerance / usual_cost;
            steps_[k] = std::clamp(std::round(step), 1.0f, 255.0f);
        }
        steps_[0] = std::min(steps_[0], mean_step);
    }

    [[nodiscard]] float tolerance() const { return tolerance_; }
    [[nodiscard]] Coder with_tolerance(float tolerance) const { return {tolerance, usual_cost_}; }
    [[nodiscard]] const Block& steps() const { return steps_; }

    [[nodiscard]] std::array<BlockFit, 3> fit(const WantedBlock& wanted) const {
        std::array<BlockFit, 3> fits;
        for (int plane = 0; plane < 3; ++plane) {
            const glm::vec3 mix = glm::transpose(to_planes)[plane], reach = to_rgb[plane];
            Block codes, weights;
            for (uint32_t i = 0; i < block_area; ++i) {
                const glm::vec3 harm = at(wanted.costs, i) * reach * (wanted.importance[i] / tolerance_);
                codes[i] = glm::dot(mix, at(wanted.codes, i)) + plane_offset[plane];
                weights[i] = glm::dot(harm, harm) / 3;
            }
            fits[plane] = fit_block(codes, weights, steps_);
        }
        return fits;
    }

private:
    float tolerance_;
    float usual_cost_;
    Block steps_;
};

bool matters(const WantedBlock& block) { return std::ranges::max(block.importance) > 0; }

/// For each pixel, as a decoder would round it.
Block errors_of(const std::array<BlockFit, 3>& fits, const WantedBlock& wanted) {
    const auto rounded = [](glm::vec3 codes) { return glm::vec3{glm::ivec3{glm::clamp(codes, 0.0f, 255.0f) + 0.5f}}; };
    Block errors;
    for (uint32_t i = 0; i < block_area; ++i) {
        const glm::vec3 planes = rounded({fits[0].codes[i], fits[1].codes[i], fits[2].codes[i]});
        const glm::vec3 miss = glm::abs(rounded(to_rgb * (planes - plane_offset)) - at(wanted.codes, i));
        errors[i] = glm::dot(miss, at(wanted.costs, i)) / 3;
    }
    return errors;
}

float worst_error(const Coder& coder, const std::vector<WantedBlock>& sample) {
    std::vector<Block> errors(sample.size());
    parallel_for(sample.size(), [&](size_t i) { errors[i] = errors_of(coder.fit(sample[i]), sample[i]); });
    std::array<float, WantedBlock::most_groups> sums{}, counts{};
    for (size_t block = 0; block < sample.size(); ++block) {
        for (uint32_t i = 0; i < block_area; ++i) {
            if (sample[block].importance[i] < 1) continue;
            sums[sample[block].groups[i]] += errors[block][i];
            ++counts[sample[block].groups[i]];
        }
    }
    const float least = std::max(least_group_share * std::reduce(counts.begin(), counts.end()), 1.0f);
    float worst = 0;
    for (size_t group = 0; group < sums.size(); ++group)
        worst = std::max(worst, sums[group] / std::max(counts[group], least));
    return worst;
}

/// Blocks that matter, spread evenly by the golden ratio.
std::vector<WantedBlock> sample_of(const BlockGrid& grid, const std::function<WantedBlock(size_t)>& wanted) {
    std::vector<WantedBlock> sample;
    size_t stride = grid.count() * 618 / 1000;
    while (std::gcd(stride, grid.count()) != 1) ++stride;
    for (size_t i = 0; i < grid.count() && sample.size() < sampled_blocks; ++i) {
        if (!matters(sample.emplace_back(wanted(i * stride % grid.count())))) sample.pop_back();
    }
    return sample;
}

Coder choose_coder(const std::vector<WantedBlock>& sample, float most_error) {
    double cost = 0, importance = 0;
    for (const WantedBlock& block : sample) {
        for (uint32_t i = 0; i < block_area; ++i) {
            cost += block.importance[i] * glm::dot(at(block.costs, i), glm::vec3{1.0f / 3});
            importance += block.importance[i];
        }
    }
    const float usual_cost = cost > 0 ? cost / importance : 1;
    float fine = most_error / 4, coarse = most_error * most_tolerance;
    for (int halving = 0; halving < 4; ++halving) {
        const float middle = std::sqrt(fine * coarse);
        (worst_error({middle, usual_cost}, sample) <= most_error ? fine : coarse) = middle;
    }
    return {fine, usual_cost};
}

Bytes encode_with(const Coder& coder, const BlockGrid& grid, const std::function<WantedBlock(size_t)>& wanted) {
    std::array<JpegPlane, 3> planes;
    for (JpegPlane& plane : planes) plane = {coder.steps(), decltype(plane.blocks)(grid.count())};
    grid.for_each_block([&](size_t index) {
        const WantedBlock block = wanted(index);
        if (!matters(block)) return;
        const std::array<BlockFit, 3> fits = coder.fit(block);
        for (int plane = 0; plane < 3; ++plane) planes[plane].blocks[index] = fits[plane].coefficients;
    });
    return encode_jpeg_blocks(grid.image(), planes);
}

}  // namespace

Bytes encode_weighted_jpeg(const BlockGrid& grid, const std::function<WantedBlock(size_t)>& wanted, float most_error,
                           std::optional<size_t> budget) {
    Coder coder = choose_coder(sample_of(grid, wanted), most_error);
    Bytes precise = encode_with(coder, grid, wanted);
    if (!budget) return precise;
    const float coarsest = most_error * most_tolerance_to_fit;
    for (size_t size = precise.size(); size > *budget && coder.tolerance() < coarsest;) {
        const float excess = std::max(static_cast<float>(size) / static_cast<float>(*budget + 1), 1.05f);
        coder = coder.with_tolerance(std::min(coder.tolerance() * std::pow(excess, tolerance_by_size), coarsest));
        Bytes smaller = encode_with(coder, grid, wanted);
        size = smaller.size();
        if (size <= *budget) return smaller;
    }
    return precise;
}

}  // namespace sconce::io
