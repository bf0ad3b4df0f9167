#include "bake/lightmap/finisher.hpp"

#include <glm/common.hpp>

#include "bake/lightmap/finish/denoiser.hpp"
#include "bake/lightmap/finish/pages.hpp"
#include "bake/lightmap/finish/stitch.hpp"

namespace sconce::baking {

class Finisher::Job {
public:
    Job(Context& context, const trace::TracedScene& scene, const AtlasTexels& atlas, std::span<const TexelChunk> chunks,
        const FinishOptions& options, ParallelFor threads)
        : atlas_(atlas),
          options_(options),
          threads_(std::move(threads)),
          light_unit_(scene.light_unit()),
          graph_(atlas),
          denoiser_(std::in_place, context, scene, chunks, options) {}

    bool advance() {
        unwrapping::Scheduler{threads_}.run(task_, std::chrono::milliseconds{20});
        return !task_.done();
    }

    [[nodiscard]] float progress() const { return task_.done() ? 1 : 0.8f * (denoiser_ ? denoiser_->progress() : 1); }

    LightmapImages images;

private:
    Task run() {
        co_await graph_.build(threads_);
        if (!atlas_.texels.empty()) co_await denoiser_->run(graph_, texels_);
        denoiser_.reset();
        co_await fill_buried(graph_, texels_);
        co_await find_seams(graph_, texels_, threads_, seams_);
        if (options_.directional) co_await finish_directions();
        co_await finish_irradiance();
    }

    /// Pages of `value(texel)`, with their gutters.
    template <class Value>
    Task lay_out(std::vector<Image>& pages, Value value) {
        while (pages.size() < atlas_.layers.count) {
            pages.emplace_back(Size{atlas_.layers.size, atlas_.layers.size});
            co_await Pause{};
        }
        co_await for_each(threads_, texels_.size(), 16384, [&](size_t i) {
            const Texel& texel = atlas_.texels[i];
            pages[texel.layer].at(texel.x, texel.y) = {value(texels_[i]), 1};
        });
        for (Image& page : pages) co_await fill_gutters(page, options_.padding, threads_);
    }

    Task finish_directions() {
        std::vector<Image> pages;
        // From 1 to 2, as stitching goes by ratios.
        co_await lay_out(pages, [](const Resolved& texel) { return 1.0f + glm::vec3{texel.direction} / 255.0f; });
        co_await stitch(pages, seams_);
        for (Image& page : pages) {
            ByteImage& bytes = images.directions.emplace_back(page.size);
            co_await for_each(threads_, page.pixels.size(), 16384, [&](size_t i) {
                const glm::vec3 value = page.pixels[i].a > 0 ? glm::vec3{page.pixels[i]} - 1.0f : glm::vec3{0.5f};
                bytes.pixels[i] = {glm::clamp(value, 0.0f, 1.0f) * 255.0f + 0.5f, 255};
            });
            page = {};
        }
    }

    Task finish_irradiance() {
        co_await for_each(threads_, texels_.size(), 65536, [&](size_t i) { texels_[i].irradiance *= light_unit_; });
        co_await lay_out(images.irradiance, [](const Resolved& texel) { return texel.irradiance; });
        co_await stop_leaks(graph_, texels_, images.irradiance, options_.padding, threads_);
        co_await stitch(images.irradiance, seams_);
    }

    const AtlasTexels& atlas_;
    FinishOptions options_;
    ParallelFor threads_;
    float light_unit_;
    TexelGraph graph_;
    std::optional<Denoiser> denoiser_;
    std::vector<Resolved> texels_;
    std::vector<SeamPoint> seams_;
    Task task_ = run();
};

Finisher::Finisher(Context& context, const trace::TracedScene& scene, const AtlasTexels& atlas,
                   std::span<const TexelChunk> chunks, const FinishOptions& options, ParallelFor threads)
    : job_(std::make_unique<Job>(context, scene, atlas, chunks, options, std::move(threads))) {}

Finisher::~Finisher() = default;

bool Finisher::advance() { return job_->advance(); }

float Finisher::progress() const { return job_->progress(); }

LightmapImages Finisher::finish() && {
    while (advance()) {
    }
    return std::move(job_->images);
}

}  // namespace sconce::baking
