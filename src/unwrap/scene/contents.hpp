// What of a scene goes into its atlas, and which coordinates it has for what.
#pragma once

#include <sconce/scene.hpp>

namespace sconce::unwrapping {

bool belongs_in_atlas(const Node& node);
bool has_triangles(const Primitive& primitive);
/// From the node's mesh to the world, for each instance or just once.
std::vector<glm::dmat4> copies_of(const Scene& scene, const Pose& pose, Index node);

bool has_texcoord(const Primitive& primitive, uint32_t set);
/// Whether one of the material's textures, other than a lightmap, reads that set.
bool reads_texcoord(const Material& material, uint32_t set);
/// The one that lights a node's primitive, if any.
const Lightmap* lightmap_of(const Scene& scene, const Node& node, Index primitive);
/// The set that the scene says is for a lightmap there.
std::optional<uint32_t> declared_texcoord(const Scene& scene, const Node& node, Index primitive);

/// By primitive, or empty.
using NodeBindings = std::vector<std::optional<AtlasBinding>>;

}  // namespace sconce::unwrapping
