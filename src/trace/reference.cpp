#include <sconce/reference.hpp>

#include <glm/gtc/type_ptr.hpp>

#include "gpu/kernel.hpp"
#include "trace/shaders.hpp"
#include "trace/slicer.hpp"
#include "trace/traced_scene.hpp"

namespace sconce {
namespace {

constexpr Size tile{8, 16};
constexpr uint32_t samples_per_pass = 2;
constexpr uint32_t most_band_pixels = 1 << 21;

// As in reference.wgsl.
struct Params {
    glm::mat3x4 to_origin;
    glm::mat3x4 to_direction;
    glm::vec3 forward;
    float near_plane;
    Size size;
    uint32_t top;
    uint32_t seed;
    uint32_t first_tile;
    uint32_t first_sample;
    uint32_t sample_count;
    float far_plane;
};
struct PixelSums {
    glm::vec4 emissive;
    glm::vec4 diffuse;
    glm::vec4 specular;
};

glm::dmat4 inverse_of(const Matrix& matrix, const std::string& name) {
    const glm::dmat4 forward = glm::make_mat4(matrix.values.data());
    if (!std::isnormal(glm::determinant(forward))) throw Error{"camera." + name + " must be finite and invertible"};
    return glm::inverse(forward);
}

/// Rays run from the plane of the eye, and are linear in ndc whatever the projection.
Params camera_params(const Camera& camera, glm::dvec3 origin) {
    glm::dmat4 to_scene = inverse_of(camera.view, "view");
    to_scene[3] -= glm::dvec4{origin, 0};
    const glm::dmat4 to_view = inverse_of(camera.projection, "projection");
    const auto point_at = [&](glm::dvec2 ndc, double depth) {
        const glm::dvec4 point = to_view * glm::dvec4{ndc, depth, 1};
        return glm::dvec3{point} / point.w;
    };
    Params params{.forward = -glm::normalize(glm::dvec3{to_scene[2]})};
    const std::array<glm::dvec2, 3> anchors{{{1, 0}, {0, 1}, {0, 0}}};
    for (int i = 2; i >= 0; --i) {
        const glm::dvec3 point = point_at(anchors[i], 0.25);
        const glm::dvec3 step = point_at(anchors[i], 0.75) - point;
        const glm::dvec3 direction = step / -step.z;
        params.to_origin[i] = to_scene * glm::dvec4{point + direction * point.z, 1};
        params.to_direction[i] = to_scene * glm::dvec4{direction, 0};
    }
    for (glm::mat3x4* map : {&params.to_origin, &params.to_direction}) {
        for (int i = 0; i < 2; ++i) (*map)[i] -= (*map)[2];
    }
    const auto distance_at = [&](double depth) {
        const glm::dvec4 point = to_view * glm::dvec4{0, 0, depth, 1};
        const bool is_infinite = std::abs(point.w) < 1e-12 * std::abs(point.z);
        return is_infinite ? 1e30f : float(-point.z / point.w * glm::length(glm::dvec3{to_scene[2]}));
    };
    params.near_plane = std::min(distance_at(0), distance_at(1));
    params.far_plane = std::max(distance_at(0), distance_at(1));
    return params;
}

ReferenceOptions checked(const ReferenceOptions& options) {
    constexpr uint32_t longest_side = 16384;
    if (options.size.empty() || std::max(options.size.width, options.size.height) > longest_side) {
        throw Error{"size is " + to_string(options.size) + ", but each side must be 1 to 16384 pixels"};
    }
    if (options.samples == 0) throw Error{"samples must be at least 1"};
    if (!std::isfinite(options.time_seconds)) throw Error{"time_seconds must be finite"};
    return options;
}

}  // namespace

struct ReferenceRenderer::State {
    /// Rows that fit one binding.
    struct Band {
        uint32_t top;
        uint32_t tiles;
        gpu::Buffer sums;
    };

    State(Context& context, const Scene& source, const ReferenceOptions& options)
        : context(context),
          scene(context, source, {options.environment, options.sun, options.time_seconds}, notices),
          kernel(context, "reference", shaders::reference),
          params(camera_params(options.camera, scene.origin())),
          samples(options.samples) {
        params.size = options.size;
        params.seed = options.seed;
        const uint32_t band_rows = most_band_pixels / options.size.width / tile.height * tile.height;
        for (uint32_t top = 0; top < options.size.height; top += band_rows) {
            const Size size{options.size.width, std::min(band_rows, options.size.height - top)};
            const gpu::Groups groups = gpu::groups_covering(size, tile);
            bands.push_back({top, groups.x * groups.y,
                             gpu::create_buffer(context, "reference", size.area() * sizeof(PixelSums),
                                                WGPUBufferUsage_Storage | WGPUBufferUsage_CopySrc)});
        }
    }

    uint64_t record(WGPUCommandEncoder encoder, uint64_t most_paths) {
        constexpr int most_dispatches = 256;
        const gpu::ComputePass pass{context, encoder, "reference"};
        uint64_t paths = 0;
        for (int i = 0; i < most_dispatches && paths < most_paths && params.first_sample < samples; ++i) {
            const Band& band = bands[next_band];
            params.top = band.top;
            params.sample_count = std::min(samples_per_pass, samples - params.first_sample);
            const uint64_t tile_paths = tile.area() * params.sample_count;
            const auto tiles = uint32_t(
                std::min<uint64_t>((most_paths - paths + tile_paths - 1) / tile_paths, band.tiles - params.first_tile));
            kernel.dispatch(encoder, {.params = params,
                                      .bindings = {{"band", band.sums.get()}},
                                      .more_bindings = scene.bindings(),
                                      .groups = {tiles}});
            paths += tiles * tile_paths;
            params.first_tile = (params.first_tile + tiles) % band.tiles;
            if (params.first_tile == 0) next_band = (next_band + 1) % bands.size();
            if (params.first_tile == 0 && next_band == 0) params.first_sample += params.sample_count;
        }
        return paths;
    }

    Context& context;
    std::vector<std::string> notices;
    trace::TracedScene scene;
    gpu::Kernel kernel;
    trace::Slicer slicer;
    Params params;
    uint32_t samples;
    std::vector<Band> bands;
    size_t next_band = 0;
};

ReferenceRenderer::ReferenceRenderer(Context& context, const Scene& scene, const ReferenceOptions& options)
    : state_(std::make_unique<State>(context, scene, checked(options))) {}
ReferenceRenderer::ReferenceRenderer(ReferenceRenderer&&) noexcept = default;
ReferenceRenderer& ReferenceRenderer::operator=(ReferenceRenderer&&) noexcept = default;
ReferenceRenderer::~ReferenceRenderer() = default;

bool ReferenceRenderer::advance() {
    state_->slicer.run(state_->context, std::bind_front(&State::record, state_.get()));
    return state_->params.first_sample < state_->samples;
}

float ReferenceRenderer::progress() const { return float(state_->params.first_sample) / float(state_->samples); }

const std::vector<std::string>& ReferenceRenderer::notices() const { return state_->notices; }

Image ReferenceRenderer::read(LightTerm term) const {
    const auto weight = [&](LightTerm part) { return term == LightTerm::all || term == part ? 1.0f : 0.0f; };
    Image image{state_->params.size};
    for (const State::Band& band : state_->bands) {
        std::ranges::transform(
            gpu::read<PixelSums>(state_->context, band.sums.get()), &image.at(0, band.top), [&](const PixelSums& sums) {
                const glm::vec3 sum = sums.emissive * weight(LightTerm::emissive) +
                                      sums.diffuse * weight(LightTerm::diffuse) +
                                      sums.specular * weight(LightTerm::specular);
                return glm::vec4{sum * (state_->scene.light_unit() / std::max(sums.emissive.a, 1.0f)), 1};
            });
    }
    return image;
}

Image render_reference(Context& context, const Scene& scene, const ReferenceOptions& options, LightTerm term) {
    ReferenceRenderer renderer{context, scene, options};
    while (renderer.advance()) {
    }
    return renderer.read(term);
}

}  // namespace sconce
