#include <sconce/scene.hpp>

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <cmath>

namespace sconce {
namespace {

/// A channel at one time, between two of its keys.
class Sample {
public:
    Sample(const Channel& channel, double seconds) : channel_{channel} {
        const std::vector<float>& times = channel.times;
        const size_t next = std::upper_bound(times.begin(), times.end(), static_cast<float>(seconds)) - times.begin();
        before_ = std::max<size_t>(next, 1) - 1;
        after_ = channel.interpolation == Interpolation::step ? before_ : std::min(next, times.size() - 1);
        span_ = double{times[after_]} - times[before_];
        share_ = span_ > 0 ? (seconds - times[before_]) / span_ : 0;
        stride_ = channel.values.size() / times.size();
    }

    [[nodiscard]] double component(size_t i) const {
        if (channel_.interpolation != Interpolation::cubic_spline) {
            return std::lerp(key(before_, i), key(after_, i), share_);
        }
        const size_t in_tangent = i;
        const size_t value = i + stride_ / 3;
        const size_t out_tangent = value + stride_ / 3;
        const double t = share_;
        const double s = 1 - t;
        return std::lerp(key(before_, value), key(after_, value), t * t * (3 - 2 * t)) +
               span_ * s * t * (s * key(before_, out_tangent) - t * key(after_, in_tangent));
    }

    [[nodiscard]] glm::dvec3 vector() const { return {component(0), component(1), component(2)}; }

    [[nodiscard]] glm::dquat rotation() const {
        if (channel_.interpolation == Interpolation::cubic_spline) {
            return glm::normalize(glm::dquat{component(3), vector()});
        }
        return glm::normalize(glm::slerp(rotation_key(before_), rotation_key(after_), share_));
    }

private:
    [[nodiscard]] double key(size_t index, size_t i) const { return channel_.values[index * stride_ + i]; }

    [[nodiscard]] glm::dquat rotation_key(size_t index) const {
        return glm::normalize(glm::dquat{key(index, 3), key(index, 0), key(index, 1), key(index, 2)});
    }

    const Channel& channel_;
    size_t before_;
    size_t after_;
    size_t stride_;
    double span_;
    double share_;
};

void apply(const Channel& channel, double seconds, Transform& transform, std::vector<float>& morph_weights) {
    const Sample sample{channel, seconds};
    switch (channel.property) {
        case AnimatedProperty::translation:
            transform.translation = sample.vector();
            break;
        case AnimatedProperty::rotation:
            transform.rotation = sample.rotation();
            break;
        case AnimatedProperty::scale:
            transform.scale = sample.vector();
            break;
        case AnimatedProperty::morph_weights:
            for (size_t i = 0; i < morph_weights.size(); ++i) morph_weights[i] = sample.component(i);
    }
}

std::vector<const Animation*> playing_animations(const Scene& scene) {
    constexpr size_t property_count = 4;
    const auto target = [](const Channel& channel) {
        return channel.node * property_count + static_cast<size_t>(channel.property);
    };
    std::vector<bool> taken(scene.nodes.size() * property_count);
    const auto is_taken = [&](const Channel& channel) -> bool { return taken[target(channel)]; };
    std::vector<const Animation*> playing;
    for (const Animation& animation : scene.animations) {
        if (std::ranges::any_of(animation.channels, is_taken)) continue;
        for (const Channel& channel : animation.channels) taken[target(channel)] = true;
        playing.push_back(&animation);
    }
    return playing;
}

Pose evaluate(const Scene& scene, const std::vector<const Animation*>& animations, double seconds) {
    Pose pose;
    std::vector<Transform> transforms;
    for (const Node& node : scene.nodes) {
        transforms.push_back(node.transform);
        pose.morph_weights.push_back(node.morph_weights);
    }
    for (const Animation* animation : animations) {
        const double duration = animation->duration();
        const double looped = seconds > duration && duration > 0 ? std::fmod(seconds, duration) : seconds;
        for (const Channel& channel : animation->channels) {
            apply(channel, looped, transforms[channel.node], pose.morph_weights[channel.node]);
        }
    }
    pose.world.reserve(scene.nodes.size());
    for (const Node& node : scene.nodes) {
        const glm::dmat4 local = node.matrix * transforms[pose.world.size()].matrix();
        pose.world.push_back(node.parent ? pose.world.at(*node.parent) * local : local);
    }
    return pose;
}

}  // namespace

glm::dmat4 Transform::matrix() const {
    glm::dmat4 result = glm::mat4_cast(rotation);
    for (int axis = 0; axis < 3; ++axis) result[axis] *= scale[axis];
    result[3] = {translation, 1};
    return result;
}

double Animation::duration() const {
    float last = 0;
    for (const Channel& channel : channels) last = std::max(last, channel.times.back());
    return last;
}

Pose rest_pose(const Scene& scene) { return evaluate(scene, {}, 0); }

Pose pose_at(const Scene& scene, double seconds) { return evaluate(scene, playing_animations(scene), seconds); }

std::vector<bool> moving_nodes(const Scene& scene) {
    std::vector<bool> moves(scene.nodes.size());
    std::vector<bool> morphs(scene.nodes.size());
    for (const Animation& animation : scene.animations) {
        for (const Channel& channel : animation.channels) {
            (channel.property == AnimatedProperty::morph_weights ? morphs : moves)[channel.node] = true;
        }
    }
    for (size_t i = 0; i < moves.size(); ++i) {
        if (const auto parent = scene.nodes[i].parent; parent && moves[*parent]) moves[i] = true;
    }
    // Deformation does not pass on to children.
    for (size_t i = 0; i < moves.size(); ++i) moves[i] = moves[i] || morphs[i] || scene.nodes[i].skin;
    return moves;
}

std::vector<MeshRole> mesh_roles(const Scene& scene) {
    const std::vector<bool> moving = moving_nodes(scene);
    std::vector<MeshRole> roles;
    for (const Node& node : scene.nodes) {
        const bool is_dynamic = moving[roles.size()] || !node.morph_weights.empty();
        const MeshRole suited = is_dynamic ? MeshRole::dynamic : MeshRole::lightmapped;
        roles.push_back(node.settings.role == MeshRole::automatic ? suited : node.settings.role);
    }
    return roles;
}

std::vector<glm::dmat4> joint_matrices(const Skin& skin, const Pose& pose) {
    std::vector<glm::dmat4> matrices(skin.joints.size());
    for (size_t i = 0; i < matrices.size(); ++i) {
        matrices[i] = pose.world[skin.joints[i]] * glm::dmat4{skin.inverse_bind_matrices[i]};
    }
    return matrices;
}

}  // namespace sconce
