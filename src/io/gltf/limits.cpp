// A small file can name a huge accessor, or one accessor many times over.
#include <fmt/format.h>

#include <algorithm>

#include "io/gltf/array.hpp"
#include "io/gltf/meshopt.hpp"

namespace sconce::gltf {
namespace {

constexpr size_t max_numbers = size_t{1} << 30;
constexpr size_t unbounded = std::numeric_limits<size_t>::max();

class Tally {
public:
    explicit Tally(const Field& root) : accessors_{root["accessors"]} {}

    void add(size_t numbers, const Field& culprit) {
        total_ += numbers;
        if (total_ > max_numbers) {
            culprit.fail(fmt::format("takes the geometry and animation over the limit of {} numbers", max_numbers));
        }
    }

    /// No more than `used` of the accessor's elements will be kept.
    void add_accessor(const Field& reference, size_t used = unbounded) {
        if (!reference) return;
        const Field accessor = reference.lookup(accessors_);
        const size_t count = accessor["count"].integer();
        if (count > max_numbers) add(count, accessor);
        add((accessor["sparse"] ? count : std::min(count, used)) * Format::of(accessor).numbers(), reference);
    }

    void add_primitive(const Field& primitive) {
        const Field indices = primitive["indices"];
        const size_t used = indices ? indices.lookup(accessors_)["count"].integer() : unbounded;
        add_accessor(indices);
        std::vector<Field> sets = primitive["targets"].items();
        sets.push_back(primitive["attributes"]);
        for (const Field& set : sets) {
            for (const auto& [name, reference] : set.members()) add_accessor(reference, used);
        }
    }

private:
    Field accessors_;
    size_t total_ = 0;
};

}  // namespace

void check_limits(const Asset& asset) {
    const Field root = asset.root();
    Tally decompressed{root};
    for (const Field& view : root["bufferViews"].items()) {
        if (const Field extension = meshopt_extension(view)) decompressed.add(meshopt_size(extension) / 4, view);
    }

    Tally tally{root};
    for (const Field& mesh : root["meshes"].items()) {
        for (const Field& primitive : mesh["primitives"].items()) tally.add_primitive(primitive);
    }
    for (const Field& node : root["nodes"].items()) {
        for (const auto& [name, reference] : node.extension(instancing_extension)["attributes"].members()) {
            tally.add(reference.lookup(root["accessors"])["count"].integer() * sizeof(Instance) / 4, reference);
        }
    }
    for (const Field& skin : root["skins"].items()) tally.add_accessor(skin["inverseBindMatrices"]);
    for (const Field& animation : root["animations"].items()) {
        for (const Field& channel : animation["channels"].items()) {
            const Field sampler = channel["sampler"].lookup(animation["samplers"]);
            tally.add_accessor(sampler["input"]);
            tally.add_accessor(sampler["output"]);
        }
    }
}

}  // namespace sconce::gltf
