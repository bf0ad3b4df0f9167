#include "bake/reflections/placement.hpp"

#include "scene/parts.hpp"

namespace sconce::baking {

// Ground planes and sky domes would draw all of a survey's attention, so it first goes without them. But a bare room
// around one small thing looks like a dome, so a second survey leaves out only what is flat.
AutomaticPlacement::AutomaticPlacement(Context& context, const Scene& scene, const trace::TracedScene& traced)
    : context_{context}, scene_{scene}, traced_{traced} {
    const std::vector<Part> parts = parts_of(scene, rest_pose(scene));
    Bounds subject;
    for (const Part& part : without_backdrops(parts)) subject.add(part.bounds);
    if (subject.empty()) return;
    Bounds with_domes = subject;
    for (const Part& part : parts) {
        if (part.bounds.extent().y > 0.01 * part.span()) with_domes.add(part.bounds);
    }
    if (with_domes.extent() != subject.extent()) subjects_.push_back(with_domes);
    subjects_.push_back(subject);
}

std::optional<std::vector<PlacedProbe>> AutomaticPlacement::advance() {
    if (subjects_.empty()) return std::vector<PlacedProbe>{};
    if (!survey_) survey_.emplace(context_, scene_, traced_, subjects_.back());
    if (survey_->advance()) return std::nullopt;
    std::vector<PlacedProbe> probes = probes_for(*survey_, traced_.origin());
    survey_.reset();
    subjects_.pop_back();
    if (probes.empty()) return std::nullopt;
    return probes;
}

}  // namespace sconce::baking
