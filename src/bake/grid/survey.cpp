#include "bake/grid/survey.hpp"

#include <glm/ext/matrix_transform.hpp>

#include "bake/shaders.hpp"

namespace sconce::baking {
namespace {

struct Params {
    glm::mat4 to_scene;
    glm::uvec3 points;
    uint32_t direction;
    uint32_t first_line;
    uint32_t end_line;
};

constexpr uint32_t group_size = 128;

}  // namespace

Survey::Survey(Context& context, const trace::TracedScene& traced, const ProbeGrid& grid)
    : context_(context),
      traced_(traced),
      points_(Lattice::points_of(grid)),
      to_scene_(glm::translate(glm::dmat4{1}, -traced.origin()) * Lattice::to_world(grid)),
      kernel_(context, "probe grid survey", shaders::grid_survey),
      buffer_(gpu::create_buffer(context, "a probe grid's lattice", points_.count() * sizeof(Sight),
                                 WGPUBufferUsage_Storage | WGPUBufferUsage_CopySrc)) {}

bool Survey::advance() {
    const uint32_t length = points_.size[direction_ / 2], lines = points_.count() / length;
    const uint32_t paths_a_line = 1 + length / 32;  // about as costly
    slicer_.run(context_, [&](WGPUCommandEncoder encoder, uint64_t paths) {
        const auto count = uint32_t(std::clamp<uint64_t>(paths / paths_a_line, 1, lines - next_line_));
        kernel_.dispatch(
            encoder, {.params = Params{to_scene_, points_.size, uint32_t(direction_), next_line_, next_line_ + count},
                      .bindings = {{"sights", buffer_}},
                      .more_bindings = traced_.bindings(),
                      .groups = {(count + group_size - 1) / group_size}});
        next_line_ += count;
        return uint64_t{count} * paths_a_line;
    });
    if (next_line_ < lines) return true;
    sights_[direction_++] = gpu::read<Sight>(context_, buffer_.get());
    next_line_ = 0;
    return direction_ < directions;
}

}  // namespace sconce::baking
