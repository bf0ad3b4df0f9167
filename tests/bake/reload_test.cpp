#include <sconce/bake.hpp>
#include <sconce/io.hpp>

#include <glm/ext/matrix_transform.hpp>

#include "render/stage.hpp"
#include "support/folder.hpp"

namespace sconce::test {
namespace {

TEST(Reload, ABakedFileRendersAsTheBakeDid) {
    // Double-sided cards on several pages, of which every other shows its back. Each has a lamp's light in its own way.
    Stage stage;
    Material card = matte({0.8f, 0.6f, 0.4f});
    card.double_sided = true;
    Node& cards = stage.add(quad(), card);
    for (int i = 0; i < 4; ++i) {
        const glm::mat4 place = glm::translate(glm::mat4{1}, {i % 2 - 0.5f, (i < 2 ? 0.5f : -0.5f), 0});
        cards.instances.push_back({glm::scale(glm::rotate(place, pi * float(i), {0, 1, 0}), glm::vec3{0.5f})});
    }
    stage.add(Light{.intensity = 300}, {.translation = {0.6, 0.4, 1}});
    const Image sky{{16, 8}, {20, 30, 50, 1}};

    Document document{stage};
    const BakeResult result = bake(context(), document.scene({.complete_vertices = false}),
                                   {.atlas = {.atlas = 32, .texels_per_metre = 20},
                                    .environment = {.image = &sky},
                                    .sun = Sun{{1, 0, 1}, 50},
                                    .lights = LightMode::baked,
                                    .light_scale = 2,
                                    .samples = 16,
                                    .directional = true,
                                    .probe_grid = false,
                                    .reflection_probes = false});
    ASSERT_GT(result.atlas.pages, 1);
    document.store_bake(result.scene, result.atlas.changes);
    const Folder folder;
    document.save(folder / "lit.glb");

    RendererOptions options = plain(32);
    options.environment = {};
    const Image before = shoot(result.scene, options);
    EXPECT_GT(extremes(before).second, 5 * extremes(before).first);
    EXPECT_LT(relative_error(shoot(load_scene(folder / "lit.glb"), options), before, 1), 0.015);
}

}  // namespace
}  // namespace sconce::test
