#include "unwrap/scene/existing.hpp"

#include "unwrap/scene/inspection.hpp"

#include <algorithm>

namespace sconce::unwrapping {
namespace {

constexpr double most_crowded = 0.01;
constexpr double most_collapsed = 0.001;
constexpr uint32_t most_foreign_pages = 8;
constexpr double density_tolerance = 0.1;
// For a set that nothing declares, and that may well be meant for something else.
constexpr double most_stretch = 1.25;
constexpr double least_utilization = 0.1;

using Bindings = std::vector<NodeBindings>;

size_t copy_count(const Node& node) { return std::max<size_t>(1, node.instances.size()); }

/// Each image counts as a page. None if the map is turned, which a region cannot say.
std::optional<AtlasBinding> binding_of(const Lightmap& lightmap, const Node& node) {
    AtlasBinding binding{lightmap.texture.texcoord};
    for (size_t i = 0; i < copy_count(node); ++i) {
        glm::mat3x2 transform = lightmap.texture.transform;
        if (!node.instances.empty()) transform = node.instances[i].lightmap_transform * glm::mat3{transform};
        if (transform[0].y != 0 || transform[1].x != 0) return std::nullopt;
        binding.regions.push_back({lightmap.texture.image, transform[2], {transform[0].x, transform[1].y}});
    }
    return binding;
}

std::optional<AtlasBinding> declared_binding(const Scene& scene, const Node& node, Index primitive) {
    if (primitive < node.atlas.size() && node.atlas[primitive]) return node.atlas[primitive];
    const Lightmap* lightmap = lightmap_of(scene, node, primitive);
    return lightmap != nullptr ? binding_of(*lightmap, node) : std::nullopt;
}

/// Asks `bind` about all that belongs in the atlas. Only what moves or is unlit may go without, as in a bake.
template <typename Bind>
std::optional<Bindings> bind_all(const Scene& scene, Bind bind) {
    const std::vector<bool> moving = moving_nodes(scene);
    Bindings bindings(scene.nodes.size());
    bool any = false;
    for (size_t i = 0; i < scene.nodes.size(); ++i) {
        const Node& node = scene.nodes[i];
        if (!belongs_in_atlas(node)) continue;
        const std::vector<Primitive>& primitives = scene.meshes[*node.mesh].primitives;
        bindings[i].resize(primitives.size());
        for (Index k = 0; k < primitives.size(); ++k) {
            if (!has_triangles(primitives[k])) continue;
            std::optional<AtlasBinding> binding = bind(node, k);
            const bool is_optional = moving[i] || !node.morph_weights.empty() || !primitives[k].targets.empty() ||
                                     scene.materials[primitives[k].material].unlit;
            if (binding && has_texcoord(primitives[k], binding->texcoord) &&
                binding->regions.size() == copy_count(node)) {
                bindings[i][k] = std::move(binding);
                any = true;
            } else if (!is_optional || node.settings.role == MeshRole::lightmapped) {
                return std::nullopt;
            }
        }
    }
    return any ? std::optional{std::move(bindings)} : std::nullopt;
}

std::optional<ExistingAtlas> judge(const Scene& scene, Bindings bindings, const UnwrapOptions& options, bool declared) {
    std::vector<uint32_t> sizes{1024, 2048, 4096};
    if (scene.atlas_size > 0) sizes = {scene.atlas_size};
    if (options.atlas) sizes = {*options.atlas};
    for (const uint32_t size : sizes) {
        const AtlasInspection found = inspect(scene, bindings, size, options.padding.value_or(1));
        if (found.overlaps || found.collapsed > most_collapsed) break;
        // A small map for each mesh would become a whole page for each.
        if (scene.atlas_size == 0 && found.pages > most_foreign_pages) break;
        if (!declared && (found.stretch > most_stretch || found.utilization < least_utilization)) break;
        const double wanted = options.texels_per_metre.value_or(found.texels_per_metre);
        if (found.crowded <= most_crowded && std::abs(found.texels_per_metre - wanted) <= density_tolerance * wanted) {
            return ExistingAtlas{found, std::move(bindings)};
        }
    }
    return std::nullopt;
}

}  // namespace

std::optional<ExistingAtlas> find_good_atlas(const Scene& scene, const UnwrapOptions& options) {
    const auto declared = [&](const Node& node, Index primitive) { return declared_binding(scene, node, primitive); };
    if (auto bindings = bind_all(scene, declared)) return judge(scene, std::move(*bindings), options, true);

    // By custom, the second set is the lightmap's. A baked occlusion map may read it too.
    const auto second_set = [](const Node& node, Index) {
        return std::optional{AtlasBinding{1, std::vector<AtlasRegion>(copy_count(node))}};
    };
    if (auto bindings = bind_all(scene, second_set)) return judge(scene, std::move(*bindings), options, false);
    return std::nullopt;
}

}  // namespace sconce::unwrapping
