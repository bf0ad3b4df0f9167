#pragma once

#include <glm/mat3x4.hpp>
#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>

namespace sconce::render {

/// How much of each term of the light a view shows.
struct TermWeights {
    glm::vec2 diffuse{0};  ///< direct, indirect
    glm::vec2 specular{0};
    float emissive = 0;
    float base_color = 0;
    glm::vec2 shares{0};  ///< diffuse, specular

    bool operator==(const TermWeights&) const = default;
};

/// Frame in frame.wgsl, which describes the fields.
struct alignas(16) FrameRecord {
    glm::mat4 view_projection;
    glm::mat4 previous_view_projection;
    glm::mat3x4 view_rays;
    glm::vec3 eye;
    uint32_t perspective;
    glm::vec3 forward;
    float mip_bias;
    glm::vec2 jitter;
    glm::vec2 transparent_stride;
    TermWeights weights;
    uint32_t shown_sources;
    float pre_exposure;
    float environment_scale;
    float background_scale;
    float first_slab_depth;
    float slabs_per_octave;
    uint32_t light_words;
    uint32_t unbaked_light_count;
    glm::vec3 origin;
};
static_assert(sizeof(FrameRecord) == 304);

}  // namespace sconce::render
