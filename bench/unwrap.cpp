// The unwrapper, which runs on the CPU.
#include <sconce/unwrap.hpp>

#include <fmt/format.h>

#include <ctime>
#include <random>

#include "bench.hpp"
#include "stage.hpp"
#include "xatlas.hpp"

namespace sconce::bench {
namespace {

Scene scene_of(Primitive primitive) {
    return {.nodes = {{.mesh = 0}}, .meshes = {{.primitives = {std::move(primitive)}}}, .materials = {{}}};
}

Scene loose_triangles(uint32_t count) {
    std::mt19937 random{1};
    std::uniform_real_distribution<float> unit{-1, 1};
    Primitive primitive;
    for (uint32_t corner = 0; corner < 3 * count; ++corner) {
        const glm::vec3 step{unit(random), unit(random), unit(random)};
        primitive.positions.push_back(corner % 3 == 0 ? 2.0f * step : primitive.positions.back() + 0.1f * step);
        primitive.indices.push_back(corner);
    }
    return scene_of(std::move(primitive));
}

/// One connected, bumpy surface of about that many triangles.
Scene terrain(uint32_t triangles) {
    const auto side = static_cast<uint32_t>(std::sqrt(triangles / 2)) + 1;
    Primitive primitive;
    for (uint32_t i = 0; i < side * side; ++i) {
        const glm::vec2 place = glm::vec2{i % side, i / side} * (20.0f / static_cast<float>(side));
        primitive.positions.emplace_back(place.x, 0.6f * std::sin(place.x) * std::sin(0.8f * place.y), place.y);
        if (i % side == 0 || i < side) continue;
        primitive.indices.insert(primitive.indices.end(), {i, i - side, i - 1, i - 1, i - side, i - side - 1});
    }
    return scene_of(std::move(primitive));
}

void time_unwrap(measure::Run& run, const std::string& scene_name, const std::function<Scene()>& make_scene) {
    constexpr int runs = 5;
    const std::string name = "unwrap/" + scene_name;
    if (!run.wants(name)) return;
    const Scene original = make_scene();
    std::vector<double> wall_seconds, cpu_seconds;
    for (int i = 0; i < runs; ++i) {
        Scene scene = original;
        const auto start = std::chrono::steady_clock::now();
        const std::clock_t cpu_start = std::clock();
        sconce::unwrap(scene, {}, ExistingCoordinates::replace);
        cpu_seconds.push_back(static_cast<double>(std::clock() - cpu_start) / CLOCKS_PER_SEC);
        wall_seconds.push_back(std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
    }
    measure::Result result{name, cli::median(wall_seconds), "s"};
    if (const measure::XatlasResult* peer = measure::xatlas_on(scene_name)) {
        result.at_most = peer->seconds / 5;
        result.note = fmt::format("xatlas {}", peer->seconds);
    }
    run.add(result);
    run.add({name + "/cpu", cli::median(cpu_seconds), "s"});
}

}  // namespace

void unwrap(measure::Run& run, const Options& options) {
    for (const std::filesystem::path& path : measure::find_scenes(options.scene)) {
        time_unwrap(run, measure::scene_name(path), [&] { return measure::open_scene(path); });
    }
    time_unwrap(run, "loose-10k", [] { return loose_triangles(10'000); });
    time_unwrap(run, "loose-100k", [] { return loose_triangles(100'000); });
    time_unwrap(run, "terrain-100k", [] { return terrain(100'000); });
    time_unwrap(run, "terrain-1m", [] { return terrain(1'000'000); });
}

}  // namespace sconce::bench
