// A scene on the GPU, posed at one moment.
//
// Positions are in scene space: the world less an origin in the scene's midst, so that floats keep their precision
// wherever the scene stands.
#pragma once

#include "gpu_scene/deformation.hpp"
#include "gpu_scene/lights.hpp"
#include "gpu_scene/materials.hpp"

namespace sconce::gpu_scene {

/// The origin of scene space: the median of the meshes' centres, which a far-off backdrop does not move.
glm::dvec3 midst(const Scene& scene, const Pose& pose);

/// Placement in geometry.wgsl: one primitive in one place.
struct PlacementRecord {
    enum Flags : uint32_t { mirrored = 1, has_normals = 2, moving = 4, lightmapped = 8, unlit = 16 };

    glm::mat3x4 transform{1};
    glm::mat3x4 previous_transform{1};
    glm::mat3x2 lightmap_transform{1};
    float lightmap_intensity = 0;
    uint32_t flags = 0;
};
static_assert(sizeof(PlacementRecord) == 128);

/// Consecutive placements that one instanced draw can cover.
struct Batch {
    Topology topology;
    GeometryRange geometry;
    Index material;  ///< in GpuScene::materials
    Index lightmap;  ///< 0 for none; else 1 more than its place in GpuScene::lightmaps
    Box box;         ///< in the mesh's space, undeformed
    std::unique_ptr<Deformation> deformation;
    uint32_t first_placement = 0;
    uint32_t end_placement = 0;
};

/// A placement that animation can move or deform.
struct Mover {
    uint32_t placement;
    bool has_moved = false;  ///< in the last `GpuScene::encode`
    Box swept;               ///< if so, around where it was and where it is
};

class GpuScene {
public:
    /// `scene` must outlive this. Adds a line to `notices` for whatever had to be changed or left out.
    GpuScene(Context& context, const Scene& scene, size_t texture_budget_bytes, std::vector<std::string>& notices);

    /// Poses the scene. The previous pose is that of the last call, or after a cut this same one.
    void encode(WGPUCommandEncoder encoder, double time_seconds, bool is_cut);

    [[nodiscard]] glm::dvec3 origin() const { return origin_; }
    [[nodiscard]] const GeometryPool& geometry() const { return geometry_; }
    /// Those that are in use.
    [[nodiscard]] const std::vector<GpuMaterial>& materials() const { return materials_; }
    /// One for each set of images.
    [[nodiscard]] const std::vector<Lightmap>& lightmaps() const { return lightmaps_; }
    [[nodiscard]] const std::vector<Batch>& batches() const { return batches_; }
    [[nodiscard]] bool casts_shadows(const Batch& batch) const {
        return batch.topology == Topology::triangles && materials_[batch.material].casts_shadows;
    }
    [[nodiscard]] const std::vector<PlacementRecord>& placements() const { return placements_; }
    [[nodiscard]] WGPUBuffer placement_buffer() const { return placement_buffer_; }
    /// Around each placement.
    [[nodiscard]] const std::vector<Box>& boxes() const { return boxes_; }
    [[nodiscard]] Index batch_of(uint32_t placement) const { return anchors_[placement].batch; }
    [[nodiscard]] const std::vector<Mover>& movers() const { return movers_; }
    [[nodiscard]] const std::vector<LightRecord>& lights() const { return lights_; }

private:
    /// One of a node's instances, or the node itself if it has none.
    struct Copy {
        Index node;
        Index instance;
    };
    /// What a placement follows.
    struct Anchor {
        Index node;
        Index batch;
        const Instance* instance;
    };

    void add_batches(std::vector<std::string>& notices);
    Index add_lightmap(const Lightmap& lightmap);
    void add_placement(Copy copy, Index primitive_index, bool is_moving);
    void deform(WGPUCommandEncoder encoder, const Pose& pose, bool only_moving);
    void place(uint32_t placement, const Pose& pose);
    void move_to(WGPUCommandEncoder encoder, const Pose& pose);
    void stand_still();

    Context* context_;
    const Scene* scene_;
    glm::dvec3 origin_{0};
    Textures textures_;
    GeometryPool geometry_;
    std::vector<GpuMaterial> materials_;
    std::vector<Lightmap> lightmaps_;
    std::vector<Batch> batches_;

    std::vector<Anchor> anchors_;
    std::vector<PlacementRecord> placements_;
    std::vector<Box> boxes_;
    std::vector<Mover> movers_;  ///< in the order of their placements
    gpu::Buffer placement_buffer_;
    std::vector<LightRecord> lights_;

    double time_seconds_ = 0;
    bool is_in_motion_ = false;
};

}  // namespace sconce::gpu_scene
