#include "unwrap/charts/growth.hpp"

#include "unwrap/charts/projection.hpp"
#include "unwrap/charts/unfolding.hpp"

#include <algorithm>

namespace sconce::unwrapping {

Task grow_charts(const Surface& surface, std::span<const Island> islands, ChartScale scale, GrowthMarks& marks,
                 std::vector<Chart>& charts) {
    Pacer pacer;
    Patch patch{surface, marks};
    std::vector<std::pair<float, uint32_t>> seeds;
    for (const Island& island : islands) {
        const ChartScale local{scale.texel / island.weight, scale.gap / island.weight, scale.page / island.weight};
        Unfolder unfolder{surface, local, patch};
        Projector projector{surface, local, patch};
        const auto keep_chart = [&](const glm::dmat2& correction) {
            straighten(charts.emplace_back(patch.take(island.weight * correction)), scale.gap + scale.texel);
        };

        // Broad faces go first, so that narrow ones join them and not the other way round.
        seeds.clear();
        for (const uint32_t face : island.faces) seeds.emplace_back(-surface.faces[face].width, face);
        std::ranges::sort(seeds);
        for (const auto& [rank, seed] : seeds) {
            if (!patch.is_free(3 * seed)) continue;
            co_await pacer.step(4);
            unfolder.start(seed);
            while (unfolder.grow()) co_await pacer.step();
            const std::optional box = unfolder.is_curved() ? better_box(surface, patch, local) : std::nullopt;
            if (!box) {
                keep_chart(glm::dmat2{1});
                continue;
            }
            for (const uint32_t face : patch.dissolve()) {
                if (!patch.is_free(3 * face)) continue;
                projector.start(face, *box);
                while (projector.grow()) co_await pacer.step();
                keep_chart(projector.correction());
            }
        }
    }
}

}  // namespace sconce::unwrapping
