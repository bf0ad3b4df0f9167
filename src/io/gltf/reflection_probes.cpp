// docs/reflection-probes.md describes both formats.
#include "io/gltf/reflection_probes.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

namespace sconce::gltf {
namespace {

constexpr size_t version = 1;
constexpr size_t largest_picture = 1024;

template <class Vector>
Json to_json(const Vector& vector) {
    return std::vector(glm::value_ptr(vector), glm::value_ptr(vector) + Vector::length());
}

Json to_json(const ProbeBox& box) { return {{"min", to_json(box.min)}, {"max", to_json(box.max)}}; }

glm::vec3 read_size(const Field& field) {
    const auto size = field.numbers<glm::vec3>();
    if (glm::any(glm::lessThanEqual(size, glm::vec3{0}))) field.fail("must be three numbers above 0");
    return size;
}

int32_t read_priority(const Field& field) {
    const double priority = field.number(0);
    if (priority != std::round(priority) || std::abs(priority) > 1e6)
        field.fail("must be a whole number from -1000000 to 1000000");
    return int32_t(priority);
}

ProbeBox read_box(const Field& field) {
    const ProbeBox box{field["min"].numbers<glm::vec3>(), field["max"].numbers<glm::vec3>()};
    if (glm::any(glm::lessThanEqual(box.max, box.min))) field.fail("must have its min below its max");
    return box;
}

ReflectionProbe read_placement(const Field& field) {
    const auto xyzw = field["rotation"].numbers(glm::vec4{0, 0, 0, 1});
    if (std::abs(glm::length(xyzw) - 1) > 0.01f) field["rotation"].fail("must be a unit quaternion");
    const ProbeBox box = read_box(field["box"]);
    return {.name = std::string{field["name"].text("")},
            .position = field["position"].numbers<glm::dvec3>(),
            .rotation = {xyzw.w, xyzw.x, xyzw.y, xyzw.z},
            .box = box,
            .influence = field["influence"] ? read_box(field["influence"]) : box,
            .blend_distance = float(field["blendDistance"].positive()),
            .priority = read_priority(field["priority"]),
            .box_projection = field["boxProjection"].boolean(true)};
}

Json write_placement(const ReflectionProbe& probe) {
    const glm::quat& turn = probe.rotation;
    Json entry{{"position", to_json(probe.position)},
               {"rotation", {turn.x, turn.y, turn.z, turn.w}},
               {"box", to_json(probe.box)},
               {"blendDistance", probe.blend_distance}};
    if (!probe.name.empty()) entry["name"] = probe.name;
    if (probe.influence != probe.box) entry["influence"] = to_json(probe.influence);
    if (probe.priority != 0) entry["priority"] = probe.priority;
    if (!probe.box_projection) entry["boxProjection"] = false;
    return entry;
}

}  // namespace

std::optional<ReflectionProbeSettings> read_reflection_probe_settings(const Field& settings) {
    const Field field = settings["reflectionProbe"];
    if (!field.is_object()) return field.boolean(false) ? std::optional{ReflectionProbeSettings{}} : std::nullopt;
    ReflectionProbeSettings probe{.offset = field["offset"].numbers(glm::vec3{0}),
                                  .priority = read_priority(field["priority"]),
                                  .box_projection = field["boxProjection"].boolean(true)};
    if (field["size"]) probe.size = read_size(field["size"]);
    if (field["influenceSize"]) probe.influence_size = read_size(field["influenceSize"]);
    if (field["blendDistance"]) probe.blend_distance = float(field["blendDistance"].positive());
    return probe;
}

void write_reflection_probe_settings(const ReflectionProbeSettings& settings, Json& target) {
    Json& entry = target["reflectionProbe"] = {{"size", to_json(settings.size)},
                                               {"offset", to_json(settings.offset)},
                                               {"priority", settings.priority},
                                               {"boxProjection", settings.box_projection}};
    if (settings.influence_size) entry["influenceSize"] = to_json(*settings.influence_size);
    if (settings.blend_distance) entry["blendDistance"] = *settings.blend_distance;
}

void load_reflection_probes(const Asset& asset, const SceneOptions& options, Scene& scene) {
    const Field probes = versioned_extension(asset.root(), reflection_probes_extension, version)["probes"];
    if (probes.size() > max_reflection_probes)
        probes.fail(fmt::format("has {} probes, but the limit is {}", probes.size(), max_reflection_probes));
    for (const Field& field : probes.items()) {
        ReflectionProbe& probe = scene.reflection_probes.emplace_back(read_placement(field));
        const Field picture = field["picture"];
        if (!picture || !options.images || !options.baked_light) continue;
        const uint32_t side = picture["size"].index(largest_picture + 1);
        probe.picture = read_hdr_image(asset, picture, Size{side, side});
    }
}

void store_reflection_probes(Asset& asset, const Scene& scene, const StoreOptions& options) {
    Json probes = Json::array();
    for (const ReflectionProbe& probe : scene.reflection_probes) {
        Json entry = write_placement(probe);
        if (const Size size = probe.picture.size; options.probe_data && !size.empty()) {
            if (size.width != size.height || size.width > largest_picture) {
                throw Error{
                    fmt::format("reflection probe {} has a picture of {}, but it must be square, up to {} a side",
                                probes.size(), to_string(size), largest_picture)};
            }
            // The more probes there are, the less of the picture each one fills.
            const float most_error =
                std::clamp(0.005f * static_cast<float>(scene.reflection_probes.size()), 0.03f, 0.12f);
            entry["picture"] =
                add_hdr_image(asset, probe.picture, options, fmt::format("reflections_{}", probes.size()), most_error);
            entry["picture"]["size"] = size.width;
        }
        probes.push_back(std::move(entry));
    }
    if (!probes.empty()) add_root_extension(asset, reflection_probes_extension, version, {{"probes", probes}});
}

}  // namespace sconce::gltf
