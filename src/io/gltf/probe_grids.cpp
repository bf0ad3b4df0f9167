// docs/probe-grid.md describes the format.
#include "io/gltf/probe_grids.hpp"

#include <nlohmann/json.hpp>

#include "io/gltf/probe_grids_coding.hpp"
#include "scene/probe_grids.hpp"

namespace sconce::gltf {
namespace {

constexpr size_t version = 1;

glm::uvec3 read_counts(const Field& field, uint32_t least) {
    if (field.size() != 3) field.fail("must be 3 numbers");
    glm::uvec3 counts;
    for (int axis = 0; axis < 3; ++axis) {
        const size_t count = field.at(axis).integer();
        if (count < least || count > max_probe_cells)
            field.at(axis).fail("must be from " + std::to_string(least) + " to " + std::to_string(max_probe_cells));
        counts[axis] = uint32_t(count);
    }
    return counts;
}

ProbeGrid read_placement(const Field& field) {
    const auto matrix = field["matrix"].numbers<glm::dmat4>();
    if (glm::dvec4{matrix[0].w, matrix[1].w, matrix[2].w, matrix[3].w} != glm::dvec4{0, 0, 0, 1})
        field["matrix"].fail("must have a last row of 0, 0, 0, 1");
    return {.name = std::string{field["name"].text("")}, .to_world = matrix, .size = read_counts(field["size"], 2)};
}

void read_contents(const Asset& asset, const Field& data, ProbeGrid& grid) {
    const auto read = [&](const char* name, size_t size) { return read_data(asset, data[name], size); };
    const Bytes planes = read("planes", grid.cell_count() * sizeof(ProbeCell::planes));
    const Bytes corners = read("corners", 8 * decode_planes(planes, grid));
    const size_t probes = data["corners"].blaming([&] { return decode_corners(corners, grid); });
    grid.probes = decode_probes(read("light", probes * bytes_a_probe));
}

template <class Numbers>
Json to_json(const Numbers& numbers) {
    const auto* first = glm::value_ptr(numbers);
    return std::vector(first, first + sizeof(numbers) / sizeof(*first));
}

}  // namespace

std::optional<ProbeGridSettings> read_probe_grid_settings(const Field& settings) {
    const Field field = settings["probeGrid"];
    if (!field.is_object()) return field.boolean(false) ? std::optional{ProbeGridSettings{}} : std::nullopt;
    ProbeGridSettings grid;
    grid.size = field["size"].numbers(grid.size);
    if (std::min({grid.size.x, grid.size.y, grid.size.z}) <= 0) field["size"].fail("must be above 0");
    if (field["counts"]) grid.counts = read_counts(field["counts"], 1);
    if (field["spacing"]) grid.spacing = float(field["spacing"].positive());
    return grid;
}

void write_probe_grid_settings(const ProbeGridSettings& settings, Json& target) {
    Json& grid = target["probeGrid"] = {{"size", to_json(settings.size)}};
    if (settings.counts) grid["counts"] = to_json(*settings.counts);
    if (settings.spacing) grid["spacing"] = *settings.spacing;
}

void load_probe_grids(const Asset& asset, const SceneOptions& options, Scene& scene) {
    const Field grids = versioned_extension(asset.root(), probe_grids_extension, version)["grids"];
    const auto check = [&] { grids.blaming([&] { check_probe_grids(scene.probe_grids); }); };
    for (const Field& grid : grids.items()) scene.probe_grids.push_back(read_placement(grid));
    check();
    for (size_t i = 0; i < grids.size() && options.images && options.baked_light; ++i) {
        if (const Field data = grids.at(i)["data"]) read_contents(asset, data, scene.probe_grids[i]);
    }
    check();
}

void store_probe_grids(Asset& asset, const Scene& scene, const StoreOptions& options) {
    if (scene.probe_grids.empty()) return;
    check_probe_grids(scene.probe_grids);
    Json grids = Json::array();
    for (const ProbeGrid& grid : scene.probe_grids) {
        Json entry = {{"name", grid.name}, {"matrix", to_json(grid.to_world)}, {"size", to_json(grid.size)}};
        if (options.probe_data && !grid.cells.empty()) {
            const CodedGrid coded = encode_grid(grid);
            entry["data"] = {{"planes", add_data(asset, coded.planes)},
                             {"corners", add_data(asset, coded.corners)},
                             {"light", add_data(asset, coded.light)}};
        }
        grids.push_back(std::move(entry));
    }
    add_root_extension(asset, probe_grids_extension, version, {{"grids", std::move(grids)}});
}

}  // namespace sconce::gltf
