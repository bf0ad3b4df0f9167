#include "bake/lightmap/lightmap_stage.hpp"

#include "bake/lightmap/finisher.hpp"
#include "bake/lightmap/solver.hpp"
#include "bake/lightmap/surfaces.hpp"

namespace sconce::baking {
namespace {

/// Appends the pages and then, if there are any, their backs. Returns where the pages start.
template <class Page>
Index append_pages(std::vector<Page>& images, std::vector<Page> layers, const AtlasLayers& atlas) {
    const Index first = images.size();
    const size_t pages = atlas.back_of_page.size();
    std::move(layers.begin(), layers.begin() + pages, std::back_inserter(images));
    if (atlas.count == pages) return first;
    for (const std::optional<uint32_t>& back : atlas.back_of_page)
        images.push_back(back ? std::move(layers[*back]) : Page{});
    return first;
}

class LightmapStage final : public Stage {
public:
    LightmapStage(Context& context, const Scene& scene, trace::TracedScene& traced, const BakeOptions& options,
                  ParallelFor threads)
        : context_(context),
          traced_(traced),
          threads_(std::move(threads)),
          finish_options_{options.denoise, options.directional, scene.baked->lightmap_padding},
          lightmapped_(lightmapped_nodes(scene)),
          atlas_(rasterize_atlas(scene, rest_pose(scene), lightmapped_, traced.origin(), threads_)),
          solver_(context, traced, atlas_, options.solver, options.samples) {}

    bool advance() override {
        if (solver_.advance()) return true;
        if (atlas_.texels.empty()) return false;
        if (!finisher_) finisher_.emplace(context_, traced_, atlas_, solver_.chunks(), finish_options_, threads_);
        is_finished_ = !finisher_->advance();
        return !is_finished_;
    }

    [[nodiscard]] float progress() const override {
        constexpr float solver_share = 0.85f;
        return solver_share * solver_.progress() + (finisher_ ? (1 - solver_share) * finisher_->progress() : 0);
    }

    void store(Scene& scene) override {
        if (solver_.paths() == 0) return;
        LightmapImages images = is_finished_ ? std::move(*finisher_).finish() : preview();
        const Index first_page = append_pages(scene.lightmap_images, std::move(images.irradiance), atlas_.layers);
        std::optional<Index> first_direction;
        if (finish_options_.directional) {
            first_direction = append_pages(scene.images, std::move(images.directions), atlas_.layers);
        }
        for (Index i = 0; i < scene.nodes.size(); ++i) {
            if (lightmapped_[i] && scene.nodes[i].mesh) bind(scene, scene.nodes[i], first_page, first_direction);
        }
    }

private:
    [[nodiscard]] LightmapImages preview() const {
        return Finisher{context_, traced_, atlas_, solver_.chunks(), finish_options_, threads_}.finish();
    }

    void bind(const Scene& scene, Node& node, Index first_page, std::optional<Index> first_direction) const {
        const std::vector<Primitive>& primitives = scene.meshes[*node.mesh].primitives;
        const Index pages = atlas_.layers.back_of_page.size();
        for (Index k = 0; k < node.atlas.size(); ++k) {
            if (!node.atlas[k] || trace::is_backdrop(scene, node, k)) continue;
            const AtlasRegion& region = node.atlas[k]->regions.front();
            Lightmap lightmap{.texture = {first_page + region.page,
                                          {.mipmaps = std::nullopt, .wrap_u = Wrap::clamp, .wrap_v = Wrap::clamp},
                                          node.atlas[k]->texcoord},
                              .follows_atlas = !node.instances.empty()};
            if (!lightmap.follows_atlas) {
                lightmap.texture.transform = {{region.scale.x, 0}, {0, region.scale.y}, region.offset};
            }
            if (first_direction) {
                lightmap.direction = lightmap.texture;
                lightmap.direction->image = *first_direction + region.page;
            }
            if (scene.materials[primitives[k].material].double_sided && atlas_.layers.back_of_page[region.page]) {
                lightmap.back_image = lightmap.texture.image + pages;
                if (first_direction) lightmap.back_direction_image = lightmap.direction->image + pages;
            }
            node.lightmaps.resize(primitives.size());
            node.lightmaps[k] = lightmap;
        }
    }

    Context& context_;
    const trace::TracedScene& traced_;
    ParallelFor threads_;
    FinishOptions finish_options_;
    std::vector<bool> lightmapped_;
    AtlasTexels atlas_;
    Solver solver_;
    std::optional<Finisher> finisher_;
    bool is_finished_ = false;
};

}  // namespace

std::unique_ptr<Stage> lightmap_stage(Context& context, const Scene& scene, trace::TracedScene& traced,
                                      const BakeOptions& options, const ParallelFor& threads) {
    return std::make_unique<LightmapStage>(context, scene, traced, options, threads);
}

}  // namespace sconce::baking
