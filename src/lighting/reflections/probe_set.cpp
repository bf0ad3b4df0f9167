#include <sconce/reflection_probe_set.hpp>

#include <glm/ext/quaternion_geometric.hpp>
#include <glm/vector_relational.hpp>

#include <cmath>

#include "lighting/reflections/index.hpp"
#include "lighting/reflections/layers.hpp"

namespace sconce {
namespace {

bool has_volume(const ProbeBox& box) {
    return glm::all(glm::lessThan(box.min, box.max)) && std::isfinite(glm::length(box.max - box.min));
}

void check(const ReflectionProbe& probe, size_t index) {
    const auto require = [&](bool holds, const char* rule) {
        if (!holds) throw Error{"reflection probe " + std::to_string(index) + ": " + rule};
    };
    require(std::isfinite(glm::length(probe.position)), "position must be finite");
    require(std::isnormal(glm::length(probe.rotation)), "rotation must be a unit quaternion");
    require(has_volume(probe.box), "box must be finite, with min below max");
    require(has_volume(probe.influence), "influence must be finite, with min below max");
    require(probe.blend_distance > 0 && std::isfinite(probe.blend_distance), "blend_distance must be above 0");
    require(probe.picture.size.width == probe.picture.size.height, "picture must be square");
    require(probe.picture.pixels.size() == probe.picture.size.area(), "picture must have as many pixels as its size");
}

uint32_t checked_count(std::span<const ReflectionProbe> probes) {
    if (probes.empty() || probes.size() > max_reflection_probes) {
        throw Error{"there are " + std::to_string(probes.size()) + " reflection probes, but a set takes 1 to " +
                    std::to_string(max_reflection_probes)};
    }
    for (size_t i = 0; i < probes.size(); ++i) check(probes[i], i);
    return uint32_t(probes.size());
}

}  // namespace

struct ReflectionProbeSet::State {
    State(Context& context, uint32_t count, glm::dvec3 origin)
        : context{context}, origin{origin}, layers{context, count}, probes(count) {}

    void set(size_t layer, const ReflectionProbe& probe) {
        lighting::IndexedProbe indexed{probe};
        indexed.placement.picture = {};
        if (!probe.picture.size.empty()) indexed.scale = layers.fill(uint32_t(layer), probe.picture);
        probes[layer] = std::move(indexed);
    }

    Context& context;
    glm::dvec3 origin;
    lighting::ReflectionLayers layers;
    std::vector<lighting::IndexedProbe> probes;
    gpu::Buffer index;
};

ReflectionProbeSet::ReflectionProbeSet(Context& context, std::span<const ReflectionProbe> probes, glm::dvec3 origin)
    : state_{std::make_unique<State>(context, checked_count(probes), origin)} {
    for (size_t i = 0; i < probes.size(); ++i) state_->set(i, probes[i]);
    state_->index = gpu::create_storage(context, "reflection index", lighting::index_probes(state_->probes, origin));
}

ReflectionProbeSet::ReflectionProbeSet(ReflectionProbeSet&&) noexcept = default;
ReflectionProbeSet& ReflectionProbeSet::operator=(ReflectionProbeSet&&) noexcept = default;
ReflectionProbeSet::~ReflectionProbeSet() = default;

void ReflectionProbeSet::update(size_t index, const ReflectionProbe& probe) {
    if (index >= state_->probes.size()) {
        throw Error{"there is no reflection probe " + std::to_string(index) + ": the set has " +
                    std::to_string(state_->probes.size())};
    }
    check(probe, index);
    state_->set(index, probe);
    gpu::write_buffer(state_->context, state_->index, lighting::index_probes(state_->probes, state_->origin));
}

WGPUTextureView ReflectionProbeSet::layers() const { return state_->layers.view(); }
WGPUBuffer ReflectionProbeSet::index() const { return state_->index; }

}  // namespace sconce
