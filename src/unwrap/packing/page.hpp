// Which texels of a page are taken, and where a footprint still fits.
#pragma once

#include "unwrap/packing/footprint.hpp"

#include <optional>
#include <unordered_map>

namespace sconce::unwrapping {

class Page {
public:
    explicit Page(int size);

    /// The first free place for the footprint's corner, in reading order and no further down than `last_row`.
    std::optional<glm::ivec2> find(const Footprint& footprint, int last_row);
    /// Takes the footprint's texels if they are free, and frees them if they are taken.
    void toggle(const Footprint& footprint, glm::ivec2 corner);
    /// Must follow the freeing of texels.
    void forget_searches() { resume_at_.clear(); }

private:
    /// What a search along one row of corners came to.
    struct Sweep {
        std::optional<int> x;
        int rows_ruled_out;
    };

    Sweep sweep(const Footprint& footprint, glm::ivec2 start);
    [[nodiscard]] int next_texel(int row, int from, bool taken) const;
    [[nodiscard]] int shift_to_clear(Run run) const;
    int longest_gap(int row);
    void toggle(Run run);

    int size_;
    int words_per_row_;
    std::vector<uint64_t> taken_;
    std::vector<int> longest_gaps_;  ///< by row; negative if not known
    /// A page only fills up, so a search goes on from where the last one for such a footprint ended.
    std::unordered_map<uint64_t, glm::ivec2> resume_at_;
    size_t last_obstacle_ = 0;
};

}  // namespace sconce::unwrapping
