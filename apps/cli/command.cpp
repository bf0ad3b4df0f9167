#include "command.hpp"

#include "io/files.hpp"

namespace sconce::cli {

Device open_device(const CommonOptions& common, Report& report) {
    Device device{{.adapter = common.adapter}};
    const AdapterInfo& adapter = device.adapter();
    report.set("adapter", adapter.name);
    report.line("Adapter: " + adapter.name + (adapter.is_software ? " (software, on the CPU)" : ""));
    return device;
}

void check_image_output(const std::filesystem::path& path) {
    if (!image_format_of(path)) {
        throw UsageError{path.string() + ": the output must end in .png, .jpg, .webp, .exr, .hdr or .jxl"};
    }
}

void check_gltf_output(const std::filesystem::path& path) {
    if (!is_gltf_path(path)) throw UsageError{path.string() + ": the output must end in .glb or .gltf"};
}

void check_writable(const std::filesystem::path& path) { io::FileBatch{}.add(path, {}); }

}  // namespace sconce::cli
