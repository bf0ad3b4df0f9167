// Before any light is gathered: moves texels out of walls and onto the smooth surface, and notes what is beside them.
// After "Baking artifact-free lightmaps on the GPU", by the author of Bakery.
#include "bake/lightmap/groups.wgsl"
#include "trace/contact.wgsl"

// In texel widths: as far as a bicubic filter reaches, and to the corner of a texel's own square.
const FILTER_REACH = 2.9;
const CORNER = 0.71;

// Whether the texel's surface goes on at `beyond`, in the open and not inside a solid.
fn is_open_ground(beyond: vec3f, direction: vec3f, normal: vec3f, width: f32) -> bool {
    var is_open = true;
    for (var i = 0; i < 2 && is_open; i++) {
        let contact = first_triangle(Ray(beyond, select(direction, -normal, i == 0), select(FAR, 0.5 * width, i == 0)));
        is_open = select(!contact.is_back, contact.distance < FAR, i == 0);
    }
    return is_open;
}

@compute @workgroup_size(GROUP_SIZE)
fn main(@builtin(workgroup_id) workgroup: vec3u, @builtin(local_invocation_index) thread: u32) {
    let index = texel_index(workgroup, thread);
    if index >= params.texel_count {
        return;
    }
    let texel = texels[index];
    let basis = basis_around(unpack_direction(texel.face_normal));
    let bulge = texel_bulge(texel);
    // Four rays meet any wall that crosses the square within this distance. Off its centre, more of it is to one side.
    let square_reach = select(2.0, 1.05, (texel.layer_and_flags & TEXEL_WHOLE) != 0u) * texel.width;
    var position = texel.position;
    var hazards = 0u;
    var exit = vec3f(0.0);  // the shortest way out through the back of a face
    var exit_depth = FAR;
    var exit_is_one_sided = false;
    var backs = 0u;
    var near_backs = 0u;

    // One ray up, then four along the surface.
    for (var i = select(1u, 0u, bulge > 0.0); i < 5u; i++) {
        let angle = (f32(i) + 0.04) * 0.5 * PI;
        let direction = select(basis * vec3f(cos(angle), sin(angle), 0.0), basis[2], i == 0u);
        let reach = select(FILTER_REACH * texel.width, 2.0 * bulge, i == 0u);
        let contact = first_triangle(Ray(position, direction, reach));
        if i == 0u {
            position += direction * min(bulge, 0.5 * contact.distance);
            continue;
        }
        if contact.distance < square_reach {
            let beyond = position + direction * (square_reach + 0.05 * texel.width);
            let is_split = is_open_ground(beyond, direction, basis[2], texel.width);
            hazards |= HAZARD_CUT | select(0u, HAZARD_SPLIT, is_split && !contact.is_back);
            near_backs |= u32(is_split && contact.is_back) << (i - 1u);
        }
        let depth = contact.distance * -dot(contact.normal, direction);
        backs |= u32(contact.is_back) << (i - 1u);
        if contact.is_back && depth < exit_depth {
            exit = direction * (contact.distance + 0.05 * texel.width);
            exit_depth = depth;
            exit_is_one_sided = contact.is_one_sided;
        }
    }

    // The back of a double-sided face may well be a room's wall. It is taken for a solid's only if that is thin.
    let is_between_backs = (backs & (backs >> 2u)) != 0u && (texel.layer_and_flags & TEXEL_BACK) == 0u;
    let is_in_solid = exit_is_one_sided || is_between_backs;
    let moves_out = is_in_solid && exit_depth < CORNER * texel.width;
    let leaves_ground_behind = select(near_backs, near_backs & (near_backs >> 2u), moves_out) != 0u;
    texels[index].position = position + select(vec3f(0.0), exit, moves_out);
    sums[index].nearest = FAR;
    sums[index].hazards = hazards | select(0u, HAZARD_SPLIT, leaves_ground_behind) |
                          select(0u, HAZARD_BEHIND_A_FACE, is_in_solid && !moves_out);
}
