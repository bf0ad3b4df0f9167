#include <chrono>

#include "bench.hpp"
#include "gpu/commands.hpp"
#include "gpu/readback.hpp"

namespace sconce::bench {
namespace {

constexpr std::chrono::milliseconds warm_up_time{300};  // for a GPU to reach its full clocks
constexpr size_t warm_up_frames = 32;                   // for histories to fill

}  // namespace

cli::FrameTimes time_frames(Context& context, const Options& options, const Work& work) {
    size_t index = 0;
    const auto submit = [&](size_t frames, const auto& after_each) {
        gpu::submit(context, [&](WGPUCommandEncoder encoder) {
            for (size_t i = 0; i < std::min(frames, work.frames_per_submit); ++i) {
                work.record(encoder, index++);
                after_each();
            }
        });
    };

    submit(1, [] {});  // compiles the shaders
    const auto warm_at = std::chrono::steady_clock::now() + warm_up_time;
    while (index < std::min<size_t>(warm_up_frames, options.frames) || std::chrono::steady_clock::now() < warm_at) {
        submit(options.frames, [] {});
        gpu::wait(context);
    }

    gpu::Timer timer{context};
    cli::FrameTimes times;
    for (const size_t end = index + options.frames; index < end;) {
        std::vector<size_t> cuts{0};
        while (index < end && timer.pending() < gpu::Timer::max_passes / 2) {
            submit(end - index, [&] { cuts.push_back(timer.pending()); });
        }
        const std::vector<gpu::PassTime> passes = timer.collect();
        for (size_t i = 1; i < cuts.size(); ++i)
            times.add(std::span{passes}.subspan(cuts[i - 1], cuts[i] - cuts[i - 1]));
    }
    if (times.empty()) throw Error{"this adapter has no timestamp queries"};
    return times;
}

void report(measure::Run& run, const std::string& name, const cli::FrameTimes& times, std::optional<double> target,
            const std::string& note) {
    run.add({name, times.total(), "ms", target, note});
    const auto passes = times.passes();
    if (passes.size() == 1) return;
    for (auto [label, milliseconds] : passes) {
        std::ranges::replace(label, ' ', '-');
        run.add({label.insert(0, name + '/'), milliseconds, "ms"});
    }
}

}  // namespace sconce::bench
