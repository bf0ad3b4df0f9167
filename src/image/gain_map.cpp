#include "image/gain_map.hpp"

#include <glm/common.hpp>
#include <glm/exponential.hpp>

#include <algorithm>
#include <cmath>

#include "image/light_levels.hpp"

namespace sconce {
namespace {

/// The two texels on either side of a pixel's centre, along one axis.
struct Neighbours {
    uint32_t before;
    uint32_t after;
    float share;

    Neighbours(uint32_t pixel, uint32_t pixels, uint32_t texels) {
        const double place = std::max((pixel + 0.5) * texels / pixels - 0.5, 0.0);
        before = static_cast<uint32_t>(place);
        after = std::min(before + 1, texels - 1);
        share = static_cast<float>(place - before);
    }
};

glm::vec3 sample(const ByteImage& codes, const Neighbours& x, const Neighbours& y) {
    const auto row = [&](uint32_t at) {
        return glm::mix(glm::vec3{codes.at(x.before, at)}, glm::vec3{codes.at(x.after, at)}, x.share);
    };
    return glm::mix(row(y.before), row(y.after), y.share) / 255.0f;
}

/// Values below the offset lose their relative precision, so a dark picture gets less than the usual one.
float offset_for(const Image& image) {
    double sum = 0;
    for (const glm::vec4& pixel : image.pixels) sum += std::min(luminance(storable(pixel)), 1.0f);
    return std::clamp<float>(sum / image.pixels.size() / 8, 0x1p-20f, 1.0f / 64);
}

}  // namespace

Image apply_gain_map(const ByteImage& base, const GainMap& map) {
    Image image = to_image(base, Encoding::srgb);
    parallel_for(image.size.height, [&](size_t y) {
        const Neighbours rows(y, image.size.height, map.codes.size.height);
        for (uint32_t x = 0; x < image.size.width; ++x) {
            glm::vec3 share = sample(map.codes, {x, image.size.width, map.codes.size.width}, rows);
            if (map.gamma != glm::vec3{1}) share = glm::pow(share, 1.0f / map.gamma);
            const glm::vec3 gain = glm::exp2(glm::mix(map.least_stops, map.most_stops, share));
            glm::vec4& pixel = image.at(x, y);
            pixel = {glm::max((glm::vec3{pixel} + map.base_offset) * gain - map.result_offset, 0.0f), 1};
        }
    });
    return image;
}

GainMap make_gain_map(const Image& image, const ByteImage& base) {
    const float offset = offset_for(image);
    Image stops = to_image(base, Encoding::srgb);
    parallel_for(image.size.height, [&](size_t y) {
        for (uint32_t x = 0; x < image.size.width; ++x) {
            stops.at(x, y) = {glm::log2((storable(image.at(x, y)) + offset) / (glm::vec3{stops.at(x, y)} + offset)), 0};
        }
    });
    float least = 0;
    float most = 1.0f / 64;  // Readers divide by it.
    for (const glm::vec4& pixel : stops.pixels) {
        least = std::min({least, pixel.r, pixel.g, pixel.b});
        most = std::max({most, pixel.r, pixel.g, pixel.b});
    }
    for (glm::vec4& pixel : stops.pixels) pixel = (pixel - least) / (most - least);
    return {.codes = to_bytes(stops, Encoding::linear),
            .least_stops = glm::vec3{least},
            .most_stops = glm::vec3{most},
            .base_offset = glm::vec3{offset},
            .result_offset = glm::vec3{offset}};
}

}  // namespace sconce
