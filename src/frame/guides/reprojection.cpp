#include "frame/guides/reprojection.hpp"

#include <limits>

#include "frame/shaders.hpp"
#include "gpu/checks.hpp"

namespace sconce::frame {
namespace {

struct Params {  // as in dilate.wgsl
    glm::mat4 camera_change;
    DepthView depth;
    gpu::Rect motion_viewport;
    ClaimGrid grid;
    uint32_t stale_first;
    uint32_t stale_end;
    glm::vec2 jitter;
    glm::vec2 motion_scale;
    glm::vec2 motion_offset;
};
static_assert(sizeof(Params) == 160);

Size padded_to_blocks(Size size) { return {size.width + size.width % 2, size.height + size.height % 2}; }

void check(const GeometryInputs& inputs, Jitter jitter, Size max_input) {
    gpu::check_input("depth", inputs.depth);
    check_input_size(inputs.depth.size(), max_input);
    if (inputs.motion) gpu::check_input("motion", inputs.motion);
    constexpr float largest = std::numeric_limits<float>::max();
    for (const float scale : inputs.motion_scale) gpu::check_range("motion_scale", scale, -largest, largest);
    gpu::check_range("jitter.x, in pixels,", jitter.x, -0.5f, 0.5f);
    gpu::check_range("jitter.y, in pixels,", jitter.y, -0.5f, 0.5f);
}

const char* motion_variant(const GeometryInputs& inputs) {
    if (!inputs.motion) return "camera_only";
    return inputs.motion.size() == inputs.depth.size() ? "input_size" : "other_size";
}

}  // namespace

void check_input_size(Size size, Size max_input) {
    if (size.empty() || size.width > max_input.width || size.height > max_input.height) {
        throw Error{"the input is " + to_string(size) + ", but must be from 1x1 to max_input, " + to_string(max_input)};
    }
}

Reprojection::Reprojection(Context& context, Size max_input)
    : max_input_(max_input),
      dilate_(context, "guides/dilate", shaders::guides_dilate),
      motion_(gpu::create_texture(context, {"max_input", padded_to_blocks(max_input), WGPUTextureFormat_R32Uint})),
      claims_(gpu::create_buffer(context, "claims", 2 * sizeof(uint32_t) * blocks_covering(max_input).area(),
                                 WGPUBufferUsage_Storage)) {}

void Reprojection::encode(WGPUCommandEncoder encoder, const GeometryInputs& inputs, Jitter jitter) {
    check(inputs, jitter, max_input_);
    const Size size = inputs.depth.size();
    const ClaimGrid stale = frame_.grid;
    const auto second_grid = static_cast<uint32_t>(blocks_covering(max_input_).area());
    const Frame current{.size = size,
                        .jitter = jitter,
                        .projection = Projection{inputs.camera},
                        .grid = {blocks_covering(size), second_grid - stale.first},
                        .has_history = !is_cut_};
    const Frame& previous = is_cut_ ? current : frame_;

    const glm::vec2 jitter_change =
        as_vector(jitter) - as_vector(previous.jitter) * as_vector(size) / as_vector(previous.size);
    const Params params{
        .camera_change = current.projection.change_to(previous.projection),
        .depth = {inputs.depth, current.projection.to_nearness()},
        .motion_viewport = inputs.motion,
        .grid = current.grid,
        .stale_first = stale.first,
        .stale_end = stale.first + static_cast<uint32_t>(stale.cells.area()),
        .jitter = as_vector(jitter),
        .motion_scale = glm::vec2{inputs.motion_scale[0], inputs.motion_scale[1]} * as_vector(size),
        .motion_offset = inputs.motion_is_jittered ? jitter_change : glm::vec2{0},
    };
    dilate_.dispatch(encoder, {.variant = {{"MOTION", motion_variant(inputs)}},
                               .params = params,
                               .bindings = {{"depth", inputs.depth},
                                            {"host_motion", inputs.motion},
                                            {"motion", motion_},
                                            {"claims", claims()}},
                               .groups = gpu::groups_covering(current.grid.cells, {16, 8})});
    frame_ = current;
    is_cut_ = false;
}

}  // namespace sconce::frame
