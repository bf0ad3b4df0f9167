#include "image/light_levels.hpp"

#include <bit>
#include <cmath>
#include <numeric>

namespace sconce {
namespace {

constexpr float least_light = 0x1p-50f;
constexpr float deepest_stops = 22;  // below the brightest hundredth: all that is darker counts as unlit
// Black is a twentieth of any room that is a thousand times darker than the mean, or that has this share of the
// texels.
constexpr double darkest_share = 0.2;
constexpr float stops_below_darkest = 4;
constexpr float stops_below_usual = 14;
constexpr uint32_t picture_stops = 2;

/// Counts levels by the exponent and the first three bits of their floats.
class Histogram {
public:
    static constexpr uint32_t bins_per_stop = 8;

    void add(float level) { ++counts_[std::bit_cast<uint32_t>(level) >> shift]; }
    void drop_below(float level) { std::fill_n(counts_.begin(), std::bit_cast<uint32_t>(level) >> shift, 0); }
    [[nodiscard]] size_t total() const { return std::reduce(counts_.begin(), counts_.end()); }

    [[nodiscard]] float mean() const {
        double sum = 0;
        for (uint32_t bin = 0; bin < counts_.size(); ++bin) {
            if (counts_[bin] > 0) sum += static_cast<double>(counts_[bin]) * std::bit_cast<float>(bin << shift);
        }
        return sum / static_cast<double>(total());
    }

    /// A level that at least this share of them is below.
    [[nodiscard]] float above(double share) const {
        const double wanted = share * static_cast<double>(total());
        uint32_t bin = 0;
        for (size_t sum = 0; static_cast<double>(sum) < wanted; ++bin) sum += counts_[bin];
        return std::bit_cast<float>(bin << shift);
    }

    /// The top of the span of `bins` that holds the most. Of equal ones, the lowest.
    [[nodiscard]] float top_of_fullest(uint32_t bins) const {
        size_t sum = 0, most = 0;
        uint32_t top = 0;
        for (uint32_t bin = bins; bin < counts_.size(); ++bin) {
            sum += counts_[bin] - counts_[bin - bins];
            if (sum > most) std::tie(most, top) = std::pair{sum, bin + 1};
        }
        return std::bit_cast<float>(top << shift);
    }

private:
    static constexpr uint32_t shift = 20;
    std::array<size_t, 256 * bins_per_stop> counts_{};
};

}  // namespace

LightLevels measure_light(std::span<const Image> pages) {
    Histogram histogram;
    for (const Image& page : pages) {
        for (const glm::vec4& texel : page.pixels) {
            if (importance_of(texel) > 0) histogram.add(brightest(storable(texel)));
        }
    }
    histogram.drop_below(least_light);
    if (histogram.total() == 0) return {.black = least_light, .white = least_light, .peak = least_light};
    histogram.drop_below(histogram.above(0.99) * std::exp2(-deepest_stops));
    return {.black = std::min(histogram.above(darkest_share) * std::exp2(-stops_below_darkest),
                              histogram.mean() * std::exp2(-stops_below_usual)),
            .white = 1.125f * histogram.top_of_fullest(picture_stops * Histogram::bins_per_stop),
            .peak = histogram.above(1),
            .contrast = std::log2(histogram.above(0.95) / histogram.above(0.05))};
}

}  // namespace sconce
