// How near an upscaler's frames come to their references.
#pragma once

#include <sconce/image.hpp>

#include <map>

#include "harness.hpp"

namespace sconce::harness {

struct Score {
    double psnr = 0;
    double ssim = 0;
    double temporal_psnr = 0;  ///< of the output's change between two frames, against the reference's change
};

/// Means over frames, which are compared after dividing by their gain, x / (1 + x) and the sRGB curve.
class Scorer {
public:
    static constexpr size_t first_frame = 16;  ///< earlier ones let history build up
    static constexpr size_t fewest_frames = first_frame + 2;

    /// In ascending order. Throws if a pixel is NaN or infinite.
    void add(size_t index, Image output, Image reference, float gain = 1);
    /// Throws unless two consecutive frames were added.
    [[nodiscard]] Score score() const;
    /// The last frame's output, its reference, and four times their difference, side by side.
    [[nodiscard]] Image picture() const;

private:
    Score sums_;
    size_t frames_ = 0;
    size_t pairs_ = 0;
    size_t last_index_ = 0;
    Image output_, reference_;  ///< of the last frame, tone-mapped
    std::vector<glm::vec3> error_;
};

/// Reports scores as they come, and their means at the end.
class Scoreboard {
public:
    Scoreboard(measure::Run& run, const Options& options) : run_{run}, options_{options} {}

    /// `group` names the mean that this score is part of.
    void add(const std::string& name, const std::string& group, const Scorer& scorer);
    void finish();

private:
    void report(const std::string& name, const Score& score);

    measure::Run& run_;
    const Options& options_;
    std::map<std::string, std::vector<Score>> groups_;
};

}  // namespace sconce::harness
