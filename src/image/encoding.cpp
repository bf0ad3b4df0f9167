#include <sconce/image.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace sconce {
namespace {

float saturate(float value) { return value > 0 ? std::min(value, 1.0f) : 0.0f; }

uint8_t linear_code(float value) { return static_cast<uint8_t>(std::rint(saturate(value) * 255)); }

// Exact sRGB rounding without a power per value: a bin is too narrow to hold two boundaries between codes.
class SrgbQuantizer {
public:
    SrgbQuantizer() {
        for (size_t code = 0; code < 256; ++code) boundary_above_[code] = srgb_to_linear((code + 0.5f) / 255);
        uint8_t code = 0;
        for (size_t bin = 0; bin <= bin_count; ++bin) {
            if (static_cast<float>(bin) / bin_count >= boundary_above_[code]) ++code;
            first_code_[bin] = code;
        }
    }

    uint8_t operator()(float value) const {
        value = saturate(value);
        const uint8_t code = first_code_[static_cast<uint32_t>(value * bin_count)];
        return value >= boundary_above_[code] ? code + 1 : code;
    }

private:
    static constexpr size_t bin_count = 4096;
    std::array<float, 256> boundary_above_{};
    std::array<uint8_t, bin_count + 1> first_code_{};
};

template <typename Quantizer>
ByteImage quantize(const Image& image, const Quantizer& code) {
    ByteImage result{image.size};
    std::ranges::transform(image.pixels, result.pixels.begin(), [&](const glm::vec4& pixel) {
        return glm::u8vec4{code(pixel.r), code(pixel.g), code(pixel.b), linear_code(pixel.a)};
    });
    return result;
}

}  // namespace

float srgb_to_linear(float encoded) {
    return encoded <= 0.04045f ? encoded / 12.92f : static_cast<float>(std::pow((encoded + 0.055) / 1.055, 2.4));
}

float linear_to_srgb(float linear) {
    return linear <= 0.0031308f ? linear * 12.92f : 1.055f * std::pow(linear, 1 / 2.4f) - 0.055f;
}

bool is_opaque(const Image& image) {
    return std::ranges::none_of(image.pixels, [](const glm::vec4& pixel) { return pixel.a < 1; });
}

void premultiply(Image& image) {
    for (glm::vec4& pixel : image.pixels) pixel = {glm::vec3{pixel} * pixel.a, pixel.a};
}

void unpremultiply(Image& image) {
    for (glm::vec4& pixel : image.pixels) {
        if (pixel.a > 0) pixel = {glm::vec3{pixel} / pixel.a, pixel.a};
    }
}

Image to_image(const ByteImage& codes, Encoding encoding) {
    std::array<float, 256> values{};
    for (size_t code = 0; code < values.size(); ++code) {
        values[code] = encoding == Encoding::srgb ? srgb_to_linear(code / 255.0f) : code / 255.0f;
    }
    Image result{codes.size};
    std::ranges::transform(codes.pixels, result.pixels.begin(), [&](glm::u8vec4 code) {
        return glm::vec4{values[code.r], values[code.g], values[code.b], code.a / 255.0f};
    });
    return result;
}

ByteImage to_bytes(const Image& image, Encoding encoding) {
    static const SrgbQuantizer srgb_code;
    return encoding == Encoding::srgb ? quantize(image, srgb_code) : quantize(image, linear_code);
}

}  // namespace sconce
