#include "bake/grid/capture.hpp"

#include <cmath>

#include "bake/shaders.hpp"

namespace sconce::baking {

Capture::Capture(Context& context, const trace::TracedScene& traced, std::span<const glm::dvec3> positions,
                 uint32_t seed)
    : context_(context),
      traced_(traced),
      kernel_(context, "probe grid capture", shaders::grid_capture),
      first_stream_(seed << 24),
      sums_(positions.size()) {
    for (const glm::dvec3& position : positions)
        next_batches_.push_back({position - traced.origin(), first_stream_ + uint32_t(next_batches_.size()), 0});
}

void Capture::order(size_t probe, uint32_t paths) {
    for (Batch& next = next_batches_[probe]; next.first_path < paths; next.first_path += paths_a_batch)
        batches_.push_back(next);
}

bool Capture::advance() {
    constexpr uint64_t most_groups = 65535;
    if (done_ == batches_.size()) return false;
    std::span<const Batch> slice = std::span{batches_}.subspan(done_);
    gpu::Buffer means;
    slicer_.run(context_, [&](WGPUCommandEncoder encoder, uint64_t paths) {
        slice = slice.first(std::min({paths / paths_a_batch, most_groups, uint64_t{slice.size()}}));
        means = gpu::create_buffer(context_, "the light of probes", slice.size() * sizeof(Means),
                                   WGPUBufferUsage_Storage | WGPUBufferUsage_CopySrc);
        const gpu::Buffer batches = gpu::create_storage(context_, "batches of paths", slice);
        kernel_.dispatch(encoder, {.bindings = {{"batches", batches}, {"means", means}},
                                   .more_bindings = traced_.bindings(),
                                   .groups = {uint32_t(slice.size())}});
        return slice.size() * paths_a_batch;
    });
    for (const Means& batch : gpu::read<Means>(context_, means.get())) {
        Sums& sums = sums_[batches_[done_++].stream - first_stream_];
        for (size_t i = 0; i < batch.size(); ++i) sums.means[i] += batch[i];
        ++sums.batches;
    }
    return done_ < batches_.size();
}

std::vector<Estimate> Capture::estimates() const {
    std::vector<Estimate> estimates(sums_.size());
    for (size_t probe = 0; probe < sums_.size(); ++probe) {
        const Sums& sums = sums_[probe];
        const float share = 1 / float(std::max(sums.batches, 1u)), mean = luminance(sums.means[0]) * share;
        Estimate& estimate = estimates[probe];
        for (size_t i = 0; i < sums.means.size(); ++i) estimate.light[i] = sums.means[i] * share * traced_.light_unit();
        estimate.spread = std::sqrt(std::max(sums.means[0].w * share - mean * mean, 0.0f)) * traced_.light_unit();
        estimate.paths = sums.batches * paths_a_batch;
    }
    return estimates;
}

}  // namespace sconce::baking
