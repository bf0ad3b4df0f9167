// Arranges the charts of every instance of every mesh, at one density.
#pragma once

#include <sconce/unwrap.hpp>

#include "unwrap/packing/packing.hpp"

#include <map>

namespace sconce::unwrapping {

struct ChartedMesh {
    std::vector<std::vector<Chart>> surfaces;
    std::vector<double> instance_scales;  ///< each instance's size against the charts', at most 1
};

/// Over all instances.
size_t count_charts(std::span<const ChartedMesh> meshes);

/// Estimates the texels that charts take with their padding, as a quadratic in the density.
struct Demand {
    double area = 0;
    double border = 0;
    double least = 0;

    Demand() = default;
    Demand(const ChartedMesh& mesh, int padding);  ///< for one instance of scale 1
    [[nodiscard]] double at(double density) const { return (area * density + border) * density + least; }
    /// The inverse of `at`, for `texels` above `least`.
    [[nodiscard]] double density_for(double texels) const;
};

/// A mesh's charts lie on sheets. With one instance these are the atlas's pages; with more they are small pages of
/// the mesh's own, and each instance has a region for each of them.
struct MeshLayout {
    struct Place {
        uint32_t sheet;
        glm::dmat3x2 to_sheet;  ///< from the chart to (0, 0) .. (1, 1)
    };
    std::vector<std::vector<Place>> places;                ///< by surface and chart
    std::map<uint32_t, std::vector<AtlasRegion>> regions;  ///< by sheet and instance
};

struct Layout {
    double density = 0;
    int size = 0;
    uint32_t pages = 0;  ///< 0 if the charts do not fit
    std::vector<MeshLayout> meshes;
    size_t squeezed_charts = 0;  ///< those that were too long for a page
};

/// `tight` makes `format`'s size an upper limit.
Task lay_out(std::span<const ChartedMesh> meshes, double density, PageFormat format, bool tight, Layout& layout);

}  // namespace sconce::unwrapping
