// Denoising, filling and stitching, on whole bakes.
#include <sconce/bake.hpp>
#include <sconce/io.hpp>

#include <OpenImageDenoise/oidn.hpp>

#include <cstdlib>

#include "bake/rooms.hpp"

namespace sconce::test {
namespace {

BakeOptions baked_light(uint32_t atlas, uint32_t samples, bool denoise = true) {
    return {.atlas = {.atlas = atlas},
            .lights = LightMode::baked,
            .samples = samples,
            .denoise = denoise,
            .probe_grid = false,
            .reflection_probes = false};
}

Scene baked_under_sky(const Scene& scene, BakeOptions options) {
    options.environment.color = {{1, 1, 1}};
    return bake(context(), scene, options).scene;
}

Node& add_floor(Stage& stage, double half_side) {
    return stage.add(quad(), matte(), {.rotation = facing({0, 1, 0}), .scale = {half_side, half_side, 1}});
}

/// What the renderer shows of the floor, straight down from just above it, in a view `half_width` around `center`.
Image floor_around(const Scene& baked, glm::dvec3 center, float half_width) {
    const Transform eye{.translation = center + glm::dvec3{0, 0.02, 0}, .rotation = facing({0, 1, 0})};
    const SceneCamera lens{
        .orthographic = true, .half_extent = glm::vec2{half_width}, .near_plane = 0.01f, .far_plane = 1};
    return shoot(baked, plain(32), camera_at({eye.matrix(), lens}), {.view = "diffuse"});
}

TEST(Finisher, ABlockSunkIntoAFloorLeavesNoDarkFringe) {
    for (const bool denoise : {true, false}) {
        Stage stage;
        add_floor(stage, 1);
        // It glows as the sky does, so the floor has the same light everywhere.
        Material glow = glowing(glm::vec3{1});
        add_block(stage, {-0.33, -0.1, -0.41}, {0.29, 0.5, 0.37}, glow).settings.role = MeshRole::occluder;
        const Scene baked = baked_under_sky(stage, baked_light(32, 64, denoise));
        for (const double x : {-0.33 - 0.301, 0.29 + 0.301}) {
            EXPECT_GT(extremes(floor_around(baked, {x, 0, 0}, 0.3f)).first, 0.85f) << denoise;
        }
    }
}

TEST(Finisher, ASealedRoomOnABrightFloorStaysDark) {
    for (const double thickness : {0.002, 0.08, 0.3}) {
        Stage stage;
        add_floor(stage, 1.5);
        const glm::dvec3 inside{0.51, 0.51, 0.51};
        stage.add(room(), matte(), {.scale = inside}).settings.role = MeshRole::occluder;
        add_block(stage, -inside - thickness, inside + thickness).settings.role = MeshRole::occluder;
        const Scene baked = baked_under_sky(stage, baked_light(48, 16));
        const float outside = mean(floor_around(baked, {1.2, 0, 0}, 0.2f)).g;
        EXPECT_GT(outside, 0.7f);
        EXPECT_LT(extremes(floor_around(baked, {0, 0, 0}, 0.5f)).second, 0.001f * outside) << thickness;
    }
}

TEST(Finisher, EachInstanceHasItsOwnLight) {
    Stage stage;
    add_floor(stage, 0.5);
    stage.nodes.push_back(stage.nodes[0]);
    stage.nodes[1].transform.translation.x = 4;
    add_block(stage, {3, 0.1, -1}, {5, 0.2, 1}, matte(glm::vec3{0})).settings.role = MeshRole::occluder;
    const Scene baked = baked_under_sky(stage, baked_light(32, 16));
    EXPECT_EQ(baked.nodes[0].mesh, baked.nodes[1].mesh);
    EXPECT_GT(extremes(floor_around(baked, {0, 0, 0}, 0.49f)).first, 0.97f);
    EXPECT_LT(extremes(floor_around(baked, {4, 0, 0}, 0.49f)).second, 0.05f);
}

TEST(Finisher, MovingMeshesTakeNoRoomInTheAtlas) {
    Stage stage;
    add_floor(stage, 1);
    add_block(stage, {0, 1, 0}, {1, 2, 1});
    stage.animate(1, AnimatedProperty::translation, {0, 1, 0}, {0, 2, 0});
    EXPECT_TRUE(baked_under_sky(stage, baked_light(16, 1)).nodes[1].atlas.empty());
}

float linear(float distance) { return std::max(1 - distance, 0.0f); }
float spline(float distance) {
    return (std::pow(2 * linear(distance / 2), 3.0f) - 4 * std::pow(linear(distance), 3.0f)) / 6;
}

float read(const Image& page, glm::vec2 uv, float (*filter)(float)) {
    const glm::vec2 at = uv * float(page.size.width) - 0.5f;
    float sum = 0;
    for (int y = int(at.y) - 1; y <= int(at.y) + 2; ++y) {
        for (int x = int(at.x) - 1; x <= int(at.x) + 2; ++x) {
            sum += page.at(x, y).g * filter(std::abs(at.x - float(x))) * filter(std::abs(at.y - float(y)));
        }
    }
    return sum;
}

/// The largest relative difference between two charts along the edges that they share, or -1 if there are none.
float worst_seam(const Scene& baked, float (*filter)(float)) {
    struct Edge {
        glm::vec3 from, to;
        glm::vec2 from_uv, to_uv;
    };
    std::vector<Edge> edges;
    for (const Node& node : baked.nodes) {
        if (node.lightmaps.empty()) continue;
        const Primitive& primitive = baked.meshes[*node.mesh].primitives[0];
        const TextureSlot& slot = node.lightmaps[0]->texture;
        const auto uv = [&](uint32_t v) {
            return slot.transform * glm::vec3{primitive.texcoords[slot.texcoord][v], 1};
        };
        for (size_t i = 0; i < primitive.indices.size(); ++i) {
            const uint32_t from = primitive.indices[i], to = primitive.indices[i / 3 * 3 + (i + 1) % 3];
            edges.push_back({primitive.positions[from], primitive.positions[to], uv(from), uv(to)});
        }
    }
    float worst = -1;
    for (const Edge& a : edges) {
        for (const Edge& b : edges) {
            if (a.from != b.to || a.to != b.from || a.from_uv == b.to_uv) continue;
            for (int i = 1; i < 100; ++i) {
                const float first =
                    read(baked.lightmap_images[0], glm::mix(a.from_uv, a.to_uv, float(i) / 100), filter);
                const float second =
                    read(baked.lightmap_images[0], glm::mix(b.to_uv, b.from_uv, float(i) / 100), filter);
                worst = std::max(worst, 2 * std::abs(first - second) / (first + second));
            }
        }
    }
    return worst;
}

TEST(Finisher, SmoothCutsAgreeAndHardEdgesDoNot) {
    const auto bake_above_ground = [](const std::vector<Primitive>& parts) {
        Stage stage;
        for (const Primitive& part : parts)
            stage.add(part, matte()).settings.texel_scale = float(stage.nodes.size() + 1);
        add_block(stage, {-3, -1.5, -2}, {2, -1.2, 3}, matte(glm::vec3{0.2f})).settings.role = MeshRole::occluder;
        stage.add(Light{.intensity = 9}, {.translation = {2, 2.5, 3}});
        return baked_under_sky(stage, baked_light(64, 16));
    };
    Primitive first_half = tube(12), second_half = tube(12);
    first_half.indices.resize(36);
    second_half.indices.erase(second_half.indices.begin(), second_half.indices.begin() + 36);
    for (const Scene& baked : {bake_above_ground({tube(12)}), bake_above_ground({first_half, second_half})}) {
        for (const auto filter : {linear, spline}) EXPECT_NEAR(worst_seam(baked, filter), 0.005f, 0.005f);
    }
    Stage cube;
    add_block(cube, {}, {1, 1, 1});
    EXPECT_GT(worst_seam(bake_above_ground({cube.meshes[0].primitives[0]}), linear), 0.3f);
}

void denoise_with_oidn(Image& page) {
    oidn::DeviceRef device = oidn::newDevice(oidn::DeviceType::CPU);
    device.commit();
    oidn::FilterRef filter = device.newFilter("RTLightmap");
    for (const char* name : {"color", "output"}) {
        filter.setImage(name, page.pixels.data(), oidn::Format::Float3, page.size.width, page.size.height, 0,
                        sizeof(glm::vec4));
    }
    filter.commit();
    filter.execute();
    ASSERT_EQ(device.getError(), oidn::Error::None);
}

Image covered_texels(const Image& page) {
    Image texels;
    std::ranges::copy_if(page.pixels, std::back_inserter(texels.pixels), [](glm::vec4 texel) { return texel.a == 1; });
    texels.size = {uint32_t(texels.pixels.size()), 1};
    return texels;
}

// SCONCE_DENOISE_SCENE names a file to measure instead, at a size that takes minutes.
TEST(Finisher, DenoisesAsWellAsOpenImageDenoiseAndKeepsTheMean) {
    const char* file = std::getenv("SCONCE_DENOISE_SCENE");
    const Scene scene = file != nullptr ? load_scene(file) : sunlit_room();
    const auto page = [&](uint32_t samples, bool denoise) {
        return bake(context(), scene, baked_light(file != nullptr ? 512 : 80, samples, denoise))
            .scene.lightmap_images[0];
    };
    const Image reference = covered_texels(page(file != nullptr ? 4096 : 512, false));
    for (const uint32_t samples : {16, 64}) {
        Image peer = page(samples, false);
        const Image noisy = covered_texels(peer), ours = covered_texels(page(samples, true));
        denoise_with_oidn(peer);
        const double error = relative_error(ours, reference, 1);
        const double peer_error = relative_error(covered_texels(peer), reference, 1);
        std::printf("%u samples: error %.4f, Open Image Denoise %.4f, none %.4f; mean times %.4f\n", samples, error,
                    peer_error, relative_error(noisy, reference, 1), mean(ours).g / mean(noisy).g);
        EXPECT_LT(error, 1.25 * peer_error);
        EXPECT_NEAR(mean(ours).g / mean(noisy).g, 1, 0.015);
    }
}

}  // namespace
}  // namespace sconce::test
