// What happens to a path where one of its rays meets the sky or a surface.
#include "trace/light_cache.wgsl"
#include "trace/path/junction.wgsl"

@group(0) @binding(33) var light_cache: texture_2d_array<u32>;

const EXACT_BOUNCES = 4u;

fn meet_sky(path: ptr<function, Path>) {
    let direction = (*path).ray.direction;
    if (*path).density == FAR {
        collect_source(path, background_radiance(direction), 0.0);
    } else {
        collect_source(path, sky_radiance(direction), density_of_sky((*path).normal, direction));
    }
    (*path).throughput = vec3f(0.0);
}

fn cached_irradiance(face: Face, point: Interpolated, is_back: bool) -> vec4f {
    let layer = (placements[face.placement].lightmap_layers >> select(0u, 16u, is_back)) & 0xffffu;
    if layer == NO_LAYER {
        return vec4f(0.0);
    }
    let size = vec2f(textureDimensions(light_cache));
    let uv = placements[face.placement].to_lightmap * vec3f(point.lightmap_uv, 1.0);
    let cached = unpack_cached(textureLoad(light_cache, vec2u(clamp(uv * size, vec2f(0.0), size - 1.0)), layer, 0).xy);
    return vec4f(cached.rgb * placements[face.placement].lightmap_scale, cached.a);
}

fn meet_surface(path: ptr<function, Path>, ray: Ray, hit: Hit, is_shadow: bool, use_lightmaps: bool) -> Junction {
    var at: Junction;
    at.kind = PASSED_THROUGH;
    let face = face_of(hit);
    let point = interpolate(face, hit.weights);
    // Light that has been scattered once shows no trace of a normal map.
    let shows_detail = !is_shadow && (*path).sees_backdrops;
    let textured = textured_material(face, point, SURFACE_ROLES | (u32(shows_detail) << NORMAL));
    let surface = textured.surface;
    let flags = placements[face.placement].flags;
    if (flags & PLACED_BACKDROP) != 0u {
        if shows_detail {
            collect_source(path, surface.base_color * (surface.opacity * scene.nit), 0.0);
            (*path).throughput *= 1.0 - surface.opacity;
        }
        return at;
    }

    let is_back = dot(face.normal, ray.direction) > 0.0;
    let is_one_sided = (hit.link & LINK_ONE_SIDED) != 0u;
    let is_hidden = (is_back && is_one_sided) || ((flags & PLACED_UNSEEN) != 0u && (*path).density == FAR);
    if !is_shadow && !is_hidden && max_channel(surface.emissive) > 0.0 {
        collect_source(path, emission(surface, flags), density_of_emitter(ray, (*path).normal, hit, face));
    }

    var normal = smooth_normal(face, hit.weights);
    if shows_detail {
        normal = mapped_normal(face, point, normal, textured.normal_texel);
    }
    let side = select(1.0, -1.0, is_back);
    var brdf = make_brdf(surface, normal * side, -ray.direction, brdf_table, linear_clamp);
    let passing = mix(vec3f(1.0), brdf.transmittance, surface.opacity);
    if is_shadow {
        (*path).carried *= passing;
        return at;
    }

    let random = draw(path);
    let albedo = brdf.diffuse_albedo + brdf.specular_albedo;
    let passing_chance = luma(passing) / max(luma(passing + albedo * surface.opacity), 1e-20);
    if random.x < passing_chance {
        (*path).throughput *= passing / passing_chance;
        return at;
    }
    (*path).throughput *= surface.opacity / (1.0 - passing_chance);
    if (*path).bounces == 0u {
        (*path).arrivals.distance = hit.distance;
        (*path).arrivals.is_back = is_back;
        (*path).arrivals.is_one_sided = is_one_sided;
        (*path).first_albedo = albedo;
        (*path).first_normal = face.normal * side;
    }

    // Over many bounces, the uneven weights of a rough lobe multiply into sparks. Its shape no longer shows by then.
    let is_rough = surface.roughness > 0.6;
    if is_rough && (*path).bounces >= EXACT_BOUNCES {
        brdf.diffuse_albedo = albedo;
        brdf.specular_albedo = vec3f(0.0);
        brdf.multiple_scattering = vec3f(0.0);
    }

    // Irradiance cannot say what a shiny surface reflects, unless that is little beside its diffuse light.
    var cached = vec4f(0.0);
    if use_lightmaps && (is_rough || specular_share(brdf) < 0.5) {
        cached = cached_irradiance(face, point, is_back);
        let share = diffuse_share(path, Reflected(brdf.diffuse_albedo, brdf.specular_albedo));
        collect(path, (*path).throughput * albedo * cached.rgb / PI, share);
    }
    (*path).throughput *= f32(cached.a != CACHED_ALL);

    // Stepping back along the ray keeps a hit on the edge of a room inside it.
    let position = face.corner + face.edges * hit.weights + face.normal * (side * clearance(face)) -
                   ray.direction * (hit.distance * 0x1p-16f);
    let kind = select(select(AT_SURFACE, AT_LIGHTMAP, cached.a == CACHED_BAKED), NO_JUNCTION, cached.a == CACHED_ALL);
    return Junction(kind, brdf, position, face.normal * side, random.y);
}
