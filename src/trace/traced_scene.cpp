#include "trace/traced_scene.hpp"

#include "gpu/commands.hpp"
#include "gpu/kernel.hpp"
#include "gpu_scene/gpu_scene.hpp"
#include "gpu_scene/panorama.hpp"
#include "gpu_scene/sky.hpp"
#include "lighting/image_based.hpp"
#include "trace/light_tree.hpp"
#include "trace/shaders.hpp"
#include "trace/sky_table.hpp"
#include "trace/table.hpp"

namespace sconce::trace {

/// TracedScene in scene.wgsl, which describes the fields.
struct alignas(16) SceneRecord {
    glm::vec4 atlas_texels{1};
    uint32_t root = 0;
    uint32_t sun_count = 0;
    uint32_t has_light_tree = 0;
    uint32_t light_tree_is_halved = 0;
    uint32_t sky_cells = 0;
    float sky_scale = 1;
    float background_scale = 1;
    float nit = 1;
};

namespace {

using gpu_scene::LightRecord;

/// Bounced light shows no finer detail, and smaller textures stay in the GPU's cache.
constexpr uint32_t baked_texture_side = 1024;
/// Asks light_sizes.wgsl for a radius.
constexpr float automatic_radius = -1;

/// The directional ones first.
std::vector<LightRecord> all_lights(std::vector<LightRecord> lights, const gpu_scene::Sky& sky, bool for_baking) {
    lights.insert(lights.end(), sky.suns.begin(), sky.suns.end());
    std::erase_if(lights,
                  [&](const LightRecord& light) { return for_baking && light.flags & LightRecord::never_baked; });
    std::ranges::stable_partition(lights, &LightRecord::is_directional);
    for (LightRecord& light : lights) {
        if (light.flags == LightRecord::in_lightmap) light.radius = automatic_radius;  // a baked lamp with no size
    }
    return lights;
}

/// A power of two within some stops of the scene's light.
float typical_light(std::span<const LightRecord> lights, std::span<const LightNode> tree, const Image& sky,
                    const Aabb& box) {
    double light = gpu_scene::mean_luminance(sky);
    for (const LightRecord& sun : lights) light += sun.is_directional() ? luminance(sun.intensity) : 0;
    if (!tree.empty() && !box.empty()) light += tree.front().intensity / std::max(box.half_area(), 1e-12f);
    return light > 0 ? std::exp2(float(std::clamp(std::round(std::log2(light)), -60.0, 60.0))) : 1;
}

}  // namespace

gpu::Texture create_light_cache(const Context& context, uint32_t side, uint32_t layers) {
    return gpu::create_texture(
        context,
        {"the lightmap", {side, side}, WGPUTextureFormat_RG32Uint, WGPUTextureUsage_StorageBinding, 1, layers});
}

TracedScene::TracedScene(Context& context, const Scene& scene, const TraceOptions& options,
                         std::vector<std::string>& notices)
    : context_(&context), panorama_sampler_(lighting::create_panorama_sampler(context)) {
    const Pose pose = options.for_baking ? rest_pose(scene) : pose_at(scene, options.time_seconds);
    origin_ = gpu_scene::midst(scene, pose);
    const std::vector<LightRecord> own_lights = gpu_scene::posed_lights(scene, pose, origin_);
    const gpu_scene::Sky sky{scene, options.environment, options.sun, own_lights};
    std::vector<LightRecord> lights = all_lights(own_lights, sky, options.for_baking);

    Materials materials{scene};
    Geometry geometry{context, scene, pose, origin_, options.for_baking, materials, notices};
    LightTree light_tree{lights, geometry, materials, options.for_baking};
    light_unit_ = typical_light(lights, light_tree.nodes, sky.radiance, geometry.top.box);
    for (LightRecord& light : lights) light.intensity /= light_unit_;
    for (LightNode& node : light_tree.nodes) node.intensity /= light_unit_;

    Materials::Uploaded uploaded =
        materials.upload(context, options.for_baking ? baked_texture_side : UINT32_MAX, light_unit_);
    SceneRecord record{.atlas_texels = {uploaded.color_atlas.texel_size(), uploaded.data_atlas.texel_size()},
                       .root = geometry.top.root,
                       .sun_count = uint32_t(std::ranges::count_if(lights, &LightRecord::is_directional)),
                       .has_light_tree = !light_tree.nodes.empty(),
                       .light_tree_is_halved = light_tree.is_halved,
                       .nit = 1 / light_unit_};
    bind_sky(sky.radiance, options.for_baking ? sky.radiance : sky.background, record);
    bind("scene", gpu::create_filled_buffer(context, "traced scene", record, WGPUBufferUsage_Uniform));
    bind("nodes", gpu::create_storage(context, "the tree over the scene's triangles", geometry.nodes));
    bind("pairs", gpu::create_storage(context, "the scene's triangles", geometry.pairs));
    bind("placements", gpu::create_storage(context, "the scene's nodes and instances", geometry.placements));
    bind("lights", gpu::create_storage(context, "the scene's lights", lights));
    bind("pair_table", create_table(context, "the table of triangles", geometry.pair_records));
    bind("vertex_table", create_table(context, "the table of vertices", geometry.vertices));
    bind("light_tree", create_table(context, "the table of lights", light_tree.nodes));
    placements_ = std::move(geometry.placements);
    lightmapped_ = std::move(geometry.lightmapped);

    bind("materials", std::move(uploaded.records));
    bind("color_atlas", std::move(uploaded.color_atlas).release());
    bind("data_atlas", std::move(uploaded.data_atlas).release());
    gpu::submit(context,
                [&](WGPUCommandEncoder encoder) { bind("brdf_table", lighting::integrate_brdf(context, encoder)); });
    bind("light_cache", gpu::create_array_view(create_light_cache(context, 1, 1)));
    if (std::ranges::count(lights, automatic_radius, &LightRecord::radius) > 0) size_lamps(lights.size());
}

void TracedScene::set_light_cache(WGPUTexture cache, std::span<const std::optional<uint32_t>> back_of_page) {
    for (const auto& [index, page, node, primitive, is_double_sided] : lightmapped_) {
        if (page >= back_of_page.size()) continue;
        placements_[index].front_layer = page;
        if (is_double_sided) placements_[index].back_layer = back_of_page[page].value_or(Placement::no_layer);
    }
    bind_cache(cache);
}

void TracedScene::cache_lightmaps(const Scene& scene) {
    const Size size{scene.atlas_size, scene.atlas_size};
    std::vector<Index> images;
    const auto layer_of = [&](Index image) -> uint16_t {
        if (scene.lightmap_images.at(image).size != size) return Placement::no_layer;
        if (std::ranges::count(images, image) == 0) images.push_back(image);
        return std::ranges::find(images, image) - images.begin();
    };
    for (const auto& [index, page, node_index, primitive, is_double_sided] : lightmapped_) {
        const Node& node = scene.nodes[node_index];
        Placement& placement = placements_[index];
        placement.front_layer = placement.back_layer = Placement::no_layer;
        if (primitive >= node.lightmaps.size() || !node.lightmaps[primitive]) continue;
        const Lightmap& lightmap = *node.lightmaps[primitive];
        if (lightmap.texture.texcoord != node.atlas[primitive]->texcoord) continue;
        const uint32_t pages_on = page - node.atlas[primitive]->regions.front().page;
        placement.front_layer = layer_of(lightmap.texture.image + pages_on);
        if (is_double_sided && lightmap.back_image) placement.back_layer = layer_of(*lightmap.back_image + pages_on);
        placement.lightmap_scale = lightmap.intensity / light_unit_;
    }
    if (images.empty()) return;

    const gpu::Texture cache = create_light_cache(*context_, scene.atlas_size, images.size());
    const gpu::Texture page = gpu::create_texture(*context_, {"lightmap", size, WGPUTextureFormat_RGBA32Float});
    gpu::Kernel kernel{*context_, "light cache", shaders::cache_lightmap};
    for (uint32_t layer = 0; layer < images.size(); ++layer) {
        gpu::write_texture(*context_, page, scene.lightmap_images[images[layer]].pixels);
        gpu::submit(*context_, [&](WGPUCommandEncoder encoder) {
            kernel.dispatch(encoder, {.bindings = {{"page", page}, {"layer", TextureRef{cache, {}, 0, layer}}},
                                      .groups = gpu::groups_covering(size, {16, 8})});
        });
    }
    bind_cache(cache);
}

void TracedScene::bind_cache(WGPUTexture cache) {
    gpu::write_buffer(*context_, bound("placements").buffer, placements_);
    light_cache_ = gpu::create_array_view(cache);
    bound("light_cache").view = light_cache_;
}

void TracedScene::bind(const char* name, gpu::Buffer buffer) {
    bindings_.emplace_back(name, buffers_.emplace_back(std::move(buffer)).get());
}

void TracedScene::bind(const char* name, const gpu::Texture& texture) { bind(name, gpu::create_view(texture)); }

void TracedScene::bind(const char* name, gpu::TextureView view) {
    bindings_.emplace_back(name, views_.emplace_back(std::move(view)).get());
}

gpu::Binding::Resource& TracedScene::bound(std::string_view name) {
    return std::ranges::find(bindings_, name, &gpu::Binding::name)->resource;
}

void TracedScene::bind_sky(const Image& sky, const Image& seen, SceneRecord& record) {
    const gpu_scene::HdrTexture radiance{*context_, "environment", sky, lighting::max_prefiltered_width};
    const gpu_scene::HdrTexture background{*context_, "environment", seen};
    const std::vector<SkyCell> cells = tabulate_sky(sky);
    bind("sky", radiance.texture);
    bind("background", background.texture);
    bind("sky_table", create_table(*context_, "the table of the sky", cells));
    bindings_.emplace_back("around", panorama_sampler_.get());
    record.sky_cells = cells.size();
    record.sky_scale = radiance.scale / light_unit_;
    record.background_scale = background.scale / light_unit_;
}

void TracedScene::size_lamps(uint32_t light_count) {
    gpu::submit(*context_, [&](WGPUCommandEncoder encoder) {
        gpu::Kernel{*context_, "light sizes", shaders::light_sizes}.dispatch(
            encoder, {.bindings = {{"sized_lights", bound("lights").buffer}},
                      .more_bindings = bindings_,
                      .groups = {(light_count + 63) / 64}});
    });
}

}  // namespace sconce::trace
