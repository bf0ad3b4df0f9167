#include "bake/reflections/room.hpp"

#include <glm/gtc/quaternion.hpp>
#include <glm/vector_relational.hpp>

#include <algorithm>
#include <complex>

namespace sconce::baking {
namespace {

constexpr float least_enclosure = 0.62f;  // of all rays; a room may lack a wall, and a court has no roof
constexpr float least_walled = 0.55f;     // of level rays; the gap under an object on the ground has less
constexpr float least_fronts = 0.3f;      // of all rays; some of a room's walls may be wound the wrong way
constexpr float least_inside_out_likeness = 0.85f;
constexpr float least_width = 0.15f;  // of the height; the gap between two panels has less
constexpr size_t likeness_stride = 3;

template <class Test>
float share_of(const Outlook& outlook, const Test& test) {
    return float(std::ranges::count_if(outlook, test)) / float(outlook.size());
}

bool is_enclosed(const Outlook& outlook) {
    const auto is_level = [](const Sightline& line) { return std::abs(line.direction.y) < 0.4f; };
    const auto meets_wall = [&](const Sightline& line) {
        return is_level(line) && line.hits() && line.normal.y < 0.7f;
    };
    const auto meets_floor = [&](const Sightline& line) { return is_level(line) && line.hits() && !meets_wall(line); };
    return share_of(outlook, &Sightline::hits) >= least_enclosure &&
           share_of(outlook, meets_wall) >
               least_walled * (share_of(outlook, is_level) - share_of(outlook, meets_floor)) &&
           share_of(outlook, [&](const Sightline& line) { return meets_wall(line) && line.normal.y > -0.7f; }) > 0.1f;
}

/// The turn about y that most walls agree on. Four times an angle is the same for all four walls of a room.
float yaw_of(const Outlook& outlook) {
    std::vector<std::pair<std::complex<float>, float>> walls;
    for (const Sightline& line : outlook) {
        if (!line.hits() || std::abs(line.normal.y) > 0.3f) continue;
        const std::complex<float> heading{line.normal.z, line.normal.x}, doubled = heading * heading;
        walls.emplace_back(doubled * doubled / std::norm(doubled), line.distance);
    }
    constexpr float same_heading = 0.99f;  // within 2 degrees
    std::complex<float> best{0};
    for (const auto& candidate : walls) {
        std::complex<float> sum{0};
        for (const auto& [heading, weight] : walls) {
            if (heading.real() * candidate.first.real() + heading.imag() * candidate.first.imag() > same_heading)
                sum += heading * weight;
        }
        if (std::norm(sum) > std::norm(best)) best = sum;
    }
    return std::arg(best) / 4;
}

/// How far the wall is along `outward`: the median of the surfaces that face back. Counting rays would favour the
/// nearest furniture, and counting area the next room through a door, so each ray counts by its length.
float wall_distance(const Room& room, glm::vec3 outward) {
    std::vector<std::pair<float, float>> walls;  // distance along `outward`, and weight
    float total = 0, farthest = 0;
    int misses = 0;
    for (const Sightline& line : *room.outlook) {
        const float along = glm::dot(line.direction, outward);
        if (!line.hits()) {
            misses += along > 0.7f;
            continue;
        }
        farthest = std::max(farthest, along * line.distance);
        if (along <= 0 || glm::dot(line.normal, outward) > -0.7f) continue;
        walls.emplace_back(along * line.distance, line.distance);
        total += line.distance;
    }
    // An open side ends where the other walls do.
    if (int(walls.size()) * 3 <= misses) return farthest;
    std::ranges::sort(walls);
    float passed = 0;
    for (const auto& [distance, weight] : walls) {
        passed += weight;
        if (passed >= total / 2) return distance;
    }
    return farthest;
}

}  // namespace

float Room::shortest_side() const {
    const glm::vec3 size = box.max - box.min;
    return std::min({size.x, size.y, size.z});
}

float Room::clearance() const {
    const glm::vec3 gaps = glm::min(-box.min, box.max);
    return 2 * std::min({gaps.x, gaps.y, gaps.z}) / shortest_side();
}

bool Room::is_square() const {
    const auto is_aligned = [&](const Sightline& line) {
        return line.hits() && glm::any(glm::greaterThan(glm::abs(line.normal * axes), glm::vec3{0.998f}));
    };
    return share_of(*outlook, is_aligned) > 0.55f;
}

float Room::likeness(const Room& other) const {
    const glm::vec3 start = to_local(other.eye);
    if (glm::clamp(start, box.min, box.max) != start) return 0;
    float sum = 0, count = 1e-6f;
    for (size_t i = 0; i < other.outlook->size(); i += likeness_stride) {
        const Sightline& line = (*other.outlook)[i];
        if (!line.hits()) continue;
        const glm::vec3 direction = line.direction * axes;
        const glm::vec3 gaps = glm::mix(start - box.min, box.max - start, glm::greaterThan(direction, glm::vec3{0}));
        const glm::vec3 exits = gaps / glm::max(glm::abs(direction), 1e-6f);
        const float exit = std::min({exits.x, exits.y, exits.z});
        sum += std::min(exit, line.distance) / std::max({exit, line.distance, 1e-30f});
        ++count;
    }
    return sum / count;
}

std::optional<Room> room_around(const Outlook& outlook) {
    if (!is_enclosed(outlook)) return std::nullopt;
    Room room{.outlook = &outlook,
              .eye = outlook.front().origin,
              .axes = glm::mat3_cast(glm::angleAxis(yaw_of(outlook), glm::vec3{0, 1, 0}))};
    for (int axis = 0; axis < 3; ++axis) {
        room.box.min[axis] = -wall_distance(room, -room.axes[axis]);
        room.box.max[axis] = wall_distance(room, room.axes[axis]);
    }
    const glm::vec3 size = room.box.max - room.box.min;
    if (!(size.y > 0 && std::min(size.x, size.z) > least_width * size.y)) return std::nullopt;
    for (const Sightline& line : outlook) room.mean_distance += std::max(line.distance, 0.0f);
    room.mean_distance /= float(std::ranges::count_if(outlook, &Sightline::hits));

    room.inside_out =
        share_of(outlook, [](const Sightline& line) { return line.hits() && !line.is_back; }) < least_fronts;
    const auto is_buried = [](const Sightline& line) { return line.hits() && line.is_back && line.is_one_sided; };
    if (room.inside_out && (share_of(outlook, is_buried) > 0.1f || room.likeness(room) < least_inside_out_likeness))
        return std::nullopt;
    return room;
}

}  // namespace sconce::baking
