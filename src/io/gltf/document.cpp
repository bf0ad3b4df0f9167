#include "io/gltf/asset.hpp"

namespace sconce {
namespace fs = std::filesystem;

Document::Document(const fs::path& path, const OpenOptions& options) : asset_{std::make_unique<gltf::Asset>()} {
    asset_->path = path;
    Bytes file = read_file(path);
    io::blaming(path.string(), [&] { gltf::open(*asset_, std::move(file), options); });
}

Document::Document(const Scene& scene) : asset_{std::make_unique<gltf::Asset>()} {
    asset_->path = "scene";
    gltf::export_scene(*asset_, scene);
}

Document::~Document() = default;
Document::Document(Document&&) noexcept = default;
Document& Document::operator=(Document&&) noexcept = default;

std::vector<std::string> Document::extensions() const {
    std::vector<std::string> names;
    for (const io::Field& name : asset_->root()["extensionsUsed"].items()) names.emplace_back(name.text());
    return names;
}

Scene Document::scene(const SceneOptions& options) const {
    return io::blaming(asset_->path.string(), [&] { return gltf::load(*asset_, options); });
}

void Document::change_meshes(std::span<const MeshChange> changes) {
    gltf::Asset changed{*asset_};
    io::blaming(asset_->path.string(), [&] { gltf::change_meshes(changed, changes); });
    *asset_ = std::move(changed);
}

void Document::set_atlas(const Scene& scene) { gltf::set_atlas(*asset_, scene); }

void Document::remove_lightmaps() { gltf::remove_lightmaps(*asset_); }

void Document::store_bake(const Scene& scene, std::span<const MeshChange> changes, const StoreOptions& options) {
    gltf::Asset changed{*asset_};
    io::blaming(asset_->path.string(), [&] { gltf::store_bake(changed, scene, changes, options); });
    *asset_ = std::move(changed);
}

std::vector<fs::path> Document::save_lightmaps(const fs::path& folder) const {
    return gltf::save_lightmaps(*asset_, folder);
}

std::vector<fs::path> Document::save(const fs::path& path) const { return gltf::save(*asset_, path); }

Scene load_scene(const fs::path& path, const OpenOptions& options) { return Document{path, options}.scene(); }

}  // namespace sconce
