#include "gpu_scene/gpu_scene.hpp"

#include <glm/matrix.hpp>

#include "gpu/commands.hpp"

namespace sconce::gpu_scene {
namespace {

/// Calls `visit(node's index, primitive's index, primitive)` for all that there is to draw.
void for_each_primitive(const Scene& scene, const auto& visit) {
    for (Index node = 0; node < scene.nodes.size(); ++node) {
        if (!scene.nodes[node].mesh) continue;
        const std::vector<Primitive>& primitives = scene.meshes.at(*scene.nodes[node].mesh).primitives;
        for (Index i = 0; i < primitives.size(); ++i) {
            if (!primitives[i].indices.empty()) visit(node, i, primitives[i]);
        }
    }
}

std::vector<ImageUse> images_in_use(const Scene& scene) {
    std::vector<ImageUse> uses;
    for_each_primitive(scene, [&](Index, Index, const Primitive& primitive) {
        list_images(scene.materials.at(primitive.material), uses);
    });
    return uses;
}

const Lightmap* lightmap_of(const Scene& scene, const Node& node, Index primitive) {
    if (primitive < node.lightmaps.size() && node.lightmaps[primitive]) return &*node.lightmaps[primitive];
    const Material& material = scene.materials[scene.meshes[*node.mesh].primitives[primitive].material];
    return material.lightmap ? &*material.lightmap : nullptr;
}

bool is_instanced(const Node& node, const Primitive& primitive) {
    return !node.instances.empty() && !Deformation::is_skinned(node, primitive);
}

/// Null unless each instance takes its lightmap's place from the atlas.
const AtlasRegion* region_of(const Node& node, Index primitive, const Lightmap* lightmap, Index instance) {
    return lightmap && lightmap->follows_atlas ? &node.atlas.at(primitive).value().regions.at(instance) : nullptr;
}

/// The same images, for a page that many further on.
Lightmap turned_by(Lightmap lightmap, Index pages) {
    lightmap.texture.image += pages;
    if (lightmap.direction) lightmap.direction->image += pages;
    if (lightmap.back_image) *lightmap.back_image += pages;
    if (lightmap.back_direction_image) *lightmap.back_direction_image += pages;
    return lightmap;
}

/// What lightmaps must share to be drawn in one batch.
auto images_of(const Lightmap& lightmap) {
    return std::tuple{lightmap.texture.image, lightmap.texture.sampler, lightmap.back_image,
                      lightmap.direction ? std::optional{lightmap.direction->image} : std::nullopt,
                      lightmap.back_direction_image};
}

}  // namespace

glm::dvec3 midst(const Scene& scene, const Pose& pose) {
    std::vector<Bounds> boxes = node_bounds(scene, pose);
    std::erase_if(boxes, [](const Bounds& box) { return box.empty(); });
    glm::dvec3 median{0};
    for (int axis = 0; axis < 3 && !boxes.empty(); ++axis) {
        const auto middle = boxes.begin() + boxes.size() / 2;
        std::ranges::nth_element(boxes, middle, {}, [&](const Bounds& box) { return box.center()[axis]; });
        median[axis] = middle->center()[axis];
    }
    return median;
}

GpuScene::GpuScene(Context& context, const Scene& scene, size_t texture_budget_bytes, std::vector<std::string>& notices)
    : context_(&context),
      scene_(&scene),
      textures_(context, scene, images_in_use(scene), texture_budget_bytes, notices),
      geometry_(context) {
    const Pose pose = pose_at(scene, 0);
    origin_ = midst(scene, pose);
    add_batches(notices);
    geometry_.flush();

    gpu::submit(context, [&](WGPUCommandEncoder encoder) { deform(encoder, pose, false); });
    boxes_.resize(placements_.size());
    for (uint32_t i = 0; i < placements_.size(); ++i) {
        place(i, pose);
        placements_[i].previous_transform = placements_[i].transform;
    }
    stand_still();
    placement_buffer_ = gpu::create_storage(context, "the scene's nodes and instances", placements_);
    lights_ = posed_lights(scene, pose, origin_);
}

void GpuScene::add_batches(std::vector<std::string>& notices) {
    struct Key {
        Index material, mesh, primitive, lightmap, lightmap_texcoord;
        std::optional<Index> deformed_node;
        auto operator<=>(const Key&) const = default;
    };
    std::map<Key, std::vector<Copy>> groups;
    for_each_primitive(*scene_, [&](Index index, Index primitive_index, const Primitive& primitive) {
        const Node& node = scene_->nodes[index];
        const Lightmap* lightmap = lightmap_of(*scene_, node, primitive_index);
        Key key{primitive.material,
                *node.mesh,
                primitive_index,
                lightmap ? add_lightmap(*lightmap) : 0,
                lightmap ? lightmap->texture.texcoord : 0,
                Deformation::is_needed(node, primitive) ? std::optional{index} : std::nullopt};
        const size_t count = is_instanced(node, primitive) ? node.instances.size() : 1;
        for (Index instance = 0; instance < count; ++instance) {
            if (const AtlasRegion* region = region_of(node, primitive_index, lightmap, instance)) {
                const Index first_page = region_of(node, primitive_index, lightmap, 0)->page;
                key.lightmap = add_lightmap(turned_by(*lightmap, region->page - first_page));
            }
            groups[key].push_back({index, instance});
        }
    });

    const std::vector<bool> moving = moving_nodes(*scene_);
    std::optional<Index> last_material;
    for (const auto& [key, copies] : groups) {
        if (std::exchange(last_material, key.material) != key.material) {
            materials_.emplace_back(scene_->materials[key.material], textures_, notices);
        }
        const Primitive& primitive = scene_->meshes[key.mesh].primitives[key.primitive];
        const std::vector<Vertex> vertices =
            pack_vertices(primitive, materials_.back().texcoords, key.lightmap_texcoord);
        Batch batch{
            .topology = primitive.topology,
            .geometry = geometry_.add(key.deformed_node ? std::span<const Vertex>{} : vertices, primitive.indices),
            .material = Index(materials_.size() - 1),
            .lightmap = key.lightmap,
            .box = Box{bounds(primitive)},
            .first_placement = uint32_t(placements_.size())};
        if (key.deformed_node) {
            const Node& node = scene_->nodes[*key.deformed_node];
            const Skin* skin = Deformation::is_skinned(node, primitive) ? &scene_->skins.at(*node.skin) : nullptr;
            batch.deformation = std::make_unique<Deformation>(*context_, primitive, vertices, skin);
        }
        for (const Copy copy : copies) add_placement(copy, key.primitive, moving[copy.node]);
        batch.end_placement = placements_.size();
        batches_.push_back(std::move(batch));
    }
}

Index GpuScene::add_lightmap(const Lightmap& lightmap) {
    const Index index = std::ranges::find(lightmaps_, images_of(lightmap), images_of) - lightmaps_.begin();
    if (index == lightmaps_.size()) lightmaps_.push_back(lightmap);
    return index + 1;
}

void GpuScene::add_placement(Copy copy, Index primitive_index, bool is_moving) {
    static const Instance once;
    const Node& node = scene_->nodes[copy.node];
    const Primitive& primitive = scene_->meshes[*node.mesh].primitives[primitive_index];
    const Instance& instance = is_instanced(node, primitive) ? node.instances[copy.instance] : once;

    PlacementRecord record;
    if (is_moving) record.flags |= PlacementRecord::moving;
    if (!primitive.normals.empty()) {
        record.flags |= PlacementRecord::has_normals;
    } else if (primitive.topology != Topology::triangles) {
        record.flags |= PlacementRecord::unlit;
    }
    if (const Lightmap* lightmap = lightmap_of(*scene_, node, primitive_index)) {
        const AtlasRegion* region = region_of(node, primitive_index, lightmap, copy.instance);
        const glm::mat3x2 to_page = region ? glm::mat3x2{{region->scale.x, 0}, {0, region->scale.y}, region->offset}
                                           : instance.lightmap_transform;
        record.flags |= PlacementRecord::lightmapped;
        record.lightmap_transform = to_page * glm::mat3{lightmap->texture.transform};
        record.lightmap_intensity = lightmap->intensity * instance.lightmap_intensity;
    }
    if (is_moving) movers_.push_back({uint32_t(placements_.size())});
    anchors_.push_back({copy.node, Index(batches_.size()), &instance});
    placements_.push_back(record);
}

void GpuScene::deform(WGPUCommandEncoder encoder, const Pose& pose, bool only_moving) {
    for (const Batch& batch : batches_) {
        const bool is_moving = (placements_[batch.first_placement].flags & PlacementRecord::moving) != 0;
        if (!batch.deformation || (only_moving && !is_moving)) continue;
        batch.deformation->encode(encoder, pose, anchors_[batch.first_placement].node, origin_);
    }
}

void GpuScene::place(uint32_t placement, const Pose& pose) {
    const Anchor& anchor = anchors_[placement];
    const Deformation* deformation = batches_[anchor.batch].deformation.get();
    PlacementRecord& record = placements_[placement];
    record.previous_transform = record.transform;

    bool is_mirrored = false;
    if (deformation && deformation->has_skin()) {
        is_mirrored = deformation->is_mirrored();
    } else {
        const glm::dmat4 world = pose.world[anchor.node] * glm::dmat4{anchor.instance->transform};
        record.transform = rows_from_origin(world, origin_);
        is_mirrored = glm::determinant(glm::dmat3{world}) < 0;
    }
    record.flags = is_mirrored ? record.flags | PlacementRecord::mirrored : record.flags & ~PlacementRecord::mirrored;
    boxes_[placement] = (deformation ? deformation->box() : batches_[anchor.batch].box).transformed(record.transform);
}

void GpuScene::move_to(WGPUCommandEncoder encoder, const Pose& pose) {
    deform(encoder, pose, true);
    for (Mover& mover : movers_) {
        const uint32_t i = mover.placement;
        const Box before = boxes_[i];
        place(i, pose);
        mover.swept = before.joined(boxes_[i]);
        mover.has_moved =
            batches_[batch_of(i)].deformation || placements_[i].transform != placements_[i].previous_transform;
    }
    lights_ = posed_lights(*scene_, pose, origin_);
}

void GpuScene::stand_still() {
    for (const Mover& mover : movers_) {
        placements_[mover.placement].previous_transform = placements_[mover.placement].transform;
    }
    for (const Batch& batch : batches_) {
        if (batch.deformation) batch.deformation->stand_still();
    }
}

void GpuScene::encode(WGPUCommandEncoder encoder, double time_seconds, bool is_cut) {
    const bool moves = !scene_->animations.empty() && std::exchange(time_seconds_, time_seconds) != time_seconds;
    for (Mover& mover : movers_) mover.has_moved = false;
    if (!moves && !is_in_motion_) return;

    if (moves) move_to(encoder, pose_at(*scene_, time_seconds));
    is_in_motion_ = moves && !is_cut;
    if (!is_in_motion_) stand_still();
    if (movers_.empty()) return;
    const uint32_t first = movers_.front().placement;
    const auto changed = std::span{placements_}.subspan(first, movers_.back().placement + 1 - first);
    gpu::write_buffer(*context_, placement_buffer_, changed, first * sizeof(PlacementRecord));
}

}  // namespace sconce::gpu_scene
