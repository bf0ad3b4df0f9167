#include <sconce/image.hpp>

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace sconce {
namespace {

void check_comparable(const Image& image, const Image& reference) {
    if (image.size != reference.size) {
        throw Error{"the pictures must have one size, but are " + to_string(image.size) + " and " +
                    to_string(reference.size)};
    }
    if (image.size.empty()) throw Error{"the pictures are empty"};
}

float perceptual(float linear, Range range) {
    if (linear <= 0) return 0;
    return linear_to_srgb(range == Range::high ? 1 - 1 / (1 + double{linear}) : std::min(linear, 1.0f));
}

glm::vec3 perceptual(glm::vec4 linear, Range range) {
    return {perceptual(linear.r, range), perceptual(linear.g, range), perceptual(linear.b, range)};
}

/// The sum of `row(y)`, added in order so that it does not depend on the threads.
double sum_of_rows(size_t count, const std::function<double(size_t)>& row) {
    std::vector<double> sums(count);
    parallel_for(count, [&](size_t y) { sums[y] = row(y); });
    return std::accumulate(sums.begin(), sums.end(), 0.0);
}

/// Eleven weights, or as many as a tiny picture has room for.
std::vector<double> ssim_window(Size size) {
    const int radius = static_cast<int>(std::min(5u, (std::min(size.width, size.height) - 1) / 2));
    constexpr double sigma = 1.5;
    std::vector<double> weights;
    for (int i = -radius; i <= radius; ++i) weights.push_back(std::exp(-i * i / (2 * sigma * sigma)));
    const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
    for (double& weight : weights) weight /= total;
    return weights;
}

/// From the means of a, b, a * b and a * a + b * b in a window.
double similarity(glm::dvec4 means) {
    constexpr double c1 = 0.01 * 0.01;
    constexpr double c2 = 0.03 * 0.03;
    const double product = means.x * means.y;
    const double squares = means.x * means.x + means.y * means.y;
    return (2 * product + c1) * (2 * (means.z - product) + c2) / ((squares + c1) * (means.w - squares + c2));
}

std::vector<glm::dvec3> block_means(const Image& image, uint32_t block) {
    const auto [width, height] = image.size;
    std::vector<glm::dvec3> means;
    for (size_t top = 0; top < height; top += block) {
        for (size_t left = 0; left < width; left += block) {
            const size_t right = std::min<size_t>(left + block, width);
            const size_t bottom = std::min<size_t>(top + block, height);
            glm::dvec3 sum{0};
            for (size_t y = top; y < bottom; ++y) {
                for (size_t x = left; x < right; ++x) sum += glm::dvec3{image.at(x, y)};
            }
            means.push_back(sum / static_cast<double>((right - left) * (bottom - top)));
        }
    }
    return means;
}

}  // namespace

double psnr(const Image& image, const Image& reference, Range range) {
    check_comparable(image, reference);
    const double squares = sum_of_rows(image.size.height, [&](size_t y) {
        double sum = 0;
        for (uint32_t x = 0; x < image.size.width; ++x) {
            const glm::vec3 error = perceptual(image.at(x, y), range) - perceptual(reference.at(x, y), range);
            sum += glm::dot(error, error);
        }
        return sum;
    });
    return -10 * std::log10(std::max(squares / (3.0 * image.size.area()), 1e-10));
}

double ssim(const Image& image, const Image& reference, Range range) {
    check_comparable(image, reference);
    const Size size = image.size;
    BasicImage<glm::vec2> lumas{size};
    parallel_for(size.height, [&](size_t y) {
        for (uint32_t x = 0; x < size.width; ++x) {
            lumas.at(x, y) = {luminance(perceptual(image.at(x, y), range)),
                              luminance(perceptual(reference.at(x, y), range))};
        }
    });

    const std::vector<double> window = ssim_window(size);
    const size_t columns = size.width - window.size() + 1;
    const size_t rows = size.height - window.size() + 1;
    const double total = sum_of_rows(rows, [&](size_t y) {
        std::vector<glm::dvec4> column_means(size.width, glm::dvec4{0});
        for (size_t i = 0; i < window.size(); ++i) {
            for (uint32_t x = 0; x < size.width; ++x) {
                const glm::dvec2 luma = lumas.at(x, y + i);
                column_means[x] += window[i] * glm::dvec4{luma, luma.x * luma.y, glm::dot(luma, luma)};
            }
        }
        double sum = 0;
        for (size_t x = 0; x < columns; ++x) {
            sum += similarity(std::inner_product(window.begin(), window.end(), &column_means[x], glm::dvec4{0}));
        }
        return sum;
    });
    return total / static_cast<double>(columns * rows);
}

double relative_error(const Image& image, const Image& reference, uint32_t block) {
    check_comparable(image, reference);
    if (block == 0) throw Error{"block must be at least 1"};
    const std::vector<glm::dvec3> actual = block_means(image, block);
    const std::vector<glm::dvec3> expected = block_means(reference, block);
    const double count = 3.0 * expected.size();

    double mean = 0;
    for (const glm::dvec3& color : expected) mean += glm::dot(glm::abs(color), glm::dvec3{1 / count});
    double sum = 0;
    for (size_t i = 0; i < expected.size(); ++i) {
        for (int channel = 0; channel < 3; ++channel) {
            const double error = std::abs(actual[i][channel] - expected[i][channel]);
            if (error != 0) sum += error / (std::abs(expected[i][channel]) + 0.05 * mean);
        }
    }
    return sum / count;
}

Image difference(const Image& image, const Image& reference) {
    check_comparable(image, reference);
    Image result{image.size};
    std::ranges::transform(image.pixels, reference.pixels, result.pixels.begin(),
                           [](glm::vec3 a, glm::vec3 b) { return glm::vec4{glm::abs(a - b), 1}; });
    return result;
}

}  // namespace sconce
