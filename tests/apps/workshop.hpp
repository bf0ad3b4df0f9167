// A folder with a small scene in it, to run the programs in.
#pragma once

#include <gtest/gtest.h>

#include "support/program.hpp"

namespace sconce::test {

/// card.gltf: a 2 m square about the origin that faces +z, with no highlights, albedo 0.5 and the given emission.
/// It slides 1 m along x in the first second. Camera "front" is 2 m away, with a field of view of 90 degrees.
inline void write_card(const Folder& folder, double emission) {
    const std::vector<float> data{-1, -1, 0, 1, -1, 0, -1, 1, 0, 1, 1, 0, /* times */ 0, 2, /* places */ 0,
                                  0,  0,  2, 0, 0};
    write_file(folder / "card.bin", {reinterpret_cast<const uint8_t*>(data.data()), data.size() * sizeof(float)});
    write_file(folder / "card.gltf", R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0, 1]}],
        "extensionsUsed": ["KHR_materials_specular", "KHR_materials_emissive_strength"],
        "nodes": [{"mesh": 0}, {"camera": 0, "translation": [0, 0, 2]}],
        "cameras": [{"name": "front", "type": "perspective", "perspective": {"yfov": 1.5707963, "znear": 0.1}}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "mode": 5, "material": 0}]}],
        "animations": [{"samplers": [{"input": 1, "output": 2}],
                        "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]}],
        "buffers": [{"uri": "card.bin", "byteLength": 80}], "bufferViews": [{"buffer": 0, "byteLength": 80}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 4, "min": [-1, -1, 0], "max": [1, 1, 0]},
            {"bufferView": 0, "byteOffset": 48, "componentType": 5126, "type": "SCALAR", "count": 2},
            {"bufferView": 0, "byteOffset": 56, "componentType": 5126, "type": "VEC3", "count": 2}],
        "materials": [{"pbrMetallicRoughness": {"baseColorFactor": [0.5, 0.5, 0.5, 1], "metallicFactor": 0},
            "emissiveFactor": [1, 1, 1], "extensions": {"KHR_materials_specular": {"specularFactor": 0},
            "KHR_materials_emissive_strength": {"emissiveStrength": )" +
                                         std::to_string(emission) + "}}}]}");
}

struct Workshop : testing::Test {
    Workshop() { write_card(folder, 1); }

    [[nodiscard]] nlohmann::json succeed(const std::string& command) const {
        return run(folder, command + " --json").json();
    }

    /// Expects that status, and one line that holds `words`.
    void expect_refusal(const std::string& command, int status, const std::string& words) const {
        const Outcome outcome = run(folder, command);
        EXPECT_EQ(outcome.status, status) << command;
        EXPECT_NE(outcome.err.find(words), std::string::npos) << command << ": " << outcome.err;
        EXPECT_EQ(outcome.err.find('\n') + 1, outcome.err.size()) << command;
    }

    Folder folder;
};

/// Frames of one grey, 16x16 for 32x32, whose reference is `reference(index)`. Both are multiplied by `gain`.
inline void write_grey_sequence(const std::filesystem::path& path, size_t frames, float grey, float gain,
                                float (*reference)(size_t)) {
    constexpr Size input{16, 16}, output{32, 32};
    SequenceWriter writer{path, input, output};
    for (size_t i = 0; i < frames; ++i) {
        writer.add({.gain = gain,
                    .color = Image{input, {glm::vec3{grey * gain}, 1}},
                    .depth = Image{input, glm::vec4{0.5f}},
                    .motion = Image{input},
                    .reference = Image{output, {glm::vec3{reference(i) * gain}, 1}}});
    }
    writer.finish();
}

}  // namespace sconce::test
