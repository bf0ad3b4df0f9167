// The vertices of one skinned or morphed primitive on one node, in this frame and the last.
#pragma once

#include "gpu/kernel.hpp"
#include "gpu_scene/box.hpp"
#include "gpu_scene/geometry.hpp"

namespace sconce::gpu_scene {

class Deformation {
public:
    static bool is_skinned(const Node& node, const Primitive& primitive) {
        return node.skin && !primitive.joints.empty();
    }
    static bool is_needed(const Node& node, const Primitive& primitive) {
        return is_skinned(node, primitive) || !primitive.targets.empty();
    }

    /// `skin` is null for a primitive that is only morphed.
    Deformation(Context& context, const Primitive& primitive, std::span<const Vertex> rest, const Skin* skin);

    /// The current vertices become the previous ones. Skinned ones are then in scene space, and others in the mesh's.
    void encode(WGPUCommandEncoder encoder, const Pose& pose, Index node, glm::dvec3 origin);
    /// The previous vertices become the same as the current ones.
    void stand_still() { previous_ = current_; }

    [[nodiscard]] WGPUBuffer vertices() const { return deformed_[current_]; }
    [[nodiscard]] WGPUBuffer previous_vertices() const { return deformed_[previous_]; }
    /// Around `vertices()`.
    [[nodiscard]] const Box& box() const { return box_; }
    [[nodiscard]] bool has_skin() const { return skin_ != nullptr; }
    /// Whether the skin turns the mesh inside out.
    [[nodiscard]] bool is_mirrored() const { return is_mirrored_; }

private:
    Bounds morph(std::span<const float> weights);
    Bounds skin(const Pose& pose, glm::dvec3 origin, const Bounds& morphed);

    Context* context_;
    gpu::Kernel kernel_;
    const Skin* skin_;
    uint32_t vertex_count_;
    Bounds rest_bounds_;
    std::vector<Bounds> offset_bounds_;  ///< by target
    std::vector<uint16_t> used_joints_;

    gpu::Buffer rest_, offsets_, weights_, influences_, joints_;
    std::array<gpu::Buffer, 2> deformed_;
    uint32_t current_ = 0;
    uint32_t previous_ = 0;
    Box box_;
    bool is_mirrored_ = false;
};

}  // namespace sconce::gpu_scene
