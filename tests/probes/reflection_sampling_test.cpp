// Painted probes, as the renderer shows them.
#include <sconce/reflection_probe_set.hpp>

#include <glm/gtc/quaternion.hpp>

#include "render/stage.hpp"

namespace sconce::test {
namespace {

using glm::vec3;

/// A picture of `radiance(direction)`, laid out as the documentation says.
template <class Radiance>
Image panorama(const Radiance& radiance, uint32_t side = 64) {
    Image picture{{side, side}};
    for (uint32_t i = 0; i < side * side; ++i) {
        glm::vec2 p = (glm::vec2{i % side, i / side} + 0.5f) * 2.0f / float(side) - 1.0f;
        const float y = 1 - std::abs(p.x) - std::abs(p.y);
        if (y < 0) p = (1.0f - glm::abs(glm::vec2{p.y, p.x})) * glm::sign(p);
        picture.pixels[i] = {radiance(glm::normalize(vec3{p.x, y, p.y})), 1};
    }
    return picture;
}

vec3 coded(vec3 vector) { return 1.0f + 0.5f * vector; }

ReflectionProbe plain_probe(vec3 color, vec3 position = vec3{0}, float half_size = 2) {
    const ProbeBox box{vec3{-half_size}, vec3{half_size}};
    return {.position = position, .box = box, .influence = box, .picture = Image{{1, 1}, {color, 1}}};
}

/// A white metal under a magenta sky, with room for some probes.
class Showroom {
public:
    Showroom(const Primitive& shape, float roughness, std::vector<ReflectionProbe> probes, Context& gpu = context()) {
        scene_.add(shape, metal(roughness));
        scene_.reflection_probes = std::move(probes);
        RendererOptions options = plain(side);
        options.environment.color = {{1, 0, 1}};
        renderer_.emplace(gpu, scene_, options);
    }

    Image look(const Camera& camera = front_camera()) {
        renderer_->draw({.camera = camera});
        return renderer_->read_radiance();
    }
    void set(size_t index, const ReflectionProbe& probe) { renderer_->update_reflection_probe(index, probe); }

    static constexpr uint32_t side = 48;

private:
    Stage scene_;
    std::optional<Renderer> renderer_;
};

/// The worst difference from `expected(normal)` on a unit ball in `front_camera`'s view, away from its rim.
template <class Expected>
float worst_on_ball(const Image& image, const Expected& expected) {
    float worst = 0;
    for (uint32_t i = 0; i < image.pixels.size(); ++i) {
        const glm::vec2 p = front_position(i % image.size.width, i / image.size.width, image.size);
        if (glm::length(p) > 0.9f) continue;
        const vec3 normal{p, std::sqrt(1 - glm::dot(p, p))};
        worst = std::max(worst, glm::distance(vec3{image.pixels[i]}, expected(normal)));
    }
    return worst;
}

vec3 mirrored(vec3 normal) { return glm::reflect(vec3{0, 0, -1}, normal); }

ON_BOTH_DEVICES(ReflectionLayers);

// The ball shows every seam of the map. With BC6H, most mips have rows that are no multiple of 256 bytes.
TEST_P(ReflectionLayers, AMirrorShowsEachDirectionWithoutSeams) {
    ReflectionProbe probe = plain_probe({});
    probe.rotation = glm::angleAxis(2.0f, glm::normalize(vec3{1, 2, 3}));
    probe.box_projection = false;
    probe.picture = panorama([&](vec3 direction) { return coded(probe.rotation * direction); });
    const Image image = Showroom{sphere(), 0, {probe}, gpu}.look();
    EXPECT_LT(worst_on_ball(image, [](vec3 normal) { return coded(mirrored(normal)); }), 0.03f);
}

TEST(ReflectionSampling, TheRoughestLobeIsACosine) {
    ReflectionProbe probe = plain_probe({});
    probe.picture = panorama(coded);
    Showroom room{sphere(), 1, {probe}, context(false)};
    // A cosine lobe scales a linear function by 2/3.
    EXPECT_LT(worst_on_ball(room.look(), [](vec3 normal) { return coded(normal * (2.0f / 3)); }), 0.04f);

    // A small lamp keeps its energy: its radiance times its solid angle, times the cosine over pi.
    const vec3 lamp = glm::normalize(vec3{0.3f, -0.2f, 1});
    probe.picture =
        panorama([&](vec3 direction) { return vec3{glm::dot(direction, lamp) > 0.998f ? 250.0f : 0}; }, 304);
    room.set(0, probe);
    EXPECT_LT(worst_on_ball(room.look(), [&](vec3 normal) { return vec3{std::max(glm::dot(normal, lamp), 0.0f)}; }),
              0.1f);
}

TEST(ReflectionSampling, AMirrorShowsThePointOfTheWallThatItsRayMeets) {
    // Each texel holds the point of the box that it shows.
    const ProbeBox walls{{-2, -1.5f, -1}, {3, 1.5f, 2}};
    const auto exit = [&](vec3 from, vec3 direction) {
        const vec3 distances = glm::max((walls.min - from) / direction, (walls.max - from) / direction);
        return from + direction * std::min({distances.x, distances.y, distances.z});
    };
    const vec3 position{0.7f, -0.3f, 0.5f};
    const ProbeBox box{walls.min - position, walls.max - position};
    const Image picture = panorama([&](vec3 direction) { return coded(exit(position, direction) / 3.0f); }, 304);
    const Image image =
        Showroom{sphere(), 0, {{.position = position, .box = box, .influence = box, .picture = picture}}}.look();
    EXPECT_LT(worst_on_ball(image, [&](vec3 normal) { return coded(exit(normal, mirrored(normal)) / 3.0f); }), 0.03f);
}

TEST(ReflectionSampling, OverlappingProbesMixInAnyOrderAndPrioritiesHide) {
    const ReflectionProbe red = plain_probe({1, 0, 0}), green = plain_probe({0, 1, 0}, {0.5f, 0, 0});
    ReflectionProbe absent = red;
    absent.picture = {};
    Showroom room{quad(), 0, {red, absent, absent, absent}};
    const Image one = room.look();
    EXPECT_TRUE(is_near(mean(one), {1, 0, 0}, 0.01f));
    for (const size_t index : {1, 2, 3}) {
        room.set(index, red);
        EXPECT_LT(largest_difference(room.look(), one), 0.002f);
    }

    room.set(3, green);
    const Image green_last = room.look();
    EXPECT_GT(mean(green_last).g, 0.1f);
    EXPECT_NEAR(mean(green_last).r + mean(green_last).g, 1, 0.01f);
    room.set(0, green);
    room.set(3, red);
    EXPECT_LT(largest_difference(room.look(), green_last), 0.002f);

    ReflectionProbe black = plain_probe({});
    black.priority = 1;
    room.set(2, black);
    EXPECT_EQ(extremes(room.look()).second, 0);
}

TEST(ReflectionSampling, ABallCrossesBetweenRoomsSmoothlyAndSeesNoSky) {
    // The ball's middle is on the wall between the rooms, whose boxes just touch.
    std::vector probes{plain_probe({1, 0, 0}, {-4, 0, 0}, 4), plain_probe({0, 1, 0}, {4, 0, 0}, 4)};
    for (ReflectionProbe& probe : probes) probe.blend_distance = 0.6f;
    Showroom room{sphere(), 0, probes};
    for (const double shift : {0.0, 0.6, 0.95}) {
        for (size_t i = 0; i < 2; ++i) {
            ReflectionProbe moved = probes[i];
            moved.position.x += shift;
            room.set(i, moved);
        }
        const Image image = room.look();
        constexpr uint32_t row = Showroom::side / 2;
        for (uint32_t x = 2; x + 1 < Showroom::side; ++x) {
            EXPECT_EQ(image.at(x, row).b, 0) << x;
            EXPECT_LT(std::abs(image.at(x, row).g - image.at(x - 1, row).g), 0.3f) << x;
        }
        EXPECT_GT(image.at(1, row).r, 0.99f);
    }
}

TEST(ReflectionSampling, CoverageFadesOutsideABoxButEndsAtTheFarSideOfAWall) {
    ReflectionProbe probe = plain_probe({0, 1, 0}, {-2, 0, 1});
    probe.blend_distance = 0.8f;
    Showroom room{quad(), 0, {probe}};
    const auto green_at = [&](float x) { return room.look().at(uint32_t((x + 1) / 2 * Showroom::side), 0).g; };
    EXPECT_NEAR(green_at(0), 1, 0.01f);
    EXPECT_NEAR(green_at(0.6f), 0.5f, 0.15f);
    EXPECT_EQ(green_at(0.85f), 0);
    probe.position.z = -2.01;
    room.set(0, probe);
    EXPECT_EQ(green_at(-0.5f), 0);
}

TEST(ReflectionSampling, EachOfManyProbesLightsItsOwnRoom) {
    // The last 17 have pictures, and with two volumes each they need a second word of each mask.
    constexpr uint32_t first = max_reflection_probes - 17;
    std::vector<ReflectionProbe> probes;
    for (uint32_t i = 0; i < max_reflection_probes; ++i) {
        const glm::vec2 place = front_position(i % 8 * 6 + 3, i / 8 % 8 * 6 + 3, {Showroom::side, Showroom::side});
        ReflectionProbe& probe =
            probes.emplace_back(plain_probe({0, std::exp2(float(i % 17) - 8), 0}, {place, 0}, 0.03f));
        probe.influence = {vec3{-0.11f}, vec3{0.11f}};
        probe.blend_distance = 0.005f;
        if (i < first) probe.picture = {};
    }
    const Image image = Showroom{quad(), 0, probes}.look();
    for (uint32_t i = first; i < max_reflection_probes; ++i) {
        for (const uint32_t offset : {1, 3})
            EXPECT_NEAR(image.at(i % 8 * 6 + offset, i / 8 % 8 * 6 + 3).g / probes[i].picture.pixels[0].g, 1, 0.02f)
                << i;
    }
}

TEST(ReflectionSampling, ADarkCornerReflectsADarkRoom) {
    const auto brightness = [](float roughness, float irradiance) {
        Stage scene;
        Material material = metal(roughness);
        material.lightmap = Lightmap{.intensity = irradiance};
        scene.add(quad(), material);
        scene.lightmap_images = {Image{{4, 4}, glm::vec4{1}}};
        scene.reflection_probes = {plain_probe(vec3{2})};
        return center(shoot(scene, plain(8))).g;
    };
    EXPECT_NEAR(brightness(1, 0.1f * pi), 0.1f, 0.003f);
    EXPECT_NEAR(brightness(1, 8 * pi), 8, 0.2f);
    EXPECT_NEAR(brightness(0, 8 * pi), 2, 0.05f) << "a pool of light does not brighten a mirror";
    EXPECT_LT(brightness(0, 0.02f * pi), 0.2f);
}

TEST(ReflectionSampling, BadProbesAreRefusedByName) {
    const auto refusal_of = [](const std::vector<ReflectionProbe>& probes) {
        return refusal([&] { const ReflectionProbeSet set{context(), probes}; });
    };
    ReflectionProbe flat = plain_probe({}), oblong = flat;
    flat.box.max.y = flat.box.min.y;
    oblong.picture = Image{{2, 1}};
    EXPECT_EQ(refusal_of({plain_probe({}), flat}), "reflection probe 1: box must be finite, with min below max");
    EXPECT_EQ(refusal_of({oblong}), "reflection probe 0: picture must be square");
    EXPECT_EQ(refusal_of({plain_probe(vec3{NAN})}), "a reflection probe's picture has a pixel that is not finite");
    EXPECT_EQ(refusal_of(std::vector(257, plain_probe({}))),
              "there are 257 reflection probes, but a set takes 1 to 256");
}

}  // namespace
}  // namespace sconce::test
