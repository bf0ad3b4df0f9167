// Shades solid surfaces where the prepass found them, and blended ones into a layer of their own.
#include "gpu/unfiltered.wgsl"
#include "render/direct_light.wgsl"
#include "render/indirect_light.wgsl"

#variant BLENDED

struct Shaded {
    radiance: vec3f,  // pre-exposed
    transmittance: vec3f,
}

struct Layer {
    @location(0) radiance: vec4f,  // premultiplied; alpha hides the blended surfaces behind
    @location(1) transmittance: vec4f,
}

// Widens highlights that would fall between pixels on curved surfaces.
// Tokuyoshi and Kaplanyan, "Improved Geometric Specular Antialiasing".
fn normal_variance(normal: vec3f) -> f32 {
    let dx = dpdx(normal);
    let dy = dpdy(normal);
    return min((dot(dx, dx) + dot(dy, dy)) / (2.0 * PI), 0.18);
}

fn shade(in: Varyings, point: SurfacePoint, variance: f32) -> Shaded {
    let surface = point.surface;
    var radiance = surface.base_color * frame.base_color_weight;
    var transmittance = vec3f(0.0);
    if is_unlit(in) {
        radiance += (surface.base_color * unlit_brightness(in, point) + surface.emissive) * frame.emissive_weight;
    } else {
        let brdf = make_brdf(surface, point.shading_normal, point.view, brdf_table, linear_clamp);
        let indirect = indirect_light(in, point, brdf);
        let direct = direct_light(in, point, brdf, variance, 1.0 - indirect.baked_share);
        radiance += mat2x3f(direct.diffuse, indirect.reflected.diffuse) * frame.diffuse_weights +
                    mat2x3f(direct.specular, indirect.reflected.specular) * frame.specular_weights +
                    surface.emissive * frame.emissive_weight + indirect.shares;
        transmittance = brdf.transmittance;
    }
    return Shaded(min(radiance * frame.pre_exposure, vec3f(HALF_MAX)), transmittance);
}

@vertex
fn place(vertex: Vertex) -> Varyings {
    return place_vertex(vertex);
}

#if !BLENDED
@fragment
fn solid(in: Varyings, @builtin(front_facing) counter_clockwise: bool) -> @location(0) vec4f {
    let point = surface_point(in, counter_clockwise);
    let variance = normal_variance(point.vertex_normal);
    // The holes in a decal have the depth of the wall behind them.
    if point.surface.opacity < SOLID_ALPHA {
        discard;
    }
    return vec4f(shade(in, point, variance).radiance, 1.0);
}
#else
@group(3) @binding(99) var solid_depth: texture_unfiltered;

// The layer can be smaller than the depth buffer, so the depth test is made here.
@fragment
fn blended(in: Varyings, @builtin(front_facing) counter_clockwise: bool) -> Layer {
    let point = surface_point(in, counter_clockwise);
    let variance = normal_variance(point.vertex_normal);
    let opacity = point.surface.opacity;

    // Compared at the centre of the input pixel, where the prepass measured it.
    let input_pixel = floor(in.pixel.xy * frame.transparent_stride);
    let to_center = (input_pixel + 0.5) / frame.transparent_stride - in.pixel.xy;
    let depth = in.pixel.z + dot(to_center, vec2f(dpdx(in.pixel.z), dpdy(in.pixel.z)));
    let hidden = depth < textureLoad(solid_depth, vec2u(input_pixel), 0).r;
    let already_drawn = opacity >= SOLID_ALPHA && material.transmission == 0.0;
    if hidden || already_drawn || opacity == 0.0 {
        discard;
    }
    let shaded = shade(in, point, variance);
    let transmittance = mix(vec3f(1.0), shaded.transmittance, opacity);
    return Layer(vec4f(shaded.radiance * opacity, 1.0 - luma(transmittance)), vec4f(transmittance, 1.0));
}
#endif
