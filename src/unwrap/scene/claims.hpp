// Which chart each texel of a page serves.
#pragma once

#include "unwrap/charts/border.hpp"

namespace sconce::unwrapping {

class Claims {
public:
    Claims(int size, double padding);

    /// Claims the texels whose centres are nearer than the padding along both axes: those that a filter of that radius
    /// reads. `triangle` may have either winding, on a page from 0 to 1. Charts count from 1.
    void add(Triangle triangle, uint32_t chart);

    bool overlaps = false;  ///< a centre is inside two triangles, or one is off the page. Counting stops there
    size_t claimed = 0;
    size_t contested = 0;  ///< claimed by two charts

private:
    struct Texel {
        uint32_t chart : 30 = 0;
        uint32_t covered : 1 = 0;
        uint32_t contested : 1 = 0;
    };

    int size_;
    double padding_;
    std::vector<Texel> texels_;
};

}  // namespace sconce::unwrapping
