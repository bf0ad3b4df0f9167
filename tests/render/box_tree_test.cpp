#include "render/box_tree.hpp"

#include <gtest/gtest.h>

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include <random>

namespace sconce::render {
namespace {

TEST(BoxTree, FindsWhatTestingEveryBoxFinds) {
    std::mt19937 random{5};
    std::uniform_real_distribution<float> coordinate{-10, 10};
    const auto point = [&] { return glm::vec3{coordinate(random), coordinate(random), coordinate(random)}; };
    BoxTree tree;
    for (uint32_t count = 0; count < 600; ++count) {
        tree.build();
        const Frustum frustum{glm::perspectiveRH_ZO(1.0f, 1.0f, 0.1f, 15.0f) *
                              glm::lookAt(point(), point(), {0, 1, 0})};
        std::vector<uint32_t> found, expected;
        tree.for_each_in(frustum, [&](const BoxTree::Item& item) { found.push_back(item.id); });
        for (const auto& [box, id] : tree.items) {
            if (frustum.may_see(box)) expected.push_back(id);
        }
        ASSERT_EQ(found, expected) << count;

        const glm::vec3 corner = point();
        tree.items.push_back({gpu_scene::Box{Bounds{corner, corner + glm::abs(point()) / 8.0f}}, count});
    }
}

}  // namespace
}  // namespace sconce::render
