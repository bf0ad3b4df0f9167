// Clears one tile of the shadow atlas, as a pass can clear only all of it.
#include "shading/sampling.wgsl"

@vertex
fn place(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return far_triangle(index);
}
