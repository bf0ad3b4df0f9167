// What a ray meets, for shaders that need no light.
#include "trace/surface.wgsl"

struct Contact {
    distance: f32,  // FAR on a miss
    normal: vec3f,  // of the face, towards the ray
    is_back: bool,
    is_one_sided: bool,
}

fn contact_of(ray: Ray, hit: Hit) -> Contact {
    if hit.link == NO_LINK {
        return Contact(FAR, -ray.direction, false, false);
    }
    let normal = face_of(hit).normal;
    let is_back = dot(normal, ray.direction) > 0.0;
    return Contact(hit.distance, select(normal, -normal, is_back), is_back, (hit.link & LINK_ONE_SIDED) != 0u);
}

// Stops at glass and at the holes in a leaf, too.
fn first_triangle(ray: Ray) -> Contact {
    return contact_of(ray, trace(ray, Query()));
}

// The first surface that stops most of the light.
fn first_surface(ray: Ray) -> Contact {
    var query: Query;
    var hit: Hit;
    for (var layer = 0; layer < 32; layer++) {
        hit = trace(ray, query);
        if hit.link == NO_LINK || (hit.link & LINK_CLEAR) == 0u {
            break;
        }
        let face = face_of(hit);
        let surface = material_at(face, interpolate(face, hit.weights));
        let is_backdrop = (placements[face.placement].flags & PLACED_BACKDROP) != 0u;
        if !is_backdrop && surface.opacity * (1.0 - surface.transmission * (1.0 - surface.metallic)) >= 0.5 {
            break;
        }
        query.passed = hit.distance;
    }
    return contact_of(ray, hit);
}
