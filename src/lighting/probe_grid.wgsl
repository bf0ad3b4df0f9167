// Probe grids as a diffuse source of the cascade. ProbeGridTextures makes what these functions take.
//
// A point costs one more fetch than in a plain grid. Its cell's planes tell which side of the walls it is on, and each
// side has a brick of 2x2x2 probes that were baked on that side, which the sampler blends.
#include "shading/harmonics.wgsl"

// As in probe_grid_textures.cpp.
const PROBE_GRID_ROW = 1020u;
const PROBE_GRID_SLABS = 7.0;

struct ProbeGrid {
    to_cells: mat3x4f,  // rows: cells = vec4f(position, 1) * to_cells
    size: vec3f,
    first_cell: u32,
    scale: f32,  // turns texels into lux
    lift: f32,   // how far points are moved off their surface, so that none is on a plane
    // Grids come finest first, in tiers of like spacing.
    ends_tier: u32,
}

fn probe_grid_texel(index: u32) -> vec2u {
    return vec2u(index % PROBE_GRID_ROW, index / PROBE_GRID_ROW);
}

// Irradiance from the seven slabs that follow `uvw` along z. Red, green and blue take two each, after the constants.
fn probe_grid_slabs(light: texture_3d<f32>, trilinear: sampler, uvw: vec3f, normal: vec3f) -> vec3f {
    const next = vec3f(0.0, 0.0, 1.0 / PROBE_GRID_SLABS);
    let at = harmonics_at(normal);
    let low = at[0] * mat3x4f(textureSampleLevel(light, trilinear, uvw + next, 0.0),
                              textureSampleLevel(light, trilinear, uvw + 3.0 * next, 0.0),
                              textureSampleLevel(light, trilinear, uvw + 5.0 * next, 0.0));
    let high = at[1] * mat3x4f(textureSampleLevel(light, trilinear, uvw + 2.0 * next, 0.0),
                               textureSampleLevel(light, trilinear, uvw + 4.0 * next, 0.0),
                               textureSampleLevel(light, trilinear, uvw + 6.0 * next, 0.0));
    return max(textureSampleLevel(light, trilinear, uvw, 0.0).rgb + low + high, vec3f(0.0));
}

// 1 inside, and 0 from the grid's faces on.
fn probe_grid_coverage(grid: ProbeGrid, place: vec3f) -> f32 {
    let inside = smoothstep(vec3f(0.0), vec3f(0.5), min(place, grid.size - place));
    return inside.x * inside.y * inside.z;
}

// Irradiance times coverage, and coverage. `face_normal` is that of the side being shaded; zero in mid-air.
fn probe_grid_sample(grid: ProbeGrid, cells: texture_2d<u32>, light: texture_3d<f32>, trilinear: sampler,
                     position: vec3f, face_normal: vec3f, normal: vec3f) -> vec4f {
    let place = vec4f(position + grid.lift * face_normal, 1.0) * grid.to_cells;
    let coverage = probe_grid_coverage(grid, place);
    if coverage <= 0.0 {
        return vec4f(0.0);
    }
    let corner = floor(place);
    let index = grid.first_cell + u32(corner.x + grid.size.x * (corner.y + grid.size.y * corner.z));
    let cell = textureLoad(cells, probe_grid_texel(index), 0);
    let within = place - corner;
    let planes = mat3x4f(unpack4x8snorm(cell.x), unpack4x8snorm(cell.y), unpack4x8snorm(cell.z));
    let sides = select(vec3u(0u), vec3u(1u, 2u, 4u), vec4f(within - 0.5, 1.0) * planes > vec3f(0.0));
    let brick = vec3f(vec2f(probe_grid_texel(cell.w + sides.x + sides.y + sides.z)), 0.0);
    let uvw = (2.0 * brick + 0.5 + within) / vec3f(textureDimensions(light));
    return vec4f(probe_grid_slabs(light, trilinear, uvw, normal) * grid.scale, 1.0) * coverage;
}

// Joins several grids. A finer tier hides a coarser one, and the grids of one tier are mixed.
struct ProbeGridBlend {
    result: vec4f,
    tier_sum: vec4f,
    tier_coverage: f32,
}

// Call it for each grid in order, starting from ProbeGridBlend(). After the last, `result` holds the answer.
fn probe_grid_blend(blend: ProbeGridBlend, grid: ProbeGrid, sampled: vec4f) -> ProbeGridBlend {
    let sum = blend.tier_sum + sampled;
    let coverage = max(blend.tier_coverage, sampled.a);
    if grid.ends_tier == 0u {
        return ProbeGridBlend(blend.result, sum, coverage);
    }
    let share = coverage / max(sum.a, 1e-20) * (1.0 - blend.result.a);
    return ProbeGridBlend(blend.result + sum * share, vec4f(0.0), 0.0);
}
