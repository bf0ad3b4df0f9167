// The renderer's two cascades.
#include "lighting/cascade.wgsl"
#include "lighting/environment.wgsl"
#include "render/light_bindings.wgsl"
#include "render/lit_point.wgsl"
#include "render/sources/lightmap.wgsl"
#include "render/sources/probe_grid.wgsl"
#include "render/sources/reflection_probes.wgsl"
#include "render/surface.wgsl"

// What the blend needs to know of a source.
struct Source {
    bit: u32,  // in `frame.shown_sources`
    color: vec3f,  // in the views of shares
    is_occluded: bool,
    holds_baked_lights: bool,
}

const ENVIRONMENT = Source(1u, vec3f(0.0, 0.0, 1.0), true, false);

// A cascade's answer so far.
struct Blend {
    visibility: f32,
    answer: vec4f,
    shown: vec3f,  // after occlusion, from the sources that the view shows
    shares: vec3f,
    baked_share: f32,
}

struct IndirectLight {
    reflected: Reflected,
    shares: vec3f,     // as the view shows them
    baked_share: f32,  // how much of the `baked` lights' direct light is in `reflected`
}

fn start_blend(visibility: f32) -> Blend {
    return Blend(visibility, vec4f(0.0), vec3f(0.0), vec3f(0.0), 0.0);
}

fn is_open(blend: Blend) -> bool {
    return blend.answer.a < 1.0;
}

fn blend_in(blend: ptr<function, Blend>, source: Source, answer: vec4f) {
    let added = answer * (1.0 - (*blend).answer.a);
    let weight = select(1.0, (*blend).visibility, source.is_occluded) * f32((frame.shown_sources & source.bit) != 0u);
    (*blend).answer += added;
    (*blend).shown += added.rgb * weight;
    (*blend).shares += added.a * source.color;
    (*blend).baked_share += select(0.0, added.a, source.holds_baked_lights);
}

// compose.cpp fills these two with a call of `blend_in` for each source.
fn ask_diffuse_sources(blend: ptr<function, Blend>, point: LitPoint) {}
fn ask_specular_sources(blend: ptr<function, Blend>, point: LitPoint) {}

fn lit_point(in: Varyings, point: SurfacePoint, reflection: vec3f) -> LitPoint {
    let position = frame.eye + in.from_eye;
    let screen_uv = (in.clip.xy / in.clip.w + frame.jitter) * vec2f(0.5, -0.5) + 0.5;
    let f0 = luma(mix(point.surface.dielectric_f0, point.surface.base_color, point.surface.metallic));
    return LitPoint(position, frame.origin + position, point.face_normal, point.vertex_normal, point.shading_normal,
                    point.view, reflection, point.surface.roughness, f0, screen_uv, in.lightmap, point.is_back,
                    vec3f(0.0), 0.0);
}

fn sky_irradiance(normal: vec3f) -> vec4f {
    return environment_diffuse(environment, linear_clamp, frame.environment_scale, normal);
}

fn reflected_sky(point: LitPoint) -> vec4f {
    let scale = frame.environment_scale;
    let sky = environment_specular(environment, linear_clamp, scale, point.reflection, point.roughness);
#if REFLECTION_PROBES
    // It is the outermost probe, and is normalised like the others: an alcove that they miss mirrors no open sky.
    let there = sky_irradiance(point.normal).rgb / PI;
    let normalised = normalise_reflection(sky.rgb, there, point.irradiance / PI, point.roughness);
    return vec4f(mix(sky.rgb, normalised, point.baked_coverage), 1.0);
#else
    return sky;
#endif
}

fn indirect_light(in: Varyings, point: SurfacePoint, brdf: Brdf) -> IndirectLight {
    var lit = lit_point(in, point, normalize(dominant_reflection(brdf)));

    var diffuse = start_blend(point.surface.occlusion);
    ask_diffuse_sources(&diffuse, lit);
    lit.baked_coverage = diffuse.answer.a;
    if is_open(diffuse) {
        blend_in(&diffuse, ENVIRONMENT, sky_irradiance(brdf.normal));
    }
    lit.irradiance = diffuse.answer.rgb;

    var specular = start_blend(specular_visibility(brdf, point.surface.occlusion));
    ask_specular_sources(&specular, lit);
    if is_open(specular) {
        blend_in(&specular, ENVIRONMENT, reflected_sky(lit));
    }
    return IndirectLight(reflect_indirect(brdf, diffuse.shown, specular.shown),
                         mat2x3f(diffuse.shares, specular.shares) * frame.share_weights, diffuse.baked_share);
}

// What multiplies an unlit material's colour: nothing but a lightmap, as KHR_lightmap has it.
fn unlit_brightness(in: Varyings, point: SurfacePoint) -> vec3f {
#if LIGHTMAP
    return lightmap_diffuse(lit_point(in, point, point.view)).rgb * (point.surface.occlusion / PI);
#else
    return vec3f(1.0);
#endif
}
