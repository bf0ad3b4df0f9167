// Every outlook indoors proposes a room, and also stands for the surfaces around it that need a probe. Rooms are then
// chosen greedily, as in facility location: each time the one that does most for all outlooks.
#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <cmath>

#include "bake/reflections/placement.hpp"
#include "bake/reflections/room.hpp"

namespace sconce::baking {
namespace {

constexpr size_t most_probes = 24;            // keeps files small
constexpr float least_indoor_share = 0.1f;    // of the seeds; the folds of a lone object have less
constexpr float least_relative_size = 0.35f;  // of the usual room; a cupboard is left to normalisation
constexpr float least_gain = 0.005f;          // in service, over all outlooks
constexpr float least_improvement = 0.16f;    // in service, over those outlooks that a further probe takes over
constexpr float blend_share = 0.08f;          // of a room's shortest side
constexpr float recess_depth = 0.25f;         // of the same: how far beyond a wall a surface still belongs to its room
constexpr float most_exposed_share = 0.4f;    // of the outlooks: see `is_lone_object`

/// The rooms that are large enough for a probe, and not seen from beside a wall.
std::vector<const Room*> sites_among(const std::vector<Room>& rooms) {
    std::vector<float> sides(rooms.size());
    std::ranges::transform(rooms, sides.begin(), &Room::shortest_side);
    std::ranges::sort(sides);
    std::vector<const Room*> sites;
    for (const Room& room : rooms) {
        if (room.shortest_side() >= least_relative_size * sides[sides.size() * 3 / 4] && room.clearance() > 0.3f)
            sites.push_back(&room);
    }
    return sites;
}

/// What a probe would do for the surfaces around one outlook.
struct Service {
    float quality = 0;          ///< from 0 to 1
    float distance = INFINITY;  ///< if they are in its box. Of several probes, the nearest is used
};

/// A probe should stand clear of walls and furniture, have the right box, and be near enough to see the same things.
std::vector<Service> service_from(const Room& site, const std::vector<Room>& rooms) {
    const float height = site.box.min.y / (site.box.min.y - site.box.max.y);
    const float clearness = site.likeness(site) * (1 - 0.8f * std::abs(height - best_eye_height)) *
                            std::sqrt(std::min(site.clearance() / 0.7f, 1.0f));
    std::vector<Service> service(rooms.size());
    std::ranges::transform(rooms, service.begin(), [&](const Room& room) {
        const float likeness = site.likeness(room), distance = glm::distance(site.eye, room.eye);
        const float apart = distance / room.mean_distance;
        return likeness > 0 ? Service{clearness * likeness * likeness / (1 + 0.15f * apart * apart), distance}
                            : Service{};
    });
    return service;
}

class Chooser {
public:
    explicit Chooser(const std::vector<Room>& rooms) : sites_{sites_among(rooms)}, room_count_{rooms.size()} {
        for (const Room* site : sites_) service_.push_back(service_from(*site, rooms));
    }

    std::vector<const Room*> choose() {
        for (std::optional<size_t> site; chosen_.size() < most_probes && (site = best_addition());)
            chosen_.push_back(*site);
        // An early choice, such as a doorway that saw two rooms, may since have been bettered on all sides.
        for (size_t turns = 2 * chosen_.size(); turns > 0; --turns) {
            chosen_.erase(chosen_.begin());
            if (const auto site = best_addition()) chosen_.push_back(*site);
        }
        std::vector<const Room*> rooms(chosen_.size());
        std::ranges::transform(chosen_, rooms.begin(), [&](size_t site) { return sites_[site]; });
        return rooms;
    }

private:
    /// Nothing if no further probe is worth having.
    [[nodiscard]] std::optional<size_t> best_addition() const {
        std::vector<Service> served(room_count_);
        for (const size_t site : chosen_) {
            for (size_t room = 0; room < room_count_; ++room)
                served[room] = std::ranges::min(served[room], service_[site][room], {}, &Service::distance);
        }
        std::optional<size_t> best;
        float best_gain = chosen_.empty() ? -1 : least_gain * float(room_count_);
        for (size_t site = 0; site < sites_.size(); ++site) {
            float gain = 0, helped = 0;
            for (size_t room = 0; room < room_count_; ++room) {
                if (service_[site][room].distance >= served[room].distance) continue;
                gain += service_[site][room].quality - served[room].quality;
                ++helped;
            }
            if (gain <= best_gain || (!chosen_.empty() && gain < least_improvement * helped)) continue;
            best = site;
            best_gain = gain;
        }
        return best;
    }

    std::vector<const Room*> sites_;
    size_t room_count_;
    std::vector<std::vector<Service>> service_;  // by site, then by room
    std::vector<size_t> chosen_;
};

/// 0 inside.
float distance_to(const ProbeBox& box, glm::vec3 point) {
    return glm::distance(point, glm::clamp(point, box.min, box.max));
}

double volume(const ProbeBox& box) {
    const glm::dvec3 size = box.max - box.min;
    return size.x * size.y * size.z;
}

/// A corridor's box may run on through a doorway, to the far wall of a hall. That end of it is left to the hall.
ProbeBox own_part(const Room& room, const std::vector<const Room*>& chosen) {
    const float slack = blend_share * room.shortest_side();
    ProbeBox own = room.box;
    for (const Room* hall : chosen) {
        const glm::vec3 low = room.to_local(hall->eye + hall->axes * hall->box.min);
        const glm::vec3 high = room.to_local(hall->eye + hall->axes * hall->box.max);
        const ProbeBox other{glm::min(low, high), glm::max(low, high)};
        const glm::ivec3 holds_low = glm::lessThan(other.min - slack, own.min);
        const glm::ivec3 holds_high = glm::greaterThan(other.max + slack, own.max);
        const bool is_parallel = std::abs(glm::dot(room.axes[0], hall->axes[0])) > 0.999f ||
                                 std::abs(glm::dot(room.axes[0], hall->axes[2])) > 0.999f;
        const glm::ivec3 held = holds_low + holds_high;
        if (!is_parallel || held.x + held.y + held.z != 5 || volume(hall->box) < volume(room.box)) continue;
        for (int axis = 0; axis < 3; ++axis) {
            if (!holds_low[axis] && other.min[axis] > 0) own.max[axis] = std::min(own.max[axis], other.min[axis]);
            if (!holds_high[axis] && other.max[axis] < 0) own.min[axis] = std::max(own.min[axis], other.max[axis]);
        }
    }
    return own;
}

/// For each chosen room, its own part grown over the alcoves, reveals and passages that are nearest to it.
std::vector<ProbeBox> influences_of(const std::vector<const Room*>& chosen, const std::vector<Room>& rooms) {
    std::vector<ProbeBox> own(chosen.size());
    std::ranges::transform(chosen, own.begin(), [&](const Room* room) { return own_part(*room, chosen); });
    std::vector<ProbeBox> influences = own;
    const auto cover = [&](glm::vec3 point) {
        size_t nearest = 0;
        float least = INFINITY;
        for (size_t i = 0; i < chosen.size() && least > 0; ++i) {
            const float distance = distance_to(own[i], chosen[i]->to_local(point));
            if (distance < least) std::tie(least, nearest) = std::pair{distance, i};
        }
        const glm::vec3 local = chosen[nearest]->to_local(point);
        influences[nearest] = {glm::min(influences[nearest].min, local), glm::max(influences[nearest].max, local)};
    };
    for (const Room& room : rooms) {
        if (room.inside_out) continue;
        const float depth = recess_depth * room.shortest_side();
        for (const Sightline& line : *room.outlook) {
            if (line.hits() && distance_to(room.box, room.to_local(line.end())) < depth) cover(line.end());
        }
    }
    return influences;
}

/// A mug or a heap of things is hollow too, but its hollows are not square, and boxes around them take in much of its
/// outside.
bool is_lone_object(const std::vector<const Room*>& chosen, const std::vector<ProbeBox>& influences,
                    const RoomSurvey& survey, size_t room_count) {
    if (chosen.empty() || std::ranges::any_of(chosen, &Room::is_square)) return false;
    const auto is_exposed = [&](const Sightline& seed) {
        // The floor of a court sees the sky as well.
        if (seed.hits() || seed.direction.y > 0.5f) return false;
        for (size_t i = 0; i < chosen.size(); ++i) {
            const glm::vec3 lifted = seed.origin + blend_share * chosen[i]->shortest_side() * seed.direction;
            if (distance_to(influences[i], chosen[i]->to_local(lifted)) == 0) return true;
        }
        return false;
    };
    return float(std::ranges::count_if(survey.seeds(), is_exposed)) > most_exposed_share * float(room_count);
}

/// A booth in a hall must hide the hall's probe.
int32_t priority_of(const Room& room, const std::vector<const Room*>& chosen) {
    return int32_t(std::ranges::count_if(chosen, [&](const Room* other) {
        return volume(other->box) > 4 * volume(room.box) && distance_to(other->box, other->to_local(room.eye)) == 0;
    }));
}

}  // namespace

std::vector<PlacedProbe> probes_for(const RoomSurvey& survey, glm::dvec3 origin) {
    std::vector<Room> rooms;
    for (const Outlook& outlook : survey.outlooks()) {
        if (const auto room = room_around(outlook)) rooms.push_back(*room);
    }
    if (float(rooms.size()) <= least_indoor_share * float(survey.seeds().size())) return {};

    const std::vector<const Room*> chosen = Chooser{rooms}.choose();
    const std::vector<ProbeBox> influences = influences_of(chosen, rooms);
    if (is_lone_object(chosen, influences, survey, rooms.size())) return {};
    std::vector<PlacedProbe> probes;
    for (size_t i = 0; i < chosen.size(); ++i) {
        const Room& room = *chosen[i];
        const int32_t priority = priority_of(room, chosen);
        if (room.inside_out && priority > 0) continue;  // a piece of furniture
        probes.push_back({{.position = origin + glm::dvec3{room.eye},
                           .rotation = glm::quat_cast(room.axes),
                           .box = room.box,
                           .influence = influences[i],
                           .blend_distance = blend_share * room.shortest_side(),
                           .priority = priority},
                          room.inside_out});
    }
    return probes;
}

}  // namespace sconce::baking
