// From radiance to display codes.
#include "gpu/unfiltered.wgsl"
#include "shading/color.wgsl"

// ToneMapping in render.hpp.
const NEUTRAL = 0u;
const AGX = 1u;
const ACES = 2u;

struct Params {
    size: vec2u,
    scale: f32,
    adapt: u32,  // whether `exposure` multiplies `scale`
    curve: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var radiance: texture_2d<f32>;
@group(0) @binding(2) var exposure: texture_unfiltered;
@group(0) @binding(3) var display: texture_storage_2d<rgba8unorm, write>;

// Khronos PBR Neutral: base colours come through unchanged, and only highlights are compressed and whitened.
fn neutral(color: vec3f) -> vec3f {
    const FRESNEL = 0.04;
    const KNEE = 0.8 - FRESNEL;
    const DESATURATION = 0.15;
    let darkest = min(color.r, min(color.g, color.b));
    let shifted = color - select(FRESNEL, darkest - darkest * darkest / (4.0 * FRESNEL), darkest < 2.0 * FRESNEL);
    let peak = max_channel(shifted);
    if peak <= KNEE {
        return shifted;
    }
    let compressed = 1.0 - (1.0 - KNEE) * (1.0 - KNEE) / (peak + 1.0 - 2.0 * KNEE);
    return mix(vec3f(compressed), shifted * (compressed / peak), 1.0 / (DESATURATION * (peak - compressed) + 1.0));
}

// Troy Sobotka's AgX, with Benjamin Wrensch's polynomial fit of its sigmoid.
fn agx(color: vec3f) -> vec3f {
    const INSET = mat3x3f(0.842479, 0.042328, 0.042376, 0.078434, 0.878469, 0.078434, 0.079224, 0.079166, 0.879143);
    const OUTSET = mat3x3f(1.196879, -0.052897, -0.052972, -0.098021, 1.151903, -0.098043,
                           -0.099030, -0.098961, 1.151074);
    // From 10 stops below middle grey to 6.5 above.
    let x = saturate((log2(max(INSET * color, vec3f(1e-10)) / 0.18) + 10.0) / 16.5);
    let sigmoid = (((((15.5 * x - 40.14) * x + 31.96) * x - 6.868) * x + 0.4298) * x + 0.1191) * x - 0.00232;
    return pow(max(OUTSET * sigmoid, vec3f(1e-10)), vec3f(2.2));
}

// Stephen Hill's fit of the ACES reference rendering and sRGB output transforms.
fn aces(color: vec3f) -> vec3f {
    const TO_RENDERING = mat3x3f(0.59719, 0.07600, 0.02840, 0.35458, 0.90834, 0.13383, 0.04823, 0.01566, 0.83777);
    const TO_DISPLAY = mat3x3f(1.60475, -0.10208, -0.00327, -0.53108, 1.10813, -0.07276, -0.07367, -0.00605, 1.07602);
    // The fit takes middle grey to 0.11; this keeps it about where the other curves put it.
    let v = TO_RENDERING * color / 0.7;
    return TO_DISPLAY * ((v * (v + 0.0245786) - 0.000090537) / (v * (0.983729 * v + 0.4329510) + 0.238081));
}

@compute @workgroup_size(16, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= params.size) {
        return;
    }
    let scale = params.scale * select(1.0, textureLoad(exposure, vec2u(0u), 0).r, params.adapt != 0u);
    var color = min(sanitize(textureLoad(radiance, id.xy, 0).rgb) * scale, vec3f(HALF_MAX));
    switch params.curve {
        case NEUTRAL: { color = neutral(color); }
        case AGX: { color = agx(color); }
        case ACES: { color = aces(color); }
        default: {}
    }
    textureStore(display, id.xy, vec4f(linear_to_srgb(saturate(color)), 1.0));
}
