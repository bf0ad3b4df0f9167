#include "trace/geometry.hpp"

#include <glm/matrix.hpp>

#include <numeric>

#include "gpu/commands.hpp"
#include "gpu/readback.hpp"
#include "gpu_scene/deformation.hpp"

namespace sconce::trace {
namespace {

using gpu_scene::Deformation;

/// A ray is quicker in one tree than in two, so copies join the top level as long as they are this few pairs in all.
constexpr size_t most_copied_pairs = 1 << 18;

struct Place {
    uint32_t placement;
    glm::dmat4 to_scene{1};  ///< in floats it would shift a mesh whose vertices are far from its pivot
};

/// A primitive's triangles, and the places where they stand.
struct Shape {
    const Primitive* primitive;
    uint32_t material;
    uint32_t lightmap_texcoord;
    std::vector<gpu_scene::Vertex> vertices;
    std::vector<Place> places;

    std::vector<glm::vec3> positions;
    std::vector<PairCorners> corners;
    uint32_t first_vertex = 0;
    bool is_instanced = false;
};

std::vector<gpu_scene::Vertex> deformed_vertices(Context& context, const Scene& scene, const Pose& pose, Index node,
                                                 const Shape& shape, glm::dvec3 origin, bool& is_mirrored) {
    const bool is_skinned = Deformation::is_skinned(scene.nodes[node], *shape.primitive);
    const Skin* skin = is_skinned ? &scene.skins.at(*scene.nodes[node].skin) : nullptr;
    Deformation deformation{context, *shape.primitive, shape.vertices, skin};
    gpu::submit(context, [&](WGPUCommandEncoder encoder) { deformation.encode(encoder, pose, node, origin); });
    is_mirrored = deformation.is_mirrored();
    return gpu::read<gpu_scene::Vertex>(context, deformation.vertices());
}

uint32_t flags_of(const Scene& scene, const Node& node, Index primitive_index) {
    const Primitive& primitive = scene.meshes[*node.mesh].primitives[primitive_index];
    const Material& material = scene.materials[primitive.material];
    const bool is_unseen = material.alpha_mode != AlphaMode::opaque && material.base_color.a == 0;
    return (primitive.normals.empty() ? 0u : Placement::with_normals) | (is_unseen ? Placement::unseen : 0u) |
           (is_backdrop(scene, node, primitive_index) ? Placement::backdrop : 0u);
}

class Builder {
public:
    Builder(Geometry& geometry, const Materials& materials) : geometry_(geometry), materials_(materials) {}

    void build(std::vector<Shape>& shapes) {
        choose_instances(shapes);
        std::vector<Reference> loose;
        std::vector<Reference> instances;
        uint32_t deepest = 0;
        for (Shape& shape : shapes) {
            shape.first_vertex = geometry_.vertices.size();
            geometry_.vertices.insert(geometry_.vertices.end(), shape.vertices.begin(), shape.vertices.end());
            shape.vertices = {};
            if (shape.is_instanced) {
                deepest = std::max(deepest, add_instances(shape, instances) + 1);
            } else {
                for (const Place& place : shape.places) add_pairs(shape, place, true, loose);
            }
        }
        split_references(loose, geometry_.pairs);
        loose.insert(loose.end(), instances.begin(), instances.end());
        geometry_.top = build_tree(loose, stack_size - 1 - deepest, geometry_.nodes, parallel_for);
    }

private:
    [[nodiscard]] bool emits(const Shape& shape) const { return materials_.mean_radiance(shape.material) > 0; }

    void choose_instances(std::vector<Shape>& shapes) const {
        const auto copied_pairs = [](const Shape* shape) { return shape->corners.size() * (shape->places.size() - 1); };
        const auto is_invertible = [](const Place& place) {
            return std::isnormal(float(glm::determinant(place.to_scene)));
        };
        std::vector<Shape*> order(shapes.size());
        std::iota(order.begin(), order.end(), shapes.data());
        std::ranges::stable_sort(order, {}, copied_pairs);
        size_t copied = 0;
        for (Shape* shape : order) {
            copied += copied_pairs(shape);
            shape->is_instanced = copied > most_copied_pairs && !emits(*shape);
            if (shape->is_instanced) std::erase_if(shape->places, std::not_fn(is_invertible));
            shape->is_instanced &= !shape->places.empty();
        }
    }

    /// In the scene if `is_placed`, and else in the mesh's own space.
    void add_pairs(const Shape& shape, const Place& place, bool is_placed, std::vector<Reference>& references) {
        const Placement& placement = geometry_.placements[place.placement];
        const gpu_scene::MaterialTraits& material = materials_[shape.material];
        const bool is_clear = material.may_be_clear || material.may_have_holes || placement.flags & Placement::backdrop;
        const uint32_t flags =
            link::leaf | (is_clear ? link::clear : 0) | (material.double_sided ? 0 : link::one_sided);
        const glm::dmat4 transform = is_placed ? place.to_scene : glm::dmat4{1};

        for (PairCorners corners : shape.corners) {
            if (is_placed && placement.flags & Placement::mirrored) std::swap(corners[1], corners[3]);
            Reference reference{.link = flags | uint32_t(geometry_.pairs.size())};
            std::array<glm::vec3, 4> points;
            for (size_t i = 0; i < 4; ++i) {
                points[i] = transform * glm::dvec4{shape.positions[corners[i]], 1};
                reference.box.add(points[i]);
                corners[i] += shape.first_vertex;
            }
            if (!(reference.box.half_area() < 1e30f)) throw Error{"the scene is too large to trace"};
            geometry_.pairs.push_back({points[0], points[1] - points[0], points[2] - points[0], points[3] - points[0]});
            geometry_.pair_records.push_back({corners, place.placement});
            references.push_back(reference);
            if (emits(shape)) geometry_.emitters.push_back(reference.link);
        }
    }

    /// Returns the stack that the shape's tree needs.
    uint32_t add_instances(const Shape& shape, std::vector<Reference>& instances) {
        std::vector<Reference> references;
        add_pairs(shape, shape.places.front(), false, references);
        split_references(references, geometry_.pairs);
        const WideTree tree = build_tree(references, stack_size / 2, geometry_.nodes, parallel_for);
        for (const auto& [index, to_scene] : shape.places) {
            Placement& placement = geometry_.placements[index];
            placement.from_scene = gpu_scene::rows_from_origin(glm::inverse(to_scene), glm::dvec3{0});
            placement.root = tree.root;
            const Bounds box = Bounds{tree.box.min, tree.box.max}.transformed(to_scene);
            instances.push_back({{box.min, box.max}, link::instance | index});
        }
        return tree.stack_need;
    }

    Geometry& geometry_;
    const Materials& materials_;
};

}  // namespace

bool is_backdrop(const Scene& scene, const Node& node, Index primitive) {
    const Material& material = scene.materials[scene.meshes[*node.mesh].primitives[primitive].material];
    const bool has_lightmap = material.lightmap || (primitive < node.lightmaps.size() && node.lightmaps[primitive]);
    return material.unlit && !has_lightmap && node.settings.role == MeshRole::automatic;
}

Geometry::Geometry(Context& context, const Scene& scene, const Pose& pose, glm::dvec3 origin, bool only_static,
                   Materials& materials, std::vector<std::string>& notices) {
    static const std::vector<Instance> once(1);
    const std::vector<MeshRole> roles = mesh_roles(scene);
    std::vector<Shape> shapes;
    std::map<std::tuple<const Primitive*, uint32_t, uint32_t, std::optional<Index>>, size_t> shape_indices;

    for (Index index = 0; index < scene.nodes.size(); ++index) {
        const Node& node = scene.nodes[index];
        if (!node.mesh || (only_static && roles[index] == MeshRole::dynamic)) continue;
        for (Index k = 0; k < scene.meshes.at(*node.mesh).primitives.size(); ++k) {
            const Primitive& primitive = scene.meshes[*node.mesh].primitives[k];
            if (primitive.topology != Topology::triangles || primitive.indices.empty()) continue;
            const AtlasBinding* atlas = k < node.atlas.size() && node.atlas[k] ? &*node.atlas[k] : nullptr;
            const uint32_t texcoord = atlas ? atlas->texcoord : 0;
            const bool is_deformed = Deformation::is_needed(node, primitive);
            const bool is_skinned = Deformation::is_skinned(node, primitive);
            Placement placement{.material = materials.add(primitive.material, notices),
                                .flags = flags_of(scene, node, k)};

            const std::tuple key{&primitive, texcoord, placement.flags,
                                 is_deformed ? std::optional{index} : std::nullopt};
            const auto [entry, is_new] = shape_indices.emplace(key, shapes.size());
            if (is_new) shapes.push_back({&primitive, placement.material, texcoord});
            Shape& shape = shapes[entry->second];
            bool is_mirrored = false;
            if (is_deformed) {
                shape.vertices = gpu_scene::pack_vertices(primitive, materials[shape.material].texcoords, texcoord);
                shape.vertices = deformed_vertices(context, scene, pose, index, shape, origin, is_mirrored);
            }

            const std::vector<Instance>& instances = node.instances.empty() || is_skinned ? once : node.instances;
            for (size_t i = 0; i < instances.size(); ++i) {
                Place& place = shape.places.emplace_back(placements.size());
                Placement& placed = placements.emplace_back(placement);
                if (!is_skinned) {
                    const glm::dmat4 world = pose.world[index] * glm::dmat4{instances[i].transform};
                    place.to_scene = world;
                    place.to_scene[3] -= glm::dvec4{origin, 0};
                    placed.to_scene = gpu_scene::rows_from_origin(world, origin);
                    is_mirrored = glm::determinant(glm::dmat3{world}) < 0;
                }
                if (is_mirrored) placed.flags |= Placement::mirrored;
                if (!atlas) continue;
                const AtlasRegion& region = atlas->regions.at(atlas->regions.size() == 1 ? 0 : i);
                placed.to_lightmap = {{region.scale.x, 0}, {0, region.scale.y}, region.offset};
                lightmapped.push_back({place.placement, region.page, index, k, materials[shape.material].double_sided});
            }
        }
    }

    parallel_for(shapes.size(), [&](size_t i) {
        Shape& shape = shapes[i];
        if (shape.vertices.empty()) {
            const auto& texcoords = materials[shape.material].texcoords;
            shape.vertices = gpu_scene::pack_vertices(*shape.primitive, texcoords, shape.lightmap_texcoord);
        }
        for (const gpu_scene::Vertex& vertex : shape.vertices) shape.positions.push_back(vertex.position);
        shape.corners = pair_triangles(shape.positions, shape.primitive->indices);
    });
    Builder{*this, materials}.build(shapes);
}

}  // namespace sconce::trace
