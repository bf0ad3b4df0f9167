#include "upscale/score.hpp"

#include <sconce/io.hpp>

#include <fmt/format.h>
#include <glm/geometric.hpp>

#include <cmath>

namespace sconce::harness {
namespace {

constexpr float difference_gain = 4;

Image tone_mapped(Image image, float gain, size_t index) {
    for (glm::vec4& pixel : image.pixels) {
        if (!std::isfinite(pixel.r + pixel.g + pixel.b))
            throw Error{fmt::format("frame {} has a pixel that is NaN or infinite", index)};
        const glm::vec3 linear = glm::max(glm::vec3{pixel} / gain, 0.0f);
        pixel = {linear / (1.0f + linear), 1};
    }
    return image;
}

std::vector<glm::vec3> encoded_error(const Image& output, const Image& reference) {
    std::vector<glm::vec3> error(output.pixels.size());
    parallel_for(output.size.height, [&](size_t y) {
        for (size_t i = y * output.size.width; i < (y + 1) * output.size.width; ++i) {
            for (int c = 0; c < 3; ++c)
                error[i][c] = linear_to_srgb(output.pixels[i][c]) - linear_to_srgb(reference.pixels[i][c]);
        }
    });
    return error;
}

/// The output's change minus the reference's change is the change of the error.
double temporal_psnr(const std::vector<glm::vec3>& error, const std::vector<glm::vec3>& previous) {
    double sum = 0;
    for (size_t i = 0; i < error.size(); ++i) sum += glm::dot(error[i] - previous[i], error[i] - previous[i]);
    return -10 * std::log10(std::max(sum / double(3 * error.size()), 1e-10));
}

}  // namespace

void Scorer::add(size_t index, Image output, Image reference, float gain) {
    output_ = tone_mapped(std::move(output), gain, index);
    reference_ = tone_mapped(std::move(reference), gain, index);
    sums_.psnr += psnr(output_, reference_);
    sums_.ssim += ssim(output_, reference_);
    std::vector<glm::vec3> error = encoded_error(output_, reference_);
    if (frames_++ > 0 && last_index_ + 1 == index) {
        sums_.temporal_psnr += temporal_psnr(error, error_);
        ++pairs_;
    }
    error_ = std::move(error);
    last_index_ = index;
}

Score Scorer::score() const {
    if (pairs_ == 0) throw Error{fmt::format("two consecutive frames from {} on must have references", first_frame)};
    return {sums_.psnr / double(frames_), sums_.ssim / double(frames_), sums_.temporal_psnr / double(pairs_)};
}

Image Scorer::picture() const {
    const auto [width, height] = output_.size;
    Image sheet{{3 * width, height}, glm::vec4{1}};
    for (uint32_t y = 0; y < height; ++y) {
        for (uint32_t x = 0; x < width; ++x) {
            sheet.at(x, y) = output_.at(x, y);
            sheet.at(width + x, y) = reference_.at(x, y);
            const glm::vec3 error = difference_gain * glm::abs(error_[size_t{y} * width + x]);
            for (int c = 0; c < 3; ++c) sheet.at(2 * width + x, y)[c] = srgb_to_linear(error[c]);
        }
    }
    return sheet;
}

void Scoreboard::add(const std::string& name, const std::string& group, const Scorer& scorer) {
    report(name, groups_[group].emplace_back(scorer.score()));
    if (options_.pictures.empty()) return;
    std::string file = name + ".png";
    std::ranges::replace(file, '/', '-');
    write_image(options_.pictures / file, scorer.picture());
}

void Scoreboard::finish() {
    for (const auto& [name, scores] : groups_) {
        Score sum;
        for (const Score& score : scores)
            sum = {sum.psnr + score.psnr, sum.ssim + score.ssim, sum.temporal_psnr + score.temporal_psnr};
        const auto count = double(scores.size());
        report(name, {sum.psnr / count, sum.ssim / count, sum.temporal_psnr / count});
    }
}

void Scoreboard::report(const std::string& name, const Score& score) {
    run_.add({name + "/psnr", score.psnr, "dB"});
    run_.add({name + "/ssim", score.ssim, ""});
    run_.add({name + "/temporal-psnr", score.temporal_psnr, "dB"});
}

}  // namespace sconce::harness
