#include <sconce/moments.hpp>

#include "frame/shaders.hpp"
#include "gpu/checks.hpp"
#include "gpu/kernel.hpp"

namespace sconce {
namespace {

struct ReduceParams {  // Params in reduce.wgsl
    gpu::Rect viewport;
    std::array<float, 3> channel_weights;
};
static_assert(sizeof(ReduceParams) == 32);

constexpr Size reduce_tile{16, 16};

Size in_blocks(Size size) {
    const gpu::Groups blocks = gpu::groups_covering(size, {Moments::block, Moments::block});
    return {blocks.x, blocks.y};
}

}  // namespace

struct Moments::State {
    gpu::Kernel reduce;
    gpu::Texture fine;
    gpu::Texture coarse;
    Size size;
};

Moments::Moments(Context& context, Size max_input)
    : state_(new State{{context, "moments", shaders::moments_reduce},
                       gpu::create_texture(context, {"max_input", max_input, WGPUTextureFormat_RG32Float}),
                       gpu::create_texture(context, {"moments", in_blocks(max_input), WGPUTextureFormat_RG32Float}),
                       max_input}) {}

Moments::~Moments() = default;
Moments::Moments(Moments&&) noexcept = default;
Moments& Moments::operator=(Moments&&) noexcept = default;

void Moments::encode(WGPUCommandEncoder encoder, const TextureRef& source, MomentsOf scalar) {
    gpu::check_input("source", source);
    gpu::check_distinct("source", source, state_->fine);
    gpu::check_distinct("source", source, state_->coarse);
    const Size size = source.size();
    const Size largest = TextureRef{state_->fine}.size();
    if (size.width > largest.width || size.height > largest.height) {
        throw Error{"source is " + to_string(size) + ", but must fit in max_input, " + to_string(largest)};
    }

    const ReduceParams params{
        source, scalar == MomentsOf::luma ? std::array{0.2126f, 0.7152f, 0.0722f} : std::array{0.25f, 0.5f, 0.25f}};
    state_->reduce.dispatch(encoder,
                            {.params = params,
                             .bindings = {{"source", source}, {"fine", state_->fine}, {"coarse", state_->coarse}},
                             .groups = gpu::groups_covering(size, reduce_tile)});
    state_->size = size;
}

TextureRef Moments::fine() const { return state_->fine.corner(state_->size); }

TextureRef Moments::coarse() const { return state_->coarse.corner(in_blocks(state_->size)); }

}  // namespace sconce
