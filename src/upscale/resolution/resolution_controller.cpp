// A controller oscillates when it corrects an error twice, because timings arrive frames late. This one only listens
// to frames of the current size, so each correction is judged by its own result, whatever the delay.
#include <sconce/resolution_controller.hpp>

#include <algorithm>
#include <cmath>
#include <span>

namespace sconce {
namespace {

// As shares of the target. The band is wide enough that the median of a full window stays inside under 10% noise.
constexpr float aim = 0.9f;
constexpr float band_low = 0.8f;
constexpr float band_high = 0.99f;
constexpr float overload = 1.08f;

constexpr size_t window_frames = 32;
constexpr size_t overload_frames = 5;  // fewer in a row are a hitch, which a smaller picture would not cure

float median(std::span<const float> times) {
    std::vector<float> sorted(times.begin(), times.end());
    std::ranges::sort(sorted);
    return sorted[sorted.size() / 2];
}

}  // namespace

ResolutionController::ResolutionController(const ResolutionControllerOptions& options)
    : options_(options), ratio_(options.min_ratio) {
    if (options.output.empty()) throw Error{"output is " + to_string(options.output) + ", but must not be empty"};
    if (!(options.target_milliseconds > 0)) throw Error{"target_milliseconds must be above 0"};
    if (!(options.min_ratio >= 1 && options.min_ratio <= options.max_ratio))
        throw Error{"min_ratio must be between 1 and max_ratio"};
}

Size ResolutionController::input_size() const {
    const auto shrink = [&](uint32_t pixels) { return std::max(uint32_t(std::lround(pixels / ratio_)), 1u); };
    return {shrink(options_.output.width), shrink(options_.output.height)};
}

void ResolutionController::report(Size rendered, float milliseconds) {
    if (rendered != input_size() || !std::isfinite(milliseconds) || milliseconds <= 0) return;
    if (times_.size() == window_frames) times_.erase(times_.begin());
    times_.push_back(milliseconds);
    if (times_.size() < overload_frames) return;

    const float target = options_.target_milliseconds;
    const auto latest = std::span{times_}.last(overload_frames);
    if (std::ranges::min(latest) > overload * target) {
        resize_for(median(latest));
    } else if (times_.size() == window_frames) {
        const float typical = median(times_);
        if (typical < band_low * target || typical > band_high * target) resize_for(typical);
    }
}

// Takes time to follow area. Work that does not, such as shadow maps, makes the step fall short, never overshoot.
void ResolutionController::resize_for(float milliseconds) {
    const float step = std::sqrt(milliseconds / (aim * options_.target_milliseconds));
    ratio_ = std::clamp(ratio_ * step, options_.min_ratio, options_.max_ratio);
    times_.clear();
}

}  // namespace sconce
