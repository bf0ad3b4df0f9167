// The benchmark and the harness.
#include <glm/matrix.hpp>

#include <map>

#include "apps/workshop.hpp"

namespace sconce::test {
namespace {

struct Measuring : Workshop {
    [[nodiscard]] std::map<std::string, double> results(const std::string& command) const {
        const nlohmann::json report = succeed(command);
        std::map<std::string, double> values;
        for (const auto& result : report["results"]) values[result["name"]] = result["value"];
        return values;
    }

    const std::string film_card = "sconce-harness --scene card.gltf --size 96x54 --frames 18 --export out ";
};

/// The mean distance, in uv, between the frame's motion and what its depth and the two cameras give; and the mean
/// motion.
std::pair<double, double> motion_error_and_length(const SequenceFrame& previous, const SequenceFrame& frame) {
    const glm::mat4 back = previous.projection * previous.view * glm::inverse(frame.projection * frame.view);
    const auto [width, height] = frame.depth.size;
    double error = 0, length = 0, count = 0;
    for (uint32_t i = 0; i < width * height; ++i) {
        if (frame.depth.pixels[i].r == 0) continue;
        const glm::vec2 uv = (glm::vec2{i % width, i / width} + 0.5f - frame.jitter) / glm::vec2{width, height};
        const glm::vec4 clip = back * glm::vec4{2 * uv.x - 1, 1 - 2 * uv.y, frame.depth.pixels[i].r, 1};
        const glm::vec2 motion{frame.motion.pixels[i]};
        error += glm::distance(uv + motion, 0.5f + glm::vec2{clip.x, -clip.y} / (2 * clip.w));
        length += glm::length(motion);
        ++count;
    }
    return {error / count, length / count};
}

TEST_F(Measuring, ScoresHaveTheirDefinitions) {
    // The output stays at 1, or 0.5 when tone-mapped. The reference is at 0.75 in frame 16, and 0.25 in frame 17.
    write_grey_sequence(folder / "in/grey/sequence.json", 18, 1, 4, [](size_t i) { return i == 16 ? 3 : 1.0f / 3; });
    const double output = linear_to_srgb(0.5f), first = linear_to_srgb(0.75f), second = linear_to_srgb(0.25f);
    const auto similarity = [&](double level) { return 2 * output * level / (output * output + level * level); };
    const auto scores = results("sconce-harness upscale --sequences in");
    EXPECT_NEAR(scores.at("upscale/sequences/grey/psnr"), -10 * std::log10((first - output) * (output - second)), 0.03);
    EXPECT_NEAR(scores.at("upscale/sequences/grey/ssim"), (similarity(first) + similarity(second)) / 2, 0.001);
    EXPECT_NEAR(scores.at("upscale/sequences/mean/2x/temporal-psnr"), -20 * std::log10(first - second), 0.03);
}

TEST_F(Measuring, AReferenceIsABoxFilterAndAnExportScoresAlike) {
    const auto filmed = results(film_card + "still/1.5x --samples 16 --pictures pictures");
    const SequenceReader reader{folder / "out/card-0-still-1.5x/sequence.json"};
    EXPECT_EQ(reader.render_size(), (Size{64, 36}));
    // The card's left edge is 13.5 pixels from the middle, so it halves column 34.
    const Image reference = reader.read(0, true).reference.value();
    const float outside = reference.at(33, 20).g, inside = reference.at(35, 20).g;
    EXPECT_NEAR((reference.at(34, 20).g - outside) / (inside - outside), 0.5, 0.02);

    const auto replayed = results("sconce-harness --sequences out");
    EXPECT_GT(filmed.at("upscale/card/still/1.5x/psnr"), 35);
    EXPECT_NEAR(replayed.at("upscale/sequences/mean/1.5x/psnr"), filmed.at("upscale/card/still/1.5x/psnr"), 0.01);
    EXPECT_EQ(read_image(folder / "pictures/upscale-card-still-1.5x.png").size, (Size{3 * 96, 54}));
}

TEST_F(Measuring, EachMotionMovesOnlyWhatItNames) {
    std::ignore = results(film_card + "/2x --samples 1");
    for (const std::string motion : {"still", "pan", "orbit", "yaw", "roll", "dolly", "zoom", "drift", "objects"}) {
        const SequenceReader reader{folder / ("out/card-0-" + motion + "-2x/sequence.json")};
        const SequenceFrame previous = reader.read(8), frame = reader.read(9, true);
        const auto [error, length] = motion_error_and_length(previous, frame);
        EXPECT_TRUE(frame.reference) << motion;
        EXPECT_EQ(length > 1e-4, motion != "still") << motion;
        EXPECT_EQ(error > 1e-4, motion == "objects") << motion;
        EXPECT_EQ(frame.projection != previous.projection, motion == "zoom") << motion;
        if (motion != "drift") continue;
        EXPECT_NEAR(length * 54, 0.11, 0.06);  // in output pixels
    }
}

TEST_F(Measuring, ASeedVariesPlaceAndVelocity) {
    const auto place_and_step = [&](const std::string& seed) {
        std::ignore = results(film_card + "pan/3x --samples 1 --seed " + seed);
        const SequenceReader reader{folder / ("out/card-" + seed + "-pan-3x/sequence.json")};
        const glm::vec4 place = reader.read(9).view[3];
        return std::pair{place, reader.read(10).view[3] - place};
    };
    const auto first = place_and_step("1"), second = place_and_step("2");
    EXPECT_GT(glm::distance(first.first, second.first), 0.01);
    EXPECT_LT(glm::dot(glm::normalize(first.second), glm::normalize(second.second)), 0.99);
    EXPECT_EQ(place_and_step("1"), first);
}

TEST_F(Measuring, TheBenchmarkCountsEveryPassBesideTheYardstick) {
    const std::string name = "render/card/1080p-native";
    const auto times = results("sconce-bench card/1080p-native --scene card.gltf --frames 1");
    double passes = 0;
    for (const auto& [other, milliseconds] : times)
        passes += other.starts_with(name + "/") && !other.ends_with("/cpu") ? milliseconds : 0;
    EXPECT_GT(times.at("copy/4k"), 0);
    EXPECT_GT(times.at(name + "/forward"), 0);
    EXPECT_LE(passes, times.at(name));
}

TEST_F(Measuring, RefusalsNameTheCause) {
    expect_refusal("sconce-harness nothing", 2, "nothing");
    expect_refusal("sconce-harness upscale --sequences .", 1, "no sequence.json");
    expect_refusal("sconce-harness still --size 8x8", 2, "96x54");
    expect_refusal("sconce-harness still --size 8000x8000 --export out", 2, "8 GiB");
    write_grey_sequence(folder / "short/sequence.json", 2, 1, 1, [](size_t) { return 1.0f; });
    expect_refusal("sconce-harness upscale --sequences short", 1, "must have references");
}

}  // namespace
}  // namespace sconce::test
