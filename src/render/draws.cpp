#include "render/draws.hpp"

#include <bit>

namespace sconce::render {
namespace {

using gpu_scene::Batch;
using gpu_scene::GpuMaterial;
using gpu_scene::Vertex;

constexpr WGPUVertexAttribute vertex_attributes[] = {
    {WGPUVertexFormat_Float32x3, offsetof(Vertex, position), 0},
    {WGPUVertexFormat_Snorm16x2, offsetof(Vertex, normal), 1},
    {WGPUVertexFormat_Float32x4, offsetof(Vertex, uvs), 2},
    {WGPUVertexFormat_Float32x2, offsetof(Vertex, lightmap_uv), 3},
    {WGPUVertexFormat_Snorm8x4, offsetof(Vertex, tangent), 4},
    {WGPUVertexFormat_Unorm8x4, offsetof(Vertex, color), 5},
};
constexpr WGPUVertexAttribute previous_attributes[] = {{WGPUVertexFormat_Float32x3, offsetof(Vertex, position), 6}};
constexpr WGPUVertexAttribute instance_attributes[] = {{WGPUVertexFormat_Uint32, 0, 7},
                                                       {WGPUVertexFormat_Uint32, 4, 8}};

constexpr WGPUVertexBufferLayout stream(WGPUVertexStepMode step, size_t stride,
                                        std::span<const WGPUVertexAttribute> attributes) {
    return {
        .stepMode = step, .arrayStride = stride, .attributeCount = attributes.size(), .attributes = attributes.data()};
}

WGPUPrimitiveTopology topology_of(const Batch& batch) {
    if (batch.topology == Topology::triangles) return WGPUPrimitiveTopology_TriangleList;
    return batch.topology == Topology::lines ? WGPUPrimitiveTopology_LineList : WGPUPrimitiveTopology_PointList;
}

/// A mirroring transform reverses the winding.
WGPUCullMode cull_backs(bool is_mirrored) { return is_mirrored ? WGPUCullMode_Front : WGPUCullMode_Back; }

gpu::BindGroup bind_material(const Context& context, const gpu::RasterKernel& kernel, const GpuMaterial& material) {
    const gpu::Buffer record = gpu::create_filled_buffer(context, "material", material.record, WGPUBufferUsage_Uniform);
    const auto& [base, metal, normal, occlusion, emissive, specular, specular_color, transmission] = material.textures;
    return kernel.bind(1, {
                              {"material", record.get()},
                              {"base_color_map", base.view},
                              {"base_color_sampler", base.sampler},
                              {"metallic_roughness_map", metal.view},
                              {"metallic_roughness_sampler", metal.sampler},
                              {"normal_map", normal.view},
                              {"normal_sampler", normal.sampler},
                              {"occlusion_map", occlusion.view},
                              {"occlusion_sampler", occlusion.sampler},
                              {"emissive_map", emissive.view},
                              {"emissive_sampler", emissive.sampler},
                              {"specular_map", specular.view},
                              {"specular_sampler", specular.sampler},
                              {"specular_color_map", specular_color.view},
                              {"specular_color_sampler", specular_color.sampler},
                              {"transmission_map", transmission.view},
                              {"transmission_sampler", transmission.sampler},
                          });
}

/// Stores `value`, and tells whether it is new.
template <class T>
bool changes(T& current, T value) {
    return std::exchange(current, value) != value;
}

}  // namespace

const std::array<WGPUVertexBufferLayout, 3> mesh_streams{
    stream(WGPUVertexStepMode_Vertex, sizeof(Vertex), vertex_attributes),
    stream(WGPUVertexStepMode_Vertex, sizeof(Vertex), previous_attributes),
    stream(WGPUVertexStepMode_Instance, 2 * sizeof(uint32_t), instance_attributes),
};

MeshDrawer::MeshDrawer(Context& context, const gpu_scene::GpuScene& scene, const gpu::RasterKernel& kernel)
    : context_(&context), scene_(&scene) {
    for (const GpuMaterial& material : scene.materials())
        materials_.push_back(bind_material(context, kernel, material));
}

const GpuMaterial& MeshDrawer::material_of(Index batch) const {
    return scene_->materials()[scene_->batches()[batch].material];
}

bool MeshDrawer::is_mirrored(uint32_t placement) const {
    return (scene_->placements()[placement].flags & gpu_scene::PlacementRecord::mirrored) != 0;
}

void MeshDrawer::add(std::vector<Draw>& draws, Index batch, WGPUCullMode cull, Instance instance, float distance) {
    const bool continues = !draws.empty() && draws.back().batch == batch && draws.back().cull == cull &&
                           instances_.back().shadow_view == instance.shadow_view;
    if (!continues) draws.push_back({batch, cull, uint32_t(instances_.size()), 0, distance});
    draws.back().instance_count += 1;
    draws.back().distance = std::min(draws.back().distance, distance);
    instances_.push_back(instance);
}

void MeshDrawer::add_solid(std::vector<Draw>& draws, const View& view, const Frustum& frustum) {
    for (Index index = 0; index < scene_->batches().size(); ++index) {
        const Batch& batch = scene_->batches()[index];
        const GpuMaterial& material = material_of(index);
        if (!material.may_be_solid) continue;
        for (const bool mirrored : {false, true}) {
            const WGPUCullMode cull = material.double_sided ? WGPUCullMode_None : cull_backs(mirrored);
            for (uint32_t i = batch.first_placement; i < batch.end_placement; ++i) {
                const gpu_scene::Box& box = scene_->boxes()[i];
                if (is_mirrored(i) != mirrored || !frustum.may_see(box)) continue;
                add(draws, index, cull, {i}, box.distance_to(view.eye));
            }
        }
    }
    // By octave only, so that coplanar surfaces seldom change places and draws of one material stay together.
    std::ranges::sort(draws, {}, [&](const Draw& draw) {
        return std::tuple{material_of(draw.batch).may_have_holes, scene_->batches()[draw.batch].lightmap == 0,
                          draw.cull, std::ilogb(draw.distance), draw.batch};
    });
}

void MeshDrawer::add_blended(std::vector<Draw>& draws, const View& view, const Frustum& frustum) {
    unsorted_.clear();
    for (Index index = 0; index < scene_->batches().size(); ++index) {
        const Batch& batch = scene_->batches()[index];
        if (!material_of(index).may_be_clear) continue;
        for (uint32_t i = batch.first_placement; i < batch.end_placement; ++i) {
            const gpu_scene::Box& box = scene_->boxes()[i];
            const float depth = glm::dot(box.center - view.eye, view.forward);
            if (frustum.may_see(box)) unsorted_.push_back({index, i, depth});
        }
    }
    std::ranges::sort(unsorted_, {}, [](const Blended& item) { return std::pair{-item.depth, item.placement}; });
    for (const auto& [batch, placement, depth] : unsorted_) {
        // The far side of a closed shape goes under its near side.
        const bool has_backs =
            material_of(batch).double_sided && scene_->batches()[batch].topology == Topology::triangles;
        if (has_backs) add(draws, batch, cull_backs(!is_mirrored(placement)), {placement}, depth);
        add(draws, batch, cull_backs(is_mirrored(placement)), {placement}, depth);
    }
}

void MeshDrawer::add_casters(std::vector<Draw>& draws, std::span<const uint32_t> placements, uint32_t shadow_view,
                             const gpu_scene::LightRecord& light) {
    for (const uint32_t i : placements) {
        const Index batch = scene_->batch_of(i);
        const GpuMaterial& material = material_of(batch);
        const bool is_bulb = !light.is_directional() && !material.double_sided &&
                             luminance(material.record.emissive) > 0 &&
                             scene_->boxes()[i].distance_to(light.position) == 0;
        add(draws, batch, is_bulb ? cull_backs(is_mirrored(i)) : WGPUCullMode_None, {i, shadow_view}, 0);
    }
}

void MeshDrawer::upload() {
    const size_t bytes = std::span{instances_}.size_bytes();
    if (bytes > gpu::memory_bytes(instance_buffer_)) {
        // Room for every placement in the camera's view and in a few shadow maps, so that it seldom has to grow.
        const size_t ample = std::max(bytes, 8 * scene_->placements().size() * sizeof(Instance));
        instance_buffer_ =
            gpu::create_buffer(*context_, "the list of instances", std::bit_ceil(ample), WGPUBufferUsage_Vertex);
    }
    gpu::write_buffer(*context_, instance_buffer_, instances_);
}

void MeshDrawer::record(const gpu::RasterPass& pass, std::span<const Draw> draws, gpu::RasterKernel& whole,
                        gpu::RasterKernel& with_holes) const {
    const auto choose = [&](const Batch& batch) {
        return MeshShader{scene_->materials()[batch.material].may_have_holes ? with_holes : whole};
    };
    record(pass, draws, std::cref(choose));
}

void MeshDrawer::record(const gpu::RasterPass& pass, std::span<const Draw> draws, const ChooseShader& choose) const {
    if (draws.empty()) return;
    struct {
        WGPURenderPipeline pipeline;
        WGPUBindGroup material, sources;
        WGPUBuffer vertices, indices;
    } bound{};
    wgpuRenderPassEncoderSetVertexBuffer(pass, 2, instance_buffer_, 0, WGPU_WHOLE_SIZE);
    for (const Draw& draw : draws) {
        const Batch& batch = scene_->batches()[draw.batch];
        const gpu_scene::GeometryPool::Page& page = scene_->geometry().page(batch.geometry.page);
        const gpu_scene::Deformation* deformed = batch.deformation.get();
        const auto [kernel, sources] = choose(batch);

        if (changes(bound.pipeline, kernel.pipeline({topology_of(batch), draw.cull}))) {
            wgpuRenderPassEncoderSetPipeline(pass, bound.pipeline);
        }
        if (changes(bound.material, materials_[batch.material].get())) pass.set_group(1, bound.material);
        if (sources && changes(bound.sources, sources)) pass.set_group(3, sources);
        if (changes(bound.vertices, deformed ? deformed->vertices() : page.vertices.get())) {
            WGPUBuffer previous = deformed ? deformed->previous_vertices() : bound.vertices;
            wgpuRenderPassEncoderSetVertexBuffer(pass, 0, bound.vertices, 0, WGPU_WHOLE_SIZE);
            wgpuRenderPassEncoderSetVertexBuffer(pass, 1, previous, 0, WGPU_WHOLE_SIZE);
        }
        if (changes(bound.indices, page.indices.get())) {
            wgpuRenderPassEncoderSetIndexBuffer(pass, bound.indices, WGPUIndexFormat_Uint32, 0, WGPU_WHOLE_SIZE);
        }
        wgpuRenderPassEncoderDrawIndexed(pass, batch.geometry.index_count, draw.instance_count,
                                         batch.geometry.first_index, deformed ? 0 : batch.geometry.first_vertex,
                                         draw.first_instance);
    }
}

}  // namespace sconce::render
