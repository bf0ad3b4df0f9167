// Incoherent rays with no shading: four cosine bounces from what each pixel sees.
#include "trace/contact.wgsl"
#include "trace/directions.wgsl"
#include "trace/random.wgsl"

struct Params {
    to_scene: mat4x4f,  // from clip space, where depth is reversed
    eye: vec3f,
    clearance: f32,
    size: vec2u,
}

struct Pixel {
    position: vec3f,
    rays: u32,
    normal: vec3f,  // zero for the sky
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read_write> pixels: array<Pixel>;

fn land(ray: Ray) -> Pixel {
    let contact = first_triangle(ray);
    let position = ray.origin + ray.direction * contact.distance + contact.normal * params.clearance;
    return Pixel(position, 0u, select(vec3f(0.0), contact.normal, contact.distance < FAR));
}

@compute @workgroup_size(8, 8)
fn primary(@builtin(global_invocation_id) id: vec3u) {
    let ndc = ((vec2f(id.xy) + 0.5) / vec2f(params.size) - 0.5) * vec2f(2.0, -2.0);
    let point = params.to_scene * vec4f(ndc, 1e-3, 1.0);
    pixels[id.y * params.size.x + id.x] = land(Ray(params.eye, normalize(point.xyz / point.w - params.eye), FAR));
}

@compute @workgroup_size(8, 8)
fn bounce(@builtin(global_invocation_id) id: vec3u) {
    let index = id.y * params.size.x + id.x;
    var pixel = pixels[index];
    var rays = 0u;
    for (; rays < 4u && any(pixel.normal != vec3f(0.0)); rays++) {
        let bits = hash(4u * index + rays);
        let random = vec2f(vec2u(bits & 0xffffu, bits >> 16u)) / 65536.0;
        pixel = land(Ray(pixel.position, sample_cosine(pixel.normal, random), FAR));
    }
    // Its last hit goes into the result, so that no compiler can leave that ray out.
    pixels[index].rays = rays | (u32(pixel.normal.x > 0.0) << 8u);
}
