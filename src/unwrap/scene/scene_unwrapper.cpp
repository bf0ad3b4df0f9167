#include <sconce/unwrap.hpp>

#include "unwrap/options.hpp"
#include "unwrap/scene/existing.hpp"
#include "unwrap/scene/users.hpp"

#include <algorithm>
#include <utility>

namespace sconce {

using namespace unwrapping;

namespace {

/// A surface for each primitive. Those without triangles are empty.
UnwrapMesh describe(const Scene& scene, const Users& users) {
    UnwrapMesh mesh{.instances = users.instances};
    for (const Primitive& primitive : scene.meshes[users.mesh].primitives) {
        mesh.surfaces.push_back(has_triangles(primitive) ? UnwrapSurface{primitive.positions, primitive.indices}
                                                         : UnwrapSurface{});
    }
    return mesh;
}

/// Whether the set is missing or a lightmap's in every primitive, and no material reads it.
bool is_free(const Scene& scene, const Users& users, uint32_t set) {
    const std::vector<Primitive>& primitives = scene.meshes[users.mesh].primitives;
    for (Index i = 0; i < primitives.size(); ++i) {
        if (!has_triangles(primitives[i])) continue;
        const auto declares = [&](Index node) { return declared_texcoord(scene, scene.nodes[node], i) == set; };
        if (reads_texcoord(scene.materials[primitives[i].material], set)) return false;
        if (has_texcoord(primitives[i], set) && std::ranges::none_of(users.nodes, declares)) return false;
    }
    return true;
}

/// Returns whether there were any.
bool remove_lightmaps(Scene& scene) {
    bool any = false;
    for (Material& material : scene.materials) any |= std::exchange(material.lightmap, {}).has_value();
    for (Node& node : scene.nodes) {
        any |= !std::exchange(node.lightmaps, {}).empty();
        node.atlas.clear();
        for (Instance& instance : node.instances) instance = {instance.transform};
    }
    scene.lightmap_images.clear();
    return any;
}

void apply(const PrimitiveChange& change, uint32_t texcoord, Primitive& primitive) {
    gather_vertices(primitive, change.vertices);
    primitive.indices = change.indices;
    // glTF allows no gap in the numbers of the sets. Zeros are what a missing set reads as.
    if (primitive.texcoords.size() <= texcoord) primitive.texcoords.resize(texcoord + 1);
    for (uint32_t set = 0; set < texcoord; ++set) primitive.texcoords[set].resize(primitive.positions.size());
    primitive.texcoords[texcoord] = change.coordinates;
}

/// Changes the mesh `change.mesh` and binds its users. A primitive's second and later pieces go to the end.
void rebuild(Scene& scene, const Users& users, std::span<UnwrappedPiece> pieces, MeshChange& change) {
    std::vector<Primitive>& primitives = scene.meshes[change.mesh].primitives;
    for (Index i = 0; i < primitives.size(); ++i) change.primitives.push_back({i});
    std::vector<size_t> places;
    for (size_t i = 0; i < pieces.size(); ++i) {
        const uint32_t surface = pieces[i].surface;
        const bool is_first = i == 0 || pieces[i - 1].surface != surface;
        places.push_back(is_first ? surface : primitives.size());
        if (!is_first) primitives.push_back(primitives[surface]);
    }
    change.primitives.resize(primitives.size());

    for (size_t i = 0; i < pieces.size(); ++i) {
        UnwrappedPiece& piece = pieces[i];
        change.primitives[places[i]] = {piece.surface, std::move(piece.source_vertices), std::move(piece.indices),
                                        std::move(piece.coordinates)};
        apply(change.primitives[places[i]], change.texcoord, primitives[places[i]]);
        auto region = piece.regions.begin();
        for (const Index user : users.nodes) {
            Node& node = scene.nodes[user];
            const auto first = std::exchange(region, region + std::max<ptrdiff_t>(1, std::ssize(node.instances)));
            node.mesh = change.mesh;
            node.atlas.resize(primitives.size());
            node.atlas[places[i]] = AtlasBinding{change.texcoord, {first, region}};
        }
    }
}

}  // namespace

struct SceneUnwrapper::Job {
    Scene& scene;
    std::optional<ExistingAtlas> existing;
    std::vector<Users> users;
    std::vector<std::string> notices;
    std::optional<Unwrapper> unwrapper;

    SceneAtlas keep();
    SceneAtlas replace();
};

SceneAtlas SceneUnwrapper::Job::keep() {
    SceneAtlas result{existing->summary};
    result.kept = true;
    for (size_t i = 0; i < scene.nodes.size(); ++i) {
        scene.nodes[i].atlas = std::move(existing->bindings[i]);
        for (const std::optional<AtlasBinding>& binding : scene.nodes[i].atlas) {
            if (binding) result.texcoord = std::max(result.texcoord, binding->texcoord);
        }
    }
    return result;
}

SceneAtlas SceneUnwrapper::Job::replace() {
    Atlas atlas = std::move(*unwrapper).finish();
    SceneAtlas result{atlas};
    result.notices.insert(result.notices.end(), notices.begin(), notices.end());
    while (!std::ranges::all_of(users, [&](const Users& some) { return is_free(scene, some, result.texcoord); })) {
        ++result.texcoord;
    }
    if (remove_lightmaps(scene))
        result.notices.emplace_back("The lightmap does not fit the new coordinates, and is removed");

    for (size_t i = 0; i < users.size(); ++i) {
        const Index source = users[i].mesh;
        const bool is_copy = i > 0 && users[i - 1].mesh == source;
        result.changes.push_back({is_copy ? static_cast<Index>(scene.meshes.size()) : source, source, result.texcoord});
        if (is_copy) scene.meshes.push_back(scene.meshes[source]);
    }
    for (size_t i = 0; i < users.size(); ++i) rebuild(scene, users[i], atlas.meshes[i], result.changes[i]);
    return result;
}

SceneUnwrapper::SceneUnwrapper(Scene& scene, const UnwrapOptions& options, ExistingCoordinates existing,
                               ParallelFor threads, const std::vector<bool>& wanted)
    : job_(std::make_unique<Job>(Job{scene})) {
    check(options);
    if (existing == ExistingCoordinates::keep_if_good) job_->existing = find_good_atlas(scene, options);
    if (job_->existing) return;
    job_->users = find_users(scene, wanted, job_->notices);
    std::vector<UnwrapMesh> meshes;
    meshes.reserve(job_->users.size());
    for (const Users& users : job_->users) meshes.push_back(describe(scene, users));
    job_->unwrapper.emplace(std::move(meshes), options, std::move(threads));
}

SceneUnwrapper::~SceneUnwrapper() = default;

bool SceneUnwrapper::advance(std::chrono::milliseconds slice) {
    return job_->unwrapper && job_->unwrapper->advance(slice);
}

float SceneUnwrapper::progress() const { return job_->unwrapper ? job_->unwrapper->progress() : 1; }

SceneAtlas SceneUnwrapper::finish() && {
    SceneAtlas result = job_->existing ? job_->keep() : job_->replace();
    job_->scene.atlas_size = result.size;
    return result;
}

SceneAtlas unwrap(Scene& scene, const UnwrapOptions& options, ExistingCoordinates existing, ParallelFor threads) {
    return SceneUnwrapper{scene, options, existing, std::move(threads)}.finish();
}

}  // namespace sconce
