#include "frame_times.hpp"

namespace sconce::cli {
double median(std::vector<double> values) {
    std::ranges::sort(values);
    return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

double FrameTimes::add(std::span<const gpu::PassTime> passes) {
    if (passes.empty()) return 0;
    for (Pass& pass : passes_) pass.by_frame.push_back(0);
    double end = passes[0].start_ms;
    for (const gpu::PassTime& time : passes) {
        auto pass = std::ranges::find(passes_, time.label, &Pass::label);
        if (pass == passes_.end()) pass = passes_.insert(pass, {time.label, std::vector<double>(totals_.size() + 1)});
        pass->by_frame.back() += time.ms;
        end = std::max(end, time.start_ms + time.ms);
    }
    return totals_.emplace_back(end - passes[0].start_ms);
}

double FrameTimes::total() const { return median(totals_); }

std::vector<std::pair<std::string, double>> FrameTimes::passes() const {
    std::vector<std::pair<std::string, double>> medians;
    medians.reserve(passes_.size());
    for (const Pass& pass : passes_) medians.emplace_back(pass.label, median(pass.by_frame));
    return medians;
}

}  // namespace sconce::cli
