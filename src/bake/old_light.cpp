#include "bake/old_light.hpp"

#include "trace/placement.hpp"

namespace sconce::baking {

void remember_lightmapped(Scene& scene) {
    const std::vector<MeshRole> roles = mesh_roles(scene);
    for (Index i = 0; i < scene.nodes.size(); ++i) {
        Node& node = scene.nodes[i];
        for (Index k = 0; node.mesh && k < scene.meshes[*node.mesh].primitives.size(); ++k) {
            const bool is_unlit = scene.materials[scene.meshes[*node.mesh].primitives[k].material].unlit;
            if (is_unlit && !trace::is_backdrop(scene, node, k)) node.settings.role = roles[i];
        }
    }
}

void remove_old_light(Scene& scene) {
    for (Material& material : scene.materials) material.lightmap.reset();
    for (Node& node : scene.nodes) {
        node.lightmaps.clear();
        for (Instance& instance : node.instances) instance = {instance.transform};
    }
    scene.lightmap_images.clear();
    scene.probe_grids.clear();
    scene.reflection_probes.clear();
}

}  // namespace sconce::baking
