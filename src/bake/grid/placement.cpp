#include "bake/grid/placement.hpp"

#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/constants.hpp>

#include <algorithm>
#include <cmath>
#include <complex>

#include "scene/parts.hpp"

namespace sconce::baking {
namespace {

constexpr double probes_in_a_box = 2000;
/// A bare cubic room gets this many, and a scene gets more the more surface it has for its volume.
constexpr double probes_in_a_room = 2400;
constexpr double most_automatic_probes = 8192;

/// About `probes` in a box, in cells that are nearly cubes.
glm::dvec3 even_counts(glm::dvec3 extent, double probes) {
    glm::dvec3 counts{1};
    double spacing = std::max({extent.x, extent.y, extent.z});
    for (; counts.x * counts.y * counts.z < probes; spacing *= 0.99)
        counts = glm::max(glm::round(extent / spacing), 1.0);
    return counts;
}

/// `box` takes the cube from -0.5 to 0.5 into the world. A further layer of probes lies outside each of its faces.
ProbeGrid grid_in(std::string name, const glm::dmat4& box, glm::dvec3 counts) {
    const glm::dvec3 size = counts + 1.0;
    return {.name = std::move(name),
            .to_world = glm::translate(glm::scale(box, 1.0 / counts), -size / 2.0),
            .size = glm::uvec3{size}};
}

std::vector<ProbeGrid> requested_grids(const Scene& scene, const Pose& pose) {
    std::vector<ProbeGrid> grids;
    double cells = 0;
    for (size_t i = 0; i < scene.nodes.size(); ++i) {
        const Node& node = scene.nodes[i];
        if (!node.settings.probe_grid) continue;
        const ProbeGridSettings& settings = *node.settings.probe_grid;
        const auto refuse = [&](const std::string& fault) {
            throw Error{"the probe grid of node " + std::to_string(node.source) + " \"" + node.name + "\" " + fault};
        };
        const glm::dmat4 box = glm::scale(pose.world[i], glm::dvec3{settings.size});
        const glm::dvec3 extent{glm::length(box[0]), glm::length(box[1]), glm::length(box[2])};
        if (!(std::abs(glm::determinant(box)) > 1e-6 * extent.x * extent.y * extent.z))
            refuse("is flat: give it a size and a scale on every axis");
        const glm::dvec3 counts = glm::max(settings.counts    ? glm::dvec3{*settings.counts}
                                           : settings.spacing ? glm::round(extent / double{*settings.spacing})
                                                              : even_counts(extent, probes_in_a_box),
                                           1.0);
        cells += (counts.x + 1) * (counts.y + 1) * (counts.z + 1);
        if (!(cells <= max_probe_cells))
            refuse("takes the scene past " + std::to_string(max_probe_cells) +
                   " cells: space the probes further apart");
        if (grids.size() == max_probe_grids)
            refuse("is one too many: a scene holds " + std::to_string(max_probe_grids));
        grids.push_back(grid_in(node.name, box, counts));
    }
    return grids;
}

Bounds bounds_of(std::span<const Part> parts) {
    Bounds box;
    for (const Part& part : parts) box.add(part.bounds);
    return box;
}

/// A room around a little furniture looks like a dome, and its floor like a ground plane, but they need probes.
std::vector<Part> parts_to_cover(const Scene& scene, const Pose& pose) {
    const std::vector<Part> parts = parts_of(scene, pose);
    const std::span<const Part> subject = without_backdrops(parts);
    std::vector<Part> covered{subject.begin(), subject.end()};
    Bounds box = bounds_of(covered);
    for (size_t i = parts.size() - subject.size(); i-- > 0;) {
        const Part& part = parts[i];
        const Material material = part.primitive ? scene.materials[part.primitive->material] : Material{};
        const bool is_flat = part.bounds.extent().y < 0.05 * part.span();
        const double largest = is_flat ? 6 : material.unlit ? 0 : material.emissive != glm::vec3{0} ? 16 : 64;
        if (part.span() > largest * glm::length(box.extent())) continue;
        covered.push_back(part);
        box.add(part.bounds);
    }
    return covered;
}

/// Splits `parts` at gaps that are wider than what lies on either side.
void find_clusters(std::span<Part> parts, int splits_left, std::vector<std::span<const Part>>& clusters) {
    for (int axis = 0; axis < 3 && splits_left > 0; ++axis) {
        std::ranges::stable_sort(parts, {}, [&](const Part& part) { return part.bounds.min[axis]; });
        std::vector<Bounds> after(parts.size() + 1);
        for (size_t i = parts.size(); i-- > 0;) (after[i] = after[i + 1]).add(parts[i].bounds);
        Bounds before;
        for (size_t i = 1; i < parts.size(); ++i) {
            before.add(parts[i - 1].bounds);
            const double gap = after[i].min[axis] - before.max[axis];
            if (gap <= 2 * std::max(glm::length(before.extent()), glm::length(after[i].extent()))) continue;
            find_clusters(parts.first(i), splits_left - 1, clusters);
            find_clusters(parts.subspan(i), splits_left - 1, clusters);
            return;
        }
    }
    clusters.emplace_back(parts);
}

struct Surfaces {
    double area = 0;
    double heading = 0;  ///< of most walls, in radians about y
};

Surfaces surfaces_of(std::span<const Part> parts, const Pose& pose) {
    double area = 0;
    // Headings are taken four times, so that the four walls of a room agree. Sectors keep furniture out of their mean.
    std::array<std::complex<double>, 45> sectors{};
    for (const Part& part : parts) {
        if (!part.primitive) area += part.span() * part.span();
        if (!part.primitive || part.primitive->topology != Topology::triangles) continue;
        const glm::dmat3 world{pose.world[part.node]};
        const auto corner = [&](size_t i) { return glm::dvec3{part.primitive->positions[part.primitive->indices[i]]}; };
        for (size_t i = 0; i + 2 < part.primitive->indices.size(); i += 3) {
            const glm::dvec3 normal =
                glm::cross(world * (corner(i + 1) - corner(i)), world * (corner(i + 2) - corner(i))) / 2.0;
            area += glm::length(normal);
            const std::complex<double> twice{normal.z * normal.z - normal.x * normal.x, 2 * normal.z * normal.x};
            const double square = normal.z * normal.z + normal.x * normal.x;
            if (!(square > 0)) continue;
            const std::complex<double> heading = twice * twice / (square * std::sqrt(square));
            const double turns = std::arg(heading) / glm::two_pi<double>() + 1;
            sectors[size_t(std::lround(turns * sectors.size())) % sectors.size()] += heading;
        }
    }
    const auto walls = std::ranges::max(sectors, {}, [](std::complex<double> sum) { return std::norm(sum); });
    const double heading = std::arg(walls) / 4;
    return {area, std::abs(walls) > 0.1 * area && std::abs(heading) > 0.005 ? heading : 0};
}

/// Around all the places that animations take meshes to.
Bounds range_of_motion(const Scene& scene) {
    constexpr int moments = 8;
    double duration = 0;
    for (const Animation& animation : scene.animations) duration = std::max(duration, animation.duration());
    const std::vector<bool> moves = moving_nodes(scene);
    Bounds range;
    for (int moment = 0; moment <= moments && duration > 0; ++moment) {
        const std::vector<Bounds> boxes = node_bounds(scene, pose_at(scene, 0.999 * duration * moment / moments));
        for (size_t i = 0; i < boxes.size(); ++i) {
            if (moves[i]) range.add(boxes[i]);
        }
    }
    return range;
}

/// Along the axes of `frame`. It follows `motion` by up to half its own size.
Bounds box_around(std::span<const Part> parts, const Pose& pose, const Bounds& motion, const glm::dmat4& frame) {
    const glm::dmat4 to_frame = glm::transpose(frame);
    Bounds box;
    for (const Part& part : parts) {
        if (!part.primitive || frame == glm::dmat4{1}) {
            box.add(part.bounds.transformed(to_frame));
            continue;
        }
        const glm::dmat4 matrix = to_frame * pose.world[part.node];
        for (const glm::vec3& position : part.primitive->positions) box.add(matrix * glm::dvec4{position, 1});
    }
    const double slack = glm::length(box.extent()) / 2;
    Bounds near = motion.transformed(to_frame);
    near = {glm::max(near.min, box.min - slack), glm::min(near.max, box.max + slack)};
    if (glm::all(glm::lessThanEqual(near.min, near.max))) box.add(near);
    return box;
}

std::vector<ProbeGrid> automatic_grids(const Scene& scene, const Pose& pose) {
    std::vector<Part> parts = parts_to_cover(scene, pose);
    std::vector<std::span<const Part>> clusters;
    find_clusters(parts, 3, clusters);
    std::vector<Surfaces> surfaces;
    double whole_area = 0;
    for (const auto cluster : clusters) whole_area += surfaces.emplace_back(surfaces_of(cluster, pose)).area;

    const Bounds motion = range_of_motion(scene);
    std::vector<ProbeGrid> grids;
    for (size_t i = 0; i < clusters.size(); ++i) {
        if (!(surfaces[i].area > 0.002 * whole_area)) continue;
        const glm::dmat4 frame = glm::rotate(glm::dmat4{1}, surfaces[i].heading, {0, 1, 0});
        const Bounds box = box_around(clusters[i], pose, motion, frame);
        const glm::dvec3 extent = glm::max(box.extent(), 0.03 * glm::length(box.extent()));
        const double intricacy = surfaces[i].area / (6 * std::pow(extent.x * extent.y * extent.z, 2.0 / 3));
        const double probes = std::min(probes_in_a_room * std::max(intricacy * intricacy, 1.0),
                                       most_automatic_probes * surfaces[i].area / whole_area);
        grids.push_back(
            grid_in("automatic", glm::scale(glm::translate(frame, box.center()), extent), even_counts(extent, probes)));
    }
    return grids;
}

}  // namespace

std::vector<ProbeGrid> place_probe_grids(const Scene& scene) {
    const Pose pose = rest_pose(scene);
    std::vector<ProbeGrid> grids = requested_grids(scene, pose);
    return grids.empty() ? automatic_grids(scene, pose) : grids;
}

}  // namespace sconce::baking
