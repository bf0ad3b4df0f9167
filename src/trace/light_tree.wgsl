// Picks one of many lamps and emissive triangles, by about how much light it may give to a point.
// Conty Estevez and Kulla, "Importance Sampling of Many Lights with Adaptive Tree Splitting".
#include "trace/random.wgsl"
#include "trace/traversal.wgsl"

// LightNode in light_tree.hpp, which describes the fields. The root is the first; siblings are side by side.
@group(0) @binding(30) var light_tree: texture_2d<u32>;

// A link in the light tree is the index of a first child, the link of a pair of triangles, or a light with this flag.
const LINK_LAMP = 0x40000000u;

struct Branch {
    link: u32,
    chance: f32,
}

// The cosine of the angle a - b, or 1 if that is below 0.
fn narrowed(cos_a: f32, cos_b: f32) -> f32 {
    let sines = sqrt(saturate(1.0 - cos_a * cos_a) * saturate(1.0 - cos_b * cos_b));
    return select(cos_a * cos_b + sines, 1.0, cos_a > cos_b);
}

// Its chance is not yet normalized. `normal` is zero for a point that takes light from all round.
fn weigh_branch(index: u32, position: vec3f, normal: vec3f) -> Branch {
    let sphere = bitcast<vec4f>(table_row(light_tree, 3u * index));
    let cone = bitcast<vec4f>(table_row(light_tree, 3u * index + 1u));
    let rest = table_row(light_tree, 3u * index + 2u);
    let intensity = bitcast<f32>(rest.x);
    let cos_fade = bitcast<f32>(rest.y);

    let offset = sphere.xyz - position;
    let distance_squared = max(dot(offset, offset), 1e-20);
    let direction = offset * inverseSqrt(distance_squared);
    let size_squared = sphere.w * sphere.w;
    let cos_size = select(sqrt(saturate(1.0 - size_squared / distance_squared)), -1.0, size_squared > distance_squared);

    let along = -dot(cone.xyz, direction);
    let leaving = narrowed(narrowed(select(along, abs(along), rest.z != 0u), cone.w), cos_size);
    let arriving = select(narrowed(dot(normal, direction), cos_size), 1.0, all(normal == vec3f(0.0)));
    let share = saturate((leaving - cos_fade) / (1.0 - cos_fade)) * saturate(arriving);
    return Branch(rest.w, intensity * share / max(distance_squared, 0.25 * size_squared));
}

// Walks down to a leaf: by `trail` (turns from its lowest bit up, ending in a 1), or by chance if that is 0.
fn descend_light_tree(position: vec3f, normal: vec3f, trail: u32, random: ptr<function, f32>) -> Branch {
    var reached = Branch(table_row(light_tree, 2u).w, 1.0);
    for (var turns = trail; reached.link < LINK_LAMP && reached.chance > 0.0; turns >>= 1u) {
        let first = weigh_branch(reached.link, position, normal);
        let second = weigh_branch(reached.link + 1u, position, normal);
        var chances = vec2f(first.chance, second.chance);
        if reached.link == 1u && scene.light_tree_is_halved != 0u {
            chances = sign(chances);
        }
        chances /= max(chances.x + chances.y, 1e-36);
        let takes_second = select(*random >= chances.x, (turns & 1u) != 0u, trail != 0u);
        let chance = select(chances.x, chances.y, takes_second);
        *random = reuse(*random, select(0.0, chances.x, takes_second), max(chance, 1e-30));
        reached = Branch(select(first.link, second.link, takes_second), reached.chance * chance);
    }
    return reached;
}
