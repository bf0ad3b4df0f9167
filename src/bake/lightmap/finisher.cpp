#include "bake/lightmap/finisher.hpp"

#include "bake/shaders.hpp"
#include "gpu/commands.hpp"
#include "gpu/kernel.hpp"
#include "gpu/readback.hpp"

namespace sconce::baking {
namespace {

struct Resolved {
    glm::vec3 irradiance;
    glm::u8vec4 direction;
};

void grow_ring(Image& light, ByteImage* direction, float alpha) {
    const Image before = light;
    const int size = int(light.size.width);
    for (int y = 0; y < size; ++y) {
        for (int x = 0; x < size; ++x) {
            for (const glm::ivec2 step :
                 {glm::ivec2{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}}) {
                if (light.at(x, y).a > 0) break;
                const glm::ivec2 from{std::clamp(x + step.x, 0, size - 1), std::clamp(y + step.y, 0, size - 1)};
                if (before.at(from.x, from.y).a == 0) continue;
                light.at(x, y) = {glm::vec3{before.at(from.x, from.y)}, alpha};
                if (direction) direction->at(x, y) = direction->at(from.x, from.y);
            }
        }
    }
}

}  // namespace

class Finisher::Job {
public:
    LightmapImages images;
};

Finisher::Finisher(Context& context, const trace::TracedScene& scene, const AtlasTexels& atlas,
                   std::span<const TexelChunk> chunks, const FinishOptions& options, ParallelFor)
    : job_(std::make_unique<Job>()) {
    auto& [irradiance, directions] = job_->images;
    const Size size{atlas.layers.size, atlas.layers.size};
    irradiance.assign(atlas.layers.count, Image{size});
    if (options.directional) directions.assign(atlas.layers.count, ByteImage{size, {128, 128, 128, 255}});
    const Texel* texel = atlas.texels.data();
    for (const TexelChunk& chunk : chunks) {
        const gpu::Buffer resolved = gpu::create_buffer(context, "lightmap", chunk.count * sizeof(Resolved),
                                                        WGPUBufferUsage_Storage | WGPUBufferUsage_CopySrc);
        gpu::submit(context, [&](WGPUCommandEncoder encoder) {
            gpu::Kernel{context, "resolve lightmap", shaders::lightmap_resolve}.dispatch(
                encoder,
                {.bindings = {{"sums", chunk.sums}, {"resolved", resolved}}, .groups = {chunk.count / 128 + 1}});
        });
        for (const Resolved& value : gpu::read<Resolved>(context, resolved.get())) {
            irradiance[texel->layer].at(texel->x, texel->y) = {value.irradiance * scene.light_unit(),
                                                               value.direction.a > 0 ? 1 : 0};
            if (options.directional) directions[texel->layer].at(texel->x, texel->y) = value.direction;
            ++texel;
        }
    }
    for (size_t layer = 0; layer < irradiance.size(); ++layer) {
        for (uint32_t ring = 0; ring < options.padding; ++ring) {
            grow_ring(irradiance[layer], options.directional ? &directions[layer] : nullptr, ring == 0 ? 0.5f : 0.25f);
        }
    }
}

Finisher::~Finisher() = default;
bool Finisher::advance() { return !job_; }
float Finisher::progress() const { return job_ ? 1 : 0; }
LightmapImages Finisher::finish() && { return std::move(job_->images); }

}  // namespace sconce::baking
