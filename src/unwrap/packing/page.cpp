// The search is exhaustive, but skips as Boyer and Moore's string search does: a footprint is compared from its far
// end, and a taken texel there rules out every place that would still cover it.
#include "unwrap/packing/page.hpp"

#include <algorithm>
#include <bit>

namespace sconce::unwrapping {
namespace {

constexpr uint64_t all_bits = ~uint64_t{0};

uint64_t bits_from(int texel) { return all_bits << (texel & 63); }
uint64_t bits_through(int texel) { return all_bits >> (63 - (texel & 63)); }

/// Footprints with the same key are much alike. Small ones go by size alone: they are many, and the odd gap that one
/// of them misses is left to the next smaller.
uint64_t key(const Footprint& footprint) {
    constexpr int most_small_texels = 4096;
    const auto bits = [](glm::ivec2 pair) { return static_cast<uint64_t>(pair.x) << 16 | pair.y; };
    if (footprint.size.x * footprint.size.y <= most_small_texels) return bits(footprint.size);
    return (bits(footprint.core_origin) << 32 | bits(footprint.core_size)) * 0x9e3779b97f4a7c15 + bits(footprint.size);
}

/// A large shape is slow to compare, and so is not tried at every texel. A rectangle is ruled out by whole areas.
int least_step(const Footprint& footprint) {
    constexpr int texels_per_step = 128;
    return footprint.runs.empty() ? 1 : 1 + (footprint.size.x + footprint.size.y) / texels_per_step;
}

}  // namespace

Page::Page(int size)
    : size_(size),
      words_per_row_((size + 63) / 64),
      taken_(size_t{1} * words_per_row_ * size),
      longest_gaps_(size, size) {}

/// The first texel from `from` on that is taken, or free; or the page's size.
int Page::next_texel(int row, int from, bool taken) const {
    const uint64_t* words = &taken_[row * words_per_row_];
    uint64_t mask = bits_from(from);
    for (int word = from >> 6; word < words_per_row_; ++word, mask = all_bits) {
        const uint64_t bits = (taken ? words[word] : ~words[word]) & mask;
        if (bits != 0) return std::min(size_, 64 * word + std::countr_zero(bits));
    }
    return size_;
}

/// 0 if `run` is free. If not, how far it must move right to start on a free texel past the taken ones under it.
inline int Page::shift_to_clear(Run run) const {
    const uint64_t* words = &taken_[run.row * words_per_row_];
    const int first = run.begin >> 6;
    uint64_t mask = bits_through(run.end - 1);
    for (int word = (run.end - 1) >> 6; word >= first; --word, mask = all_bits) {
        const uint64_t bits = words[word] & mask & (word == first ? bits_from(run.begin) : all_bits);
        if (bits != 0) return next_texel(run.row, 64 * word + 63 - std::countl_zero(bits), false) - run.begin;
    }
    return 0;
}

int Page::longest_gap(int row) {
    int& longest = longest_gaps_[row];
    if (longest >= 0) return longest;
    longest = 0;
    for (int begin = next_texel(row, 0, false); begin < size_;) {
        const int end = next_texel(row, begin, true);
        longest = std::max(longest, end - begin);
        begin = next_texel(row, end, false);
    }
    return longest;
}

Page::Sweep Page::sweep(const Footprint& footprint, glm::ivec2 start) {
    const glm::ivec2 core = footprint.core_size;
    const int top = start.y + footprint.core_origin.y;
    if (start.x == 0) {
        for (int row = core.y - 1; row >= 0; --row) {
            if (longest_gap(top + row) < core.x) return {.rows_ruled_out = row + 1};
        }
    }
    int rows_ruled_out = start.x == 0 ? core.y : 1;
    const std::vector<Run>& runs = footprint.runs;
    for (int x = start.x, shift = 0; x + footprint.size.x <= size_; x += std::max(shift, least_step(footprint))) {
        const int left = x + footprint.core_origin.x;
        int row = core.y - 1;
        while (row >= 0 && (shift = shift_to_clear({top + row, left, left + core.x})) == 0) --row;
        rows_ruled_out = std::min(rows_ruled_out, std::max(row + 1, 1));
        for (size_t tried = 0; shift == 0 && tried < runs.size(); ++tried) {
            if (last_obstacle_ >= runs.size()) last_obstacle_ -= runs.size();
            const Run& run = runs[last_obstacle_];
            shift = shift_to_clear({start.y + run.row, x + run.begin, x + run.end});
            if (shift == 0) last_obstacle_ += footprint.probe_stride;
        }
        if (shift == 0) return {.x = x};
    }
    return {.rows_ruled_out = rows_ruled_out};
}

std::optional<glm::ivec2> Page::find(const Footprint& footprint, int last_row) {
    last_obstacle_ = 0;
    glm::ivec2& corner = resume_at_.try_emplace(key(footprint), 0, 0).first->second;
    while (corner.y <= std::min(last_row, size_ - footprint.size.y)) {
        const Sweep result = sweep(footprint, corner);
        if (result.x) {
            corner.x = *result.x;
            return corner;
        }
        corner = {0, corner.y + std::max(result.rows_ruled_out, least_step(footprint))};
    }
    return std::nullopt;
}

void Page::toggle(Run run) {
    uint64_t* words = &taken_[run.row * words_per_row_];
    const int last = (run.end - 1) >> 6;
    uint64_t mask = bits_from(run.begin);
    for (int word = run.begin >> 6; word < last; ++word, mask = all_bits) words[word] ^= mask;
    words[last] ^= mask & bits_through(run.end - 1);
    longest_gaps_[run.row] = -1;
}

void Page::toggle(const Footprint& footprint, glm::ivec2 corner) {
    for (const Run& run : footprint.runs) toggle({corner.y + run.row, corner.x + run.begin, corner.x + run.end});
    if (!footprint.runs.empty()) return;
    for (int row = 0; row < footprint.size.y; ++row) toggle({corner.y + row, corner.x, corner.x + footprint.size.x});
}

}  // namespace sconce::unwrapping
