// glTF files that tests make, and ways to look at them.
#pragma once

#include <sconce/io.hpp>

#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "support/folder.hpp"

namespace sconce::test {

namespace fs = std::filesystem;
using Json = nlohmann::json;

/// A .gltf file with one buffer. It starts as a square in the xy plane: accessor 0 has its positions, 1 its indices.
class Sample {
public:
    Sample();

    // Each returns the new item's index.
    size_t view(std::span<const std::byte> bytes);
    template <typename Number>
    size_t accessor(const char* type, const std::vector<Number>& numbers, bool normalized = false) {
        const int code =
            std::is_floating_point_v<Number> ? 5126 : 5118 + 2 * sizeof(Number) + std::is_unsigned_v<Number>;
        return accessor(type, code, numbers.size(), view(std::as_bytes(std::span{numbers})), normalized);
    }
    size_t floats(const char* type, const std::vector<float>& numbers) { return accessor(type, numbers); }
    size_t texture(const std::string& file_name, const Image& image, const ImageOptions& options = {});

    /// Applies a JSON merge patch to what `pointer` names.
    Sample& patch(const std::string& pointer, const std::string& changes);
    Json& primitive() { return json["meshes"][0]["primitives"][0]; }
    Json& attributes() { return primitive()["attributes"]; }

    fs::path write();
    Scene load() { return load_scene(write()); }

    Folder folder;
    Json json;
    Bytes buffer;

private:
    size_t accessor(const std::string& type, int component_type, size_t numbers, size_t view, bool normalized);
};

/// Adds to a Sample most of what a file can hold: textures, a skin, morphs, instances, animation, names and extras.
void enrich(Sample& sample);

/// Of a .gltf or a .glb.
Json read_json(const fs::path& path);
/// The .gltf and .glb files in SCONCE_DATA.
std::vector<fs::path> shared_scenes();

}  // namespace sconce::test
