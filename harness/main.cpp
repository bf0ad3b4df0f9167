#include "harness.hpp"

int main(int argc, char** argv) {
    using namespace sconce;
    const std::vector<void (*)(measure::Run&, const harness::Options&)> stages{};

    harness::Options options;
    const auto declare = [&](cli::Arguments& arguments) {
        arguments.path("--pictures", options.pictures, "Write difference pictures to this folder");
    };
    const auto measure = [&](measure::Run& run) {
        for (const auto stage : stages) stage(run, options);
    };
    return measure::run_suite(
        {"sconce-harness", "Scores each of Sconce's stages against a known answer", declare, measure}, argc, argv);
}
