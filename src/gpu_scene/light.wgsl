// Punctual lights, as KHR_lights_punctual defines them.

const LIGHT_DIRECTIONAL = 1u;
const LIGHT_IN_LIGHTMAP = 2u;  // lightmaps hold its direct light

// LightRecord in lights.hpp.
struct Light {
    position: vec3f,
    inverse_range: f32,  // 0: unlimited
    intensity: vec3f,    // lux if directional, else candela
    radius: f32,         // radians if directional, else metres
    axis: vec3f,         // where it shines
    flags: u32,
    cone_scale: f32,
    cone_offset: f32,
    first_shadow_view: u32,
    shadow_view_count: u32,
}

struct IncidentLight {
    direction: vec3f,    // towards the light
    illuminance: vec3f,  // on a surface that faces it
}

fn incident_light(light: Light, position: vec3f) -> IncidentLight {
    if (light.flags & LIGHT_DIRECTIONAL) != 0u {
        return IncidentLight(-light.axis, light.intensity);
    }
    let offset = light.position - position;
    let distance_squared = max(dot(offset, offset), 1e-20);
    let direction = offset * inverseSqrt(distance_squared);
    let reach = distance_squared * light.inverse_range * light.inverse_range;
    let cone = saturate(light.cone_offset - light.cone_scale * dot(light.axis, direction));
    return IncidentLight(direction, light.intensity * (saturate(1.0 - reach * reach) * cone * cone / distance_squared));
}
