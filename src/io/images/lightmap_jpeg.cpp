// Baked light as UltraHDR.
//
// Eight bits of logarithm over twenty stops are too coarse, so the two pictures work as exponent and mantissa. The gain
// map is grey, and exposes each 8x8 block so that its light lands on the ordinary picture's high codes, which are 1%
// apart. It is flat in a block, unless charts of very different brightness meet there.
#include <glm/common.hpp>

#include <algorithm>
#include <cmath>

#include "io/images/codecs.hpp"
#include "io/images/jpeg_blocks.hpp"
#include "io/images/lightmap.hpp"
#include "io/images/ultra_hdr.hpp"
#include "io/images/weighted_jpeg.hpp"

namespace sconce::io {
namespace {

constexpr size_t page_texels = size_t{2048} * 2048;
constexpr size_t page_bytes = 990'000;  // to aim at, for that many texels or fewer

// In stops below the ordinary picture's white.
constexpr float headroom = 0.1f;       // for ringing
constexpr float deepest_shade = 2;     // a block that is darker all over is exposed more
constexpr float widest_flat = 3.3f;    // a block with more contrast needs a gain for each texel
constexpr float edge_level = 1;        // where such a block's texels aim
constexpr float edge_step = 0.6f;      // and the precision of its gains
constexpr float weak_channel = 0.05f;  // of a texel's brightest: below it, error counts as absolute

/// The sRGB curve and its slope, by the square root of the linear value, in which both are nearly straight.
class SrgbTable {
public:
    SrgbTable() {
        for (size_t i = 0; i < entries_.size(); ++i) {
            const float root = static_cast<float>(i) / size, code = 255 * linear_to_srgb(root * root);
            // Over a few codes, since the curve is steep at black.
            entries_[i] = {code, (srgb_to_linear((code + 8) / 255) - root * root) / 8};
        }
    }

    /// The code, and the linear value of one code there.
    glm::vec2 operator()(float linear) const {
        const float place = std::sqrt(std::min(linear, 1.0f)) * size;
        const auto first = static_cast<uint32_t>(place);
        return glm::mix(entries_[first], entries_[first + 1], place - static_cast<float>(first));
    }

private:
    static constexpr uint32_t size = 256;
    std::array<glm::vec2, size + 2> entries_;
};

class Encoder {
public:
    Encoder(const Image& page, const LightLevels& levels, float white)
        : page_{page}, grid_{page.size}, white_{white}, black_{levels.black / white} {
        const float least = std::min(std::log2(black_), 0.0f), most = std::max(std::log2(levels.peak / white), 0.0f);
        stops_per_code_ = (most - least + 2 * deepest_shade) / 254;
        neutral_code_ = std::ceil((deepest_shade / 2 - least) / stops_per_code_);
    }

    /// Its decoded values are multiples of `unit`.
    [[nodiscard]] Bytes encode(float unit, float most_error) const {
        const Bytes gains = encode_gains();
        const ByteImage codes = decode_jpeg_codes(gains);
        const size_t budget = page_bytes * std::max<size_t>(page_.size.area(), page_texels) / page_texels;
        const Bytes base = encode_weighted_jpeg(
            grid_, [&](size_t block) { return base_for(block, codes); }, most_error,
            budget - std::min(gains.size(), budget));
        const float shift = std::log2(white_ / unit);
        return join_gain_map(base, gains,
                             {.least_stops = glm::vec3{stops_of(0) + shift},
                              .most_stops = glm::vec3{stops_of(255) + shift},
                              .base_offset = glm::vec3{0},
                              .result_offset = glm::vec3{0}});
    }

private:
    [[nodiscard]] float stops_of(float code) const { return (code - neutral_code_) * stops_per_code_; }
    [[nodiscard]] float code_of(float stops) const {
        return std::clamp(stops / stops_per_code_ + neutral_code_, 0.0f, 255.0f);
    }
    [[nodiscard]] glm::vec3 light_at(size_t pixel) const { return storable(page_.pixels[pixel]) / white_; }

    [[nodiscard]] Bytes encode_gains() const {
        JpegPlane plane{.blocks = decltype(plane.blocks)(grid_.count())};
        plane.steps.fill(std::clamp(std::round(edge_step / stops_per_code_), 1.0f, 255.0f));
        plane.steps[0] = block_side;  // So that a flat block is exact, in every decoder.
        grid_.for_each_block([&](size_t block) { plane.blocks[block] = gains_for(block, plane.steps); });
        return encode_jpeg_blocks(page_.size, {&plane, 1});
    }

    [[nodiscard]] std::optional<Coefficients> gains_for(size_t block, const Block& steps) const {
        Block levels{};  // 0 where a texel does not matter
        float least = std::numeric_limits<float>::max(), most = 0;
        grid_.for_each_pixel(block, [&](size_t i, size_t pixel) {
            if (importance_of(page_.pixels[pixel]) == 0) return;
            levels[i] = std::max(brightest(light_at(pixel)), black_);
            least = std::min(least, levels[i]);
            most = std::max(most, levels[i]);
        });
        if (most == 0) return std::nullopt;
        if (std::log2(most / least) > widest_flat) return edge_gains(levels, steps);
        const float stops = std::max(std::log2(most) + headroom, std::min(std::log2(least) + deepest_shade, 0.0f));
        return Coefficients{static_cast<int16_t>(std::ceil(code_of(stops)) - 128)};
    }

    /// A texel that its gain would clip or leave in the dark counts for more in the next try.
    [[nodiscard]] Coefficients edge_gains(const Block& levels, const Block& steps) const {
        Block codes{}, weights{};
        for (uint32_t i = 0; i < block_area; ++i) {
            if (levels[i] == 0) continue;
            codes[i] = code_of(std::log2(levels[i]) + edge_level);
            weights[i] = 4 / (steps[1] * steps[1]);
        }
        for (int tries = 1;; ++tries) {
            const BlockFit fit = fit_block(codes, weights, steps);
            bool fits = true;
            for (uint32_t i = 0; i < block_area; ++i) {
                const float level = (codes[i] - fit.codes[i]) * stops_per_code_ - edge_level;
                if (weights[i] == 0 || (level < -headroom && level > -widest_flat)) continue;
                weights[i] *= 4;
                fits = false;
            }
            if (fits || tries == 4) return fit.coefficients;
        }
    }

    [[nodiscard]] WantedBlock base_for(size_t block, const ByteImage& gains) const {
        static const SrgbTable srgb;
        WantedBlock wanted;
        grid_.for_each_pixel(block, [&](size_t i, size_t pixel) {
            wanted.importance[i] = importance_of(page_.pixels[pixel]);
            if (wanted.importance[i] == 0) return;
            const glm::vec3 light = light_at(pixel);
            const float exposure = std::exp2(-stops_of(gains.pixels[pixel].r));
            const float slack = weak_channel * brightest(light) + black_;
            for (int channel = 0; channel < 3; ++channel) {
                const glm::vec2 code = srgb(light[channel] * exposure);
                wanted.codes[channel][i] = code.x;
                wanted.costs[channel][i] = code.y / ((light[channel] + slack) * exposure);
            }
            // Rooms are not known here, so each span of four stops stands for one.
            wanted.groups[i] =
                std::min<uint32_t>(std::ilogb(1 + brightest(light) / black_) / 4, WantedBlock::most_groups - 1);
        });
        return wanted;
    }

    const Image& page_;
    BlockGrid grid_;
    float white_;
    float black_;  ///< as a share of white
    float stops_per_code_;
    float neutral_code_;
};

}  // namespace

Bytes encode_lightmap_jpeg(const Image& page, const LightmapJpegOptions& options) {
    const LightLevels levels = measure_light({&page, 1});
    return Encoder{page, levels, options.white.value_or(levels.white)}.encode(options.white.value_or(1),
                                                                              options.most_error);
}

}  // namespace sconce::io
