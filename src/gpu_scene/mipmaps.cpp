#include "gpu_scene/mipmaps.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

namespace sconce::gpu_scene {
namespace {

/// The source pixels under one pixel of the half, along one axis. On an odd side they are three, of uneven weight.
struct Footprint {
    uint32_t count;
    std::array<float, 3> weights;
};

Footprint footprint(uint32_t index, uint32_t side) {
    if (side == 1) return {1, {1}};
    if (side % 2 == 0) return {2, {0.5f, 0.5f}};
    const uint32_t half = side / 2;
    const float share = 1.0f / side;
    return {3, {(half - index) * share, half * share, (index + 1) * share}};
}

template <typename Pixel>
BasicImage<Pixel> filter_half(const BasicImage<Pixel>& image, const auto& decode, const auto& encode) {
    BasicImage<Pixel> half{halved(image.size)};
    for (uint32_t y = 0; y < half.size.height; ++y) {
        const Footprint rows = footprint(y, image.size.height);
        for (uint32_t x = 0; x < half.size.width; ++x) {
            const Footprint columns = footprint(x, image.size.width);
            glm::vec4 sum{0};
            for (uint32_t j = 0; j < rows.count; ++j)
                for (uint32_t i = 0; i < columns.count; ++i)
                    sum += decode(image.at(2 * x + i, 2 * y + j)) * (columns.weights[i] * rows.weights[j]);
            half.at(x, y) = encode(sum);
        }
    }
    return half;
}

/// The sRGB curve both ways as tables, with linear values counted in steps fine enough to tell every code apart.
struct SrgbTables {
    static constexpr uint32_t steps = 16383;
    std::array<float, 256> linear{};
    std::array<uint8_t, steps + 1> code{};

    SrgbTables() {
        for (uint32_t i = 0; i < linear.size(); ++i) linear[i] = srgb_to_linear(i / 255.0f) * steps;
        for (uint32_t i = 0; i < code.size(); ++i) code[i] = std::lround(linear_to_srgb(float(i) / steps) * 255);
    }
};

}  // namespace

Size halved(Size size) { return {std::max(size.width / 2, 1u), std::max(size.height / 2, 1u)}; }

ByteImage halved(const ByteImage& image, Encoding encoding) {
    if (encoding == Encoding::linear)
        return filter_half(
            image, [](glm::u8vec4 codes) { return glm::vec4{codes}; },
            [](glm::vec4 mean) { return glm::u8vec4{mean + 0.5f}; });

    static const SrgbTables srgb;
    const auto decode = [](glm::u8vec4 codes) {
        return glm::vec4{srgb.linear[codes.r], srgb.linear[codes.g], srgb.linear[codes.b], codes.a};
    };
    const auto encode = [](glm::vec4 mean) {
        const glm::ivec4 nearest{mean + 0.5f};
        return glm::u8vec4{srgb.code[nearest.r], srgb.code[nearest.g], srgb.code[nearest.b], nearest.a};
    };
    return filter_half(image, decode, encode);
}

Image halved(const Image& image) { return filter_half(image, std::identity{}, std::identity{}); }

uint32_t mip_count(Size size) { return std::bit_width(std::max(size.width, size.height)); }

}  // namespace sconce::gpu_scene
