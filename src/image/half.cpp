#include <sconce/image.hpp>

#include <algorithm>
#include <bit>
#include <cmath>

namespace sconce {
namespace {

constexpr uint32_t half_sign = 0x8000;
constexpr uint32_t half_infinity = 0x7c00;
constexpr uint32_t half_nan = 0x7e00;
constexpr uint32_t smallest_normal_half = 0x0400;
constexpr uint32_t extra_mantissa_bits = 13;
constexpr uint32_t exponent_shift = (127 - 15) << 23;

uint32_t magnitude_to_half(float magnitude) {
    if (!std::isfinite(magnitude)) return std::isnan(magnitude) ? half_nan : half_infinity;
    // Floats next to 0.5 are as far apart as subnormal halves, so the addition does the rounding.
    if (magnitude < 0x1p-14f) return std::bit_cast<uint32_t>(magnitude + 0.5f) - std::bit_cast<uint32_t>(0.5f);
    const uint32_t bits = std::bit_cast<uint32_t>(std::min(magnitude, max_half)) - exponent_shift;
    const uint32_t odd = (bits >> extra_mantissa_bits) & 1;
    return (bits + 0xfff + odd) >> extra_mantissa_bits;
}

float magnitude_from_half(uint32_t bits) {
    if (bits < smallest_normal_half) return static_cast<float>(bits) * 0x1p-24f;
    const uint32_t shift = bits < half_infinity ? exponent_shift : 2 * exponent_shift;
    return std::bit_cast<float>((bits << extra_mantissa_bits) + shift);
}

}  // namespace

uint16_t to_half(float value) { return (std::signbit(value) ? half_sign : 0) | magnitude_to_half(std::abs(value)); }

float from_half(uint16_t bits) {
    const float magnitude = magnitude_from_half(bits & ~half_sign);
    return (bits & half_sign) != 0 ? -magnitude : magnitude;
}

std::vector<uint16_t> to_halves(const Image& image) {
    std::vector<uint16_t> halves(image.pixels.size() * 4);
    auto half = halves.begin();
    for (const glm::vec4& pixel : image.pixels) {
        for (const float value : {pixel.r, pixel.g, pixel.b, pixel.a}) *half++ = to_half(value);
    }
    return halves;
}

Image from_halves(Size size, std::span<const uint16_t> halves) {
    if (halves.size() != size.area() * 4) {
        throw Error{std::to_string(halves.size()) + " halves are not four for each pixel of " + to_string(size)};
    }
    Image image{size};
    const uint16_t* half = halves.data();
    for (glm::vec4& pixel : image.pixels) {
        pixel = {from_half(half[0]), from_half(half[1]), from_half(half[2]), from_half(half[3])};
        half += 4;
    }
    return image;
}

}  // namespace sconce
