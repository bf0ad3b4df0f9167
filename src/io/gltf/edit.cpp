#include "io/gltf/edit.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <ranges>

#include "io/gltf/load.hpp"
#include "io/gltf/meshopt.hpp"
#include "io/images/codecs.hpp"

namespace sconce::gltf {
namespace {

using Visitor = std::function<void(Json&)>;

/// Gives the bytes a buffer of their own. Saving joins all buffers.
Json add_range(Asset& asset, ByteSpan bytes) {
    asset.buffers.push_back(bytes);
    const Json length{{"byteLength", bytes.size()}};
    return {{"buffer", append((*asset.json)["buffers"], length)}, {"byteLength", bytes.size()}};
}

Json add_placeholder(Asset& asset, size_t length, const char* meshopt) {
    Json range = add_range(asset, {});
    Json& buffer = (*asset.json)["buffers"].back();
    buffer["extensions"][meshopt]["fallback"] = true;
    buffer["byteLength"] = range["byteLength"] = length;
    return range;
}

Index add_view(Asset& asset, const Array& array, const Storage& storage) {
    const ByteSpan bytes{array.data, array.count * array.stride};
    const bool compressed_only = storage.meshopt != nullptr && asset.is_required(storage.meshopt);
    Json view = compressed_only ? add_placeholder(asset, bytes.size(), storage.meshopt)
                                : add_range(asset, asset.keep({bytes.begin(), bytes.end()}));
    if (storage.target != Target::none) view["target"] = storage.target;
    if (storage.target == Target::vertices) view["byteStride"] = array.stride;
    if (storage.meshopt != nullptr) {
        const bool triangles = storage.target == Target::indices;
        Bytes compressed =
            triangles ? encode_meshopt_triangles(array.indices()) : encode_meshopt_attributes(bytes, array.stride);
        Json extension = add_range(asset, asset.keep(std::move(compressed)));
        extension["mode"] = triangles ? "TRIANGLES" : "ATTRIBUTES";
        extension["byteStride"] = array.stride;
        extension["count"] = array.count;
        view["extensions"][storage.meshopt] = std::move(extension);
    }
    return append((*asset.json)["bufferViews"], std::move(view));
}

/// Of the stored numbers, whether normalized or not.
template <typename Number>
void set_bounds(Json& accessor, const Array& array) {
    const Format& format = array.format;
    std::vector<Number> least(format.numbers(), std::numeric_limits<Number>::max());
    std::vector<Number> most(format.numbers(), std::numeric_limits<Number>::lowest());
    for (size_t k = 0; k < format.numbers(); ++k) {
        const size_t offset = k / format.rows * (format.size() / format.columns) + k % format.rows * sizeof(Number);
        for (size_t i = 0; i < array.count; ++i) {
            const auto number = io::load<Number>(array.element(i) + offset);
            least[k] = std::min(least[k], number);
            most[k] = std::max(most[k], number);
        }
    }
    accessor["min"] = least;
    accessor["max"] = most;
}

/// Follows `path` from `json`, where "*" stands for every item or member.
void visit_path(Json& json, std::span<const std::string_view> path, const Visitor& visit) {
    if (path.empty()) return visit(json);
    if (path[0] == "*" && json.is_structured()) {
        for (Json& child : json) visit_path(child, path.subspan(1), visit);
    } else if (const auto child = json.find(path[0]); child != json.end()) {
        visit_path(*child, path.subspan(1), visit);
    }
}

void for_each_accessor_reference(Json& root, const Visitor& visit) {
    static const std::vector<std::string_view> paths[] = {
        {"meshes", "*", "primitives", "*", "indices"},
        {"meshes", "*", "primitives", "*", "attributes", "*"},
        {"meshes", "*", "primitives", "*", "targets", "*", "*"},
        {"nodes", "*", "extensions", instancing_extension, "attributes", "*"},
        {"skins", "*", "inverseBindMatrices"},
        {"animations", "*", "samplers", "*", "input"},
        {"animations", "*", "samplers", "*", "output"},
    };
    for (const auto& path : paths) visit_path(root, path, visit);
}

void for_each_view_reference(Json& root, const Visitor& visit) { for_each_member(root, "bufferView", visit); }

void for_each_texture_reference(Json& root, const Visitor& visit) {
    if (root.contains("materials")) for_each_member(root["materials"], "index", visit);
    const auto search = [&](Json& extension) { for_each_member(extension, "index", visit); };
    for (const std::string_view name : lighting_extensions) {
        visit_path(root, {{"extensions", name}}, search);
        visit_path(root, {{"nodes", "*", "extensions", name}}, search);
    }
}

void for_each_image_reference(Json& root, const Visitor& visit) {
    if (root.contains("textures")) for_each_member(root["textures"], "source", visit);
}

void for_each_sampler_reference(Json& root, const Visitor& visit) {
    if (root.contains("textures")) for_each_member(root["textures"], "sampler", visit);
}

/// One of the document's lists, and the way to all that refers to it.
struct List {
    const char* name;
    void (*for_each_reference)(Json& root, const Visitor& visit);

    [[nodiscard]] std::set<Index> unused(Json& root, std::set<Index> candidates) const {
        for_each_reference(root, [&](const Json& reference) {
            if (reference.is_number()) candidates.erase(reference.get<Index>());
        });
        return candidates;
    }

    /// Those of `dead` that can go without giving a new number to an item that must keep its own.
    [[nodiscard]] std::set<Index> erasable(const Asset& asset, const std::set<Index>& dead) const {
        if (can_renumber(asset)) return dead;
        Index first = asset.root()[name].size();
        while (dead.contains(first - 1)) --first;
        return {dead.lower_bound(first), dead.end()};
    }

    void erase(Json& root, const std::set<Index>& dead) const {
        if (dead.empty()) return;
        Json kept = Json::array();
        std::vector<Index> places;
        for (Json& item : root[name]) {
            const bool is_dead = dead.contains(places.size());
            places.push_back(is_dead ? 0 : append(kept, std::move(item)));
        }
        root[name] = std::move(kept);
        if (root[name].empty()) root.erase(name);
        for_each_reference(root, [&](Json& reference) {
            if (reference.is_number() && reference.get<Index>() < places.size())
                reference = places[reference.get<Index>()];
        });
    }
};

void forget_contents(Json& accessor) {
    for (const char* key : {"bufferView", "byteOffset", "sparse", "min", "max"}) accessor.erase(key);
}

}  // namespace

Index append(Json& list, Json item) {
    list.push_back(std::move(item));
    return list.size() - 1;
}

Index share(Json& list, const Json& item) {
    const auto found = std::find(list.begin(), list.end(), item);
    return found == list.end() ? append(list, item) : found - list.begin();
}

std::set<Index> references(const Asset& asset, Json& json, const char* key, const char* list) {
    std::set<Index> found;
    for_each_member(json, key, [&](const Json& index) {
        if (index.is_number_integer() && index >= 0 && index < asset.root()[list].size())
            found.insert(index.get<Index>());
    });
    return found;
}

Json texture_info(Asset& asset, Json texture, const TextureSlot& slot) {
    texture["texCoord"] = slot.texcoord;
    if (slot.transform == glm::mat3x2{1}) return texture;
    const UvParts parts{slot.transform};
    declare_extension(asset, texture_transform_extension);
    Json& transform = texture["extensions"][texture_transform_extension];
    transform = {{"offset", numbers_of(parts.offset)}, {"scale", numbers_of(parts.scale)}};
    if (parts.rotation != 0) transform["rotation"] = parts.rotation;
    return texture;
}

Index add_image(Asset& asset, Bytes file, const std::string& name) {
    Json image{{"mimeType", io::file_type_of(file).value().media_type}};
    if (!name.empty()) image["name"] = name;
    // Without a name for its file, saving embeds it or numbers it.
    image["uri"] = "data:";
    asset.images.push_back(asset.keep(std::move(file)));
    return append((*asset.json)["images"], std::move(image));
}

Index add_view(Asset& asset, ByteSpan bytes) {
    Json view = add_range(asset, bytes);
    return append((*asset.json)["bufferViews"], std::move(view));
}

Index add_accessor(Asset& asset, const Array& array, const Json& model, std::optional<Storage> storage) {
    Json accessor = model.is_object() ? model : Json::object();
    forget_contents(accessor);
    accessor["type"] = array.format.type();
    accessor["componentType"] = array.format.component;
    accessor["count"] = array.count;
    if (array.format.normalized) accessor["normalized"] = true;
    if (model.contains("min")) {
        with_type(array.format.component, [&](auto number) { set_bounds<decltype(number)>(accessor, array); });
    }
    if (storage) accessor["bufferView"] = add_view(asset, array, *storage);
    return append((*asset.json)["accessors"], std::move(accessor));
}

bool can_renumber(const Asset& asset) {
    return std::ranges::all_of(asset.root()["extensionsUsed"].items(), [](const Field& field) {
        const std::string_view name = field.text();
        return is_known_extension(name) || name.starts_with("KHR_materials_") || name.starts_with("EXT_texture_");
    });
}

void remove_unused(Asset& asset, const std::set<Index>& accessors, std::set<Index> views) {
    constexpr List accessor_list{"accessors", for_each_accessor_reference};
    constexpr List view_list{"bufferViews", for_each_view_reference};
    Json& root = *asset.json;
    const std::set<Index> dead_accessors = accessor_list.unused(root, accessors);
    for (const Index index : dead_accessors) {
        Json& accessor = root["accessors"][index];
        for_each_view_reference(accessor, [&](const Json& view) {
            if (view.is_number() && view.get<Index>() < root.at("bufferViews").size()) views.insert(view.get<Index>());
        });
        forget_contents(accessor);
    }
    const std::set<Index> dead_views = view_list.unused(root, views);
    const std::set<Index> erased_views = view_list.erasable(asset, dead_views);
    if (erased_views != dead_views) {
        const Json empty = add_range(asset, asset.keep(Bytes(1)));
        for (const Index index : dead_views) root["bufferViews"][index] = empty;
    }
    accessor_list.erase(root, accessor_list.erasable(asset, dead_accessors));
    view_list.erase(root, erased_views);
}

void remove_unused_textures(Asset& asset, const std::set<Index>& textures) {
    constexpr List texture_list{"textures", for_each_texture_reference};
    constexpr List image_list{"images", for_each_image_reference};
    constexpr List sampler_list{"samplers", for_each_sampler_reference};
    Json& root = *asset.json;
    // What the given items of one list refer to in another.
    const auto referred_to = [&](const char* list, const std::set<Index>& items, const char* key, const char* other) {
        std::set<Index> found;
        for (const Index item : items) found.merge(references(asset, root[list][item], key, other));
        return found;
    };
    const std::set<Index> dead_textures = texture_list.erasable(asset, texture_list.unused(root, textures));
    const std::set<Index> images = referred_to("textures", dead_textures, "source", "images");
    const std::set<Index> samplers = referred_to("textures", dead_textures, "sampler", "samplers");
    texture_list.erase(root, dead_textures);
    sampler_list.erase(root, sampler_list.erasable(asset, sampler_list.unused(root, samplers)));
    const std::set<Index> dead_images = image_list.erasable(asset, image_list.unused(root, images));
    const std::set<Index> views = referred_to("images", dead_images, "bufferView", "bufferViews");
    image_list.erase(root, dead_images);
    for (const Index image : std::views::reverse(dead_images)) asset.images.erase(asset.images.begin() + image);
    remove_unused(asset, {}, views);
}

void declare_extension(Asset& asset, const char* name) {
    Json& used = (*asset.json)["extensionsUsed"];
    if (std::find(used.begin(), used.end(), name) == used.end()) used.push_back(name);
}

std::vector<Json> remove_extension(Asset& asset, const char* name) {
    Json& root = *asset.json;
    std::vector<Json> removed;
    const auto remove_from = [&](Json& owner) {
        if (!owner.contains("extensions") || !owner["extensions"].contains(name)) return;
        removed.push_back(std::move(owner["extensions"][name]));
        owner["extensions"].erase(name);
        if (owner["extensions"].empty()) owner.erase("extensions");
    };
    remove_from(root);
    for (const std::string_view list : {"nodes", "materials"}) visit_path(root, {{list, "*"}}, remove_from);
    for (const char* key : {"extensionsUsed", "extensionsRequired"}) {
        if (!root.contains(key) || !root[key].is_array()) continue;
        std::erase(root[key].get_ref<Json::array_t&>(), name);
        if (root[key].empty()) root.erase(key);
    }
    return removed;
}

}  // namespace sconce::gltf
