// A scene made ready for filming.
#pragma once

#include <filesystem>

#include "shot.hpp"

namespace sconce::measure {

/// For a scene without lights of its own, so that it has shadows and highlights.
std::optional<Sun> sun_for(const Scene& scene, uint32_t seed);

/// Holds a scene, a place in it, and a renderer that leaves upscaling to the caller.
class Stage {
public:
    /// The seed picks the place and the sun.
    Stage(Context& context, Scene scene, Size largest, uint32_t seed);
    Stage(const Stage&) = delete;
    Stage& operator=(const Stage&) = delete;

    /// From now on, furniture flies through the view.
    void add_props();

    [[nodiscard]] const Setup& setup() const { return setup_; }
    [[nodiscard]] Renderer& renderer() { return *renderer_; }

private:
    Context& context_;
    Scene scene_;
    uint32_t seed_;
    RendererOptions options_;
    std::optional<Renderer> renderer_;
    Setup setup_;
};

/// The renderer's last frame, as its upscaler takes it.
TemporalInputs upscaler_inputs(const RenderTargets& targets);

/// The built-in interior if `path` is empty; else that glTF file, or each one below that folder.
std::vector<std::filesystem::path> find_scenes(const std::filesystem::path& path);
/// For one of those: "interior", or the file's name without its extension.
std::string scene_name(const std::filesystem::path& path);
Scene open_scene(const std::filesystem::path& path);

}  // namespace sconce::measure
