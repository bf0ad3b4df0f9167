#include "frame/floors.hpp"

#include <glm/vec2.hpp>

#include "gpu/readback.hpp"

namespace sconce::harness {
namespace {

constexpr uint32_t block = 8;  // as in `relative_error`
constexpr float most_roughness = 0.4f;
constexpr size_t fewest_blocks = 20;

/// The corners of the blocks that show nothing but glossy surfaces facing up.
std::vector<glm::uvec2> floor_blocks(Context& context, const RenderTargets& targets) {
    const Size size = targets.normal.size();
    const auto normals = gpu::read<std::array<uint16_t, 2>>(context, targets.normal);
    const auto materials = gpu::read<glm::u8vec4>(context, targets.material);
    const auto is_floor = [&](size_t pixel) {
        constexpr uint16_t nearly_up = 60000;  // in the octahedral map, +y is the middle of the last row
        return normals[pixel][1] > nearly_up && std::abs(normals[pixel][0] - 32767) < 65535 - nearly_up &&
               materials[pixel].r <= 255 * most_roughness;
    };
    std::vector<glm::uvec2> corners;
    for (uint32_t y = 0; y + block <= size.height; y += block) {
        for (uint32_t x = 0; x + block <= size.width; x += block) {
            uint32_t count = 0;
            for (uint32_t i = 0; i < block * block; ++i)
                count += is_floor((y + i / block) * size.width + x + i % block);
            // Joints between boards and tiles are rough.
            if (count >= block * block * 3 / 4) corners.emplace_back(x, y);
        }
    }
    return corners;
}

/// Those blocks, one below the other.
Image cut_out(const Image& image, const std::vector<glm::uvec2>& corners) {
    Image column{{block, block * uint32_t(corners.size())}};
    for (uint32_t i = 0; i < column.pixels.size(); ++i) {
        const glm::uvec2 corner = corners[i / (block * block)];
        column.pixels[i] = image.at(corner.x + i % block, corner.y + i / block % block);
    }
    return column;
}

}  // namespace

void score_floors(measure::Run& run, const std::string& name, Renderer& renderer, const std::function<Image()>& draw,
                  const Image& reference) {
    const std::vector<glm::uvec2> corners = floor_blocks(run.context(), renderer.targets());
    if (corners.size() < fewest_blocks) return;
    const auto error = [&](bool with_probes) {
        renderer.settings().features.reflection_probes = with_probes;
        renderer.reset_history();
        return 100 * relative_error(cut_out(draw(), corners), cut_out(reference, corners));
    };
    const double without = error(false);
    run.add({name + "/glossy-floor/environment", without, "%"});
    run.add({name + "/glossy-floor/probes", error(true), "%", without / 2});
}

}  // namespace sconce::harness
