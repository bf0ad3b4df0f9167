// Looks around from points in the air all over a scene. Positions are in scene space.
#pragma once

#include "gpu/kernel.hpp"
#include "trace/traced_scene.hpp"

namespace sconce::baking {

/// Of a room's height. From there a probe sees windows and furniture more as the floor does than from higher up.
inline constexpr float best_eye_height = 0.4f;

/// A ray and the first surface along it. Sightline in cast.wgsl.
struct Sightline {
    glm::vec3 origin;
    float distance;  ///< negative for a miss
    glm::vec3 direction;
    uint32_t is_back = 0;
    glm::vec3 normal{0};  ///< towards the ray
    uint32_t is_one_sided = 0;

    [[nodiscard]] bool hits() const { return distance >= 0; }
    [[nodiscard]] glm::vec3 end() const { return origin + distance * direction; }
};
static_assert(sizeof(Sightline) == 48);

/// Sightlines from one point, evenly in all directions.
using Outlook = std::vector<Sightline>;

/// The points lie part of the way from a surface to the one that faces it. So they go wherever there are walls, however
/// small the room and however large the scene.
class RoomSurvey {
public:
    /// It leaves out meshes that are larger than `subject`.
    RoomSurvey(Context& context, const Scene& scene, const trace::TracedScene& traced, const Bounds& subject);

    /// Returns whether work remains.
    bool advance();

    /// From points spread evenly over the scene's surfaces, along their normals.
    [[nodiscard]] const std::vector<Sightline>& seeds() const { return seeds_; }
    /// One for each seed that hit something.
    [[nodiscard]] const std::vector<Outlook>& outlooks() const { return outlooks_; }

private:
    void find_eyes();
    void cast(std::vector<Sightline>& sightlines);

    Context& context_;
    const trace::TracedScene& traced_;
    gpu::Kernel cast_;
    float reach_ = 0;
    std::vector<Sightline> seeds_;
    std::vector<glm::vec3> eyes_;
    std::vector<Outlook> outlooks_;
};

}  // namespace sconce::baking
