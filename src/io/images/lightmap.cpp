#include "io/images/lightmap.hpp"

#include <glm/vector_relational.hpp>

#include <bit>

#include "io/images/codecs.hpp"
#include "io/images/weighted_jpeg.hpp"

namespace sconce::io {
namespace {

constexpr uint32_t half_mantissa_bits = 10;
constexpr float least_for_halves = 0x1p-17f;  // 128 times the smallest half float
constexpr uint32_t jpeg_xl_mantissa_bits = 6;
constexpr float most_direction_error = 0.02f;  // of a component, which runs from -1 to 1

/// Opaque. A texel that does not matter repeats the one before it, which costs least.
Image rounded(const Image& page, uint32_t mantissa_bits, float black) {
    const uint32_t unit = 1 << (23 - mantissa_bits);
    Image result{page.size};
    parallel_for(page.size.height, [&](size_t y) {
        glm::vec3 color{0};
        for (uint32_t x = 0; x < page.size.width; ++x) {
            if (importance_of(page.at(x, y)) > 0) color = storable(page.at(x, y));
            const auto bits = (std::bit_cast<glm::uvec3>(color) + unit / 2) & ~(unit - 1);
            result.at(x, y) = {std::bit_cast<glm::vec3>(bits) * glm::vec3{glm::greaterThan(color, glm::vec3{black})},
                               1};
        }
    });
    return result;
}

}  // namespace

Bytes encode_lightmap(const Image& page, ImageFormat format, const LightmapJpegOptions& options) {
    if (format == ImageFormat::jpeg) return encode_lightmap_jpeg(page, options);
    const float black = measure_light({&page, 1}).black;
    if (format == ImageFormat::jpeg_xl)
        return encode_jpeg_xl_floats(rounded(page, jpeg_xl_mantissa_bits, black / 64), jpeg_xl_mantissa_bits);
    if (format != ImageFormat::exr) throw Error{"a lightmap is JPEG, JPEG XL or EXR, and not " + to_string(format)};
    return encode_exr(rounded(page, half_mantissa_bits, 0), {.bits = black < least_for_halves ? 32u : 16u});
}

Bytes encode_directions(const ByteImage& directions, const Image& page, ImageFormat format) {
    if (format != ImageFormat::jpeg) return encode_png_codes(directions);
    const BlockGrid grid{directions.size};
    const auto wanted = [&](size_t index) {
        WantedBlock block;
        grid.for_each_pixel(index, [&](size_t i, size_t pixel) {
            block.importance[i] = page.size == directions.size ? importance_of(page.pixels[pixel]) : 1;
            for (int channel = 0; channel < 3; ++channel) {
                block.codes[channel][i] = directions.pixels[pixel][channel];
                block.costs[channel][i] = 2.0f / 255;
            }
        });
        return block;
    };
    return encode_weighted_jpeg(grid, wanted, most_direction_error);
}

}  // namespace sconce::io
