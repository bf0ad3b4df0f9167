#include "bench.hpp"

int main(int argc, char** argv) {
    using namespace sconce;
    constexpr std::array areas{bench::copy, bench::upscale,    bench::render, bench::unwrap,       bench::trace,
                               bench::bake, bench::probe_grid, bench::bc6h,   bench::bake_command, bench::reflections};

    bench::Options options;
    const auto declare = [&](cli::Arguments& arguments) {
        arguments.number("--frames", options.frames, 1, 100'000, "Frames to time (160)");
        arguments.path("--sequences", options.sequences, "Time the upscalers on the sequences below this folder");
        arguments.path("--scene", options.scene,
                       "Time the renderer and unwrapper on this glTF file, or on a folder of them");
        arguments.examples({"./run bench", "./run bench upscale/temporal --sequences recorded --json"});
    };
    const auto measure = [&](measure::Run& run) {
        for (const auto area : areas) area(run, options);
    };
    return measure::run_suite({"sconce-bench", "Times each of Sconce's features on the GPU", declare, measure}, argc,
                              argv);
}
