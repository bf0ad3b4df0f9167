// Where the renderer's indirect light comes from: ordered sources, to which a host can add its own.
#pragma once

#include <sconce/gpu.hpp>

#include <string>
#include <variant>
#include <vector>

namespace sconce {

/// A resource for the WGSL variable `name`. It is borrowed, and must live as long as it is bound.
struct SourceBinding {
    std::string name;
    std::variant<WGPUTextureView, WGPUBuffer, WGPUSampler> resource;
};

/// One answer to what light arrives at a point. See "Adding a source" in docs/cascade.md.
struct IndirectSource {
    std::string name;  ///< lower-case letters, digits and hyphens; it also names a view
    /// Defines `fn NAME_diffuse(point: LitPoint) -> vec4f`, in lux, or `NAME_specular`, in radiance, or both; a hyphen
    /// in NAME becomes an underscore. Each returns light times coverage, and that coverage, from 0 to 1.
    /// Each binding takes one line that begins `@group(3) @binding(N) var`, with any N.
    std::string wgsl;
    std::vector<SourceBinding> bindings;
    /// Whether ambient and specular occlusion darken it. Light that rays have found is occluded already.
    bool is_occluded = true;
    /// Whether its diffuse light includes the direct light of `baked` lights, which are then skipped where it covers.
    bool holds_baked_lights = false;
};

/// Each source answers for the share that those before it left open. The environment comes last in both lists.
struct Cascade {
    std::vector<std::string> diffuse{"lightmap", "probe-grid"};
    std::vector<std::string> specular{"reflection-probes"};
    std::vector<IndirectSource> sources;  ///< the host's own, each of which is named in a list
};

}  // namespace sconce
