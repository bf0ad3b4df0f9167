// A glTF file as it was written: its JSON, and the bytes that the JSON refers to.
#pragma once

#include <map>

#include "io/files.hpp"
#include "io/json.hpp"

namespace sconce::gltf {

using io::ByteSpan;
using io::Field;
using io::Json;

inline constexpr const char* atlas_extension = "SCONCE_atlas";
inline constexpr const char* bake_extension = "SCONCE_bake";
inline constexpr const char* probe_grids_extension = "SCONCE_probe_grids";
inline constexpr const char* reflection_probes_extension = "SCONCE_reflection_probes";
inline constexpr const char* lightmap_extension = "KHR_lightmap";
inline constexpr const char* texture_transform_extension = "KHR_texture_transform";
inline constexpr const char* draco_extension = "KHR_draco_mesh_compression";
inline constexpr const char* instancing_extension = "EXT_mesh_gpu_instancing";
inline constexpr const char* meshopt_extensions[] = {"EXT_meshopt_compression", "KHR_meshopt_compression"};

/// Those that a bake writes. In them, each "index" is that of a texture.
inline constexpr const char* lighting_extensions[] = {lightmap_extension, bake_extension, probe_grids_extension,
                                                      reflection_probes_extension};

/// A texture extension whose "source" is an HDR image.
struct HdrTextureExtension {
    ImageFormat format;
    const char* name;
};
inline constexpr HdrTextureExtension hdr_texture_extensions[] = {{ImageFormat::jpeg, "SCONCE_texture_ultrahdr"},
                                                                 {ImageFormat::jpeg_xl, "SCONCE_texture_jxl"},
                                                                 {ImageFormat::exr, "SCONCE_texture_exr"}};

inline constexpr size_t max_texcoord_sets = 32;

/// Copies share their bytes, which never change.
struct Asset {
    Asset();
    Asset(const Asset& other);
    Asset& operator=(Asset&& other) noexcept;
    ~Asset();

    [[nodiscard]] Field root() const { return Field{*json}; }
    /// Keeps `bytes` for as long as the asset lives.
    ByteSpan keep(Bytes bytes);
    /// The part of a buffer that an object names with "buffer", "byteOffset" and "byteLength".
    [[nodiscard]] ByteSpan range(const Field& view) const;
    /// The file of an item of "images".
    [[nodiscard]] ByteSpan image(size_t index) const;
    [[nodiscard]] bool is_required(std::string_view extension) const;

    std::filesystem::path path;
    std::unique_ptr<Json> json;
    std::vector<ByteSpan> buffers;                         ///< empty where a buffer only stands in for compressed views
    std::vector<ByteSpan> images;                          ///< empty where an image is in a buffer view
    std::map<std::string, ByteSpan> attachments;           ///< by URI: files that unknown extensions refer to
    std::map<std::filesystem::path, ByteSpan> side_files;  ///< all that were read, by canonical path

private:
    std::vector<std::shared_ptr<const Bytes>> storage_;
};

/// Whether Sconce knows all that the extension can refer to.
bool is_known_extension(std::string_view name);

/// Calls `visit` for each member named `key` at any depth, except in the user's own "extras".
void for_each_member(Json& json, std::string_view key, const std::function<void(Json&)>& visit);

// Errors give the cause, and leave it to the caller to name the file.
void open(Asset& asset, Bytes file, const OpenOptions& options);
/// Refuses a file that would decode to too much, before any of it is allocated.
void check_limits(const Asset& asset);
Scene load(const Asset& asset, const SceneOptions& options);
void change_meshes(Asset& asset, std::span<const MeshChange> changes);
void set_atlas(Asset& asset, const Scene& scene);
void remove_lightmaps(Asset& asset);
void store_bake(Asset& asset, const Scene& scene, std::span<const MeshChange> changes, const StoreOptions& options);
/// Into an empty asset.
void export_scene(Asset& asset, const Scene& scene);

// Errors name their file.
std::vector<std::filesystem::path> save_lightmaps(const Asset& asset, const std::filesystem::path& folder);
std::vector<std::filesystem::path> save(Asset asset, const std::filesystem::path& path);

}  // namespace sconce::gltf
