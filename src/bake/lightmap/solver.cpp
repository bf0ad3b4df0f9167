#include "bake/lightmap/solver.hpp"

#include <bit>

#include "bake/shaders.hpp"

namespace sconce {
namespace {

/// Where the solver's own function starts in solve.wgsl.
size_t solver_start() { return std::string_view{shaders::lightmap_solve.text}.rfind("fn solve("); }

}  // namespace

LightmapSolver radiosity_solver() { return {"radiosity", shaders::lightmap_solve.text + solver_start()}; }

LightmapSolver path_solver() {
    return {"path", "fn solve(receiver: Receiver) -> Arrivals { return gather(receiver, false); }"};
}

namespace baking {
namespace {

constexpr uint32_t group_size = 64;  ///< GROUP_SIZE in groups.wgsl
constexpr size_t chunk_texels = 1 << 20;
constexpr uint32_t samples_per_dispatch = 4;
/// The most samples that are spread as one run, which leaves 20 bits of the index for the texel's place.
constexpr uint32_t longest_block = 4096;

// Without a fixed count, a group gets samples in proportion to its noise, rounded to a power of two.
constexpr uint32_t fewest_samples = 8;
constexpr uint32_t most_samples = 128;
constexpr float samples_per_noise = 12;
constexpr uint32_t typical_samples = 32;
/// Later passes are each spread as one run.
constexpr uint32_t first_block = 16;
/// By then, a group that is buried is known to be.
constexpr uint32_t samples_to_bury = 4;

/// Params in groups.wgsl.
struct Params {
    uint32_t first_group;
    uint32_t texel_count;
    uint32_t first_sample;
    uint32_t sample_count;
    uint32_t block_start;
    uint32_t block_bits;
};

}  // namespace

Solver::Solver(Context& context, trace::TracedScene& scene, const AtlasTexels& atlas, const LightmapSolver& solver,
               std::optional<uint32_t> samples)
    : context_(&context),
      scene_(&scene),
      fixed_samples_(samples),
      shader_name_("the solver \"" + solver.name + "\" " + std::to_string(std::hash<std::string>{}(solver.wgsl))),
      shader_text_(std::string{shaders::lightmap_solve.text, solver_start()} + solver.wgsl),
      shader_{shader_name_.c_str(), shader_text_.c_str()},
      settle_(context, "settle texels", shaders::lightmap_settle),
      solve_(context, "solve texels", shader_),
      review_(context, "review texels", shaders::lightmap_review),
      expected_paths_(atlas.texels.size() * samples.value_or(typical_samples)),
      is_done_(atlas.texels.empty()) {
    if (is_done_) return;
    const gpu::Texture cache = trace::create_light_cache(context, atlas.layers.size, atlas.layers.count);
    cache_ = gpu::create_array_view(cache);
    scene.set_light_cache(cache, atlas.layers.back_of_page);

    const gpu::BufferUsages usage = WGPUBufferUsage_Storage | WGPUBufferUsage_CopySrc;
    for (size_t first = 0; first < atlas.texels.size(); first += chunk_texels) {
        const auto texels = std::span{atlas.texels}.subspan(first, std::min(chunk_texels, atlas.texels.size() - first));
        chunks_.push_back({uint32_t(texels.size()), gpu::create_filled_buffer(context, "texels", texels, usage),
                           gpu::create_buffer(context, "texel sums", texels.size() * sums_bytes, usage)});
        Worklist& list = worklists_.emplace_back();
        for (uint32_t i = 0; i * group_size < texels.size(); ++i) list.groups.push_back({i});
        list.buffer = gpu::create_filled_buffer(context, "texel groups", list.groups, usage);
    }
}

bool Solver::advance() {
    if (is_done_) return false;
    slicer_.run(*context_, std::bind_front(&Solver::record, this));
    if (chunk_ == chunks_.size()) end_pass();
    progress_ = is_done_ ? 1 : std::max(progress_, float(paths_) / float(std::max(expected_paths_, paths_ + 1)));
    return !is_done_;
}

uint32_t Solver::samples_in_step() const { return std::min(samples_per_dispatch, pass_end_ - sample_); }

/// Goes through the chunks, within each through the pass's samples, and for each step of those through the groups.
uint64_t Solver::record(WGPUCommandEncoder encoder, uint64_t most_paths) {
    constexpr int most_dispatches = 256;
    const gpu::ComputePass pass{*context_, encoder, "lightmap"};
    const bool is_settling = pass_end_ == 0;
    uint64_t paths = 0;
    for (int i = 0; i < most_dispatches && paths < most_paths && chunk_ < chunks_.size(); ++i) {
        const uint32_t groups = worklists_[chunk_].groups.size();
        const uint32_t group_paths = group_size * std::max(samples_in_step(), 1u);
        const auto count = uint32_t(std::min<uint64_t>((most_paths - paths) / group_paths + 1, groups - group_));
        dispatch(encoder, is_settling ? settle_ : solve_, chunk_, group_, count);
        paths += uint64_t{count} * group_paths;
        group_ += count;
        if (group_ < groups) continue;
        group_ = 0;
        sample_ += samples_in_step();
        if (sample_ < pass_end_) continue;
        sample_ = pass_start_;
        ++chunk_;
    }
    if (!is_settling) paths_ += paths;
    return paths;
}

void Solver::dispatch(WGPUCommandEncoder encoder, gpu::Kernel& kernel, size_t chunk, uint32_t first_group,
                      uint32_t count) {
    if (count == 0) return;
    const uint32_t block = fixed_samples_ ? std::min(std::bit_ceil(*fixed_samples_), longest_block)
                                          : std::max(std::bit_floor(sample_), first_block);
    const Params params{first_group,       chunks_[chunk].count,    sample_,
                        samples_in_step(), sample_ / block * block, uint32_t(std::countr_zero(block))};
    kernel.dispatch(encoder, {.params = params,
                              .bindings = {{"texels", chunks_[chunk].texels.get()},
                                           {"sums", chunks_[chunk].sums.get()},
                                           {"groups", worklists_[chunk].buffer.get()},
                                           {"cache", cache_.get()}},
                              .more_bindings = scene_->bindings(),
                              .groups = {count}});
}

uint32_t Solver::samples_for(const Group& group) const {
    if (group.noise < 0) return samples_to_bury;
    if (fixed_samples_) return *fixed_samples_;
    const float wanted = std::clamp(samples_per_noise * group.noise, float{fewest_samples}, float{most_samples});
    return 1u << std::lround(std::log2(wanted));
}

void Solver::end_pass() {
    const uint32_t samples = pass_end_;
    if (samples == 0) slicer_ = {};  // paths cost far more than settling did
    chunk_ = 0;
    sample_ = pass_start_ = samples;
    pass_end_ = std::min(std::max(2 * samples, 1u), fixed_samples_.value_or(most_samples));
    if (samples == 0) return;

    gpu::submit(*context_, [&](WGPUCommandEncoder encoder) {
        const gpu::ComputePass pass{*context_, encoder, "lightmap"};
        for (size_t i = 0; i < chunks_.size(); ++i) dispatch(encoder, review_, i, 0, worklists_[i].groups.size());
    });
    is_done_ = samples == pass_end_;
    if (is_done_ || samples < samples_to_bury) return;

    uint64_t remaining = 0;
    for (Worklist& list : worklists_) {
        if (list.groups.empty()) continue;
        std::vector<Group> reviewed = gpu::read<Group>(*context_, list.buffer.get());
        reviewed.resize(list.groups.size());
        std::erase_if(reviewed, [&](const Group& group) { return samples_for(group) <= samples; });
        for (const Group& group : reviewed) remaining += uint64_t{group_size} * (samples_for(group) - samples);
        list.groups = std::move(reviewed);
        gpu::write_buffer(*context_, list.buffer, list.groups);
    }
    // Few samples miss the rare bright ones, and so most of the noise.
    if (fixed_samples_ || samples >= fewest_samples) expected_paths_ = paths_ + remaining;
    is_done_ = remaining == 0;
}

}  // namespace baking
}  // namespace sconce
