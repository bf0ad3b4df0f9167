#include "bake/reflections/survey.hpp"

#include <glm/gtc/constants.hpp>
#include <glm/matrix.hpp>

#include <cmath>

#include "bake/shaders.hpp"
#include "gpu/commands.hpp"
#include "gpu/readback.hpp"

namespace sconce::baking {
namespace {

constexpr size_t seed_count = 1024;
constexpr size_t eyes_a_slice = 128;
constexpr int rays_an_outlook = 128;
constexpr size_t most_triangles_read = 1 << 16;  // of one primitive; more would not change where seeds fall

/// Term `index` of a sequence that spreads evenly over [0, 1), for an irrational `step`.
float spread(size_t index, double step) { return float(std::fmod(0.5 + double(index) * step, 1.0)); }

/// One copy of a primitive that does not move.
struct Patch {
    const Primitive* primitive;
    glm::dmat4 to_scene;
    double weight = 0;

    /// Counter-clockwise from the front.
    [[nodiscard]] glm::mat3 triangle(size_t index) const {
        glm::mat3 corners;
        for (int i = 0; i < 3; ++i)
            corners[i] = to_scene * glm::dvec4{primitive->positions[primitive->indices[3 * index + i]], 1};
        if (glm::determinant(glm::dmat3{to_scene}) < 0) std::swap(corners[1], corners[2]);
        return corners;
    }

    /// Calls `visit(corners, area)` for triangles that stand for all of them.
    template <class Visit>
    void for_triangles(size_t most, const Visit& visit) const {
        const size_t count = primitive->indices.size() / 3, read = std::min(count, most);
        for (size_t i = 0; i < read; ++i) {
            const glm::mat3 corners = triangle(i * count / read);
            const glm::dvec3 doubled = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
            visit(corners, glm::length(doubled) / 2 * double(count) / double(read));
        }
    }
};

/// Those that are no more than `span` across.
std::vector<Patch> patches_of(const Scene& scene, glm::dvec3 origin, double span) {
    const Pose pose = rest_pose(scene);
    const std::vector<MeshRole> roles = mesh_roles(scene);

    std::vector<Patch> patches;
    for (size_t i = 0; i < scene.nodes.size(); ++i) {
        const Node& node = scene.nodes[i];
        if (!node.mesh || roles[i] == MeshRole::dynamic) continue;
        for (const Primitive& primitive : scene.meshes[*node.mesh].primitives) {
            if (primitive.topology != Topology::triangles) continue;
            const Bounds local = bounds(primitive);
            for (size_t copy = 0; copy < std::max<size_t>(node.instances.size(), 1); ++copy) {
                glm::dmat4 world = pose.world[i];
                if (!node.instances.empty()) world *= glm::dmat4{node.instances[copy].transform};
                if (!(glm::length(local.transformed(world).extent()) <= span)) continue;
                world[3] -= glm::dvec4{origin, 0};
                patches.push_back({&primitive, world});
            }
        }
    }
    return patches;
}

std::vector<Sightline> seeds_on(const Scene& scene, std::vector<Patch> patches, float reach) {
    const size_t most =
        std::clamp<size_t>(16 * most_triangles_read / std::max<size_t>(patches.size(), 1), 16, most_triangles_read);
    double total = 0;
    for (Patch& patch : patches) {
        patch.for_triangles(most, [&](const glm::mat3&, double area) { patch.weight += area; });
        total += patch.weight;
    }
    std::vector<Sightline> seeds;
    if (!(total > 0) || !std::isfinite(total)) return seeds;

    double passed = 0;
    const auto is_due = [&] {
        return (double(seeds.size()) + spread(seeds.size(), 0.414214)) * total < passed * seed_count;
    };
    for (const Patch& patch : patches) {
        const bool double_sided = scene.materials[patch.primitive->material].double_sided;
        patch.for_triangles(most, [&](const glm::mat3& corners, double area) {
            for (passed += area; area > 0 && is_due();) {
                const size_t i = seeds.size();
                const float root = std::sqrt(spread(i, 0.754878)), across = spread(i, 0.569840);
                const glm::vec3 point = corners * glm::vec3{1 - root, root * (1 - across), root * across};
                glm::vec3 normal =
                    glm::normalize(glm::dvec3{glm::cross(corners[1] - corners[0], corners[2] - corners[0])});
                if (double_sided && i % 3 == 0) normal = -normal;
                seeds.push_back({point + 1e-5f * (reach + glm::length(point)) * normal, reach, normal});
            }
        });
    }
    return seeds;
}

/// A Fibonacci spiral, turned differently for each `seed`.
glm::vec3 direction_of(int ray, size_t seed) {
    const float y = 1 - 2 * (float(ray) + spread(seed, 0.754878)) / rays_an_outlook;
    const float angle = glm::two_pi<float>() * (spread(ray, 0.618034) + spread(seed, 0.569840));
    const float level = std::sqrt(std::max(1 - y * y, 0.0f));
    return {level * std::cos(angle), y, level * std::sin(angle)};
}

}  // namespace

RoomSurvey::RoomSurvey(Context& context, const Scene& scene, const trace::TracedScene& traced, const Bounds& subject)
    : context_{context}, traced_{traced}, cast_{context, "room survey", shaders::reflections_cast} {
    reach_ = float(1.01 * glm::length(subject.extent()));
    seeds_ = seeds_on(scene, patches_of(scene, traced.origin(), reach_), reach_);
}

bool RoomSurvey::advance() {
    if (outlooks_.empty()) find_eyes();
    std::vector<Sightline> sightlines;
    for (size_t i = outlooks_.size(); i < std::min(outlooks_.size() + eyes_a_slice, eyes_.size()); ++i) {
        for (int ray = 0; ray < rays_an_outlook; ++ray) sightlines.push_back({eyes_[i], reach_, direction_of(ray, i)});
    }
    cast(sightlines);
    for (auto first = sightlines.begin(); first != sightlines.end(); first += rays_an_outlook)
        outlooks_.emplace_back(first, first + rays_an_outlook);
    return outlooks_.size() < eyes_.size();
}

void RoomSurvey::find_eyes() {
    cast(seeds_);
    for (const Sightline& seed : seeds_) {
        if (seed.hits())
            eyes_.push_back(glm::mix(seed.origin, seed.end(), 0.3f + 0.3f * spread(eyes_.size(), 0.618034)));
    }
    // Every other eye moves towards the middle of its room, where a probe belongs.
    for (const glm::vec3 axis : {glm::vec3{0, 1, 0}, {1, 0, 0}, {0, 0, 1}}) {
        std::vector<Sightline> pairs;
        for (size_t i = 0; i < eyes_.size(); i += 2)
            pairs.insert(pairs.end(), {{eyes_[i], reach_, axis}, {eyes_[i], reach_, -axis}});
        cast(pairs);
        for (size_t i = 0; i < pairs.size(); i += 2) {
            if (!pairs[i].hits() || !pairs[i + 1].hits()) continue;
            const glm::vec3 middle = glm::mix(pairs[i + 1].end(), pairs[i].end(), axis.y > 0 ? best_eye_height : 0.5f);
            eyes_[i] = glm::mix(eyes_[i], middle, 0.8f);
        }
    }
}

void RoomSurvey::cast(std::vector<Sightline>& sightlines) {
    if (sightlines.empty()) return;
    const gpu::Buffer buffer = gpu::create_filled_buffer(context_, "sightlines", sightlines,
                                                         WGPUBufferUsage_Storage | WGPUBufferUsage_CopySrc);
    gpu::submit(context_, [&](WGPUCommandEncoder encoder) {
        cast_.dispatch(encoder, {.bindings = {{"sightlines", buffer.get()}},
                                 .more_bindings = traced_.bindings(),
                                 .groups = {uint32_t(sightlines.size() + 127) / 128}});
    });
    sightlines = gpu::read<Sightline>(context_, buffer.get());
}

}  // namespace sconce::baking
