// A scene as plain data, in glTF's conventions: metres, right-handed, y up, linear Rec. 709, lux and candela.
//
// Every index refers to the Scene's list of that name. A loaded scene's indices are all in range and its numbers
// finite.
#pragma once

#include <sconce/environment.hpp>
#include <sconce/image.hpp>
#include <sconce/probe_grid.hpp>
#include <sconce/reflection_probes.hpp>

#include <glm/ext/quaternion_double.hpp>
#include <glm/ext/vector_uint4_sized.hpp>
#include <glm/mat3x2.hpp>
#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>

#include <limits>
#include <optional>
#include <string>
#include <vector>

namespace sconce {

using Index = uint32_t;

// Materials

enum class Wrap { repeat, mirrored_repeat, clamp };
enum class Filter { nearest, linear };

struct Sampler {
    Filter magnify = Filter::linear;
    Filter minify = Filter::linear;
    std::optional<Filter> mipmaps = Filter::linear;  ///< none: only the full-size level is read
    Wrap wrap_u = Wrap::repeat;
    Wrap wrap_v = Wrap::repeat;

    bool operator==(const Sampler&) const = default;
};

/// An image in a material's slot. uv (0, 0) is its top left corner.
struct TextureSlot {
    Index image = 0;
    Sampler sampler;
    uint32_t texcoord = 0;     ///< which of Primitive::texcoords; a set that the primitive lacks reads (0, 0)
    glm::mat3x2 transform{1};  ///< sample at transform * vec3(uv, 1)
};

/// Irradiance in lux, without surface colour: intensity * texel.
struct Lightmap {
    TextureSlot texture;  ///< its image is one of Scene::lightmap_images
    float intensity = 1;
    /// One of Scene::images: the light's mean direction in the world is rgb * 2 - 1, shorter the more it is spread.
    std::optional<TextureSlot> direction;
    /// For the back of a double-sided surface: images to read in place of those two, of the same sizes and at the same
    /// coordinates. Without them both sides get the front's light.
    std::optional<Index> back_image;
    std::optional<Index> back_direction_image;
    /// Whether each instance takes its region and page from Node::atlas, in place of its `lightmap_transform`. The
    /// images named here are then those of the first instance's page; those of the other pages are next to them, in
    /// order.
    bool follows_atlas = false;
};

enum class AlphaMode { opaque, mask, blend };

/// glTF's metallic-roughness material, with its defaults. Each texture multiplies the factor of the same name.
struct Material {
    std::string name;
    glm::vec4 base_color{1};
    float metallic = 1;
    float roughness = 1;    ///< perceptual
    glm::vec3 emissive{0};  ///< radiance, with the emissive strength multiplied in
    float normal_scale = 1;
    float occlusion_strength = 1;
    float ior = 1.5f;  ///< 1 or more; or 0, which stands for infinity
    float specular = 1;
    glm::vec3 specular_color{1};
    float transmission = 0;  ///< through a thin wall
    AlphaMode alpha_mode = AlphaMode::opaque;
    float alpha_cutoff = 0.5f;
    bool double_sided = false;
    bool unlit = false;

    std::optional<TextureSlot> base_color_texture;          ///< sRGB, and alpha
    std::optional<TextureSlot> metallic_roughness_texture;  ///< green is roughness, blue metallic
    std::optional<TextureSlot> normal_texture;
    std::optional<TextureSlot> occlusion_texture;       ///< red
    std::optional<TextureSlot> emissive_texture;        ///< sRGB
    std::optional<TextureSlot> specular_texture;        ///< alpha
    std::optional<TextureSlot> specular_color_texture;  ///< sRGB
    std::optional<TextureSlot> transmission_texture;    ///< red
    std::optional<Lightmap> lightmap;
};

// Geometry

/// Strips, fans and loops are loaded as lists.
enum class Topology { triangles, lines, points };

/// Offsets that are added to the vertices, times the target's weight. Each list is empty or has one per vertex.
struct MorphTarget {
    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> normals;
    std::vector<glm::vec3> tangents;
};

/// Each list of attributes is empty or as long as `positions`.
struct Primitive {
    Topology topology = Topology::triangles;
    std::vector<uint32_t> indices;  ///< 3, 2 or 1 for each element. Front faces are counter-clockwise
    Index material = 0;

    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> normals;                 ///< of unit length
    std::vector<glm::vec4> tangents;                ///< bitangent = cross(normal, tangent.xyz) * tangent.w
    std::vector<std::vector<glm::vec2>> texcoords;  ///< by set
    std::vector<glm::vec4> colors;                  ///< linear; multiplies the base colour
    std::vector<glm::u16vec4> joints;               ///< places in Skin::joints: the vertex's four strongest
    std::vector<glm::vec4> weights;                 ///< of those joints; they sum to 1
    std::vector<MorphTarget> targets;
};

struct Mesh {
    std::string name;
    std::vector<Primitive> primitives;
};

struct Skin {
    std::vector<Index> joints;                     ///< nodes
    std::vector<glm::mat4> inverse_bind_matrices;  ///< one for each joint
};

/// Makes vertex i a copy of the former vertex `sources[i]`. The indices are left to the caller.
void gather_vertices(Primitive& primitive, const std::vector<uint32_t>& sources);
/// Gives each triangle vertices of its own, with the normal of its face, in every morph target too.
void generate_flat_normals(Primitive& primitive);
/// Gives triangles tangents along u of `normal_map`'s coordinates, splitting vertices where the map is mirrored.
/// The primitive must have normals.
void generate_tangents(Primitive& primitive, const TextureSlot& normal_map);

// Lights and cameras. Both point down their node's -z, and ignore its scale.

enum class LightType { directional, point, spot };

struct Light {
    std::string name;
    LightType type = LightType::point;
    glm::vec3 color{1};
    float intensity = 1;                  ///< lux if directional, else candela
    std::optional<float> range;           ///< metres; none: unlimited
    float inner_cone_angle = 0;           ///< radians from the axis
    float outer_cone_angle = 0.7853982f;  ///< radians, up to pi / 2
};

struct SceneCamera {
    std::string name;
    bool orthographic = false;
    float vertical_fov = 0.8f;          ///< radians, if perspective
    std::optional<float> aspect_ratio;  ///< width over height, if perspective; none: the viewport's
    glm::vec2 half_extent{1};           ///< metres, if orthographic
    float near_plane = 0.1f;
    std::optional<float> far_plane;  ///< none: infinite
};

// Nodes

struct Transform {
    glm::dvec3 translation{0};
    glm::dquat rotation{1, 0, 0, 0};
    glm::dvec3 scale{1};

    [[nodiscard]] glm::dmat4 matrix() const;
};

/// One copy of a node's mesh.
struct Instance {
    glm::mat4 transform{1};             ///< applied before the node's own
    glm::mat3x2 lightmap_transform{1};  ///< applied after the lightmap's own
    float lightmap_intensity = 1;
};

/// Where a copy of a primitive is in the lightmap atlas: at `offset + scale * coordinates` on a square page, which
/// runs from (0, 0) to (1, 1).
struct AtlasRegion {
    uint32_t page = 0;
    glm::vec2 offset{0};
    glm::vec2 scale{1};

    bool operator==(const AtlasRegion&) const = default;
};

struct AtlasBinding {
    uint32_t texcoord = 0;             ///< the set that holds the coordinates
    std::vector<AtlasRegion> regions;  ///< one for each of the node's instances, or just one

    bool operator==(const AtlasBinding&) const = default;
};

enum class LightMode {
    automatic,
    baked,     ///< its direct and its bounced light are baked
    indirect,  ///< only its bounced light is
    realtime,  ///< none is
};
enum class MeshRole { automatic, lightmapped, occluder, dynamic };

/// A node's `extras.sconce`.
struct NodeSettings {
    LightMode mode = LightMode::automatic;
    MeshRole role = MeshRole::automatic;
    float texel_scale = 1;  ///< multiplies lightmap texels per metre; above 0
    /// A light's size, which softens its baked shadows: metres, or radians if it is directional.
    std::optional<float> radius;
    std::optional<ProbeGridSettings> probe_grid;
    std::optional<ReflectionProbeSettings> reflection_probe;
};

struct Node {
    std::string name;
    std::optional<Index> parent;  ///< always an earlier node
    /// Relative to the parent, a node is at `matrix * transform.matrix()`. Animations set `transform`.
    Transform transform;
    glm::dmat4 matrix{1};

    std::optional<Index> mesh;
    std::optional<Index> skin;  ///< a skinned mesh follows its joints alone, and ignores this node's place
    std::optional<Index> light;
    std::optional<Index> camera;
    std::vector<float> morph_weights;                ///< one for each morph target of the mesh
    std::vector<Instance> instances;                 ///< empty: the mesh is drawn once
    std::vector<std::optional<Lightmap>> lightmaps;  ///< empty, or by primitive; each replaces the material's
    std::vector<std::optional<AtlasBinding>> atlas;  ///< empty, or by primitive
    NodeSettings settings;
    LightMode baked_mode = LightMode::automatic;  ///< how a bake took its light; `automatic` if none has
    Index source = 0;                             ///< its index in the glTF file
};

// Animation

enum class AnimatedProperty { translation, rotation, scale, morph_weights };
enum class Interpolation { step, linear, cubic_spline };

struct Channel {
    Index node = 0;
    AnimatedProperty property = AnimatedProperty::translation;
    Interpolation interpolation = Interpolation::linear;
    std::vector<float> times;  ///< seconds, ascending; at least one
    /// For each time: xyz, a quaternion's xyzw, or the weights. A cubic spline has in-tangent, value and out-tangent.
    std::vector<float> values;
};

struct Animation {
    std::string name;
    std::vector<Channel> channels;

    /// The time of the last key, in seconds.
    [[nodiscard]] double duration() const;
};

/// The light that a bake was given, which is then the scene's own.
struct BakedLighting {
    std::optional<Image> environment_image;  ///< with neither this nor a colour: the built-in sky
    std::optional<std::array<float, 3>> environment_color;
    std::optional<Sun> sun;
    LightMode sun_mode = LightMode::indirect;
    float light_scale = 1;          ///< multiplies each of Scene::lights
    uint32_t lightmap_padding = 2;  ///< texels around each chart
};

/// Meshes, their primitives, materials, lights and cameras keep the indices that they have in a glTF file.
struct Scene {
    std::vector<Node> nodes;
    std::vector<Mesh> meshes;
    std::vector<Material> materials;
    std::vector<ByteImage> images;
    std::vector<Image> lightmap_images;
    std::vector<Skin> skins;
    std::vector<Light> lights;
    std::vector<SceneCamera> cameras;
    std::vector<Animation> animations;
    uint32_t atlas_size = 0;  ///< the side of a lightmap page, in texels; 0 if there is no atlas
    std::optional<BakedLighting> baked;
    std::vector<ProbeGrid> probe_grids;
    std::vector<ReflectionProbe> reflection_probes;
};

/// New vertices for a primitive's triangles, as unwrapping makes them.
struct PrimitiveChange {
    Index source = 0;  ///< among the primitives of the source mesh; it also gives the material
    /// For each new vertex, the one that it copies, as numbered in a scene without `complete_vertices`.
    /// Empty: the primitive is the source as it is.
    std::vector<uint32_t> vertices;
    std::vector<uint32_t> indices;       ///< three new vertices for each triangle
    std::vector<glm::vec2> coordinates;  ///< for each new vertex, 0 to 1
};

struct MeshChange {
    Index mesh = 0;                           ///< the one to replace, or one past the last to add a mesh
    Index source = 0;                         ///< the mesh, as it was before all changes, that it is made from
    uint32_t texcoord = 0;                    ///< the set that receives the coordinates
    std::vector<PrimitiveChange> primitives;  ///< all that the mesh will have
};

/// Where everything is at one moment. Both lists go by node.
struct Pose {
    std::vector<glm::dmat4> world;
    std::vector<std::vector<float>> morph_weights;
};

/// The pose with no animation applied.
Pose rest_pose(const Scene& scene);
/// The pose at a time. All animations play at once, and each starts again after its last key. One that moves
/// something that an earlier one moves is an alternative to it (a walk and a run), and is left out.
Pose pose_at(const Scene& scene, double seconds);
/// For each node, whether it can move or deform: it or an ancestor is animated, or it has a skin.
std::vector<bool> moving_nodes(const Scene& scene);
/// For each node, its own role or else the one that suits it: `dynamic` if it moves or morphs, `lightmapped` if not.
std::vector<MeshRole> mesh_roles(const Scene& scene);
/// For each joint of `skin`, the matrix from the mesh's space to the world.
std::vector<glm::dmat4> joint_matrices(const Skin& skin, const Pose& pose);

/// An axis-aligned box, empty at first.
struct Bounds {
    glm::dvec3 min{std::numeric_limits<double>::infinity()};
    glm::dvec3 max{-std::numeric_limits<double>::infinity()};

    void add(glm::dvec3 point);
    void add(const Bounds& other);
    [[nodiscard]] bool empty() const { return min.x > max.x; }
    [[nodiscard]] glm::dvec3 center() const { return (min + max) / 2.0; }
    [[nodiscard]] glm::dvec3 extent() const { return max - min; }
    /// The box around this one's transformed corners.
    [[nodiscard]] Bounds transformed(const glm::dmat4& matrix) const;
};

/// Of the undeformed vertices, in the mesh's space.
Bounds bounds(const Primitive& primitive);
/// For each node, a box in the world around its mesh with all instances, morphs and skinning; empty without a mesh.
std::vector<Bounds> node_bounds(const Scene& scene, const Pose& pose);
/// Around all of `node_bounds`.
Bounds bounds(const Scene& scene, const Pose& pose);

}  // namespace sconce
