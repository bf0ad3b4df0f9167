// The steps from an Asset to a Scene, in their order. Each may rely on what the earlier ones have put in the scene.
#pragma once

#include <set>

#include "io/gltf/array.hpp"

namespace sconce::gltf {

/// Notes the images that materials and nodes use, and decodes those together at the end.
class Textures {
public:
    explicit Textures(const Asset& asset) : asset_{asset} {}

    /// From a textureInfo, which may be absent. Its image is one of Scene::images.
    std::optional<TextureSlot> slot(const Field& info);
    /// From a binding of KHR_lightmap, or from MOZ_lightmap.
    std::optional<Lightmap> lightmap(const Field& binding);
    std::optional<Lightmap> moz_lightmap(const Field& extension);

    /// Gives the scene its images, which stay empty without `decode`.
    void finish(Scene& scene, const SceneOptions& options) const;

private:
    /// One of the file's images, and for a lightmap what its codes stand for.
    using Source = std::pair<Index, Encoding>;
    using Places = std::map<Source, Index>;

    std::optional<TextureSlot> slot(const Field& info, Places& places, Encoding encoding,
                                    uint32_t default_texcoord = 0);

    const Asset& asset_;
    Places images_;
    Places lightmaps_;
    std::set<Index> high_dynamic_range_;  ///< the file's images that textures say are so
    std::vector<std::pair<Field, Lightmap>> two_sided_;
};

/// The index of a texture's image, if it has one. KTX2 comes last, as Sconce cannot decode it.
Field source_of(const Field& texture);
/// A number that is 0 or more.
float read_amount(const Field& field, std::optional<double> fallback = {});
/// Scale, then rotation in radians, then offset, as in KHR_texture_transform.
glm::mat3x2 uv_transform(glm::vec2 offset, float rotation, glm::vec2 scale);

/// The arguments of `uv_transform` for a matrix without shear.
struct UvParts {
    explicit UvParts(const glm::mat3x2& transform);

    glm::vec2 offset;
    float rotation;
    glm::vec2 scale;
};

void load_materials(const Field& root, Textures& textures, Scene& scene);
void load_meshes(const ArrayReader& reader, const SceneOptions& options, Scene& scene);
void load_lights_and_cameras(const Field& root, Scene& scene);
/// With the skins. Returns for each of the file's nodes its place in the scene.
std::vector<Index> load_nodes(const ArrayReader& reader, Textures& textures, Scene& scene);
void load_atlas(const Field& root, Scene& scene);
void load_animations(const ArrayReader& reader, const std::vector<Index>& node_places, Scene& scene);

}  // namespace sconce::gltf
