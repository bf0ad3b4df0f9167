#include "unwrap/scene/contents.hpp"

#include <algorithm>

namespace sconce::unwrapping {

bool belongs_in_atlas(const Node& node) {
    return node.mesh && (node.settings.role == MeshRole::automatic || node.settings.role == MeshRole::lightmapped);
}

bool has_triangles(const Primitive& primitive) {
    return primitive.topology == Topology::triangles && !primitive.indices.empty();
}

std::vector<glm::dmat4> copies_of(const Scene& scene, const Pose& pose, Index node) {
    const Node& owner = scene.nodes[node];
    // Only its size matters, and the joints of a skin at rest agree on that.
    const glm::dmat4 world = owner.skin ? joint_matrices(scene.skins[*owner.skin], pose).at(0) : pose.world[node];
    std::vector<glm::dmat4> copies;
    copies.reserve(owner.instances.size());
    for (const Instance& instance : owner.instances) copies.push_back(world * glm::dmat4{instance.transform});
    if (copies.empty()) copies.push_back(world);
    return copies;
}

bool has_texcoord(const Primitive& primitive, uint32_t set) {
    return set < primitive.texcoords.size() && !primitive.texcoords[set].empty();
}

bool reads_texcoord(const Material& material, uint32_t set) {
    const auto slots = {&material.base_color_texture,     &material.metallic_roughness_texture,
                        &material.normal_texture,         &material.occlusion_texture,
                        &material.emissive_texture,       &material.specular_texture,
                        &material.specular_color_texture, &material.transmission_texture};
    return std::ranges::any_of(slots, [&](const auto* slot) { return *slot && (*slot)->texcoord == set; });
}

const Lightmap* lightmap_of(const Scene& scene, const Node& node, Index primitive) {
    if (primitive < node.lightmaps.size() && node.lightmaps[primitive]) return &*node.lightmaps[primitive];
    const Material& material = scene.materials[scene.meshes[*node.mesh].primitives[primitive].material];
    return material.lightmap ? &*material.lightmap : nullptr;
}

std::optional<uint32_t> declared_texcoord(const Scene& scene, const Node& node, Index primitive) {
    if (primitive < node.atlas.size() && node.atlas[primitive]) return node.atlas[primitive]->texcoord;
    if (const Lightmap* lightmap = lightmap_of(scene, node, primitive)) return lightmap->texture.texcoord;
    return std::nullopt;
}

}  // namespace sconce::unwrapping
