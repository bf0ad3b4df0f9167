// The buffer that tells a pixel which probes reach it: ReflectionIndex in reflection_probes.wgsl.
#pragma once

#include <sconce/reflection_probes.hpp>

#include <span>

namespace sconce::lighting {

struct IndexedProbe {
    ReflectionProbe placement;   ///< without its picture
    std::optional<float> scale;  ///< of its layer; none if that is not filled
};

/// The buffer's contents, whose size depends only on the number of probes.
std::vector<std::byte> index_probes(std::span<const IndexedProbe> probes, glm::dvec3 origin);

}  // namespace sconce::lighting
