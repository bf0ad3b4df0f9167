// JPEG's 8x8 blocks, for pictures in which some pixels matter much more than others.
#pragma once

#include <array>
#include <cstdint>

namespace sconce {

inline constexpr uint32_t block_side = 8;
inline constexpr uint32_t block_area = block_side * block_side;

/// Pixels or frequencies, row by row.
using Block = std::array<float, block_area>;
/// Frequencies in whole steps, row by row, as a JPEG file stores them.
using Coefficients = std::array<int16_t, block_area>;

struct BlockFit {
    Coefficients coefficients{};
    Block codes{};  ///< what they decode to, before rounding
};

/// Looks for the coefficients with the least sum of weighted squared error and bits. The weights are in bits for each
/// squared code; a pixel whose weight is 0 takes whatever value is cheap.
BlockFit fit_block(const Block& codes, const Block& weights, const Block& steps);

}  // namespace sconce
