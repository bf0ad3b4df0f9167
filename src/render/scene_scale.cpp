#include "render/scene_scale.hpp"

namespace sconce::render {

using gpu_scene::Box;

SceneScale::SceneScale(const gpu_scene::GpuScene& scene) {
    std::vector<Box> boxes;
    for (const gpu_scene::Batch& batch : scene.batches()) {
        if (!scene.casts_shadows(batch)) continue;
        for (uint32_t i = batch.first_placement; i < batch.end_placement; ++i) {
            if (scene.boxes()[i].radius() > 0) boxes.push_back(scene.boxes()[i]);
        }
    }
    if (boxes.empty()) boxes.emplace_back(Bounds{glm::dvec3{-1}, glm::dvec3{1}});
    std::ranges::sort(boxes, {}, &Box::radius);

    // A backdrop is one of the few largest things, and dwarfs all that is smaller put together.
    constexpr size_t max_backdrops = 4;
    constexpr float dwarfing_ratio = 8;
    size_t content_count = boxes.size();
    casters = content = boxes.front();
    for (size_t i = 1; i < boxes.size(); ++i) {
        const bool is_backdrop =
            boxes.size() - i <= max_backdrops && boxes[i].radius() > dwarfing_ratio * casters.radius();
        if (is_backdrop) content_count = std::min(content_count, i);
        casters = casters.joined(boxes[i]);
        if (i < content_count) content = casters;
    }
    detail_radius = boxes[content_count / 2].radius();
}

}  // namespace sconce::render
