// The floor plan. The three rooms lie in a row along -z, with their windows to the sun at -x.
#include <sconce/interior.hpp>

#include "scene/interior/architecture.hpp"
#include "scene/interior/furnishings.hpp"

#include <glm/ext/matrix_transform.hpp>

namespace sconce {
namespace interior {
namespace {

constexpr vec3 library_size{6.4f, 5.7f, 10.4f};
constexpr vec3 corridor_size{2.4f, 3.5f, 5.6f};
constexpr vec3 dining_size{6, 3.9f, 6};
constexpr float corridor_z = -wall_thickness - corridor_size.z / 2;
constexpr float dining_z = -2 * wall_thickness - corridor_size.z - dining_size.z / 2;

const std::vector<Opening> doorway{{.width = 1.5f, .top = 2.55f}};
const std::vector<Opening> no_doorway;

std::vector<Opening> windows(const std::vector<float>& xs, float width, float top) {
    std::vector<Opening> row;
    row.reserve(xs.size());
    for (const float x : xs) row.push_back({.x = x, .width = width, .top = top, .sill = 0.97f});
    return row;
}

/// A node at `eye` whose -z points to `target`.
Node looking(const std::string& name, vec3 eye, vec3 target) {
    return {.name = name, .matrix = glm::inverse(glm::lookAt(eye, target, {0, 1, 0}))};
}

void add_camera(Scene& scene, const std::string& name, vec3 eye, vec3 target, float degrees) {
    scene.nodes.emplace_back(looking(name, eye, target)).camera = Index(scene.cameras.size());
    scene.cameras.push_back({.name = name, .vertical_fov = glm::radians(degrees), .near_plane = 0.05f});
}

void add_sun(Scene& scene) {
    scene.nodes.emplace_back(looking("sun", {-1, 0.56f, 0.3f}, {})).light = Index(scene.lights.size());
    scene.lights.push_back(
        {.name = "sun", .type = LightType::directional, .color = {1, 0.72f, 0.42f}, .intensity = 90});
}

void add_stacks(Scene& scene) {
    constexpr float deck = 2.95f;
    const auto place_with_railing = [&](Model model, const std::string& name, const mat4& where) {
        model.take(Finish::iron)
            .add(model.take(Finish::brass))
            .without_lightmap()
            .place(scene, name + " railing", {where});
        model.place(scene, name, {where});
    };
    place_with_railing(gallery(library_size.x, 1.3f, 1.85f), "gallery", at({0, deck, 0}));
    place_with_railing(spiral_stair(0.85f, deck), "spiral stair", at({2.28f, 0, 2.12f}));
    int seed = 0;
    for (const float x : {-2.04f, 2.04f}) {
        bookcase(2.08f, 2.7f, ++seed).place(scene, "bookcase", {at({x, 0, 0})});
        bookcase(2.08f, 2.2f, ++seed).place(scene, "gallery bookcase", {at({x, deck, 0})});
    }
    picture(Finish::mist_painting, 1.4f).place(scene, "gallery picture", {at({0, deck + 1.55f, 0})});
}

void add_fireside(Scene& scene) {
    const mat4 hearth = at({library_size.x / 2, 0, 5.5f}, -90);
    Model mantel = fireplace();
    mantel.add(picture(Finish::dusk_painting, 1.65f), at({0, 2.4f, 0}));
    mantel.add(vase(Finish::porcelain, 0.36f), at({-0.72f, 1.29f, 0.22f}));
    mantel.add(vase(Finish::glass, 0.3f), at({0.74f, 1.29f, 0.24f}));
    mantel.add(book_pile(2, 5), at({0.35f, 1.29f, 0.22f}));
    mantel.place(scene, "fireplace", {hearth});
    wall_sconce().place(scene, "sconce", {hearth * at({-1.4f, 2.3f, 0}), hearth * at({1.4f, 2.3f, 0})});
    rug(3.9f).place(scene, "rug", {at({1.1f, 0, 5.6f}, 90)});

    Model couch = sofa(Finish::blue_cloth, 3);
    couch.add(cushion(Finish::mustard_cloth), at({-0.66f, 0.46f, 0.02f}, 25) * pitched(-20));
    couch.add(cushion(Finish::linen), at({0.66f, 0.46f, 0.02f}, -25) * pitched(-20));
    couch.place(scene, "sofa", {at({1.35f, 0, 4.05f})});
    sofa(Finish::leather, 1).place(scene, "armchair", {at({1.85f, 0, 7.15f}, 200), at({-2.2f, 0, 3.3f}, 40)});
    round_table(0.28f, 0.62f)
        .add(shaded_lamp(0.52f), at({0, 0.62f, 0}))
        .place(scene, "lamp table", {at({2.82f, 0, 3.85f})});
    shaded_lamp(1.6f).place(scene, "floor lamp", {at({-2.55f, 0, 2.1f})});

    Model low_table = table({1.2f, 0.44f, 0.65f}, Finish::marble);
    low_table.add(book_pile(3, 2), at({-0.28f, 0.44f, 0.03f}));
    low_table.add(vase(Finish::glass, 0.3f), at({0.25f, 0.44f, -0.05f}));
    low_table.place(scene, "coffee table", {at({1.3f, 0, 5.5f})});
}

void add_library(Scene& scene) {
    const float middle = library_size.z / 2;
    const std::vector<Opening> tall = windows({-2.9f, -0.4f, 2.1f}, 1.4f, 4.7f);
    add_room(scene, "library",
             {{0, 0, middle}, library_size, Finish::parquet, Finish::green_damask, tall, doorway, no_doorway});
    std::vector<mat4> at_windows;
    at_windows.reserve(tall.size());
    for (const Opening& window : tall) at_windows.push_back(at({-library_size.x / 2, 0, middle - window.x}, 90));
    curtains(Finish::mustard_cloth, 1.4f, 5).place(scene, "curtains", at_windows);

    add_stacks(scene);
    add_fireside(scene);
    chandelier(0.62f, 2, 110).without_lightmap().place(scene, "chandelier", {at({0, library_size.y, middle})});
    add_armillary_sphere(scene, at({-1.85f, 0, 6.1f}, 20));
    potted_palm(2.1f).without_lightmap().place(scene, "palm",
                                               {at({2.4f, 0, 8.9f}), at({-2.2f, 0, dining_z - 2.2f}, 70)});

    Model desk = table({1.8f, 0.8f, 0.45f}, Finish::walnut);
    desk.add(book_pile(4, 9), at({0.5f, 0.8f, 0})).add(vase(Finish::porcelain, 0.5f), at({-0.5f, 0.8f, 0}));
    desk.add(picture(Finish::mist_painting, 2.4f), at({0, 2.4f, -0.3f}));
    desk.place(scene, "library console", {at({0, 0, library_size.z - 0.3f}, 180)});
}

void add_corridor(Scene& scene) {
    add_room(scene, "corridor",
             {{0, 0, corridor_z},
              corridor_size,
              Finish::chequered_marble,
              Finish::plaster,
              windows({-1.7f, 0, 1.7f}, 0.9f, 2.8f)});
    const mat4 wall = at({corridor_size.x / 2, 0, corridor_z}, -90);
    Model console = table({1.3f, 0.85f, 0.34f}, Finish::marble);
    console.add(vase(Finish::porcelain, 0.42f), at({-0.35f, 0.85f, 0})).add(book_pile(2, 4), at({0.3f, 0.85f, 0}));
    console.add(picture(Finish::mist_painting, 1.1f), at({0, 1.95f, -0.23f}));
    console.place(scene, "corridor console", {wall * at({0, 0, 0.23f})});
    wall_sconce().place(scene, "corridor sconce", {wall * at({-1.5f, 2.1f, 0}), wall * at({1.5f, 2.1f, 0})});
}

void add_dining_room(Scene& scene) {
    const mat4 middle = at({0, 0, dining_z});
    add_room(scene, "dining room",
             {{0, 0, dining_z},
              dining_size,
              Finish::parquet,
              Finish::red_damask,
              windows({-1.3f, 1.3f}, 1.3f, 3.1f),
              no_doorway,
              doorway});
    curtains(Finish::linen, 1.3f, 3.35f)
        .place(scene, "dining curtains", {middle * at({-3, 0, -1.3f}, 90), middle * at({-3, 0, 1.3f}, 90)});
    rug(4.2f).place(scene, "dining rug", {middle});
    chandelier(0.45f, 1.15f, 70)
        .without_lightmap()
        .place(scene, "dining chandelier", {middle * at({0, dining_size.y, 0})});
    add_mobile(scene, middle * at({1.8f, dining_size.y, -1.6f}));

    Model laid = table({2.3f, 0.76f, 1.05f}, Finish::walnut);
    laid.add(vase(Finish::glass, 0.4f), at({0, 0.76f, 0}));
    std::vector<mat4> seats;
    for (const float side : {0.0f, 180.0f}) {
        for (const float x : {-0.7f, 0.0f, 0.7f}) {
            const mat4 seat = at({}, side) * at({x, 0, -0.68f}, 9 * x);
            seats.push_back(middle * seat);
            laid.add(Finish::ivory_paint, lathe({{0.07f, 0}, {0.13f, 0.02f}, {0.08f, 0.008f}, {0, 0.008f}}, 20),
                     seat * at({0, 0.76f, 0.35f}));
            laid.add(vase(Finish::glass, 0.13f), seat * at({-0.19f, 0.76f, 0.46f}));
        }
    }
    laid.place(scene, "dining table", {middle});
    dining_chair().place(scene, "chair", seats);

    Model sideboard = table({2.6f, 0.88f, 0.46f}, Finish::marble);
    sideboard.add(picture(Finish::dusk_painting, 1.6f), at({0, 2.05f, -0.3f}));
    for (const float x : {-1.08f, 1.08f}) sideboard.add(shaded_lamp(0.52f), at({x, 0.88f, 0}));
    sideboard.place(scene, "sideboard", {middle * at({0, 0, -2.7f})});
    picture(Finish::mist_painting, 2).place(scene, "dining picture", {middle * at({3, 2.1f, 0.3f}, -90)});
}

}  // namespace
}  // namespace interior

Scene interior_scene() {
    using namespace interior;
    Scene scene;
    add_finishes(scene);
    add_sun(scene);
    add_library(scene);
    add_corridor(scene);
    add_dining_room(scene);
    add_camera(scene, "library", {-0.75f, 1.6f, 10.1f}, {0.45f, 2.0f, 0}, 54);
    add_camera(scene, "fireside", {-1.3f, 1.35f, 7.6f}, {2.4f, 1.35f, 4.2f}, 52);
    add_camera(scene, "gallery", {1.3f, 4.55f, 0.75f}, {-0.7f, 1.6f, 6.5f}, 62);
    add_camera(scene, "corridor", {0.25f, 1.5f, -0.3f}, {-0.1f, 1.4f, -9}, 62);
    add_camera(scene, "dining", {2.2f, 1.55f, dining_z + 2.6f}, {-0.6f, 1.45f, dining_z - 1.5f}, 58);
    return scene;
}

}  // namespace sconce
