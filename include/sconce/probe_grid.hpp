// Diffuse light for whatever has no lightmap, as plain data. docs/probe-grid.md describes its use.
#pragma once

#include <glm/ext/vector_int4_sized.hpp>
#include <glm/mat4x4.hpp>
#include <glm/vec3.hpp>

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace sconce {

/// For all of a scene's grids together.
inline constexpr size_t max_probe_cells = size_t{1} << 17;
inline constexpr size_t max_probe_grids = 64;

/// A node's `extras.sconce.probeGrid`: a box that is centred on the node, in the node's own space.
struct ProbeGridSettings {
    glm::vec3 size{2};  ///< above 0
    /// Probes inside the box along each axis, at least 1. None: from `spacing`.
    std::optional<glm::uvec3> counts;
    std::optional<float> spacing;  ///< metres, above 0; none: about 2,000 probes
};

/// Irradiance in lux as L2 spherical harmonics. For a unit normal in the world, these are the factors of
/// 1, x, y, z, xy, yz, zx, xx - yy and 3zz - 1.
using Harmonics = std::array<glm::vec3, 9>;

/// The space between eight probes. Where walls run through it, planes cut it into parts with probes of their own.
struct ProbeCell {
    /// A point p, from -0.5 to 0.5 across the cell, is in part `first_part` plus 2^i for each plane i that has
    /// dot(xyz, p) + w > 0. Planes that are not needed are zero, and come last.
    std::array<glm::i8vec4, 3> planes{};
    uint32_t first_part = 0;

    [[nodiscard]] uint32_t plane_count() const {
        uint32_t count = 0;
        while (count < planes.size() && planes[count] != glm::i8vec4{0}) ++count;
        return count;
    }
    [[nodiscard]] uint32_t part_count() const { return 1u << plane_count(); }
    bool operator==(const ProbeCell&) const = default;
};

/// The probe for each corner of a cell: number x + 2y + 4z is at the corner (x, y, z).
using ProbeCorners = std::array<uint32_t, 8>;

/// It covers its cells fully but for the outer half of the outermost ones, in which it fades out.
struct ProbeGrid {
    std::string name;
    glm::dmat4 to_world{1};  ///< from coordinates in which the grid is the box from 0 to `size`
    glm::uvec3 size{2};      ///< cells along each axis, at least 2

    /// x varies fastest, then y. Empty: the grid is only placed, and is not used until it is captured.
    std::vector<ProbeCell> cells;
    std::vector<ProbeCorners> parts;
    std::vector<Harmonics> probes;

    [[nodiscard]] size_t cell_count() const { return size_t{size.x} * size.y * size.z; }
    bool operator==(const ProbeGrid&) const = default;
};

class Context;
struct Scene;

/// Bakes those of the scene's grids that are only placed, in the light of Scene::baked. It is in sconce::bake.
void capture_probe_grids(Context& context, Scene& scene);

}  // namespace sconce
