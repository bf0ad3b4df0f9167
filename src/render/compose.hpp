// Writes the forward shader for one choice of sources.
#pragma once

#include <sconce/cascade.hpp>

#include <span>

namespace sconce::render {

/// A source in one of the two lists.
struct Step {
    const IndirectSource* source;
    uint32_t place;  ///< in its list, counting those that are left out
    uint32_t bit;    ///< in Frame::shown_sources
};

struct Composition {
    std::vector<Step> diffuse, specular;
    bool is_blended = false;

    /// Each once, though it may be in both lists.
    [[nodiscard]] std::vector<const IndirectSource*> sources() const;
};

/// The name as WGSL spells it.
std::string identifier(std::string name);

/// A source with no WGSL of its own is one of Sconce's, which forward.wgsl holds as the variant of its name.
std::string compose(const Composition& composition);

}  // namespace sconce::render
