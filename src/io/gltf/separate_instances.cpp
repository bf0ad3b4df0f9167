#include <nlohmann/json.hpp>

#include <algorithm>

#include "io/gltf/bake.hpp"
#include "io/gltf/edit.hpp"

namespace sconce::gltf {
namespace {

/// Primitives and instances of one node that KHR_lightmap can describe together.
struct Part {
    std::vector<Index> primitives;
    std::vector<uint32_t> instances;
};

bool is_baked(const Node& node, Index primitive) {
    return primitive < node.lightmaps.size() && node.lightmaps[primitive] && node.lightmaps[primitive]->follows_atlas;
}

/// Each group's first primitive is baked, and the rest have the same regions, or no light.
std::vector<std::vector<Index>> group_primitives(const Node& node) {
    std::vector<std::vector<Index>> groups;
    for (Index primitive = 0; primitive < node.atlas.size(); ++primitive) {
        if (!is_baked(node, primitive)) continue;
        const auto same = std::ranges::find_if(groups, [&](const std::vector<Index>& group) {
            return node.atlas[group[0]]->regions == node.atlas[primitive]->regions;
        });
        (same == groups.end() ? groups.emplace_back() : *same).push_back(primitive);
    }
    for (Index primitive = 0; primitive < node.atlas.size() && !groups.empty(); ++primitive) {
        if (!is_baked(node, primitive)) groups[0].push_back(primitive);
    }
    return groups;
}

std::vector<Part> parts_of(const Node& node) {
    std::vector<Part> parts;
    if (node.instances.empty()) return parts;
    for (std::vector<Index>& primitives : group_primitives(node)) {
        std::map<uint32_t, std::vector<uint32_t>> by_page;
        for (uint32_t i = 0; i < node.instances.size(); ++i)
            by_page[node.atlas[primitives[0]]->regions.at(i).page].push_back(i);
        std::ranges::sort(primitives);
        for (auto& [page, instances] : by_page) parts.push_back({primitives, std::move(instances)});
    }
    return parts;
}

/// A bake numbers each kind of image by page.
Lightmap turned_to_page(Lightmap lightmap, uint32_t from, uint32_t to) {
    const auto turn = [&](Index& image) { image = image - from + to; };
    turn(lightmap.texture.image);
    if (lightmap.direction) turn(lightmap.direction->image);
    if (lightmap.back_image) turn(*lightmap.back_image);
    if (lightmap.back_direction_image) turn(*lightmap.back_direction_image);
    return lightmap;
}

/// Its lightmaps and their places.
Node child_for(const Node& node, const Part& part) {
    Node child{.instances = std::vector<Instance>(part.instances.size())};
    for (const Index primitive : part.primitives) {
        child.atlas.emplace_back();
        child.lightmaps.emplace_back();
        if (!is_baked(node, primitive)) continue;
        const AtlasBinding& all = *node.atlas[primitive];
        AtlasBinding& own = child.atlas.back().emplace(all.texcoord);
        for (size_t i = 0; i < part.instances.size(); ++i) {
            const AtlasRegion& region = own.regions.emplace_back(all.regions[part.instances[i]]);
            child.instances[i].lightmap_transform = uv_transform(region.offset, 0, region.scale);
        }
        child.lightmaps.back() = turned_to_page(*node.lightmaps[primitive], all.regions[0].page, own.regions[0].page);
    }
    return child;
}

class Separator {
public:
    explicit Separator(Asset& asset) : asset_{asset}, before_{asset}, reader_{before_} {
        for (const Field& node : before_.root()["nodes"].items()) {
            if (node["mesh"]) ++users_[node["mesh"].integer()];
        }
    }

    /// Returns the children.
    std::vector<Node> separate(Node& node, const std::vector<Part>& parts) {
        std::vector<Node> children;
        std::map<std::vector<Index>, Index> meshes;
        for (const Part& part : parts) {
            if (!meshes.contains(part.primitives))
                meshes.emplace(part.primitives, mesh_with(node, part.primitives, meshes.empty()));
            Node& child = children.emplace_back(child_for(node, part));
            child.mesh = meshes[part.primitives];
            child.source = add_child(node.source, *child.mesh, part.instances);
        }
        Json& entry = asset_.json->at("nodes").at(node.source);
        entry.erase("mesh");
        entry.erase("weights");
        entry["extensions"].erase(instancing_extension);
        if (entry["extensions"].empty()) entry.erase("extensions");
        node = {.source = node.source};
        return children;
    }

    void finish() { remove_unused(asset_, old_accessors_, {}); }

private:
    /// A mesh that loses its last user makes room for the first of its parts.
    Index mesh_with(const Node& node, const std::vector<Index>& primitives, bool is_first) {
        if (primitives.size() == node.atlas.size()) return *node.mesh;
        const Json& whole = before_.json->at("meshes").at(*node.mesh);
        Json mesh = whole;
        mesh["primitives"].clear();
        for (const Index primitive : primitives) mesh["primitives"].push_back(whole.at("primitives").at(primitive));
        Json& meshes = asset_.json->at("meshes");
        if (!is_first || --users_[*node.mesh] > 0) return append(meshes, std::move(mesh));
        meshes[*node.mesh] = std::move(mesh);
        return *node.mesh;
    }

    Index add_child(Index parent, Index mesh, std::span<const uint32_t> instances) {
        const Json& original = before_.json->at("nodes").at(parent);
        Json child{{"mesh", mesh}};
        for (const char* key : {"/name", "/weights", "/extras/sconce/role", "/extras/sconce/texelScale"}) {
            if (const Json::json_pointer path{key}; original.contains(path)) child[path] = original[path];
        }
        const Field attributes = before_.root()["nodes"].at(parent).extension(instancing_extension)["attributes"];
        for (const auto& [name, reference] : attributes.members()) {
            const Index old = *old_accessors_.insert(reference.integer()).first;
            const Array array = reader_.read(reference).gather(instances);
            const Storage storage{array.stride == array.format.size() ? Target::none : Target::vertices};
            child["extensions"][instancing_extension]["attributes"][name] =
                add_accessor(asset_, array, before_.json->at("accessors").at(old), storage);
        }
        Json& nodes = asset_.json->at("nodes");
        const Index index = append(nodes, std::move(child));
        nodes[parent]["children"].push_back(index);
        return index;
    }

    Asset& asset_;
    const Asset before_;
    const ArrayReader reader_;
    std::map<size_t, size_t> users_;  ///< by mesh
    std::set<Index> old_accessors_;
};

}  // namespace

void separate_instances(Asset& asset, std::vector<Node>& nodes) {
    std::optional<Separator> separator;
    for (size_t i = 0, count = nodes.size(); i < count; ++i) {
        const std::vector<Part> parts = parts_of(nodes[i]);
        if (parts.size() == 1) nodes[i].instances = child_for(nodes[i], parts[0]).instances;
        if (parts.size() < 2) continue;
        if (!separator) separator.emplace(asset);
        std::ranges::move(separator->separate(nodes[i], parts), std::back_inserter(nodes));
    }
    if (separator) separator->finish();
}

}  // namespace sconce::gltf
