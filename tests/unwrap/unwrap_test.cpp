#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "audit.hpp"
#include "shapes.hpp"

#include <glm/ext/matrix_transform.hpp>

#include <numbers>
#include <random>

namespace sconce::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr float pi = std::numbers::pi_v<float>;

struct Checked : Audit {
    Atlas atlas;
};

Checked checked(const std::vector<UnwrapMesh>& meshes, const UnwrapOptions& options = {.atlas = 256}) {
    Atlas atlas = unwrap(meshes, options);
    const Audit result = audit(meshes, atlas, options.padding.value_or(2));
    EXPECT_EQ(result.fault, "");
    return {result, std::move(atlas)};
}

void one_thread_backwards(size_t count, const std::function<void(size_t)>& body) {
    while (count > 0) body(--count);
}

TEST(Audit, NoticesEachKindOfFault) {
    const Shape box = cube();
    const std::vector meshes{box.mesh({{}, {}})};
    const Atlas atlas = unwrap(meshes, {.atlas = 64});
    const auto fault_after = [&](auto change) {
        Atlas changed = atlas;
        change(changed.meshes[0][0]);
        return audit(meshes, changed).fault;
    };
    EXPECT_EQ(audit(meshes, atlas).fault, "");
    EXPECT_EQ(audit(meshes, atlas, 3).fault, "two charts are too near");
    EXPECT_EQ(fault_after([](auto& piece) { piece.regions[1] = piece.regions[0]; }), "two triangles overlap");
    EXPECT_EQ(fault_after([](auto& piece) { piece.regions[1].offset += 1; }), "a triangle is off its page");
    EXPECT_EQ(fault_after([](auto& piece) { piece.indices.resize(3); }), "the triangles have changed");
    EXPECT_EQ(fault_after([](auto& piece) { std::swap(piece.coordinates[0], piece.coordinates[1]); }),
              "a triangle is flipped");
}

TEST(Unwrap, ASquareFillsThePage) {
    Shape square;
    square.add_quad({0, 0, 0}, {2, 0, 0}, {0, 2, 0});
    const Checked result = checked({square.mesh()});
    EXPECT_EQ(result.atlas.charts, 1);
    EXPECT_NEAR(result.atlas.texels_per_metre, (256 - 2 * 2) / 2.0, 1.5);
    EXPECT_NEAR(result.atlas.utilization, result.utilization, 1e-4);
    EXPECT_GT(result.utilization, 0.95);
}

TEST(Unwrap, CutsClosedSurfacesOpen) {
    for (const Shape& shape : {icosphere(6), torus(128)}) {
        const Checked result = checked({shape.mesh()}, {});
        EXPECT_EQ(result.collapsed, 0);
        EXPECT_EQ(result.charts, result.atlas.charts);
        EXPECT_LE(result.charts, 12);
        EXPECT_LT(result.stretch, 1.05);
        EXPECT_GT(result.utilization, 0.55);
    }
}

TEST(Unwrap, BumpyGroundStaysInOnePiece) {
    const Shape ground =
        grid(80, 80, [](float u, float v) { return glm::vec3{u, v, 0.03f * std::sin(20 * u) * std::sin(17 * v)}; });
    const glm::dmat4 tilt = glm::rotate(glm::dmat4{1}, 0.8, {1, 1, 0});
    const Checked result = checked({ground.mesh({{tilt}})});
    EXPECT_EQ(result.charts, 1);
    EXPECT_LT(result.stretch, 1.02);
}

TEST(Unwrap, UnrollsATubeInOnePiece) {
    const Shape tube = grid(24, 4, [](float u, float v) {
        return glm::vec3{std::cos(2 * pi * std::fmod(u, 1.0f)), std::sin(2 * pi * std::fmod(u, 1.0f)), 3 * v};
    });
    const Checked result = checked({tube.mesh()}, {.texels_per_metre = 30});
    EXPECT_EQ(result.charts, 1);
    EXPECT_NEAR(result.stretch, 1, 1e-3);
}

TEST(Unwrap, ABevelCountsAsACrease) {
    const glm::vec2 profile[] = {{-1, 0}, {-0.01f, 0}, {0, 0.01f}, {0, 1}};
    const Shape corner = grid(3, 1, [&](float u, float v) { return glm::vec3{profile[std::lround(3 * u)], v}; });
    EXPECT_EQ(checked({corner.mesh()}, {.texels_per_metre = 30}).charts, 2);
}

TEST(Unwrap, DegenerateFacesLeaveTheRealOnesAlone) {
    const Shape clean = cube();
    Shape dirty = clean;
    dirty.add_triangle({0, 0, 0}, {0.5f, 0, 0}, {1, 0, 0});
    dirty.indices.insert(dirty.indices.end(), {0, 0, 1, 5, 5, 5});
    const Checked result = checked({dirty.mesh()});
    EXPECT_EQ(result.collapsed, 3);

    const UnwrappedPiece& piece = result.atlas.meshes[0][0];
    const UnwrappedPiece expected = checked({clean.mesh()}).atlas.meshes[0][0];
    for (size_t i = 0; i < clean.indices.size(); ++i) {
        EXPECT_EQ(piece.coordinates[piece.indices[i]], expected.coordinates[expected.indices[i]]);
    }
    const auto corner_of_vertex_5 = std::ranges::find(clean.indices, 5) - clean.indices.begin();
    EXPECT_EQ(piece.coordinates[piece.indices.back()], piece.coordinates[piece.indices[corner_of_vertex_5]]);
}

TEST(Unwrap, NothingToUnwrapGivesAnEmptyAtlas) {
    Shape line;
    line.add_triangle({0, 0, 0}, {1, 1, 1}, {2, 2, 2});
    const Shape box = cube();
    EXPECT_EQ(checked({}).atlas.charts, 0);
    EXPECT_EQ(checked({Shape{}.mesh(), line.mesh(), line.mesh({{}, {}}), box.mesh({{scaled({0, 0, 0})}})}).atlas.charts,
              0);
    EXPECT_TRUE(unwrap({box.mesh({})}).meshes.at(0).empty());
}

TEST(Unwrap, NoChartCoversItself) {
    const Shape ramp = grid(96, 3, [](float u, float v) {
        return glm::vec3{(2 - v) * std::cos(4 * pi * u), (2 - v) * std::sin(4 * pi * u), 0.2f * u};
    });
    EXPECT_GE(checked({ramp.mesh()}).charts, 2);

    const Shape fins{{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, -1, 0.1f}}, {0, 1, 2, 1, 0, 3, 1, 0, 4}};
    EXPECT_EQ(checked({fins.mesh()}, {.texels_per_metre = 20}).charts, 2);
}

TEST(Unwrap, DensityIsEvenInWorldSpace) {
    const Shape box = cube();
    for (const glm::dvec3 scale : {glm::dvec3{10, 1, 1}, glm::dvec3{-10, 1, 1}}) {
        const Audit::Density density = checked({box.mesh({{scaled(scale)}})}, {}).densities[0];
        EXPECT_LT(density.most / density.least, 1.05);
    }
}

TEST(Unwrap, MeetsAGivenDensityOnTheSmallestPage) {
    const Shape box = cube();
    const Checked result =
        checked({box.mesh({{scaled({3, 2, 1})}}), box.mesh({{.texel_scale = 2}})}, {.texels_per_metre = 20});
    EXPECT_NEAR(result.densities[0].least, 20, 0.1);
    EXPECT_NEAR(result.densities[0].most, 20, 0.1);
    EXPECT_NEAR(result.densities[1].least, 40, 0.1);
    EXPECT_EQ(result.atlas.pages, 1);
    EXPECT_GT(result.utilization, 0.55);
}

TEST(Unwrap, ScaleAndPlaceDoNotMatter) {
    Shape shape = torus(32);
    shape.add(cube());
    const Atlas plain = checked({shape.mesh()}).atlas;
    for (const double scale : {1.0 / 128, 128.0}) {
        const Atlas moved = checked({shape.mesh({{scaled(glm::dvec3{scale}, {1e5, 0, 0})}})}).atlas;
        EXPECT_EQ(moved.meshes, plain.meshes);
    }
}

TEST(Unwrap, TheSmallestTriangleGetsATexel) {
    Shape shape = cube();
    shape.add_triangle({0, 0, 2}, {1e-6f, 0, 2}, {0, 1e-6f, 2});
    shape.add_triangle({0, 0, 3}, {1, 0, 3}, {0, 1e-5f, 3});
    const Checked result = checked({shape.mesh()});
    EXPECT_EQ(result.collapsed, 0);
    EXPECT_EQ(result.charts, 8);
}

TEST(Unwrap, InstancesShareVerticesButNoTexels) {
    const Shape box = cube();
    const Checked result = checked({box.mesh({{}, {scaled({1, 1, 1}, {5, 0, 0})}, {scaled({2, -2, 2})}})});
    ASSERT_EQ(result.atlas.meshes[0].size(), 1);
    EXPECT_EQ(result.atlas.meshes[0][0].coordinates.size(), 24);
    EXPECT_EQ(result.charts, 18);
    EXPECT_LT(result.densities[0].most / result.densities[0].least, 1.1);
}

TEST(Unwrap, AddsPagesWhenOneIsNotEnough) {
    const Shape box = cube();
    // With its padding a face is 44 texels wide, so a page holds four.
    const Checked result = checked({box.mesh()}, {.atlas = 100, .texels_per_metre = 40});
    EXPECT_EQ(result.atlas.pages, 2);
    EXPECT_EQ(result.atlas.meshes[0].size(), 2);
    EXPECT_NEAR(result.densities[0].least, 40, 0.1);
}

TEST(Unwrap, CutsAFloorThatIsLargerThanAPage) {
    const Shape floor = grid(100, 100, [](float u, float v) { return glm::vec3{50 * u, 0, 50 * v}; });
    const Checked result = checked({floor.mesh()}, {.atlas = 256, .texels_per_metre = 10});
    EXPECT_NEAR(result.densities[0].least, 10, 0.5);
    EXPECT_GT(result.utilization, 0.5);
}

TEST(Unwrap, AFewLargeInstancesFillThePage) {
    const Shape ball = icosphere(3);
    EXPECT_GT(checked({ball.mesh({{}, {}})}).utilization, 0.45);  // two squares could not pass 0.5 even if full
}

TEST(Unwrap, SqueezesAFaceThatIsLongerThanAPageAndSaysSo) {
    const Shape box = cube();
    const Checked result = checked({box.mesh({{scaled({100, 1, 1})}})}, {.atlas = 128, .texels_per_metre = 10});
    EXPECT_THAT(result.atlas.notices, testing::ElementsAre(HasSubstr("longer than a page")));
}

class Room : public testing::Test {
protected:
    Room() {
        room_.add(cube(), scaled({6, 3, 5}));
        room_.add(cube(), scaled({2, 0.8, 1}, {1, 0.1, 1}));
        room_.add(cube(), scaled({0.5, 2, 1}, {4, 0.1, 3}));
    }

    void expect_half_the_density_beside(std::vector<UnwrapMesh> meshes) const {
        const double alone = checked({room_.mesh()}, {}).densities[0].least;
        meshes.push_back(room_.mesh());
        const Checked result = checked(meshes, {});
        EXPECT_GT(result.densities.back().least, alone / 2);
        EXPECT_FALSE(result.atlas.notices.empty());
    }

private:
    Shape room_;
};

TEST_F(Room, KeepsItsDensityOnAPlainAndUnderADome) {
    Shape ground;
    ground.add_quad({-5000, -1, -5000}, {0, 0, 10000}, {10000, 0, 0});
    const Shape dome = icosphere(3);
    expect_half_the_density_beside({ground.mesh()});
    expect_half_the_density_beside({dome.mesh({{scaled({100, 100, 100})}})});
    expect_half_the_density_beside({ground.mesh(), dome.mesh({{scaled({100, 100, 100})}})});
}

TEST_F(Room, KeepsItsDensityAmongLeaves) {
    const Shape many = leaves(100'000, 0.15f);
    expect_half_the_density_beside({many.mesh()});
    Shape one;
    one.add_quad({0, 0, 0}, {0.1f, 0, 0}, {0, 0.05f, 0});
    expect_half_the_density_beside({one.mesh(std::vector<UnwrapInstance>(100'000))});
}

TEST(Unwrap, AFurnishedRoomInCentimetresIsNoBackdropToAScrew) {
    Shape room;
    for (const double size : {0.5, 60.0, 90.0, 150.0, 220.0, 500.0})
        room.add(cube(), scaled(glm::dvec3{size}, {size, 0, 0}));
    EXPECT_THAT(checked({room.mesh()}).atlas.notices, testing::IsEmpty());
}

TEST(Unwrap, NamesWhatIsWrong) {
    const auto refuses = [](const char* cause) { return ThrowsMessage<Error>(HasSubstr(cause)); };
    const auto run = [](const Shape& shape, UnwrapOptions options, UnwrapInstance instance = {}) {
        return [=] { unwrap({shape.mesh({instance})}, options); };
    };
    const Shape box = cube();
    EXPECT_THAT(run(box, {.atlas = 8}), refuses("atlas is 8"));
    EXPECT_THAT(run(box, {.atlas = 64, .padding = 9}), refuses("padding is 9"));
    EXPECT_THAT(run(box, {.texels_per_metre = 0}), refuses("texels_per_metre"));
    EXPECT_THAT(run(box, {.texels_per_metre = 1e9}), refuses("more than 256 pages"));
    EXPECT_THAT(run(leaves(3000, 1), {.atlas = 16}), refuses("more than 256 pages"));
    EXPECT_THAT(run(box, {}, {scaled({1, NAN, 1})}), refuses("transform"));
    EXPECT_THAT(run(box, {}, {.texel_scale = -1}), refuses("texel_scale"));
    EXPECT_THAT(run({box.positions, {0, 1}}, {}), refuses("three for each"));
    EXPECT_THAT(run({box.positions, {0, 1, 24}}, {}), refuses("index 24"));
    EXPECT_THAT(run({{{0, 0, 0}, {1, 0, 0}, {0, NAN, 0}}, {0, 1, 2}}, {}), refuses("position 2"));
}

TEST(Unwrapper, AdvancesInSlicesAndCanBeDroppedAtAnyOfThem) {
    const Shape ball = icosphere(4);
    Unwrapper job{{ball.mesh()}, {.atlas = 256}};
    std::vector<float> progress;
    while (job.advance({})) progress.push_back(job.progress());
    EXPECT_GT(progress.size(), 20);
    EXPECT_TRUE(std::ranges::is_sorted(progress));
    EXPECT_EQ(job.progress(), 1);

    for (size_t slices = 0; slices < progress.size(); slices += 7) {
        Unwrapper dropped{{ball.mesh()}, {.atlas = 256}};
        for (size_t i = 0; i < slices; ++i) ASSERT_TRUE(dropped.advance({}));
    }
}

/// Bumpy sheets, closed shapes and soups on a lattice (non-manifold, doubled and degenerate), placed at random.
struct Jumble {
    std::vector<Shape> shapes;
    std::vector<UnwrapMesh> meshes;
    UnwrapOptions options;

    explicit Jumble(uint32_t seed) : random_(seed) {
        shapes.resize(1 + below(4));
        for (Shape& shape : shapes) {
            for (uint32_t parts = 1 + below(2); parts > 0; --parts) shape.add(part(), transform());
            std::vector<UnwrapInstance> instances(below(3) == 0 ? 2 + below(4) : 1);
            for (UnwrapInstance& instance : instances) instance = {transform(), between(0.5f, 2)};
            meshes.push_back(shape.mesh(instances));
        }
        options = {.atlas = 96 + below(200), .padding = below(4)};
        if (below(3) == 0) options.texels_per_metre = between(1, 8);
        if (options.texels_per_metre && below(2) == 0) options.atlas.reset();
    }

private:
    uint32_t below(uint32_t count) { return random_() % count; }
    float between(float low, float high) { return std::uniform_real_distribution{low, high}(random_); }
    glm::vec3 vector(float low, float high) { return {between(low, high), between(low, high), between(low, high)}; }

    glm::dmat4 transform() {
        const glm::dmat4 stretch = scaled(vector(0.3f, 2) * (below(4) == 0 ? -1.0f : 1.0f), vector(-3, 3));
        const double angle = between(0, 2 * pi);
        return glm::rotate(stretch, angle, glm::dvec3{vector(0.1f, 1)});
    }

    Shape part() {
        switch (below(6)) {
            case 0:
                return cube();
            case 1:
                return icosphere(static_cast<int>(below(3)));
            case 2:
                return torus(6 + 2 * below(10));
            case 3:
                return leaves(1 + below(40), 0.5f, random_());
            case 4: {
                const float bumps = between(0, 0.2f);
                return grid(12, 9, [&](float u, float v) { return glm::vec3{u, v, between(0, bumps)}; });
            }
            default: {
                Shape soup = grid(2, 3, [&](float u, float v) { return glm::vec3{u, v, below(2)}; });
                for (uint32_t i = 0; i < 90; ++i) soup.indices.push_back(below(soup.positions.size()));
                return soup;
            }
        }
    }

    std::mt19937 random_;
};

TEST(Unwrap, ACornerOnTheMiddleOfAnEdgeDoesNotLeadIntoTheChart) {
    const Jumble jumble{576939420};  // its soup has such a corner, off the edge by a rounding error
    checked(jumble.meshes, jumble.options);
}

uint32_t any_seed() { return *rc::gen::noShrink(rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<uint32_t>())); }

RC_GTEST_PROP(Unwrap, ChartsNeverOverlapAndKeepTheirPadding, ()) {
    const Jumble jumble{any_seed()};
    const Atlas atlas = unwrap(jumble.meshes, jumble.options);
    const Audit result = audit(jumble.meshes, atlas, *jumble.options.padding);
    RC_ASSERT(result.fault == "");
    RC_ASSERT(std::abs(result.utilization - atlas.utilization) < 1e-3);
}

RC_GTEST_PROP(Unwrap, NeitherThreadsNorSlicesChangeTheResult, ()) {
    const Jumble jumble{any_seed()};
    Unwrapper sliced{jumble.meshes, jumble.options, one_thread_backwards};
    while (sliced.advance({})) {
    }
    RC_ASSERT(std::move(sliced).finish() == unwrap(jumble.meshes, jumble.options));
}

}  // namespace
}  // namespace sconce::test
