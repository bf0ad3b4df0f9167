#include "gpu_scene/deformation.hpp"

#include <glm/matrix.hpp>

#include "gpu_scene/shaders.hpp"

namespace sconce::gpu_scene {
namespace {

constexpr uint32_t workgroup_size = 128;

// As in deform.wgsl.
struct Params {
    uint32_t target_count;
    uint32_t skinned;
};
struct Influence {
    glm::uvec4 joints;
    glm::vec4 weights;
};

std::vector<glm::vec3> interleaved_offsets(const Primitive& primitive) {
    std::vector<glm::vec3> offsets;
    offsets.reserve(3 * primitive.targets.size() * primitive.positions.size());
    for (const MorphTarget& target : primitive.targets) {
        for (size_t i = 0; i < primitive.positions.size(); ++i) {
            for (const auto* list : {&target.positions, &target.normals, &target.tangents}) {
                offsets.push_back(list->empty() ? glm::vec3{0} : (*list)[i]);
            }
        }
    }
    return offsets;
}

}  // namespace

Deformation::Deformation(Context& context, const Primitive& primitive, std::span<const Vertex> rest, const Skin* skin)
    : context_(&context),
      kernel_(context, "deform", shaders::deform),
      skin_(skin),
      vertex_count_(rest.size()),
      rest_bounds_(bounds(primitive)) {
    for (const MorphTarget& target : primitive.targets) {
        Bounds& reach = offset_bounds_.emplace_back(glm::dvec3{0}, glm::dvec3{0});
        for (const glm::vec3& offset : target.positions) reach.add(offset);
    }
    std::vector<Influence> influences;
    std::vector<bool> is_used(skin ? skin->joints.size() : 0);
    for (size_t i = 0; skin && i < rest.size(); ++i) {
        influences.push_back({primitive.joints[i], primitive.weights[i]});
        for (int k = 0; k < 4; ++k) {
            if (primitive.weights[i][k] > 0) is_used.at(primitive.joints[i][k]) = true;
        }
    }
    for (size_t joint = 0; joint < is_used.size(); ++joint) {
        if (is_used[joint]) used_joints_.push_back(joint);
    }

    rest_ = gpu::create_storage(context, "a deformed primitive's vertices", rest);
    offsets_ = gpu::create_storage(context, "a primitive's morph targets", interleaved_offsets(primitive));
    weights_ = gpu::create_storage(context, "morph weights", std::vector<float>(primitive.targets.size()));
    influences_ = gpu::create_storage(context, "skin weights", influences);
    joints_ = gpu::create_storage(context, "joints", std::vector<glm::mat3x4>(is_used.size()));
    for (gpu::Buffer& buffer : deformed_) {
        buffer = gpu::create_buffer(context, "deformed vertices", rest.size_bytes(),
                                    WGPUBufferUsage_Storage | WGPUBufferUsage_Vertex | WGPUBufferUsage_CopySrc);
    }
}

Bounds Deformation::morph(std::span<const float> weights) {
    weights = weights.first(std::min(weights.size(), offset_bounds_.size()));
    gpu::write_buffer(*context_, weights_, weights);
    Bounds morphed = rest_bounds_;
    for (size_t i = 0; i < weights.size(); ++i) {
        const glm::dvec3 low = offset_bounds_[i].min * double{weights[i]};
        const glm::dvec3 high = offset_bounds_[i].max * double{weights[i]};
        morphed = {morphed.min + glm::min(low, high), morphed.max + glm::max(low, high)};
    }
    return morphed;
}

Bounds Deformation::skin(const Pose& pose, glm::dvec3 origin, const Bounds& morphed) {
    const std::vector<glm::dmat4> matrices = joint_matrices(*skin_, pose);
    std::vector<glm::mat3x4> rows(matrices.size());
    std::ranges::transform(matrices, rows.begin(), [&](const auto& joint) { return rows_from_origin(joint, origin); });
    gpu::write_buffer(*context_, joints_, rows);

    // A skinned vertex is a blend of where its joints would each put it.
    Bounds skinned;
    for (const uint16_t joint : used_joints_) skinned.add(morphed.transformed(matrices[joint]));
    is_mirrored_ = !used_joints_.empty() && glm::determinant(matrices[used_joints_.front()]) < 0;
    return skinned;
}

void Deformation::encode(WGPUCommandEncoder encoder, const Pose& pose, Index node, glm::dvec3 origin) {
    const Bounds morphed = morph(pose.morph_weights[node]);
    box_ = skin_ ? Box{skin(pose, origin, morphed), origin} : Box{morphed};
    previous_ = std::exchange(current_, 1 - current_);
    kernel_.dispatch(encoder, {.params = Params{uint32_t(offset_bounds_.size()), skin_ != nullptr},
                               .bindings = {{"rest", rest_.get()},
                                            {"offsets", offsets_.get()},
                                            {"weights", weights_.get()},
                                            {"influences", influences_.get()},
                                            {"joints", joints_.get()},
                                            {"deformed", vertices()}},
                               .groups = {(vertex_count_ + workgroup_size - 1) / workgroup_size}});
}

}  // namespace sconce::gpu_scene
