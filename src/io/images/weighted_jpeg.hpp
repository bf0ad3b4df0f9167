// A colour JPEG of codes that each have their own tolerance.
#pragma once

#include "image/block_fit.hpp"
#include "io/files.hpp"

namespace sconce::io {

/// The blocks that cover an image, row by row.
class BlockGrid {
public:
    explicit BlockGrid(Size image)
        : image_{image},
          blocks_{(image.width + block_side - 1) / block_side, (image.height + block_side - 1) / block_side} {}

    [[nodiscard]] Size image() const { return image_; }
    [[nodiscard]] size_t count() const { return blocks_.area(); }

    /// Calls `visit(place in the block, place in the image)` for each of a block's pixels that is in the image.
    template <typename Visit>
    void for_each_pixel(size_t block, const Visit& visit) const {
        const size_t left = block % blocks_.width * block_side, top = block / blocks_.width * block_side;
        const size_t width = std::min<size_t>(block_side, image_.width - left);
        for (size_t y = 0; y < std::min<size_t>(block_side, image_.height - top); ++y) {
            for (size_t x = 0; x < width; ++x) visit(y * block_side + x, (top + y) * image_.width + left + x);
        }
    }

    /// Calls `visit(block)` for all, on all cores.
    template <typename Visit>
    void for_each_block(const Visit& visit) const {
        parallel_for(blocks_.height, [&](size_t y) {
            for (size_t x = 0; x < blocks_.width; ++x) visit(y * blocks_.width + x);
        });
    }

private:
    Size image_;
    Size blocks_;
};

/// What a block should decode to.
struct WantedBlock {
    static constexpr uint32_t most_groups = 32;

    std::array<Block, 3> codes{};  ///< red, green and blue, 0 to 255
    std::array<Block, 3> costs{};  ///< the error that being off by one code makes
    Block importance{};            ///< multiplies the costs. Pixels below 1 do not count towards the measured error
    std::array<uint8_t, block_area> groups{};  ///< error is measured for each group of pixels alone
};

/// The smallest file, near enough, in which no sizeable group's mean error is above `most_error`. If that has
/// more bytes than `budget`, one with up to about twice the error, provided that it fits.
Bytes encode_weighted_jpeg(const BlockGrid& grid, const std::function<WantedBlock(size_t block)>& wanted,
                           float most_error, std::optional<size_t> budget = {});

}  // namespace sconce::io
