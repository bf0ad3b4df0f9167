// The tree and its traversal, with Embree as the oracle.
#include <embree4/rtcore.h>

#include <sconce/io.hpp>

#include <glm/gtc/matrix_transform.hpp>

#include <random>

#include "gpu/kernel.hpp"
#include "render/stage.hpp"
#include "support/data.hpp"
#include "tests/shaders.hpp"
#include "trace/traced_scene.hpp"

namespace sconce::test {
namespace {

struct TestRay {
    glm::dvec3 origin;
    glm::vec3 direction;
};

/// The front's normal, and the distance.
using Contact = glm::vec4;
constexpr float miss = 1e30f;

std::vector<Contact> cast(const Scene& scene, const std::vector<TestRay>& rays) {
    std::vector<std::string> notices;
    const trace::TracedScene traced{context(), scene, {.environment = {.color = {{0, 0, 0}}}}, notices};
    std::vector<glm::mat2x4> records;
    records.reserve(rays.size());
    for (const TestRay& ray : rays)
        records.emplace_back(glm::vec4{ray.origin - traced.origin(), 0}, glm::vec4{ray.direction, 0});
    const gpu::Buffer input = gpu::create_storage(context(), "rays", records);
    const gpu::Buffer output = gpu::create_buffer(context(), "contacts", rays.size() * sizeof(Contact),
                                                  WGPUBufferUsage_Storage | WGPUBufferUsage_CopySrc);
    gpu::submit(context(), [&](WGPUCommandEncoder encoder) {
        gpu::Kernel{context(), "cast", shaders::trace_cast}.dispatch(
            encoder, {.bindings = {{"rays", input.get()}, {"contacts", output.get()}},
                      .more_bindings = traced.bindings(),
                      .groups = {uint32_t(rays.size() + 63) / 64}});
    });
    return gpu::read<Contact>(context(), output.get());
}

/// Each primitive in each place is an Embree instance.
std::vector<Contact> cast_with_embree(const Scene& scene, const std::vector<TestRay>& rays) {
    RTCDevice device = rtcNewDevice("threads=1");
    RTCScene world = rtcNewScene(device);
    const auto attach = [](RTCScene target, RTCGeometry geometry) {
        rtcCommitGeometry(geometry);
        rtcAttachGeometry(target, geometry);
        rtcReleaseGeometry(geometry);
    };
    std::vector<glm::mat4> places;
    const Pose pose = rest_pose(scene);
    for (size_t i = 0; i < scene.nodes.size(); ++i) {
        const Node& node = scene.nodes[i];
        if (!node.mesh) continue;
        RTCScene mesh = rtcNewScene(device);
        rtcSetSceneFlags(mesh, RTC_SCENE_FLAG_ROBUST);
        for (const Primitive& primitive : scene.meshes[*node.mesh].primitives) {
            RTCGeometry triangles = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
            std::ranges::copy(primitive.positions, static_cast<glm::vec3*>(rtcSetNewGeometryBuffer(
                                                       triangles, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, 12,
                                                       primitive.positions.size())));
            rtcSetSharedGeometryBuffer(triangles, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, primitive.indices.data(),
                                       0, 12, primitive.indices.size() / 3);
            attach(mesh, triangles);
        }
        rtcCommitScene(mesh);
        for (const Instance& instance : node.instances.empty() ? std::vector<Instance>(1) : node.instances) {
            RTCGeometry placed = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_INSTANCE);
            rtcSetGeometryInstancedScene(placed, mesh);
            places.push_back(glm::mat4{pose.world[i]} * instance.transform);
            rtcSetGeometryTransform(placed, 0, RTC_FORMAT_FLOAT4X4_COLUMN_MAJOR, &places.back());
            attach(world, placed);
        }
        rtcReleaseScene(mesh);
    }
    rtcCommitScene(world);

    std::vector<Contact> contacts;
    for (const auto& [origin, direction] : rays) {
        RTCRayHit query{.ray = {float(origin.x), float(origin.y), float(origin.z), 0, direction.x, direction.y,
                                direction.z, 0, miss, ~0u},
                        .hit = {.geomID = RTC_INVALID_GEOMETRY_ID}};
        rtcIntersect1(world, &query);
        Contact& contact = contacts.emplace_back(0, 0, 0, miss);
        if (query.hit.geomID == RTC_INVALID_GEOMETRY_ID) continue;
        const glm::mat3 to_normal = glm::transpose(glm::inverse(glm::mat3{places[query.hit.instID[0]]}));
        contact = {glm::normalize(to_normal * glm::vec3{query.hit.Ng_x, query.hit.Ng_y, query.hit.Ng_z}),
                   query.ray.tfar};
    }
    rtcReleaseScene(world);
    rtcReleaseDevice(device);
    return contacts;
}

struct Dice {
    float next() { return std::uniform_real_distribution<float>{-1, 1}(engine); }
    glm::vec3 point() { return {next(), next(), next()}; }
    std::mt19937 engine{1};
};

/// The share of random rays on which the two disagree. Some run along an axis.
double disagreement(const Scene& scene, bool compares_normals = true) {
    const Bounds box = bounds(scene, rest_pose(scene));
    Dice dice;
    std::vector<TestRay> rays(20'000);
    for (size_t i = 0; i < rays.size(); ++i) {
        rays[i] = {box.center() + 0.45 * box.extent() * glm::dvec3{dice.point()}, dice.point()};
        if (i % 10 == 0) rays[i].direction[i % 3] = 0;
        if (i % 20 == 0) rays[i].direction[(i + 1) % 3] = 0;
        rays[i].direction = glm::normalize(rays[i].direction);
    }
    const std::vector<Contact> found = cast(scene, rays);
    const std::vector<Contact> expected = cast_with_embree(scene, rays);
    size_t hits = 0;
    size_t wrong = 0;
    for (size_t i = 0; i < rays.size(); ++i) {
        hits += expected[i].w < miss;
        const bool faces_wrong =
            compares_normals && expected[i].w < miss && glm::dot(glm::vec3{found[i]}, glm::vec3{expected[i]}) < 0.99f;
        wrong += faces_wrong || std::abs(found[i].w - expected[i].w) > 1e-4 * glm::length(box.extent());
    }
    EXPECT_GT(hits, rays.size() / 10);
    return double(wrong) / double(rays.size());
}

TEST(Hits, AgreeWithEmbreeOnASoupOfAllSizes) {
    Dice dice;
    Primitive soup;
    for (uint32_t i = 0; i < 3 * 4000; ++i) {
        const float size = std::exp2(-float(i / 3 % 9));
        soup.positions.push_back(i % 3 == 0 ? 4.0f * dice.point() : soup.positions.back() + size * dice.point());
        soup.indices.push_back(i);
    }
    soup.indices.insert(soup.indices.end(), {0, 0, 1, 5, 5, 5});
    Stage stage;
    stage.add(soup, matte());
    stage.add(sphere(), matte(), {.scale = {-3, 1, 2}});
    EXPECT_LT(disagreement(stage), 2e-4);
}

TEST(Hits, AgreeWithEmbreeOnStretchedAndMirroredInstances) {
    Dice dice;
    Stage stage;
    stage.add(room(), matte(), {.scale = glm::dvec3{12}});
    Node& balls = stage.add(sphere(16), matte());
    for (int i = 0; i < 2000; ++i) {  // more than are ever copied into the top level
        const glm::mat4 turned =
            glm::rotate(glm::translate(glm::mat4{1}, 10.0f * dice.point()), 3 * dice.next(), dice.point());
        balls.instances.push_back({glm::scale(turned, {i % 2 == 0 ? 0.3f : -0.3f, 0.6f, 0.9f})});
    }
    EXPECT_LT(disagreement(stage), 1e-3);
}

TEST(Hits, AgreeWithEmbreeOnSponza) {
    SKIP_WITHOUT_DATA();
    Scene sponza = Document{data_path("scenes/sponza/sponza.gltf")}.scene({.images = false});
    std::ranges::fill(sponza.materials, matte());
    EXPECT_LT(disagreement(sponza, false), 2e-4);
}

TEST(Hits, NoRaySlipsThroughAnEdgeOrACornerAtAnyScaleOrPlace) {
    for (const double scale : {0.01, 1.0, 100.0}) {
        const Transform place{{1e5, 20, -3e4}, facing({1, 2, 3}), glm::dvec3{scale}};
        const Primitive ball = sphere(24);
        Stage stage;
        stage.add(ball, matte(), place);
        Dice dice;
        std::vector<TestRay> rays;
        for (size_t i = 0; i < 4 * ball.indices.size(); ++i) {
            const auto corner = [&](size_t k) { return ball.positions[ball.indices[k % ball.indices.size()]]; };
            const glm::vec3 from = 0.5f * dice.point();
            const glm::vec3 to = glm::mix(corner(i), corner(i / 3 * 3), i % 2 == 0 ? 0 : std::abs(dice.next()));
            rays.push_back(
                {place.matrix() * glm::dvec4{from, 1}, place.rotation * glm::dvec3{glm::normalize(to - from)}});
        }
        EXPECT_EQ(std::ranges::count(cast(stage, rays), miss, &Contact::w), 0) << scale;
    }
}

TEST(Hits, TrianglesAtEveryDistanceFromOnePointStillFitTheStack) {
    Primitive fan;
    for (uint32_t i = 0; i < 3 * 600; ++i) {
        const uint32_t triangle = i / 3;
        const float size = std::pow(0.95f, float(triangle));
        fan.positions.push_back(size * glm::vec3{i % 3 == 1 ? 2 : -1, i % 3 == 2 ? 2 : -1, 1});
        fan.indices.push_back(i);
    }
    Stage stage;
    stage.add(fan, matte());
    EXPECT_LT(disagreement(stage), 1e-3);
}

TEST(Hits, AnEmptySceneIsAllMisses) { EXPECT_EQ(cast({}, {{{0, 0, 0}, {0, 0, 1}}})[0].w, miss); }

}  // namespace
}  // namespace sconce::test
