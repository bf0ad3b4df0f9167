// From a list of texels to whole pages, with light wherever a filter may read.
#pragma once

#include "bake/lightmap/finish/graph.hpp"

namespace sconce::baking {

/// Gives buried texels the light of the nearest on their surface that are not, if those are within a filter's reach.
Task fill_buried(const TexelGraph& graph, std::span<Resolved> texels);

/// Fills `padding` rings around the pixels whose alpha is 1, and gives them the alpha that LightmapImages describes.
Task fill_gutters(Image& page, uint32_t padding, const ParallelFor& threads);

/// Dims what a filter would read from the dark side of a wall. A thin shadow at the foot of its bright side is hardly
/// seen, but a glow in a dark room is.
Task stop_leaks(const TexelGraph& graph, std::span<const Resolved> texels, std::span<Image> pages, uint32_t padding,
                const ParallelFor& threads);

}  // namespace sconce::baking
