#include "render/scene_passes.hpp"

#include "render/shaders.hpp"

namespace sconce::render {
namespace {

constexpr WGPUColorTargetState prepass_targets[] = {
    {.format = WGPUTextureFormat_RG16Uint, .writeMask = WGPUColorWriteMask_All},
    {.format = WGPUTextureFormat_RGBA8Unorm, .writeMask = WGPUColorWriteMask_All},
    {.format = WGPUTextureFormat_RG16Float, .writeMask = WGPUColorWriteMask_All},
};
constexpr WGPUColorTargetState motion_only_targets[] = {
    {.format = prepass_targets[0].format},
    {.format = prepass_targets[1].format},
    prepass_targets[2],
};
constexpr WGPUColorTargetState color_targets[] = {{.format = color_format, .writeMask = WGPUColorWriteMask_All}};

/// Of coplanar surfaces the last one drawn wins, as it does in the forward pass.
gpu::RasterState prepass_state(const char* fragment) {
    return {"place", fragment, mesh_streams, prepass_targets, WGPUCompareFunction_GreaterEqual, true};
}

}  // namespace

ScenePasses::ScenePasses(Context& context, const gpu_scene::GpuScene& scene, const SceneSources& sources,
                         const Surroundings& surroundings, const SceneScale& scale, const RendererOptions& options,
                         std::vector<std::string>& notices)
    : context_(&context),
      scene_(&scene),
      surroundings_(&surroundings),
      color_(context, "the input", options.max_input, color_format, WGPUTextureUsage_StorageBinding),
      depth_(context, "depth", options.max_input, WGPUTextureFormat_Depth32Float),
      normal_(context, "normal", options.max_input, prepass_targets[0].format),
      material_(context, "material", options.max_input, prepass_targets[1].format),
      motion_(context, "motion", options.max_input, prepass_targets[2].format),
      reactive_(context, "reactive", options.max_input, WGPUTextureFormat_R32Float, WGPUTextureUsage_StorageBinding),
      prepass_(context, shaders::prepass, prepass_state("solid")),
      prepass_with_holes_(context, shaders::prepass, prepass_state("cut_out")),
      background_motion_(context, shaders::background,
                         {"place", "trace_motion", {}, motion_only_targets, WGPUCompareFunction_Equal}),
      background_(context, shaders::background, {"place", "shade", {}, color_targets, WGPUCompareFunction_Equal}),
      cascade_(context, options.cascade, sources,
               {{"place", "solid", mesh_streams, color_targets, WGPUCompareFunction_Equal}},
               {Transparents::raster_state(), depth_.texture}),
      clusters_(gather_lights().size()),
      shadows_(context, scene, std::span{lights_}.first(count_shadowed_lights()), scale, options.output,
               options.shadow_atlas_size, notices),
      drawer_(context, scene, prepass_),
      frame_buffer_(gpu::create_buffer(context, "frame", sizeof(FrameRecord), WGPUBufferUsage_Uniform)),
      light_buffer_(gpu::create_storage(context, "the scene's lights", lights_)),
      slab_buffer_(gpu::create_storage(context, "light clusters", clusters_.masks)) {
    if (std::ranges::any_of(scene.materials(), &gpu_scene::GpuMaterial::may_be_clear)) {
        transparents_.emplace(context, options);
    }
    background_group_ = background_.bind(
        1, {{"panorama", surroundings_->panorama.get()}, {"around", surroundings_->panorama_sampler.get()}});
    bind_frame();
    if (options.cascade.sources.empty()) return;
    // So that a mistake in a host's source is reported here, and not in the middle of a frame.
    for (const gpu_scene::Batch& batch : scene.batches()) {
        const gpu_scene::GpuMaterial& material = scene.materials()[batch.material];
        if (material.may_be_solid) cascade_.shader(batch.lightmap, false);
        if (material.may_be_clear) cascade_.shader(batch.lightmap, true);
    }
}

void ScenePasses::bind_frame() {
    frame_group_ = prepass_.bind(0, {{"frame", frame_buffer_.get()},
                                     {"placements", scene_->placement_buffer()},
                                     {"shadow_views", shadows_.views()}});
    light_group_ = {};
}

std::span<gpu_scene::LightRecord> ScenePasses::gather_lights() {
    lights_.clear();
    for (const bool is_baked : {false, true}) {
        unbaked_light_count_ = lights_.size();
        for (const auto* lights : {&surroundings_->suns, &scene_->lights()}) {
            std::ranges::copy_if(*lights, std::back_inserter(lights_), [&](const gpu_scene::LightRecord& light) {
                return ((light.flags & gpu_scene::LightRecord::in_lightmap) != 0) == is_baked;
            });
        }
    }
    return lights_;
}

size_t ScenePasses::count_shadowed_lights() const {
    const bool all_are_covered = std::ranges::all_of(scene_->batches(), [&](const gpu_scene::Batch& batch) {
        return !scene_->materials()[batch.material].is_lit || cascade_.has_baked_light(batch.lightmap);
    });
    return all_are_covered ? unbaked_light_count_ : lights_.size();
}

void ScenePasses::bind_lights(const gpu::RasterKernel& forward) {
    light_group_ = forward.bind(2, {{"lights", light_buffer_.get()},
                                    {"light_slabs", slab_buffer_.get()},
                                    {"shadow_atlas", shadows_.texture()},
                                    {"shadow_sampler", shadows_.sampler()},
                                    {"brdf_table", surroundings_->brdf_table.get()},
                                    {"environment", surroundings_->cube.get()}});
}

void ScenePasses::prepare(const PassInputs& inputs) {
    const Size size = inputs.input;
    targets_ = {color_.texture.corner(size),  depth_.texture.corner(size),
                normal_.texture.corner(size), material_.texture.corner(size),
                motion_.texture.corner(size), reactive_.texture.corner(size),
                inputs.view.camera,           inputs.jitter,
                inputs.pre_exposure};

    // Jitter shifts the view by up to half a pixel.
    const glm::vec2 reach = 1.0f + 2.0f / glm::vec2{size.width, size.height};
    const Frustum frustum{inputs.view.view_projection, {-reach, reach}};
    drawer_.clear();
    solid_draws_.clear();
    blended_draws_.clear();
    drawer_.add_solid(solid_draws_, inputs.view, frustum);
    drawer_.add_blended(blended_draws_, inputs.view, frustum);

    gather_lights();
    if (cascade_.enable(inputs.features) && count_shadowed_lights() != shadows_.light_count()) {
        shadows_.lay_out(std::span{lights_}.first(count_shadowed_lights()));
        bind_frame();
    }
    clusters_.assign(lights_, inputs.view);
    shadows_.follow_movers();
    use_shadows_ = inputs.features.shadows;
    if (use_shadows_) shadows_.plan(lights_, inputs.view, drawer_);

    drawer_.upload();
    gpu::write_buffer(*context_, light_buffer_, lights_);
    gpu::write_buffer(*context_, slab_buffer_, clusters_.masks);
    upload_frame(inputs);
}

void ScenePasses::upload_frame(const PassInputs& inputs) {
    const View& view = inputs.view;
    const glm::vec2 size{inputs.input.width, inputs.input.height};
    const Size layer = transparents_ ? transparents_->layer_size(inputs.input) : inputs.input;
    const FrameRecord record{
        .view_projection = view.view_projection,
        .previous_view_projection = inputs.previous_view_projection,
        .view_rays = glm::mat3x4{view.rays},
        .eye = view.eye,
        .perspective = view.perspective,
        .forward = view.forward,
        .mip_bias = inputs.mip_bias,
        .jitter = 2.0f * glm::vec2{inputs.jitter.x, -inputs.jitter.y} / size,
        .transparent_stride = size / glm::vec2{layer.width, layer.height},
        .weights = inputs.weights,
        .shown_sources = cascade_.bits_of(inputs.shown_source),
        .pre_exposure = inputs.pre_exposure,
        .environment_scale = surroundings_->cube_scale,
        .background_scale = surroundings_->panorama_scale,
        .first_slab_depth = clusters_.first_slab_depth,
        .slabs_per_octave = LightClusters::slabs_per_octave,
        .light_words = clusters_.words,
        .unbaked_light_count = uint32_t(unbaked_light_count_),
        .origin = scene_->origin(),
    };
    gpu::write_buffer(*context_, frame_buffer_, record);
}

void ScenePasses::draw_background(const gpu::RasterPass& pass, gpu::RasterKernel& kernel) {
    pass.set_group(0, frame_group_);
    pass.set_group(1, background_group_);
    pass.draw_triangle(kernel);
}

void ScenePasses::draw_lit(const gpu::RasterPass& pass, std::span<const Draw> draws, bool is_blended) {
    if (draws.empty()) return;
    const auto choose = [this, is_blended](const gpu_scene::Batch& batch) {
        return cascade_.shader(batch.lightmap, is_blended);
    };
    if (!light_group_) bind_lights(choose(scene_->batches()[draws[0].batch]).kernel);
    pass.set_group(0, frame_group_);
    pass.set_group(2, light_group_);
    drawer_.record(pass, draws, choose);
}

void ScenePasses::encode_prepass(WGPUCommandEncoder encoder) {
    const gpu::RasterPass pass{
        *context_, encoder, "prepass", {{{normal_.view}, {material_.view}, {motion_.view}}, depth_.view}};
    pass.set_viewport(targets_.color.viewport);
    pass.set_group(0, frame_group_);
    drawer_.record(pass, solid_draws_, prepass_, prepass_with_holes_);
    draw_background(pass, background_motion_);
}

void ScenePasses::encode_shadows(WGPUCommandEncoder encoder) {
    if (use_shadows_) shadows_.encode(encoder, drawer_, frame_group_);
}

void ScenePasses::encode_forward(WGPUCommandEncoder encoder) {
    const Target& target = has_transparents() ? transparents_->backdrop() : color_;
    const gpu::RasterPass pass{*context_, encoder, "forward", {{{target.view}}, depth_.view, gpu::DepthUse::read}};
    pass.set_viewport(targets_.color.viewport);
    draw_lit(pass, solid_draws_, false);
    draw_background(pass, background_);
}

void ScenePasses::encode_transparents(WGPUCommandEncoder encoder) {
    if (has_transparents()) {
        transparents_->draw(encoder, targets_.color.size(),
                            [&](const gpu::RasterPass& pass) { draw_lit(pass, blended_draws_, true); });
        transparents_->composite(encoder, targets_);
    } else if (!is_reactive_clear_) {
        const gpu::RasterPass clear{*context_, encoder, "transparents", {.colors = {{reactive_.view}}}};
    }
    is_reactive_clear_ = !has_transparents();
}

}  // namespace sconce::render
