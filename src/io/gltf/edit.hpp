// Changes to an Asset's lists that keep the rest of it valid. Each may move the JSON, which ends the life of Fields.
#pragma once

#include <set>

#include "io/gltf/array.hpp"

namespace sconce::gltf {

enum class Target { none, vertices = 34962, indices = 34963 };

struct Storage {
    Target target = Target::none;
    const char* meshopt = nullptr;  ///< the extension to compress with, for vertices and the indices of triangles
};

/// Returns the item's index.
Index append(Json& list, Json item);
/// The items of the document's `list` that members of `json` named `key` refer to, at any depth.
std::set<Index> references(const Asset& asset, Json& json, const char* key, const char* list);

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
/// renumbered, they are emptied instead.
void remove_unused(Asset& asset, const std::set<Index>& accessors, std::set<Index> views);
/// Likewise for textures and their images. Where they cannot be renumbered, they stay.
void remove_unused_textures(Asset& asset, const std::set<Index>& textures);
/// Lists it in "extensionsUsed", once.
void declare_extension(Asset& asset, const char* name);
/// Takes an extension off the root, the nodes, the materials and the file's lists. Returns the objects that it had.
std::vector<Json> remove_extension(Asset& asset, const char* name);

}  // namespace sconce::gltf
