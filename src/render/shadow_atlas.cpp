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

Frustum frustum_of(const glm::mat4& projection, const gpu_scene::LightRecord& light, const Window& window) {
    Frustum frustum{projection, window};
    if (light.inverse_range > 0) frustum.limit(light.position, 1 / light.inverse_range);
    return frustum;
}

/// The atlas's texels around a window of one map, and the window that they fill.
std::pair<Viewport, Window> whole_texels(const ShadowView& view, const Window& window) {
    const glm::vec2 low = glm::max(glm::floor((window.min + 1.0f) * (view.size / 2)) - 1.0f, 0.0f);
    const glm::vec2 high = glm::min(glm::ceil((window.max + 1.0f) * (view.size / 2)) + 1.0f, view.size);
    const glm::uvec2 corner{view.corner + glm::vec2{low.x, view.size - high.y}};
    const glm::uvec2 size{high - low};
    return {{corner.x, corner.y, {size.x, size.y}}, {2.0f * low / view.size - 1.0f, 2.0f * high / view.size - 1.0f}};
}

}  // namespace

ShadowAtlas::ShadowAtlas(Context& context, const gpu_scene::GpuScene& scene,
                         std::span<const gpu_scene::LightRecord> lights, const SceneScale& scale, Size output,
                         uint32_t width, std::vector<std::string>& notices)
    : context_(&context),
      scene_(&scene),
      scale_(scale),
      output_(output),
      width_(width),
      sampler_(create_comparing_sampler(context)),
      clear_tile_(context, shaders::shadow_clear, {.depth_test = WGPUCompareFunction_Always, .writes_depth = true}),
      whole_(context, shaders::shadow_depth, caster_state(nullptr)),
      with_holes_(context, shaders::shadow_depth, caster_state("cut_out")) {
    lay_out(lights);
    if (const size_t unshadowed = std::ranges::count(layout_.by_light, 0u, &ShadowLayout::Range::count)) {
        notices.push_back("the faintest " + std::to_string(unshadowed) + " of " + std::to_string(lights.size()) +
                          " lights cast no shadows, as the shadow atlas is full");
    }
}

void ShadowAtlas::lay_out(std::span<const gpu_scene::LightRecord> lights) {
    layout_ = {lights, output_, width_};
    drawn_ = std::vector<Drawn>(layout_.views.size());
    atlas_ = gpu::create_view(gpu::create_texture(
        *context_,
        {"the shadow atlas", layout_.atlas, WGPUTextureFormat_Depth32Float, WGPUTextureUsage_RenderAttachment}));
    view_buffer_ = gpu::create_storage(*context_, "shadow views", layout_.views);
    if (!drawn_.empty() && still_.items.empty() && moving_.items.empty()) list_casters();
}

void ShadowAtlas::list_casters() {
    const gpu_scene::GpuScene& scene = *scene_;
    uint32_t mover = 0;
    for (uint32_t i = 0; i < scene.placements().size(); ++i) {
        const bool moves = (scene.placements()[i].flags & gpu_scene::PlacementRecord::moving) != 0;
        if (scene.casts_shadows(scene.batches()[scene.batch_of(i)])) {
            (moves ? moving_ : still_).items.push_back({scene.boxes()[i], moves ? mover : i});
        }
        mover += moves;
    }
    still_.build();
    moving_.build();
}

void ShadowAtlas::follow_movers() {
    const std::vector<gpu_scene::Mover>& movers = scene_->movers();
    bool has_any_moved = false;
    for (auto& [box, id] : moving_.items) {
        if (!movers[id].has_moved) continue;
        has_any_moved = true;
        box = movers[id].swept;
        if (scale_.casters.contains(box)) continue;
        // With room to spare, as each growth resizes the cascades.
        scale_.casters = scale_.casters.joined(box);
        scale_.casters.half_extent += 0.1f * scale_.casters.radius();
    }
    if (!has_any_moved) return;
    moving_.build();
    for (Drawn& drawn : drawn_) {
        moving_.for_each_in(drawn.frustum, [&](const BoxTree::Item& item) {
            if (!movers[item.id].has_moved || drawn.stale == Window{}) return;
            const Window covered = Window::covering(item.box, drawn.projection);
            drawn.stale = drawn.stale.value_or(covered).joined(covered);
        });
    }
}

std::span<const uint32_t> ShadowAtlas::casters_in(const Frustum& frustum) {
    found_.clear();
    still_.for_each_in(frustum, [&](const BoxTree::Item& item) { found_.push_back(item.id); });
    moving_.for_each_in(frustum,
                        [&](const BoxTree::Item& item) { found_.push_back(scene_->movers()[item.id].placement); });
    std::ranges::sort(found_);
    return found_;
}

void ShadowAtlas::plan(std::span<gpu_scene::LightRecord> lights, const View& camera, MeshDrawer& drawer) {
    redraws_.clear();
    draws_.clear();
    redraws_all_ = true;
    for (size_t i = 0; i < light_count(); ++i) {
        gpu_scene::LightRecord& light = lights[i];
        const auto [first, count] = layout_.by_light[i];
        light.first_shadow_view = first;
        light.shadow_view_count = count;
        aim_shadow_views(std::span{layout_.views}.subspan(first, count), light, scale_, camera);

        for (uint32_t view = first; view < first + count; ++view) {
            const glm::mat4& projection = layout_.views[view].projection;
            Drawn& drawn = drawn_[view];
            if (drawn.projection != projection) drawn = {projection, frustum_of(projection, light, {}), Window{}};
            redraws_all_ &= drawn.stale == Window{};
            if (!drawn.stale) continue;
            const auto [texels, window] = whole_texels(layout_.views[view], *std::exchange(drawn.stale, {}));
            drawer.add_casters(draws_, casters_in(frustum_of(projection, light, window)), view, light);
            redraws_.push_back({view, texels, draws_.size()});
        }
    }
    if (!redraws_.empty()) gpu::write_buffer(*context_, view_buffer_, layout_.views);
}

void ShadowAtlas::encode(WGPUCommandEncoder encoder, const MeshDrawer& drawer, WGPUBindGroup frame) {
    if (redraws_.empty()) return;
    const gpu::RasterPass pass{
        *context_,
        encoder,
        "shadows",
        {.depth = atlas_, .depth_use = redraws_all_ ? gpu::DepthUse::clear : gpu::DepthUse::update}};
    size_t first_draw = 0;
    for (const auto& [index, texels, end_draw] : redraws_) {
        pass.set_viewport(whole_texels(layout_.views[index], {}).first);
        wgpuRenderPassEncoderSetScissorRect(pass, texels.x, texels.y, texels.size.width, texels.size.height);
        if (!redraws_all_) pass.draw_triangle(clear_tile_);
        pass.set_group(0, frame);
        drawer.record(pass, std::span{draws_}.subspan(first_draw, end_draw - first_draw), whole_, with_holes_);
        first_draw = end_draw;
    }
}

}  // namespace sconce::render
