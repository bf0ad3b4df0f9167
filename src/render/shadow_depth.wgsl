// Draws casters into one tile of the shadow atlas.
#include "render/material_bindings.wgsl"

struct Caster {
    @builtin(position) pixel: vec4f,
    @location(0) uvs: vec4f,
    @location(1) color: vec4f,
}

@vertex
fn place(vertex: Vertex) -> Caster {
    let position = transform_point(placements[vertex.placement].transform, vertex.position);
    return Caster(shadow_views[vertex.shadow_view].projection * vec4f(position, 1.0), vertex.uvs, vertex.color);
}

@fragment
fn cut_out(in: Caster) {
    // A tile is coarser than the screen, and its own mip would dissolve thin leaves.
    const MIP_BIAS = -2.0;
    let texel = sample_map(BASE_COLOR, base_color_map, base_color_sampler, in.uvs, MIP_BIAS);
    let cutoff = select(material.alpha_cutoff, 0.5, (material.flags & MATERIAL_BLENDED) != 0u);
    if material_alpha(material, texel, in.color) < cutoff {
        discard;
    }
}
