#include "bake/reflections/reflection_stage.hpp"

#include "bake/reflections/capture.hpp"

namespace sconce::baking {
namespace {

bool is_black(const Image& picture) {
    return std::ranges::all_of(picture.pixels, [](const glm::vec4& pixel) { return luminance(pixel) == 0; });
}

class ReflectionStage final : public Stage {
public:
    ReflectionStage(Context& context, const Scene& scene, std::vector<PlacedProbe> requested,
                    const trace::TracedScene& traced)
        : placed_{std::move(requested)}, capture_{context, traced} {
        if (placed_.empty()) placement_.emplace(context, scene, traced);
        start_next();
    }

    bool advance() override {
        if (placement_) {
            auto placed = placement_->advance();
            if (!placed) return true;
            placed_ = std::move(*placed);
            placement_.reset();
            return start_next();
        }
        if (next_ == placed_.size()) return false;
        std::optional<Image> picture = capture_.advance();
        if (!picture) return true;
        if (const auto& [probe, may_be_buried] = placed_[next_++]; !may_be_buried || !is_black(*picture))
            captured_.emplace_back(probe).picture = std::move(*picture);
        return start_next();
    }

    [[nodiscard]] float progress() const override {
        if (placement_) return 0;
        return next_ == placed_.size() ? 1 : (float(next_) + capture_.progress()) / float(placed_.size());
    }

    void store(Scene& scene) override { scene.reflection_probes = captured_; }

private:
    /// Returns whether there is one.
    bool start_next() {
        if (next_ == placed_.size()) return false;
        capture_.start(placed_[next_].probe, placed_.size() <= 8 ? 4 : 2);
        return true;
    }

    std::optional<AutomaticPlacement> placement_;
    std::vector<PlacedProbe> placed_;
    size_t next_ = 0;
    ReflectionCapture capture_;
    std::vector<ReflectionProbe> captured_;
};

}  // namespace

std::unique_ptr<Stage> reflection_stage(Context& context, const Scene& scene, std::vector<PlacedProbe> requested,
                                        trace::TracedScene& traced) {
    traced.cache_lightmaps(scene);
    return std::make_unique<ReflectionStage>(context, scene, std::move(requested), traced);
}

}  // namespace sconce::baking
