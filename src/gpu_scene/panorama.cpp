#include "gpu_scene/panorama.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <numbers>

namespace sconce::gpu_scene {
namespace {

constexpr double pi = std::numbers::pi;

glm::dvec3 direction_of(uint32_t x, uint32_t y, Size size) {
    const double polar = pi * (y + 0.5) / size.height;
    const double azimuth = 2 * pi * ((x + 0.5) / size.width - 0.5);
    return {std::sin(polar) * std::sin(azimuth), std::cos(polar), -std::sin(polar) * std::cos(azimuth)};
}

/// Luminance, integrated over the sphere.
double total_light(const Image& panorama) {
    double total = 0;
    for (uint32_t y = 0; y < panorama.size.height; ++y) {
        double row = 0;
        for (uint32_t x = 0; x < panorama.size.width; ++x) row += luminance(panorama.at(x, y));
        total += row * solid_angle(y, panorama.size);
    }
    return total;
}

/// The light above `ceiling` in the pixels close to the brightest one.
struct Glare {
    glm::dvec3 lux{0};
    glm::dvec3 direction{0};  ///< a mean of unit vectors, times the luminance of `lux`
    std::vector<glm::vec4*> pixels;
};

Glare find_glare(Image& panorama, float ceiling) {
    constexpr double max_radius = 0.06;
    const Size size = panorama.size;
    const size_t peak = std::ranges::max_element(panorama.pixels, {}, luminance) - panorama.pixels.begin();
    const glm::dvec3 center = direction_of(peak % size.width, peak / size.width, size);

    Glare glare;
    for (uint32_t y = 0; y < size.height; ++y) {
        for (uint32_t x = 0; x < size.width; ++x) {
            glm::vec4& pixel = panorama.at(x, y);
            if (luminance(pixel) <= ceiling) continue;
            const glm::dvec3 direction = direction_of(x, y, size);
            if (glm::distance(direction, center) > max_radius) continue;
            const glm::dvec3 lux = glm::dvec3{pixel} * (1.0 - ceiling / luminance(pixel)) * solid_angle(y, size);
            glare.lux += lux;
            glare.direction += direction * double{luminance(lux)};
            glare.pixels.push_back(&pixel);
        }
    }
    return glare;
}

}  // namespace

double solid_angle(uint32_t y, Size size) {
    return 2 * pi / size.width * (std::cos(pi * y / size.height) - std::cos(pi * (y + 1) / size.height));
}

Image built_in_sky(float brightness, glm::vec3 towards_sun) {
    const glm::vec3 zenith{0.36f, 0.54f, 0.95f};
    const glm::vec3 horizon{0.85f, 0.88f, 0.92f};
    const glm::vec3 ground{0.3f, 0.27f, 0.24f};
    const glm::vec3 glow{3.3f, 2.9f, 2.3f};

    Image sky{{64, 128}};
    for (uint32_t y = 0; y < sky.size.height; ++y) {
        for (uint32_t x = 0; x < sky.size.width; ++x) {
            const glm::vec3 direction = direction_of(x, y, sky.size);
            const float height = direction.y;
            const glm::vec3 air = glm::mix(zenith, horizon, std::exp(-4 * std::max(height, 0.0f))) +
                                  glow * std::exp(7 * (glm::dot(direction, towards_sun) - 1));
            sky.at(x, y) = {glm::mix(ground, air, std::exp(16 * std::min(height, 0.0f))) * brightness, 1};
        }
    }
    return sky;
}

float mean_luminance(const Image& panorama) { return total_light(panorama) / (4 * pi); }

std::optional<LightRecord> extract_sun(Image& panorama) {
    constexpr double ceiling_over_mean = 16;
    constexpr double min_share = 0.1;
    const double total = total_light(panorama);
    float ceiling = ceiling_over_mean * total / (4 * pi);
    Glare glare = find_glare(panorama, ceiling);
    if (luminance(glare.lux) <= min_share * total) return std::nullopt;
    // What is left behind casts no shadow, so it is measured against the sky without the sun.
    for (int round = 0; round < 2; ++round) {
        ceiling = ceiling_over_mean * std::max(total - luminance(glare.lux), 0.0) / (4 * pi);
        glare = find_glare(panorama, ceiling);
    }

    for (glm::vec4* pixel : glare.pixels) *pixel *= ceiling / luminance(*pixel);
    LightRecord sun = directional_light(glm::normalize(glare.direction), glare.lux);
    // The mean of the unit vectors in a disc of radius r is 1 - r^2 / 4 long.
    const double shortening = std::max(1 - glm::length(glare.direction) / luminance(glare.lux), 0.0);
    sun.radius = std::max(sun.radius, float(2 * std::sqrt(shortening)));
    sun.flags |= LightRecord::in_lightmap;
    return sun;
}

}  // namespace sconce::gpu_scene
