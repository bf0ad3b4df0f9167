#include "render/shadow_atlas.hpp"

#include "render/shaders.hpp"

namespace sconce::render {
namespace {

gpu::RasterState caster_state(const char* fragment) {
    return {
        .fragment = fragment, .streams = mesh_streams, .depth_test = WGPUCompareFunction_Greater, .writes_depth = true};
}

gpu::Sampler create_comparing_sampler(const Context& context) {
    const WGPUSamplerDescriptor descriptor{
        .addressModeU = WGPUAddressMode_ClampToEdge,
        .addressModeV = WGPUAddressMode_ClampToEdge,
        .addressModeW = WGPUAddressMode_ClampToEdge,
        .magFilter = WGPUFilterMode_Linear,
        .minFilter = WGPUFilterMode_Linear,
        .mipmapFilter = WGPUMipmapFilterMode_Nearest,
        .compare = WGPUCompareFunction_GreaterEqual,
        .maxAnisotropy = 1,
    };
    return gpu::Sampler{wgpuDeviceCreateSampler(context.device(), &descriptor)};
}

}  // namespace

ShadowAtlas::ShadowAtlas(Context& context, std::span<const gpu_scene::LightRecord> lights, const SceneScale& scale,
                         Size output, uint32_t width, std::vector<std::string>& notices)
    : context_(&context),
      scale_(scale),
      layout_(lights, output, width),
      drawn_(layout_.views.size()),
      atlas_(gpu::create_view(gpu::create_texture(
          context,
          {"the shadow atlas", layout_.atlas, WGPUTextureFormat_Depth32Float, WGPUTextureUsage_RenderAttachment}))),
      sampler_(create_comparing_sampler(context)),
      view_buffer_(gpu::create_storage(context, "shadow views", layout_.views)),
      clear_tile_(context, shaders::shadow_clear, {.depth_test = WGPUCompareFunction_Always, .writes_depth = true}),
      whole_(context, shaders::shadow_depth, caster_state(nullptr)),
      with_holes_(context, shaders::shadow_depth, caster_state("cut_out")) {
    if (const size_t unshadowed = std::ranges::count(layout_.by_light, 0u, &ShadowLayout::Range::count)) {
        notices.push_back("the faintest " + std::to_string(unshadowed) + " of " + std::to_string(lights.size()) +
                          " lights cast no shadows, as the shadow atlas is full");
    }
}

void ShadowAtlas::disturb(std::span<const gpu_scene::Box> boxes) {
    for (const gpu_scene::Box& box : boxes) {
        if (scale_.casters.contains(box)) continue;
        // With room to spare, as each growth resizes the cascades.
        scale_.casters = scale_.casters.joined(box);
        scale_.casters.half_extent *= 1.25f;
    }
    for (Drawn& drawn : drawn_) {
        const auto is_seen = [&](const gpu_scene::Box& box) { return drawn.frustum->may_see(box); };
        if (drawn.frustum && std::ranges::any_of(boxes, is_seen)) drawn.frustum.reset();
    }
}

void ShadowAtlas::plan(std::span<gpu_scene::LightRecord> lights, const View& camera, MeshDrawer& drawer) {
    redraws_.clear();
    draws_.clear();
    for (size_t i = 0; i < lights.size(); ++i) {
        gpu_scene::LightRecord& light = lights[i];
        const auto [first, count] = layout_.by_light[i];
        light.first_shadow_view = first;
        light.shadow_view_count = count;
        aim_shadow_views(std::span{layout_.views}.subspan(first, count), light, scale_, camera);

        for (uint32_t view = first; view < first + count; ++view) {
            const glm::mat4& projection = layout_.views[view].projection;
            Drawn& drawn = drawn_[view];
            if (drawn.frustum && drawn.projection == projection) continue;
            drawn = {projection, Frustum{projection}};
            if (light.inverse_range > 0) drawn.frustum->limit(light.position, 1 / light.inverse_range);
            drawer.add_casters(draws_, view, *drawn.frustum);
            redraws_.push_back({view, draws_.size()});
        }
    }
    if (!redraws_.empty()) gpu::write_buffer(*context_, view_buffer_, layout_.views);
}

void ShadowAtlas::encode(WGPUCommandEncoder encoder, const MeshDrawer& drawer, WGPUBindGroup frame) {
    if (redraws_.empty()) return;
    const bool redraws_all = redraws_.size() == drawn_.size();
    const gpu::RasterPass pass{
        *context_,
        encoder,
        "shadows",
        {.depth = atlas_, .depth_use = redraws_all ? gpu::DepthUse::clear : gpu::DepthUse::update}};
    size_t first_draw = 0;
    for (const auto& [index, end_draw] : redraws_) {
        const ShadowView& view = layout_.views[index];
        pass.set_viewport(
            {uint32_t(view.corner.x), uint32_t(view.corner.y), {uint32_t(view.size), uint32_t(view.size)}});
        if (!redraws_all) pass.draw_triangle(clear_tile_);
        pass.set_group(0, frame);
        drawer.record(pass, std::span{draws_}.subspan(first_draw, end_draw - first_draw), {whole_, with_holes_});
        first_draw = end_draw;
    }
}

}  // namespace sconce::render
