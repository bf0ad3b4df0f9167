// Finds what a ray meets, in a two-level tree of boxes. Meshes that are used once are part of the top level.
#include "trace/scene.wgsl"

const FAR = 1e30;

// A link is the index of a node, unless it has these flags. As in wide_tree.hpp.
const LINK_LEAF = 0x80000000u;      // of a pair of triangles
const LINK_INSTANCE = 0xc0000000u;  // of a placement
const LINK_CLEAR = 0x20000000u;     // light may pass through the pair
const LINK_ONE_SIDED = 0x10000000u;
const LINK_SECOND = 0x08000000u;  // in a hit: the pair's second triangle
const LINK_INDEX = 0x07ffffffu;
const LEAVE_INSTANCE = 0xfffffffeu;
const NO_LINK = 0xffffffffu;

const STACK_SIZE = 96;

// WideNode in wide_tree.hpp. Each u32 holds one side of the four children's boxes, a byte for each: that side is at
// origin + scale * (1 + byte / 256).
struct Node {
    origin_and_low_x: vec4u,
    scale_and_low_y: vec4u,
    low_z_and_high: vec4u,
    links: vec4u,
}

// The triangles (a, b, c) and (a, c, d).
struct Pair {
    a: vec3f,
    ab: vec3f,
    ac: vec3f,
    ad: vec3f,
}

@group(0) @binding(18) var<storage> nodes: array<Node>;
@group(0) @binding(19) var<storage> pairs: array<mat3x4f>;

struct Ray {
    origin: vec3f,
    direction: vec3f,
    reach: f32,
}

// What a ray ignores, and when it may stop.
struct Query {
    passed: f32,        // clear surfaces up to this distance
    culled_links: u32,  // the backs of pairs with this flag
    any_solid: bool,    // any solid hit will do, as for a shadow
}

struct Hit {
    distance: f32,
    link: u32,       // NO_LINK: a miss
    weights: vec2f,  // of the triangle's second and third corners
    instance: u32,   // the placement, or NO_LINK at the top level
}

// A ray in the space of the tree that it is in.
struct Probe {
    origin: vec3f,
    direction: vec3f,
    inverse: vec3f,
    slack: f32,
}

// Private, so that it is zeroed once and not for every ray.
var<private> stack: array<u32, STACK_SIZE>;

fn load_pair(link: u32) -> Pair {
    let m = pairs[link & LINK_INDEX];
    return Pair(m[0].xyz, vec3f(m[0].w, m[1].xy), vec3f(m[1].zw, m[2].x), m[2].yzw);
}

fn make_probe(origin: vec3f, direction: vec3f) -> Probe {
    let size = dot(abs(direction), vec3f(1.0));
    let inverse = 1.0 / select(direction, vec3f(size * 1e-15), abs(direction) < vec3f(size * 1e-15));
    return Probe(origin, direction, inverse, size * 0x1p-23f);
}

// 1 + byte / 256. Setting a float's bits is cheaper than converting an integer.
fn spread_bytes(bytes: u32) -> vec4f {
    let shifted = vec4u(bytes << 15u, bytes << 7u, bytes >> 1u, bytes >> 9u);
    return bitcast<vec4f>((shifted & vec4u(0x7f8000u)) | vec4u(0x3f800000u));
}

// For the children that the ray meets, nearest first: their distances' bits, ending in their slots. Then NO_LINK.
fn sort_children(node: Node, probe: Probe, reach: f32) -> vec4u {
    let step = bitcast<vec3f>(node.scale_and_low_y.xyz) * probe.inverse;
    let start = (bitcast<vec3f>(node.origin_and_low_x.xyz) - probe.origin) * probe.inverse;
    let low = vec3u(node.origin_and_low_x.w, node.scale_and_low_y.w, node.low_z_and_high.x);
    let backwards = probe.inverse < vec3f(0.0);
    let near = select(low, node.low_z_and_high.yzw, backwards);
    let far = select(node.low_z_and_high.yzw, low, backwards);

    let enter = max(max(spread_bytes(near.x) * step.x + start.x, spread_bytes(near.y) * step.y + start.y),
                    max(spread_bytes(near.z) * step.z + start.z, vec4f(0.0)));
    let leave = min(min(spread_bytes(far.x) * step.x + start.x, spread_bytes(far.y) * step.y + start.y),
                    min(spread_bytes(far.z) * step.z + start.z, vec4f(reach)));
    let keys = select(vec4u(NO_LINK), (bitcast<vec4u>(enter) & vec4u(0x7ffffffcu)) | vec4u(0u, 1u, 2u, 3u),
                      enter <= leave * (1.0 + 0x1p-20f));

    let least = min(keys.xz, keys.yw);
    let most = max(keys.xz, keys.yw);
    let middle = vec2u(max(least.x, least.y), min(most.x, most.y));
    return vec4u(min(least.x, least.y), min(middle.x, middle.y), max(middle.x, middle.y), max(most.x, most.y));
}

fn link_at(links: vec4u, key: u32) -> u32 {
    let half = select(links.xy, links.zw, (key & 2u) != 0u);
    return select(half.x, half.y, (key & 1u) != 0u);
}

// Möller and Trumbore's test, on both triangles at once. Each is widened by its rounding error, so that no ray slips
// between neighbours. Returns whether it found a nearer hit.
fn test_pair(link: u32, probe: Probe, query: Query, hit: ptr<function, Hit>) -> bool {
    let pair = load_pair(link);
    let offset = probe.origin - pair.a;
    let normals = mat2x3f(cross(pair.ab, pair.ac), cross(pair.ac, pair.ad));
    let facing = -(probe.direction * normals);
    let inverse = 1.0 / select(facing, vec2f(1.0), facing == vec2f(0.0));
    let sides = cross(offset, probe.direction) * mat3x3f(pair.ab, pair.ac, pair.ad);
    let u = sides.yz * inverse;
    let v = -sides.xy * inverse;
    let size = dot(abs(pair.ab) + abs(pair.ac) + abs(pair.ad), vec3f(1.0));
    let slack = probe.slack * size * (dot(abs(offset), vec3f(1.0)) + size) * abs(inverse);

    // Of faces in one plane, the clear ones come first, each at a distance of its own; then one that faces the ray.
    let is_clear = (link & LINK_CLEAR) != 0u;
    let order = select(1.0, 1.0 - f32(32u + 2u * (link & 63u)) * 0x1p-23f, is_clear);
    let is_front = facing > vec2f(0.0);
    let distances = (offset * normals) * inverse * select(vec2f(order + 0x1p-20f), vec2f(order), is_front);
    let counts = is_front | ((facing < vec2f(0.0)) & vec2((link & query.culled_links) == 0u));
    let is_ahead = distances > vec2f(select(0.0, query.passed, is_clear));
    let found = select(vec2f(FAR), distances, counts & is_ahead & (min(min(u, v), 1.0 - u - v) >= -slack));

    let is_second = found.y < found.x;
    let distance = min(found.x, found.y);
    let is_nearer = distance < (*hit).distance;
    if is_nearer {
        (*hit).distance = distance;
        (*hit).link = link | select(0u, LINK_SECOND, is_second);
        (*hit).weights = select(vec2f(u.x, v.x), vec2f(u.y, v.y), is_second);
    }
    return is_nearer;
}

// Each turn of the one loop takes a node and then a leaf, so that rays which do different things seldom wait.
fn trace(ray: Ray, query: Query) -> Hit {
    var hit = Hit(ray.reach, NO_LINK, vec2f(0.0), NO_LINK);
    var probe = make_probe(ray.origin, ray.direction);
    var instance = NO_LINK;
    var link = scene.root;
    var top = 0u;
    stack[0] = NO_LINK;
    loop {
        if link < LINK_LEAF {
            let node = nodes[link];
            let keys = sort_children(node, probe, hit.distance);
            if keys.y != NO_LINK {
                if keys.z != NO_LINK {
                    if keys.w != NO_LINK {
                        top++;
                        stack[top] = link_at(node.links, keys.w);
                    }
                    top++;
                    stack[top] = link_at(node.links, keys.z);
                }
                top++;
                stack[top] = link_at(node.links, keys.y);
            }
            link = link_at(node.links, keys.x);
            if keys.x == NO_LINK {
                link = stack[top];
                top--;
            }
        }
        if (link & LINK_INSTANCE) == LINK_LEAF {
            if test_pair(link, probe, query, &hit) {
                hit.instance = instance;
                top = select(top, 0u, query.any_solid && (link & LINK_CLEAR) == 0u);
            }
            link = stack[top];
            top--;
        }
        if link >= LINK_INSTANCE {
            if link == NO_LINK {
                break;
            }
            if link == LEAVE_INSTANCE {
                probe = make_probe(ray.origin, ray.direction);
                instance = NO_LINK;
                link = stack[top];
                top--;
            } else {
                instance = link & LINK_INDEX;
                let rows = placements[instance].from_scene;
                probe = make_probe(vec4f(ray.origin, 1.0) * rows, vec4f(ray.direction, 0.0) * rows);
                top++;
                stack[top] = LEAVE_INSTANCE;
                link = placements[instance].root;
            }
        }
    }
    return hit;
}
