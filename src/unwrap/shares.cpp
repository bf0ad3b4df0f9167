#include "unwrap/shares.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <numeric>

namespace sconce::unwrapping {
namespace {

using Bodies = std::span<Body*>;

// Shape alone cannot tell a room on a plain from a crumb on a table, so a backdrop also has a least size in metres.
constexpr double smallest_backdrop = 50;
constexpr double backdrop_over_room = 8;         // against the box around all that is smaller,
constexpr double backdrop_over_next_body = 100;  // or against the next body alone, if those are scattered
constexpr double most_backdrop_over_room = 1e5;  // anything smaller still is a speck, not a room
constexpr double backdrop_share = 0.5;           // of the room's area
constexpr double another_size = 1.1;
constexpr size_t few_sizes = 3;

constexpr size_t smallest_swarm = 10'000;  // islands
constexpr double swarm_over_median = 16;   // in area
constexpr double swarm_share = 0.25;

double size(const Bounds& bounds) { return glm::length(bounds.extent()); }

double total_area(Bodies bodies) {
    return std::accumulate(bodies.begin(), bodies.end(), 0.0,
                           [](double sum, Body* body) { return sum + body->weighted_area(); });
}

/// Shrinks the largest of `bodies` to one common area, such that all of them come to `budget`.
void level(Bodies bodies, double budget) {
    std::ranges::stable_sort(bodies, {}, &Body::weighted_area);
    for (size_t i = 0; i < bodies.size(); ++i) {
        const double fair_share = budget / static_cast<double>(bodies.size() - i);
        bodies[i]->weight *= std::sqrt(std::min(1.0, fair_share / bodies[i]->weighted_area()));
        budget -= bodies[i]->weighted_area();
    }
}

/// Moves the backdrops to the end, and returns how many they are.
size_t find_backdrops(Bodies bodies) {
    std::ranges::stable_sort(bodies, {}, [](Body* body) { return size(body->bounds); });
    // Backdrops come in few sizes. What comes in many is a furnished room, around some small thing in it.
    std::vector<size_t> sizes_from(bodies.size(), 1);
    for (size_t i = bodies.size(); i-- > 1;) {
        sizes_from[i - 1] = sizes_from[i] + (size(bodies[i]->bounds) > another_size * size(bodies[i - 1]->bounds));
    }
    Bounds room;
    for (size_t i = 1; i < bodies.size(); ++i) {
        room.add(bodies[i - 1]->bounds);
        if (sizes_from[i] > std::max(few_sizes, i)) continue;
        const double own = size(bodies[i]->bounds);
        const bool stands_out =
            own > backdrop_over_room * size(room) || own > backdrop_over_next_body * size(bodies[i - 1]->bounds);
        if (own >= smallest_backdrop && stands_out && own < most_backdrop_over_room * size(room))
            return bodies.size() - i;
    }
    return 0;
}

/// Moves a swarm to the front, and returns how many bodies it has.
size_t find_swarm(Bodies bodies) {
    const auto island_area = [](Body* body) { return body->weighted_area() / static_cast<double>(body->islands); };
    const auto islands = [](Bodies some) {
        return std::accumulate(some.begin(), some.end(), size_t{0},
                               [](size_t sum, Body* body) { return sum + body->islands; });
    };
    const size_t total = islands(bodies);
    if (total < smallest_swarm) return 0;
    std::ranges::stable_sort(bodies, {}, island_area);
    auto median = bodies.begin();
    for (size_t count = (*median)->islands; 2 * count < total; count += (*median)->islands) ++median;
    const auto end = std::ranges::upper_bound(bodies, swarm_over_median * island_area(*median), {}, island_area);
    return islands({bodies.begin(), end}) >= smallest_swarm ? end - bodies.begin() : 0;
}

}  // namespace

std::vector<std::string> protect_the_room(std::span<Body> bodies) {
    std::vector<Body*> sorted;
    for (Body& body : bodies) {
        if (body.weighted_area() > 0) sorted.push_back(&body);
    }
    const Bodies backdrops = Bodies{sorted}.last(find_backdrops(sorted));
    const Bodies nearby = Bodies{sorted}.first(sorted.size() - backdrops.size());
    const Bodies swarm = nearby.first(find_swarm(nearby));
    const double room_area = total_area(nearby.subspan(swarm.size()));

    std::vector<std::string> notices;
    if (const double area = total_area(swarm); room_area > 0 && area > 2 * swarm_share * room_area) {
        for (Body* body : swarm) body->weight *= std::sqrt(swarm_share * room_area / area);
        notices.emplace_back("A swarm of small pieces, such as leaves, gets fewer texels per metre than the rest");
    }
    if (const double budget = backdrop_share * total_area(nearby); total_area(backdrops) > budget) {
        level(backdrops, budget);
        notices.emplace_back(
            "Surfaces far larger than the rest, such as the ground or sky, get fewer texels per metre");
    }
    return notices;
}

}  // namespace sconce::unwrapping
