#include <sconce/guides.hpp>

#include "frame/guides/reprojection.hpp"
#include "frame/shaders.hpp"
#include "gpu/checks.hpp"

namespace sconce {
namespace {

struct Params {  // as in publish.wgsl
    frame::DepthView depth;
    glm::vec4 distance_numerator;
    glm::vec4 distance_denominator;
    frame::ClaimGrid grid;
    glm::vec2 jitter;
    uint32_t has_history;
};
static_assert(sizeof(Params) == 96);

}  // namespace

struct TemporalGuides::State {
    frame::Reprojection reprojection;
    gpu::Kernel publish;
    gpu::Kernel merge;
    gpu::Texture motion_and_disocclusion;
    gpu::Texture depth;
    gpu::Texture reactive;
};

TemporalGuides::TemporalGuides(Context& context, Size max_input)
    : state_(new State{
          .reprojection{context, max_input},
          .publish{context, "guides/publish", shaders::guides_publish},
          .merge{context, "guides/merge-reactive", shaders::guides_merge_reactive},
          .motion_and_disocclusion = gpu::create_texture(context, {"motion", max_input, WGPUTextureFormat_RGBA16Float}),
          .depth = gpu::create_texture(context, {"dilated depth", max_input, WGPUTextureFormat_R32Float}),
          .reactive = gpu::create_texture(context, {"reactive", max_input, WGPUTextureFormat_R32Float}),
      }) {}
TemporalGuides::~TemporalGuides() = default;
TemporalGuides::TemporalGuides(TemporalGuides&&) noexcept = default;
TemporalGuides& TemporalGuides::operator=(TemporalGuides&&) noexcept = default;

void TemporalGuides::encode(WGPUCommandEncoder encoder, const GeometryInputs& inputs, Jitter jitter) {
    frame::Reprojection& reprojection = state_->reprojection;
    reprojection.encode(encoder, inputs, jitter);
    const frame::Reprojection::Frame& frame = reprojection.frame();
    const Params params{
        .depth = {inputs.depth, frame.projection.to_nearness()},
        .distance_numerator = frame.projection.distance_numerator(),
        .distance_denominator = frame.projection.distance_denominator(),
        .grid = frame.grid,
        .jitter = frame::as_vector(jitter),
        .has_history = frame.has_history,
    };
    state_->publish.dispatch(encoder, {.params = params,
                                       .bindings = {{"depth", inputs.depth},
                                                    {"motion", reprojection.motion()},
                                                    {"claims", reprojection.claims()},
                                                    {"motion_and_disocclusion", state_->motion_and_disocclusion},
                                                    {"distances", state_->depth},
                                                    {"reactive", state_->reactive}},
                                       .groups = gpu::groups_covering(frame.grid.cells, {16, 8})});
}

void TemporalGuides::merge_reactive(WGPUCommandEncoder encoder, const TextureRef& mask) {
    const Size size = reprojection().frame().size;
    if (size.empty()) throw Error{"merge_reactive must follow encode"};
    gpu::check_input("mask", mask, size);
    gpu::check_distinct("mask", mask, reactive());
    state_->merge.dispatch(encoder, {.params = gpu::Rect{mask},
                                     .bindings = {{"mask", mask}, {"reactive", state_->reactive}},
                                     .groups = gpu::groups_covering(size, {16, 8})});
}

void TemporalGuides::reset_history() { state_->reprojection.reset_history(); }

TextureRef TemporalGuides::motion_and_disocclusion() const {
    return state_->motion_and_disocclusion.corner(reprojection().frame().size);
}
TextureRef TemporalGuides::depth() const { return state_->depth.corner(reprojection().frame().size); }
TextureRef TemporalGuides::reactive() const { return state_->reactive.corner(reprojection().frame().size); }

size_t TemporalGuides::memory_bytes() const {
    return reprojection().memory_bytes() + gpu::memory_bytes(state_->motion_and_disocclusion) +
           gpu::memory_bytes(state_->depth) + gpu::memory_bytes(state_->reactive);
}

const frame::Reprojection& TemporalGuides::reprojection() const { return state_->reprojection; }

}  // namespace sconce
