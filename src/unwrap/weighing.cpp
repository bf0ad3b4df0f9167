#include "unwrap/weighing.hpp"

#include "unwrap/shares.hpp"

#include <glm/matrix.hpp>

#include <algorithm>

namespace sconce::unwrapping {
namespace {

/// Takes a face's normal, times its area, to the transformed face's.
glm::dmat3 cofactors(const glm::dmat3& m) {
    return {glm::cross(m[1], m[2]), glm::cross(m[2], m[0]), glm::cross(m[0], m[1])};
}

double trace(const glm::dmat3& m) { return m[0][0] + m[1][1] + m[2][2]; }

void add_islands(const UnwrapInstance& instance, const ConnectedMesh& mesh, std::vector<Body>& bodies) {
    const glm::dvec3 origin{instance.transform[3]};
    for (const Surface& surface : mesh.surfaces) {
        for (const Island& island : surface.islands) {
            const Bounds bounds{island.bounds.min + origin, island.bounds.max + origin};
            bodies.push_back({.bounds = bounds, .area = island.area, .weight = instance.texel_scale});
        }
    }
}

/// An instance's area comes from the spread of the mesh's normals, so that its cost is not the number of faces.
void add_instances(const UnwrapMesh& source, const ConnectedMesh& mesh, std::vector<Body>& bodies) {
    Body model{.islands = 0};
    glm::dmat3 spread{0};
    for (const Surface& surface : mesh.surfaces) {
        for (const Face& face : surface.faces) spread += face.area * glm::outerProduct(face.normal, face.normal);
        for (const Island& island : surface.islands) {
            model.bounds.add(island.bounds);
            model.area += island.area;
            ++model.islands;
        }
    }
    const glm::dmat3 model_transform{source.instances[mesh.model_instance].transform};
    const bool is_flattened = glm::determinant(model_transform) == 0;
    const glm::dmat4 from_model{is_flattened ? glm::dmat3{1} : glm::inverse(model_transform)};
    for (const UnwrapInstance& instance : source.instances) {
        const glm::dmat4 to_world = instance.transform * from_model;
        const glm::dmat3 to_normal = cofactors(glm::dmat3{to_world});
        const double mean_square = std::max(0.0, trace(to_normal * spread * glm::transpose(to_normal)));
        const double area = is_flattened ? model.area : std::sqrt(model.area * mean_square);
        bodies.push_back({model.bounds.transformed(to_world), area, model.islands, instance.texel_scale});
    }
}

/// Gives the islands the weight of the heaviest instance, and returns all instances' against it.
std::vector<double> weigh_instances(std::span<const Body> instances, ConnectedMesh& mesh) {
    const double heaviest = std::ranges::max(instances, {}, &Body::weighted_area).weighted_area();
    std::vector<double> scales;
    for (const Body& instance : instances)
        scales.push_back(heaviest > 0 ? std::sqrt(instance.weighted_area() / heaviest) : 1);
    for (Surface& surface : mesh.surfaces) {
        for (Island& island : surface.islands)
            island.weight = std::sqrt(heaviest / instances[mesh.model_instance].area);
    }
    return scales;
}

}  // namespace

size_t largest_instance(const UnwrapMesh& mesh) {
    const auto size = [](const UnwrapInstance& instance) {
        const glm::dmat3 to_normal = cofactors(glm::dmat3{instance.transform});
        return trace(to_normal * glm::transpose(to_normal));
    };
    for (const UnwrapInstance& instance : mesh.instances) {
        if (!std::isfinite(size(instance) + glm::length(instance.transform[3])))
            throw Error{"transform must be finite"};
        if (!std::isnormal(instance.texel_scale) || instance.texel_scale < 0)
            throw Error{"texel_scale must be above 0"};
    }
    return std::ranges::max_element(mesh.instances, {}, size) - mesh.instances.begin();
}

Weights weigh(std::span<const UnwrapMesh> sources, std::span<ConnectedMesh> meshes) {
    std::vector<Body> bodies;
    for (size_t i = 0; i < meshes.size(); ++i) {
        if (sources[i].instances.size() == 1) add_islands(sources[i].instances[0], meshes[i], bodies);
        if (sources[i].instances.size() > 1) add_instances(sources[i], meshes[i], bodies);
    }
    Weights weights{.notices = protect_the_room(bodies)};
    for (const Body& body : bodies) weights.area += body.weighted_area();

    auto body = bodies.begin();
    for (size_t i = 0; i < meshes.size(); ++i) {
        const size_t count = sources[i].instances.size();
        if (count > 1) {
            weights.instance_scales.push_back(weigh_instances({body, count}, meshes[i]));
            body += static_cast<ptrdiff_t>(count);
            continue;
        }
        weights.instance_scales.emplace_back(count, 1);
        for (Surface& surface : meshes[i].surfaces) {
            for (Island& island : surface.islands) island.weight = (body++)->weight;
        }
    }
    return weights;
}

}  // namespace sconce::unwrapping
