// Changes to an Asset's lists that keep the rest of it valid. Each may move the JSON, which ends the life of Fields.
#pragma once

#include <array>
#include <bit>
#include <set>

#include "io/gltf/array.hpp"

namespace sconce::gltf {

enum class Target { none, vertices = 34962, indices = 34963 };

struct Storage {
    Target target = Target::none;
    const char* meshopt = nullptr;  ///< the extension to compress with, for vertices and the indices of triangles
};

/// Of a glm vector or matrix, as JSON takes them.
template <typename Vector>
auto numbers_of(const Vector& vector) {
    using Number = Vector::value_type;
    return std::bit_cast<std::array<Number, sizeof(Vector) / sizeof(Number)>>(vector);
}

/// Returns the item's index.
Index append(Json& list, Json item);
/// Likewise, but an equal item that the list has already will do.
Index share(Json& list, const Json& item);
/// The items of the document's `list` that members of `json` named `key` refer to, at any depth.
std::set<Index> references(const Asset& asset, Json& json, const char* key, const char* list);

/// `texture`, which is {"index": N}, with the coordinates and the transform of `slot`.
Json texture_info(Asset& asset, Json texture, const TextureSlot& slot);
/// `name` may be empty.
Index add_image(Asset& asset, Bytes file, const std::string& name);
/// `bytes` must live as long as the asset: see Asset::keep.
Index add_view(Asset& asset, ByteSpan bytes);
/// `array` must have no gaps but the padding of its elements. `model` gives the name and extras, and says by having
/// "min" that bounds are wanted. Without `storage` the accessor has no view, as in a Draco primitive.
Index add_accessor(Asset& asset, const Array& array, const Json& model, std::optional<Storage> storage = Storage{});

/// Whether the file has no extension that could refer to accessors or views in a way that Sconce cannot see.
bool can_renumber(const Asset& asset);
/// Removes those of the candidates that nothing refers to, and the views that only they used. Where they cannot be
/// renumbered, those that are not at the end are emptied instead.
void remove_unused(Asset& asset, const std::set<Index>& accessors, std::set<Index> views);
/// Likewise for textures, their images and samplers. Where they cannot be renumbered, only those at the end go.
void remove_unused_textures(Asset& asset, const std::set<Index>& textures);
/// Lists it in "extensionsUsed", once.
void declare_extension(Asset& asset, const char* name);
/// Takes an extension off the root, the nodes, the materials and the file's lists. Returns the objects that it had.
std::vector<Json> remove_extension(Asset& asset, const char* name);

}  // namespace sconce::gltf
