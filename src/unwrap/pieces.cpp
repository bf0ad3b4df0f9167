#include "unwrap/pieces.hpp"

#include "unwrap/charts/surface.hpp"

#include <glm/mat2x2.hpp>
#include <glm/matrix.hpp>

namespace sconce::unwrapping {
namespace {

/// Gives a piece one vertex for each pair of a source vertex and a point of a chart.
class VertexSplitter {
public:
    explicit VertexSplitter(size_t source_vertices) : latest_(source_vertices, none) {}

    /// Vertices made before this are not used again.
    void start_chart(UnwrappedPiece& piece) {
        for (const Made& made : made_) latest_[piece_->source_vertices[made.vertex]] = none;
        made_.clear();
        piece_ = &piece;
    }

    uint32_t vertex(uint32_t source, glm::vec2 coordinates) {
        for (uint32_t i = latest_[source]; i != none; i = made_[i].previous) {
            if (piece_->coordinates[made_[i].vertex] == coordinates) return made_[i].vertex;
        }
        made_.push_back({static_cast<uint32_t>(piece_->coordinates.size()), latest_[source]});
        latest_[source] = static_cast<uint32_t>(made_.size() - 1);
        piece_->source_vertices.push_back(source);
        piece_->coordinates.push_back(coordinates);
        return made_.back().vertex;
    }

private:
    struct Made {
        uint32_t vertex;
        uint32_t previous;  ///< from the same source vertex
    };
    UnwrappedPiece* piece_ = nullptr;
    std::vector<uint32_t> latest_;
    std::vector<Made> made_;
};

/// A place in the atlas.
struct Sample {
    UnwrappedPiece* piece = nullptr;
    glm::vec2 coordinates{0};
};

double region_area(const UnwrappedPiece& piece) {
    double area = 0;
    for (const AtlasRegion& region : piece.regions) area += region.scale.x * region.scale.y;
    return area;
}

}  // namespace

Task assemble(const UnwrapMesh& source, const ChartedMesh& charted, const MeshLayout& layout, uint32_t surface,
              std::vector<UnwrappedPiece>& pieces, double& covered) {
    const std::span indices = source.surfaces[surface].indices;
    if (indices.empty()) co_return;
    const std::vector<Chart>& charts = charted.surfaces[surface];

    std::map<uint32_t, UnwrappedPiece> by_sheet;
    std::map<uint32_t, double> area_by_sheet;
    std::vector<UnwrappedPiece*> owners(indices.size() / 3);
    std::vector<uint32_t> corners(indices.size());
    std::vector<Sample> samples(source.surfaces[surface].positions.size());
    VertexSplitter splitter{source.surfaces[surface].positions.size()};
    Pacer pacer;

    for (size_t i = 0; i < charts.size(); ++i) {
        const Chart& chart = charts[i];
        const MeshLayout::Place& place = layout.places[surface][i];
        UnwrappedPiece& piece = by_sheet[place.sheet];
        area_by_sheet[place.sheet] += chart.area * glm::determinant(glm::dmat2{place.to_sheet});
        splitter.start_chart(piece);
        for (size_t corner = 0; corner < chart.corners.size(); ++corner) {
            const uint32_t face = chart.faces[corner / 3];
            const glm::vec2 coordinates = place.to_sheet * glm::dvec3{chart.points[chart.corners[corner]], 1};
            corners[3 * face + corner % 3] = splitter.vertex(indices[3 * face + corner % 3], coordinates);
            owners[face] = &piece;
            samples[indices[3 * face + corner % 3]] = {&piece, coordinates};
            co_await pacer.step();
        }
    }

    // A triangle without area is in no chart. It shrinks to a point of one: of a neighbour's, if it has any.
    UnwrappedPiece& first = charts.empty() ? by_sheet[none] : by_sheet.begin()->second;
    const Sample anywhere{&first, charts.empty() ? glm::vec2{0} : first.coordinates[0]};
    for (size_t face = 0; face < owners.size(); ++face) {
        if (owners[face] == nullptr) {
            Sample sample = anywhere;
            for (const uint32_t vertex : indices.subspan(3 * face, 3)) {
                if (samples[vertex].piece != nullptr) sample = samples[vertex];
            }
            owners[face] = sample.piece;
            splitter.start_chart(*sample.piece);
            for (size_t k = 3 * face; k < 3 * face + 3; ++k)
                corners[k] = splitter.vertex(indices[k], sample.coordinates);
        }
        for (size_t k = 3 * face; k < 3 * face + 3; ++k) owners[face]->indices.push_back(corners[k]);
        co_await pacer.step();
    }

    for (auto& [sheet, piece] : by_sheet) {
        piece.surface = surface;
        piece.regions = sheet == none ? std::vector<AtlasRegion>(source.instances.size()) : layout.regions.at(sheet);
        covered += area_by_sheet[sheet] * region_area(piece);
        pieces.push_back(std::move(piece));
    }
}

}  // namespace sconce::unwrapping
