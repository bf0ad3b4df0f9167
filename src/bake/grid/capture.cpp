#include "bake/grid/capture.hpp"

#include <cmath>

#include "bake/shaders.hpp"

namespace sconce::baking {
namespace {

constexpr uint32_t group_size = 128;
constexpr size_t bytes_a_path = 48;  // Found in batch.wgsl
constexpr uint64_t most_paths_a_slice = 1 << 20;

/// Sums in sum.wgsl.
struct Sums {
    glm::vec3 constant;
    float squares;
    std::array<std::array<float, 8>, 3> factors;
};

Estimate estimate_of(const Sums& sums, uint32_t paths, float light_unit) {
    const float share = 1 / float(std::max(paths, 1u)), mean = luminance(sums.constant) * share;
    Estimate estimate{{sums.constant}, std::sqrt(std::max(sums.squares * share - mean * mean, 0.0f)) * light_unit};
    for (size_t i = 0; i < 8; ++i) estimate.light[i + 1] = {sums.factors[0][i], sums.factors[1][i], sums.factors[2][i]};
    for (glm::vec3& factor : estimate.light) factor *= share * light_unit;
    return estimate;
}

}  // namespace

Harmonics ProbeEstimate::light() const {
    Harmonics sum;
    std::ranges::transform(direct.light, bounced.light, sum.begin(), std::plus{});
    return sum;
}

Capture::Capture(Context& context, const trace::TracedScene& traced, std::span<const glm::dvec3> positions,
                 uint32_t seed)
    : context_(context),
      traced_(traced),
      trace_(context, "probe grid paths", shaders::grid_capture),
      sum_(context, "probe grid sums", shaders::grid_sum),
      first_stream_(seed << 24),
      sums_(gpu::create_buffer(context, "the light of probes", 2 * sizeof(Sums) * std::max<size_t>(positions.size(), 1),
                               WGPUBufferUsage_Storage | WGPUBufferUsage_CopySrc)),
      paths_(positions.size()) {
    for (const glm::dvec3& position : positions)
        next_batches_.push_back({position - traced.origin(), uint32_t(next_batches_.size()), 0});
}

void Capture::order(size_t probe, uint32_t paths) {
    for (Batch& next = next_batches_[probe]; next.first_path < paths; next.first_path += paths_a_batch)
        batches_.push_back(next);
}

bool Capture::advance() {
    if (done_ == batches_.size()) return false;
    slicer_.run(context_, [&](WGPUCommandEncoder encoder, uint64_t most_paths) {
        // Two runs of one probe in a slice would be summed at the same time.
        const size_t first = done_, most = std::min(most_paths, most_paths_a_slice) / paths_a_batch;
        do {
            paths_[batches_[done_++].probe] += paths_a_batch;
        } while (done_ < std::min(first + most, batches_.size()) && batches_[done_].probe >= batches_[done_ - 1].probe);

        const auto count = uint32_t(done_ - first), paths = count * paths_a_batch;
        if (gpu::memory_bytes(found_) < paths * bytes_a_path)
            found_ =
                gpu::create_buffer(context_, "paths", most * paths_a_batch * bytes_a_path, WGPUBufferUsage_Storage);
        const gpu::Buffer batches = gpu::create_storage(context_, "batches", std::span{batches_}.subspan(first, count));
        const auto dispatch = [&](gpu::Kernel& kernel, uint32_t threads) {
            kernel.dispatch(encoder, {.params = std::array{count, first_stream_},
                                      .bindings = {{"batches", batches}, {"found", found_}, {"sums", sums_}},
                                      .more_bindings = traced_.bindings(),
                                      .groups = {(threads + group_size - 1) / group_size}});
        };
        dispatch(trace_, paths);
        dispatch(sum_, 2 * count);
        return paths;
    });
    return done_ < batches_.size();
}

std::vector<ProbeEstimate> Capture::estimates() const {
    const std::vector<Sums> sums = gpu::read<Sums>(context_, sums_.get());
    std::vector<ProbeEstimate> estimates(paths_.size());
    for (size_t probe = 0; probe < paths_.size(); ++probe) {
        estimates[probe] = {estimate_of(sums[2 * probe], paths_[probe], traced_.light_unit()),
                            estimate_of(sums[2 * probe + 1], paths_[probe], traced_.light_unit()), paths_[probe]};
    }
    return estimates;
}

}  // namespace sconce::baking
