#include <fmt/ranges.h>

#include <algorithm>

#include "command.hpp"

namespace sconce::cli {
namespace {

/// A field that is also a line of the table that people read.
template <typename Value>
void row(Report& report, const std::string& key, const Value& value) {
    report.set(key, value);
    if constexpr (fmt::is_range<Value, char>::value) {
        if (!value.empty()) report.line(fmt::format("{:<20}{}", key, fmt::join(value, ", ")));
    } else {
        report.line(fmt::format("{:<20}{}", key, value));
    }
}

/// As drawn: a mesh counts once for each node and instance.
size_t triangle_count(const Scene& scene) {
    size_t count = 0;
    for (const Node& node : scene.nodes) {
        if (!node.mesh) continue;
        for (const Primitive& primitive : scene.meshes[*node.mesh].primitives) {
            if (primitive.topology != Topology::triangles) continue;
            count += primitive.indices.size() / 3 * std::max<size_t>(node.instances.size(), 1);
        }
    }
    return count;
}

void describe_bake(const Scene& scene, Report& report) {
    row(report, "baked", scene.baked.has_value());
    if (scene.atlas_size > 0) row(report, "atlas", scene.atlas_size);
    row(report, "lightmaps", scene.lightmap_images.size());
    row(report, "probe_grids", scene.probe_grids.size());
    row(report, "reflection_probes", scene.reflection_probes.size());
    if (!scene.baked) return;

    const BakedLighting& baked = *scene.baked;
    const auto is_directional = [](const Node& node) {
        return std::ranges::any_of(node.lightmaps,
                                   [](const auto& lightmap) { return lightmap && lightmap->direction; });
    };
    row(report, "directional", std::ranges::any_of(scene.nodes, is_directional));
    std::string environment = baked.environment_image ? "image" : "built-in";
    if (baked.environment_color) environment = fmt::format("{}", fmt::join(*baked.environment_color, ","));
    row(report, "environment", environment);
    if (baked.sun) row(report, "sun", fmt::format("{},{}", fmt::join(baked.sun->direction, ","), baked.sun->lux));
    row(report, "light_scale", double{baked.light_scale});
    for (const auto& [key, mode] :
         {std::pair{"baked_lights", LightMode::baked}, {"indirect_lights", LightMode::indirect}})
        row(report, key, std::ranges::count(scene.nodes, mode, &Node::baked_mode));
}

void describe_scene(const Document& document, Report& report) {
    const Scene scene = report.timed([&] { return document.scene({.images = false, .complete_vertices = false}); });
    row(report, "format", std::string{"glTF"});
    row(report, "nodes", scene.nodes.size());
    row(report, "meshes", scene.meshes.size());
    row(report, "triangles", triangle_count(scene));
    row(report, "materials", scene.materials.size());
    row(report, "images", scene.images.size());
    row(report, "lights", scene.lights.size());
    row(report, "cameras", scene.cameras.size());
    row(report, "skins", scene.skins.size());
    row(report, "animations", scene.animations.size());
    describe_bake(scene, report);
    row(report, "extensions", document.extensions());
    if (const Bounds box = bounds(scene, rest_pose(scene)); !box.empty()) {
        report.set("bounds", "min", std::vector{box.min.x, box.min.y, box.min.z});
        report.set("bounds", "max", std::vector{box.max.x, box.max.y, box.max.z});
        const glm::dvec3 extent = box.extent();
        report.line(fmt::format("{:<20}{:.4g} x {:.4g} x {:.4g} m", "size", extent.x, extent.y, extent.z));
    }
}

void describe_image(const ImageFile& file, Report& report) {
    row(report, "format", to_string(file.format));
    row(report, "width", file.image.size.width);
    row(report, "height", file.image.size.height);
    row(report, "bits", file.bits);
    row(report, "high_dynamic_range", file.high_dynamic_range);
    row(report, "alpha", !is_opaque(file.image));
}

void describe_sequence(const SequenceReader& sequence, Report& report) {
    row(report, "format", std::string{"sequence"});
    row(report, "frames", sequence.frame_count());
    row(report, "render_size", to_string(sequence.render_size()));
    row(report, "display_size", to_string(sequence.display_size()));
}

void describe_adapter(const AdapterInfo& adapter, Report& report) {
    row(report, "adapter", adapter.name);
    row(report, "driver", adapter.driver);
    row(report, "software", adapter.is_software);
    row(report, "features", adapter.features);
}

class Info : public Command {
public:
    void declare(Arguments& arguments) override {
        arguments.path("FILE", file_, "A glTF file, an image or a sequence.json. Without it: the GPU");
        arguments.examples({"sconce info", "sconce info room.glb --json"});
    }

    void run(const CommonOptions& common, Report& report) override {
        if (file_.empty()) {
            describe_adapter(Device{{.adapter = common.adapter}}.adapter(), report);
        } else if (is_gltf_path(file_)) {
            describe_scene(Document{file_, common.open}, report);
        } else if (is_sequence_path(file_)) {
            describe_sequence(SequenceReader{file_, common.open}, report);
        } else {
            describe_image(read_image_file(file_), report);
        }
    }

private:
    std::filesystem::path file_;
};

}  // namespace

std::unique_ptr<Command> make_info() { return std::make_unique<Info>(); }

}  // namespace sconce::cli
