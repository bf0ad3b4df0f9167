// New vertices are copies of the file's own numbers, in its own types and compression, so that nothing is rounded
// twice.
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

#include "io/gltf/draco.hpp"
#include "io/gltf/edit.hpp"

namespace sconce::gltf {
namespace {

constexpr int coordinate_bits = 20;  // a 256th of a texel on a page of 4096
constexpr size_t triangles_mode = 4;

struct Rebuilt {
    Geometry geometry;
    std::optional<DracoMesh> draco;
    const char* meshopt = nullptr;
};

void check_change(const PrimitiveChange& change, const Geometry& source) {
    const auto all_below = [](const std::vector<uint32_t>& indices, size_t count) {
        return std::ranges::all_of(indices, [&](uint32_t index) { return index < count; });
    };
    const auto on_page = [](glm::vec2 uv) { return uv.x >= 0 && uv.x <= 1 && uv.y >= 0 && uv.y <= 1; };
    if (source.topology != Topology::triangles) throw Error{"only triangles can be changed"};
    if (!all_below(change.vertices, source.vertex_count())) throw Error{"vertices must be those of the source"};
    if (change.indices.empty() || change.indices.size() % 3 != 0 ||
        !all_below(change.indices, change.vertices.size())) {
        throw Error{"indices must be triangles of the new vertices"};
    }
    if (change.coordinates.size() != change.vertices.size() || !std::ranges::all_of(change.coordinates, on_page)) {
        throw Error{"coordinates must be from 0 to 1, and one for each vertex"};
    }
}

/// A file with quantized positions gets quantized coordinates.
Array coordinate_array(std::span<const glm::vec2> coordinates, bool quantized) {
    if (!quantized) return Array::of(coordinates);
    std::vector<glm::u16vec2> codes(coordinates.size());
    std::ranges::transform(coordinates, codes.begin(), [](glm::vec2 uv) { return glm::u16vec2{uv * 65535.0f + 0.5f}; });
    return Array::of<glm::u16vec2>(codes, {Component::uint16, 2, 1, true});
}

Array index_array(const Geometry& geometry) {
    // The highest value of a type would restart a strip.
    if (geometry.vertex_count() > 65535) return Array::of<uint32_t>(geometry.indices, {Component::uint32});
    return Array::of<uint16_t>(std::vector<uint16_t>(geometry.indices.begin(), geometry.indices.end()),
                               {Component::uint16});
}

const char* meshopt_of(const ArrayReader& reader, const Field& reference) {
    const Field view = reader.accessor(reference)["bufferView"];
    for (const char* name : meshopt_extensions) {
        if (view && view.lookup(reader.asset().root()["bufferViews"]).extension(name)) return name;
    }
    return nullptr;
}

Rebuilt rebuild(const ArrayReader& reader, const Field& primitive, const PrimitiveChange& change, uint32_t texcoord) {
    Rebuilt result{.geometry = read_geometry(reader, primitive)};
    Geometry& geometry = result.geometry;
    primitive.blaming([&] { check_change(change, geometry); });
    geometry.gather(change.vertices);
    geometry.indices = change.indices;
    result.meshopt = meshopt_of(reader, primitive["attributes"]["POSITION"]);

    const bool is_draco{primitive.extension(draco_extension)};
    const bool quantized = geometry.attributes.at("POSITION").format.component != Component::float32;
    auto grids = is_draco ? read_draco_grids(reader, primitive) : std::map<std::string, Quantization>{};
    // Sets are numbered without gaps, and a missing one reads as zeros.
    for (uint32_t set = 0; set <= texcoord; ++set) {
        const std::string name = fmt::format("TEXCOORD_{}", set);
        if (set < texcoord && geometry.attributes.contains(name)) continue;
        geometry.attributes[name] = coordinate_array(
            set == texcoord ? change.coordinates : std::vector(change.vertices.size(), glm::vec2{0}), quantized);
        grids[name] = {quantized ? 0 : coordinate_bits, {0, 0}};
    }
    if (is_draco) {
        result.draco = primitive.blaming([&] { return encode_draco(geometry, grids); });
        geometry = std::move(result.draco->decoded);
    }
    return result;
}

/// Writes primitives, and notes the accessors and views that they no longer use.
class Writer {
public:
    explicit Writer(Asset& asset) : asset_{asset} {}

    void write(Json& primitive, Rebuilt rebuilt, uint32_t texcoord) {
        const Storage vertices{Target::vertices, rebuilt.meshopt};
        // A file that does not require Draco also has its geometry uncompressed.
        const bool draco_only = rebuilt.draco && asset_.is_required(draco_extension);
        const std::string added = fmt::format("TEXCOORD_{}", texcoord);
        Json& attributes = primitive["attributes"];
        for (const auto& [name, array] : rebuilt.geometry.attributes) {
            const bool hidden = draco_only && rebuilt.draco->ids.contains(name);
            const Json old = release(attributes[name]);
            attributes[name] = add_accessor(asset_, array, name == added ? Json{} : old,
                                            hidden ? std::nullopt : std::optional{vertices});
        }
        for (size_t i = 0; i < rebuilt.geometry.targets.size(); ++i) {
            for (const auto& [name, array] : rebuilt.geometry.targets[i]) {
                Json& reference = primitive["targets"][i][name];
                reference = add_accessor(asset_, array, release(reference), vertices);
            }
        }
        const Storage indices{Target::indices, rebuilt.meshopt};
        primitive["indices"] = add_accessor(asset_, index_array(rebuilt.geometry), release(primitive["indices"]),
                                            draco_only ? std::nullopt : std::optional{indices});
        if (primitive.contains("mode")) primitive["mode"] = triangles_mode;
        if (rebuilt.draco) {
            Json& extension = primitive["extensions"][draco_extension];
            old_views_.insert(extension["bufferView"].get<Index>());
            extension["bufferView"] = add_view(asset_, asset_.keep(std::move(rebuilt.draco->bytes)));
            extension["attributes"] = rebuilt.draco->ids;
        }
    }

    void finish() { remove_unused(asset_, old_accessors_, old_views_); }

private:
    /// Returns the accessor, or null if there was none.
    Json release(const Json& reference) {
        if (reference.is_null()) return {};
        old_accessors_.insert(reference.get<Index>());
        return asset_.json->at("accessors").at(reference.get<Index>());
    }

    Asset& asset_;
    std::set<Index> old_accessors_;
    std::set<Index> old_views_;
};

/// For each changed primitive, in order.
std::vector<Rebuilt> rebuild_all(const Asset& asset, std::span<const MeshChange> changes) {
    const ArrayReader reader{asset};
    std::vector<std::function<Rebuilt()>> jobs;
    for (const MeshChange& mesh : changes) {
        if (mesh.texcoord >= max_texcoord_sets)
            throw Error{fmt::format("texcoord must be below {}", max_texcoord_sets)};
        for (const PrimitiveChange& change : mesh.primitives) {
            const Field source = asset.root()["meshes"].at(mesh.source)["primitives"].at(change.source);
            if (change.vertices.empty()) continue;
            jobs.emplace_back([&, source] { return rebuild(reader, source, change, mesh.texcoord); });
        }
    }
    std::vector<Rebuilt> results(jobs.size());
    parallel_for(jobs.size(), [&](size_t i) { results[i] = jobs[i](); });
    return results;
}

}  // namespace

void change_meshes(Asset& asset, std::span<const MeshChange> changes) {
    if (changes.empty()) return;
    check_limits(asset);
    std::vector<Rebuilt> rebuilt = rebuild_all(asset, changes);
    const Json sources = asset.json->at("meshes");
    Json& meshes = asset.json->at("meshes");
    Writer writer{asset};
    auto next = rebuilt.begin();
    for (const MeshChange& mesh : changes) {
        if (mesh.mesh > meshes.size()) throw Error{"new meshes must follow the last one, in order"};
        Json primitives = Json::array();
        for (const PrimitiveChange& change : mesh.primitives) {
            Json& primitive = primitives.emplace_back(sources.at(mesh.source).at("primitives").at(change.source));
            if (!change.vertices.empty()) writer.write(primitive, std::move(*next++), mesh.texcoord);
        }
        meshes[mesh.mesh] = sources.at(mesh.source);
        meshes[mesh.mesh]["primitives"] = std::move(primitives);
    }
    writer.finish();
}

}  // namespace sconce::gltf
