#include "unwrap/options.hpp"

#include <algorithm>
#include <cmath>

namespace sconce::unwrapping {

void check(const UnwrapOptions& options) {
    const uint32_t size = page_size(options);
    if (size < 16 || size > 16384) throw Error{"atlas is " + std::to_string(size) + ", but must be 16 to 16384"};
    if (const uint32_t most = std::min(64u, size / 8); padding(options) > most) {
        throw Error{"padding is " + std::to_string(padding(options)) + ", but must be at most " + std::to_string(most)};
    }
    const float density = options.texels_per_metre.value_or(1);
    if (!std::isnormal(density) || density < 0) throw Error{"texels_per_metre must be finite and above 0"};
}

}  // namespace sconce::unwrapping
