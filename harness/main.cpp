#include "harness.hpp"
#include "upscale/score.hpp"

int main(int argc, char** argv) {
    using namespace sconce;
    constexpr std::array scene_stages{
        harness::upscale_scenes, harness::upscale_photographs, harness::unwrap_scenes, harness::references,
        harness::lightmaps,      harness::probe_grid,          harness::frames,        harness::pages};
    constexpr std::array sequence_stages{harness::upscale_sequences, harness::upscale_photographs};

    harness::Options options;
    const auto declare = [&](cli::Arguments& arguments) {
        const std::array for_scenes{
            arguments.path("--scene", options.scene, "A glTF file, or a folder of them (the built-in interior)"),
            arguments.number("--seed", options.seed, 0, 1'000'000, "Varies viewpoint, direction and speed (0)"),
            arguments.size("--size", options.size, "Of the output (960x540)"),
            arguments.number("--frames", options.frames, harness::Scorer::fewest_frames, size_t{1000},
                             "In each shot (48)"),
            arguments.number("--samples", options.samples, 1, 4096, "For each pixel of a reference (64)"),
            arguments.path("--export", options.exports, "Write each shot below this folder as a sequence"),
        };
        const cli::Option sequences =
            arguments.path("--sequences", options.sequences, "Score the sequences below this folder instead");
        for (const cli::Option& option : for_scenes) sequences.excludes(option);
        arguments.path("--photos", options.photos, "Score the spatial upscaler on this image, or a folder of them");
        arguments.path("--references", options.references, "Keep path-traced pictures in this folder, and reuse them");
        arguments.path("--pictures", options.pictures, "Write difference pictures to this folder");
        arguments.examples({
            "./run harness upscale --scene room.glb",
            "./run harness pan/2x,objects/2x --seed 7 --export recorded",
            "./run harness upscale --sequences recorded --json",
            "./run harness spatial --photos holiday",
        });
    };
    const auto measure = [&](measure::Run& run) {
        if (options.sequences.empty()) {
            for (const auto stage : scene_stages) stage(run, options);
        } else {
            for (const auto stage : sequence_stages) stage(run, options);
        }
    };
    return measure::run_suite(
        {"sconce-harness", "Scores each of Sconce's stages against a known answer", declare, measure}, argc, argv);
}
