// The scene's reflection probes, as a specular source.
#include "lighting/cascade.wgsl"
#include "lighting/reflections/layout.wgsl"
#include "render/lit_point.wgsl"

#variant REFLECTION_PROBES
#if REFLECTION_PROBES
#include "lighting/reflection_probes.wgsl"

@group(3) @binding(0) var reflection_layers: texture_2d_array<f32>;
@group(3) @binding(1) var<storage> reflection_index: ReflectionIndex;

fn reflection_probes_specular(point: LitPoint) -> vec4f {
    let baked = vec4f(point.irradiance, 1.0) * point.baked_coverage;
    return reflection_probes(reflection_layers, linear_clamp,
                             Reflector(point.position, point.vertex_normal, point.normal, point.view,
                                       point.roughness, point.f0, baked));
}
#endif
