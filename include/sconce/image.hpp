// Pixels in memory, their encodings, and how far two pictures are apart.
#pragma once

#include <sconce/core.hpp>

#include <glm/ext/vector_uint4_sized.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <span>
#include <vector>

namespace sconce {

/// Rows run from top to bottom, without padding.
template <typename Pixel>
struct BasicImage {
    Size size;
    std::vector<Pixel> pixels;

    BasicImage() = default;
    explicit BasicImage(Size extent, Pixel fill = Pixel{}) : size{extent}, pixels(extent.area(), fill) {}

    [[nodiscard]] Pixel& at(uint32_t x, uint32_t y) { return pixels[size_t{y} * size.width + x]; }
    [[nodiscard]] const Pixel& at(uint32_t x, uint32_t y) const { return pixels[size_t{y} * size.width + x]; }
    bool operator==(const BasicImage&) const = default;
};

/// RGBA floats, laid out as rgba32float. Linear Rec. 709 with straight alpha, unless its source says otherwise.
using Image = BasicImage<glm::vec4>;
/// RGBA bytes, laid out as rgba8unorm. Whoever uses it knows their Encoding.
using ByteImage = BasicImage<glm::u8vec4>;

/// What the integer codes of red, green and blue stand for. Alpha is always linear.
enum class Encoding { linear, srgb };

/// The sRGB curve. Values above 1 follow the power segment, and those below 0 the straight one.
float srgb_to_linear(float encoded);
float linear_to_srgb(float linear);

/// Rec. 709.
inline float luminance(glm::vec3 color) { return 0.2126f * color.r + 0.7152f * color.g + 0.0722f * color.b; }

/// Whether no alpha is below 1.
bool is_opaque(const Image& image);
/// Multiplies colour by alpha, and divides it again. Colour under alpha 0 is not divided.
void premultiply(Image& image);
void unpremultiply(Image& image);

/// The linear values that `codes` stand for.
Image to_image(const ByteImage& codes, Encoding encoding);
/// The nearest codes. Values are clipped to [0, 1], and NaN becomes 0.
ByteImage to_bytes(const Image& image, Encoding encoding);

inline constexpr float max_half = 65504;

/// The nearest IEEE half float, ties to even. Finite values saturate at `max_half`; infinity and NaN are kept.
uint16_t to_half(float value);
float from_half(uint16_t bits);
/// The texels of an rgba16float texture, and back. `halves` holds four for each pixel of `size`.
std::vector<uint16_t> to_halves(const Image& image);
Image from_halves(Size size, std::span<const uint16_t> halves);

/// How linear light becomes the values in [0, 1] that `psnr` and `ssim` compare.
enum class Range {
    display,  ///< clipped, then the sRGB curve: an 8-bit file is compared by its codes
    high,     ///< x / (1 + x), then the sRGB curve
};

// The metrics ignore alpha, and throw if the sizes differ. A NaN in either picture makes the result NaN.

/// In dB over red, green and blue, and at most 100.
double psnr(const Image& image, const Image& reference, Range range = Range::display);
/// Mean structural similarity of luma (Wang et al. 2004) in an 11x11 Gaussian window: 1 for equal pictures.
double ssim(const Image& image, const Image& reference, Range range = Range::display);
/// mean(|a - r| / (r + 0.05 mean(r))) over linear RGB, after averaging both in squares of `block` pixels.
double relative_error(const Image& image, const Image& reference, uint32_t block = 8);
/// |image - reference| for each colour channel, opaque.
Image difference(const Image& image, const Image& reference);

}  // namespace sconce
