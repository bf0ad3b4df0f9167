#include "scene/viewpoint/inside.hpp"

#include <glm/geometric.hpp>
#include <glm/gtc/constants.hpp>

#include <algorithm>
#include <cmath>

namespace sconce {
namespace {

constexpr int columns_a_side = 20;  // of places to stand
constexpr int headings = 32;
constexpr int headings_to_a_side = 4;  // of the middle of the picture
constexpr std::array pitches{-0.45f, -0.3f, -0.15f, 0.0f, 0.15f, 0.3f, 0.45f};

constexpr int least_headroom = 6;            // cells
constexpr float eye_share = 0.48f;           // of the usual headroom; metres would tie the choice to a scale
constexpr float least_enclosure = 0.62f;     // of the rays from a place indoors; a room may lack a wall
constexpr float least_indoor_share = 0.07f;  // of the volume
constexpr float least_interest = 25;         // a bare cubic room has about 38; a niche or a gap between panels has less

constexpr float wall_depth = 0.1f;  // of the scene's extent: what lies this near a side is that side's wall

struct Floor {
    glm::ivec3 cell;
    int headroom;
    bool roofed;
};

/// Upward faces with free space over them.
std::vector<Floor> find_floors(const Voxels& voxels) {
    const glm::ivec3 size = voxels.size();
    std::vector<Floor> floors;
    for (int column = 0; column < columns_a_side * columns_a_side; ++column) {
        const int x = (2 * (column % columns_a_side) + 1) * size.x / (2 * columns_a_side);
        const int z = (2 * (column / columns_a_side) + 1) * size.z / (2 * columns_a_side);
        int ceiling = size.y;
        for (int y = size.y - 1; y >= 0; --y) {
            const Voxels::Cell& cell = voxels.at({x, y, z});
            if (!cell.solid()) continue;
            if (ceiling - y > least_headroom && (cell.two_sided || cell.faces({0, -1, 0})))
                floors.push_back({{x, y, z}, ceiling - y, ceiling < size.y});
            ceiling = y;
        }
    }
    return floors;
}

/// The median, under roofs if there are many.
float usual_headroom(std::vector<Floor> floors) {
    if (size_t(std::ranges::count_if(floors, &Floor::roofed)) * 4 > floors.size())
        std::erase_if(floors, [](const Floor& floor) { return !floor.roofed; });
    std::ranges::sort(floors, {}, &Floor::headroom);
    const Floor& middle = floors[floors.size() / 2];
    return float(middle.headroom);
}

glm::vec3 direction(int heading, float pitch) {
    const float yaw = glm::two_pi<float>() * float(heading) / headings;
    return {std::sin(yaw) * std::cos(pitch), std::sin(pitch), std::cos(yaw) * std::cos(pitch)};
}

struct Panorama {
    std::array<float, headings> interest{};
    bool indoors = false;
};

/// Far and detailed surfaces are of interest; those at arm's length block the view.
Panorama look_around(const Voxels& voxels, glm::vec3 eye, float headroom) {
    Panorama panorama;
    float fronts = 0, backs = 0;
    for (int heading = 0; heading < headings; ++heading) {
        for (const float pitch : pitches) {
            const glm::vec3 ray = direction(heading, pitch);
            const auto hit = voxels.trace(eye, ray);
            if (!hit || !(hit->cell.faces(ray) || hit->cell.two_sided)) continue;
            ++(hit->cell.faces(ray) ? fronts : backs);
            const float distance = hit->distance / headroom, detail = std::log2(1.0f + hit->cell.triangles);
            panorama.interest[heading] += distance < 0.3f ? -2 : std::sqrt(distance) * (1 + 0.25f * detail);
        }
    }
    // Some of a room's walls may be wound the wrong way, but inside a solid object all faces are.
    const float rays = headings * pitches.size();
    panorama.indoors = fronts + backs > least_enclosure * rays && fronts > 0.3f * rays;
    return panorama;
}

float interest_towards(const Panorama& panorama, int heading) {
    float sum = 0;
    for (int offset = -headings_to_a_side; offset <= headings_to_a_side; ++offset)
        sum += panorama.interest[(heading + offset + headings) % headings] * (1 - 0.12f * float(std::abs(offset)));
    return sum;
}

/// How much of the grid's face towards `side` has a surface just behind it.
float walled_share(const Voxels& voxels, glm::vec3 side) {
    const glm::vec3 size = voxels.size(), across{side.z, 0, -side.x};
    const float depth = std::max(wall_depth * glm::dot(size, glm::abs(side)), 2.0f);
    int walled = 0;
    for (int i = 0; i < columns_a_side * columns_a_side; ++i) {
        const glm::vec2 spot = (glm::vec2{i % columns_a_side, i / columns_a_side} + 0.5f) / float(columns_a_side);
        const glm::vec3 from =
            size * (0.5f * (1.0f + side) + across * (spot.x - 0.5f) + glm::vec3{0, spot.y - 0.5f, 0});
        const auto hit = voxels.trace(from - 0.25f * side, -side);
        walled += hit && hit->distance < depth;
    }
    return float(walled) / (columns_a_side * columns_a_side);
}

}  // namespace

std::optional<Viewpoint> view_from_inside(const Voxels& voxels) {
    const std::vector<Floor> floors = find_floors(voxels);
    if (floors.empty()) return std::nullopt;
    const float headroom = usual_headroom(floors), eye_height = eye_share * headroom;

    std::optional<Viewpoint> best;
    float best_score = least_interest;
    int cells_indoors = 0;
    for (const Floor& floor : floors) {
        if (float(floor.headroom) < 1.4f * eye_height) continue;
        const glm::vec3 eye = glm::vec3{floor.cell} + glm::vec3{0.5f, 0.5f + eye_height, 0.5f};
        const Panorama panorama = look_around(voxels, eye, headroom);
        if (!panorama.indoors) continue;
        cells_indoors += floor.headroom;
        for (int heading = 0; heading < headings; ++heading) {
            // The ground floor is preferred to galleries and table tops.
            const float score = interest_towards(panorama, heading) / (1 + 0.5f * float(floor.cell.y) / headroom);
            if (score <= best_score) continue;
            best_score = score;
            best =
                look_at(voxels.to_world(eye), voxels.to_world(eye + headroom * direction(heading, -0.05f)), indoor_fov);
        }
    }
    const int cells = columns_a_side * columns_a_side * voxels.size().y;
    return float(cells_indoors) > least_indoor_share * float(cells) ? best : std::nullopt;
}

std::optional<glm::dvec3> open_side(const Voxels& voxels) {
    constexpr std::array<glm::ivec3, 4> sides{{{0, 0, 1}, {1, 0, 0}, {0, 0, -1}, {-1, 0, 0}}};
    std::array<float, 4> walled{};
    std::ranges::transform(sides, walled.begin(), [&](glm::ivec3 side) { return walled_share(voxels, side); });
    if (std::ranges::count_if(walled, [](float share) { return share > 0.8f; }) != 3) return std::nullopt;
    const auto least = std::ranges::min_element(walled);
    return *least < 0.25f ? std::optional{sides[least - walled.begin()]} : std::nullopt;
}

}  // namespace sconce
