// The environment, and directions drawn from its bright parts.
#include "lighting/environment.wgsl"
#include "trace/random.wgsl"
#include "trace/scene.wgsl"

@group(0) @binding(26) var sky: texture_2d<f32>;
@group(0) @binding(27) var background: texture_2d<f32>;  // the same with its sun
@group(0) @binding(28) var around: sampler;
@group(0) @binding(29) var sky_table: texture_2d<u32>;  // SkyCell in sky_table.hpp

const SKY_GRID = vec2u(256u, 128u);

fn sky_radiance(direction: vec3f) -> vec3f {
    return textureSampleLevel(sky, around, panorama_uv(direction), 0.0).rgb * scene.sky_scale;
}

fn background_radiance(direction: vec3f) -> vec3f {
    return textureSampleLevel(background, around, panorama_uv(direction), 0.0).rgb * scene.background_scale;
}

// The chance of all earlier cells, the cell's own chance, and its density by solid angle.
fn sky_cell(index: u32) -> vec3f {
    return bitcast<vec3f>(table_row(sky_table, index).xyz);
}

fn sky_density(direction: vec3f) -> f32 {
    let cell = min(vec2u(panorama_uv(direction) * vec2f(SKY_GRID)), SKY_GRID - 1u);
    return sky_cell(cell.y * SKY_GRID.x + cell.x).z;
}

// A direction, and its density.
fn sample_sky(random: vec2f) -> vec4f {
    var index = 0u;
    for (var step = scene.sky_cells / 2u; step > 0u; step /= 2u) {
        index += select(0u, step, sky_cell(index + step).x <= random.x);
    }
    let cell = sky_cell(index);
    let row = f32(index / SKY_GRID.x);
    let heights = cos(vec2f(row, row + 1.0) * (PI / f32(SKY_GRID.y)));
    let height = mix(heights.x, heights.y, random.y);
    let column = f32(index % SKY_GRID.x) + reuse(random.x, cell.x, cell.y);
    let azimuth = 2.0 * PI * (column / f32(SKY_GRID.x) - 0.5);
    let level = sqrt(saturate(1.0 - height * height));
    return vec4f(level * sin(azimuth), height, -level * cos(azimuth), cell.z);
}
