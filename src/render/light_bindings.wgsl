// The light that the forward pass samples: group 2. Group 3 holds the cascade's sources.
#include "gpu_scene/light.wgsl"

@group(2) @binding(0) var<storage> lights: array<Light>;
@group(2) @binding(1) var<storage> light_slabs: array<u32>;
@group(2) @binding(2) var shadow_atlas: texture_depth_2d;
@group(2) @binding(3) var shadow_sampler: sampler_comparison;
@group(2) @binding(4) var brdf_table: texture_2d<f32>;
@group(2) @binding(5) var environment: texture_cube<f32>;
@group(2) @binding(6) var linear_clamp: sampler;
