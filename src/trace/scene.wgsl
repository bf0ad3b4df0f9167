// What every part of the ray tracer reads.

// SceneRecord in traced_scene.cpp.
struct TracedScene {
    atlas_texels: vec4f,  // the size of one in uv: in the colour atlas, then in the other
    root: u32,
    sun_count: u32,  // the first of `lights`
    has_light_tree: u32,
    light_tree_is_halved: u32,  // see LightTree in light_tree.hpp
    sky_cells: u32,  // 0: the sky is even enough to need no sampling
    sky_scale: f32,  // turns texels into radiance
    background_scale: f32,
    nit: f32,  // a radiance of 1, in the unit of light
}

const PLACED_WITH_NORMALS = 1u;
const PLACED_MIRRORED = 2u;
const PLACED_BACKDROP = 4u;  // it is seen, but neither blocks nor gives light
const PLACED_UNSEEN = 8u;    // it gives light, but is not seen and blocks none

const NO_LAYER = 0xffffu;

// Placement in placement.hpp: one primitive in one place. The transforms are stored by rows.
struct TracedPlacement {
    to_scene: mat3x4f,
    from_scene: mat3x4f,
    to_lightmap: mat3x2f,
    lightmap_layers: u32,  // the front's and the back's, 16 bits each
    lightmap_scale: f32,
    material: u32,
    root: u32,  // of its own tree, if it is an instance
    flags: u32,
}

@group(0) @binding(16) var<uniform> scene: TracedScene;
@group(0) @binding(17) var<storage> placements: array<TracedPlacement>;

// An array that is kept in a texture, as storage buffers are few and small. See table.hpp.
fn table_row(table: texture_2d<u32>, index: u32) -> vec4u {
    return textureLoad(table, vec2u(index & 8191u, index >> 13u), 0);
}
