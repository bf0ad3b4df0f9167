// The defaults and limits of UnwrapOptions.
#pragma once

#include <sconce/unwrap.hpp>

namespace sconce::unwrapping {

/// With a density but no atlas size, this is an upper limit.
inline uint32_t page_size(const UnwrapOptions& options) {
    return options.atlas.value_or(options.texels_per_metre ? 4096 : 1024);
}

inline uint32_t padding(const UnwrapOptions& options) { return options.padding.value_or(2); }

/// Throws Error for a bad option.
void check(const UnwrapOptions& options);

}  // namespace sconce::unwrapping
