#include "bake/lightmap/finish/denoiser.hpp"

#include "bake/shaders.hpp"

namespace sconce::baking {
namespace {

/// As in sheet.wgsl.
constexpr size_t sheet_side = 2048;
constexpr size_t layer_texels = sheet_side * sheet_side;
constexpr uint32_t group_size = 256;
/// The last takes steps of 32 texels.
constexpr uint32_t filter_levels = 6;
/// A last, lenient level of single steps takes out the specks that are left along borders and edges.
constexpr float polish_tolerance = 6;

struct Params {
    uint32_t chunk_start;
    uint32_t first;
    uint32_t end;
    float tolerance;
};

}  // namespace

Denoiser::Sheet Denoiser::create_sheet(WGPUTextureFormat format) const {
    const auto rows = uint32_t(std::min((count_ + sheet_side - 1) / sheet_side, sheet_side));
    const auto layers = uint32_t((count_ + layer_texels - 1) / layer_texels);
    Sheet sheet{gpu::create_texture(
        context_, {.label = "denoiser", .size = {sheet_side, rows}, .format = format, .layers = layers})};
    sheet.view = gpu::create_array_view(sheet.texture);
    return sheet;
}

void Denoiser::allocate() {
    const auto create_pair = [&](WGPUTextureFormat format) {
        return SheetPair{create_sheet(format), create_sheet(format)};
    };
    places_ = create_sheet(WGPUTextureFormat_RGBA32Uint);
    links_ = create_pair(WGPUTextureFormat_RGBA32Uint);
    direct_ = create_pair(WGPUTextureFormat_RGBA32Float);
    gathered_ = create_pair(WGPUTextureFormat_RGBA32Float);
    if (options_.directional) flow_ = create_pair(WGPUTextureFormat_RGBA32Float);
    for (const TexelChunk& chunk : chunks_) {
        resolved_.push_back(gpu::create_buffer(context_, "denoised texels", chunk.count * sizeof(Resolved),
                                               WGPUBufferUsage_Storage | WGPUBufferUsage_CopySrc));
    }
}

Task Denoiser::upload(std::span<const Links> links) {
    for (size_t first = 0; first < count_;) {
        const size_t left = std::min(count_ - first, layer_texels - first % layer_texels);
        const Size size{uint32_t(std::min(left, sheet_side)), uint32_t(std::max<size_t>(left / sheet_side, 1))};
        const TextureRef rows{links_.current.texture.get(),
                              {.y = uint32_t(first % layer_texels / sheet_side), .size = size},
                              0,
                              uint32_t(first / layer_texels)};
        gpu::write_texture(context_, rows, links.subspan(first, size.area()));
        first += size.area();
        co_await Pause{};
    }
}

Task Denoiser::pass(const char* label, const gpu::Shader& shader, trace::Slicer& slicer, float tolerance) {
    gpu::Kernel kernel{context_, label, shader};
    Params params{.tolerance = tolerance};
    for (size_t i = 0; i < chunks_.size(); ++i) {
        params.chunk_start = params.end;
        const uint32_t chunk_end = params.chunk_start + chunks_[i].count;
        const auto record = [&](WGPUCommandEncoder encoder, uint64_t most) {
            const auto count = uint32_t(std::min<uint64_t>(most, chunk_end - params.end));
            params.first = params.end;
            params.end += count;
            kernel.dispatch(encoder, {.variant = {{"DIRECTIONAL", options_.directional}},
                                      .params = params,
                                      .bindings = {{"texels", chunks_[i].texels},
                                                   {"sums", chunks_[i].sums},
                                                   {"resolved", resolved_[i]},
                                                   {"places", places_.view},
                                                   {"new_places", places_.view},
                                                   {"links", links_.current.view},
                                                   {"new_links", links_.next.view},
                                                   {"shares", links_.next.view},
                                                   {"new_shares", links_.next.view},
                                                   {"direct", direct_.current.view},
                                                   {"new_direct", direct_.next.view},
                                                   {"gathered", gathered_.current.view},
                                                   {"new_gathered", gathered_.next.view},
                                                   {"flow", flow_.current.view},
                                                   {"new_flow", flow_.next.view}},
                                      .more_bindings = scene_.bindings(),
                                      .groups = {(count + group_size - 1) / group_size}});
            texels_passed_ += count;
            return count;
        };
        while (params.end < chunk_end) {
            slicer.run(context_, record);
            co_await Pause{};
        }
    }
}

Task Denoiser::smooth(float tolerance) {
    co_await pass("smooth light", shaders::lightmap_finish_smooth, slicer_, tolerance);
    for (SheetPair* written : {&direct_, &gathered_, &flow_}) written->flip();
}

Task Denoiser::filter() {
    co_await pass("measure noise", shaders::lightmap_finish_measure_noise, slicer_);
    co_await pass("calibrate noise", shaders::lightmap_finish_calibrate, slicer_);
    for (SheetPair* written : {&direct_, &gathered_}) written->flip();
    Sheet short_links;
    for (uint32_t level = 0; level < filter_levels; ++level) {
        co_await smooth(1);
        links_.flip();
        if (level == 0) short_links = std::exchange(links_.next, create_sheet(WGPUTextureFormat_RGBA32Uint));
    }
    links_.current = std::move(short_links);
    co_await smooth(polish_tolerance);
}

Task Denoiser::run(const TexelGraph& graph, std::vector<Resolved>& result) {
    count_ = graph.links().size();
    allocate();
    co_await upload(graph.links());
    co_await pass("load sums", shaders::lightmap_finish_load, slicer_);
    for (SheetPair* written : {&direct_, &gathered_, &flow_}) written->flip();
    trace::Slicer ray_slicer;
    co_await pass("cut links", shaders::lightmap_finish_cut_links, ray_slicer);
    links_.flip();
    slicer_ = ray_slicer;
    if (options_.denoise) co_await filter();
    co_await pass("resolve light", shaders::lightmap_finish_resolve, slicer_);

    result.reserve(count_);
    for (const gpu::Buffer& buffer : resolved_) {
        const std::vector<Resolved> part = gpu::read<Resolved>(context_, buffer.get());
        result.insert(result.end(), part.begin(), part.end());
        co_await Pause{};
    }
}

float Denoiser::progress() const {
    const size_t passes = options_.denoise ? 6 + filter_levels : 3;
    return float(texels_passed_) / float(std::max<size_t>(passes * count_, 1));
}

}  // namespace sconce::baking
