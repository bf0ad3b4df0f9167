// What the host reads back. Resolved in graph.hpp.
struct Resolved {
    irradiance: vec3f,
    direction_and_flags: u32,
}

const RESOLVED_WALL = 0x1000000u;  // shifted by a slot: that link meets a wall or a buried texel
const RESOLVED_BURIED = 0x10000000u;
const RESOLVED_AMONG_BACKS = 0x40000000u;
const RESOLVED_ROOMY = 0x20000000u;  // it is in a space that can be looked into
