#include "setting.hpp"

#include <sconce/io.hpp>

#include <nlohmann/json.hpp>

#include "camera.hpp"
#include "io/json.hpp"
#include "stage.hpp"

namespace sconce::measure {

Setting setting_of(const std::filesystem::path& path, const Scene& scene, Size size) {
    const std::string name = scene_name(path);
    for (std::filesystem::path folder = path.empty() ? path : absolute(path); folder.has_relative_path();) {
        folder = folder.parent_path();
        if (!exists(folder / "cameras.json")) continue;
        const Bytes text = read_file(folder / "cameras.json");
        const io::Json json = io::parse_json(std::string{text.begin(), text.end()});
        const io::Field entry = io::Field{json}[name];
        if (!entry) break;
        const Viewpoint view = look_at(entry["eye"].numbers<glm::dvec3>(), entry["target"].numbers<glm::dvec3>(),
                                       float(glm::radians(entry["fov"].positive())));
        const auto sky = float(entry["sky"].number());
        return {cli::camera_of(view, size),
                {.color = {{sky, sky, sky}}},
                entry["truth"] ? folder / entry["truth"].text() : ""};
    }
    return {cli::camera_of(default_viewpoint(scene, pose_at(scene, 0), size), size)};
}

}  // namespace sconce::measure
