// Analytic moving pictures, sampled as a renderer would and fed to the temporal upscaler.
#pragma once

#include <cmath>
#include <functional>
#include <sconce/temporal_upscaler.hpp>

#include "support/gpu.hpp"

namespace sconce::test {

struct Surface {
    Rgba color{0, 0, 0, 1};
    float nearness = 0.1f;
    std::array<float, 2> velocity{};  ///< in output pixels a frame
    float reactive = 0;
};

inline Rgba grey(float value) { return {value, value, value, 1}; }

/// What lies at a position, in output pixels, in a frame.
using Film = std::function<Surface(float x, float y, int frame)>;

/// Reversed and infinite, with its near plane at 0.1.
inline Camera reversed_camera() {
    constexpr std::array<double, 16> projection{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, -1, 0, 0, 0.1, 0};
    return {.projection = projection.data()};
}

/// One frame of a film, as textures.
struct Shot {
    Shot(Context& gpu, const Film& film, int frame, Size input, Size output, Jitter jitter) {
        const auto width = static_cast<float>(output.width);
        const auto height = static_cast<float>(output.height);
        const auto painted = [&](const auto& texel) {
            return paint(gpu, input, [&](int x, int y) {
                return texel(film((static_cast<float>(x) + 0.5f - jitter.x) * width / static_cast<float>(input.width),
                                  (static_cast<float>(y) + 0.5f - jitter.y) * height / static_cast<float>(input.height),
                                  frame));
            });
        };
        color = painted([](const Surface& s) { return s.color; });
        depth = painted([](const Surface& s) { return Rgba{s.nearness}; });
        motion = painted([&](const Surface& s) { return Rgba{-s.velocity[0] / width, -s.velocity[1] / height}; });
        reactive = painted([](const Surface& s) { return Rgba{s.reactive}; });
    }

    [[nodiscard]] TemporalInputs inputs() const {
        return {.color = color, .geometry = {depth, motion, reversed_camera()}, .reactive = reactive};
    }

    gpu::Texture color;
    gpu::Texture depth;
    gpu::Texture motion;
    gpu::Texture reactive;
};

/// A pixel's mean, from 64 samples.
inline float truth(const Film& film, int x, int y, int frame, int channel = 0) {
    float sum = 0;
    for (int i = 0; i < 64; ++i) {
        const float across = (static_cast<float>(i) + 0.5f) / 64;
        const float down = (static_cast<float>(i * 27 % 64) + 0.5f) / 64;
        sum += film(static_cast<float>(x) + across, static_cast<float>(y) + down, frame).color[channel];
    }
    return sum / 64;
}

class Projector {
public:
    /// May change a frame's inputs, and record before the upscaler.
    using Hook = std::function<void(WGPUCommandEncoder, TemporalInputs&, Jitter)>;

    Projector(Context& gpu, Film film, const TemporalUpscalerOptions& options = {{96, 64}, {48, 32}})
        : upscaler(gpu, options),
          input(options.max_input),
          gpu_(gpu),
          film_(std::move(film)),
          output_(gpu::create_texture(gpu, {"output", options.output, WGPUTextureFormat_RGBA32Float})) {}

    /// Plays more frames, and returns the last.
    Pixels play(int frames = 1, const Hook& hook = {}) {
        for (int i = 0; i < frames; ++i, ++frame) {
            const Jitter jitter = upscaler.begin_frame(input);
            const Shot shot{gpu_, film_, frame, input, TextureRef{output_}.size(), jitter};
            TemporalInputs inputs = shot.inputs();
            gpu::submit(gpu_, [&](WGPUCommandEncoder encoder) {
                if (hook) hook(encoder, inputs, jitter);
                upscaler.encode(encoder, inputs, output_);
            });
        }
        return {gpu_, output_};
    }

    /// A pixel of the frame last played.
    [[nodiscard]] float truth(int x, int y, int channel = 0) const {
        return test::truth(film_, x, y, frame - 1, channel);
    }

    TemporalUpscaler upscaler;
    Size input;
    int frame = 0;

private:
    Context& gpu_;
    Film film_;
    gpu::Texture output_;
};

struct Area {
    int left = 0;
    int top = 0;
    int right = 96;
    int bottom = 64;
};

/// The largest magnitude of `value(x, y)`. NaN counts as infinite.
template <class Value>
float worst(Area area, const Value& value) {
    float largest = 0;
    for (int y = area.top; y < area.bottom; ++y) {
        for (int x = area.left; x < area.right; ++x) {
            const float magnitude = std::abs(static_cast<float>(value(x, y)));
            largest = std::max(largest, std::isnan(magnitude) ? INFINITY : magnitude);
        }
    }
    return largest;
}

template <class Value>
float root_mean_square(Area area, const Value& value) {
    double sum = 0;
    for (int y = area.top; y < area.bottom; ++y) {
        for (int x = area.left; x < area.right; ++x) sum += std::pow(value(x, y), 2);
    }
    return static_cast<float>(std::sqrt(sum / (area.right - area.left) / (area.bottom - area.top)));
}

inline float error_of(const Pixels& picture, const Projector& projector, Area area = {}) {
    return root_mean_square(area, [&](int x, int y) { return picture.at(x, y) - projector.truth(x, y); });
}

inline float largest_difference(const Pixels& a, const Pixels& b, Area area = {}) {
    return worst(area, [&](int x, int y) { return a.at(x, y) - b.at(x, y); });
}

inline float checker(float x, float y, float cell) {
    return std::fmod(std::abs(std::floor(x / cell) + std::floor(y / cell)), 2.0f);
}

/// A slanted grey checker, from 0.1 to 0.7, that moves as a whole.
inline Film sliding_checker(float speed_x, float speed_y = 0) {
    return [=](float x, float y, int frame) {
        const float u = x - speed_x * static_cast<float>(frame);
        const float v = y - speed_y * static_cast<float>(frame);
        return Surface{grey(0.1f + 0.6f * checker(u + 0.21f * v, v - 0.21f * u, 7)), 0.1f, {speed_x, speed_y}};
    };
}

/// A red square of 24 pixels in front of `behind`. Its left edge starts at `start` and its top is at 20.
inline Film red_square(const Film& behind, float start, float speed) {
    return [=](float x, float y, int frame) {
        const float across = x - start - speed * static_cast<float>(frame);
        const bool is_inside = across >= 0 && across < 24 && y >= 20 && y < 44;
        return is_inside ? Surface{{1, 0, 0, 1}, 0.3f, {speed, 0}} : behind(x, y, frame);
    };
}

}  // namespace sconce::test
