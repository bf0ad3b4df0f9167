// Adds samples to texels.
#include "bake/lightmap/groups.wgsl"
#include "trace/path.wgsl"

fn spread_bits(value: vec2u) -> vec2u {
    var x = (value | (value << vec2u(8u))) & vec2u(0x00ff00ffu);
    x = (x | (x << vec2u(4u))) & vec2u(0x0f0f0f0fu);
    x = (x | (x << vec2u(2u))) & vec2u(0x33333333u);
    return (x | (x << vec2u(1u))) & vec2u(0x55555555u);
}

// Neighbours take consecutive runs of one sequence, in Morton order. Together they are as evenly spread as each is
// alone, so the denoiser's averages settle sooner. Ahmed and Wonka, "Screen-Space Blue-Noise Diffusion of Monte Carlo
// Sampling Error via Hierarchical Ordering of Pixels".
fn texel_sampler(texel: Texel, sample: u32) -> Sampler {
    let spread = spread_bits(texel_xy(texel));
    let index = ((spread.x | (spread.y << 1u)) << params.block_bits) + sample - params.block_start;
    return start_sampler(hash(params.block_start) + texel_layer(texel), index);
}

fn receiver_at(texel: Texel, may_wander: bool, sample: u32) -> Receiver {
    var random = texel_sampler(texel, sample);
    let face_normal = unpack_direction(texel.face_normal);
    let normal = unpack_direction(texel.normal);
    // A disc of the texel's area smooths the edges of shadows.
    let wander = sample_disc(next_2d(&random)) * select(0.0, 0.56 * texel.width, may_wander);
    // The stored normal is a little off, so a step along its plane may sink.
    let position = texel.position + basis_around(face_normal) * vec3f(wander, 2e-4 * length(wander));
    let direction = sample_cosine(normal, next_2d(&random));
    return Receiver(position, face_normal, normal, direction, random);
}

fn add_sample(total: ptr<function, Sums>, receiver: Receiver, arrivals: Arrivals, width: f32) {
    let sampled = arrivals.sampled * max(dot(receiver.normal, arrivals.sampled_direction), 0.0);
    let baked = select(sampled, vec3f(0.0), arrivals.is_unbaked);
    let direct = baked + PI * arrivals.emitted;
    let gathered = PI * arrivals.gathered;
    (*total).direct += direct;
    (*total).direct_squares += luma(direct) * luma(direct);
    (*total).gathered += gathered;
    (*total).gathered_squares += luma(gathered) * luma(gathered);
    (*total).unbaked += sampled - baked;
    (*total).direction +=
        luma(baked) * arrivals.sampled_direction + luma(PI * arrivals.emitted + gathered) * receiver.direction;
    (*total).samples += 1.0;
    (*total).back_faces += f32(arrivals.is_back);
    (*total).nearest = min((*total).nearest, arrivals.distance);
    (*total).inverse_distances += 1.0 / max(arrivals.distance, 0.1 * width);
}

@compute @workgroup_size(GROUP_SIZE)
fn main(@builtin(workgroup_id) workgroup: vec3u, @builtin(local_invocation_index) thread: u32) {
    let index = texel_index(workgroup, thread);
    if index >= params.texel_count {
        return;
    }
    let texel = texels[index];
    var total = sums[index];
    let may_wander = (texel.layer_and_flags & TEXEL_WHOLE) != 0u && (total.hazards & HAZARD_CUT) == 0u;
    for (var i = 0u; i < params.sample_count; i++) {
        let receiver = receiver_at(texel, may_wander, params.first_sample + i);
        add_sample(&total, receiver, solve(receiver), texel.width);
    }
    sums[index] = total;
}

// The radiosity solver. Any other takes the place of the text from here on.
fn solve(receiver: Receiver) -> Arrivals {
    return gather(receiver, true);
}
