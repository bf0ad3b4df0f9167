#include "lighting/reflections/index.hpp"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <array>
#include <cstring>

namespace sconce::lighting {
namespace {

constexpr int slabs = 32;
constexpr size_t volumes_a_probe = 2;
constexpr size_t mask_words = volumes_a_probe * max_reflection_probes / 32;

/// ProbeVolume in reflection_probes.wgsl.
struct alignas(16) Volume {
    glm::mat3x4 to_probe;
    glm::vec3 low;
    float blend_distance;
    glm::vec3 high;
    uint32_t rank;
    glm::vec3 walls_low;
    uint32_t layer;
    glm::vec3 walls_high;
    float scale;
    float parallax;
};
static_assert(sizeof(Volume) == 128);

/// ReflectionIndex up to its volumes.
struct alignas(16) Header {
    glm::vec3 corner{0};
    uint32_t words = 0;
    glm::vec3 slabs_per_metre{0};
    std::array<std::array<uint32_t, mask_words>, size_t{3} * slabs> masks{};
};
static_assert(sizeof(Header) == 6176);

/// Each probe has a volume within its room, and one of the next rank for any influence beyond that.
std::vector<Volume> volumes_of(std::span<const IndexedProbe> probes, glm::dvec3 origin) {
    std::vector<Volume> volumes;
    for (uint32_t layer = 0; layer < probes.size(); ++layer) {
        const auto& [probe, scale] = probes[layer];
        if (!scale) continue;
        const glm::dmat3 to_probe = glm::mat3_cast(glm::conjugate(glm::normalize(glm::dquat{probe.rotation})));
        glm::dmat4x3 rigid{to_probe};
        rigid[3] = to_probe * (origin - probe.position);
        const auto higher = uint32_t(std::ranges::count_if(
            probes, [&](const IndexedProbe& other) { return other.placement.priority > probe.priority; }));
        const auto add = [&](const ProbeBox& box, uint32_t rank) {
            volumes.push_back({glm::mat3x4{glm::transpose(rigid)}, box.min, probe.blend_distance, box.max, rank,
                               probe.box.min, layer, probe.box.max, *scale, probe.box_projection ? 1.0f : 0.0f});
        };
        const ProbeBox inner{glm::max(probe.box.min, probe.influence.min),
                             glm::min(probe.box.max, probe.influence.max)};
        if (glm::all(glm::lessThan(inner.min, inner.max))) add(inner, 2 * higher);
        if (inner != probe.influence) add(probe.influence, 2 * higher + 1);
    }
    std::ranges::stable_sort(volumes, {}, &Volume::rank);
    return volumes;
}

/// Around all that a volume reaches, along the set's axes.
ProbeBox reach_of(const Volume& volume) {
    const glm::mat3 from_probe{volume.to_probe};
    const glm::vec3 center = from_probe * ((volume.low + volume.high) / 2.0f - glm::transpose(volume.to_probe)[3]);
    const glm::vec3 half = (volume.high - volume.low) / 2.0f + volume.blend_distance;
    const glm::vec3 reach =
        glm::abs(from_probe[0]) * half.x + glm::abs(from_probe[1]) * half.y + glm::abs(from_probe[2]) * half.z;
    return {center - reach, center + reach};
}

Header header_for(std::span<const Volume> volumes) {
    Header header;
    if (volumes.empty()) return header;
    ProbeBox all = reach_of(volumes[0]);
    for (const Volume& volume : volumes)
        all = {glm::min(all.min, reach_of(volume).min), glm::max(all.max, reach_of(volume).max)};
    header.corner = all.min;
    header.words = uint32_t(volumes.size() + 31) / 32;
    header.slabs_per_metre = float{slabs} / glm::max(all.max - all.min, 1e-20f);

    const auto slab_of = [&](glm::vec3 point) {
        return glm::ivec3{glm::clamp((point - header.corner) * header.slabs_per_metre, 0.0f, slabs - 1.0f)};
    };
    for (size_t i = 0; i < volumes.size(); ++i) {
        const ProbeBox reach = reach_of(volumes[i]);
        for (int axis = 0; axis < 3; ++axis) {
            for (int slab = slab_of(reach.min)[axis]; slab <= slab_of(reach.max)[axis]; ++slab)
                header.masks[axis * slabs + slab][i / 32] |= 1u << i % 32;
        }
    }
    return header;
}

}  // namespace

std::vector<std::byte> index_probes(std::span<const IndexedProbe> probes, glm::dvec3 origin) {
    const std::vector<Volume> volumes = volumes_of(probes, origin);
    const Header header = header_for(volumes);
    std::vector<std::byte> bytes(sizeof(Header) + volumes_a_probe * probes.size() * sizeof(Volume));
    std::memcpy(bytes.data(), &header, sizeof(Header));
    std::ranges::copy(std::as_bytes(std::span{volumes}), bytes.begin() + sizeof(Header));
    return bytes;
}

}  // namespace sconce::lighting
