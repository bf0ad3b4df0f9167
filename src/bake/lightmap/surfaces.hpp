// The lightmapped triangles of a scene, each with its place in the scene and in the atlas.
#pragma once

#include <sconce/scene.hpp>

#include <array>
#include <memory>

namespace sconce::baking {

struct AtlasTriangle {
    std::array<glm::dvec3, 3> positions;  ///< in scene space
    std::array<glm::vec3, 3> normals;     ///< of unit length, on the side of the face's
    std::array<glm::dvec2, 3> texels;     ///< from the page's top left corner
    glm::vec3 face_normal;
    double area;  ///< in square metres. If it is 0, the normals are not set
};

/// One copy of a primitive.
class AtlasSurface {
public:
    AtlasSurface(std::shared_ptr<const Primitive> primitive, const glm::dmat4& to_scene, uint32_t texcoord,
                 AtlasRegion region, uint32_t page_size, bool double_sided);

    [[nodiscard]] const Primitive& primitive() const { return *primitive_; }
    [[nodiscard]] uint32_t page() const { return page_; }
    [[nodiscard]] bool double_sided() const { return double_sided_; }
    [[nodiscard]] size_t triangle_count() const { return primitive_->indices.size() / 3; }
    [[nodiscard]] glm::dvec2 texel(uint32_t vertex) const {
        return offset_ + scale_ * glm::dvec2{coordinates_[vertex]};
    }
    [[nodiscard]] AtlasTriangle triangle(size_t index) const;

private:
    std::shared_ptr<const Primitive> primitive_;
    std::span<const glm::vec2> coordinates_;
    glm::dmat4 to_scene_;
    glm::dmat3 normal_matrix_;
    double handedness_;
    glm::dvec2 offset_;
    glm::dvec2 scale_;
    uint32_t page_;
    bool double_sided_;
};

/// For each node, whether its role is `lightmapped` and it is more than a backdrop.
std::vector<bool> lightmapped_nodes(const Scene& scene);

/// Of the nodes that have an `atlas` and are `lightmapped`, in `pose` and relative to `origin`. They refer to `scene`.
std::vector<AtlasSurface> atlas_surfaces(const Scene& scene, const Pose& pose, const std::vector<bool>& lightmapped,
                                         glm::dvec3 origin);

}  // namespace sconce::baking
