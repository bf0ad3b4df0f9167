// Lightmap coordinates for any triangles: cut into charts, flattened, and packed onto square pages.
#pragma once

#include <sconce/scene.hpp>

#include <chrono>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace sconce {

/// With neither `atlas` nor `texels_per_metre`, the atlas is 1024 texels wide.
struct UnwrapOptions {
    /// A page's side in texels, 16 to 16384. Alone, it asks for the highest density that fits; more pages are added
    /// only if the charts are so many that their padding would fill half of the space.
    std::optional<uint32_t> atlas;
    /// Above 0. Alone, it asks for the smallest page that holds everything, or as many of 4096 texels as it takes.
    std::optional<float> texels_per_metre;
    /// Texels that each chart owns around those that it touches, up to an eighth of the page and at most 64. Charts
    /// lie twice as far apart. 1 is enough for bilinear filtering. The default, 2, is enough for bicubic.
    std::optional<uint32_t> padding;
};

/// Any triangles: unwelded, degenerate or non-manifold. No chart spans two surfaces.
struct UnwrapSurface {
    std::span<const glm::vec3> positions;  ///< finite
    std::span<const uint32_t> indices;     ///< three for each triangle
};

struct UnwrapInstance {
    glm::dmat4 transform{1};  ///< from the mesh to the world, in metres
    float texel_scale = 1;    ///< multiplies its texels per metre; above 0
};

/// Instances share coordinates, which are made for the largest. Give one that is stretched otherwise a mesh of its own.
struct UnwrapMesh {
    std::vector<UnwrapSurface> surfaces;
    std::vector<UnwrapInstance> instances{1};  ///< with none, the mesh is left out
};

/// A surface with its vertices split along the charts' borders; or a part of it, if one page cannot hold it.
struct UnwrappedPiece {
    uint32_t surface = 0;
    std::vector<uint32_t> source_vertices;  ///< for each vertex, the surface's vertex whose attributes it takes
    std::vector<glm::vec2> coordinates;     ///< for each vertex, 0 to 1
    std::vector<uint32_t> indices;          ///< the triangles, in the order and with the winding that they had
    std::vector<AtlasRegion> regions;       ///< by instance. A mesh's only instance has no offset or scale

    bool operator==(const UnwrappedPiece&) const = default;
};

struct AtlasSummary {
    uint32_t size = 0;  ///< a page's side, in texels
    uint32_t pages = 0;
    size_t charts = 0;       ///< over all instances
    double utilization = 0;  ///< the share of the pages that triangles cover
    double texels_per_metre = 0;
    std::vector<std::string> notices;  ///< a line for each thing that the user would not expect

    bool operator==(const AtlasSummary&) const = default;
};

struct Atlas : AtlasSummary {
    /// For each mesh, its pieces in the order of its surfaces. A surface without triangles has none.
    std::vector<std::vector<UnwrappedPiece>> meshes;

    bool operator==(const Atlas&) const = default;
};

/// Unwraps in slices of time. The result depends neither on the slices nor on the threads. To cancel, destroy it.
class Unwrapper {
public:
    /// The meshes' arrays must outlive the job. Throws Error for a bad option.
    explicit Unwrapper(std::vector<UnwrapMesh> meshes, const UnwrapOptions& options = {},
                       ParallelFor threads = parallel_for);
    Unwrapper(Unwrapper&&) noexcept;
    Unwrapper& operator=(Unwrapper&&) noexcept;
    ~Unwrapper();

    /// Works for about `slice`, and returns whether work remains. Throws Error for an index out of range, a number
    /// that is not finite, or a density that needs more than 256 pages.
    bool advance(std::chrono::milliseconds slice = std::chrono::milliseconds{10});
    /// Rises from 0 to 1.
    [[nodiscard]] float progress() const;
    /// Does whatever work remains, and hands over the result.
    [[nodiscard]] Atlas finish() &&;

private:
    class Job;
    std::unique_ptr<Job> job_;
};

/// The whole job in one call.
Atlas unwrap(std::vector<UnwrapMesh> meshes, const UnwrapOptions& options = {}, ParallelFor threads = parallel_for);

// Scenes. The atlas holds the triangles of every node at rest, except those whose role is `occluder` or `dynamic`.

struct SceneAtlas : AtlasSummary {
    uint32_t texcoord = 0;            ///< the set of coordinates; the highest, if kept ones differ
    bool kept = false;                ///< whether the scene had good coordinates, so that no mesh has changed
    std::vector<MeshChange> changes;  ///< for Document::change_meshes
};

enum class ExistingCoordinates { keep_if_good, replace };

/// Gives a scene its `atlas_size`, and its nodes their `atlas`. Unless good coordinates are there already, it splits
/// vertices, adds a set of coordinates, and removes all lightmaps. The scene changes only in `finish`.
class SceneUnwrapper {
public:
    /// `wanted` is empty, or says for each node whether it may have a place in a new atlas.
    explicit SceneUnwrapper(Scene& scene, const UnwrapOptions& options = {},
                            ExistingCoordinates existing = ExistingCoordinates::keep_if_good,
                            ParallelFor threads = parallel_for, const std::vector<bool>& wanted = {});
    ~SceneUnwrapper();

    // As for Unwrapper.
    bool advance(std::chrono::milliseconds slice = std::chrono::milliseconds{10});
    [[nodiscard]] float progress() const;
    SceneAtlas finish() &&;

private:
    struct Job;
    std::unique_ptr<Job> job_;
};

/// The whole job in one call.
SceneAtlas unwrap(Scene& scene, const UnwrapOptions& options = {},
                  ExistingCoordinates existing = ExistingCoordinates::keep_if_good, ParallelFor threads = parallel_for);

/// What `inspect_atlas` measures. Its texels per metre are the mean, by area.
struct AtlasInspection : AtlasSummary {
    /// Whether a texel's centre is inside two triangles, or a triangle is off its page. If so, `crowded` is not known.
    bool overlaps = false;
    double crowded = 0;    ///< the share of the texels in use that lie within the padding of two charts
    double collapsed = 0;  ///< the share of the surface that has no area in the atlas
    double stretch = 1;    ///< the L2 stretch of Sander et al. 2001: 1 if the density is the same everywhere
};

/// Measures the atlas that a scene has, from its coordinates alone.
AtlasInspection inspect_atlas(const Scene& scene, uint32_t padding);

/// Changes an unwrapped scene so that rendering it shows its atlas, as a checkerboard with squares of 8 texels.
void show_texel_density(Scene& scene);

}  // namespace sconce
