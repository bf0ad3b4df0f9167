// Camera and object motions for measuring, one kind at a time.
#pragma once

#include <sconce/render.hpp>
#include <sconce/viewpoint.hpp>

#include <array>
#include <random>

namespace sconce::measure {

enum class Motion { still, pan, orbit, yaw, roll, dolly, zoom, drift, objects };

inline constexpr std::array motion_names{"still", "pan", "orbit", "yaw", "roll", "dolly", "zoom", "drift", "objects"};

/// The same numbers on every platform, which the standard's distributions do not promise.
class Random {
public:
    Random(uint32_t seed, uint32_t stream) : engine_{uint64_t{seed} << 32 | stream} {}
    double between(double low, double high) { return low + (high - low) * double(engine_() >> 11) * 0x1p-53; }

private:
    std::mt19937_64 engine_;
};

/// A place to film from.
struct Setup {
    Viewpoint viewpoint;
    double distance = 1;   ///< to the middle of what is seen
    double clearance = 1;  ///< to the nearest things that are seen
    float exposure = 1;    ///< brings what is seen to middle grey
};

/// Seed 0 is the standard shot. Other seeds vary its direction, and its speed from a sixth to six times.
class Shot {
public:
    Shot(const Setup& setup, Motion motion, Size output, uint32_t frames, uint32_t seed);

    /// The camera, time and pre-exposure of a frame. The middle frame is at the setup's viewpoint.
    [[nodiscard]] RenderFrame frame(size_t index) const;
    [[nodiscard]] bool is_still() const { return motion_ == Motion::still; }

private:
    [[nodiscard]] Viewpoint viewpoint(double step) const;

    Setup setup_;
    Motion motion_;
    Size output_;
    double middle_;
    double heading_ = 0.2;  ///< radians from the picture's x axis
    double speed_ = 1;
};

}  // namespace sconce::measure
